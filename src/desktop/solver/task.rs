//! Turns a question about a sum into questions about its pieces, and answers it in normal play.
//!
//! Each piece that is looked at costs a step, so a slice is short however many there are.

use super::tables::{Key, Tables};
use crate::answers::{Answer, Question};
use crate::desktop::position::{Move, Piece, Place, Position, Step};
use crate::desktop::room;
use crate::desktop::sliced::Slice;
use crate::rules::{Error, Goal, Nimber, Outcome};
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;

pub(super) type Answered = Result<Answer<Move>, Error>;

pub(super) const NO_MOVE: Answered = Ok(Answer::Move(None));

/// The nimbers that are found so far. They hold for every question about one position.
#[derive(Default)]
pub(super) struct Nimbers {
    /// Those of the first live pieces, with 0 in the place of the hardest.
    others: Vec<Nimber>,
    sum_of_others: Nimber,
    hardest: Option<Nimber>,
    /// Those of the last value that was found infinite.
    pub exits: Vec<Nimber>,
}

impl Nimbers {
    /// The nimber of the live piece of this index. The hardest has 0 until it is solved.
    pub fn of_piece(&self, position: &Position, index: usize) -> Nimber {
        let hardest = self.hardest.filter(|_| Some(position.live[index]) == position.hardest);
        hardest.unwrap_or(self.others[index])
    }

    /// The position's nimber, once all are found.
    pub fn total(&self) -> Option<Nimber> {
        Some(self.hardest? ^ self.sum_of_others)
    }
}

/// What the work on one question has at hand.
pub(super) struct Task {
    pub position: Rc<Position>,
    pub nimbers: Rc<RefCell<Nimbers>>,
    pub tables: Rc<RefCell<Tables>>,
    pub slice: Rc<Slice<Answer<Move>>>,
    pub question: Question,
}

impl Task {
    /// Hands a move out, if all were asked for. Otherwise it is the answer, and is returned.
    pub async fn found(&self, place: Place, step: Step) -> Option<Answered> {
        let answer = Answer::Move(Some(Move { place, step }));
        if !self.question.wants_every_move() {
            return Some(Ok(answer));
        }
        self.slice.give(answer).await;
        None
    }

    /// The first answer of the key's engine; `None` if its game has no engine.
    pub async fn ask_engine(
        &self,
        key: Key,
        position: &[u8],
        question: Question,
    ) -> Option<Result<Answer<Step>, Error>> {
        loop {
            let started = self.tables.borrow_mut().take_up(key.clone())?.start(position, question);
            let answer =
                if let Err(error) = started { Err(error) } else { self.next_answer().await };
            if answer != Err(Error::OutOfMemory) || !self.tables.borrow_mut().clear_if_shared() {
                return Some(answer);
            }
        }
    }

    async fn next_answer(&self) -> Result<Answer<Step>, Error> {
        let step = |budget: &mut u32| {
            let mut tables = self.tables.borrow_mut();
            let poll = tables.in_use().step(budget)?;
            self.slice.progress.set(tables.in_use().progress().filter(|_| poll.is_pending()));
            Ok(poll)
        };
        self.slice.run(step).await
    }

    /// Asks about a piece of this place's rules. `None` if the game has no engine.
    async fn ask_about(
        &self,
        place: Place,
        piece: Piece<'_>,
        question: Question,
    ) -> Option<Result<Answer<Step>, Error>> {
        let key = Key::Piece(self.position.part(place).rules.clone());
        self.ask_engine(key, piece.state.map(u64::to_le_bytes).as_flattened(), question).await
    }

    /// The nimber of the piece in this place, or of an option of it.
    pub async fn solve(&self, place: Place, piece: Piece<'_>) -> Result<Nimber, Error> {
        if let Some(nimber) = piece.rules.known_nimber(piece.state) {
            self.slice.spend(1).await;
            return Ok(nimber);
        }
        // A formula fails only where the nimber is past `u64`.
        let answer = self.ask_about(place, piece, Question::Nimber).await.transpose()?;
        answer.and_then(Answer::nimber).ok_or(Error::NimberOverflow)
    }

    /// Puts a question to one piece, as if it were the whole position.
    pub async fn ask_piece(&self, place: Place, question: Question) -> Answered {
        let piece = self.position.piece(place);
        let Some(mut answer) = self.ask_about(place, piece, question).await.transpose()? else {
            return self.ask_formula(place, question).await;
        };
        while let Answer::Move(Some(step)) = answer {
            if let Some(last) = self.found(place, step).await {
                return last;
            }
            answer = self.next_answer().await?;
        }
        Ok(answer.map(|step| Move { place, step }))
    }

