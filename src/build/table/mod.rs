//! Solves a game on the build machine, and writes what a device needs of it.

mod audit;
mod blame;
mod claims;
mod cover;
mod dice;
mod encode;
mod error;
mod limits;
mod progress;
mod quotient;
mod report;
mod solution;
mod store;
mod sums;
mod trim;
mod witnesses;

pub use error::BuildError;
pub use report::Report;

use crate::answers::tables::Contents;
use crate::rules::memory::pack;
use crate::rules::{Convention, Game};
use audit::RealPlay;
use claims::Scale;
use core::fmt;
use error::{Cause, packed};
use limits::{IS_OPTIMISED, Limits};
use progress::Progress;
use solution::{Keys, Solution};
use std::{env, format, fs, path::PathBuf, println, string::String, vec::Vec};
use trim::{Device, Trimmer};

/// Makes a [`Table`](crate::tables::Table) for any game.
///
/// It checks the game's `split`, `canonical` and formulas against real play: in full where that is
/// quick, and else on a sample, as its [`Report`] says. The same game and calls give the same bytes
/// on every host, and those serve every target.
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
    real: RealPlay<G::Position>,
    witnesses: Vec<G::Position>,
}

impl<G: Game> Solved<'_, G> {
    fn report(&self, convention: Convention, kept: usize, bytes: usize) -> Report {
        let keys = self.solution.values.len();
        let checked =
            if self.solution.has_only_real_keys() { keys } else { self.real.checked.len() };
        Report {
            convention,
            contents: self.contents,
            positions: keys as u64,
            kept: kept as u64,
            bytes,
            memory_to_lend: 0,
            checked: checked as u64,
            is_fully_checked: self.real.is_whole,
        }
    }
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
    /// If there is no start, the rules have a cycle or refuse a position that play reaches, one of
    /// the game's methods is found wrong, the game is past a limit, or the table is past
    /// [`max_bytes`](Self::max_bytes).
    pub fn build(&self) -> Result<(Vec<u8>, Report), BuildError> {
        self.build_with(&Progress::silent())
    }

    fn build_with(&self, progress: &Progress<'_>) -> Result<(Vec<u8>, Report), BuildError> {
        let is_asked_for = self.contents == Some(Contents::Quotient);
        let may_have_one = || {
            (self.contents, self.convention) == (None, Convention::Misere)
                && quotient::splits(&self.game, &self.starts)
        };
        if !is_asked_for && !may_have_one() {
            return self.build_from_positions(progress);
        }
        match self.build_quotient(is_asked_for, progress) {
            Err(first @ BuildError(Cause::NoQuotient { .. })) if !is_asked_for => self
                .build_from_positions(progress)
                .map_err(|error| Cause::Neither([error, first].into()).into()),
            Err(BuildError(Cause::TooLarge { .. } | Cause::NoSum(_))) if !is_asked_for => {
                self.build_from_positions(progress)
            }
            built => built,
        }
    }

    fn build_quotient(
        &self,
        is_asked_for: bool,
        progress: &Progress<'_>,
    ) -> Result<(Vec<u8>, Report), BuildError> {
        let (contents, convention) = (Contents::Quotient, self.convention);
        let solved = self.solve(Some(contents), self.limits, progress)?;
        let (quotient, elements) = quotient::find(&solved.solution, is_asked_for)?;
        quotient::check(&solved.solution, &solved.real, &quotient, &elements)?;
        let (kind, entries) = ((contents, convention), Vec::from_iter(elements.iter()));
        let bytes = encode::encode(&self.game, &solved.witnesses, kind, &quotient, &entries)?;
        if bytes.len() > self.max_bytes {
            return Err(Cause::TooLarge {
                bytes: bytes.len(),
                limit: self.max_bytes,
                remedy: None,
            }
            .into());
        }
        let report = solved.report(convention, entries.len(), bytes.len());
        Ok((bytes, report))
    }

    fn build_from_positions(
        &self,
        progress: &Progress<'_>,
    ) -> Result<(Vec<u8>, Report), BuildError> {
        let mut solved = self.solve(self.contents, self.limits, progress)?;
        // A step is about a move's work, and there are a few rounds of them.
        let mut work_left = self.limits.moves.saturating_mul(4);
        let (bytes, report) = self.cut(&mut solved, self.device, &mut work_left)?;
        if bytes.len() > self.max_bytes {
            let (bytes, limit, remedy) = (bytes.len(), self.max_bytes, self.remedy(solved));
            return Err(Cause::TooLarge { bytes, limit, remedy }.into());
        }
        Ok((bytes, report))
    }

    fn solve<'g>(
        &'g self,
        contents: Option<Contents>,
        limits: Limits,
        progress: &'g Progress<'g>,
    ) -> Result<Solved<'g, G>, BuildError> {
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
        let mut solution = Solution::new(&self.game, convention, keys, limits, progress);
        solution.order =
            (is_quotient || self.device.is_some() || self.max_bytes < usize::MAX).then(Vec::new);
        for &start in &self.starts {
            let solved = solution.solve(start);
            solved.map_err(|error| blame::failed_walk(&solution, &self.starts, error))?;
        }
        let real = audit::audit(&mut solution, &self.starts)?;
        let default = if solution.has_split { Contents::Nimbers } else { Contents::LostPositions };
        let contents = contents.unwrap_or(default);
        if matches!(contents, Contents::Nimbers | Contents::Quotient) {
            let (scale, nimber) = (Scale::Value(convention), |sum| solution.known_value(sum));
            if let Some(sum) = sums::wrong_sum(&solution, real.positions(), scale, nimber) {
                return Err(Cause::WrongSum(packed(sum)).into());
            }
        }
        let witnesses = witnesses::choose(&solution, &self.starts);
        Ok(Solved { solution, contents, real, witnesses })
    }

    /// The table for a device, or the whole table.
    fn cut(
        &self,
        solved: &mut Solved<'_, G>,
        device: Option<Device>,
        work_left: &mut u64,
    ) -> Result<(Vec<u8>, Report), BuildError> {
        let Solved { solution, contents, real, witnesses } = solved;
        let (contents, convention) = (*contents, self.convention);
        let trimmer = device.map(|device| Trimmer::new(solution, contents, device, work_left));
        let trimmed = trimmer.map(|trimmer| trimmer.trim(real.positions())).transpose()?;
        let stored = |(key, value)| Some((key, contents.stored(value)?));
        let entries =
            Vec::from_iter(trimmed.as_ref().unwrap_or(&solution.values).iter().filter_map(stored));
        let bytes = encode::encode(&self.game, witnesses, (contents, convention), &[], &entries)?;
        let is_whole = entries.len() == solution.values.iter().filter_map(stored).count();
        let memory_to_lend = device.filter(|_| !is_whole).map_or(0, |device| device.memory);
        let kept = entries.len();
        let report = Report { memory_to_lend, ..solved.report(convention, kept, bytes.len()) };
        Ok((bytes, report))
    }

    /// Other calls that make the table fit, with its size then, if a few seconds' work finds any.
    fn remedy<'g>(&'g self, mut solved: Solved<'g, G>) -> Option<(String, usize)> {
        let mut work_left: u64 = if IS_OPTIMISED { 100_000_000 } else { 5_000_000 };
        let mut keep = "";
        if solved.contents != Contents::LostPositions {
            // Whole positions may be far more than parts, and then are no remedy.
            let limits = Limits { moves: work_left.min(self.limits.moves), ..self.limits };
            let progress = solved.solution.progress;
            if let Ok(lost) = self.solve(Some(Contents::LostPositions), limits, progress) {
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
