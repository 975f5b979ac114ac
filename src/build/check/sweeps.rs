//! The contract of a game's sweep, as this machine and as a small device.

use super::error::CheckError;
use super::methods::{NEEDS, Tested};
use super::positions::{Id, Positions};
use crate::rules::{Convention, Error, Game, Machine, MemoryUse, Need, Settings, Swept, sweep};
use std::vec::Vec;
use std::{format, vec};

const TABLE_BYTES: usize = 4 << 20;
/// The steps after which only one position in [`SAMPLE`] is swept, and after twice which none is.
const ALLOWANCE: u64 = 3_000_000;
const SAMPLE: usize = 64;
const SLICE: u32 = 1000;
/// A sweep that needs more for a game of this size does not end.
const MOST_SLICES: u32 = 200_000;

pub(super) struct Sweeps {
    /// A table for each machine. It is kept from position to position, as a solver keeps it.
    tables: Vec<(Machine, Vec<u8>)>,
    steps: u64,
}

impl Sweeps {
    pub fn new<G: Game>() -> Self {
        let machines = [G::MACHINE, Machine::SmallDevice];
        let tables =
            machines.into_iter().filter(|_| G::MEMORY_USE != MemoryUse::Search).map(|machine| {
                let mut table = vec![0xA5; TABLE_BYTES];
                sweep::reset(&mut table);
                (machine, table)
            });
        Self { tables: tables.collect(), steps: 0 }
    }

    /// What the solver would give to `next_candidate`, if the game sweeps.
    pub fn table(&self) -> Option<&[u8]> {
        self.tables.first().map(|(_, table)| &table[..])
    }

    pub fn test<G: Game>(&mut self, game: &G, positions: &Positions<'_, G>, id: Id) -> Tested<G> {
        let (position, form) = (positions.nodes[id].position, positions.form(id));
        let is_due = self.steps < ALLOWANCE * if id.is_multiple_of(SAMPLE) { 2 } else { 1 };
        for need in NEEDS {
            // In normal play the solver sweeps only parts.
            let is_misere = need == Need::Outcome(Convention::Misere);
            if !is_due || (!is_misere && game.split(position).is_some()) {
                continue;
            }
            let convention = if is_misere { Convention::Misere } else { Convention::Normal };
            let (nimber, outcome) =
                (positions.forms.nimber(form), positions.forms.outcome(form, convention));
            for (machine, table) in &mut self.tables {
                let mut slices = (0..MOST_SLICES).map(|_| {
                    let mut budget = SLICE;
                    let swept = game.sweep(*machine, position, need, table, &mut budget);
                    self.steps += u64::from(SLICE.saturating_sub(budget));
                    swept
                });
                let fault = match slices.find(|swept| !matches!(swept, Ok(Swept::Pending(_)))) {
                    None => format!("it is not done after {MOST_SLICES} budgets of {SLICE}"),
                    Some(Ok(Swept::Nimber(given))) if given.get() != nimber => {
                        format!("it gives {given}, but play gives {nimber}")
                    }
                    Some(Ok(Swept::Outcome(given))) if given != outcome => {
                        format!("it gives {given}, but play gives {outcome}")
                    }
                    Some(Ok(_) | Err(Error::OutOfMemory | Error::NimberTooLarge)) => continue,
                    Some(Err(error)) => format!("it fails where a search does not: {error}"),
                };
                return Err(CheckError::new("sweep", position, format!("for {need:?} {fault}")));
            }
        }
        Ok(())
    }
}
