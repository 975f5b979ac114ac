//! The nimbers of a game in Python: by the mex rule, or by Smith's where play can go round.

use crate::errors::out_of_reach;
use crate::positions::{Id, Positions, each_option, first_option};
use grundy::analysis::graph_nimbers;
use pyo3::prelude::*;
use std::collections::HashMap;

const UNKNOWN: u32 = u32::MAX;
/// It is on the line of play that is being followed.
const OPEN: u32 = u32::MAX - 1;
const INFINITE: u32 = u32::MAX - 2;

/// A position whose options are being solved. Its list runs from `start` to the end of the words.
struct Frame {
    id: Id,
    start: u32,
    next: u32,
}

#[derive(Default)]
pub struct Nimbers {
    values: Vec<u32>,
}

impl Nimbers {
    fn get(&self, id: Id) -> u32 {
        self.values.get(id as usize).copied().unwrap_or(UNKNOWN)
    }

    fn set(&mut self, id: Id, value: u32) {
        self.values.resize(self.values.len().max(id as usize + 1), UNKNOWN);
        self.values[id as usize] = value;
    }

    /// The nim-sum of these parts; `None` if one has no finite value.
    pub fn of(
        &mut self,
        py: Python<'_>,
        game: &mut Positions,
        parts: &[Id],
    ) -> PyResult<Option<u32>> {
        let mut total = Some(0);
        for form in Vec::from_iter(parts.iter().map(|&id| game.form(id))) {
            if self.get(form) == UNKNOWN {
                let mut line = Vec::new();
                let ended = self.solve_by_mex(py, game, form, &mut line);
                line.iter().for_each(|frame| self.set(frame.id, UNKNOWN));
                if !ended? {
                    game.has_cycles = true;
                    self.solve_with_cycles(py, game, form)?;
                }
            }
            total =
                total.filter(|_| self.get(form) != INFINITE).map(|total| total ^ self.get(form));
        }
        Ok(total)
    }

    /// False if play can reach a cycle. The positions that it has not finished are left in `line`.
    fn solve_by_mex(
        &mut self,
        py: Python<'_>,
        game: &mut Positions,
        start: Id,
        line: &mut Vec<Frame>,
    ) -> PyResult<bool> {
        let (mut words, mut is_seen, mut unsolved) = (Vec::new(), Vec::new(), Some(start));
        loop {
            if let Some(id) = unsolved.take() {
                line.push(Frame { id, start: words.len() as u32, next: words.len() as u32 });
                self.set(id, OPEN);
                game.add_options(py, id, &mut words)?;
            }
            let Some(frame) = line.last_mut() else { return Ok(true) };
            while let Some((parts, length)) = first_option(&words[frame.next as usize..]) {
                unsolved =
                    parts.iter().map(|&id| game.form(id)).find(|&form| self.get(form) >= INFINITE);
                match unsolved.map(|form| self.get(form)) {
                    None => frame.next += length as u32,
                    Some(UNKNOWN) => break,
                    Some(_) => return Ok(false),
                }
            }
            if unsolved.is_none() {
                let options = &words[frame.start as usize..];
                is_seen.clear();
                is_seen.resize(options.len() + 1, false);
                for parts in each_option(options) {
                    let nimber = parts.iter().fold(0, |total, &id| total ^ self.get(game.form(id)));
                    is_seen.get_mut(nimber as usize).into_iter().for_each(|seen| *seen = true);
                }
                self.set(frame.id, is_seen.iter().take_while(|&&seen| seen).count() as u32);
                words.truncate(frame.start as usize);
                line.pop();
            }
        }
    }

    /// Gives the library the graph of all that is not solved yet.
    fn solve_with_cycles(
        &mut self,
        py: Python<'_>,
        game: &mut Positions,
        start: Id,
    ) -> PyResult<()> {
        let (mut graph, mut words, mut done) = (Subgraph::default(), Vec::new(), 0);
        graph.vertex(Vertex::Position(start));
        while let Some(&vertex) = graph.vertices.get(done as usize) {
            match vertex {
                Vertex::Heap(size) => {
                    (0..size).for_each(|left| graph.add_arc(done, Vertex::Heap(left)))
                }
                Vertex::Position(id) => {
                    words.clear();
                    game.add_options(py, id, &mut words)?;
                    // Of a position that is known to be infinite, only the finite options matter.
                    let is_infinite = self.get(id) == INFINITE;
                    for parts in each_option(&words) {
                        let option = game.id_of_whole(py, parts)?;
                        let option = match self.get(option) {
                            UNKNOWN | INFINITE if is_infinite => vertex,
                            UNKNOWN | INFINITE => Vertex::Position(option),
                            nimber => Vertex::Heap(nimber),
                        };
                        graph.add_arc(done, option);
                    }
                }
            }
            done += 1;
        }
        let nimbers = graph_nimbers(done, &graph.arcs).map_err(out_of_reach)?;
        for (vertex, nimber) in graph.vertices.into_iter().zip(nimbers) {
            if let Vertex::Position(id) = vertex {
                self.set(id, nimber.map_or(INFINITE, |nimber| nimber.get() as u32));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    Position(Id),
    /// Stands for any solved position of this nimber.
    Heap(u32),
}

#[derive(Default)]
struct Subgraph {
    vertices: Vec<Vertex>,
    numbers: HashMap<Vertex, u32>,
    arcs: Vec<[u32; 2]>,
}

impl Subgraph {
    fn vertex(&mut self, vertex: Vertex) -> u32 {
        *self.numbers.entry(vertex).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as u32 - 1
        })
    }

    fn add_arc(&mut self, from: u32, to: Vertex) {
        let to = self.vertex(to);
        self.arcs.push([from, to]);
    }
}
