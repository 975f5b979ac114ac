//! The ways from a game to a table's bytes, and the choice among them.

use super::advice::{self, Judge, Kept};
use super::audit::{self, RealPlay};
use super::claims::Scale;
use super::error::{BuildError, Cause, packed};
use super::limits::{IS_OPTIMISED, Limits};
use super::progress::Progress;
use super::remoteness::Distances;
use super::solution::{Keys, Solution};
use super::strategy::{Strategy, ToyMoves};
use super::trim::{Device, Trimmer};
use super::{Report, TableBuilder, blame, encode::encode, quotient, sums, witnesses};
use crate::answers::tables::Contents;
use crate::answers::tables::header::Kind;
use crate::build::map::write_map;
use crate::rules::memory::pack;
use crate::rules::{Convention, Error, Game};
use std::{format, string::String, vec::Vec};

pub(super) type Built = Result<(Vec<u8>, Report), BuildError>;

/// The moves that the search for a remedy may take, which is a few seconds' work.
const REMEDY_MOVES: u64 = if IS_OPTIMISED { 100_000_000 } else { 5_000_000 };

/// A game that is solved, from which tables of one kind can be cut.
struct Solved<'g, G: Game> {
    solution: Solution<'g, G>,
    real: RealPlay<G::Position>,
    outline: Outline<G::Position>,
}

/// All of a table but its entries.
#[derive(Clone)]
struct Outline<P> {
    kind: Kind,
    witnesses: Vec<P>,
    positions: usize,
    /// The real positions that were checked, and whether those are all.
    checked: (usize, bool),
}

impl<G: Game> TableBuilder<G> {
    pub(super) fn build_with(&self, progress: &Progress<'_>) -> Built {
        use Contents::{LostPositions, Nimbers, Quotient, Remoteness};
        let cause = match (self.contents, self.convention) {
            _ if self.starts.is_empty() => Cause::NoStart,
            _ if !(1..=u16::MAX.into()).contains(&pack::size::<G::Position>()) => {
                Cause::PositionTooLarge
            }
            (Some(Remoteness), _) => return self.build_remoteness(progress),
            (Some(kept), _) if self.toy.is_some() && kept != LostPositions => {
                Cause::StrategyOfValues
            }
            (Some(Nimbers), Convention::Misere) => Cause::MisereNimbers,
            (Some(Quotient), Convention::Normal) => Cause::NormalQuotient,
            (contents, _) => match self.build_without_cycles(progress) {
                Err(BuildError(Cause::Rules(Error::Cycle, _))) if contents.is_none() => {
                    return self.build_remoteness(progress);
                }
                built => return built,
            },
        };
        Err(cause.into())
    }

