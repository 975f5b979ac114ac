//! Turns a question about a sum into jobs on its pieces, and their answers into its own.

use super::position::{Move, Place, Position};
use super::rules::{Rules, Step, encode};
use super::worker::Job;
use crate::games::nim;
use crate::{Answer, Convention, Nimber, Outcome, Question};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asked {
    Position(Question),
    /// The nimber after this move.
    Option(Move),
}

#[derive(Clone, Copy)]
enum Stage {
    /// Finds this piece's nimber. The hardest comes last, as its outcome may be enough.
    Adding(Place),
    /// The other pieces change nothing, so this one's answer is the position's.
    Direct(Place, Question),
    /// Finds the nimber of what a move leaves of its piece.
    Option(Move),
    /// Looks for moves in this piece that change its nimber as the sum's must change.
    Seeking(Place),
    /// Searches the whole in misère play, after a move if one is given.
    Misere(Option<Move>),
    /// Misère Nim: the formula gives the moves that follow this one.
    NimMoves(nim::Summary, Option<Move>),
}

pub(super) struct Task {
    pub asked: Asked,
    stage: Stage,
    hardest: Place,
    /// Whether another piece than the hardest has a move.
    has_others: bool,
    /// Of the pieces so far.
    sum: u64,
}

/// What a task does next.
pub(super) enum Next {
    Work(Job),
    /// Hands out one of several moves.
    Yield(Move),
    Done(Answer<Move>),
}

const NO_MOVE: Next = Next::Done(Answer::Move(None));

fn known_nimber(position: Position<'_>, place: Place) -> Option<u64> {
    let part = position.part(place.part)?;
    let entry = part.entries.get(place.piece)?;
    if entry.is_solved == 1 {
        Some(entry.nimber)
    } else {
        (part.ruleset.rules()? == Rules::Nim).then_some(entry.state[0])
    }
}

impl Task {
    pub fn new(position: Position<'_>, asked: Asked) -> (Self, Next) {
        let live = || position.pieces().filter(|(_, piece)| !piece.is_over());
        let effort =
            |place: Place| position.part(place.part).map(|part| (part.header.bytes, part.entries[place.piece].state));
        let hardest = match asked {
            Asked::Option(mv) => mv.place,
            Asked::Position(_) => live().map(|(place, _)| place).max_by_key(|&place| effort(place)).unwrap_or_default(),
        };
        let mut task = Self { asked, stage: Stage::Misere(None), hardest, has_others: live().nth(1).is_some(), sum: 0 };
        let next = match task.question() {
            question @ (Question::Outcome(Convention::Misere)
            | Question::WinningMove(Convention::Misere)
            | Question::WinningMoves(Convention::Misere)) => {
                let nim = live().try_fold(nim::Summary::default(), |summary, (_, piece)| {
                    (piece.rules == Rules::Nim).then(|| summary.with(piece.state[0]))
                });
                task.begin_misere(position, question, nim)
            }
            _ => task.add_from(position, position.next_place(None)),
        };
        (task, next)
    }

    fn question(&self) -> Question {
        if let Asked::Position(question) = self.asked { question } else { Question::Nimber }
    }

    fn wants_every_move(&self) -> bool {
        matches!(self.question(), Question::WinningMoves(_) | Question::MovesTo(_))
    }

    /// What a move must change the nimber by.
    fn change(&self) -> u64 {
        match self.question() {
            Question::MoveTo(target) | Question::MovesTo(target) => self.sum ^ target.get(),
            _ => self.sum,
        }
    }

    fn enter(&mut self, position: Position<'_>, stage: Stage) -> Next {
        self.stage = stage;
        Next::Work(match stage {
            Stage::Adding(place) => Job::Piece(place, None, Question::Nimber),
            Stage::Direct(place, question) => Job::Piece(place, None, question),
            Stage::Option(mv) => Job::Piece(mv.place, Some(mv.step), Question::Nimber),
            Stage::Seeking(place) => {
                let target = Nimber::new(known_nimber(position, place).unwrap_or(0) ^ self.change());
                Job::Piece(
                    place,
                    None,
                    if self.wants_every_move() { Question::MovesTo(target) } else { Question::MoveTo(target) },
                )
            }
            Stage::Misere(mv) => Job::Misere(mv),
            Stage::NimMoves(summary, last) => return self.next_nim_move(position, summary, last),
        })
    }

    fn add_from(&mut self, position: Position<'_>, mut next: Option<Place>) -> Next {
        while let Some(place) = next {
            match known_nimber(position, place) {
                _ if place == self.hardest => {}
                Some(nimber) => self.sum ^= nimber,
                None => return self.enter(position, Stage::Adding(place)),
            }
            next = position.next_place(next);
        }
        let question = self.question();
        let is_enough = match question {
            Question::Outcome(_) | Question::WinningMove(_) => self.sum == 0,
            Question::WinningMoves(_) => !self.has_others,
            _ => false,
        };
        match known_nimber(position, self.hardest) {
            _ if is_enough => self.enter(position, Stage::Direct(self.hardest, question)),
            Some(nimber) => self.conclude(position, nimber),
            // Also for an option: solving its piece first leaves one table that holds them all.
            None => self.enter(position, Stage::Adding(self.hardest)),
        }
    }

