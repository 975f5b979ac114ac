//! The solver for a sum of any games.
//!
//! In normal play, `task` has an `engine` solve each piece, and adds the nimbers. Misère play has
//! no nimbers to add: `whole` searches the sum as one game, unless `tame` or `quotient` can answer.
//! Where play need not end, `cycles` and `remoteness` take their places.

pub(super) mod bag;
mod cycles;
pub(super) mod engine;
mod genus;
mod opponent;
mod quotient;
mod remoteness;
pub(super) mod shared;
mod tables;
mod tame;
mod task;
mod whole;
mod working;

pub(super) use engine::Engine;
pub use genus::{Genus, GenusFinder};
pub use opponent::Opponent;
pub use working::Working;

use super::games::dag::SOLVES_CYCLES;
use super::notation::ParseError;
use super::position::{Move, Position};
use super::sliced::Sliced;
use crate::answers::{Answer, Question};
use crate::play::yielding::{in_slices, ready_on_error};
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::{Convention, Error, Nimber, Outcome, Progress, Remoteness};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::pin::Pin;
use core::task::Poll;
use quotient::{Covering, Given};
use tables::Tables;
use task::{Answered, Nimbers, Task};

/// Loads one position at a time and answers questions about it, as the typed
/// [`Solver`](crate::Solver) does.
///
/// It allocates its tables as it needs them. Those of the last few games outlast
/// [`load`](Self::load), so many positions of one game cost about as much as the largest. With the
/// feature `threads`, it shares hard work among the threads of the `rayon` pool that it is called in.
pub struct Solver {
    position: Rc<Position>,
    nimbers: Rc<RefCell<Nimbers>>,
    tables: Rc<RefCell<Tables>>,
    given: Option<Given>,
    open: Option<(Asked, Sliced<Answer<Move>>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Asked {
    Position(Question),
    /// The nimber after this move.
    Option(Move),
    MisereValue,
    Remoteness(Convention),
    DrawingMove(Convention),
}

/// The misère quotient that would solve a position; see [`Solver::wanted_quotient`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WantedQuotient<'a> {
    /// The position's one heap game.
    pub rules: HeapRules<'a>,
    /// Its largest heap.
    pub last_heap: u64,
    /// The largest Nim heap beside those.
    pub last_nim_heap: u64,
    /// Whether a ready-made quotient gives the outcome already.
    pub is_ready_made: bool,
}

async fn answer(task: Task, asked: Asked, given: Option<Given>) -> Answered {
    let position = &task.position;
    let hardest = position.hardest.map(|place| (place, position.piece(place).rules));
    match (asked, hardest) {
        _ if position.parts.is_empty() => return Err(Error::InvalidPosition),
        _ if position.has_cycles() || matches!(asked, Asked::Remoteness(_)) => {
            // Behind a pointer, or a microcontroller would link it all the same.
            let work: Pin<Box<dyn Future<Output = Answered>>> = match asked {
                _ if SOLVES_CYCLES => Box::pin(answer_by_graph(task, asked)),
                Asked::Remoteness(_) => return Err(Error::NotCovered),
                _ => return Err(Error::Cycle),
            };
            return work.await;
        }
        (Asked::DrawingMove(_), _) => return task::NO_MOVE,
        (Asked::Option(mv), _) => return task.option_nimber(mv).await.map(Answer::Nimber),
        (Asked::Position(question), _) if question.convention() == Convention::Normal => {
            return task.answer_in_normal_play().await;
        }
        _ if position.is_tame => return task.answer_by_tame_rule().await,
        (Asked::Position(question), Some((place, rules)))
            if position.live.len() == 1 && rules.has_misere_method() =>
        {
            return task.ask_piece(place, question).await;
        }
        _ => {}
    }
    let ready_made = || Covering::ready_made(hardest?.1);
    if let Some(covering) = given.as_ref().and_then(Covering::given).or_else(ready_made)
        && let Some(answer) = task.answer_by_quotient(covering).await
    {
        return answer;
    }
    task.answer_by_search(given).await.map_err(|error| position.explain(error))
}

async fn answer_by_graph(task: Task, asked: Asked) -> Answered {
    match (asked, task.question.convention()) {
        (Asked::Remoteness(_), _) => task.remoteness(None).await.map(Answer::Remoteness),
        (Asked::MisereValue, _) => Err(Error::Cycle),
        (Asked::Option(mv), _) => task.nimber_with_cycles(Some(mv)).await,
        (Asked::DrawingMove(_), Convention::Normal) => task.drawing_move_with_cycles().await,
        (Asked::DrawingMove(_), Convention::Misere) => task.drawing_move_by_remoteness().await,
        (_, Convention::Normal) => task.answer_with_cycles().await,
        (_, Convention::Misere) => task.answer_by_remoteness().await,
    }
}

impl Solver {
    /// A solver with no position, whose tables may take so many bytes in all.
    pub fn new(most_bytes: usize) -> Self {
        let (position, nimbers, given, open) = Default::default();
        Self { position, nimbers, tables: Rc::new(Tables::new(most_bytes).into()), given, open }
    }

