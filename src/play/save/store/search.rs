//! Finds the latest save in the pages.

use super::window::{Window, word_bytes};
use crate::play::save::{CRC_BYTES, ENVELOPE, Envelope, SaveError, is_earlier};
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

/// One run of failed reads cannot hide a save from three searches without failing all of the
/// second, which is noticed.
const SEARCHES: usize = 3;

/// Where the two halves are.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Halves {
    pub start: u32,
    pub bytes_each: u32,
}

impl Halves {
    pub fn middle(self) -> u32 {
        self.start + self.bytes_each
    }

    pub fn both(self) -> Range<u32> {
        self.start..self.middle() + self.bytes_each
    }

    /// Where the half that `address` is in ends.
    pub fn end_of(self, address: u32) -> u32 {
        if address < self.middle() { self.middle() } else { self.both().end }
    }
}

/// A whole save in the flash.
#[derive(Clone, Copy)]
pub struct Found {
    pub address: u32,
    /// Where its padding ends.
    pub end: u32,
    pub sequence: u8,
}

impl Found {
    fn is_later_than(&self, other: &Self) -> bool {
        if self.address > other.address {
            !is_earlier(self.sequence, other.sequence)
        } else {
            is_earlier(other.sequence, self.sequence)
        }
    }
}

/// What a call has learnt of the pages.
pub struct Search<'a, F> {
    pub window: Window<'a, F>,
    pub halves: Halves,
    /// The latest whole save that has been seen.
    pub latest: Option<Found>,
    /// The last search met a word that is neither erased nor in a whole save. A later save may be
    /// hidden there, and come back.
    pub has_met_damage: bool,
}

impl<'a, F: NorFlash> Search<'a, F> {
    const WORD: usize = word_bytes::<F>();

    pub fn new(window: Window<'a, F>, halves: Halves) -> Self {
        Self { window, halves, latest: None, has_met_damage: false }
    }

    /// Sets `latest`. Damage is believed only when every search meets some.
    ///
    /// # Errors
    /// `Unreadable` if a search could read nothing.
    #[inline(never)]
    pub fn run(&mut self) -> Result<(), SaveError> {
        for _ in 0..SEARCHES {
            (self.has_met_damage, self.window.has_read) = (false, false);
            self.search_once();
            if !self.window.has_read {
                return Err(SaveError::Unreadable);
            }
            if !self.has_met_damage {
                break;
            }
        }
        Ok(())
    }

    /// The first save in a half gives its number, so only the later half is read to its end.
    fn search_once(&mut self) {
        self.consider_half(self.halves.start);
        self.consider_half(self.halves.middle());
        let Some(Found { address, mut end, sequence }) = self.latest else { return };
        self.enter_half_of(address);
        while let Some(found) = self.next_from(end) {
            end = found.end;
            // Any other number is left from before an erase that fell short.
            if found.sequence == sequence {
                self.latest = Some(found);
            }
        }
    }

    #[inline(never)]
    fn consider_half(&mut self, start: u32) {
        if let Some(first) = self.first_in_half(start)
            && self.latest.as_ref().is_none_or(|latest| first.is_later_than(latest))
        {
            self.latest = Some(first);
        }
    }

    pub fn enter_half_of(&mut self, address: u32) {
        self.window.enter_half(self.halves.end_of(address));
    }

    /// The first whole save in the half that starts at `start`.
    pub fn first_in_half(&mut self, start: u32) -> Option<Found> {
        self.enter_half_of(start);
        self.next_from(start)
    }

    /// Steps over anything but a whole save a word at a time, so damage hides no save after it.
    #[inline(never)]
    fn next_from(&mut self, mut address: u32) -> Option<Found> {
        while self.window.bytes_left(address) > 0 {
            if !self.window.is_erased(address) {
                if let Ok(Envelope { sequence, contents, .. }) = self.save_at(address) {
                    let end = address + Self::padded_bytes(contents.len()) as u32;
                    return Some(Found { address, end, sequence });
                }
                self.has_met_damage = true;
            }
            address += Self::WORD as u32;
        }
        None
    }

    /// The save that starts at `address`, in the half that was last entered.
    #[inline(never)]
    pub fn save_at(&mut self, address: u32) -> Result<Envelope<'_>, SaveError> {
        let Some(&[_, length, ..]) = self.window.get(address, Self::WORD) else {
            return Err(SaveError::Unreadable);
        };
        let bytes = Self::padded_bytes(length.into());
        if bytes as u32 > self.window.bytes_left(address) {
            return Err(SaveError::Damaged);
        }
        let padded = self.window.get(address, bytes).ok_or(SaveError::Unreadable)?;
        Envelope::read(padded).map_err(|_| SaveError::Damaged)
    }

    const fn padded_bytes(contents: usize) -> usize {
        (ENVELOPE + contents + CRC_BYTES).next_multiple_of(Self::WORD)
    }
}
