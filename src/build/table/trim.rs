//! Keeps only what a device's search cannot settle in its memory and its steps.
//!
//! The small-device solver runs here on each position, smallest first, with an empty cache and the
//! table as it is so far. A lost position that it does not settle is kept. For a won one, one lost
//! option is kept: the one that serves the most such positions. Each entry changes the searches
//! above it, so rounds are run until one keeps nothing more. That round is the proof.

use super::error::{BuildError, Cause, packed};
use super::solution::Solution;
use super::store::Store;
use crate::answers::tables::Contents;
use crate::answers::{Answer, Question, Solver};
use crate::rules::forward::forward;
use crate::rules::{Convention, Game, Machine, Method, Nimber, Outcome, Settings};
use core::task::Poll;
use std::{vec, vec::Vec};

/// What a device can spend on a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Device {
    pub memory: usize,
    pub steps: u32,
}

/// That search, as the device makes it with an empty cache.
pub(super) struct DeviceSearch {
    steps: u32,
    memory: Vec<u8>,
}

impl DeviceSearch {
    pub fn new(device: Device) -> Self {
        Self { steps: device.steps, memory: vec![0; device.memory] }
    }

    /// The answer if it finds one beside this table, and the steps that it took.
    pub fn ask<G: Game>(
        &mut self,
        game: &G,
        (kept, contents): (&Store<G::Position>, Contents),
        position: G::Position,
        question: Question,
    ) -> (Option<Answer<G::Move>>, u32) {
        let game = Trial { game, kept, contents, convention: question.convention() };
        let (mut solver, mut budget) = (Solver::new(game, &mut self.memory), self.steps);
        solver.start(position, question);
        let mut result = Ok(Poll::Pending);
        while budget > 0 && result == Ok(Poll::Pending) {
            result = solver.step_within(&mut budget);
        }
        let answer = if let Ok(Poll::Ready(answer)) = result { Some(answer) } else { None };
        (answer, self.steps - budget)
    }
}

pub(super) struct Trimmer<'s, 'g, G: Game> {
    solution: &'s mut Solution<'g, G>,
    contents: Contents,
    search: DeviceSearch,
    kept: Store<G::Position>,
    /// The steps that may still be spent on all trials together.
    work_left: &'s mut u64,
}

impl<'s, 'g, G: Game> Trimmer<'s, 'g, G> {
    pub fn new(
        solution: &'s mut Solution<'g, G>,
        contents: Contents,
        device: Device,
        work_left: &'s mut u64,
    ) -> Self {
        Self {
            solution,
            contents,
            search: DeviceSearch::new(device),
            kept: Store::new(),
            work_left,
        }
    }

    /// The entries to keep. `real` are positions to try beside the keys.
    pub fn trim(
        mut self,
        real: impl Iterator<Item = G::Position>,
    ) -> Result<Store<G::Position>, BuildError> {
        let keys = self.solution.order.clone().unwrap_or_default();
        let convention = self.solution.convention;
        let value_question = match self.contents {
            Contents::LostPositions => None,
            Contents::Nimbers => Some(Question::Nimber),
            _ => Some(Question::Outcome(convention)),
        };
        let others = real.filter(|&position| self.solution.values.get(position).is_none());
        let trials = Vec::from_iter(keys.into_iter().chain(others));
        loop {
            let (kept_before, mut hard_wins) = (self.kept.len(), Vec::new());
            for (done, &position) in trials.iter().enumerate() {
                if done % 256 == 0 {
                    let (all, kept) = (trials.len(), self.kept.len());
                    self.solution.progress.show(format_args!(
                        "trying the device's search, at {done} of {all} positions with {kept} kept"
                    ));
                }
                if let Some(question) = value_question
                    && !self.is_settled(position, question)?
                {
                    self.keep(position)?;
                }
                if !self.is_settled(position, Question::WinningMove(convention))? {
                    match self.solution.solve(position)? {
                        0 => self.keep(position)?,
                        _ => hard_wins.push(self.lost_options(position)?),
                    }
                }
                if *self.work_left == 0 {
                    return Err(Cause::TooManySteps.into());
                }
            }
            self.keep_one_of_each(&hard_wins)?;
            if self.kept.len() == kept_before {
                return Ok(self.kept);
            }
        }
    }

