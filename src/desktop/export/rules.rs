//! Turns a position in the notation into a game that can be exported.

use super::ExportError;
use super::cells::{Cells, run};
use super::contents::FileContents;
use super::packed::{Moves, PackedGame};
use crate::desktop::games::dag::NamedGraph;
use crate::desktop::position::{Part, Piece, Position, decode};
use crate::rules::games::cram::Cram;
use crate::rules::games::heaps::rules::Takes;
use crate::rules::games::{chomp, notakto};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::any::Any;

/// A move's number is an `int`, which has 16 bits on an AVR.
const MOST_MOVES: usize = i16::MAX as usize;

/// A game and its start, as an exported file has them.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) game: PackedGame,
    pub(super) start: u64,
    title: String,
    /// What the places are, and what stands on one.
    board: String,
    /// The rows and columns of a board that has them.
    size: Option<[u32; 2]>,
    /// What the vertices are called, from 0 on.
    names: Vec<String>,
}

fn fit(what: &str, needed: u64, most: u64) -> Result<(), ExportError> {
    let message =
        || format!("the game needs {needed} {what}, and an exported one has at most {most}");
    (needed <= most).then_some(()).ok_or_else(|| ExportError::past_limit(message()))
}

fn first_words(part: &Part) -> Vec<u64> {
    part.pieces.iter().map(|state| state[0]).collect()
}

impl Rules {
    /// # Errors
    /// If the position is a sum, is of a game that cannot be exported, or needs over 64 bits.
    pub fn of(position: &Position) -> Result<Self, ExportError> {
        let [part] = &position.parts[..] else {
            return Err(ExportError::refused(
                "a sum with `+` cannot be exported; list one game's heaps, boards or tokens",
            ));
        };
        let (any, state) =
            (&*part.rules as &dyn Any, part.pieces.first().copied().unwrap_or_default());
        let is_subtraction = part.rules.on_heaps().is_some_and(Takes::is_subtraction);
        let rules = match part.listing.name() {
            "wythoff" => Self::of_takes(&state[..2], 1..=state[0].max(state[1]), true),
            name if is_subtraction || matches!(name, "nim" | "nimber" | "subtract") => {
                Self::of_heaps(part)
            }
            "chomp" => Self::of_chomp(decode(state).expect("it was read as one")),
            "cram" => Self::of_cram(any.downcast_ref(), part),
            "node-kayles" => Self::of_node_kayles(position),
            "notakto" => Self::of_notakto(part),
            _ => match any.downcast_ref() {
                Some(graph) => Self::of_tokens(graph, part),
                None => Self::of_pins(part),
            },
        };
        Ok(Self { title: position.to_string(), ..rules? })
    }

    /// A game whose positions are integers, given by the options of each. It is for C alone.
    ///
    /// # Errors
    /// If the start or an option is not listed, or a position has over 32,767 options.
    pub fn of_integers(start: u64, options: BTreeMap<u64, Vec<u64>>) -> Result<Self, ExportError> {
        if let Some(lacking) =
            options.values().flatten().chain([&start]).find(|it| !options.contains_key(it))
        {
            return Err(ExportError::refused(format!("the options of {lacking} are not listed")));
        }
        fit(
            "moves in a position",
            options.values().map(Vec::len).max().unwrap_or(0) as u64,
            MOST_MOVES as u64,
        )?;
        let bits =
            if options.keys().all(|&position| position <= u32::MAX.into()) { 32 } else { 64 };
        let rules = Self::new(
            Moves::Listed(options),
            bits,
            &[start],
            false,
            "A position is your own integer.",
        )?;
        Ok(Self { title: format!("a game of listed positions, from {start}"), ..rules })
    }

    fn new(
        moves: Moves,
        place_bits: u32,
        start: &[u64],
        splits: bool,
        board: &str,
    ) -> Result<Self, ExportError> {
        fit("bits for a position", start.len() as u64 * u64::from(place_bits), 64)?;
        let game = PackedGame { moves, places: start.len() as u32, place_bits, splits };
        let start = (0..).zip(start).map(|(place, number)| number << (place * place_bits)).sum();
        Ok(Self {
            game,
            start,
            title: String::new(),
            board: board.into(),
            size: None,
            names: Vec::new(),
        })
    }

