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

use super::{CRC_BYTES, ENVELOPE, Envelope, Save, SaveError};
use crate::{Game, Pack};
use core::fmt;
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

const LONGEST_WORD: usize = 64;
/// The longest save, 262 bytes, in whole words of any size up to [`LONGEST_WORD`].
const LONGEST_PADDED: usize = 320;

/// Some drivers read and write only buffers that are aligned.
#[repr(align(4))]
struct Buffer([u8; LONGEST_PADDED]);

/// Keeps the latest saved game in flash, through any loss of power. It needs the feature
/// `embedded-storage`.
///
/// It appends saves and erases only when half of its pages are full. It holds no state, so each
/// call reads all of its pages, with a buffer of 320 bytes on the stack.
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
    start: u32,
    half_bytes: u32,
}

/// Why a [`Store`] cannot be made, or cannot save. The previous save still loads.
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
}

impl<E: fmt::Debug> fmt::Display for StoreError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadRange => "the range is not an even number of whole pages inside the flash",
            Self::TooSmall => "half of the range is too small for the save",
            Self::Flash(error) => return write!(f, "the flash driver failed: {error:?}"),
            Self::NotWritten => "the save did not read back from the flash",
        })
    }
}

impl<E: fmt::Debug> core::error::Error for StoreError<E> {}

/// A whole save in the flash.
#[derive(Clone, Copy)]
struct Found {
    address: u32,
    sequence: u8,
}

