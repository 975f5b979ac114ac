//! Random choices that are the same on every host.

pub(super) struct Dice(u64);

impl Dice {
    pub fn new() -> Self {
        Self(1)
    }

    /// A number below `count`.
    pub fn roll(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// One of the items, each as likely as another.
    pub fn pick<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        (1..).zip(items).filter(|&(count, _)| self.roll(count) == 0).last().map(|(_, item)| item)
    }
}
