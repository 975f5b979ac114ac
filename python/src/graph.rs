//! All that has been found of one game in Python.

use crate::errors::out_of_reach;
use crate::nimbers::Nimbers;
use crate::pace::convention;
use crate::positions::{Id, MOST_BYTES, Positions, each_option};
use crate::whole::{Shared, WholeGame};
use grundy::graph::GameGraph;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Poll;

struct Found {
    nimbers: Nimbers,
    /// In normal play, and in misère play.
    graphs: [GameGraph<WholeGame>; 2],
}

#[pyclass(frozen, module = "grundy._core")]
pub struct Graph {
    game: WholeGame,
    found: Mutex<Found>,
}

fn new_graph(game: &WholeGame, is_misere: bool) -> GameGraph<WholeGame> {
    GameGraph::new(game.clone(), convention(is_misere), MOST_BYTES)
}

impl Graph {
    /// Starts a question about a position, and gives its parts.
    fn ask(&self, position: &Bound<'_, PyAny>) -> PyResult<(MutexGuard<'_, Found>, Vec<Id>)> {
        let (found, mut parts) = (self.take_turn()?, Vec::new());
        self.game.lock().positions.add_parts(position, &mut parts)?;
        Ok((found, parts))
    }

    fn take_turn(&self) -> PyResult<MutexGuard<'_, Found>> {
        let message =
            "the game is busy: neither its rule nor a second thread can ask it a question";
        self.found.try_lock().map_err(|_| PyRuntimeError::new_err(message))
    }
}

#[pymethods]
impl Graph {
    #[new]
    fn new(rule: Py<PyAny>, canonical: Option<Py<PyAny>>, max_positions: usize) -> Self {
        let positions = Positions::new(rule, canonical, max_positions);
        let game =
            WholeGame(Arc::new(Shared { positions, line: Vec::new(), failure: None }.into()));
        let graphs = [false, true].map(|is_misere| new_graph(&game, is_misere));
        Self { game, found: Found { nimbers: Nimbers::default(), graphs }.into() }
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.game.0.try_lock().map_or(Ok(()), |shared| shared.positions.traverse(&visit))
    }

    fn count(&self) -> PyResult<usize> {
        self.take_turn().map(|_turn| self.game.lock().positions.len())
    }

    fn has_cycles(&self) -> PyResult<bool> {
        self.take_turn().map(|_turn| self.game.lock().positions.has_cycles)
    }

    /// Of the positions that were met in these turns, each that another is solved in place of.
    fn replaced<'py>(
        &self,
        py: Python<'py>,
        start: Id,
        stop: Id,
        step: usize,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (_turn, positions) = (self.take_turn()?, &self.game.lock().positions);
        let ids = (start..stop.min(positions.len() as Id)).step_by(step.max(1));
        Ok(ids.filter(|&id| positions.form(id) != id).map(|id| positions.get(py, id)).collect())
    }

    fn options<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, (_turn, parts), mut words) = (position.py(), self.ask(position)?, Vec::new());
        let positions = &mut self.game.lock().positions;
        positions.add_options_of_sum(py, &parts, &mut words)?;
        each_option(&words).map(|parts| positions.join(py, parts)).collect()
    }

    fn nimber(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        let (mut found, parts) = self.ask(position)?;
        found.nimbers.of(position.py(), &mut self.game.lock().positions, &parts)
    }

    fn remoteness(&self, position: &Bound<'_, PyAny>, misere: bool) -> PyResult<Option<u32>> {
        let (mut found, parts) = self.ask(position)?;
        let id = self.game.lock().positions.id_of_whole(position.py(), &parts)?;
        let graph = &mut found.graphs[usize::from(misere)];
        graph.start(id);
        loop {
            let step = graph
                .step(1 << 12)
                .map_err(|error| out_of_reach(format!("{error}: the limit is 2 GiB")));
            let mut shared = self.game.lock();
            shared.positions.has_cycles |= graph.has_cycles();
            match shared.failure.take().map_or(step, Err) {
                Ok(Poll::Pending) => {}
                Ok(Poll::Ready(remoteness)) => return Ok(remoteness.moves()),
                Err(error) => {
                    (*graph, shared.line) = (new_graph(&self.game, misere), Vec::new());
                    return Err(error);
                }
            }
        }
    }
}