impl<F: NorFlash> Store<F> {
    /// The fewest bytes that can be both read and written, and that hold a save's length.
    const WORD: usize = {
        let mut bytes = F::WRITE_SIZE;
        while bytes < 4 || bytes % F::READ_SIZE != 0 {
            bytes += F::WRITE_SIZE;
        }
        assert!(bytes <= LONGEST_WORD, "a store reads and writes words of at most 64 bytes");
        bytes
    };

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
        Ok(Self { flash, start: range.start, half_bytes: bytes / 2 })
    }

    /// Gives the flash back.
    pub fn into_inner(self) -> F {
        self.flash
    }

    /// The latest whole save. Words that the driver fails to read count as damaged.
    ///
    /// # Errors
    /// [`SaveError::Empty`] or [`SaveError::Damaged`] if there is none. [`SaveError::OtherGame`] or
    /// [`SaveError::NewerVersion`] if it is not one of this game's; earlier saves are not tried.
    pub fn load<G: Game>(&mut self, tag: u8, game: &G) -> Result<Save<G::Position>, SaveError> {
        let buffer = &mut Buffer([0; _]);
        let latest = self.find_latest(buffer)?;
        self.read_save(latest.address, buffer)?.record()?.open(tag, game)
    }

    /// Makes this the latest save, unless it is that already, and reads it back.
    ///
    /// # Errors
    /// If the range is too small, or two attempts fail.
    #[inline(never)]
    pub fn save<P: Pack>(&mut self, save: &Save<P>) -> Result<(), StoreError<F::Error>> {
        let buffer = &mut Buffer([0; _]);
        let bytes = const { Save::<P>::BYTES.next_multiple_of(Self::WORD) };
        if (bytes + Self::WORD) as u32 > self.half_bytes {
            return Err(StoreError::TooSmall);
        }
        let (mut attempts, mut written) = (0, Ok(()));
        loop {
            let latest = self.find_latest(buffer).ok();
            let mut next = None;
            if let Some(Found { address, .. }) = latest
                && let Ok(stored) = self.read_save(address, buffer)
            {
                if stored.holds(save) {
                    return Ok(());
                }
                next = Some(address + Self::padded_bytes(stored.contents.len()) as u32);
            }
            if attempts == 2 {
                return Err(written.map_or_else(StoreError::Flash, |()| StoreError::NotWritten));
            }
            let place = match (latest, next) {
                // A word can look erased and not be, so the second attempt does not append.
                (Some(latest), Some(address))
                    if attempts == 0 && self.has_room(latest, address, bytes, buffer) =>
                {
                    Ok(Found { address, ..latest })
                }
                _ => self.erase_other_half(latest),
            };
            written = place.and_then(|Found { address, sequence }| {
                let padded = &mut buffer.0[..bytes];
                padded.fill(0xFF);
                // It fits, since `bytes` is its size rounded up.
                let _ = save.write(sequence, padded);
                self.flash.write(address, padded)
            });
            attempts += 1;
        }
    }

    /// Whether `bytes` bytes from `address` on are erased, and in the half of the latest save.
    fn has_room(&mut self, latest: Found, address: u32, bytes: usize, buffer: &mut Buffer) -> bool {
        bytes as u32 <= self.last_word(latest.address).saturating_sub(address)
            && (0..bytes / Self::WORD)
                .all(|word| self.is_erased(address + (word * Self::WORD) as u32, buffer))
    }

    /// Gives the place and the sequence number of the first save there.
    fn erase_other_half(&mut self, latest: Option<Found>) -> Result<Found, F::Error> {
        let (middle, end) = (self.start + self.half_bytes, self.start + 2 * self.half_bytes);
        let (address, end) = match latest {
            Some(latest) if latest.address < middle => (middle, end),
            Some(_) => (self.start, middle),
            // Both halves go, so that what was there before is not searched at every call.
            None => (self.start, end),
        };
        self.flash.erase(address, end)?;
        Ok(Found { address, sequence: latest.map_or(0, |it| it.sequence.wrapping_add(1)) })
    }

    /// Steps over whole saves, and over anything else a word at a time. So damage hides no save
    /// after it, and bytes inside a position are not taken for a save.
    #[inline(never)]
    fn find_latest(&mut self, buffer: &mut Buffer) -> Result<Found, SaveError> {
        let (mut latest, mut error) = (None::<Found>, SaveError::Empty);
        let mut address = self.start;
        while address < self.start + 2 * self.half_bytes {
            let mut bytes = Self::WORD as u32;
            match self.read_save(address, buffer) {
                Ok(Envelope { sequence, contents, .. }) => {
                    bytes = Self::padded_bytes(contents.len()) as u32;
                    if latest.is_none_or(|it| !super::is_earlier(sequence, it.sequence)) {
                        latest = Some(Found { address, sequence });
                    }
                }
                Err(SaveError::Empty) => {}
                Err(damage) => error = damage,
            }
            address += bytes;
        }
        latest.ok_or(error)
    }

    /// The save that starts at `address`. `Empty` means that the word there is erased.
    #[inline(never)]
    fn read_save<'b>(
        &mut self,
        address: u32,
        buffer: &'b mut Buffer,
    ) -> Result<Envelope<'b>, SaveError> {
        if self.is_erased(address, buffer) {
            return Err(SaveError::Empty);
        }
        let damaged = SaveError::Damaged;
        self.read(address, &mut buffer.0[..Self::WORD]).ok_or(damaged)?;
        let bytes = Self::padded_bytes(buffer.0[1].into());
        let fits = (bytes - Self::WORD) as u32 <= self.last_word(address) - address;
        let padded = buffer.0.get_mut(..bytes).filter(|_| fits).ok_or(damaged)?;
        self.read(address, padded).ok_or(damaged)?;
        Envelope::read(padded).map_err(|_| damaged)
    }

    #[inline(never)]
    fn is_erased(&mut self, address: u32, buffer: &mut Buffer) -> bool {
        let (word, erased) = buffer.0.split_at_mut(LONGEST_WORD);
        let (word, erased) = (&mut word[..Self::WORD], &mut erased[..Self::WORD]);
        self.read(self.last_word(address), erased).is_some()
            && self.read(address, word).is_some()
            && word == erased
    }

    /// Out of line, so that the driver's code is in flash once.
    #[inline(never)]
    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Option<()> {
        self.flash.read(address, bytes).ok()
    }

    /// The last word of the half that `address` is in.
    fn last_word(&self, address: u32) -> u32 {
        let middle = self.start + self.half_bytes;
        let end = if address < middle { middle } else { middle + self.half_bytes };
        end - Self::WORD as u32
    }

    const fn padded_bytes(contents: usize) -> usize {
        (ENVELOPE + contents + CRC_BYTES).next_multiple_of(Self::WORD)
    }
}

impl Envelope<'_> {
    fn holds<P: Pack>(self, save: &Save<P>) -> bool {
        self.record().is_ok_and(|record| {
            (record.tag, record.flags) == (save.tag, save.flags())
                && crate::memory::pack::read(record.position) == Some(save.position)
        })
    }
}
