//! Shares the memory among the tables of the last five rulesets.
//!
//! Seven eighths of it are for large jobs, and the rest is four slots for small ones, so that a
//! small job does not undo a large one's table. One large job gets all of its share. Only when a
//! game comes back after its table was dropped is that share cut in equal slots, one for each of
//! the games that take turns.
//!
//! A slot starts with its key: the exact words of the rules that its contents belong to.

use crate::MemoryNeeded;
use crate::solver::suspended::Contents;
use crate::sweep::spend;
use arrayvec::ArrayVec;

const TABLES: usize = 5;
const SMALL_SLOTS: usize = TABLES - 1;
/// A small slot is this fraction of the memory.
const SHARE: usize = 32;
const KEY_WORDS_A_STEP: usize = 32;

/// The least memory in which a job of this size has its slot.
pub(super) const fn memory_for(bytes: u64) -> u64 {
    bytes.saturating_add(bytes / (SHARE / SMALL_SLOTS - 1) as u64).saturating_add(64)
}

/// The large slots lie first and are used first, so one job alone touches only the start of the
/// memory.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Large(u8),
    Small(u8),
}

struct Table {
    /// Finds the table quickly. Only the key proves that it is the right one.
    fingerprint: u32,
    key_words: usize,
    /// `None` once the table was dropped to make room for another.
    slot: Option<Slot>,
    contents: Contents,
}

impl Table {
    fn is_small(&self) -> bool {
        matches!(self.slot, Some(Slot::Small(_)))
    }

    fn is_large(&self) -> bool {
        matches!(self.slot, Some(Slot::Large(_)))
    }
}

pub(super) struct Slots {
    /// The one in use is last, and the least recently used first.
    tables: ArrayVec<Table, TABLES>,
    large_slots: u8,
    /// The words of the last table's key that are known to be right.
    checked_words: usize,
}

fn small_bytes(memory: usize) -> usize {
    memory / SHARE
}

fn large_bytes(memory: usize, slots: u8) -> usize {
    (memory - SMALL_SLOTS * small_bytes(memory)) / usize::from(slots)
}

impl Slots {
    pub const fn new() -> Self {
        Self { tables: ArrayVec::new_const(), large_slots: 1, checked_words: 0 }
    }

    /// Picks the table for a job, in a memory of this many bytes. Its key is still to be checked.
    pub fn claim(
        &mut self,
        memory: usize,
        fingerprint: u32,
        key_words: usize,
        needs: MemoryNeeded,
    ) {
        let [least, ample] =
            [needs.least, needs.ample].map(|bytes| bytes.saturating_add(8 * key_words as u64));
        let needs = MemoryNeeded::new(least, ample);
        let is_same =
            |table: &Table| (table.fingerprint, table.key_words) == (fingerprint, key_words);
        let known = self.tables.iter().position(is_same).map(|age| (age, self.tables.remove(age)));
        let table = match known {
            Some((_, table)) if table.slot.is_some_and(|slot| self.suits(memory, slot, needs)) => {
                table
            }
            _ => {
                if self.tables.is_full() {
                    self.tables.remove(0);
                }
                let slot = self.find_slot(memory, needs, known.map(|(age, _)| age));
                Table { fingerprint, key_words, slot: Some(slot), contents: Contents::NOTHING }
            }
        };
        debug_assert!(
            self.tables.iter().all(|other| other.slot != table.slot),
            "a slot has one table"
        );
        self.tables.push(table);
        self.checked_words = 0;
    }

    fn suits(&self, memory: usize, slot: Slot, needs: MemoryNeeded) -> bool {
        match slot {
            Slot::Small(_) => needs.ample <= small_bytes(memory) as u64,
            Slot::Large(_) => {
                self.large_slots == 1 || needs.least <= large_bytes(memory, self.large_slots) as u64
            }
        }
    }

    /// `age` is where the game stood among the recent ones, if it is one that comes back.
    fn find_slot(&mut self, memory: usize, needs: MemoryNeeded, age: Option<usize>) -> Slot {
        if self.suits(memory, Slot::Small(0), needs)
            && self.tables.iter().any(Table::is_large)
            && let Some(slot) = self.free((0..SMALL_SLOTS as u8).map(Slot::Small))
        {
            return slot;
        }
        let (slots, bytes) = match age {
            Some(age) => {
                let rivals = self.tables[age..].iter().filter(|table| !table.is_small()).count();
                (self.large_slots.max(rivals as u8 + 1), needs.least)
            }
            None => (self.large_slots, needs.ample),
        };
        self.cut(if bytes <= large_bytes(memory, slots) as u64 { slots } else { 1 });
        let free = self.free((0..self.large_slots).map(Slot::Large));
        let oldest = || self.tables.iter_mut().find(|table| table.is_large())?.slot.take();
        free.or_else(oldest).unwrap_or(Slot::Large(0))
    }

