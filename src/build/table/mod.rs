//! Solves a game on the build machine, and writes what a device needs of it.

mod cover;
mod encode;
mod error;
mod limits;
mod quotient;
mod report;
mod solution;
mod store;
mod trim;

pub use error::BuildError;
pub use report::Report;

use crate::memory::pack;
use crate::tables::Contents;
use crate::{Convention, Game};
use core::fmt;
use error::Cause;
use limits::{IS_OPTIMISED, Limits};
use solution::{Keys, Solution};
use std::{env, format, fs, path::PathBuf, println, string::String, vec::Vec};
use trim::{Device, Trimmer};

/// Makes a [`Table`](crate::tables::Table) for any game.
///
/// It trusts the game's `split` and `canonical`, as the solver does; `check` tests them. The same
/// game and calls give the same bytes on every host, and those serve every target.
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
    device: Option<Device>,
    max_bytes: usize,
    limits: Limits,
}

/// A game that is solved, from which tables of one kind can be cut.
struct Solved<'g, G: Game> {
    solution: Solution<'g, G>,
    contents: Contents,
    /// Positions as they lie in real play.
    real: Vec<G::Position>,
}

impl<G: Game> TableBuilder<G> {
    /// A builder with no start yet, for normal play.
    pub fn new(game: G) -> Self {
        Self {
            game,
            starts: Vec::new(),
            convention: Convention::Normal,
            contents: None,
            device: None,
            max_bytes: usize::MAX,
            limits: Limits::for_positions::<G::Position>(),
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
    /// nimbers in normal play, and in misère play the quotient if that is soon found.
    pub fn keep(self, contents: Contents) -> Self {
        Self { contents: Some(contents), ..self }
    }

    /// Leaves out what a microcontroller's search settles: a `Solver::new` with `memory` bytes, in
    /// at most `steps` [steps](crate::Solver::step) for a winning move.
    ///
    /// The builder runs that search on every position, so it takes far longer.
    pub fn device(self, memory: usize, steps: u32) -> Self {
        Self { device: Some(Device { memory, steps }), ..self }
    }

    /// Fails the build, saying what would fit, if the table is larger than this.
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Changes the limit on the positions that play reaches. It is 20 million, or 2 million in an
    /// unoptimised build, and less for positions of over 50 bytes.
    pub fn max_positions(mut self, positions: u64) -> Self {
        self.limits.positions = positions;
        self
    }

    /// Changes the limit on those positions' moves, all together. It is 2,000 million, or 100
    /// million in an unoptimised build.
    pub fn max_moves(mut self, moves: u64) -> Self {
        self.limits.moves = moves;
        self
    }

    /// Builds the table, and writes it for [`include_table!`](crate::include_table) as
    /// `OUT_DIR/NAME.table`. The report is also printed, which `cargo build -vv` shows.
    ///
    /// # Errors
    /// As for [`build`](Self::build), or if the file cannot be written.
    pub fn write(&self, name: &str) -> Result<Report, BuildError> {
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
            return Err(Cause::BadName(name.into()).into());
        }
        let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(Cause::NoOutDir)?);
        let (path, (bytes, report)) = (folder.join(format!("{name}.table")), self.build()?);
        fs::write(&path, bytes).map_err(|error| Cause::Write(path, error))?;
        println!("table {name}: {report}");
        Ok(report)
    }

    /// The table's bytes, which [`Table::from_bytes`](crate::tables::Table::from_bytes) opens.
    ///
    /// # Errors
    /// If there is no start, the rules have a cycle or refuse a position that play reaches, the
    /// game is past a limit, or the table is past [`max_bytes`](Self::max_bytes).
    pub fn build(&self) -> Result<(Vec<u8>, Report), BuildError> {
        let is_asked_for = self.contents == Some(Contents::Quotient);
        let may_have_one = || {
            (self.contents, self.convention) == (None, Convention::Misere)
                && cover::splits(&self.game, &self.starts)
        };
        if !is_asked_for && !may_have_one() {
            return self.build_from_positions();
        }
        match self.build_quotient(is_asked_for) {
            Err(first @ BuildError(Cause::NoQuotient { .. })) if !is_asked_for => self
                .build_from_positions()
                .map_err(|error| Cause::Neither([error, first].into()).into()),
            Err(BuildError(Cause::TooLarge { .. } | Cause::NoSum(_))) if !is_asked_for => {
                self.build_from_positions()
            }
            built => built,
        }
    }

    fn build_quotient(&self, is_asked_for: bool) -> Result<(Vec<u8>, Report), BuildError> {
        let (contents, convention) = (Contents::Quotient, self.convention);
        let Solved { solution, real, .. } = self.solve(Some(contents), self.limits)?;
        let (quotient, elements) = quotient::find(&solution, is_asked_for)?;
        quotient::try_on_wholes(&solution, &real, &quotient, &elements)?;
        let entries = Vec::from_iter(elements.iter());
        let bytes =
            encode::encode(&self.game, &self.starts, (contents, convention), &quotient, &entries)?;
        if bytes.len() > self.max_bytes {
            return Err(Cause::TooLarge {
                bytes: bytes.len(),
                limit: self.max_bytes,
                remedy: None,
            }
            .into());
        }
        let kept = entries.len() as u64;
        let report = Report {
            convention,
            contents,
            positions: kept,
            kept,
            bytes: bytes.len(),
            memory_to_lend: 0,
        };
        Ok((bytes, report))
    }