    fn build_without_cycles(&self, progress: &Progress<'_>) -> Built {
        let is_asked_for = self.contents == Some(Contents::Quotient);
        let may_have_one = || {
            (self.contents, self.convention, self.toy) == (None, Convention::Misere, None)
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

    fn build_quotient(&self, is_asked_for: bool, progress: &Progress<'_>) -> Built {
        let Solved { solution, real, outline } =
            self.solve(Some(Contents::Quotient), self.limits, progress)?;
        let (quotient, elements) = quotient::find(&solution, is_asked_for)?;
        quotient::check(&solution, &real, &quotient, &elements)?;
        self.fit(
            self.finish(&outline, &quotient, &Vec::from_iter(elements.iter()), None)?,
            Vec::new,
        )
    }

    fn build_from_positions(&self, progress: &Progress<'_>) -> Built {
        let contents = self.contents.or(self.toy.map(|_| Contents::LostPositions));
        let mut solved = self.solve(contents, self.limits, progress)?;
        let built = match self.toy {
            Some(toy) => self.cut_strategy(
                &mut solved.solution,
                &solved.outline,
                toy,
                self.limits,
                progress,
            )?,
            // A step is about a move's work, and there are a few rounds of them.
            None => self.cut(&mut solved, self.device, &mut self.limits.moves.saturating_mul(4))?,
        };
        self.fit(built, || self.remedies(solved))
    }

    fn build_remoteness(&self, progress: &Progress<'_>) -> Built {
        let (game, starts, convention) = (&self.game, &self.starts, self.convention);
        let distances = &mut Distances::of_play(game, starts, convention, self.limits, progress)?;
        let flags = (Kind::CYCLES * u8::from(distances.has_cycles()))
            | (Kind::REAL_KEYS * u8::from(distances.has_real_keys()));
        let outline = &Outline {
            kind: Kind { contents: Contents::Remoteness, convention, flags },
            witnesses: witnesses::choose(game, starts, distances.has_cycles()),
            positions: distances.keys().count(),
            checked: distances.checked,
        };
        let built = match self.toy {
            Some(toy) => self.cut_strategy(distances, outline, toy, self.limits, progress)?,
            None => {
                let kept = advice::whole_table(game, distances, starts, convention)?;
                self.finish_advice(outline, &kept, None)?
            }
        };
        self.fit(built, || Vec::from_iter(self.strategy_remedy(distances, outline, progress)))
    }

    fn solve<'g>(
        &'g self,
        contents: Option<Contents>,
        limits: Limits,
        progress: &'g Progress<'g>,
    ) -> Result<Solved<'g, G>, BuildError> {
        let keys = match (contents, self.convention) {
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
        let positions = solution.values.len();
        let checked = if solution.has_only_real_keys() { positions } else { real.checked.len() };
        let outline = Outline {
            kind: Kind { contents, convention: self.convention, flags: 0 },
            witnesses: witnesses::choose(&self.game, &self.starts, false),
            positions,
            checked: (checked, real.is_whole),
        };
        Ok(Solved { solution, real, outline })
    }

    /// The table for a device, or the whole table.
    fn cut(
        &self,
        solved: &mut Solved<'_, G>,
        device: Option<Device>,
        work_left: &mut u64,
    ) -> Built {
        let Solved { solution, real, outline } = solved;
        let contents = outline.kind.contents;
        let trimmer = device.map(|device| Trimmer::new(solution, contents, device, work_left));
        let trimmed = trimmer.map(|trimmer| trimmer.trim(real.positions())).transpose()?;
        let stored = |(key, value)| Some((key, contents.stored(value)?));
        let entries =
            Vec::from_iter(trimmed.as_ref().unwrap_or(&solution.values).iter().filter_map(stored));
        let is_whole = entries.len() == solution.values.iter().filter_map(stored).count();
        self.finish(outline, &[], &entries, device.filter(|_| !is_whole))
    }

    fn cut_strategy(
        &self,
        judge: &mut impl Judge<G>,
        outline: &Outline<G::Position>,
        toy: ToyMoves,
        limits: Limits,
        progress: &Progress<'_>,
    ) -> Built {
        let (game, starts, convention) = (&self.game, &self.starts, self.convention);
        let strategy = Strategy { game, judge, starts, convention, toy, limits, progress };
        let (kept, searches) = strategy.find(self.device)?;
        let mut outline = outline.clone();
        outline.kind.flags |= match toy {
            ToyMoves::First => Kind::TOY_FIRST,
            ToyMoves::Second => Kind::TOY_SECOND,
            ToyMoves::Either => Kind::STRATEGY,
        };
        self.finish_advice(&outline, &kept, self.device.filter(|_| searches))
    }

    fn finish_advice(
        &self,
        outline: &Outline<G::Position>,
        kept: &Kept<G::Position>,
        device: Option<Device>,
    ) -> Built {
        let [decided, drawn] =
            [&kept.decided, &kept.drawn].map(|store| Vec::from_iter(store.iter()));
        let drawn = write_map(pack::size::<G::Position>(), &drawn).ok_or(Cause::PastFormat)?;
        let appendix = if outline.kind.has(Kind::CYCLES) { &drawn[..] } else { &[] };
        let (bytes, report) = self.finish(outline, appendix, &decided, device)?;
        Ok((bytes, Report { kept: kept.len() as u64, ..report }))
    }

    /// `device` is one that has to search.
    fn finish(
        &self,
        outline: &Outline<G::Position>,
        appendix: &[u8],
        entries: &[(&[u8], u32)],
        device: Option<Device>,
    ) -> Built {
        let Outline { kind, ref witnesses, positions, checked } = *outline;
        let bytes = encode(&self.game, witnesses, kind, appendix, entries)?;
        let report = Report {
            convention: kind.convention,
            contents: kind.contents,
            is_strategy: kind.has(Kind::STRATEGY),
            has_cycles: kind.has(Kind::CYCLES),
            positions: positions as u64,
            kept: entries.len() as u64,
            bytes: bytes.len(),
            memory_to_lend: device.map_or(0, |device| device.memory),
            checked: checked.0 as u64,
            is_fully_checked: checked.1,
        };
        Ok((bytes, report))
    }

    fn fit(
        &self,
        built: (Vec<u8>, Report),
        remedies: impl FnOnce() -> Vec<(String, usize)>,
    ) -> Built {
        let (bytes, limit, is_strategy) = (built.0.len(), self.max_bytes, self.toy.is_some());
        if bytes <= limit {
            return Ok(built);
        }
        Err(Cause::TooLarge { bytes, limit, remedies: remedies(), is_strategy }.into())
    }

    /// Other calls that make the table fit, with its size then, if a few seconds' work finds any.
    fn remedies<'g>(&'g self, mut solved: Solved<'g, G>) -> Vec<(String, usize)> {
        let (progress, mut keep) = (solved.solution.progress, "");
        if solved.outline.kind.contents != Contents::LostPositions {
            // Whole positions may be far more than parts, and then are no remedy.
            let limits = Limits { moves: REMEDY_MOVES.min(self.limits.moves), ..self.limits };
            if let Ok(lost) = self.solve(Some(Contents::LostPositions), limits, progress) {
                (solved, keep) = (lost, ".keep(Contents::LostPositions)");
            }
        }
        let is_of_wholes = solved.outline.kind.contents == Contents::LostPositions;
        let strategy = is_of_wholes
            .then(|| self.strategy_remedy(&mut solved.solution, &solved.outline, progress));
        let kept = if self.contents.is_some() { keep } else { "" };
        let strategy = strategy.flatten().map(|(call, bytes)| (format!("{kept}{call}"), bytes));
        let search = self.toy.is_none().then(|| self.device_remedy(&mut solved, keep));
        search.flatten().into_iter().chain(strategy).collect()
    }

