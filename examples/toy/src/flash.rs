//! The saved game, in two pages of flash that take turns.

use crate::rules::{Rows, Rules};
use grundy::save::{self, Save};
use microbit::pac::NVMC;

const PAGE_WORDS: usize = 256;
const SAVE_WORDS: usize = Save::<Rows>::BYTES.div_ceil(4);

unsafe extern "C" {
    /// Placed by `memory.x`.
    static mut SAVE_PAGES: [[u32; PAGE_WORDS]; 2];
}

/// The board's crates have no flash driver for this chip, so this one sets the registers.
pub struct Flash(pub NVMC);

impl Flash {
    fn page(slot: usize) -> *mut u32 {
        (&raw mut SAVE_PAGES).cast::<u32>().wrapping_add(slot * PAGE_WORDS)
    }

    fn slots(&self) -> [&[u8]; 2] {
        // SAFETY: the pages are readable, and change only in `store`, which borrows `self` mutably.
        [0, 1].map(|slot| unsafe {
            core::slice::from_raw_parts(Self::page(slot).cast(), 4 * SAVE_WORDS)
        })
    }

    /// The latest whole save of one of our games.
    pub fn load(&self) -> Option<(Rules, Save<Rows>)> {
        let record = save::latest(self.slots()).ok()?;
        let rules = *Rules::ALL.get(usize::from(record.tag()))?;
        Some((rules, record.open(rules as u8, &rules).ok()?))
    }

    pub fn store(&mut self, game: &Save<Rows>) {
        let (slot, sequence) = save::next_slot(self.slots());
        let mut words = [[0; 4]; SAVE_WORDS];
        if game.write(sequence, words.as_flattened_mut()).is_err() {
            return;
        }
        let page = Self::page(slot);
        self.0.config.write(|config| config.wen().een());
        // SAFETY: the page holds nothing but the older save.
        self.0.erasepage().write(|address| unsafe { address.bits(page.addr() as u32) });
        self.wait();
        self.0.config.write(|config| config.wen().wen());
        for (index, &word) in words.iter().enumerate() {
            // SAFETY: the word lies in the page, which is erased and open to writes.
            unsafe { page.add(index).write_volatile(u32::from_ne_bytes(word)) };
            self.wait();
        }
        self.0.config.write(|config| config.wen().ren());
    }

    fn wait(&self) {
        while self.0.ready.read().ready().is_busy() {}
    }
}
