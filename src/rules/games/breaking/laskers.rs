//! Lasker's Nim by its formula.

use super::Break;
use crate::rules::Nimber;

/// The nimber of a heap in Lasker's Nim: its size, but with each `4k + 3` and `4k + 4` exchanged.
/// `None` for the one heap whose nimber is past `u64`.
pub const fn laskers_nim(heap: u64) -> Option<Nimber> {
    match heap % 4 {
        _ if heap == u64::MAX => None,
        3 => Some(Nimber::new(heap + 1)),
        0 => Some(Nimber::new(heap.saturating_sub(1))),
        _ => Some(Nimber::new(heap)),
    }
}

/// The formula's low 64 bits. It is its own inverse.
fn exchanged(number: u64) -> u64 {
    laskers_nim(number).map_or(0, Nimber::get)
}

/// The next move that changes the nimber so. Each heap has at most one such take, and those come
/// before all splits.
pub(crate) fn next_change(sizes: &[u64], after: Option<Break>, change: Nimber) -> Option<Break> {
    let heaps =
        || (0u16..).zip(sizes).map(|(heap, &size)| (heap, size, exchanged(size) ^ change.get()));
    let (last_split, last_heap) = after.map_or((0, None), |mv| (mv.split, Some(mv.heap)));
    let take = heaps().filter(|&(heap, ..)| last_split == 0 && Some(heap) > last_heap).find_map(
        |(heap, size, target)| {
            let take = size.checked_sub(laskers_nim(target)?.get()).filter(|&take| take > 0)?;
            Some(Break::first(heap, take))
        },
    );
    take.or_else(|| {
        let splits = heaps().filter_map(|(heap, size, target)| {
            let least = (last_split + u64::from(Some(heap) <= last_heap)).max(1);
            Some((least_split(size, target, least)?, heap))
        });
        splits.min().map(|(split, heap)| Break { split, ..Break::first(heap, 0) })
    })
}

/// The smaller heap, from `least` on, of a split whose two nimbers have this nim-sum.
///
/// Those nimbers add up to the nim-sum and twice the bits that they share. They also add up to the
/// size, give or take what the formula changes, which their last two bits tell.
fn least_split(size: u64, target: u64, least: u64) -> Option<u64> {
    let change = |nimber: u64| [-1, 0, 0, 1][(nimber % 4) as usize];
    let with_last_bits = |last: u64| {
        let twice = i128::from(size) - change(last) - change(last ^ target) - i128::from(target);
        let shared = u64::try_from(twice / 2).ok().filter(|_| twice % 2 == 0)?;
        (shared & target == 0 && shared % 4 == last & !target).then_some(())?;
        let lowest = least.saturating_add_signed(-change(last) as i64);
        Some(exchanged(least_with(shared | last, target & !3, lowest)?))
    };
    (0..4).filter_map(with_last_bits).min().filter(|&split| split <= size / 2)
}

/// The least number from `lowest` on that has the `fixed` bits, any of the `free` ones, and no other.
fn least_with(fixed: u64, free: u64, lowest: u64) -> Option<u64> {
    let bits = (0..u64::BITS).rev().map(|bit| 1 << bit & free);
    let largest = Some(fixed | free).filter(|&largest| largest >= lowest)?;
    Some(
        bits.fold(
            largest,
            |number, bit| if number ^ bit >= lowest { number ^ bit } else { number },
        ),
    )
}
