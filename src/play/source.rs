//! Where the opponent gets its answers: a table, formulas, or a solver.

use super::Side;
use super::asking::Choice;
use super::tabled::Tabled;
use super::view::MOST_LAST_MOVES;
use crate::answers::lookup::{Walk, known};
use crate::answers::tables::Storage;
use crate::answers::{Answer, Lookup, Question, Solver};
use crate::rules::{Convention, Error, Game, Outcome, Settings};
use core::task::Poll;

/// Where an [`Opponent`](super::Opponent) or a [`Match`](super::Match) learns which positions are
/// lost.
///
/// | Source | Answers by | Links |
/// | --- | --- | --- |
/// | [`Tabled`] | Its table alone | The table's reader |
/// | [`Lookup`] | The game's formulas and tables | Those |
/// | [`Solver`] | Those, and a search or a sweep in the memory that it is lent | The solver |
pub trait Source: Answers<<Self as Source>::Rules> {
    /// The game that it answers for.
    type Rules: Game;

    /// The rules.
    fn rules(&self) -> &Self::Rules;
}

/// What a source does. The trait is private, since it has no public path.
pub trait Answers<G: Game> {
    /// Whether an answer can take a search.
    const SEARCHES: bool = false;

    /// Whether the game can hold a position that play has reached from a checked one.
    fn holds(&self, position: G::Position) -> bool;

    /// Who wins, if a table or a formula says so.
    fn look_up(&self, position: &G::Position, convention: Convention) -> Option<Outcome>;

    /// Takes `walk` to a winning move, or with `wants_all` to the next of them. False if there is
    /// none. It takes any steps past the first off `budget`.
    fn find_win(
        &mut self,
        position: &G::Position,
        convention: Convention,
        walk: &mut Walk<G::Move>,
        wants_all: bool,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error>;

    /// Whether play is misère, and each move after this one ends the game.
    fn wins_in_misere_play(
        &self,
        position: &G::Position,
        mv: G::Move,
        convention: Convention,
    ) -> bool;

    /// Whether it has a table of remoteness or of a strategy.
    fn is_guided(&self, convention: Convention) -> bool;

    /// Whether that has the position, even if `look_up` tells nothing of it.
    fn has_advice(&self, position: G::Position, convention: Convention) -> bool;

    /// One step of the choice by that.
    fn guide(&self, choice: &mut Choice<G>, position: &G::Position, convention: Convention);

    /// One step of a search for who wins; `None` if that is out of reach.
    fn probe(&mut self, _position: &G::Position, _: Convention) -> Poll<Option<Outcome>> {
        Poll::Ready(None)
    }

    /// If a table says that it was built from this start, whether that was with this side to begin.
    fn was_built_from(&self, _start: &G::Position, _: Convention, _first: Side) -> Option<bool> {
        None
    }
}

impl<G: Game, S: Storage> Source for Tabled<G, S> {
    type Rules = Self;

    fn rules(&self) -> &Self {
        self
    }
}

impl<G: Game, S: Storage> Answers<Self> for Tabled<G, S> {
    /// That the table is for these rules is known by now.
    fn holds(&self, position: G::Position) -> bool {
        self.game().check(position).is_ok()
    }

    fn wins_in_misere_play(&self, position: &G::Position, mv: G::Move, _: Convention) -> bool {
        (self.misere_test)(self.game(), position, mv)
    }

    fn is_guided(&self, _: Convention) -> bool {
        self.guide.is_some()
    }

    fn has_advice(&self, position: G::Position, convention: Convention) -> bool {
        self.held(position, convention).is_some()
    }

    fn guide(&self, choice: &mut Choice<G>, position: &G::Position, _: Convention) {
        if let Some(guide) = self.guide {
            guide(choice, self, position);
        }
    }

    #[inline(never)]
    fn look_up(&self, position: &G::Position, convention: Convention) -> Option<Outcome> {
        self.holds(*position).then_some(())?;
        known::at_the_end(self, position, convention)
            .or_else(|| self.held(*position, convention)?)
    }

    // A call would take more flash and stack than this does.
    #[inline(always)]
    fn find_win(
        &mut self,
        position: &G::Position,
        convention: Convention,
        walk: &mut Walk<G::Move>,
        _: bool,
        _: &mut u32,
    ) -> Result<Poll<bool>, Error> {
        // The first step looks at the position itself, and each later one at an option.
        let mut next = *position;
        if walk.count > 0 {
            walk.mv = self.next_move(next, walk.mv).filter(|_| walk.is_within_limit());
            let Some(mv) = walk.mv else {
                return if walk.count == 1 {
                    Ok(Poll::Ready(false))
                } else {
                    Err(Error::NotCovered)
                };
            };
            next = self.play(next, mv);
        }
        walk.count += 1;
        let is_lost = self.look_up(&next, convention) == Some(Outcome::P);
        Ok(if is_lost { Poll::Ready(walk.mv.is_some()) } else { Poll::Pending })
    }

    fn was_built_from(
        &self,
        start: &G::Position,
        convention: Convention,
        first: Side,
    ) -> Option<bool> {
        self.is_for_start(*start, convention, first)
    }
}

impl<G: Game> Source for Lookup<G> {
    type Rules = Self;

    fn rules(&self) -> &Self {
        self
    }
}

impl<G: Game> Answers<Self> for Lookup<G> {
    fn holds(&self, position: G::Position) -> bool {
        self.check(position).is_ok()
    }

    fn wins_in_misere_play(
        &self,
        position: &G::Position,
        mv: G::Move,
        convention: Convention,
    ) -> bool {
        convention == Convention::Misere && leaves_only_last_moves(self, position, mv)
    }

    fn is_guided(&self, convention: Convention) -> bool {
        self.guidance(convention).is_some()
    }

