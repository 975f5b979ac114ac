//! Turns a question about a sum into jobs on its pieces, and their answers into its own.
//!
//! Each call looks at one piece at most, so that a step is short however many there are.

use super::context::{Context, Totals};
use super::mixed::Gathered;
use super::overview::Overview;
use super::piece::{Piece, Step, nim_step};
use super::position::{Move, Place, Position};
use super::quotient::{Multiplied, Multiplying, QuotientMoves};
use super::tame::{self, TameMoves};
use super::worker::Job;
use crate::games::nim::rules::Summary;
use crate::misere::Element;
use crate::misere::tame::misere_value;
use crate::{Answer, Convention, Error, Nimber, Outcome, Question};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asked {
    Position(Question),
    /// The nimber after this move.
    Option(Move),
    MisereValue,
}

impl Asked {
    fn is_misere(self) -> bool {
        use Question::{Outcome, WinningMove, WinningMoves};
        match self {
            Self::Position(Outcome(play) | WinningMove(play) | WinningMoves(play)) => {
                play == Convention::Misere
            }
            Self::Position(_) | Self::Option(_) => false,
            Self::MisereValue => true,
        }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// Adds up the pieces' nimbers, as far as the question needs.
    Adding,
    /// Finds this piece's nimber.
    Solving(Place),
    /// The other pieces change nothing, so this one's answer is the position's.
    Direct(Place),
    /// Finds the nimber of what a move leaves of its piece.
    Option(Move),
    /// Looks for the cheapest piece whose nimber must fall, which is sure to have the move.
    Choosing {
        next: Option<Place>,
        cheapest: Option<Place>,
    },
    /// Looks for moves in this piece that change its nimber as the sum's must change.
    Seeking(Option<Place>),
    /// Misère Nim: asks the formula for a move in this heap.
    NimMoves(Summary, Option<Place>),
    /// Misère play by the tame rule, once the nimbers are added up.
    TameMoves(TameMoves),
    /// Misère play by a quotient, if it covers every piece.
    Multiplying(Multiplying),
    QuotientMoves(QuotientMoves),
    /// Joins the pieces from this one on into one game, for misère play.
    Gathering(Gathered, Option<Place>),
    /// Searches that game, after a move if one is given.
    Searching(Gathered, Option<Move>),
    /// Searches that game beside a Nim heap. The size at which it is lost is its misère value.
    Valuing(Gathered, u64),
    Finished,
}

pub(super) struct Task {
    pub asked: Asked,
    stage: Stage,
}

/// What a task does next.
pub(super) enum Next {
    /// It has done a little by itself, and is to be called again.
    Again,
    /// It gives the same job until it has absorbed that job's answer.
    Work(Job),
    /// Hands out a move. More may follow, if all were asked for.
    Yield(Move),
    Done(Answer<Move>),
}

impl Next {
    pub const NO_MOVE: Self = Self::Done(Answer::Move(None));
}

impl Task {
    pub fn new(position: Position<'_>, overview: &Overview, asked: Asked) -> Self {
        let has_own_method =
            |&place: &Place| position.piece(place).is_some_and(Piece::has_misere_method);
        let by_parts = if overview.is_tame {
            Stage::Adding
        } else {
            Stage::Multiplying(Multiplying::new(position))
        };
        let stage = match (overview.nim, overview.hardest.filter(has_own_method)) {
            _ if !asked.is_misere() => Stage::Adding,
            _ if asked == Asked::MisereValue => by_parts,
            (Some(summary), _) => Stage::NimMoves(summary, position.next_live(None)),
            (_, Some(alone)) if !overview.has_others => Stage::Direct(alone),
            _ => by_parts,
        };
        Self { asked, stage }
    }

    fn question(&self) -> Question {
        if let Asked::Position(question) = self.asked { question } else { Question::Nimber }
    }

    fn wants_every_move(&self) -> bool {
        matches!(self.question(), Question::WinningMoves(_) | Question::MovesTo(_))
    }

    /// What a move must change the nimber by.
    fn change(&self, totals: &Totals) -> u64 {
        match self.question() {
            Question::MoveTo(target) | Question::MovesTo(target) => totals.sum() ^ target.get(),
            _ => totals.sum(),
        }
    }

    fn enter(&mut self, stage: Stage) -> Next {
        self.stage = stage;
        Next::Again
    }

    fn found(&self, mv: Move) -> Next {
        if self.wants_every_move() { Next::Yield(mv) } else { Next::Done(Answer::Move(Some(mv))) }
    }

    /// Ends the task at a first move, unless all were asked for.
    fn pass_on(&self, next: Next) -> Next {
        if let Next::Yield(mv) = next { self.found(mv) } else { next }
    }