    /// The same in a game that knows every nimber.
    async fn ask_formula(&self, place: Place, question: Question) -> Answered {
        let (piece, target) = (self.position.piece(place), question.target());
        // A nimber past `u64` is not the target, and its formula goes by its low bits.
        let nimber = self.solve(place, piece).await.ok();
        if let Question::Outcome(_) = question {
            return Ok(Answer::Outcome(nimber.map_or(Outcome::N, Nimber::outcome)));
        }
        let change = Goal::Change(nimber.unwrap_or_default() ^ target);
        for step in piece.candidates(change).take_while(|_| nimber != Some(target)) {
            if self.solve(place, piece.after(step)).await? == target
                && let Some(last) = self.found(place, step).await
            {
                return last;
            }
        }
        NO_MOVE
    }

    /// The nim-sum of all pieces but the hardest.
    pub async fn sum_of_others(&self) -> Result<Nimber, Error> {
        let (position, solved) = (&self.position, self.nimbers.borrow().others.len());
        room::reserve(&mut self.nimbers.borrow_mut().others, position.live.len())?;
        for &place in &position.live[solved..] {
            let nimber = if Some(place) == position.hardest {
                Nimber::ZERO
            } else {
                self.solve(place, position.piece(place)).await?
            };
            let mut nimbers = self.nimbers.borrow_mut();
            nimbers.others.push(nimber);
            nimbers.sum_of_others ^= nimber;
        }
        Ok(self.nimbers.borrow().sum_of_others)
    }

    /// The position's nimber.
    pub async fn sum(&self) -> Result<Nimber, Error> {
        let (others, known) = (self.sum_of_others().await?, self.nimbers.borrow().hardest);
        let hardest = match (known, self.position.hardest) {
            (None, Some(place)) => self.solve(place, self.position.piece(place)).await?,
            _ => known.unwrap_or_default(),
        };
        self.nimbers.borrow_mut().hardest = Some(hardest);
        Ok(others ^ hardest)
    }

    fn nimber_at(&self, index: usize) -> Nimber {
        self.nimbers.borrow().of_piece(&self.position, index)
    }

    /// Each live piece with that nimber.
    pub fn solved(&self) -> impl Iterator<Item = (Place, Nimber)> {
        self.position.live.iter().enumerate().map(|(index, &place)| (place, self.nimber_at(index)))
    }

    /// The nimber after a move. Solving its piece first leaves one table that holds every option.
    pub async fn option_nimber(&self, mv: Move) -> Result<Nimber, Error> {
        let (piece, sum) = (self.position.checked(mv)?, self.sum().await?);
        let own = self.nimber_at(self.position.live.partition_point(|&live| live < mv.place));
        Ok(sum ^ own ^ self.solve(mv.place, piece.after(mv.step)).await?)
    }

    pub async fn answer_in_normal_play(&self) -> Answered {
        let (question, others) = (self.question, self.sum_of_others().await?);
        let is_hardest_enough = match question {
            Question::Outcome(_) | Question::WinningMove(_) => others == Nimber::ZERO,
            Question::WinningMoves(_) => self.position.live.len() == 1,
            _ => false,
        };
        if let Some(hardest) = self.position.hardest.filter(|_| is_hardest_enough) {
            return self.ask_piece(hardest, question).await;
        }
        let sum = match (self.sum().await, question, self.position.hardest) {
            // A nimber past `u64` can fall to any other.
            (Err(Error::NimberOverflow), Question::Outcome(_), _) => {
                return Ok(Answer::Outcome(Outcome::N));
            }
            (Err(Error::NimberOverflow), Question::WinningMove(_), Some(hardest)) => {
                return self.move_to(hardest, others).await;
            }
            (sum, ..) => sum?,
        };
        match question {
            Question::Nimber => Ok(Answer::Nimber(sum)),
            Question::Outcome(_) => Ok(Answer::Outcome(sum.outcome())),
            _ if sum == question.target() => NO_MOVE,
            _ => self.find_moves(sum ^ question.target()).await,
        }
    }

    async fn find_moves(&self, change: Nimber) -> Answered {
        // A piece whose nimber must fall is sure to have a move, so one is sought in the cheapest.
        let mut cheapest = None;
        for (place, nimber) in self.solved().take_while(|_| !self.question.wants_every_move()) {
            let piece = self.position.piece(place);
            let cost = (nimber ^ change < nimber).then(|| piece.rules.bytes_needed(piece.state));
            cheapest = cheapest.into_iter().chain(cost.map(|cost| (cost, place, nimber))).min();
            self.slice.spend(1).await;
        }
        if let Some((_, place, nimber)) = cheapest {
            return self.move_to(place, nimber ^ change).await;
        }
        for (place, nimber) in self.solved() {
            let answer = self.move_to(place, nimber ^ change).await;
            if answer != NO_MOVE {
                return answer;
            }
        }
        NO_MOVE
    }

    /// One move of a piece to this nimber, or all of them if that is what the question wants.
    pub async fn move_to(&self, place: Place, target: Nimber) -> Answered {
        let is_list = self.question.wants_every_move();
        let question = if is_list { Question::MovesTo } else { Question::MoveTo };
        self.ask_piece(place, question(target)).await
    }
}
