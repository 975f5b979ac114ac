//! One compiled solver for several games, which it calls through a pointer.
//!
//! Each copy of the solver takes 9 KB of flash and seconds to compile. A game gets one of its own
//! only where a desktop spends its time in the search.

use super::engine::{Engine, Owner, typed};
use crate::desktop::position::{AnyRules, Notation, State, Step, decode, encode};
use crate::rules::memory::pack;
use crate::rules::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need};
use crate::rules::{Nimber, Outcome, Pack, Settings, Swept};
use alloc::{boxed::Box, rc::Rc};
use core::marker::PhantomData;

/// The engine of a game with a sweep.
pub(crate) fn swept<N: Notation>(rules: Rc<N>, limit: usize) -> Option<Box<dyn Engine>> {
    Shared::<[u64; 2], [u64; 2], false>::engine(rules, limit)
}

/// The engine of a game that [prunes](Game::PRUNE), on up to 64 cells.
pub(crate) fn pruned<N: Notation>(rules: Rc<N>, limit: usize) -> Option<Box<dyn Engine>> {
    if const { Machine::THIS.is_small() } {
        pruned_slowly(rules, limit)
    } else {
        typed(rules, limit)
    }
}

/// The same where its speed matters little.
pub(crate) fn pruned_slowly<N: Notation>(rules: Rc<N>, limit: usize) -> Option<Box<dyn Engine>> {
    Shared::<u64, u32, true>::engine(rules, limit)
}

/// What the solver asks of a game beside [`AnyRules`]. The other games need not link it.
trait SolverRules: AnyRules {
    fn split(&self, state: State) -> Option<(State, State)>;
    fn canonical(&self, state: State) -> Option<State>;
    fn part_cost(&self, state: State) -> Option<u32>;
    fn move_cost(&self, state: State, step: Step) -> Option<u32>;
    fn sweep(&self, at: State, need: Need, table: &mut [u8], budget: &mut u32) -> Sweeping;
}

type Sweeping = Result<Swept, Error>;

impl<N: Notation> SolverRules for N {
    fn split(&self, state: State) -> Option<(State, State)> {
        self.game().split(decode(state)?).map(|(part, rest)| (encode(part), encode(rest)))
    }

    fn canonical(&self, state: State) -> Option<State> {
        Some(encode(self.game().canonical(decode(state)?)))
    }

    fn part_cost(&self, state: State) -> Option<u32> {
        Some(self.game().part_cost(decode(state)?))
    }

    fn move_cost(&self, state: State, step: Step) -> Option<u32> {
        Some(self.game().move_cost(decode(state)?, decode(step)?))
    }

    fn sweep(&self, at: State, need: Need, table: &mut [u8], budget: &mut u32) -> Sweeping {
        let position = decode(at).ok_or(Error::InvalidPosition)?;
        self.game().sweep(Machine::THIS, position, need, table, budget)
    }
}

/// Any game whose packed positions fit the integers `P`, and whose moves fit `M`.
struct Shared<P, M, const PRUNE: bool>(Rc<dyn SolverRules>, PhantomData<(P, M)>);

trait Integers: Pack + Default + 'static {}

impl<T: Pack + Default + 'static> Integers for T {}

fn narrow<T: Integers, const WORDS: usize>(words: [u64; WORDS]) -> T {
    decode(words).unwrap_or_default()
}

impl<P: Integers, M: Integers, const PRUNE: bool> Shared<P, M, PRUNE> {
    fn engine<N: Notation>(rules: Rc<N>, limit: usize) -> Option<Box<dyn Engine>> {
        assert!(pack::size::<N::Position>() <= pack::size::<P>());
        assert!(pack::size::<N::Move>() <= pack::size::<M>());
        typed(Rc::new(Self(rules, PhantomData)), limit)
    }
}

impl<P: Integers, M: Integers, const PRUNE: bool> Owner for Shared<P, M, PRUNE> {
    type Position = P;
    type Move = M;

    fn game(&self) -> impl Game<Position = P, Move = M> {
        self
    }

    fn as_step(mv: M) -> Step {
        encode(mv)
    }
}

impl<P: Integers, M: Integers, const PRUNE: bool> Game for &Shared<P, M, PRUNE> {
    type Position = P;
    type Move = M;

    const PRUNE: bool = PRUNE;
    const METHOD: Method<Self> = if PRUNE {
        Method::NOT_TAME
    } else {
        Method::<Self> { is_tame: |game, at| Some(game.0.is_tame(encode(at))), ..Method::SEARCH }
            .with_sweep(|game, _, at, need, table, budget| {
                game.0.sweep(encode(at), need, table, budget)
            })
    };

    fn next_move(&self, at: P, after: Option<M>) -> Option<M> {
        self.0.next_step(encode(at), after.map(encode)).map(narrow)
    }

    fn play(&self, at: P, mv: M) -> P {
        narrow(self.0.play(encode(at), encode(mv)))
    }

    fn is_legal(&self, at: P, mv: M) -> bool {
        self.0.is_legal(encode(at), encode(mv))
    }

    fn check(&self, at: P) -> Result<(), Error> {
        self.0.check(encode(at))
    }

    fn split(&self, at: P) -> Option<(P, P)> {
        self.0.split(encode(at)).map(|(part, rest)| (narrow(part), narrow(rest)))
    }

    fn canonical(&self, at: P) -> P {
        self.0.canonical(encode(at)).map_or(at, narrow)
    }

    fn known_nimber(&self, at: P) -> Option<Nimber> {
        self.0.known_nimber(encode(at))
    }

    fn known_outcome(&self, at: P, convention: Convention) -> Option<Outcome> {
        self.0.known_outcome(encode(at), convention)
    }

    fn is_fickle_part(&self, part: P, nimber: Nimber) -> bool {
        self.0.is_fickle(encode(part), nimber)
    }

    fn part_cost(&self, part: P) -> u32 {
        self.0.part_cost(encode(part)).unwrap_or(0)
    }

    fn move_cost(&self, at: P, mv: M) -> u32 {
        self.0.move_cost(encode(at), encode(mv)).unwrap_or(0)
    }

    fn next_candidate(&self, at: P, after: Option<M>, goal: Goal, table: &[u8]) -> Option<M> {
        self.0.next_candidate(encode(at), after.map(encode), goal, table).map(narrow)
    }

    fn memory_to_lend(&self, at: P, need: Need, _: Machine) -> Option<MemoryNeeded> {
        self.0.memory_to_lend(encode(at), need)
    }
}
