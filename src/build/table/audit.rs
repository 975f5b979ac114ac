//! Checks the values that a walk found against real play.
//!
//! The walk plays on from keys, and so trusts `canonical` and `split`. Here positions are taken as
//! they lie: all of them if they are not many more than the keys, and else random lines of play.

use super::blame;
use super::claims::{Scale, contradicting_formula, follows};
use super::cover::cover;
use super::dice::Dice;
use super::error::BuildError;
use super::limits::Limits;
use super::solution::{Keys, Solution};
use super::store::Store;
use crate::answers::lookup::known;
use crate::rules::{Convention, Game};
use std::vec::Vec;

/// A game with no more real positions and moves than this is checked in full, however few its keys.
const QUICK_POSITIONS: usize = 1 << 17;
const QUICK_MOVES: u64 = 1 << 21;
/// The least moves of a sample. In a large game it has a quarter as many as the walk.
const SAMPLE_MOVES: u64 = 1 << 18;
/// The options that a sample keeps. A device's search is tried on each.
const SAMPLE_KEPT: usize = 1 << 15;
/// The memory for real positions.
const MOST_BYTES: usize = 1 << 28;

/// The real positions that passed. Both lists are empty if those are just the keys.
pub(super) struct RealPlay<P> {
    /// Those whose values follow from their options'.
    pub checked: Vec<P>,
    /// In a sample, some of their other options.
    pub beside: Vec<P>,
    pub is_whole: bool,
}

impl<P: Copy> RealPlay<P> {
    pub fn positions(&self) -> impl Iterator<Item = P> {
        self.checked.iter().chain(&self.beside).copied()
    }
}

/// Solves any key of real play that the walk missed.
pub(super) fn audit<G: Game>(
    solution: &mut Solution<'_, G>,
    starts: &[G::Position],
) -> Result<RealPlay<G::Position>, BuildError> {
    let mut audit = Audit::new(solution);
    let real = audit.real_play(starts).and_then(|real| audit.keys().map(|()| real));
    match audit.suspect {
        Some(Suspect { position, formula, .. }) => {
            Err(blame::disagreement(audit.solution, position, formula))
        }
        None => real.map_err(|error| blame::failed_walk(audit.solution, starts, error)),
    }
}

/// A position where values disagree.
struct Suspect<P> {
    position: P,
    moves: usize,
    /// Any formula that takes part in that.
    formula: Option<&'static str>,
}

enum Stop {
    Spent,
    Failed(BuildError),
}

struct Audit<'s, 'g, G: Game> {
    solution: &'s mut Solution<'g, G>,
    /// In normal play a device splits, even where its table holds whole positions.
    by_parts: Solution<'g, G>,
    /// The first positions that were met, in a list and with their values.
    met: Vec<G::Position>,
    values: Store<G::Position>,
    most_met: usize,
    moves_left: u64,
    /// The one with the fewest moves, where the fault is the easiest to find.
    suspect: Option<Suspect<G::Position>>,
}

impl<'s, 'g, G: Game> Audit<'s, 'g, G> {
    /// A store may take four slots for each key while it grows, and the lists as much again.
    const MOST_HELD: usize = MOST_BYTES / (8 * Store::<G::Position>::SLOT);

    fn new(solution: &'s mut Solution<'g, G>) -> Self {
        let limits = solution.limits.or_higher(Limits::DEFAULT);
        let by_parts = solution.another(Convention::Normal, Keys::OfParts, limits);
        let (met, values) = (Vec::new(), Store::new());
        Self { solution, by_parts, met, values, most_met: 0, moves_left: 0, suspect: None }
    }

    fn real_play(&mut self, starts: &[G::Position]) -> Result<RealPlay<G::Position>, BuildError> {
        if self.solution.has_only_real_keys() {
            return Ok(RealPlay { checked: Vec::new(), beside: Vec::new(), is_whole: true });
        }
        let (mut keys, walked) = (self.solution.values.len(), self.solution.moves);
        self.allow(QUICK_POSITIONS.max(2 * keys), QUICK_MOVES.max(2 * walked));
        if unless_spent(self.every_position(starts))?.is_some() {
            let checked = core::mem::take(&mut self.met);
            return Ok(RealPlay { checked, beside: Vec::new(), is_whole: true });
        }
        let dice = &mut Dice::new();
        loop {
            self.allow(SAMPLE_KEPT, SAMPLE_MOVES.max(walked / 4));
            let real = self.sample(starts, dice)?;
            if self.suspect.is_some() || self.solution.values.len() == keys {
                return Ok(real);
            }
            cover(self.solution, starts.iter().copied().chain(real.positions()).collect())?;
            keys = self.solution.values.len();
        }
    }

    fn allow(&mut self, positions: usize, moves: u64) {
        (self.met, self.values) = (Vec::new(), Store::new());
        (self.most_met, self.moves_left) = (positions.min(Self::MOST_HELD), moves);
    }

    /// It goes breadth first, which soonest shows a game to be too large.
    fn every_position(&mut self, starts: &[G::Position]) -> Result<(), Stop> {
        for &start in starts {
            self.value(start)?;
        }
        let mut done = 0;
        while let Some(&position) = self.met.get(done) {
            if self.met.len() == self.most_met {
                return Err(Stop::Spent);
            }
            self.check(position)?;
            done += 1;
        }
        Ok(())
    }