    /// Reads a position in place of the last, and closes any open question. This is not sliced: it
    /// takes time in proportion to the position's size.
    ///
    /// # Errors
    /// If the text is not a position, or is past a limit. The solver then has no position.
    pub fn load(&mut self, text: &str) -> Result<(), ParseError> {
        self.set_position(Position::default());
        text.parse().map(|position| self.set_position(position))
    }

    /// Takes a position in place of the last, and closes any open question.
    pub fn set_position(&mut self, position: Position) {
        (self.position, self.nimbers) = (position.into(), Rc::default());
        (self.given, self.open) = (None, None);
    }

    /// The loaded position. With none, it has no moves and prints as nothing.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The quotient to find for misère play, if the position is one heap game that is not tame, and
    /// perhaps Nim heaps.
    pub fn wanted_quotient(&self) -> Option<WantedQuotient<'_>> {
        let (mut rules, mut last_heap, mut last_nim_heap) = (None, 0, 0);
        for piece in self.position.live.iter().map(|&place| self.position.piece(place)) {
            match piece.nim_size() {
                Some(size) => last_nim_heap = size.max(last_nim_heap),
                None if *rules.get_or_insert(piece.rules) != piece.rules => return None,
                None => last_heap = last_heap.max(piece.state[0]),
            }
        }
        let rules = rules.filter(|_| !self.position.is_tame)?;
        let is_ready_made = rules.quotient().is_some_and(|ready| {
            last_heap <= ready.last_heap() && ready.nim_element(last_nim_heap).is_some()
        });
        Some(WantedQuotient { rules: rules.heap_rules()?, last_heap, last_nim_heap, is_ready_made })
    }

    /// Uses a quotient that `build::HeapQuotientFinder` found, until the next position is loaded.
    /// It closes any open question.
    ///
    /// # Errors
    /// [`Error::WrongTable`] unless the bytes are the quotient of one of the position's games.
    pub fn use_quotient(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let table = HeapQuotient::from_bytes(bytes).ok_or(Error::WrongTable)?;
        let mut rulesets = self.position.rulesets.iter();
        let rules = rulesets.find(|rules| rules.heap_rules().is_some_and(|own| table.is_for(own)));
        self.given = Some((rules.ok_or(Error::WrongTable)?.clone(), bytes.into()));
        self.open = None;
        Ok(())
    }

    fn open(&mut self, asked: Asked) {
        let question = match asked {
            Asked::Position(question) => question,
            Asked::Remoteness(play) | Asked::DrawingMove(play) => Question::WinningMove(play),
            Asked::Option(_) | Asked::MisereValue => Question::Nimber,
        };
        let (position, nimbers) = (self.position.clone(), self.nimbers.clone());
        let task = |slice| Task { position, nimbers, tables: self.tables.clone(), slice, question };
        self.open =
            Some((asked, Sliced::new(|slice| answer(task(slice), asked, self.given.clone()))));
    }

    /// Opens a question for [`step`](Self::step) to work on, in place of any that is open.
    pub fn start(&mut self, question: Question) {
        self.open(Asked::Position(question));
    }

    /// Opens the question of the nimber that a move leads to.
    pub fn start_option(&mut self, mv: Move) {
        self.open(Asked::Option(mv));
    }

