//! A whole opponent as one C or MicroPython file. It needs the features `build` and `desktop`.
//!
//! ```
//! use grundy::export::{Export, Format, Rules};
//!
//! let rules = Rules::of(&"chomp 4x7".parse()?)?;
//! let file = Export::new("chomp", Format::C).write(&rules)?;
//! assert!(file.contains("int chomp_reply("));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! The file is a description, the data, and some of the source files in `c/` or `python/`.

mod cells;
mod contents;
mod error;
mod packed;
mod rules;
mod text;

pub use error::ExportError;
pub use rules::Rules;

use crate::answers::tables::Contents;
use crate::build::{TableBuilder, ToyMoves};
use crate::rules::{Convention, Game};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use contents::FileContents;
use packed::Moves;

/// The language of an exported file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A header in C99, which is also C++.
    C,
    /// The same, whose data stays in flash on an AVR or an ESP8266.
    Arduino,
    /// A module for MicroPython and CPython.
    MicroPython,
}

/// How to write a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// What starts each name in C, and the module's name in Python.
    pub name: String,
    /// The language.
    pub format: Format,
    /// Whether the last mover wins or loses.
    pub convention: Convention,
    /// As for [`TableBuilder::strategy`].
    pub strategy: Option<ToyMoves>,
    /// Whether the table keeps [`Contents::Remoteness`]. In a game with cycles it always does.
    pub keeps_remoteness: bool,
    /// The most bytes of data: the table, and any lists that the rules need.
    pub max_bytes: usize,
    /// The most positions to solve, if that is to be fewer than the builder's limit.
    pub max_positions: Option<u64>,
    /// The command or the call that makes the file, for its first lines.
    pub made_by: String,
}

impl Export {
    /// For normal play, with the whole table.
    pub fn new(name: &str, format: Format) -> Self {
        Self {
            name: name.into(),
            format,
            convention: Convention::Normal,
            strategy: None,
            keeps_remoteness: false,
            max_bytes: usize::MAX,
            max_positions: None,
            made_by: "grundy::export".into(),
        }
    }

    /// Solves the game, and gives the file.
    ///
    /// # Errors
    /// If the name is no identifier, the game is too large to solve, or its data is past
    /// [`max_bytes`](Self::max_bytes).
    pub fn write(&self, rules: &Rules) -> Result<String, ExportError> {
        check_name(&self.name)?;
        if self.format == Format::MicroPython && matches!(rules.game.moves, Moves::Listed(_)) {
            return Err(ExportError::refused("listed positions cannot be exported to MicroPython"));
        }
        let (game, is_whole) = (&rules.game, self.keeps_remoteness || self.strategy.is_some());
        // The builder seeks a quotient only briefly unless it is asked to, and this game needs one.
        let needs_quotient = self.convention == Convention::Misere && game.is_only_fit_in_parts();
        let by_quotient = (needs_quotient && !is_whole)
            .then(|| self.table(game, rules.start, Some(Contents::Quotient)));
        let table = by_quotient
            .and_then(Result::ok)
            .map_or_else(|| self.table(game, rules.start, None), Ok)?;
        let mut contents = FileContents::default();
        rules.describe(&mut contents);
        self.finish(contents, &table)
    }

    /// The same as a C header for a game whose rules are the C library's callbacks, in a variable of
    /// this name. The position's first `words` are in use.
    ///
    /// # Errors
    /// As for [`write`](Self::write), or if the builder finds a slip in the rules.
    pub fn write_for_callbacks<const WORDS: usize>(
        &self,
        game: impl Game<Position = [u64; WORDS]>,
        start: [u64; WORDS],
        (variable, words): (&str, usize),
    ) -> Result<String, ExportError> {
        check_name(&self.name).and(check_name(variable))?;
        if self.format == Format::MicroPython {
            return Err(ExportError::refused("rules in C cannot be exported to MicroPython"));
        }
        let (table, mut contents) = (self.table(game, start, None)?, FileContents::default());
        let start =
            Vec::from_iter(start.iter().take(words).map(|word| format!("UINT64_C({word:#X})")));
        contents.title = format!("the game of the callbacks `{variable}`");
        contents.position_type = format!("struct {{\n    uint64_t words[{words}];\n}}");
        contents.number("WORDS", words as u64);
        contents.text("START_WORDS", format!("{{{}}}", start.join(", ")));
        contents.text("RULES", variable.to_string());
        contents.pieces = ["callbacks"].into();
        self.finish(contents, &table)
    }

    /// The same as a MicroPython module for a game whose rules are Python's. The source in `rules`
    /// must define `START`; `_options(position)`; and `_form(position)`, which gives the position's
    /// words in `game` as one integer, with the first word lowest.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_for_function<const WORDS: usize>(
        &self,
        game: impl Game<Position = [u64; WORDS]>,
        start: [u64; WORDS],
        rules: &str,
    ) -> Result<String, ExportError> {
        check_name(&self.name)?;
        if self.format != Format::MicroPython {
            return Err(ExportError::refused("rules in Python cannot be exported to C"));
        }
        let (table, mut contents) = (self.table(game, start, None)?, FileContents::default());
        (contents.title, contents.own_rules) = ("your own, in Python".into(), Some(rules.into()));
        self.finish(contents, &table)
    }

    fn table<G: Game>(
        &self,
        game: G,
        start: G::Position,
        contents: Option<Contents>,
    ) -> Result<Vec<u8>, ExportError> {
        let mut builder = TableBuilder::new(game).start(start).convention(self.convention);
        if let Some(contents) = self.keeps_remoteness.then_some(Contents::Remoteness).or(contents) {
            builder = builder.keep(contents);
        }
        if let Some(toy) = self.strategy {
            builder = builder.strategy(toy);
        }
        if let Some(positions) = self.max_positions {
            builder = builder.max_positions(positions);
        }
        Ok(builder.build().map_err(ExportError::of_build)?.0)
    }

    fn finish(&self, mut contents: FileContents, table: &[u8]) -> Result<String, ExportError> {
        contents.add_table(table);
        if contents.data.len() > self.max_bytes {
            return Err(ExportError::too_large(contents.data.len(), self));
        }
        Ok(text::write(self, &contents))
    }
}

fn check_name(name: &str) -> Result<(), ExportError> {
    let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let message = || {
        format!(
            "{name:?} cannot be a name: start with a letter, and use only letters, digits and `_`"
        )
    };
    is_identifier.then_some(()).ok_or_else(|| ExportError::refused(message()))
}
