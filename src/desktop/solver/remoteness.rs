//! Remoteness, and misère play with cycles, by the graph of the whole sum.
//!
//! Only order and finished pieces are dropped. Any other reduction may change how long play lasts.

use super::bag::{self, Bag, Groups, Item, NIM, OVERFLOWED};
use super::engine::{Engine, unpack};
use super::tables::Key;
use super::task::{Answered, NO_MOVE, Task};
use crate::answers::{Answer, Question};
use crate::desktop::position::{AnyRules, MOST_RULESETS, Move, Piece, Position, Step};
use crate::graph::GameGraph;
use crate::rules::games::nim::Nim;
use crate::rules::{Convention, Error, Game, Remoteness};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::task::Poll;

/// The game of one position's parts.
#[derive(Clone, PartialEq)]
pub(super) struct PlainSum {
    /// Those after Nim's.
    rules: Vec<Rc<dyn AnyRules>>,
    convention: Convention,
}

/// Nim's number here. Under the usual one, two heaps of 1 would cancel.
const PLAIN_NIM: u8 = NIM + 1;

impl PlainSum {
    fn piece(&self, item: Item) -> Piece<'_> {
        let index = usize::from(item.rules - PLAIN_NIM).checked_sub(1);
        Piece { rules: index.map_or(&Nim::<1>, |index| &*self.rules[index]), state: item.state }
    }

    fn number(&self, piece: Piece<'_>) -> u8 {
        let index = self.rules.iter().position(|rules| **rules == *piece.rules);
        index.map_or(PLAIN_NIM, |index| PLAIN_NIM + 1 + index as u8)
    }

    /// The position, or where a move leads, as a bag.
    fn bag(&self, position: &Position, played: Option<Move>) -> Option<Bag> {
        let mut groups = Groups::of(&[]);
        for &place in &position.live {
            let piece = position.piece(place);
            match played.filter(|mv| mv.place == place) {
                Some(mv) => add(&mut groups, self.number(piece), piece.play(mv.step))?,
                None => add(&mut groups, self.number(piece), [piece].into_iter())?,
            }
        }
        groups.pack()
    }

    pub fn engine(self, limit: usize) -> Box<dyn Engine> {
        let convention = self.convention;
        Box::new(GraphEngine { graph: GameGraph::new(self, convention, limit), retry: None })
    }
}

/// `None` if a state or the bag has no room for what play has made.
fn add<'a>(
    groups: &mut Groups,
    rules: u8,
    mut pieces: impl Iterator<Item = Piece<'a>>,
) -> Option<()> {
    pieces.try_for_each(|piece| {
        (piece.rules.check(piece.state) != Err(Error::TooManyParts)).then_some(())?;
        // Alone, a finished piece does no harm, and to ask about it is slow in a large graph.
        if !groups.is_empty() && piece.is_over() {
            Some(())
        } else {
            groups.insert(Item { rules, state: piece.state })
        }
    })
}

impl Game for PlainSum {
    type Position = Bag;
    /// The group's index, and the step in one of its pieces.
    type Move = (u8, Step);

    fn next_move(&self, bag: Bag, after: Option<(u8, Step)>) -> Option<(u8, Step)> {
        bag::next_move(&bag, after, |item, after| self.piece(item).next_step(after))
    }

    fn play(&self, bag: Bag, (index, step): (u8, Step)) -> Bag {
        let played = || {
            let mut groups = Groups::of(&bag);
            let item = groups.take_from(index.into())?;
            add(&mut groups, item.rules, self.piece(item).play(step))?;
            groups.pack()
        };
        played().unwrap_or(OVERFLOWED)
    }

    fn check(&self, bag: Bag) -> Result<(), Error> {
        bag::check(&bag)
    }
}

/// Answers any question with the remoteness.
struct GraphEngine {
    graph: GameGraph<PlainSum>,
    /// The position, if earlier ones take memory that it may need.
    retry: Option<Bag>,
}

impl Engine for GraphEngine {
    fn start(&mut self, position: &[u8], _: Question) -> Result<(), Error> {
        let bag = unpack(position)?;
        self.graph.start(bag);
        self.retry = (self.graph.count() > 0).then_some(bag);
        Ok(())
    }

    fn step(&mut self, budget: &mut u32) -> Result<Poll<Answer<Step>>, Error> {
        match (self.graph.step_within(budget), self.retry) {
            (Err(Error::OutOfMemory), Some(bag)) => {
                self.start(&bag, Question::Nimber).map(|()| Poll::Pending)
            }
            (poll, _) => Ok(poll?.map(Answer::Remoteness)),
        }
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}

/// Memory that the graph is sure to take, so that a game which is far too large is refused at once.
fn least_bytes(position: &Position) -> u64 {
    /// A sweep's table has a few bytes for each position, where the graph has at least these.
    const POSITION_BYTES: u64 = 28;
    const GRAPH_TO_SWEEP: u64 = 4;
    let Some(piece) = position.hardest.map(|place| position.piece(place)) else { return 0 };
    match piece.nim_size() {
        Some(size) => size.saturating_mul(POSITION_BYTES),
        None if piece.rules.is_searched() || piece.rules.on_heaps().is_some() => 0,
        None => piece.rules.bytes_needed(piece.state).saturating_mul(GRAPH_TO_SWEEP),
    }
}

impl Task {
    /// That of the position, or of where a move leads.
    pub async fn remoteness(&self, played: Option<Move>) -> Result<Remoteness, Error> {
        let (position, convention) = (&self.position, self.question.convention());
        if least_bytes(position) > self.tables.borrow().limit.max(1 << 20) as u64 {
            return Err(Error::OutOfMemory);
        }
        let sum = PlainSum { rules: position.rulesets.clone(), convention };
        let bag = sum.bag(position, played).filter(|_| sum.rules.len() <= MOST_RULESETS);
        let bag = bag.ok_or(position.explain(Error::TooManyParts))?;
        let answer = self.ask_engine(Key::Graph(sum), &bag, self.question).await.transpose();
        answer
            .map_err(|error| position.explain(error))?
            .and_then(Answer::remoteness)
            .ok_or(Error::Idle)
    }

    /// Who wins, or the winning moves. The first is the shortest, and so makes progress.
    pub async fn answer_by_remoteness(&self) -> Answered {
        let own = self.remoteness(None).await?;
        if let Question::Outcome(_) = self.question {
            return own.outcome().map(Answer::Outcome).ok_or(Error::Drawn);
        } else if !matches!(own, Remoteness::Win(_)) {
            return NO_MOVE;
        }
        let shortest = self.moves_worth(|worth| worth == own).await;
        if shortest != NO_MOVE {
            return shortest;
        }
        self.moves_worth(|worth| Remoteness::Draw < worth && worth < own).await
    }

    pub async fn drawing_move_by_remoteness(&self) -> Answered {
        if self.remoteness(None).await? != Remoteness::Draw {
            return NO_MOVE;
        }
        self.moves_worth(|worth| worth == Remoteness::Draw).await
    }

    async fn moves_worth(&self, is_wanted: impl Fn(Remoteness) -> bool) -> Answered {
        for mv in self.position.moves() {
            if is_wanted(self.remoteness(Some(mv)).await?.for_mover())
                && let Some(last) = self.found(mv.place, mv.step).await
            {
                return last;
            }
        }
        NO_MOVE
    }
}
