//! Which lines of a batch may be answered apart from the rest.
//!
//! A line may if that repeats no sweep. A search qualifies even beside others of its game, since
//! each thread then shares a table among the lines that it gets. A sweep qualifies only if no other
//! line uses its table.

use super::input::LONG_LINE_BYTES;
use crate::args::Ask;
use grundy::Convention;
use grundy::notation::{Position, Solver};
use std::collections::HashMap;

/// Holds the position of any line that is not long.
const POSITION_BYTES: usize = 256 << 10;
const MOST_TABLES: usize = 1 << 16;

/// What a line's work depends on.
#[derive(Default)]
pub struct Needs {
    /// Whether another thread could answer it, given its `private_tables`.
    pub can_leave: bool,
    /// Whether all its work is search, which does with less memory than it would like.
    pub is_search: bool,
    /// The fingerprints of the tables that no other line may use if it is to leave.
    pub private_tables: Vec<u32>,
}

pub struct Survey<'a> {
    ask: &'a Ask,
    memory: Vec<u8>,
    /// For each table that has been met, whether that was more than once.
    is_shared: HashMap<u32, bool>,
}

impl<'a> Survey<'a> {
    pub fn new(ask: &'a Ask) -> Self {
        Self { ask, memory: Vec::new(), is_shared: HashMap::new() }
    }

    /// Each line is to be noted once, by this or by [`note`](Self::note).
    pub fn note_text(&mut self, text: &str) -> Needs {
        // A file may be a pipe, which can be read only once.
        if text.len() >= LONG_LINE_BYTES || text.contains('@') {
            return Needs::default();
        }
        let mut memory = std::mem::take(&mut self.memory);
        memory.resize(POSITION_BYTES, 0);
        let mut solver = Solver::new(&mut memory);
        let needs = solver.load(text).map(|_| self.note(solver.position())).unwrap_or_default();
        self.memory = memory;
        needs
    }

    pub fn note(&mut self, position: Position<'_>) -> Needs {
        let (is_misere, lists_moves) = match self.ask {
            Ask::Value { misere, .. } => (*misere, false),
            Ask::Solve(solve) => (solve.ending.convention(position) == Convention::Misere, true),
            _ => (false, true),
        };
        let mut needs = Needs { is_search: true, ..Needs::default() };
        let mut has_formula = false;
        for table in position.table_uses() {
            let Some(table) = table else {
                has_formula = true;
                continue;
            };
            needs.can_leave = true;
            needs.is_search &= table.is_search;
            if !table.is_search && !needs.private_tables.contains(&table.fingerprint) {
                needs.private_tables.push(table.fingerprint);
            }
        }
        // A sweep's list of moves is too long to keep, and a heap game's quotient too large.
        needs.can_leave &= needs.is_search || !(lists_moves || is_misere);
        needs.can_leave &= !(is_misere && has_formula);
        if self.is_shared.len() > MOST_TABLES {
            self.is_shared.retain(|fingerprint, _| needs.private_tables.contains(fingerprint));
        }
        for &fingerprint in &needs.private_tables {
            self.is_shared
                .entry(fingerprint)
                .and_modify(|is_shared| *is_shared = true)
                .or_default();
        }
        needs
    }

    /// Whether another line uses a table that this one would need for itself.
    pub fn is_tied(&self, needs: &Needs) -> bool {
        needs.private_tables.iter().any(|table| self.is_shared.get(table) == Some(&true))
    }
}