    fn conclude(&mut self, position: Position<'_>, hardest_nimber: u64) -> Next {
        if let Asked::Option(mv) = self.asked {
            return self.enter(position, Stage::Option(mv));
        }
        self.sum ^= hardest_nimber;
        let change = self.change();
        match self.question() {
            Question::Nimber => Next::Done(Answer::Nimber(Nimber::new(self.sum))),
            Question::Outcome(_) => Next::Done(Answer::Outcome(Nimber::new(self.sum).outcome())),
            _ if change == 0 => NO_MOVE,
            _ => {
                // A piece whose nimber must fall is sure to have the move; the cheapest of them will do.
                let must_fall =
                    |&place: &Place| known_nimber(position, place).is_some_and(|nimber| nimber ^ change < nimber);
                let sure =
                    position.pieces().map(|(place, _)| place).filter(must_fall).filter(|_| !self.wants_every_move());
                let first = sure.min_by_key(|place| position.part(place.part).map(|part| part.header.bytes));
                self.enter(position, Stage::Seeking(first.unwrap_or_default()))
            }
        }
    }

    fn begin_misere(&mut self, position: Position<'_>, question: Question, nim: Option<nim::Summary>) -> Next {
        let has_own_method =
            position.piece(self.hardest).is_some_and(|piece| matches!(piece.rules, Rules::Wythoff | Rules::Chomp));
        match (nim, question) {
            (Some(summary), Question::Outcome(convention)) => Next::Done(Answer::Outcome(summary.outcome(convention))),
            (Some(summary), _) => self.enter(position, Stage::NimMoves(summary, None)),
            _ if has_own_method && !self.has_others => self.enter(position, Stage::Direct(self.hardest, question)),
            (_, Question::Outcome(_)) => self.enter(position, Stage::Misere(None)),
            _ => self.try_after(position, Place::default(), None),
        }
    }

    /// Searches the next move, from this piece and step on.
    fn try_after(&mut self, position: Position<'_>, place: Place, step: Option<Step>) -> Next {
        let mv = position.find_move(place, step, |piece, after| piece.next_misere_step(after));
        mv.map_or(NO_MOVE, |mv| self.enter(position, Stage::Misere(Some(mv))))
    }

    fn next_nim_move(&mut self, position: Position<'_>, summary: nim::Summary, last: Option<Move>) -> Next {
        let (place, step) = (last.map(|mv| mv.place).unwrap_or_default(), last.map(|mv| mv.step));
        let mv = position.find_move(place, step, |piece, after| {
            let count = summary.winning_take(piece.state[0], Convention::Misere)?;
            (after.is_none() && piece.rules == Rules::Nim).then(|| encode(nim::Take { heap: 0, count }))
        });
        self.stage = Stage::NimMoves(summary, mv);
        mv.map_or(NO_MOVE, |mv| self.found(mv))
    }

    fn found(&self, mv: Move) -> Next {
        if self.wants_every_move() { Next::Yield(mv) } else { Next::Done(Answer::Move(Some(mv))) }
    }

    /// Goes on after [`Next::Yield`].
    pub fn go_on(&mut self, position: Position<'_>) -> Next {
        let Stage::Misere(Some(mv)) = self.stage else { return self.enter(position, self.stage) };
        // A Nim heap has at most one winning move: of two, one would be an option of the other.
        let is_nim = position.piece(mv.place).is_some_and(|piece| piece.rules == Rules::Nim);
        self.try_after(position, mv.place, Some(if is_nim { encode(nim::Take { heap: 0, count: 1 }) } else { mv.step }))
    }

    /// Takes the open job's answer.
    pub fn absorb(&mut self, position: Position<'_>, answer: Answer<Step>) -> Next {
        match (self.stage, answer) {
            (Stage::Adding(place), Answer::Nimber(nimber)) if place == self.hardest => {
                self.conclude(position, nimber.get())
            }
            (Stage::Adding(place), _) => self.add_from(position, Some(place)),
            (_, Answer::Nimber(nimber)) => Next::Done(Answer::Nimber(nimber ^ Nimber::new(self.sum))),
            (Stage::Direct(place, _) | Stage::Seeking(place), Answer::Move(Some(step))) => {
                self.found(Move { place, step })
            }
            (Stage::Seeking(place), _) => {
                position.next_place(Some(place)).map_or(NO_MOVE, |place| self.enter(position, Stage::Seeking(place)))
            }
            (Stage::Misere(Some(mv)), Answer::Outcome(Outcome::N)) => self.try_after(position, mv.place, Some(mv.step)),
            (Stage::Misere(Some(mv)), _) => self.found(mv),
            (_, Answer::Outcome(outcome)) => Next::Done(Answer::Outcome(outcome)),
            (_, Answer::Move(_)) => NO_MOVE,
        }
    }
}