    fn of_counters(
        moves: Moves,
        start: &[u64],
        largest: u64,
        splits: bool,
        board: &str,
    ) -> Result<Self, ExportError> {
        /// The builder solves no more positions.
        const LARGEST: u64 = 20_000_000;
        fit("on a heap", largest, LARGEST)?;
        Self::new(moves, largest.max(1).ilog2() + 1, start, splits, board)
    }

    fn of_cells(
        cells: Cells,
        is_there: impl Iterator<Item = bool>,
        splits: bool,
        board: &str,
    ) -> Result<Self, ExportError> {
        Self::new(Moves::Cells(cells), 1, &Vec::from_iter(is_there.map(u64::from)), splits, board)
    }

    fn of_takes(
        heaps: &[u64],
        takes: impl Iterator<Item = u64>,
        is_from_both: bool,
    ) -> Result<Self, ExportError> {
        let (takes, largest) =
            (Vec::from_iter(takes.take(MOST_MOVES + 1)), heaps.iter().copied().max().unwrap_or(0));
        let both = is_from_both.then(|| heaps[0].min(heaps[1]));
        let moves =
            heaps.iter().chain(&both).map(|&heap| takes.partition_point(|&take| take <= heap));
        if moves.sum::<usize>() > MOST_MOVES {
            let message = format!(
                "the game needs more moves in a position than the {MOST_MOVES} of an exported one"
            );
            return Err(ExportError::past_limit(message));
        }
        let board = "A place is a heap, and what stands on it is its size.";
        Self::of_counters(
            Moves::Takes { takes, is_from_both },
            heaps,
            largest,
            !is_from_both,
            board,
        )
    }

    fn of_heaps(part: &Part) -> Result<Self, ExportError> {
        let state = part.pieces.iter().copied().max().unwrap_or_default();
        let largest = Piece { rules: &*part.rules, state };
        let steps =
            core::iter::successors(largest.next_step(None), |&step| largest.next_step(Some(step)));
        let mut takes = Vec::from_iter(
            steps.take(MOST_MOVES + 1).map(|step| state[0] - largest.after(step).state[0]),
        );
        takes.sort_unstable();
        takes.dedup();
        Self::of_takes(&first_words(part), takes.into_iter(), false)
    }

    fn of_chomp(board: chomp::Board) -> Result<Self, ExportError> {
        let about =
            "A place is a row, from the poisoned one on, and what stands on it is its length.";
        let rows = Vec::from_iter(board.rows().map(u64::from));
        let rules = Self::of_counters(Moves::Chomp, &rows, rows[0], false, about)?;
        Ok(Self { size: Some([board.height().into(), board.width().into()]), ..rules })
    }

    fn of_cram(cram: Option<&Cram>, part: &Part) -> Result<Self, ExportError> {
        let too_large = || {
            ExportError::past_limit(
                "an exported board has at most 64 cells, covered ones included".into(),
            )
        };
        let (cram, board) = cram.zip(decode(part.pieces[0])).ok_or_else(too_large)?;
        let (rows, columns) = (cram.rows(), cram.columns());
        let is_free =
            (0..rows * columns).map(|cell| cram.is_free(board, cell / columns, cell % columns));
        let about = "A place is a cell, in reading order. It has 1 if it is free.";
        let rules =
            Self::of_cells(Cells::of_cram(rows.into(), columns.into()), is_free, false, about)?;
        Ok(Self { size: Some([rows.into(), columns.into()]), ..rules })
    }