    pub fn advance(&mut self, context: &mut Context<'_>) -> Result<Next, Error> {
        let position = context.stored.position();
        Ok(match self.stage {
            Stage::Adding => self.add_next(context),
            Stage::Solving(place) => match position.piece(place).and_then(Piece::nim_size) {
                Some(size) => self.absorb_nimber(context, size),
                None => Next::Work(Job::Piece(place, None, Question::Nimber)),
            },
            Stage::Direct(place) => Next::Work(Job::Piece(place, None, self.question())),
            Stage::Option(mv) => Next::Work(Job::Piece(mv.place, Some(mv.step), Question::Nimber)),
            Stage::Choosing { next: Some(place), cheapest } => {
                self.choose(context, place, cheapest)
            }
            Stage::Choosing { next: None, cheapest } => {
                self.enter(Stage::Seeking(cheapest.or(position.next_live(None))))
            }
            Stage::Seeking(Some(place)) => {
                let target =
                    Nimber::new(position.stored_nimber(place) ^ self.change(context.totals));
                let question =
                    if self.wants_every_move() { Question::MovesTo } else { Question::MoveTo };
                Next::Work(Job::Piece(place, None, question(target)))
            }
            Stage::NimMoves(summary, _) if matches!(self.question(), Question::Outcome(_)) => {
                Next::Done(Answer::Outcome(summary.outcome(Convention::Misere)))
            }
            Stage::NimMoves(summary, Some(place)) => {
                self.stage = Stage::NimMoves(summary, position.next_live(Some(place)));
                let count = position
                    .piece(place)
                    .and_then(|heap| summary.winning_take(heap.state[0], Convention::Misere));
                count.map_or(Next::Again, |count| self.found(Move { place, step: nim_step(count) }))
            }
            Stage::TameMoves(ref mut moves) => {
                let next = moves.advance(context);
                self.pass_on(next)
            }
            Stage::Multiplying(ref mut multiplying) => match multiplying.advance(context) {
                Multiplied::NotYet => Next::Again,
                Multiplied::Never => self.gather(context),
                Multiplied::To(product) => self.answer_by_quotient(context, product),
            },
            Stage::QuotientMoves(ref mut moves) => {
                let next = moves.advance(context).unwrap_or(Next::NO_MOVE);
                self.pass_on(next)
            }
            Stage::Gathering(gathered, Some(place)) => self.enter(Stage::Gathering(
                gathered.with(position, place)?,
                position.next_live(Some(place)),
            )),
            Stage::Gathering(whole, None) if matches!(self.question(), Question::Outcome(_)) => {
                self.enter(Stage::Searching(whole, None))
            }
            Stage::Gathering(whole, None) if self.asked == Asked::MisereValue => {
                self.enter(Stage::Valuing(whole, 0))
            }
            Stage::Valuing(whole, size) => Next::Work(Job::Misere(whole.beside_heap(size)?)),
            Stage::Gathering(whole, None) => self.search_next(position, whole, None),
            Stage::Searching(whole, mv) => Next::Work(Job::Misere(whole.bag(position, mv)?)),
            Stage::Seeking(None) | Stage::NimMoves(_, None) | Stage::Finished => Next::NO_MOVE,
        })
    }

    fn add_next(&mut self, context: &mut Context<'_>) -> Next {
        let (overview, position) = (context.overview, context.stored.position());
        if let Some(place) = context.totals.next {
            if Some(place) != overview.hardest {
                return self.enter(Stage::Solving(place));
            }
            context.totals.next = position.next_live(Some(place));
            return Next::Again;
        }
        if self.asked.is_misere() {
            return self.answer_by_tame_rule(context);
        }
        let is_hardest_enough = match self.question() {
            Question::Outcome(_) | Question::WinningMove(_) => context.totals.others == 0,
            Question::WinningMoves(_) => !overview.has_others,
            _ => false,
        };
        let sum = Nimber::new(context.totals.sum());
        match (overview.hardest, self.asked) {
            (Some(hardest), _) if is_hardest_enough => self.enter(Stage::Direct(hardest)),
            // Also for an option: solving a piece first leaves one table that holds all its
            // options.
            (Some(hardest), _) if context.totals.hardest.is_none() => {
                self.enter(Stage::Solving(hardest))
            }
            (_, Asked::Option(mv)) => self.enter(Stage::Option(mv)),
            (_, Asked::Position(Question::Nimber)) => Next::Done(Answer::Nimber(sum)),
            (_, Asked::Position(Question::Outcome(_))) => {
                Next::Done(Answer::Outcome(sum.outcome()))
            }
            _ if self.change(context.totals) == 0 => Next::NO_MOVE,
            _ if self.wants_every_move() => self.enter(Stage::Seeking(position.next_live(None))),
            _ => self.enter(Stage::Choosing { next: position.next_live(None), cheapest: None }),
        }
    }

    /// All pieces but the hardest have been added up.
    fn answer_by_tame_rule(&mut self, context: &Context<'_>) -> Next {
        let question = self.question();
        if let Some(hardest) = context.overview.hardest
            && context.totals.hardest.is_none()
        {
            return match (tame::without_hardest(context), question) {
                (Some((Outcome::P, _)), _) => self.answer_by_value(Nimber::ZERO),
                (Some(_), Question::Outcome(_)) => Next::Done(Answer::Outcome(Outcome::N)),
                (Some((_, moves)), Question::WinningMove(_)) => self.enter(Stage::TameMoves(moves)),
                _ => self.enter(Stage::Solving(hardest)),
            };
        }
        let value = misere_value(Nimber::new(context.totals.sum()), context.totals.firm() == 0);
        match question {
            Question::WinningMove(_) | Question::WinningMoves(_) if value != Nimber::ZERO => {
                self.enter(Stage::TameMoves(TameMoves::new(context)))
            }
            _ => self.answer_by_value(value),
        }
    }