    fn device_remedy(&self, solved: &mut Solved<'_, G>, keep: &str) -> Option<(String, usize)> {
        let Device { memory, steps } = self.device.unwrap_or(Device { memory: 1024, steps: 64 });
        let more_steps = core::iter::successors(Some(steps.max(16)), |steps| steps.checked_mul(4));
        let devices = more_steps.skip(1).map(|steps| Some(Device { memory, steps }));
        let (same, mut work_left) = ((!keep.is_empty()).then_some(self.device), REMEDY_MOVES);
        for device in same.into_iter().chain(devices) {
            let (bytes, _) = self.cut(solved, device, &mut work_left).ok()?;
            if bytes.len() <= self.max_bytes {
                let search = device.map(|device| format!(".device({memory}, {})", device.steps));
                return Some((format!("{keep}{}", search.unwrap_or_default()), bytes.len()));
            }
        }
        None
    }

    /// The strategy for either side if that fits, and else for one.
    fn strategy_remedy(
        &self,
        judge: &mut impl Judge<G>,
        outline: &Outline<G::Position>,
        progress: &Progress<'_>,
    ) -> Option<(String, usize)> {
        let limits = Limits { moves: REMEDY_MOVES / 8, ..self.limits };
        let sides = [ToyMoves::Either, ToyMoves::First, ToyMoves::Second].into_iter();
        let is_open = self.toy.is_none_or(|toy| toy == ToyMoves::Either);
        sides.filter(|&toy| is_open && Some(toy) != self.toy).find_map(|toy| {
            let (bytes, _) = self.cut_strategy(judge, outline, toy, limits, progress).ok()?;
            (bytes.len() <= self.max_bytes)
                .then(|| (format!(".strategy(ToyMoves::{toy:?})"), bytes.len()))
        })
    }
}

impl Contents {
    /// What a table with these contents keeps of a nimber or a misère value, if anything.
    fn stored(self, value: u32) -> Option<u32> {
        match self {
            Self::LostPositions => (value == 0).then_some(0),
            Self::Outcomes => Some(value.min(1)),
            _ => Some(value),
        }
    }
}
