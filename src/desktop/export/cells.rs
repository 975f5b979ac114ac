//! A game on cells, as `c/cells.h` and `python/cells.py` play it.

use super::contents::FileContents;
use crate::rules::games::heaps::HeapRules;
use alloc::{vec, vec::Vec};

/// A move that looks at some cells, and takes some if just those that it needs are there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub looked_at: u64,
    pub needed: u64,
    pub taken: u64,
}

impl Pattern {
    const fn of(needed: u64, taken: u64) -> Self {
        Self { looked_at: needed, needed, taken }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub patterns: Vec<Pattern>,
    /// A line and its board, which is out of play once the line has no cell left.
    lines: Vec<[u64; 2]>,
    /// For each cell, those that it hangs together with.
    neighbours: Vec<u64>,
    drops_lone_cells: bool,
    /// Where each cell goes in each mirror image.
    symmetries: Vec<Vec<u8>>,
    /// The cells by which a position can be moved back with no change to its game; or 0.
    stride: u32,
}

fn members(cells: u64) -> impl Iterator<Item = usize> {
    let sets = core::iter::successors(Some(cells), |left| Some(left & left.wrapping_sub(1)));
    sets.take_while(|&left| left != 0).map(|left| left.trailing_zeros() as usize)
}

/// So many cells from `first` on.
pub(super) fn run(first: u32, count: u32) -> u64 {
    (!u64::MAX.unbounded_shl(count)).unbounded_shl(first)
}

impl Cells {
    pub fn of_cram(rows: u32, columns: u32) -> Self {
        let count = rows * columns;
        let mut cells =
            Self { neighbours: vec![0; count as usize], drops_lone_cells: true, ..Self::default() };
        cells.stride = if rows > 1 { columns } else { 1 };
        for cell in 0..count {
            let right = (cell % columns + 1 < columns).then_some(cell + 1);
            for other in right.into_iter().chain((cell + columns < count).then_some(cell + columns))
            {
                cells.patterns.push(Pattern::of(1 << cell | 1 << other, 1 << cell | 1 << other));
                cells.neighbours[cell as usize] |= 1 << other;
                cells.neighbours[other as usize] |= 1 << cell;
            }
        }
        for symmetry in 1..if rows == columns { 8 } else { 4 } {
            let image = |cell: u32| {
                let flipped = |bit: u32, line: u32, lines: u32| {
                    if symmetry & bit == 0 { line } else { lines - 1 - line }
                };
                let (row, column) =
                    (flipped(1, cell / columns, rows), flipped(2, cell % columns, columns));
                (if symmetry & 4 == 0 { row * columns + column } else { column * columns + row })
                    as u8
            };
            cells.symmetries.push((0..count).map(image).collect());
        }
        cells
    }

    /// A move leaves as many heaps as it has standing pins beside it.
    pub fn of_pins(rules: HeapRules<'_>, count: u32) -> Self {
        let beside = |first: u32, length: u32| {
            [run(first, 1) >> 1, run(first + length, 1)].map(|pin| pin & run(0, count))
        };
        let neighbours = (0..count).map(|pin| beside(pin, 1).iter().sum()).collect();
        let mut cells = Self { neighbours, stride: 1, ..Self::default() };
        for (first, length) in
            (0..count).flat_map(|first| (1..=count - first).map(move |it| (first, it)))
        {
            let (taken, [before, after], digit) =
                (run(first, length), beside(first, length), rules.digit(length.into()));
            let mut sides = vec![0, before, after, before | after];
            sides.sort_unstable();
            sides.dedup();
            let is_allowed = |side: &u64| digit.leaves(side.count_ones() as u8);
            if sides.iter().all(is_allowed) {
                cells.patterns.push(Pattern::of(taken, taken));
                continue;
            }
            let pattern =
                |side| Pattern { looked_at: taken | before | after, needed: taken | side, taken };
            cells.patterns.extend(sides.into_iter().filter(is_allowed).map(pattern));
        }
        cells
    }

    /// `takes` has each vertex with its neighbours.
    pub fn of_graph(takes: Vec<u64>) -> Self {
        let patterns =
            (0..).zip(&takes).map(|(vertex, &taken)| Pattern::of(1 << vertex, taken)).collect();
        Self { patterns, neighbours: takes, ..Self::default() }
    }

    pub fn of_notakto(boards: u32) -> Self {
        const LINES: [u64; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let lines = |board| LINES.map(|line| [line << (9 * board), run(9 * board, 9)]);
        Self {
            patterns: (0..9 * boards).map(|cell| Pattern::of(1 << cell, 1 << cell)).collect(),
            lines: (0..boards).flat_map(lines).collect(),
            neighbours: (0..9 * boards).map(|cell| run(cell / 9 * 9, 9)).collect(),
            stride: 9,
            ..Self::default()
        }
    }

    pub fn live(&self, position: u64) -> u64 {
        self.lines
            .iter()
            .filter(|[line, _]| position & line == 0)
            .fold(position, |live, [_, board]| live & !board)
    }

    fn beside(&self, cells: u64) -> u64 {
        members(cells).fold(0, |beside, cell| beside | self.neighbours[cell])
    }

    fn moved_back(&self, cells: u64) -> u64 {
        let strides = cells.trailing_zeros().checked_div(self.stride).unwrap_or(0);
        cells.unbounded_shr(strides * self.stride)
    }

    pub fn form(&self, position: u64) -> u64 {
        let cells = self.live(position)
            & if self.drops_lone_cells { self.beside(position) } else { position };
        let images =
            self.symmetries.iter().map(|to| members(cells).map(|cell| 1 << to[cell]).sum());
        images.map(|image| self.moved_back(image)).fold(self.moved_back(cells), u64::min)
    }

    /// The cells that hang together with the first, and the others.
    pub fn split(&self, position: u64) -> (u64, u64) {
        let whole = self.live(position);
        let (mut part, mut added) = (0, whole & whole.wrapping_neg());
        while added != 0 {
            part |= added;
            added = self.beside(added) & whole & !part;
        }
        (part, whole ^ part)
    }

    pub fn describe(&self, contents: &mut FileContents) {
        let width = self.neighbours.len().div_ceil(8);
        contents.number("NUMBER_BYTES", width as u64);
        contents.number("PATTERNS", self.patterns.len() as u64);
        contents.list(
            "PATTERN_LIST",
            width,
            self.patterns.iter().flat_map(|it| [it.looked_at, it.needed, it.taken]),
        );
        contents.number("LINES", self.lines.len() as u64);
        contents.list("LINE_LIST", width, self.lines.concat());
        contents.list("NEIGHBOURS", width, self.neighbours.iter().copied());
        contents.flag("DROPS_LONE_CELLS", self.drops_lone_cells);
        contents.number("SYMMETRIES", self.symmetries.len() as u64);
        contents.list("SYMMETRY_LIST", 1, self.symmetries.concat().into_iter().map(u64::from));
        contents.number("STRIDE", self.stride.into());
        contents.pieces.push("cells");
    }
}