    fn free(&self, mut slots: impl Iterator<Item = Slot>) -> Option<Slot> {
        slots.find(|&slot| self.tables.iter().all(|table| table.slot != Some(slot)))
    }

    /// Changing the number of large slots drops their tables.
    fn cut(&mut self, slots: u8) {
        if core::mem::replace(&mut self.large_slots, slots) != slots {
            self.tables
                .iter_mut()
                .filter(|table| table.is_large())
                .for_each(|table| table.slot = None);
        }
    }

    /// Gives the table in use all the memory that one job can have, and empties it. False if it had
    /// that already.
    pub fn widen(&mut self) -> bool {
        if self.tables.last().is_none_or(|table| table.is_large() && self.large_slots == 1) {
            return false;
        }
        self.tables.iter_mut().filter(|table| table.is_large()).for_each(|table| table.slot = None);
        if let Some(table) = self.tables.last_mut() {
            (table.slot, table.contents) = (Some(Slot::Large(0)), Contents::NOTHING);
        }
        (self.large_slots, self.checked_words) = (1, 0);
        true
    }

    /// The memory in which a job of this size has as large a slot, beside the games that take turns
    /// with it.
    pub fn memory_beside_others(&self, bytes: u64) -> u64 {
        let rivals = self.tables.iter().filter(|table| !table.is_small()).count();
        memory_for(bytes.saturating_mul(rivals.max(1) as u64))
    }

    fn region<'m>(&self, memory: &'m mut [u8]) -> &'m mut [u8] {
        let (small, large) =
            (small_bytes(memory.len()), large_bytes(memory.len(), self.large_slots));
        let (start, length) = match self.tables.last().and_then(|table| table.slot) {
            Some(Slot::Large(index)) => (usize::from(index) * large, large),
            Some(Slot::Small(index)) => {
                (large_bytes(memory.len(), 1) + usize::from(index) * small, small)
            }
            None => (0, 0),
        };
        &mut memory[start..][..length]
    }

    /// Compares some more of the key, and says whether that is done. A word that differs is
    /// overwritten, and empties the table.
    pub fn check_key(
        &mut self,
        memory: &mut [u8],
        key: impl Iterator<Item = u64>,
        budget: &mut u32,
    ) -> bool {
        let stored = self.region(memory).as_chunks_mut().0;
        let Some(table) = self.tables.last_mut() else { return true };
        let start = self.checked_words;
        let count =
            (table.key_words - start).min(KEY_WORDS_A_STEP.saturating_mul(*budget as usize));
        for (stored, word) in stored.iter_mut().skip(start).zip(key.skip(start)).take(count) {
            if core::mem::replace(stored, word.to_ne_bytes()) != word.to_ne_bytes() {
                table.contents = Contents::NOTHING;
            }
        }
        self.checked_words += count;
        spend(budget, count / KEY_WORDS_A_STEP);
        self.checked_words == table.key_words
    }

    /// The memory of the table in use, after its key.
    pub fn memory<'m>(&self, memory: &'m mut [u8]) -> &'m mut [u8] {
        let key_words = self.tables.last().map_or(0, |table| table.key_words);
        self.region(memory).get_mut(8 * key_words..).unwrap_or_default()
    }

    pub fn contents(&self) -> Contents {
        self.tables.last().map_or(Contents::NOTHING, |table| table.contents)
    }

    pub fn record(&mut self, contents: Contents) {
        if let Some(table) = self.tables.last_mut() {
            table.contents = contents;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MEMORY: usize = 3200;

    /// Writes the game's number all over its table. Says whether that was there already.
    fn visit(slots: &mut Slots, memory: &mut [u8], game: u8, bytes: u64) -> bool {
        slots.claim(MEMORY, game.into(), 0, MemoryNeeded::new(bytes, bytes));
        let table = slots.memory(memory);
        assert!(table.len() as u64 >= bytes, "game {game} has {} bytes", table.len());
        let was_kept = table.iter().all(|&byte| byte == game);
        table.fill(game);
        was_kept
    }

    #[test]
    fn four_small_jobs_leave_a_large_table_alone() {
        let (mut slots, mut memory) = (Slots::new(), [0; MEMORY]);
        for round in 0..3 {
            for (game, bytes) in (1..).zip([2800, 100, 1, 50, 100]) {
                assert_eq!(visit(&mut slots, &mut memory, game, bytes), round > 0);
            }
        }
    }

    #[test]
    fn large_jobs_that_take_turns_come_to_share_the_memory() {
        for games in 2..=5 {
            let (mut slots, mut memory) = (Slots::new(), [0; MEMORY]);
            for round in 0..5 {
                for game in 1..=games {
                    let was_kept = visit(&mut slots, &mut memory, game, 500);
                    assert!(was_kept || round < 3, "game {game} of {games}, round {round}");
                }
            }
            assert!(!visit(&mut slots, &mut memory, 9, 2800));
        }
    }
}
