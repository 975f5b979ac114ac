//! Saved games: 9 bytes and the packed position, the same on every target. A save can also carry
//! [bytes of your own](Save::with_extra).
//!
//! The manual's page on formats gives the format byte by byte.
//!
//! On a flash driver that implements `embedded-storage`, the feature of that name adds `Store`,
//! which saves and loads in one call each and survives a loss of power.
//!
//! Elsewhere, keep two slots that can be erased separately. [`next_slot`] names the one that does
//! not hold the latest save, and [`latest`] picks the one to load. These calls read plain slices:
//! on flash with error correction, a word whose write was cut may fault when they read it.
//! Write whole words, since bytes after a save are ignored. Only 0xFF and 0x00 count as erased.
//!
//! ```
//! use grundy::games::nim::Nim;
//! use grundy::play::{Level, Side};
//! use grundy::save::{self, Record, Save};
//! use grundy::Convention;
//!
//! const NIM: u8 = 1;
//! let mut flash = [[0xFF; 64]; 2];
//! let game = Save::new(NIM, [3, 5, 6], Convention::Normal, Level::Hard, Side::Human);
//!
//! let (slot, sequence) = save::next_slot([&flash[0], &flash[1]]);
//! game.write(sequence, &mut flash[slot])?;
//!
//! let record: Record = save::latest([&flash[0], &flash[1]])?;
//! assert_eq!(record.open(NIM, &Nim::<3>)?, game);
//! # Ok::<(), save::SaveError>(())
//! ```

#[cfg(feature = "embedded-storage")]
mod store;

#[cfg(feature = "embedded-storage")]
pub use store::{Store, StoreError};

use crate::play::{Level, Side};
use crate::rules::memory::pack;
use crate::rules::{Convention, Game, Pack};
use core::fmt;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use static_assertions::const_assert_eq;

const ENVELOPE: usize = 3;
const SETTINGS: usize = 2;
const CRC_BYTES: usize = size_of::<u32>();
/// Flags from here up need format 2.
const FORMAT_2_FLAGS: u8 = 16;
const HAS_EXTRA: u8 = 128;

// Stored saves must open for ever, so these never change.
const_assert_eq!(Save::<u8>::BYTES, 9 + 1);
const_assert_eq!(Save::<[u64; 3]>::BYTES, 9 + 24);
const_assert_eq!(Level::Easy as u8, 0);
const_assert_eq!(Level::Medium as u8, 1);
const_assert_eq!(Level::Hard as u8, 2);
const_assert_eq!(Level::Perfect as u8, 3);
const_assert_eq!(Level::Beginner as u8, 4);

#[inline(never)]
fn checksum(bytes: &[u8]) -> [u8; CRC_BYTES] {
    const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(bytes).to_le_bytes()
}

/// Sequence numbers wrap round.
fn is_earlier(sequence: u8, other: u8) -> bool {
    sequence.wrapping_sub(other) >= 128
}

/// Why a save cannot be written or opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SaveError {
    /// Nothing was saved here: the bytes are erased.
    Empty,
    /// The save is cut short, or the buffer is too short to write it to.
    TooShort,
    /// The CRC or the contents are wrong.
    Damaged,
    /// The save is whole, but in a later format.
    NewerVersion,
    /// The save is whole, but of another game.
    OtherGame,
    /// A store's driver failed to read. A save may be there, and load at another try.
    Unreadable,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "nothing is saved",
            Self::TooShort => "there are too few bytes for the save",
            Self::Damaged => "the save is damaged",
            Self::NewerVersion => "the save is in a newer format",
            Self::OtherGame => "the save is of another game",
            Self::Unreadable => "the flash driver failed to read",
        })
    }
}

impl core::error::Error for SaveError {}

/// All that is needed to resume a game. The packed position can be at most 253 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Save<P, Extra = ()> {
    /// A number of your choice for each game, and each set of rules, that you save.
    pub tag: u8,
    /// The position.
    pub position: P,
    /// Whether the last mover wins or loses.
    pub convention: Convention,
    /// The opponent's level.
    pub level: Level,
    /// The side to move.
    pub turn: Side,
    /// Your own data, such as a score.
    pub extra: Extra,
}

