//! Misère play where every piece is tame, and so the nimbers decide; see `rules::tame`.

use super::task::{Answered, NO_MOVE, Task};
use crate::answers::{Answer, Question};
use crate::desktop::position::Place;
use crate::rules::tame::misere_value;
use crate::rules::{Convention, Goal, Nimber, Outcome};

/// The convention in which a piece's own outcome is the sum's, if the rest has nimber 0.
const fn convention_beside(is_rest_fickle: bool) -> Convention {
    if is_rest_fickle { Convention::Misere } else { Convention::Normal }
}

impl Task {
    /// A question for the nimber asks for the misère value.
    pub async fn answer_by_tame_rule(&self) -> Answered {
        let (question, others, mut firm) = (self.question, self.sum_of_others().await?, 0);
        for (place, nimber) in self.solved() {
            let is_other = Some(place) != self.position.hardest;
            firm += usize::from(is_other && !self.is_fickle(place, nimber));
            self.slice.spend(1).await;
        }
        // A far Wythoff pair has an outcome, though its nimber may be out of reach.
        let convention = convention_beside(firm == 0);
        if let Some(hardest) = self.position.hardest.filter(|_| others == Nimber::ZERO)
            && let Some(outcome) = self.outcome_by_formula(hardest, convention)
        {
            match question {
                Question::Outcome(_) => return Ok(Answer::Outcome(outcome)),
                _ if outcome == Outcome::P => return self.answer_by_value(Nimber::ZERO),
                Question::WinningMoves(_) if self.position.live.len() > 1 => {}
                Question::Nimber => {}
                _ => return self.win_by_formula(hardest, convention).await,
            }
        }
        let sum = self.sum().await?;
        firm +=
            usize::from(self.position.hardest.is_some_and(|at| !self.is_fickle(at, sum ^ others)));
        let value = misere_value(sum, firm == 0);
        if value == Nimber::ZERO || matches!(question, Question::Nimber | Question::Outcome(_)) {
            return self.answer_by_value(value);
        }
        for (place, nimber) in self.solved() {
            let is_rest_fickle = firm == usize::from(!self.is_fickle(place, nimber));
            let answer = self.win_in(place, nimber, (sum ^ nimber, is_rest_fickle)).await;
            if answer != NO_MOVE {
                return answer;
            }
            self.slice.spend(1).await;
        }
        NO_MOVE
    }

    /// If a move is asked for, the value must be 0.
    pub fn answer_by_value(&self, misere_value: Nimber) -> Answered {
        match self.question {
            Question::Nimber => Ok(Answer::Nimber(misere_value)),
            Question::Outcome(_) => Ok(Answer::Outcome(misere_value.outcome())),
            _ => NO_MOVE,
        }
    }

    fn is_fickle(&self, place: Place, nimber: Nimber) -> bool {
        let piece = self.position.piece(place);
        piece.rules.is_fickle(piece.state, nimber)
    }

    fn outcome_by_formula(&self, place: Place, convention: Convention) -> Option<Outcome> {
        let piece = self.position.piece(place);
        piece.rules.known_outcome(piece.state, convention)
    }

    /// The moves in one piece that win beside the rest of the sum.
    async fn win_in(&self, place: Place, nimber: Nimber, rest: (Nimber, bool)) -> Answered {
        let ((rest, is_rest_fickle), piece) = (rest, self.position.piece(place));
        let convention = convention_beside(is_rest_fickle);
        if rest == Nimber::ZERO && self.outcome_by_formula(place, convention).is_some() {
            return self.win_by_formula(place, convention).await;
        } else if !is_rest_fickle {
            return self.move_to(place, rest).await;
        }
        // The option's misère value must be the rest's nimber, so its own nimber is 0 or 1.
        for step in piece.candidates(Goal::TameChange(nimber)) {
            let option = piece.after(step);
            let nimber = self.solve(place, option).await?;
            if misere_value(nimber, option.rules.is_fickle(option.state, nimber)) == rest
                && let Some(last) = self.found(place, step).await
            {
                return last;
            }
        }
        NO_MOVE
    }

    async fn win_by_formula(&self, place: Place, convention: Convention) -> Answered {
        let piece = self.position.piece(place);
        for step in piece.candidates(Goal::Win(convention)) {
            self.slice.spend(1).await;
            if piece.rules.known_outcome(piece.after(step).state, convention) == Some(Outcome::P)
                && let Some(last) = self.found(place, step).await
            {
                return last;
            }
        }
        NO_MOVE
    }
}