    /// Opens the question of the [`misere_value`](Self::misere_value). It is answered as a nimber.
    pub fn start_misere_value(&mut self) {
        self.open(Asked::MisereValue);
    }

    /// Opens the question of the [`remoteness`](Self::remoteness).
    pub fn start_remoteness(&mut self, convention: Convention) {
        self.open(Asked::Remoteness(convention));
    }

    fn is_asking(&self, wanted: Asked) -> bool {
        matches!(&self.open, Some((asked, work)) if *asked == wanted && work.is_open())
    }

    /// Works on the open question for about `budget` steps; see [`crate::Solver::step`].
    ///
    /// # Errors
    /// Any [`Error`], which closes the question; [`Error::InvalidPosition`] if none is loaded.
    pub fn step(&mut self, budget: u32) -> Result<Poll<Answer<Move>>, Error> {
        self.step_within(&mut budget.max(1))
    }

    fn step_within(&mut self, budget: &mut u32) -> Result<Poll<Answer<Move>>, Error> {
        self.open.as_mut().ok_or(Error::Idle)?.1.step(budget)
    }

    /// Answers the open question, as [`crate::Solver::finish_async`] does.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(&mut self, budget: u32) -> impl Future<Output = Answered> {
        in_slices(move || ready_on_error(self.step(budget)))
    }

    /// How far the sweep that the open question waits for has come; `None` during a search.
    pub fn progress(&self) -> Option<Progress> {
        self.open.as_ref()?.1.progress()
    }

    /// Steps until there is an answer of the kind that `take` takes.
    fn ask<T>(&mut self, asked: Asked, take: fn(Answer<Move>) -> Option<T>) -> Result<T, Error> {
        self.open(asked);
        loop {
            if let Poll::Ready(Some(taken)) = self.step(u32::MAX)?.map(take) {
                return Ok(taken);
            }
        }
    }

    /// The position's nimber.
    ///
    /// # Errors
    /// If memory runs out or no position is loaded; see [`Error`]. With cycles, it may be
    /// [`Error::InfiniteValue`]: see [`exits`](Self::exits).
    pub fn nimber(&mut self) -> Result<Nimber, Error> {
        self.ask(Asked::Position(Question::Nimber), Answer::nimber)
    }

    /// After [`Error::InfiniteValue`], the rest of Smith's value: the Nim heaps beside which that
    /// position is won, in rising order. Beside any other it is drawn.
    pub fn exits(&self) -> Vec<Nimber> {
        self.nimbers.borrow().exits.clone()
    }

    /// How far the end is. It walks all that play can reach, which must fit the memory.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber); [`Error::NotCovered`] on a microcontroller.
    pub fn remoteness(&mut self, convention: Convention) -> Result<Remoteness, Error> {
        self.ask(Asked::Remoteness(convention), Answer::remoteness)
    }

    /// The position's misère value: 1 if it has no move, and else the mex of its options' values.
    /// It is 0 just if the position is lost in misère play.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber); [`Error::Cycle`] if play need not end.
    pub fn misere_value(&mut self) -> Result<Nimber, Error> {
        self.ask(Asked::MisereValue, Answer::nimber)
    }

    /// Who wins.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber); [`Error::Drawn`] if neither does.
    pub fn outcome(&mut self, convention: Convention) -> Result<Outcome, Error> {
        self.ask(Asked::Position(Question::Outcome(convention)), Answer::outcome)
    }

    /// One winning move; `None` if the position is lost or drawn, or the game is over. With cycles,
    /// a player who keeps to these moves comes to the end.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn winning_move(&mut self, convention: Convention) -> Result<Option<Move>, Error> {
        self.ask(Asked::Position(Question::WinningMove(convention)), |answer| Some(answer.mv()))
    }

    /// The nimber of the position that a move leads to.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber), or [`Error::IllegalMove`].
    pub fn option_nimber(&mut self, mv: Move) -> Result<Nimber, Error> {
        self.ask(Asked::Option(mv), Answer::nimber)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("position", &self.position).finish_non_exhaustive()
    }
}