    fn of_pins(part: &Part) -> Result<Self, ExportError> {
        let in_place = part.rules.heap_rules().filter(|rules| !rules.digit(0).allows_a_move());
        let rules = in_place.ok_or_else(|| {
            ExportError::refused(format!(
                "{} cannot be exported. Those that can are nim, wythoff, chomp, cram, subtraction games, octal games \
                 whose code starts with `0.`, node-kayles, notakto, dag and digraph",
                part.listing.name()
            ))
        })?;
        let heaps = first_words(part);
        let count = heaps
            .iter()
            .fold(heaps.len() as u64 - 1, |pins, &heap| pins.saturating_add(heap))
            .max(1);
        fit("pins, with a gap after each row", count, 64)?;
        let stands = heaps
            .iter()
            .flat_map(|&heap| (0..=heap).map(move |pin| pin < heap))
            .take(count as usize);
        Self::of_cells(
            Cells::of_pins(rules, count as u32),
            stands,
            true,
            "A place is a pin. It has 1 if that stands.",
        )
    }

    fn of_node_kayles(position: &Position) -> Result<Self, ExportError> {
        let count = position.moves().count();
        fit("vertices", count as u64, 64)?;
        let (mut takes, mut names) = (Vec::new(), Vec::new());
        for mv in position.moves() {
            takes.push(run(0, count as u32) & !position.piece(mv.place).after(mv.step).state[0]);
            let worded = position.describe(mv).map(|words| words.to_string()).unwrap_or_default();
            names.push(worded.trim_start_matches("take vertex ").into());
        }
        let about = "A place is a vertex. It has 1 if that is left.";
        Ok(Self {
            names,
            ..Self::of_cells(Cells::of_graph(takes), (0..count).map(|_| true), true, about)?
        })
    }

    fn of_notakto(part: &Part) -> Result<Self, ExportError> {
        fit("cells", 9 * part.pieces.len() as u64, 64)?;
        let boards = part.pieces.iter().filter_map(|&state| decode::<notakto::Board, 4>(state));
        let is_free =
            boards.flat_map(|board| (0..9).map(move |cell| !board.is_marked(cell / 3, cell % 3)));
        let about = "A place is a cell, board by board in reading order. It has 1 if it has no x.";
        Self::of_cells(Cells::of_notakto(part.pieces.len() as u32), is_free, true, about)
    }

    fn of_tokens(graph: &NamedGraph, part: &Part) -> Result<Self, ExportError> {
        let (count, tokens) = (graph.solved.vertices() as u32, first_words(part));
        let (mut starts, mut ends, mut most_arcs) = (Vec::from([0]), Vec::new(), 0);
        for options in (0..count).map(|vertex| graph.solved.options(vertex)) {
            ends.extend(options.iter().copied().map(u64::from));
            starts.push(ends.len() as u64);
            most_arcs = most_arcs.max(options.len());
        }
        fit("moves in a position", (most_arcs * tokens.len()) as u64, MOST_MOVES as u64)?;
        let has_cycles = tokens.iter().any(|&token| graph.solved.reaches_cycle(token as u32));
        let (moves, start) =
            (Moves::Graph { starts, ends }, Vec::from_iter(tokens.iter().map(|token| token + 1)));
        let about = "A place is a token, and what stands on it is its vertex.";
        let rules = Self::of_counters(moves, &start, count.into(), !has_cycles, about)?;
        Ok(Self {
            names: (0..count).map(|vertex| graph.show(vertex).to_string()).collect(),
            ..rules
        })
    }

    pub(super) fn describe(&self, contents: &mut FileContents) {
        let is_wide = self.game.places * self.game.place_bits > 32;
        (contents.title, contents.board) = (self.title.clone(), self.board.clone());
        contents.position_type = if is_wide { "uint64_t" } else { "uint32_t" }.into();
        if (0u32..).zip(&self.names).any(|(number, name)| *name != number.to_string()) {
            contents.names = self.names.clone();
        }
        contents.public_number("START", self.start);
        if let Some([rows, columns]) = self.size {
            contents.public_number("ROWS", rows.into());
            contents.public_number("COLUMNS", columns.into());
        }
        self.game.describe(contents);
    }
}
