//! A sum of any pieces as one game, which is how misère play must be searched.
//!
//! Only reductions that hold in misère play are made: order does not matter, a finished piece is
//! dropped, a piece that any move ends is `*`, and `* + *` is 0.

use super::bag::{self, Bag, Groups, Item, NIM, OVERFLOWED, groups};
use super::engine::Owner;
use super::quotient::{Covering, Given};
use super::tables::Key;
use super::task::{Answered, NO_MOVE, Task};
use crate::answers::{Answer, Question};
use crate::desktop::position::{AnyRules, MOST_RULESETS, Piece, Reduced, Step};
use crate::rules::games::nim::Nim;
use crate::rules::games::nim::rules::Summary;
use crate::rules::value::quotient::Element;
use crate::rules::{Convention, Error, Game, Nimber, Outcome};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// The game of one position's parts.
#[derive(PartialEq)]
pub(super) struct Whole {
    /// Those after Nim's, in the order of their numbers in a bag.
    rules: Vec<Rc<dyn AnyRules>>,
    given: Option<Given>,
    /// Spares the other games the cost of asking.
    has_quotient: bool,
}

/// Visits each item that a piece comes to in a bag, until a visit gives `None`.
fn each_item(
    number: u8,
    piece: Piece<'_>,
    mut visit: impl FnMut(Item) -> Option<()>,
) -> Option<()> {
    piece.rules.reduce(piece.state, &mut |reduced| match reduced {
        Reduced::NimHeap(size) => visit(Item::nim_heap(size)),
        Reduced::Own(state) => visit(Item { rules: number, state }),
    })
}

/// Adds what a step leaves of a piece.
fn add_left(groups: &mut Groups, number: u8, piece: Piece<'_>, step: Step) -> Option<()> {
    piece.play(step).try_for_each(|left| each_item(number, left, |item| groups.insert(item)))
}

impl Whole {
    fn piece(&self, item: Item) -> Piece<'_> {
        let index = usize::from(item.rules).checked_sub(usize::from(NIM) + 1);
        Piece { rules: index.map_or(&Nim::<1>, |index| &*self.rules[index]), state: item.state }
    }

    /// The number of a piece's rules in a bag.
    fn number(&self, piece: Piece<'_>) -> u8 {
        let index = self.rules.iter().position(|rules| **rules == *piece.rules);
        index.map_or(NIM, |index| NIM + 1 + index as u8)
    }

    /// The misère outcome, once play has come down to pieces that one quotient covers.
    fn outcome_by_quotient(&self, bag: &Bag) -> Option<Outcome> {
        let outcome = |covering: Covering<'_>| {
            let product = groups(bag).try_fold(Element::IDENTITY, |product, group| {
                covering.times(product, self.piece(group.item), group.count)
            });
            Some(covering.outcome(product?))
        };
        self.given.as_ref().and_then(Covering::given).and_then(outcome).or_else(|| {
            let first = groups(bag).find(|group| group.item.rules != NIM)?;
            outcome(Covering::ready_made(self.piece(first.item).rules)?)
        })
    }
}

impl Owner for Whole {
    type Position = Bag;
    type Move = (u8, Step);

    /// About a million moves.
    const STACK_BYTES: u32 = 1 << 27;

    fn game(&self) -> impl Game<Position = Bag, Move = (u8, Step)> {
        self
    }

    fn as_step((_, step): (u8, Step)) -> Step {
        step
    }
}

impl Game for &Whole {
    type Position = Bag;
    /// The group's index, and the step in one of its pieces.
    type Move = (u8, Step);

    fn next_move(&self, bag: Bag, after: Option<(u8, Step)>) -> Option<(u8, Step)> {
        bag::next_move(&bag, after, |item, after| self.piece(item).next_misere_step(after))
    }

