//! Solves a game on the build machine, and writes what a device needs of it.

mod advice;
mod audit;
mod blame;
mod claims;
mod cover;
mod dice;
mod encode;
mod error;
mod limits;
mod making;
mod progress;
mod quotient;
mod remoteness;
mod report;
mod solution;
mod store;
mod strategy;
mod sums;
mod trim;
mod witnesses;

pub use error::BuildError;
pub use report::Report;
pub use strategy::ToyMoves;

use crate::answers::tables::Contents;
use crate::rules::{Convention, Game};
use core::fmt;
use error::Cause;
use limits::Limits;
use progress::Progress;
use std::{env, format, fs, path::PathBuf, println, vec::Vec};
use trim::Device;

/// Makes a [`Table`](crate::tables::Table) for any game.
///
/// The same game and calls give the same bytes on every host, and those serve every target. Cargo runs
/// a build script again whenever any file of the package changes, unless the script prints
/// `cargo::rerun-if-changed=build.rs`; a change to the mounted rules runs it in any case.
///
/// Every build checks the table against real play. Each position's value, as it is found through
/// `canonical` and `split`, must follow from its own options', and no formula may contradict it.
///
/// | Real positions | Are checked |
/// | --- | --- |
/// | Just the walk's own, since `canonical` and `split` change none | All |
/// | Under 131,072 with 2 million moves, or under twice the walk's, within 256 MiB | All |
/// | More | Along seeded random games: 262,144 moves, or a quarter of the walk's. The [`Report`] says so. |
///
/// A table of parts is also tried on about 1,000 sums that play need not reach. If a quotient gets one
/// wrong, or `canonical` changes how long play lasts, the builder does without it.
///
/// ```no_run
/// use grundy::games::chomp::{Board, Chomp};
///
/// // In build.rs. The firmware then reads `grundy::include_table!("chomp")`.
/// let bar = Board::rectangle(8, 10)?;
/// let report = grundy::build::TableBuilder::new(Chomp).start(bar).write("chomp")?;
/// println!("cargo::warning={report}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is built before `write` or `build`"]
pub struct TableBuilder<G: Game> {
    game: G,
    starts: Vec<G::Position>,
    convention: Convention,
    contents: Option<Contents>,
    toy: Option<ToyMoves>,
    device: Option<Device>,
    max_bytes: usize,
    limits: Limits,
}

impl<G: Game> TableBuilder<G> {
    /// A builder with no start yet, for normal play.
    pub fn new(game: G) -> Self {
        Self {
            game,
            starts: Vec::new(),
            convention: Convention::Normal,
            contents: None,
            toy: None,
            device: None,
            max_bytes: usize::MAX,
            limits: Limits::DEFAULT,
        }
    }

    /// Covers this position and all that play can reach from it. Call it once or more.
    pub fn start(self, position: G::Position) -> Self {
        self.starts([position])
    }

    /// [`start`](Self::start), for each of these.
    pub fn starts(mut self, positions: impl IntoIterator<Item = G::Position>) -> Self {
        self.starts.extend(positions);
        self
    }

    /// The convention that the table is for.
    pub fn convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// What to keep. The default is the lost positions, unless the game splits. Then it is the
    /// nimbers in normal play, and in misère play the quotient if that is soon found. In a game
    /// with cycles it is the remoteness, and no other will do.
    pub fn keep(self, contents: Contents) -> Self {
        Self { contents: Some(contents), ..self }
    }

    /// Keeps only what the toy's own perfect play needs, against any moves of the human's. That is
    /// of the lost positions, or of the remoteness.
    ///
    /// Once the toy has made another move, as an easier level does, it may come to a position that
    /// the table does not cover. That is an error, or is searched.
    pub fn strategy(self, toy: ToyMoves) -> Self {
        Self { toy: Some(toy), ..self }
    }

    /// Leaves out what a microcontroller's search settles: a `Solver::new` with `memory` bytes, in
    /// at most `steps` [steps](crate::Solver::step) for a winning move.
    ///
    /// The builder runs that search on every position, so it takes far longer. A search finds no
    /// remoteness, so a table of that stays whole.
    ///
    /// Each trial has an empty cache. A mirror image or a used cache can take somewhat more steps, and
    /// the opponent adds a few for each move and up to about 600 more. Sums of parts, and what
    /// follows where a strategy hands over, are not all tried.
    pub fn device(self, memory: usize, steps: u32) -> Self {
        Self { device: Some(Device { memory, steps }), ..self }
    }

    /// Fails the build, saying what would fit, if the table is larger than this.
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Changes the limit on the positions that play reaches. It is 20 million, or 2 million in an
    /// unoptimised build. This also lifts the limit of 1,280 MiB on the memory that they take.
    pub fn max_positions(mut self, positions: u64) -> Self {
        self.limits = Limits { positions, bytes: u64::MAX, ..self.limits };
        self
    }

    /// Changes the limit on those positions' moves, all together. It is 2,000 million, or 100
    /// million in an unoptimised build.
    pub fn max_moves(mut self, moves: u64) -> Self {
        self.limits.moves = moves;
        self
    }

    /// Builds the table, and writes it for [`include_table!`](crate::include_table) as
    /// `OUT_DIR/NAME.table`. It prints the report, and every five seconds how far it has come,
    /// which `cargo build -vv` shows.
    ///
    /// # Errors
    /// As for [`build`](Self::build), or if the file cannot be written.
    pub fn write(&self, name: &str) -> Result<Report, BuildError> {
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
            return Err(Cause::BadName(name.into()).into());
        }
        let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(Cause::NoOutDir)?);
        let path = folder.join(format!("{name}.table"));
        let (bytes, report) = self.build_with(&Progress::of_table(name))?;
        fs::write(&path, bytes).map_err(|error| Cause::Write(path, error))?;
        println!("table {name}: {report}");
        Ok(report)
    }

    /// The table's bytes, which [`Table::from_bytes`](crate::tables::Table::from_bytes) opens.
    /// It prints nothing.
    ///
    /// # Errors
    /// If there is no start, the rules refuse a position that play reaches, one of
    /// the game's methods is found wrong, the game is past a limit, or the table is past
    /// [`max_bytes`](Self::max_bytes).
    pub fn build(&self) -> Result<(Vec<u8>, Report), BuildError> {
        self.build_with(&Progress::silent())
    }
}

impl<G: Game> fmt::Debug for TableBuilder<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableBuilder")
            .field("starts", &self.starts.len())
            .field("convention", &self.convention)
            .finish_non_exhaustive()
    }
}