    fn build_from_positions(&self) -> Result<(Vec<u8>, Report), BuildError> {
        let mut solved = self.solve(self.contents, self.limits)?;
        // A step is about a move's work, and there are a few rounds of them.
        let mut work_left = self.limits.moves.saturating_mul(4);
        let (bytes, report) = self.cut(&mut solved, self.device, &mut work_left)?;
        if bytes.len() > self.max_bytes {
            let (bytes, limit, remedy) = (bytes.len(), self.max_bytes, self.remedy(solved));
            return Err(Cause::TooLarge { bytes, limit, remedy }.into());
        }
        Ok((bytes, report))
    }

    fn solve(
        &self,
        contents: Option<Contents>,
        limits: Limits,
    ) -> Result<Solved<'_, G>, BuildError> {
        let keys = match (contents, self.convention) {
            _ if self.starts.is_empty() => return Err(Cause::NoStart.into()),
            _ if !(1..=u16::MAX.into()).contains(&pack::size::<G::Position>()) => {
                return Err(Cause::PositionTooLarge.into());
            }
            (Some(Contents::Nimbers), Convention::Misere) => {
                return Err(Cause::MisereNimbers.into());
            }
            (Some(Contents::Quotient), Convention::Normal) => {
                return Err(Cause::NormalQuotient.into());
            }
            (Some(Contents::Quotient), _)
            | (None | Some(Contents::Nimbers), Convention::Normal) => Keys::OfParts,
            _ => Keys::OfWholes,
        };
        // A quotient needs only the parts, which the walk for their nimbers lists.
        let is_quotient = contents == Some(Contents::Quotient);
        let convention = if is_quotient { Convention::Normal } else { self.convention };
        let mut solution = Solution::new(&self.game, convention, keys, limits);
        solution.order =
            (is_quotient || self.device.is_some() || self.max_bytes < usize::MAX).then(Vec::new);
        for &start in &self.starts {
            solution.solve(start)?;
        }
        let real = cover::cover(&mut solution, &self.starts)?;
        let default = if solution.has_split { Contents::Nimbers } else { Contents::LostPositions };
        Ok(Solved { solution, contents: contents.unwrap_or(default), real })
    }

    /// The table for a device, or the whole table.
    fn cut(
        &self,
        Solved { solution, contents, real }: &mut Solved<'_, G>,
        device: Option<Device>,
        work_left: &mut u64,
    ) -> Result<(Vec<u8>, Report), BuildError> {
        let (contents, convention) = (*contents, self.convention);
        let trimmer = device.map(|device| Trimmer::new(solution, contents, device, work_left));
        let trimmed = trimmer.map(|trimmer| trimmer.trim(real)).transpose()?;
        let stored = |(key, value)| Some((key, contents.stored(value)?));
        let entries =
            Vec::from_iter(trimmed.as_ref().unwrap_or(&solution.values).iter().filter_map(stored));
        let bytes =
            encode::encode(&self.game, &self.starts, (contents, convention), &[], &entries)?;
        let is_whole = entries.len() == solution.values.iter().filter_map(stored).count();
        let report = Report {
            convention,
            contents,
            positions: solution.values.len() as u64,
            kept: entries.len() as u64,
            bytes: bytes.len(),
            memory_to_lend: device.filter(|_| !is_whole).map_or(0, |device| device.memory),
        };
        Ok((bytes, report))
    }

    /// Other calls that make the table fit, with its size then, if a few seconds' work finds any.
    fn remedy<'g>(&'g self, mut solved: Solved<'g, G>) -> Option<(String, usize)> {
        let mut work_left: u64 = if IS_OPTIMISED { 100_000_000 } else { 5_000_000 };
        let mut keep = "";
        if solved.contents != Contents::LostPositions {
            // Whole positions may be far more than parts, and then are no remedy.
            let moves = work_left.min(self.limits.moves);
            if let Ok(lost) =
                self.solve(Some(Contents::LostPositions), Limits { moves, ..self.limits })
            {
                (solved, keep) = (lost, ".keep(Contents::LostPositions)");
            }
        }
        let Device { memory, steps } = self.device.unwrap_or(Device { memory: 1024, steps: 64 });
        let more_steps = core::iter::successors(Some(steps.max(16)), |steps| steps.checked_mul(4));
        let devices = more_steps.skip(1).map(|steps| Some(Device { memory, steps }));
        let same = (!keep.is_empty()).then_some(self.device);
        for device in same.into_iter().chain(devices) {
            let (bytes, _) = self.cut(&mut solved, device, &mut work_left).ok()?;
            if bytes.len() <= self.max_bytes {
                let search = device.map(|device| format!(".device({memory}, {})", device.steps));
                return Some((format!("{keep}{}", search.unwrap_or_default()), bytes.len()));
            }
        }
        None
    }
}

impl Contents {
    /// What a table with these contents keeps of a value, if anything.
    fn stored(self, value: u32) -> Option<u32> {
        match self {
            Self::LostPositions => (value == 0).then_some(0),
            Self::Outcomes => Some(value.min(1)),
            Self::Nimbers | Self::Quotient => Some(value),
        }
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