    fn play(&self, bag: Bag, (index, step): (u8, Step)) -> Bag {
        let played = || {
            let mut groups = Groups::of(&bag);
            let item = groups.take_from(index.into())?;
            add_left(&mut groups, item.rules, self.piece(item), step)?;
            groups.pack()
        };
        played().unwrap_or(OVERFLOWED)
    }

    fn check(&self, bag: Bag) -> Result<(), Error> {
        bag::check(&bag)
    }

    /// A quotient may cover the pieces. Nim heaps have their formula, and a lone piece its game's.
    fn known_outcome(&self, bag: Bag, convention: Convention) -> Option<Outcome> {
        if self.has_quotient
            && convention == Convention::Misere
            && let Some(outcome) = self.outcome_by_quotient(&bag)
        {
            return Some(outcome);
        }
        let (mut summary, mut groups) = (Summary::default(), groups(&bag).enumerate());
        while let Some((index, group)) = groups.next() {
            if group.item.rules != NIM {
                let (piece, is_alone) = (self.piece(group.item), index == 0 && group.count == 1);
                let outcome = is_alone.then(|| piece.rules.known_outcome(piece.state, convention));
                return outcome?.filter(|_| groups.next().is_none());
            }
            // Of equal heaps, only their parity matters, and whether there are any.
            summary = summary.with(group.item.state[0]);
            if group.count.is_multiple_of(2) {
                summary = summary.with(group.item.state[0]);
            }
        }
        Some(summary.outcome(convention))
    }
}

impl Task {
    pub async fn answer_by_search(&self, given: Option<Given>) -> Answered {
        let (position, rules) = (&self.position, self.position.rulesets.clone());
        if rules.len() > MOST_RULESETS {
            return Err(Error::TooManyParts);
        }
        let has_quotient = given.is_some() || rules.iter().any(|rules| rules.quotient().is_some());
        let (whole, mut all) = (Rc::new(Whole { rules, given, has_quotient }), Groups::of(&[]));
        for piece in position.live.iter().map(|&place| position.piece(place)) {
            let added = each_item(whole.number(piece), piece, |item| all.insert(item));
            added.ok_or(Error::TooManyParts)?;
            self.slice.spend(1).await;
        }
        match self.question {
            Question::Outcome(_) => self.search(&whole, all.pack()).await.map(Answer::Outcome),
            // The misère value is the size of the Nim heap beside which the position is lost.
            Question::Nimber => {
                let (mut size, mut bag) = (0, all.pack());
                while self.search(&whole, bag).await? == Outcome::N {
                    size += 1;
                    bag = all.packed_after(|groups| groups.insert(Item::nim_heap(size)));
                }
                Ok(Answer::Nimber(Nimber::new(size)))
            }
            _ => self.search_moves(&whole, &all).await,
        }
    }

    async fn search_moves(&self, whole: &Rc<Whole>, all: &Groups) -> Answered {
        for &place in &self.position.live {
            let (piece, mut last) = (self.position.piece(place), None);
            let number = whole.number(piece);
            while let Some(step) = piece.next_misere_step(last) {
                let option = all.packed_after(|groups| {
                    each_item(number, piece, |item| groups.remove(item))?;
                    add_left(groups, number, piece, step)
                });
                last = Some(step);
                if self.search(whole, option).await? == Outcome::N {
                    continue;
                } else if let Some(answer) = self.found(place, step).await {
                    return answer;
                } else if number == NIM {
                    // Of two winning moves in a Nim heap, one would be an option of the other.
                    break;
                }
            }
        }
        NO_MOVE
    }

    async fn search(&self, whole: &Rc<Whole>, bag: Option<Bag>) -> Result<Outcome, Error> {
        let (bag, question) =
            (bag.ok_or(Error::TooManyParts)?, Question::Outcome(Convention::Misere));
        let answer =
            self.ask_engine(Key::Whole(whole.clone()), &bag, question).await.transpose()?;
        answer.and_then(Answer::outcome).ok_or(Error::Idle)
    }
}