    /// If a move is asked for, the value must be 0.
    fn answer_by_value(&self, misere_value: Nimber) -> Next {
        match self.question() {
            Question::Nimber => Next::Done(Answer::Nimber(misere_value)),
            Question::Outcome(_) => Next::Done(Answer::Outcome(misere_value.outcome())),
            _ => Next::NO_MOVE,
        }
    }

    fn answer_by_quotient(&mut self, context: &Context<'_>, product: Element) -> Next {
        let Some(covering) = context.covering() else { return self.gather(context) };
        match (covering.outcome(product), self.question()) {
            (Outcome::P, _) => self.answer_by_value(Nimber::ZERO),
            (_, Question::Outcome(_)) => Next::Done(Answer::Outcome(Outcome::N)),
            (_, Question::Nimber) => match covering.misere_value(product) {
                Some(value) => self.answer_by_value(value),
                None => self.gather(context),
            },
            _ => self.enter(Stage::QuotientMoves(QuotientMoves::new(context.stored.position()))),
        }
    }

    fn gather(&mut self, context: &Context<'_>) -> Next {
        self.enter(Stage::Gathering(Gathered::EMPTY, context.stored.position().next_live(None)))
    }

    fn choose(&mut self, context: &Context<'_>, place: Place, cheapest: Option<Place>) -> Next {
        let position = context.stored.position();
        let cost = |place: Place| {
            position.part(place.part).map_or(u64::MAX, |part| part.header.least_bytes)
        };
        let nimber = position.stored_nimber(place);
        let is_better = nimber ^ self.change(context.totals) < nimber
            && cheapest.is_none_or(|other| cost(place) < cost(other));
        let is_free = is_better && cost(place) == 0;
        self.enter(Stage::Choosing {
            next: position.next_live(Some(place)).filter(|_| !is_free),
            cheapest: if is_better { Some(place) } else { cheapest },
        })
    }

    /// Goes on to search the misère move that follows `after`.
    fn search_next(
        &mut self,
        position: Position<'_>,
        whole: Gathered,
        after: Option<Move>,
    ) -> Next {
        let mv = position.find_move(after, |piece, after| piece.next_misere_step(after));
        self.enter(mv.map_or(Stage::Finished, |mv| Stage::Searching(whole, Some(mv))))
    }

    fn absorb_nimber(&mut self, context: &mut Context<'_>, nimber: u64) -> Next {
        match self.stage {
            Stage::Solving(place) => {
                context.add(place, nimber);
                self.stage = Stage::Adding;
                self.add_next(context)
            }
            Stage::Option(mv) => {
                let others =
                    context.totals.sum() ^ context.stored.position().stored_nimber(mv.place);
                Next::Done(Answer::Nimber(Nimber::new(others ^ nimber)))
            }
            _ => Next::Done(Answer::Nimber(Nimber::new(nimber))),
        }
    }

    /// Takes the open job's answer.
    pub fn absorb(&mut self, context: &mut Context<'_>, answer: Answer<Step>) -> Next {
        if let Stage::TameMoves(moves) = &mut self.stage {
            let next = moves.absorb(context, answer);
            return self.pass_on(next);
        }
        let position = context.stored.position();
        match (self.stage, answer) {
            (Stage::Valuing(whole, size), Answer::Outcome(Outcome::N)) => {
                self.enter(Stage::Valuing(whole, size + 1))
            }
            (Stage::Valuing(_, size), _) => self.answer_by_value(Nimber::new(size)),
            (_, Answer::Nimber(nimber)) => self.absorb_nimber(context, nimber.get()),
            (Stage::Direct(place) | Stage::Seeking(Some(place)), Answer::Move(Some(step))) => {
                self.found(Move { place, step })
            }
            (Stage::Seeking(place), _) => self.enter(Stage::Seeking(position.next_live(place))),
            (Stage::Searching(whole, Some(mv)), Answer::Outcome(Outcome::N)) => {
                self.search_next(position, whole, Some(mv))
            }
            (Stage::Searching(whole, Some(mv)), _) => {
                // A Nim heap has at most one winning move: of two, one would be an option of the
                // other.
                let is_nim = position.piece(mv.place).and_then(Piece::nim_size).is_some();
                let last = if is_nim { Move { step: nim_step(1), ..mv } } else { mv };
                self.search_next(position, whole, Some(last));
                self.found(mv)
            }
            (_, Answer::Outcome(outcome)) => Next::Done(Answer::Outcome(outcome)),
            (_, Answer::Move(_)) => Next::NO_MOVE,
        }
    }
}
