//! A game in Python as the library's `Game`, in which a sum is one position. Remoteness and misère
//! play need that, since neither adds up from the parts.

use crate::positions::{Id, Positions, each_option};
use grundy::Game;
use pyo3::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard};

/// What the library's walk shares with its caller.
pub struct Shared {
    pub positions: Positions,
    /// The options of each position on the line of play.
    pub line: Vec<Vec<Id>>,
    /// An exception, which `Game` has no way to pass on. After one, what the walk finds is void.
    pub failure: Option<PyErr>,
}

#[derive(Clone)]
pub struct WholeGame(pub Arc<Mutex<Shared>>);

impl WholeGame {
    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().expect("nothing panics while it holds the positions")
    }
}

fn options(py: Python<'_>, positions: &mut Positions, id: Id) -> PyResult<Vec<Id>> {
    let mut words = Vec::new();
    positions.add_options(py, id, &mut words)?;
    each_option(&words).map(|parts| positions.id_of_whole(py, parts)).collect()
}

/// It serves a walk that goes depth first, and through each position's moves once.
impl Game for WholeGame {
    type Position = Id;
    /// The position that it leaves.
    type Move = Id;

    fn next_move(&self, id: Id, after: Option<Id>) -> Option<Id> {
        let Shared { positions, line, failure: failure @ None } = &mut *self.lock() else {
            return None;
        };
        if after.is_none() {
            line.push(
                Python::attach(|py| options(py, positions, id))
                    .map_err(|error| *failure = Some(error))
                    .ok()?,
            );
        }
        line.last_mut()?.pop().or_else(|| line.pop().and(None))
    }

    fn play(&self, _: Id, option: Id) -> Id {
        option
    }
}
