//! A game that is solved as a microcontroller would solve it, on any machine.

use crate::rules::forward::forward;
use crate::rules::{Game, Machine, MemoryNeeded, Method, Need};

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

impl<G> AsRef<G> for SmallDevice<G> {
    #[inline]
    fn as_ref(&self) -> &G {
        &self.0
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for SmallDevice<G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> = Method { machine: Machine::SmallDevice, ..Method::of::<G>() };

    forward!(0: rules, check, next_candidate, known_nimber, known_outcome);

    fn memory_to_lend(
        &self,
        position: G::Position,
        need: Need,
        _: Machine,
    ) -> Option<MemoryNeeded> {
        self.0.memory_to_lend(position, need, Machine::SmallDevice)
    }
}
