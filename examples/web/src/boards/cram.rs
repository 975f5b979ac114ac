//! The lines are the rows, and a move is the two cells that it covers. A board is played in the
//! top left corner of one of the two that toys have tables for.

use super::{Board, Lines, Square, join, pieces, read_cells, write_cells};
use crate::link::SIZES;
use grundy::games::cram::{Domino, SmallCram};
use grundy::tables::Tabled;
use grundy::{Convention, Game, include_table};

const COLUMNS: u8 = 5;

/// Its tables hold all that play reaches, in both conventions. Only a link can lead outside them.
pub struct Cram4x5;
/// Its table holds the hard positions of normal play, and the rest are searched.
pub struct Cram5x5;

pub trait CramTables {
    type Rules: Game<Position = u32, Move = Domino>;
    const ROWS: usize;

    fn rules() -> Self::Rules;
}

impl CramTables for Cram4x5 {
    type Rules = Tabled<Tabled<SmallCram<4, COLUMNS>>>;
    const ROWS: usize = 4;

    fn rules() -> Self::Rules {
        let normal = Tabled::new(SmallCram, include_table!("cram_4x5"));
        Tabled::new(normal, include_table!("misere_cram_4x5", Convention::Misere))
    }
}

impl CramTables for Cram5x5 {
    type Rules = Tabled<SmallCram<5, COLUMNS>>;
    const ROWS: usize = 5;

    fn rules() -> Self::Rules {
        Tabled::new(SmallCram, include_table!("cram_5x5"))
    }
}

fn bit([row, column]: Square) -> u32 {
    1 << (row * COLUMNS + column)
}

fn cells(Domino { row, column, vertical }: Domino) -> [Square; 2] {
    [[row, column], if vertical { [row + 1, column] } else { [row, column + 1] }]
}

impl<T: CramTables> Board for T {
    type Rules = T::Rules;

    const LARGEST: [&'static str; SIZES] = [
        "oooo.oooo.oooo",
        "oooo.oooo.oooo.oooo",
        "ooooo.ooooo.ooooo.ooooo",
        "ooooo.ooooo.ooooo.ooooo.ooooo",
    ];
    const STARTS: &'static str =
        "up to 5 equal rows of at most 5 free (o) or covered (x) cells, as in `oox.ooo`";
    const DEALT_PERCENT: usize = 80;
    const MEMORY_BYTES: usize = 8 << 20;

    fn rules() -> T::Rules {
        <T as CramTables>::rules()
    }

    fn read(start: &str) -> Option<Lines> {
        read_cells(start, T::ROWS).filter(|rows| (1..=COLUMNS.into()).contains(&rows[0].len()))
    }

    fn write(lines: &Lines) -> String {
        join(lines.iter().map(|row| write_cells(row, 'o')), ".")
    }

    fn notation(lines: &Lines) -> String {
        format!("cram {}", join(lines.iter().map(|row| write_cells(row, '.')), "/"))
    }

    fn position(lines: &Lines) -> Option<u32> {
        Some(pieces(lines).map(bit).sum())
    }

    fn holds(free: u32, square: Square) -> bool {
        free & bit(square) != 0
    }

    fn pressed(_: u32, domino: Domino) -> Vec<Square> {
        cells(domino).into()
    }

    fn describe(domino: Domino) -> String {
        let [[a, b], [c, d]] = cells(domino).map(|cell| cell.map(|line| line + 1));
        if domino.vertical {
            format!("cover column {b}, rows {a} and {c}")
        } else {
            format!("cover row {a}, columns {b} and {d}")
        }
    }
}
