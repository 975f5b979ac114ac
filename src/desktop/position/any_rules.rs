//! The rules of whichever game, behind a pointer.

use super::{Notation, Pieces, Shown, State, Step, decode, encode};
use crate::desktop::games::braces::Braces;
use crate::desktop::games::dag::{NamedGraph, SolvedGraph};
use crate::desktop::games::heaps::{HeapNotation, Rules};
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::solver::Engine;
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::games::heaps::rules::Takes;
use crate::rules::games::heaps::{HeapRules, Period};
use crate::rules::games::nim::Nim;
use crate::rules::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Need};
use crate::rules::{Nimber, Outcome, Settings};
use alloc::boxed::Box;
use alloc::rc::Rc;
use core::any::{Any, TypeId};
use core::fmt::{self, Formatter};
use core::hash::Hasher;

/// What a piece comes to in a misère sum.
pub(crate) enum Reduced {
    NimHeap(u64),
    Own(State),
}

/// Is told each of those, until it gives `None`.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Reduced) -> Option<()>;

/// Declares each method once, for the trait and for its one `impl`.
macro_rules! any_rules {
    ($($(#[$doc:meta])* fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {
        /// A [`Notation`] and its [`Game`], on positions and moves as plain words.
        pub(crate) trait AnyRules: Any {
            $($(#[$doc])* fn $name($($arguments)*) $(-> $result)?;)*
        }

        impl<N: Notation> AnyRules for N {
            $(fn $name($($arguments)*) $(-> $result)? $body)*
        }
    };
}

any_rules! {
    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_rules(&self, hasher: &mut dyn Hasher) {
        self.hash(&mut &mut *hasher);
    }

    fn is_nim(&self) -> bool {
        TypeId::of::<N>() == TypeId::of::<Nim<1>>()
    }

    fn next_step(&self, state: State, after: Option<Step>) -> Option<Step> {
        self.game().next_move(decode(state)?, after.and_then(decode)).map(encode)
    }

    fn next_candidate(&self, state: State, after: Option<Step>, goal: Goal, table: &[u8])
        -> Option<Step>
    {
        self.game().next_candidate(decode(state)?, after.and_then(decode), goal, table).map(encode)
    }

    fn is_legal(&self, state: State, step: Step) -> bool {
        decode(state).zip(decode(step)).is_some_and(|(at, mv)| self.game().is_legal(at, mv))
    }

    fn play(&self, state: State, step: Step) -> State {
        decode(state).zip(decode(step)).map_or(state, |(at, mv)| encode(self.game().play(at, mv)))
    }

    fn check(&self, state: State) -> Result<(), Error> {
        self.game().check(decode(state).ok_or(Error::InvalidPosition)?)
    }

    fn nth_piece(&self, left: State, index: usize) -> Option<State> {
        N::nth_piece(self, decode(left)?, index).map(encode)
    }

    fn known_nimber(&self, state: State) -> Option<Nimber> {
        self.game().known_nimber(decode(state)?)
    }

    fn known_outcome(&self, state: State, convention: Convention) -> Option<Outcome> {
        self.game().known_outcome(decode(state)?, convention)
    }

    fn is_tame(&self, state: State) -> bool {
        decode(state).and_then(|at| self.game().is_tame(at)) == Some(true)
    }

    fn is_fickle(&self, state: State, nimber: Nimber) -> bool {
        decode(state).is_some_and(|at| self.game().is_fickle_part(at, nimber))
    }

    fn memory_to_lend(&self, state: State, need: Need) -> Option<MemoryNeeded> {
        self.game().memory_to_lend(decode(state)?, need, Machine::THIS)
    }

    fn is_searched(&self) -> bool {
        prunes(&self.game())
    }

    /// Visits each of a piece's connected parts, as a misère search keeps it.
    fn reduce(&self, state: State, visit: Visit<'_>) -> Option<()> {
        reduce(self, decode(state)?, visit)
    }

    fn convention(&self) -> Convention {
        N::CONVENTION
    }

    fn has_names(&self) -> bool {
        N::has_names(self)
    }

    fn is_too_large_to_search(&self) -> bool {
        N::is_too_large_to_search(self)
    }

    fn has_misere_method(&self) -> bool {
        N::HAS_MISERE_METHOD
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        N::engine(self, limit)
    }

    fn quotient(&self) -> Option<&'static HeapQuotient<'static>> {
        N::quotient(self)
    }

    fn place_in_quotient(&self, state: State) -> Option<u64> {
        N::place_in_quotient(decode(state)?)
    }

    fn last_alike(&self, step: Step, period: Period) -> Option<Step> {
        N::last_alike(decode(step)?, period).map(encode)
    }

    fn write_rules(&self, f: &mut Formatter<'_>, name: &str) -> fmt::Result {
        N::write_rules(self, f, name)
    }

    fn write(&self, f: &mut Formatter<'_>, part: Shown<'_>) -> fmt::Result {
        N::write(f, &Pieces::new(self, part).ok_or(fmt::Error)?)
    }

    fn draw(&self, f: &mut Formatter<'_>, part: Shown<'_>) -> fmt::Result {
        N::draw(f, &Pieces::new(self, part).ok_or(fmt::Error)?)
    }

    fn write_move(&self, f: &mut Formatter<'_>, part: Shown<'_>, mv: (usize, Step)) -> fmt::Result {
        let (pieces, typed) = Pieces::new(self, part).zip(decode(mv.1)).ok_or(fmt::Error)?;
        N::write_move(f, &pieces, (mv.0, typed))
    }

    fn read_move(&self, words: MoveWords, part: Shown<'_>) -> Option<(usize, Step)> {
        N::read_move(words, &Pieces::new(self, part)?).map(|(index, mv)| (index, encode(mv)))
    }
}

impl dyn AnyRules {
    /// The least memory for a piece's nimber, which also tells how hard that is.
    pub fn bytes_needed(&self, state: State) -> u64 {
        self.memory_to_lend(state, Need::Nimber).map_or(0, |needed| needed.least)
    }

    /// The rules, if this is a game on heaps.
    pub fn on_heaps(&self) -> Option<Rules<'_>> {
        (self as &dyn Any).downcast_ref().map(HeapNotation::rules)
    }

    /// Whether a move can leave several pieces, which the text shows in any order.
    pub fn falls_apart(&self) -> bool {
        self.on_heaps().is_some_and(|rules| !rules.is_subtraction())
            || (self as &dyn Any).is::<Braces>()
    }

    /// The graph, if this is a game of tokens on one.
    pub fn on_graph(&self) -> Option<&SolvedGraph> {
        (self as &dyn Any).downcast_ref().map(|graph: &NamedGraph| &graph.solved)
    }

    pub fn heap_rules(&self) -> Option<HeapRules<'_>> {
        if let Rules::Heaps(rules) = self.on_heaps()? { Some(rules) } else { None }
    }
}

impl PartialEq for dyn AnyRules {
    fn eq(&self, other: &Self) -> bool {
        // Rules of no size may all lie at one address.
        let is_one = core::ptr::addr_eq(self, other) && self.type_id() == other.type_id();
        is_one || self.is_same(other)
    }
}

const fn prunes<G: Game>(_: &G) -> bool {
    G::PRUNE
}

/// Only reductions that hold in misère play are made: a finished piece is dropped, and a piece that
/// any move ends is `*`.
fn reduce<N: Notation>(rules: &N, position: N::Position, visit: Visit<'_>) -> Option<()> {
    let game = rules.game();
    // A state of fixed size may have no room for what play has made of it.
    (game.check(position) != Err(Error::TooManyParts)).then_some(())?;
    if let Some(size) = N::as_nim_heap(position) {
        return if size == 0 { Some(()) } else { visit(Reduced::NimHeap(size)) };
    }
    let (mut rest, mut held) = (Some(position), None);
    while let Some(whole) = rest {
        let halves = game.split(whole);
        let part = game.canonical(halves.map_or(whole, |(part, _)| part));
        rest = halves.map(|(_, rest)| rest);
        if game.next_move(part, None).is_none() {
            continue;
        } else if is_star(&game, part, rules.first_move_leaves_most()) {
            visit(Reduced::NimHeap(1))?;
        } else if let Some(joined) = held.and_then(|held| N::rejoin(held, part)) {
            held = Some(joined);
        } else if let Some(earlier) = held.replace(part) {
            visit(Reduced::Own(encode(earlier)))?;
        }
    }
    held.map_or(Some(()), |last| visit(Reduced::Own(encode(last))))
}

/// Whether every move ends the game. A wrong "no" only costs time, so few moves are looked at.
fn is_star<G: Game>(game: &G, position: G::Position, is_first_enough: bool) -> bool {
    const MOST_MOVES: usize = 64;
    let ends = |mv| game.next_move(game.play(position, mv), None).is_none();
    let mut moves = game.moves(position);
    if is_first_enough {
        return moves.next().is_some_and(ends);
    }
    moves.by_ref().take(MOST_MOVES).all(ends) && moves.next().is_none()
}