    fn sample(
        &mut self,
        starts: &[G::Position],
        dice: &mut Dice,
    ) -> Result<RealPlay<G::Position>, BuildError> {
        let (mut checked, mut is_checked) = (Vec::new(), Store::new());
        loop {
            let start = starts[dice.roll(starts.len())];
            let line = self.play_line(start, dice, |audit, position| {
                if is_checked.get(position).is_none() {
                    audit.check(position)?;
                    if checked.len() < Self::MOST_HELD {
                        is_checked.set(position, 0);
                        checked.push(position);
                    }
                }
                Ok(())
            });
            if unless_spent(line)?.is_none() {
                let mut beside = core::mem::take(&mut self.met);
                beside.retain(|&position| is_checked.get(position).is_none());
                return Ok(RealPlay { checked, beside, is_whole: false });
            }
        }
    }

    /// Plays at random to the end. A long game is visited at ever fewer positions, and hurried in
    /// between, so that the moves last until its end too.
    fn play_line(
        &mut self,
        start: G::Position,
        dice: &mut Dice,
        mut visit: impl FnMut(&mut Self, G::Position) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        const ALL_VISITED: u64 = 64;
        const HURRIED_CHOICES: usize = 32;
        const LISTED_FOR_ONE_SOLVED: u64 = 8;
        let (game, mut position, mut depth, mut next_visit) = (self.solution.game, start, 0, 0);
        loop {
            self.spend_move()?;
            game.check(position)
                .map_err(|error| Stop::Failed(BuildError::rules(error, position)))?;
            let mut choices = HURRIED_CHOICES;
            if depth == next_visit {
                visit(self, position)?;
                (choices, next_visit) = (usize::MAX, depth + 1 + depth / ALL_VISITED);
            }
            let mut listed = 0;
            let mv = dice.pick(game.moves(position).take(choices).inspect(|_| listed += 1));
            self.moves_left = self.moves_left.saturating_sub(listed / LISTED_FOR_ONE_SOLVED);
            match mv {
                Some(mv) => (position, depth) = (game.play(position, mv), depth + 1),
                None => return visit(self, position),
            }
        }
    }

    fn check(&mut self, position: G::Position) -> Result<(), Stop> {
        let (game, scale) = (self.solution.game, Scale::Value(self.solution.convention));
        if !follows(game, position, scale, |position| self.value(position))? {
            self.suspect(position, None);
        }
        Ok(())
    }

    fn spend_move(&mut self) -> Result<(), Stop> {
        if self.moves_left == 0 {
            return Err(Stop::Spent);
        }
        self.moves_left -= 1;
        if self.moves_left & 0xFFFF == 0 {
            let left = self.moves_left;
            self.solution.progress.show(format_args!("checking, with at most {left} moves to go"));
        }
        Ok(())
    }

    /// The value that the table will give.
    fn value(&mut self, position: G::Position) -> Result<u32, Stop> {
        self.spend_move()?;
        if let Some(value) = self.values.get(position) {
            return Ok(value);
        }
        let value = self.solution.solve(position).map_err(Stop::Failed)?;
        self.compare_shortcuts(position, value).map_err(Stop::Failed)?;
        if self.met.len() < self.most_met {
            self.values.set(position, value);
            self.met.push(position);
        }
        Ok(value)
    }

    /// A device's search goes on from keys, so their shortcuts count too.
    fn keys(&mut self) -> Result<(), BuildError> {
        let values = core::mem::replace(&mut self.solution.values, Store::new());
        let compared =
            values.positions().try_for_each(|(key, value)| self.compare_shortcuts(key, value));
        self.solution.values = values;
        // A device reads a part's value from the table of wholes, where that has the part.
        let differs =
            |&(key, value): &_| self.solution.values.get(key).is_some_and(|it| it != value);
        let differing = self.by_parts.values.positions().find(differs);
        if let Some((key, _)) = differing {
            self.suspect(key, None);
        }
        compared
    }

    /// Compares a value with the other ways in which a device may come by it.
    fn compare_shortcuts(&mut self, position: G::Position, value: u32) -> Result<(), BuildError> {
        let (game, convention) = (self.solution.game, self.solution.convention);
        if let Some(formula) = contradicting_formula(game, position, convention, value) {
            self.suspect(position, Some(formula));
        }
        if convention == Convention::Misere || game.split(position).is_none() {
            return Ok(());
        }
        let other = match self.solution.keys {
            Keys::OfParts => self.solution.values.get(game.canonical(position)),
            _ => Some(self.by_parts.solve(position)?),
        };
        if other.is_some_and(|other| other != value) {
            self.suspect(position, None);
        }
        for part in known::parts(game, position) {
            if game.known_nimber(part).is_some() || game.known_outcome(part, convention).is_some() {
                let value = match self.solution.values.get(game.canonical(part)) {
                    Some(value) => value,
                    None => self.by_parts.solve(part)?,
                };
                if let Some(formula) = contradicting_formula(game, part, convention, value) {
                    self.suspect(part, Some(formula));
                }
            }
        }
        Ok(())
    }

    fn suspect(&mut self, position: G::Position, formula: Option<&'static str>) {
        let fewest = self.suspect.as_ref().map_or(QUICK_POSITIONS, |suspect| suspect.moves);
        let moves = self.solution.game.moves(position).take(fewest).count();
        if self.suspect.is_none() || moves < fewest {
            self.suspect = Some(Suspect { position, moves, formula });
        }
    }
}

fn unless_spent<T>(result: Result<T, Stop>) -> Result<Option<T>, BuildError> {
    match result {
        Ok(done) => Ok(Some(done)),
        Err(Stop::Spent) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}
