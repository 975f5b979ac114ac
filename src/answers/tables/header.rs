//! The start of a table, which says what it holds and where. docs/formats.md has it byte by byte.

use super::{Contents, TableError};
use crate::rules::Convention;

const MAGIC: [u8; 4] = *b"GRTB";
const VERSION: u8 = 2;
/// It covers all bytes before it, and ends the table.
pub(crate) const CHECKSUM: crc::Crc<u32, crc::NoTable> =
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);
pub(crate) const CHECKSUM_BYTES: u32 = 4;

/// What a table's values mean.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub contents: Contents,
    pub convention: Convention,
    pub flags: u8,
}

impl Kind {
    /// It covers only the toy's own play, if that begins, or if the human does.
    pub const TOY_FIRST: u8 = 1;
    pub const TOY_SECOND: u8 = 2;
    pub const STRATEGY: u8 = Self::TOY_FIRST | Self::TOY_SECOND;
    /// A position of its game can repeat.
    pub const CYCLES: u8 = 4;
    /// Its keys are positions as they lie, since `canonical` changes the length of the game.
    pub const REAL_KEYS: u8 = 8;

    #[inline]
    pub const fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Whether its starts are covered with the toy to begin, or with the human.
    #[inline]
    pub const fn allows(self, is_toy_first: bool) -> bool {
        !self.has(Self::STRATEGY)
            || self.has(if is_toy_first { Self::TOY_FIRST } else { Self::TOY_SECOND })
    }

    /// Whether each value is an `Advice`.
    #[inline]
    pub const fn advises(self) -> bool {
        matches!(self.contents, Contents::Remoteness) || self.has(Self::STRATEGY)
    }

    const fn read(contents: u8, convention: u8, flags: u8) -> Option<Self> {
        let contents = match (contents, flags) {
            (0, 0..=Self::STRATEGY) => Contents::LostPositions,
            (1, 0) => Contents::Outcomes,
            (2, 0) if convention == 0 => Contents::Nimbers,
            (3, 0) if convention == 1 => Contents::Quotient,
            (4, 0..16) => Contents::Remoteness,
            _ => return None,
        };
        match convention {
            0 => Some(Self { contents, convention: Convention::Normal, flags }),
            1 => Some(Self { contents, convention: Convention::Misere, flags }),
            _ => None,
        }
    }
}

/// Where a table's sections start. They follow each other in this order.
#[derive(Clone, Copy)]
pub(crate) struct Sections {
    pub witnesses: u32,
    pub map: u32,
    /// A quotient, or the map of the drawn positions; or nothing.
    pub appendix: u32,
    pub checksum: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub kind: Kind,
    pub key_bytes: u16,
    /// That of the rules at the witnesses.
    pub fingerprint: u32,
    pub sections: Sections,
}

impl Header {
    pub const BYTES: usize = 32;
    /// Format 1 ends its header after the fingerprint.
    const FIRST_BYTES: u32 = 14;

    #[cfg(feature = "build")]
    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let (Kind { contents, convention, flags }, at) = (self.kind, self.sections);
        let witnesses = ((at.map - at.witnesses) / u32::from(self.key_bytes)) as u8;
        let offsets = [at.checksum + CHECKSUM_BYTES, at.witnesses, at.map, at.appendix];
        (MAGIC.into_iter().chain([VERSION, contents as u8, convention as u8, witnesses]))
            .chain(self.key_bytes.to_le_bytes())
            .chain(self.fingerprint.to_le_bytes())
            .chain([flags, 0])
            .chain(offsets.into_iter().flat_map(u32::to_le_bytes))
    }

    /// The length of the table that starts with these bytes. Format 1 does not state its own, so
    /// for that it is `at_hand`.
    pub const fn length(start: &[u8], at_hand: Option<u32>) -> Result<u32, TableError> {
        let Some((&[a, b, c, d, version], _)) = start.split_first_chunk() else {
            return Err(TableError::NotATable);
        };
        let (length, least) = match (version, at_hand, start.first_chunk()) {
            _ if u32::from_le_bytes([a, b, c, d]) != u32::from_le_bytes(MAGIC) => {
                return Err(TableError::NotATable);
            }
            (1, Some(length), _) => (length, Self::FIRST_BYTES),
            (1, None, _) => return Err(TableError::NeedsMemory),
            (VERSION, _, Some(header)) => (word(header, 16), Self::BYTES as u32),
            (VERSION, _, None) => return Err(TableError::Damaged),
            _ => return Err(TableError::OtherVersion),
        };
        if length < least + CHECKSUM_BYTES { Err(TableError::Damaged) } else { Ok(length) }
    }

    /// Reads the header of a table of this length, whose checksum is right.
    pub const fn read(start: &[u8], length: u32) -> Result<Self, TableError> {
        let Some(&[_, _, _, _, version, contents, convention, count, low, high, a, b, c, d]) =
            start.first_chunk()
        else {
            return Err(TableError::Damaged);
        };
        let (key_bytes, checksum) = (u16::from_le_bytes([low, high]), length - CHECKSUM_BYTES);
        let listed = count as u32 * key_bytes as u32;
        let (flags, at) = match (version, start.first_chunk()) {
            (VERSION, Some(header)) if header[15] == 0 => {
                let (witnesses, map, appendix) =
                    (word(header, 20), word(header, 24), word(header, 28));
                (header[14], Sections { witnesses, map, appendix, checksum })
            }
            (1, _) if contents <= Contents::Quotient as u8 => {
                let (witnesses, map) = (Self::FIRST_BYTES, Self::FIRST_BYTES + listed);
                (0, Sections { witnesses, map, appendix: checksum, checksum })
            }
            _ => return Err(TableError::OtherVersion),
        };
        let Some(kind) = Kind::read(contents, convention, flags) else {
            return Err(TableError::OtherVersion);
        };
        let is_in_order =
            at.witnesses <= at.map && at.map <= at.appendix && at.appendix <= checksum;
        if !is_in_order || at.map - at.witnesses != listed {
            return Err(TableError::Damaged);
        }
        Ok(Self { kind, key_bytes, fingerprint: u32::from_le_bytes([a, b, c, d]), sections: at })
    }
}

const fn word(header: &[u8; Header::BYTES], at: usize) -> u32 {
    u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
}
