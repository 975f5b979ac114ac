//! A table that `build::TableBuilder` wrote, and its `const fn` lookups.

use super::entry::Entry;
use super::header::{CHECKSUM, CHECKSUM_BYTES, Header, Kind};
use super::storage::{appendix, value};
use crate::rules::memory::pack;
use crate::rules::value::quotient::{Element, Quotient};
use crate::rules::value::remoteness::Advice;
use crate::rules::{Convention, Nimber, Outcome, Pack, Remoteness};
use core::fmt;
use core::marker::PhantomData;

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
    /// How far the end is: of each lost position, of the option by which it holds out best, and of
    /// each drawn position. Any other is won, in one move more than its nearest lost option.
    Remoteness,
}

/// Proved values of positions of type `P`, from [`include_table!`](crate::include_table). Give it
/// to [`Tabled`](crate::tables::Tabled) to play by it.
///
/// The lookups are `const fn`. Their key is the [`Pack`]ed form of a position that is
/// [`canonical`](crate::Game::canonical), such as `&21_u16.to_le_bytes()`; a tuple's or an array's
/// is its members' in a row. Any other key gives `None`.
pub struct Table<P, S = &'static [u8]> {
    pub(crate) kind: Kind,
    pub(crate) fingerprint: u32,
    /// The packed positions that the fingerprint is taken from.
    pub(crate) witnesses: S,
    /// The map, and any appendix.
    pub(crate) values: S,
    position: PhantomData<fn(P)>,
}

impl<P: Pack, S: Copy> Table<P, S> {
    pub(super) const fn new(header: Header, witnesses: S, values: S) -> Result<Self, TableError> {
        if header.key_bytes as usize != pack::size::<P>() {
            return Err(TableError::OtherPositionType);
        }
        let Header { kind, fingerprint, .. } = header;
        Ok(Self { kind, fingerprint, witnesses, values, position: PhantomData })
    }

    /// The convention that it was built for.
    pub const fn convention(self) -> Convention {
        self.kind.convention
    }

    /// What it holds.
    pub const fn contents(self) -> Contents {
        self.kind.contents
    }

    /// Whether it holds only what the toy's own perfect play needs.
    pub const fn is_strategy(self) -> bool {
        self.kind.has(Kind::STRATEGY)
    }
}

impl<P: Pack> Table<P> {
    /// Opens a table's bytes, such as those of a file that was kept. Other bytes may follow it.
    ///
    /// # Errors
    /// If they are no table, or a damaged one, a newer one, or one for another size of position.
    pub const fn from_bytes(bytes: &'static [u8]) -> Result<Self, TableError> {
        match checked_header(bytes) {
            Ok(header) => Self::of_sections(header, sections(bytes, header)),
            Err(error) => Err(error),
        }
    }

    /// `sections` has all from the witnesses to the checksum.
    const fn of_sections(header: Header, sections: &'static [u8]) -> Result<Self, TableError> {
        let listed = header.sections.map - header.sections.witnesses;
        let (witnesses, values) = sections.split_at(listed as usize);
        Self::new(header, witnesses, values)
    }

    const fn advice(self, key: &[u8]) -> Option<Advice> {
        match value::<P>(self.values, key) {
            Some(value) => Some(Advice::from_value(value, self.convention())),
            None if self.kind.has(Kind::CYCLES) => match value::<P>(appendix(self.values), key) {
                Some(value) => Some(Advice::of_draw(value)),
                None => None,
            },
            None => None,
        }
    }

    /// The nimber, if the table has it. A position that is lost in normal play has nimber 0.
    pub const fn nimber(self, key: &[u8]) -> Option<Nimber> {
        match (self.contents(), self.convention()) {
            (Contents::Nimbers, _) => match value::<P>(self.values, key) {
                Some(nimber) => Some(Nimber::new(nimber as u64)),
                None => None,
            },
            (_, Convention::Normal) if matches!(self.outcome(key), Some(Outcome::P)) => {
                Some(Nimber::ZERO)
            }
            _ => None,
        }
    }

    /// Who wins in the table's convention, if it says. A table of
    /// [lost positions](Contents::LostPositions) does not hold those that are won.
    pub const fn outcome(self, key: &[u8]) -> Option<Outcome> {
        match (value::<P>(self.values, key), self.contents()) {
            (None, _) => None,
            (Some(value), _) if self.kind.advises() => {
                Advice::from_value(value, self.convention()).remoteness.outcome()
            }
            (Some(nimber), Contents::Nimbers) => Some(Nimber::new(nimber as u64).outcome()),
            (Some(value), _) => Some(Entry(value).outcome()),
        }
    }

    /// How far the end is, if the table [holds](Contents::Remoteness) that for this position.
    pub const fn remoteness(self, key: &[u8]) -> Option<Remoteness> {
        match (self.advice(key), self.contents()) {
            (Some(advice), Contents::Remoteness) => Some(advice.remoteness),
            _ => None,
        }
    }

    /// The quotient, if that is what the table holds.
    pub const fn quotient(self) -> Option<Quotient<'static>> {
        match (self.contents(), quotient_and_list(self.values)) {
            (Contents::Quotient, Some((quotient, _))) => Some(quotient),
            _ => None,
        }
    }

    /// A part's element in that [`quotient`](Self::quotient), if the table has it.
    pub const fn element(self, key: &[u8]) -> Option<Element> {
        match (value::<P>(self.values, key), self.contents()) {
            (Some(value), Contents::Quotient) => Some(Entry(value).element()),
            _ => None,
        }
    }
}

