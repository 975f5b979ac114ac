//! Misère play where every piece is tame, and so the nimbers decide; see `misere::tame`.

use super::context::Context;
use super::piece::{Piece, Step};
use super::position::{Move, Place};
use super::task::Next;
use super::worker::Job;
use super::{decode, encode, with_rules};
use crate::desktop::notation::{Notation, Tameness};
use crate::misere::tame::misere_value;
use crate::{Answer, Convention, Game, Goal, Nimber, Outcome, Question};

impl Piece<'_> {
    pub fn tameness(self) -> Tameness {
        with_rules!(self.rules, N, rules => {
            decode(self.state).map_or(Tameness::Unknown, |position| N::tameness(rules, position))
        })
    }

    /// Only for a tame piece.
    pub fn is_fickle(self, nimber: u64) -> bool {
        nimber < 2 && self.tameness() != Tameness::FirmWithFormula
    }

    fn outcome_by_formula(self, convention: Convention) -> Option<Outcome> {
        with_rules!(self.rules, N, rules => {
            N::game(rules).known_outcome(decode(self.state)?, convention)
        })
    }

    /// Skips only steps that lead to a nimber above 1.
    fn next_step_to_small(self, after: Option<Step>, nimber: u64) -> Option<Step> {
        with_rules!(self.rules, N, rules => {
            let (position, after) = (decode(self.state)?, after.and_then(decode));
            N::game(rules).next_tame_candidate(position, after, Nimber::new(nimber)).map(encode)
        })
    }

    fn next_win_by_formula(self, after: Option<Step>, convention: Convention) -> Option<Step> {
        with_rules!(self.rules, N, rules => {
            let (game, position) = (N::game(rules), decode(self.state)?);
            game.next_candidate(position, after.and_then(decode), Goal::Win(convention), &[]).map(encode)
        })
    }
}

/// The way to the moves in one piece that win beside the rest of the sum.
#[derive(Clone, Copy)]
enum Way {
    /// They are those to this nimber.
    ToNimber(Nimber),
    /// They are those that would win alone, in this convention.
    Formula(Convention),
    /// They are those to misère value 1, and each option is solved to tell.
    EachOption,
}

/// A walk through the winning moves.
#[derive(Clone, Copy)]
pub(super) struct TameMoves {
    place: Option<Place>,
    last: Option<Step>,
    /// Set if only the first piece is looked at, without its nimber.
    alone_in: Option<Convention>,
}

/// The convention in which a piece's own outcome is the sum's, if the rest has nimber 0.
fn convention_beside(is_rest_fickle: bool) -> Convention {
    if is_rest_fickle { Convention::Misere } else { Convention::Normal }
}

/// The outcome and a winning move, if the hardest piece decides without its nimber. All other
/// pieces must have been added up.
pub(super) fn without_hardest(context: &Context<'_>) -> Option<(Outcome, TameMoves)> {
    let place = context.overview.hardest.filter(|_| context.totals.others == 0)?;
    let piece = context.stored.position().piece(place)?;
    if piece.tameness() != Tameness::FirmWithFormula {
        return None;
    }
    let convention = convention_beside(context.totals.firm_others == 0);
    let moves = TameMoves { place: Some(place), last: None, alone_in: Some(convention) };
    Some((piece.outcome_by_formula(convention)?, moves))
}

impl TameMoves {
    /// All pieces must have been added up.
    pub fn new(context: &Context<'_>) -> Self {
        Self { place: context.stored.position().next_live(None), last: None, alone_in: None }
    }

    fn way(&self, context: &Context<'_>, place: Place, piece: Piece<'_>) -> Way {
        if let Some(convention) = self.alone_in {
            return Way::Formula(convention);
        }
        let nimber = context.stored.position().stored_nimber(place);
        let rest = Nimber::new(context.totals.sum() ^ nimber);
        let is_rest_fickle = context.totals.firm() == usize::from(!piece.is_fickle(nimber));
        let target = misere_value(rest, is_rest_fickle);
        match piece.tameness() {
            // An option of nimber 0 or 1 is fickle, so the rest says whether the sum will be.
            Tameness::LikeNim => Way::ToNimber(target),
            _ if rest == Nimber::ZERO => Way::Formula(convention_beside(is_rest_fickle)),
            _ if is_rest_fickle => Way::EachOption,
            _ => Way::ToNimber(rest),
        }
    }

    fn leave(&mut self, context: &Context<'_>) -> Next {
        let next = context.stored.position().next_live(self.place);
        (self.place, self.last) = (next.filter(|_| self.alone_in.is_none()), None);
        Next::Again
    }

    fn current<'a>(&self, context: &'a Context<'_>) -> Option<(Place, Piece<'a>)> {
        Some((self.place?, context.stored.position().piece(self.place?)?))
    }

    pub fn advance(&mut self, context: &Context<'_>) -> Next {
        let Some((place, piece)) = self.current(context) else { return Next::NO_MOVE };
        match self.way(context, place, piece) {
            Way::ToNimber(target) => Next::Work(Job::Piece(place, None, Question::MovesTo(target))),
            Way::Formula(convention) => {
                self.last = piece.next_win_by_formula(self.last, convention);
                let Some(step) = self.last else { return self.leave(context) };
                Next::Yield(Move { place, step })
            }
            Way::EachOption => {
                let nimber = context.stored.position().stored_nimber(place);
                let Some(step) = piece.next_step_to_small(self.last, nimber) else {
                    return self.leave(context);
                };
                Next::Work(Job::Piece(place, Some(step), Question::Nimber))
            }
        }
    }

    pub fn absorb(&mut self, context: &Context<'_>, answer: Answer<Step>) -> Next {
        let Some((place, piece)) = self.current(context) else { return Next::NO_MOVE };
        match answer {
            Answer::Move(Some(step)) => Next::Yield(Move { place, step }),
            Answer::Nimber(nimber) => {
                self.last = piece
                    .next_step_to_small(self.last, context.stored.position().stored_nimber(place));
                let wins = |&step: &Step| {
                    let option = Piece { state: piece.state_after(step), ..piece };
                    misere_value(nimber, option.is_fickle(nimber.get())).get() == 1
                };
                self.last.filter(wins).map_or(Next::Again, |step| Next::Yield(Move { place, step }))
            }
            _ => self.leave(context),
        }
    }
}
