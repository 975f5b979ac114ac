//! A table that `build::TableBuilder` wrote: its header, and its `const fn` lookups.

use super::map::Map;
use crate::rules::memory::pack;
use crate::rules::value::quotient::{Element, Quotient};
use crate::rules::{Convention, Nimber, Outcome, Pack};
use core::fmt;
use core::marker::PhantomData;

pub(crate) const MAGIC: [u8; 4] = *b"GRTB";
pub(crate) const VERSION: u8 = 1;
/// It covers all bytes before it, and ends the table.
pub(crate) const CHECKSUM: crc::Crc<u32, crc::NoTable> =
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);

/// What a table holds for each position in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Contents {
    /// Nothing: the positions in it are the lost ones. That is all that perfect play needs.
    LostPositions,
    /// Who wins.
    Outcomes,
    /// The nimber. Its positions are the parts that [`Game::split`](crate::Game::split) gives.
    Nimbers,
    /// The [misère quotient](crate::misere) of those parts, and each one's element. It solves any
    /// sum of them.
    Quotient,
}

/// A value in any table but one of nimbers. Its lowest bit is set if the position is won, and in a
/// quotient's table the others are the element.
#[derive(Clone, Copy)]
pub(crate) struct Entry(pub u32);

impl Entry {
    #[cfg(feature = "build")]
    pub fn new(element: Element, outcome: Outcome) -> Self {
        Self(u32::from(element.0) << 1 | u32::from(outcome == Outcome::N))
    }

    #[inline]
    pub const fn outcome(self) -> Outcome {
        if self.0 & 1 == 0 { Outcome::P } else { Outcome::N }
    }

    #[inline]
    pub const fn element(self) -> Element {
        Element((self.0 >> 1) as u16)
    }
}

/// The start of a table. The witnesses follow it, then the map, then any quotient and its
/// length as a `u32`, then the checksum.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub contents: Contents,
    pub convention: Convention,
    /// The number of positions that the fingerprint is taken from.
    pub witnesses: u8,
    pub key_bytes: u16,
    pub fingerprint: u32,
}

impl Header {
    const BYTES: usize = 14;

    #[cfg(feature = "build")]
    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let small = [VERSION, self.contents as u8, self.convention as u8, self.witnesses];
        let numbers =
            self.key_bytes.to_le_bytes().into_iter().chain(self.fingerprint.to_le_bytes());
        MAGIC.into_iter().chain(small).chain(numbers)
    }

    /// The header and what follows it. It does not look at the first five bytes.
    const fn read(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let Some((header, rest)) = bytes.split_first_chunk::<{ Self::BYTES }>() else {
            return None;
        };
        let [_, _, _, _, _, contents, convention, witnesses, low, high, fingerprint @ ..] = *header;
        let header = Self {
            contents: match contents {
                0 => Contents::LostPositions,
                1 => Contents::Outcomes,
                2 => Contents::Nimbers,
                3 => Contents::Quotient,
                _ => return None,
            },
            convention: if convention == 0 { Convention::Normal } else { Convention::Misere },
            witnesses,
            key_bytes: u16::from_le_bytes([low, high]),
            fingerprint: u32::from_le_bytes(fingerprint),
        };
        Some((header, rest))
    }
}

/// Proved values of positions of type `P`, from [`include_table!`](crate::include_table). Give it
/// to [`Tabled`](super::Tabled) to play by it.
///
/// The lookups are `const fn`. Their key is the [`Pack`]ed form of a position that is
/// [`canonical`](crate::Game::canonical), such as `&21_u16.to_le_bytes()`; a tuple's or an array's
/// is its members' in a row. Any other key gives `None`.
pub struct Table<P> {
    pub(crate) header: Header,
    /// The packed positions that the fingerprint is taken from.
    pub(crate) witnesses: &'static [u8],
    pub(crate) values: Values<P>,
}

/// What lookups read: all that follows the witnesses.
pub(crate) struct Values<P> {
    bytes: &'static [u8],
    position: PhantomData<fn(P)>,
}

impl<P: Pack> Table<P> {
    /// Opens a table's bytes, such as those of a file that was kept.
    ///
    /// # Errors
    /// If they are no table, or a damaged one, a newer one, or one for another size of position.
    pub const fn from_bytes(bytes: &'static [u8]) -> Result<Self, TableError> {
        let Some((covered, _)) = bytes.split_last_chunk::<4>() else {
            return Err(TableError::NotATable);
        };
        Self::open(bytes, CHECKSUM.checksum(covered))
    }

    /// `checksum` is that of all but the last four bytes.
    const fn open(bytes: &'static [u8], checksum: u32) -> Result<Self, TableError> {
        let Some((&[a, b, c, d, version], _)) = bytes.split_first_chunk() else {
            return Err(TableError::NotATable);
        };
        if u32::from_le_bytes([a, b, c, d]) != u32::from_le_bytes(MAGIC) {
            return Err(TableError::NotATable);
        } else if version != VERSION {
            return Err(TableError::OtherVersion);
        }
        let Some((covered, &sum)) = bytes.split_last_chunk() else {
            return Err(TableError::Damaged);
        };
        if covered.len() < Header::BYTES || checksum != u32::from_le_bytes(sum) {
            return Err(TableError::Damaged);
        }
        let Some((header, rest)) = Header::read(covered) else {
            return Err(TableError::OtherVersion);
        };
        if header.key_bytes as usize != pack::size::<P>() {
            return Err(TableError::OtherPositionType);
        }
        match rest.split_at_checked(header.witnesses as usize * pack::size::<P>()) {
            Some((witnesses, bytes)) => {
                Ok(Self { header, witnesses, values: Values { bytes, position: PhantomData } })
            }
            None => Err(TableError::Damaged),
        }
    }