/// The bytes that a table's checksum covers, and what that should be.
const fn split_checksum(bytes: &[u8]) -> Result<(&[u8], u32), TableError> {
    match Header::length(bytes, Some(bytes.len() as u32)) {
        Ok(length) if length as u64 <= bytes.len() as u64 => {
            match bytes.split_at(length as usize).0.split_last_chunk() {
                Some((covered, &sum)) => Ok((covered, u32::from_le_bytes(sum))),
                None => Err(TableError::Damaged),
            }
        }
        Ok(_) => Err(TableError::Damaged),
        Err(error) => Err(error),
    }
}

pub(super) const fn checked_header(bytes: &[u8]) -> Result<Header, TableError> {
    match split_checksum(bytes) {
        Ok((covered, sum)) => header_if(covered, CHECKSUM.checksum(covered) == sum),
        Err(error) => Err(error),
    }
}

const fn header_if(covered: &[u8], is_whole: bool) -> Result<Header, TableError> {
    let length = covered.len() as u32 + CHECKSUM_BYTES;
    if is_whole { Header::read(covered, length) } else { Err(TableError::Damaged) }
}

pub(super) const fn sections(bytes: &[u8], header: Header) -> &[u8] {
    let covered = bytes.split_at(header.sections.checksum as usize).0;
    covered.split_at(header.sections.witnesses as usize).1
}

/// Only for the values of a table that holds a quotient. A small one's parts are listed once more
/// after it, since a move asks about many and the map is slow: each packed part and its element as
/// a `u16`, in the order of their bytes.
#[inline]
pub(super) const fn quotient_and_list(values: &[u8]) -> Option<(Quotient<'_>, &[u8])> {
    Quotient::read(appendix(values))
}

/// A table's file while it is compiled. Its panics are [`include_table!`](crate::include_table)'s
/// errors, and only its `sections` go to flash.
#[doc(hidden)]
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "only the macro names it")]
pub struct IncludedTable {
    header: Header,
    pub sections: &'static [u8],
}

impl IncludedTable {
    pub const fn new(bytes: &'static [u8], convention: Option<Convention>) -> Self {
        // The same checksum by a table of its own, which only the compiler reads.
        const QUICK_CHECKSUM: &crc::Crc<u32, crc::Table<16>> =
            &crc::Crc::<u32, crc::Table<16>>::new(CHECKSUM.algorithm);
        let (covered, sum) = opened(split_checksum(bytes));
        let header = opened(header_if(covered, QUICK_CHECKSUM.checksum(covered) == sum));
        if let Some(convention) = convention {
            let is_same = header.kind.convention as u8 == convention as u8;
            assert!(is_same, "the table was built for the other convention");
        }
        Self { header, sections: sections(bytes, header) }
    }

    pub const fn table<P: Pack>(self, sections: &'static [u8]) -> Table<P> {
        opened(Table::of_sections(self.header, sections))
    }
}

const fn opened<T: Copy>(result: Result<T, TableError>) -> T {
    match result {
        Ok(done) => done,
        Err(error) => panic!("{}", error.message()),
    }
}

impl<P, S: Copy> Clone for Table<P, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, S: Copy> Copy for Table<P, S> {}

impl<P, S> fmt::Debug for Table<P, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("contents", &self.kind.contents).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<P, S> defmt::Format for Table<P, S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Table {{ contents: {} }}", self.kind.contents);
    }
}

/// Why some bytes do not open as a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TableError {
    /// They do not start as a table does.
    NotATable,
    /// The table has a format, a kind or a convention that this release does not know.
    OtherVersion,
    /// The table is cut short, or its checksum is wrong.
    Damaged,
    /// The table's positions pack to another number of bytes.
    OtherPositionType,
    /// The function that reads the table failed.
    Unreadable,
    /// A table of format 1 or of a quotient opens only by [`Table::from_bytes`].
    NeedsMemory,
}

impl TableError {
    /// The message that `Display` prints, for `const` code to panic with.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotATable => "the bytes are not a table that TableBuilder wrote",
            Self::OtherVersion => {
                "the table is in a format version, or of a kind, that this grundy does not know"
            }
            Self::Unreadable => "the table could not be read",
            Self::NeedsMemory => "a table of format 1 or of a quotient opens only by `from_bytes`",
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
        #[allow(long_running_const_eval, reason = "the checksum of a large table")]
        const FILE: $crate::tables::IncludedTable = $crate::tables::IncludedTable::new(
            ::core::include_bytes!(::core::concat!(
                ::core::env!("OUT_DIR", "include_table! needs a build script to write the table"),
                "/",
                $name,
                ".table"
            )),
            $convention,
        );
        static SECTIONS: [u8; FILE.sections.len()] = *FILE.sections.first_chunk().unwrap();
        const { FILE.table(&SECTIONS) }
    }};
    ($name:expr $(,)?) => {
        $crate::include_table!(@checked $name, ::core::option::Option::None)
    };
    ($name:expr, $convention:expr $(,)?) => {
        $crate::include_table!(@checked $name, ::core::option::Option::Some($convention))
    };
}
