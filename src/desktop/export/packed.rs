//! The games that can be exported, on one integer. Each does just what its C and Python do.

use super::cells::{Cells, run};
use super::contents::FileContents;
use crate::rules::{Error, Game};
use alloc::{collections::BTreeMap, vec::Vec};

#[derive(Clone, Debug)]
pub(super) enum Moves {
    /// The numbers that a move may take, in rising order.
    Takes {
        takes: Vec<u64>,
        is_from_both: bool,
    },
    Chomp,
    /// Where each vertex's arcs start, and one more; and their ends.
    Graph {
        starts: Vec<u64>,
        ends: Vec<u64>,
    },
    /// Each position, and its options.
    Listed(BTreeMap<u64, Vec<u64>>),
    Cells(Cells),
}

/// A position has `place_bits` for each place: a heap, a row, a token or a cell.
#[derive(Clone, Debug)]
pub(super) struct PackedGame {
    pub moves: Moves,
    pub places: u32,
    pub place_bits: u32,
    /// Whether its table is of parts.
    pub splits: bool,
}

impl PackedGame {
    fn at(&self, position: u64, place: u32) -> u64 {
        position.unbounded_shr(place * self.place_bits) & run(0, self.place_bits)
    }

    fn shifted(&self, number: u64, place: u32) -> u64 {
        number << (place * self.place_bits)
    }

    /// Whether its whole positions may be too many to solve.
    pub fn is_only_fit_in_parts(&self) -> bool {
        self.splits && self.places * self.place_bits > 20
    }

    /// What the `choice`th move in a place leaves, of a game that is not on cells.
    fn left(&self, position: u64, place: u32, choice: u32) -> Option<u64> {
        let own = self.at(position, place);
        match &self.moves {
            Moves::Takes { takes, .. } => {
                let (first, last) = if place == self.places { (0, 1) } else { (place, place) };
                let most = self.at(position, first).min(self.at(position, last));
                let &take = takes.get(choice as usize).filter(|&&take| take <= most)?;
                Some(position - (self.shifted(take, first) | self.shifted(take, last)))
            }
            Moves::Chomp => {
                let column =
                    Some(u64::from(choice) + u64::from(place == 0)).filter(|&it| it < own)?;
                let bitten = |row| self.shifted(self.at(position, row).saturating_sub(column), row);
                Some(position - (place..self.places).map(bitten).sum::<u64>())
            }
            Moves::Graph { starts, ends } => {
                let [first, end] = *starts.get((own as usize).checked_sub(1)?..)?.first_chunk()?;
                let arc = Some(first + u64::from(choice)).filter(|&arc| arc < end)?;
                Some(position ^ self.shifted(own ^ (ends[arc as usize] + 1), place))
            }
            Moves::Listed(options) => options.get(&position)?.get(choice as usize).copied(),
            Moves::Cells(cells) => Some(position & !cells.patterns.get(choice as usize)?.taken),
        }
    }

    pub fn describe(&self, contents: &mut FileContents) {
        let bytes_for =
            |largest: Option<&u64>| (largest.unwrap_or(&1).max(&1).ilog2() / 8 + 1) as usize;
        contents.public_number("PLACES", self.places.into());
        contents.number("PLACE_BITS", self.place_bits.into());
        contents.number("FIRST_NUMBER", matches!(self.moves, Moves::Graph { .. }).into());
        contents.pieces.push("places");
        let (width, piece) = match &self.moves {
            Moves::Cells(cells) => return cells.describe(contents),
            Moves::Chomp => (1, "chomp"),
            Moves::Takes { takes, is_from_both } => {
                let (is_range, width) =
                    (takes.windows(2).all(|pair| pair[0] + 1 == pair[1]), bytes_for(takes.last()));
                contents.number("TAKES", takes.len() as u64);
                contents.flag("IS_RANGE", is_range);
                contents.flag("TAKES_FROM_BOTH", *is_from_both);
                contents.list(
                    "TAKE_LIST",
                    width,
                    takes.iter().copied().take(if is_range { 1 } else { usize::MAX }),
                );
                (width, "takes")
            }
            Moves::Graph { starts, ends } => {
                let width = bytes_for(starts.iter().chain(ends).max());
                contents.public_number("VERTICES", starts.len() as u64 - 1);
                contents.list("ARC_STARTS", width, starts.iter().copied());
                contents.list("ARC_ENDS", width, ends.iter().copied());
                (width, "graph")
            }
            Moves::Listed(options) => {
                let counts = options.values().map(|options| options.len() as u64);
                let ends =
                    counts.scan(0, |end, count| Some(*end + count).inspect(|&sum| *end = sum));
                let starts = Vec::from_iter([0].into_iter().chain(ends));
                let (width, position_bytes) =
                    (bytes_for(starts.last()), bytes_for(options.keys().last()));
                contents.number("POSITIONS", options.len() as u64);
                contents.number("POSITION_BYTES", position_bytes as u64);
                contents.list("POSITION_LIST", position_bytes, options.keys().copied());
                contents.list("ARC_STARTS", width, starts);
                contents.list("ARC_ENDS", position_bytes, options.values().flatten().copied());
                (width, "listed")
            }
        };
        contents.number("NUMBER_BYTES", width as u64);
        contents.pieces.extend(["counters", piece]);
    }
}

impl Game for &PackedGame {
    type Position = u64;
    /// A place, and the index of a choice there. On cells that is a pattern's.
    type Move = (u32, u32);

    fn next_move(&self, position: u64, after: Option<(u32, u32)>) -> Option<(u32, u32)> {
        let (first, mut choice) = after.map_or((0, 0), |(place, choice)| (place, choice + 1));
        if let Moves::Cells(cells) = &self.moves {
            let (live, mut later) =
                (cells.live(position), cells.patterns[choice as usize..].iter());
            return Some((
                0,
                choice + later.position(|it| live & it.looked_at == it.needed)? as u32,
            ));
        }
        let both = matches!(self.moves, Moves::Takes { is_from_both: true, .. });
        let mut moves = (first..self.places + u32::from(both))
            .map(|place| (place, core::mem::take(&mut choice)));
        moves.find(|&(place, choice)| self.left(position, place, choice).is_some())
    }

    fn play(&self, position: u64, (place, choice): (u32, u32)) -> u64 {
        self.left(position, place, choice).unwrap_or(position)
    }

    fn check(&self, position: u64) -> Result<(), Error> {
        let is_on_board = position.unbounded_shr(self.places * self.place_bits) == 0;
        is_on_board.then_some(()).ok_or(Error::InvalidPosition)
    }

    fn split(&self, position: u64) -> Option<(u64, u64)> {
        self.splits.then_some(())?;
        let (part, rest) = match &self.moves {
            Moves::Cells(cells) => cells.split(position),
            _ => {
                let first = position.trailing_zeros() / self.place_bits * self.place_bits;
                let part = position & run(first, self.place_bits);
                (part, position ^ part)
            }
        };
        (rest != 0).then_some((part, rest))
    }

    fn canonical(&self, position: u64) -> u64 {
        match &self.moves {
            Moves::Cells(cells) => cells.form(position),
            _ => position
                .unbounded_shr(position.trailing_zeros() / self.place_bits * self.place_bits),
        }
    }
}