    /// For [`include_table!`](crate::include_table), which makes its panics compile errors.
    #[doc(hidden)]
    pub const fn included(bytes: &'static [u8], convention: Option<Convention>) -> Self {
        // The same checksum by a table of its own, which only the compiler reads.
        const QUICK_CHECKSUM: &crc::Crc<u32, crc::Table<16>> =
            &crc::Crc::<u32, crc::Table<16>>::new(CHECKSUM.algorithm);
        let covered = bytes.split_at(bytes.len().saturating_sub(4)).0;
        let table = match Self::open(bytes, QUICK_CHECKSUM.checksum(covered)) {
            Ok(table) => table,
            Err(error) => panic!("{}", error.message()),
        };
        if let Some(convention) = convention {
            let is_same = table.convention() as u8 == convention as u8;
            assert!(is_same, "the table was built for the other convention");
        }
        table
    }

    /// The convention that it was built for.
    pub const fn convention(self) -> Convention {
        self.header.convention
    }

    /// What it holds.
    pub const fn contents(self) -> Contents {
        self.header.contents
    }

    /// The nimber, if the table has it. A position that is lost in normal play has nimber 0.
    pub const fn nimber(self, key: &[u8]) -> Option<Nimber> {
        match (self.values.get(key), self.contents(), self.convention()) {
            (Some(value), Contents::Nimbers, _) | (Some(value @ 0), _, Convention::Normal) => {
                Some(Nimber::new(value as u64))
            }
            _ => None,
        }
    }

    /// Who wins in the table's convention, if it says. A table of
    /// [lost positions](Contents::LostPositions) never says that one is won.
    pub const fn outcome(self, key: &[u8]) -> Option<Outcome> {
        match (self.values.get(key), self.contents()) {
            (None, _) => None,
            (Some(nimber), Contents::Nimbers) => Some(Nimber::new(nimber as u64).outcome()),
            (Some(value), _) => Some(Entry(value).outcome()),
        }
    }

    /// The quotient, if that is what the table holds.
    pub const fn quotient(self) -> Option<Quotient<'static>> {
        match (self.contents(), self.values.quotient_and_list()) {
            (Contents::Quotient, Some((quotient, _))) => Some(quotient),
            _ => None,
        }
    }

    /// A part's element in that [`quotient`](Self::quotient), if the table has it.
    pub const fn element(self, key: &[u8]) -> Option<Element> {
        match (self.values.get(key), self.contents()) {
            (Some(value), Contents::Quotient) => Some(Entry(value).element()),
            _ => None,
        }
    }
}

impl<P: Pack> Values<P> {
    /// The nimber, or in other tables an [`Entry`].
    #[inline(never)]
    pub const fn get(self, key: &[u8]) -> Option<u32> {
        if key.len() == pack::size::<P>() { Map(self.bytes).get(key) } else { None }
    }

    /// Only for a table that holds a quotient. A small one's parts are listed once more after it,
    /// since a move asks about many and the map is slow: each packed part and its element as a
    /// `u16`, in the order of their bytes.
    #[inline]
    pub const fn quotient_and_list(self) -> Option<(Quotient<'static>, &'static [u8])> {
        let Some((rest, length)) = self.bytes.split_last_chunk() else { return None };
        let start = rest.len().saturating_sub(u32::from_le_bytes(*length) as usize);
        Quotient::read(rest.split_at(start).1)
    }
}

impl<P> Clone for Values<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Values<P> {}

impl<P> Clone for Table<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Table<P> {}

impl<P> fmt::Debug for Table<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("contents", &self.header.contents).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<P> defmt::Format for Table<P> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Table {{ contents: {} }}", self.header.contents);
    }
}

/// Why some bytes do not open as a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TableError {
    /// They do not start as a table does.
    NotATable,
    /// The table is in a format that this release does not know.
    OtherVersion,
    /// The table is cut short, or its checksum is wrong.
    Damaged,
    /// The table's positions pack to another number of bytes.
    OtherPositionType,
}

impl TableError {
    /// The message that `Display` prints, for `const` code to panic with.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotATable => "the bytes are not a table that TableBuilder wrote",
            Self::OtherVersion => "the table is in a format version that this grundy does not know",
            Self::Damaged => "the table is damaged: it is cut short, or its checksum is wrong",
            Self::OtherPositionType => {
                "the table was built for another game: its positions have another size"
            }
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for TableError {}

/// The [`Table`](crate::tables::Table) that this crate's build script wrote under this name.
///
/// It does not compile if the table is damaged, in another format or for another size of position, or, where
/// a [`Convention`](crate::Convention) is given too, for the other convention. Each use of the
/// macro keeps a copy in flash, so use it once, in a `const` item if need be.
///
/// ```ignore
/// const TABLE: Table<u16> = grundy::include_table!("counters", Convention::Misere);
/// ```
#[macro_export]
macro_rules! include_table {
    (@checked $name:expr, $convention:expr) => {{
        static BYTES: &[u8] = ::core::include_bytes!(::core::concat!(
            ::core::env!("OUT_DIR", "include_table! needs a build script to write the table"),
            "/",
            $name,
            ".table"
        ));
        #[allow(long_running_const_eval, reason = "the checksum of a large table")]
        let table = const { $crate::tables::Table::included(BYTES, $convention) };
        table
    }};
    ($name:expr $(,)?) => {
        $crate::include_table!(@checked $name, ::core::option::Option::None)
    };
    ($name:expr, $convention:expr $(,)?) => {
        $crate::include_table!(@checked $name, ::core::option::Option::Some($convention))
    };
}
