//! Saves on any NOR flash.
//!
//! The pages are used as two halves. Saves are appended to one half, each padded to whole words,
//! and all carry that half's sequence number. When it has no erased room left, the other half is
//! erased and takes the next number. So the latest save is the last whole one with the later
//! number, and its half is never erased: a loss of power can spoil only the save being written.
//!
//! ```text
//! half 0   | save 7 | save 7 | save 7 | save 7 | erased word |
//! half 1   | save 8 | save 8, the latest | erased ...        |
//! ```
//!
//! The last word of a half is never written. It shows what erased flash reads as on this chip.

mod search;
mod window;

use super::{Envelope, Record, Save, SaveError};
use crate::rules::memory::pack;
use crate::rules::{Game, Pack};
use core::fmt;
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;
use search::{Halves, Search};
use window::{Buffer, Window, word_bytes};

/// Keeps the latest saved game in flash, through a loss of power. It needs the feature
/// `embedded-storage`.
///
/// After `Ok`, that save loads. After an error, the previous save or the new one does. Games of any
/// size can share a store, which loads only the latest save.
///
/// | Concern | What it does |
/// | --- | --- |
/// | Write size | Pads each save to whole words. A word is the fewest bytes, at least 4, that the driver can both read and write. |
/// | Wear | Appends, and erases half of its pages only when the other half is full. Each erase serves (bytes in a half − one word) ÷ (padded save) saves. |
/// | A failed write | Reads each save back. If it differs, tries once more in the other half. |
/// | A bad read | Reads until two reads in a row agree, up to six times. It cannot see through the same wrong bytes twice running. |
/// | Damage | Steps over words that stay wrong or unreadable, and loads the latest whole save. A save that stays unreadable for a whole call counts as cut. |
/// | Erased flash | Learns what it reads as. Where erased words differ or cannot be read, every save erases; if they cannot be read, call [`erase`](Self::erase) before the first save. |
/// | Saves of [`Save::write`] | Loads them, if each slot is at the start of a half. |
///
/// A call searches the pages afresh, with a buffer of 320 bytes on the stack, so give it a few small
/// ones. On two 4 KiB pages it calls the driver's `read` at most 90 times, and more if they are damaged.
///
/// # Flash with error correction
///
/// On such flash, as in an STM32H7 or U5, reading a word whose write or erase was cut raises a fault.
/// The drivers of embassy-stm32 0.6 and stm32h7xx-hal 0.16 do not turn that into an error, so one cut
/// save can make every later call fault. Have the fault handler note it in a backup register and
/// reset, and then call [`erase`](Self::erase), which reads nothing. The saved game is lost.
///
/// ```
/// use embedded_storage::nor_flash::NorFlash;
/// use grundy::Convention;
/// use grundy::games::nim::Nim;
/// use grundy::play::{Level, Side};
/// use grundy::save::{Save, Store, StoreError};
///
/// const NIM: u8 = 1;
///
/// fn save_and_load<F: NorFlash>(flash: F) -> Result<(), StoreError<F::Error>> {
///     let mut store = Store::new(flash, 0..2 * F::ERASE_SIZE as u32)?;
///     let game = Save::new(NIM, [3, 5, 6], Convention::Normal, Level::Hard, Side::Human);
///     store.save(&game)?;
///     assert_eq!(store.load(NIM, &Nim::<3>), Ok(game));
///     Ok(())
/// }
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Store<F> {
    flash: F,
    halves: Halves,
    /// `erase` has succeeded since the last write, so there is no save to lose.
    is_blank: bool,
}

/// Why a [`Store`] cannot be made, or cannot save. The previous save or the new one loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StoreError<E> {
    /// The range is not an even number of whole pages inside the flash.
    BadRange,
    /// Half of the range cannot hold the save and one word more.
    TooSmall,
    /// The driver failed to erase or to write.
    Flash(E),
    /// What was written did not read back: the flash is worn out or locked.
    NotWritten,
    /// An erase left saves behind: the driver's `ERASE_SIZE` is not the chip's, or the flash is
    /// locked. embassy-nrf 0.11 takes the nRF51's pages to be 4,096 bytes, and they are 1,024.
    NotErased,
    /// The driver failed to read any of the pages, or to read the save back.
    Unreadable,
}

