//! A game that is solved as a microcontroller would solve it, on any machine.

use crate::forward::forward;
use crate::lookup::Reliance;
use crate::{Error, Game, Machine, MemoryNeeded, Method, Need, Swept};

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

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for SmallDevice<G> {
    type Position = G::Position;
    type Move = G::Move;

    const MACHINE: Machine = Machine::SmallDevice;
    const PRUNE: bool = G::PRUNE;
    const METHOD: Method = G::METHOD;
    const HAS_BATCHES: bool = false;
    const RELIANCE: Reliance = G::RELIANCE;
    const IS_DECLARED_TAME: bool = G::IS_DECLARED_TAME;

    forward!(0: rules, check, try_play, known_nimber, known_outcome, next_batch);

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
        _: Machine,
        position: G::Position,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        self.0.sweep(Self::MACHINE, position, need, table, budget)
    }
}
