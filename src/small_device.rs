//! A game that is solved as a microcontroller would solve it, on any machine.

use crate::solver::batch::Batch;
use crate::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need};
use crate::{Nimber, Outcome, Swept};

/// The same game, solved with the memory and the steps that it takes on a Cortex-M0.
///
/// Use it to size a toy under `cargo test`. On a microcontroller it changes nothing.
///
/// ```
/// use grundy::games::chomp::{Board, Chomp};
/// use grundy::{SmallDevice, Solver};
///
/// let mut memory = [0; 4096];
/// let mut solver = Solver::new(SmallDevice(Chomp), &mut memory);
/// assert_eq!(solver.nimber(Board::rectangle(6, 8)?)?.get(), 32);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SmallDevice<G>(pub G);

/// Passes each method on to the wrapped game.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $type),*) -> $result {
            self.0.$name($($argument),*)
        }
    )*};
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for SmallDevice<G> {
    type Position = G::Position;
    type Move = G::Move;

    const MACHINE: Machine = Machine::SmallDevice;
    const PRUNE: bool = G::PRUNE;
    const METHOD: Method = G::METHOD;
    const HAS_BATCHES: bool = false;

    forward! {
        fn next_move(position: G::Position, after: Option<G::Move>) -> Option<G::Move>;
        fn play(position: G::Position, mv: G::Move) -> G::Position;
        fn moves(position: G::Position) -> impl Iterator<Item = G::Move>;
        fn is_legal(position: G::Position, mv: G::Move) -> bool;
        fn check(position: G::Position) -> Result<(), Error>;
        fn try_play(position: G::Position, mv: G::Move) -> Result<G::Position, Error>;
        fn split(position: G::Position) -> Option<(G::Position, G::Position)>;
        fn canonical(position: G::Position) -> G::Position;
        fn known_nimber(position: G::Position) -> Option<Nimber>;
        fn known_outcome(position: G::Position, convention: Convention) -> Option<Outcome>;
        fn part_cost(part: G::Position) -> u32;
        fn move_cost(position: G::Position, mv: G::Move) -> u32;
        fn search_key(position: G::Position) -> G::Position;
        fn check_in_search(position: G::Position) -> Result<(), Error>;
        fn next_batch(
            position: G::Position, after: Option<G::Move>
        ) -> Option<Batch<G::Position, G::Move>>;
        fn next_candidate(
            position: G::Position, after: Option<G::Move>, goal: Goal, table: &[u8]
        ) -> Option<G::Move>;
        fn next_win_in_sum(
            position: G::Position, after: Option<G::Move>, convention: Convention, table: &[u8]
        ) -> Option<G::Move>;
    }

    fn memory_to_lend(
        &self,
        position: G::Position,
        need: Need,
        _: Machine,
    ) -> Option<MemoryNeeded> {
        self.0.memory_to_lend(position, need, Self::MACHINE)
    }

    #[inline]
    fn sweep(
        &self,
        position: G::Position,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        self.0.sweep_on(Self::MACHINE, position, need, table, budget)
    }

    #[inline]
    fn sweep_on(
        &self,
        _: Machine,
        position: G::Position,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        self.sweep(position, need, table, budget)
    }
}