impl<E: fmt::Debug> fmt::Display for StoreError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadRange => "the range is not an even number of whole pages inside the flash",
            Self::TooSmall => "half of the range is too small for the save",
            Self::Flash(error) => return write!(f, "the flash driver failed: {error:?}"),
            Self::NotWritten => "the save did not read back from the flash",
            Self::NotErased => {
                "an erase left saves behind: the driver's page size is wrong, or the flash is locked"
            }
            Self::Unreadable => "the flash driver failed to read",
        })
    }
}

impl<E: fmt::Debug> core::error::Error for StoreError<E> {}

impl<F: NorFlash> Store<F> {
    const WORD: usize = word_bytes::<F>();

    /// A store in this range of the flash's offsets, which must be two erase pages or another even
    /// number of them. Nothing else may write there. A flash whose words are longer than 64 bytes
    /// fails to compile.
    ///
    /// # Errors
    /// [`StoreError::BadRange`] for any other range.
    #[inline]
    pub fn new(flash: F, range: Range<u32>) -> Result<Self, StoreError<F::Error>> {
        let (page, bytes) = (F::ERASE_SIZE as u32, range.end.saturating_sub(range.start));
        let is_inside = usize::try_from(range.end).is_ok_and(|end| end <= flash.capacity());
        let is_whole = range.start.is_multiple_of(page)
            && bytes.is_multiple_of(2 * page)
            && bytes.is_multiple_of(2 * Self::WORD as u32);
        if bytes == 0 || !is_inside || !is_whole {
            return Err(StoreError::BadRange);
        }
        let halves = Halves { start: range.start, bytes_each: bytes / 2 };
        Ok(Self { flash, halves, is_blank: false })
    }

    /// Gives the flash back.
    pub fn into_inner(self) -> F {
        self.flash
    }

    /// The latest whole save. Words that the driver keeps failing to read count as damaged.
    ///
    /// # Errors
    /// [`SaveError::Empty`] or [`SaveError::Damaged`] if there is none. [`SaveError::OtherGame`] or
    /// [`SaveError::NewerVersion`] if it is not one of this game's; earlier saves are not tried.
    /// [`SaveError::Unreadable`] if the driver has stopped reading.
    pub fn load<G: Game>(&mut self, tag: u8, game: &G) -> Result<Save<G::Position>, SaveError> {
        self.open_latest(|record| record.open(tag, game))
    }