impl<P: Pack> Save<P> {
    /// A game to save.
    pub const fn new(
        tag: u8,
        position: P,
        convention: Convention,
        level: Level,
        turn: Side,
    ) -> Self {
        Self { tag, position, convention, level, turn, extra: () }
    }

    /// The same game with data of your own, which takes its packed size and one byte more. Those
    /// count against the position's 253 bytes.
    ///
    /// ```
    /// use grundy::Convention::Normal;
    /// use grundy::games::nim::Nim;
    /// use grundy::play::{Level, Side};
    /// use grundy::save::{Record, Save};
    ///
    /// let (game, mut bytes) = (Save::new(1, [3, 5], Normal, Level::Easy, Side::Human), [0; 32]);
    /// game.with_extra(1200u16).write(0, &mut bytes)?;
    /// let record = Record::read(&bytes)?;
    /// assert_eq!(record.open_with_extra(1, &Nim::<2>)?.extra, Some(1200u16));
    /// assert_eq!(record.open(1, &Nim::<2>)?, game);
    /// # Ok::<(), grundy::save::SaveError>(())
    /// ```
    pub const fn with_extra<Extra>(self, extra: Extra) -> Save<P, Extra> {
        let Self { tag, position, convention, level, turn, extra: () } = self;
        Save { tag, position, convention, level, turn, extra }
    }
}

impl<P: Pack, Extra: Pack> Save<P, Extra> {
    const EXTRA_BYTES: usize = pack::size::<Extra>();
    const CONTENTS: usize =
        SETTINGS + pack::size::<(P, Extra)>() + (Self::EXTRA_BYTES > 0) as usize;

    /// The size of a written save.
    pub const BYTES: usize = ENVELOPE + Self::CONTENTS + CRC_BYTES;

    /// Writes [`BYTES`](Self::BYTES) bytes to the start of `buffer`. With one slot, any
    /// `sequence` will do.
    ///
    /// # Errors
    /// [`SaveError::TooShort`] if the buffer is; it is then unchanged.
    pub fn write(&self, sequence: u8, buffer: &mut [u8]) -> Result<(), SaveError> {
        let length = const {
            assert!(
                Self::CONTENTS <= u8::MAX as usize,
                "a saved position and its extra bytes can be at most 253 bytes"
            );
            Self::CONTENTS as u8
        };
        let (body, crc) = buffer
            .get_mut(..Self::BYTES)
            .and_then(<[u8]>::split_last_chunk_mut)
            .ok_or(SaveError::TooShort)?;
        let flags = self.flags();
        let version = 1 + u8::from(flags >= FORMAT_2_FLAGS);
        // Pairs, since packing an array can link `memcpy`, which takes 600 bytes on a Cortex-M0.
        let plain = ((((version, length), sequence), (self.tag, flags)), self.position);
        if Self::EXTRA_BYTES == 0 {
            pack::write(body, plain)
        } else {
            pack::write(body, (plain, (self.extra, Self::EXTRA_BYTES as u8)))
        }
        .ok_or(SaveError::TooShort)?;
        *crc = checksum(body);
        Ok(())
    }

    fn flags(&self) -> u8 {
        u8::from(self.convention == Convention::Misere)
            | u8::from(self.turn == Side::Computer) << 1
            | (self.level as u8) << 2
            | if Self::EXTRA_BYTES > 0 { HAS_EXTRA } else { 0 }
    }
}

/// A whole save whose game is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Record<'a> {
    tag: u8,
    flags: u8,
    position: &'a [u8],
    extra: &'a [u8],
}

/// What every version of the format shares.
#[derive(Clone, Copy)]
struct Envelope<'a> {
    version: u8,
    sequence: u8,
    contents: &'a [u8],
}