    fn is_settled(
        &mut self,
        position: G::Position,
        question: Question,
    ) -> Result<bool, BuildError> {
        let table = (&self.kept, self.contents);
        let (answer, steps) = self.search.ask(self.solution.game, table, position, question);
        *self.work_left = self.work_left.saturating_sub(steps.into());
        let Some(answer) = answer else { return Ok(false) };
        if matches!(question, Question::WinningMove(_)) && !self.plays_well(position, answer)? {
            return Err(Cause::WrongSearch(packed(position)).into());
        }
        Ok(true)
    }

    /// The search trusts more of the game's methods than the walk does.
    fn plays_well(
        &mut self,
        position: G::Position,
        answer: Answer<G::Move>,
    ) -> Result<bool, BuildError> {
        let game = self.solution.game;
        Ok(match answer.mv() {
            Some(mv) => self.solution.solve(game.play(position, mv))? == 0,
            None => self.solution.solve(position)? == 0 || game.next_move(position, None).is_none(),
        })
    }

    fn keep(&mut self, position: G::Position) -> Result<(), BuildError> {
        self.solution.solve(position)?;
        for key in self.solution.keys(position) {
            if let Some(value) = self.solution.values.get(key) {
                self.kept.set(key, value);
            }
        }
        Ok(())
    }

    fn lost_options(&mut self, position: G::Position) -> Result<Vec<G::Position>, BuildError> {
        let (game, mut lost) = (self.solution.game, Vec::new());
        for option in game.moves(position).map(|mv| game.play(position, mv)) {
            if self.solution.solve(option)? == 0 {
                lost.push(option);
            }
        }
        Ok(lost)
    }

    /// Keeps a position of each list that has none kept: the one that is in the most such lists.
    fn keep_one_of_each(&mut self, lists: &[Vec<G::Position>]) -> Result<(), BuildError> {
        let (game, mut votes) = (self.solution.game, Store::new());
        for &option in lists.iter().filter(|list| !self.has_kept(list)).flatten() {
            let form = game.canonical(option);
            votes.set(form, votes.get(form).map_or(0, |votes| votes + 1));
        }
        for list in lists {
            let best = list.iter().max_by_key(|&&option| votes.get(game.canonical(option)));
            if let Some(&best) = best.filter(|_| !self.has_kept(list)) {
                self.keep(best)?;
            }
        }
        Ok(())
    }

    fn has_kept(&self, list: &[G::Position]) -> bool {
        let is_kept = |key| self.kept.get(key).is_some();
        list.iter().any(|&option| self.solution.keys(option).all(is_kept))
    }
}

/// `SmallDevice(Tabled(game))`, with a table that is not encoded yet and can still grow.
struct Trial<'a, G: Game> {
    game: &'a G,
    kept: &'a Store<G::Position>,
    contents: Contents,
    convention: Convention,
}

impl<G: Game> Trial<'_, G> {
    fn value(&self, position: G::Position) -> Option<Nimber> {
        self.kept.get(self.game.canonical(position)).map(|value| Nimber::new(value.into()))
    }
}

impl<G: Game> AsRef<G> for Trial<'_, G> {
    fn as_ref(&self) -> &G {
        self.game
    }
}

impl<G: Game> Game for Trial<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> = Method {
        machine: Machine::SmallDevice,
        lookups: G::LOOKUPS.with_table(),
        ..Method::of::<G>()
    };

    forward!(game: rules, check, next_candidate);

    fn known_nimber(&self, position: G::Position) -> Option<Nimber> {
        let has_nimbers = self.contents == Contents::Nimbers;
        self.game.known_nimber(position).or_else(|| has_nimbers.then(|| self.value(position))?)
    }

    fn known_outcome(&self, position: G::Position, convention: Convention) -> Option<Outcome> {
        let has_outcomes = self.contents != Contents::Nimbers && convention == self.convention;
        let in_table = || Some(has_outcomes.then(|| self.value(position))??.outcome());
        self.game.known_outcome(position, convention).or_else(in_table)
    }
}