    /// The same with your own data, as [`Record::open_with_extra`] gives it.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_with_extra<G: Game, Extra: Pack>(
        &mut self,
        tag: u8,
        game: &G,
    ) -> Result<Save<G::Position, Option<Extra>>, SaveError> {
        self.open_latest(|record| record.open_with_extra(tag, game))
    }

    fn open_latest<T>(
        &mut self,
        open: impl FnOnce(Record<'_>) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        let mut buffer = Buffer::EMPTY;
        let search = &mut Search::new(Window::new(&mut self.flash, &mut buffer), self.halves);
        search.run()?;
        let none = if search.has_met_damage { SaveError::Damaged } else { SaveError::Empty };
        let latest = search.latest.ok_or(none)?;
        search.enter_half_of(latest.address);
        open(search.save_at(latest.address)?.record()?)
    }

    /// Makes this the latest save, unless it is that already, and reads it back.
    ///
    /// # Errors
    /// If the range is too small, none of it can be read, or two attempts fail.
    #[inline(never)]
    pub fn save<P: Pack, Extra: Pack>(
        &mut self,
        save: &Save<P, Extra>,
    ) -> Result<(), StoreError<F::Error>> {
        let (halves, bytes) = (self.halves, Self::padded_bytes::<P, Extra>());
        if (bytes + Self::WORD) as u32 > halves.bytes_each {
            return Err(StoreError::TooSmall);
        }
        let was_blank = core::mem::take(&mut self.is_blank);
        let mut buffer = Buffer::EMPTY;
        let search = &mut Search::new(Window::new(&mut self.flash, &mut buffer), halves);
        if search.run().is_err() && !was_blank {
            // Either half may hold the latest save, so neither can be erased.
            return Err(StoreError::Unreadable);
        }
        // Damage may hide a later save. Only the next sequence number is sure to outrank that.
        let first_attempt = match search.latest.filter(|_| !search.has_met_damage) {
            Some(latest) if Self::check(search, latest.address, save).is_ok() => return Ok(()),
            Some(latest) if Self::has_room(&mut search.window, latest.end, bytes) => {
                Self::write(search, latest.end, latest.sequence, save)
            }
            _ => Self::write_in_other_half(search, save),
        };
        // A word can look erased and not be, so the second attempt does not append.
        first_attempt.or_else(|_| Self::write_in_other_half(search, save))
    }

    /// Erases every save, and reads nothing.
    ///
    /// Call it after the driver has faulted on a word whose write was cut, or each later `load`
    /// and `save` may fault too. If the power fails meanwhile, an earlier save may be left.
    ///
    /// # Errors
    /// [`StoreError::Flash`] if the driver fails.
    pub fn erase(&mut self) -> Result<(), StoreError<F::Error>> {
        let pages = self.halves.both();
        self.flash.erase(pages.start, pages.end).map_err(StoreError::Flash)?;
        self.is_blank = true;
        Ok(())
    }

    /// Writes the save, and reads it back.
    #[inline(never)]
    fn write<P: Pack, Extra: Pack>(
        search: &mut Search<'_, F>,
        address: u32,
        sequence: u8,
        save: &Save<P, Extra>,
    ) -> Result<(), StoreError<F::Error>> {
        // It fits, since the size is its own rounded up.
        let compose = |padded: &mut [u8]| _ = save.write(sequence, padded);
        let bytes = Self::padded_bytes::<P, Extra>();
        search.window.write(address, bytes, compose).map_err(StoreError::Flash)?;
        Self::check(search, address, save)
    }

    /// Erases the half that does not hold the latest save, and starts it with this one.
    #[inline(never)]
    fn write_in_other_half<P: Pack, Extra: Pack>(
        search: &mut Search<'_, F>,
        save: &Save<P, Extra>,
    ) -> Result<(), StoreError<F::Error>> {
        let (both, middle) = (search.halves.both(), search.halves.middle());
        let pages = match search.latest {
            Some(latest) if latest.address < middle => middle..both.end,
            Some(_) => both.start..middle,
            // Both halves go, so that what was there before is not searched at every call.
            None => both,
        };
        let address = pages.start;
        search.window.erase(pages).map_err(StoreError::Flash)?;
        // A save that is left would pass for a new one when the sequence number wraps round.
        if search.first_in_half(address).is_some() {
            return Err(StoreError::NotErased);
        }
        let sequence = search.latest.map_or(0, |it| it.sequence.wrapping_add(1));
        Self::write(search, address, sequence, save)
    }

    /// Whether `bytes` bytes from `address` on are erased, and stop short of the last word.
    fn has_room(window: &mut Window<'_, F>, address: u32, bytes: usize) -> bool {
        (bytes as u32) < window.bytes_left(address)
            && (0..bytes / Self::WORD)
                .all(|word| window.is_erased(address + (word * Self::WORD) as u32))
    }

    /// Checks that this save is at `address`.
    #[inline(never)]
    fn check<P: Pack, Extra: Pack>(
        search: &mut Search<'_, F>,
        address: u32,
        save: &Save<P, Extra>,
    ) -> Result<(), StoreError<F::Error>> {
        match search.save_at(address) {
            Ok(stored) if stored.holds(save) => Ok(()),
            Err(SaveError::Unreadable) => Err(StoreError::Unreadable),
            _ => Err(StoreError::NotWritten),
        }
    }

    const fn padded_bytes<P: Pack, Extra: Pack>() -> usize {
        const { Save::<P, Extra>::BYTES.next_multiple_of(Self::WORD) }
    }
}

impl Envelope<'_> {
    fn holds<P: Pack, Extra: Pack>(self, save: &Save<P, Extra>) -> bool {
        self.record().is_ok_and(|record| {
            (record.tag, record.flags) == (save.tag, save.flags())
                && pack::read(record.position) == Some(save.position)
                && pack::read(record.extra) == Some(save.extra)
        })
    }
}