impl<'a> Envelope<'a> {
    #[inline(never)]
    fn read(bytes: &'a [u8]) -> Result<Self, SaveError> {
        let &[version, length, sequence] = bytes.first_chunk().ok_or(SaveError::TooShort)?;
        if matches!(version, 0 | 0xFF) {
            return Err(if length == version && sequence == version {
                SaveError::Empty
            } else {
                SaveError::Damaged
            });
        }
        let whole = bytes.get(..ENVELOPE + usize::from(length) + CRC_BYTES);
        let (body, crc) = whole.and_then(<[u8]>::split_last_chunk).ok_or(SaveError::TooShort)?;
        let contents =
            body.get(ENVELOPE..).filter(|_| *crc == checksum(body)).ok_or(SaveError::Damaged)?;
        Ok(Self { version, sequence, contents })
    }

    fn record(self) -> Result<Record<'a>, SaveError> {
        let (tag, flags, rest) = match (self.version, self.contents) {
            (1, &[tag, flags @ ..FORMAT_2_FLAGS, ref rest @ ..])
            | (2, &[tag, flags, ref rest @ ..]) => (tag, flags, rest),
            (1 | 2, _) => return Err(SaveError::Damaged),
            _ => return Err(SaveError::NewerVersion),
        };
        let (position, extra) = match rest {
            [both @ .., extra_bytes] if flags & HAS_EXTRA != 0 => both
                .split_at_checked(both.len().wrapping_sub((*extra_bytes).into()))
                .ok_or(SaveError::Damaged)?,
            _ => (rest, &[][..]),
        };
        Ok(Record { tag, flags, position, extra })
    }

    fn newest(slots: [&'a [u8]; 2]) -> Result<(usize, Self), SaveError> {
        match (Self::read(slots[0]), Self::read(slots[1])) {
            (Ok(first), Ok(second)) if is_earlier(second.sequence, first.sequence) => {
                Ok((0, first))
            }
            (_, Ok(second)) => Ok((1, second)),
            (Ok(first), _) => Ok((0, first)),
            (Err(SaveError::Empty), Err(error)) | (Err(error), _) => Err(error),
        }
    }
}

impl<'a> Record<'a> {
    /// Checks the save at the start of `bytes`.
    ///
    /// # Errors
    /// If it is erased, cut short, damaged or newer.
    pub fn read(bytes: &'a [u8]) -> Result<Self, SaveError> {
        Envelope::read(bytes)?.record()
    }

    /// The tag that it was saved with.
    pub const fn tag(&self) -> u8 {
        self.tag
    }

    /// The saved game, without any extra bytes.
    ///
    /// # Errors
    /// [`SaveError::OtherGame`] if it has another tag, or its position is not one of this game's.
    pub fn open<G: Game>(&self, tag: u8, game: &G) -> Result<Save<G::Position>, SaveError> {
        let position = pack::read(self.position)
            .filter(|&position| self.tag == tag && game.check(position).is_ok());
        let level = Level::DIAL.iter().find(|&&level| level as u8 == self.flags >> 2 & 31);
        Ok(Save {
            tag,
            position: position.ok_or(SaveError::OtherGame)?,
            convention: if self.flags & 1 == 0 { Convention::Normal } else { Convention::Misere },
            level: *level.ok_or(SaveError::Damaged)?,
            turn: if self.flags & 2 == 0 { Side::Human } else { Side::Computer },
            extra: (),
        })
    }

    /// The saved game with your own data. That is `None` if the save has none, or has data of
    /// another type, as when it was written by earlier firmware.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_with_extra<G: Game, Extra: Pack>(
        &self,
        tag: u8,
        game: &G,
    ) -> Result<Save<G::Position, Option<Extra>>, SaveError> {
        Ok(self.open(tag, game)?.with_extra(pack::read(self.extra)))
    }
}

/// The later of the whole saves in two slots.
///
/// # Errors
/// If neither is whole, or the later one is in a newer format.
pub fn latest(slots: [&[u8]; 2]) -> Result<Record<'_>, SaveError> {
    Envelope::newest(slots)?.1.record()
}

/// The slot, 0 or 1, to erase and write next, and the sequence number to write with.
pub fn next_slot(slots: [&[u8]; 2]) -> (usize, u8) {
    Envelope::newest(slots)
        .map_or((0, 0), |(slot, newest)| (slot ^ 1, newest.sequence.wrapping_add(1)))
}