    fn has_advice(&self, position: G::Position, convention: Convention) -> bool {
        self.advice(position, convention).is_some()
    }

    fn guide(&self, choice: &mut Choice<G>, position: &G::Position, convention: Convention) {
        if self.is_guided(convention) {
            choice.follow_advice(self, position, false);
        }
    }

    fn look_up(&self, position: &G::Position, convention: Convention) -> Option<Outcome> {
        known::outcome(self, position, convention)
    }

    fn find_win(
        &mut self,
        position: &G::Position,
        convention: Convention,
        walk: &mut Walk<G::Move>,
        _: bool,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error> {
        walk.next_win(self, position, convention, budget)
    }
}

impl<G: Game> Source for Solver<'_, G> {
    type Rules = G;

    fn rules(&self) -> &G {
        self.game()
    }
}

impl<G: Game> Solver<'_, G> {
    /// Opens the question or goes on with it: another may have been put between two slices.
    #[inline]
    fn work_on(
        &mut self,
        position: G::Position,
        question: Question,
        budget: &mut u32,
    ) -> Result<Poll<Answer<G::Move>>, Error> {
        if !self.is_asking(position, question) {
            self.start(position, question);
        }
        self.step_within(budget)
    }
}

impl<G: Game> Answers<G> for Solver<'_, G> {
    const SEARCHES: bool = !G::LOOKUPS.never_searches();

    fn holds(&self, position: G::Position) -> bool {
        self.game().check(position).is_ok()
    }

    fn wins_in_misere_play(
        &self,
        position: &G::Position,
        mv: G::Move,
        convention: Convention,
    ) -> bool {
        convention == Convention::Misere && leaves_only_last_moves(self.game(), position, mv)
    }

    fn is_guided(&self, convention: Convention) -> bool {
        self.game().guidance(convention).is_some()
    }

    fn has_advice(&self, position: G::Position, convention: Convention) -> bool {
        self.game().advice(position, convention).is_some()
    }

    fn guide(&self, choice: &mut Choice<G>, position: &G::Position, convention: Convention) {
        if self.is_guided(convention) {
            choice.follow_advice(self.game(), position, Self::SEARCHES);
        }
    }

    fn look_up(&self, position: &G::Position, convention: Convention) -> Option<Outcome> {
        G::LOOKUPS.looks_ahead().then(|| known::outcome(self.game(), position, convention))?
    }

    fn find_win(
        &mut self,
        position: &G::Position,
        convention: Convention,
        walk: &mut Walk<G::Move>,
        wants_all: bool,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error> {
        if const { G::LOOKUPS.never_searches() } {
            return walk.next_win(self.game(), position, convention, budget);
        }
        let question = if wants_all { Question::WinningMoves } else { Question::WinningMove };
        if wants_all && walk.count == 0 {
            // A list that an earlier reply left open would go on from its middle.
            self.start(*position, question(convention));
            walk.count = 1;
        }
        Ok(self.work_on(*position, question(convention), budget)?.map(|found| walk.take(found)))
    }

    fn probe(&mut self, position: &G::Position, convention: Convention) -> Poll<Option<Outcome>> {
        let step = self.work_on(*position, Question::Outcome(convention), &mut 1);
        step.map_or(Poll::Ready(None), |answer| answer.map(Answer::outcome))
    }
}

pub(super) fn leaves_only_last_moves<G: Game>(
    game: &G,
    position: &G::Position,
    mv: G::Move,
) -> bool {
    let (left, mut last) = (game.play(*position, mv), None);
    // A count that the compiler can see makes it copy the first round, which takes flash.
    for _ in 0..core::hint::black_box(MOST_LAST_MOVES + 1) {
        last = game.next_move(left, last);
        let Some(mv) = last else { return true };
        if game.next_move(game.play(left, mv), None).is_some() {
            break;
        }
    }
    false
}

/// One winning move; `None` if the position is lost. It is not sliced.
#[inline(never)]
pub(super) fn winning_move<S: Source>(
    source: &mut S,
    position: &<S::Rules as Game>::Position,
    convention: Convention,
) -> Result<Option<<S::Rules as Game>::Move>, Error> {
    let mut walk = Walk::new();
    loop {
        let found = source.find_win(position, convention, &mut walk, false, &mut { u32::MAX })?;
        if let Poll::Ready(is_won) = found {
            return Ok(walk.mv.filter(|_| is_won));
        }
    }
}

/// Refuses a start from which perfect play could come to a position that the source cannot answer.
///
/// A position that a table or a formula knows is covered with all that follows it. So it is enough
/// that the start and each of its options is known, or has a move to a position that is lost.
#[inline]
pub(super) fn check_start<S: Source>(
    source: &mut S,
    start: &<S::Rules as Game>::Position,
    convention: Convention,
    first: Side,
) -> Result<(), Error> {
    /// The options of a start that are tried.
    const MOST_OPTIONS: u16 = 1024;
    source.rules().check(*start)?;
    if let Some(is_covered) =
        S::SEARCHES.then_some(true).or(source.was_built_from(start, convention, first))
    {
        return is_covered.then_some(()).ok_or(Error::NotCovered);
    }
    let (mut position, mut mv) = (*start, None);
    for _ in 0..=MOST_OPTIONS {
        let is_known = source.look_up(&position, convention).is_some()
            || source.has_advice(position, convention);
        if !is_known {
            winning_move(source, &position, convention)?;
        }
        // A strategy has none of the options that the toy does not take.
        if mv.is_none() && (is_known || (first == Side::Computer && source.is_guided(convention))) {
            break;
        }
        mv = source.rules().next_move(*start, mv);
        let Some(mv) = mv else { break };
        position = source.rules().play(*start, mv);
    }
    Ok(())
}
