//! What goes into a file, in either language.

use crate::answers::tables::Contents;
use crate::answers::tables::header::{Header, Kind};
use crate::rules::Convention;
use alloc::{string::String, vec::Vec};

pub(super) enum Value {
    Number(u64),
    Flag(bool),
    /// Source text, for C alone.
    Text(String),
}

pub(super) struct Constant {
    pub name: &'static str,
    pub value: Value,
    /// Whether the file's user may want it.
    pub is_public: bool,
}

#[derive(Default)]
pub(super) struct FileContents {
    /// The game, in the user's own words.
    pub title: String,
    /// What the places are.
    pub board: String,
    pub names: Vec<String>,
    pub position_type: String,
    pub constants: Vec<Constant>,
    /// The lists and the table, which the constants have the offsets of.
    pub data: Vec<u8>,
    /// Source that stands in place of the files that have the rules.
    pub own_rules: Option<String>,
    /// The source files, in order. The reader of the map comes before them.
    pub pieces: Vec<&'static str>,
}

impl FileContents {
    fn add(&mut self, name: &'static str, value: Value, is_public: bool) {
        self.constants.push(Constant { name, value, is_public });
    }

    pub fn number(&mut self, name: &'static str, number: u64) {
        self.add(name, Value::Number(number), false);
    }

    pub fn public_number(&mut self, name: &'static str, number: u64) {
        self.add(name, Value::Number(number), true);
    }

    pub fn flag(&mut self, name: &'static str, is_set: bool) {
        self.add(name, Value::Flag(is_set), false);
    }

    pub fn text(&mut self, name: &'static str, text: String) {
        self.add(name, Value::Text(text), false);
    }

    /// Adds numbers of `width` bytes to the data. The name is for where they start.
    pub fn list(
        &mut self,
        name: &'static str,
        width: usize,
        numbers: impl IntoIterator<Item = u64>,
    ) {
        self.number(name, self.data.len() as u64);
        self.data.extend(
            numbers.into_iter().flat_map(|number| number.to_le_bytes().into_iter().take(width)),
        );
    }

    pub fn has(&self, piece: &str) -> bool {
        self.pieces.contains(&piece)
    }

    /// Adds what the builder wrote, and the pieces that play by it.
    pub fn add_table(&mut self, table: &[u8]) {
        let header = Header::read(table, table.len() as u32).expect("it has just been built");
        let (kind, at) = (header.kind, header.sections);
        let mut section = |name, start: u32, end: u32| {
            self.list(name, 1, table[start as usize..end as usize].iter().copied().map(u64::from));
        };
        section("MAP", at.map, at.appendix);
        section("APPENDIX", at.appendix, at.checksum);
        // Rules that are in the file cannot differ from the table's.
        if self.has("callbacks") {
            self.list(
                "WITNESS_LIST",
                1,
                table[at.witnesses as usize..at.map as usize].iter().copied().map(u64::from),
            );
            self.number(
                "WITNESSES",
                ((at.map - at.witnesses) / u32::from(header.key_bytes)).into(),
            );
            self.number("FINGERPRINT", header.fingerprint.into());
        }
        self.number("KEY_BYTES", header.key_bytes.into());
        self.add("IS_MISERE", Value::Flag(kind.convention == Convention::Misere), true);
        self.flag("IS_STRATEGY", kind.has(Kind::STRATEGY));
        self.flag("HAS_ADVICE", kind.advises());
        self.flag("HAS_CYCLES", kind.has(Kind::CYCLES));
        self.flag("HAS_REAL_KEYS", kind.has(Kind::REAL_KEYS));
        self.pieces.extend(match kind.contents {
            Contents::Nimbers => &["entries", "nimbers", "parts", "player"][..],
            Contents::Quotient => &["entries", "quotient", "parts", "player"],
            Contents::Remoteness => &["entries", "wholes", "player", "remoteness"],
            _ => &["entries", "wholes", "player"],
        });
    }
}
