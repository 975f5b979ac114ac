//! Turning Corners as text: `turning-corners 6,9 2,3`. Rows and columns count from 0, in moves too.

mod scattered;

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::write_nimber;
use crate::desktop::notation::lists::sorted;
use crate::desktop::notation::lists::{SEPARATORS, side};
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::Game;
use crate::rules::games::turning_corners::formula::worth;
use crate::rules::games::turning_corners::{Rectangle, TurningCorners};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};
use scattered::{Head, Scattered, State, Turn};

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "turning-corners",
        "turning-corners 1,2 3,3",
        "Turn a rectangle's corners, the farthest from heads to tails.",
    ],
    read,
)];

const MOST_HEADS: u32 = 50_000;
/// A larger board is drawn as a list.
const DRAWN_LINES: u64 = 24;
const A_HEAD: &str = "a head's row and column, as in 6,9";

/// Reads `6,9` or `(6, 9)`.
fn read_head(scanner: &mut Scanner<'_>) -> Result<[u64; 2], ParseError> {
    let is_bracketed = scanner.eat("(").is_some();
    let row = scanner.number(A_HEAD)?;
    scanner.eat(",").ok_or_else(|| scanner.expected(A_HEAD))?;
    let column = scanner.number(A_HEAD)?;
    if is_bracketed && scanner.eat(")").is_none() {
        return Err(scanner.expected("a closing bracket"));
    }
    Ok([row, column])
}

/// The board that reaches this row and column, if it is small enough.
fn board_to(last: [u64; 2]) -> Option<TurningCorners> {
    let [rows, columns] = last.map(|line| side(line.saturating_add(1)));
    TurningCorners::new(rows, columns).ok()
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (start, mut listed) = ({ reader.scanner }.mark(), Vec::new());
    loop {
        let mut ahead = reader.scanner;
        ahead.eat(SEPARATORS);
        if !listed.is_empty() && !ahead.is_at_digit() && ahead.peek() != Some('(') {
            break;
        } else if listed.len() == MOST_HEADS as usize {
            return Err(Cause::Limit { most: MOST_HEADS, of: "heads" }.at(ahead.mark()));
        }
        let place = read_head(&mut ahead)?;
        listed.push(Head { place, worth: worth(place) });
        reader.scanner = ahead;
    }
    let listed = sorted(listed);
    if let Some(pair) = listed.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(
            Cause::with_numbers("the head at {0},{1} is listed twice", pair[0].place).at(start)
        );
    }
    let places = || listed.iter().map(|head| head.place);
    let board =
        board_to(places().fold([0; 2], |last, at| [last[0].max(at[0]), last[1].max(at[1])]));
    let on_board = |board: TurningCorners| places().map(|at| board.coin(at.map(side))).sum();
    let state = board.map(on_board).map_or(State::Listed, State::Board);
    let nimber = listed.iter().fold(0, |nimber, head| nimber ^ head.worth);
    reader.part(Scattered { listed, nimber, board }, [state])
}

impl Notation for Scattered {
    type Position = State;
    type Move = Turn;

    fn game(&self) -> impl Game<Position = State, Move = Turn> {
        self
    }

    fn is_too_large_to_search(&self) -> bool {
        self.board.is_none()
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        if part.rules.next_head(part.position, None).is_none() {
            return write_nimber(f, 0);
        }
        write!(f, "{}", part.name)?;
        part.rules.heads(part.position).try_for_each(|[row, column]| write!(f, " {row},{column}"))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, turn): (usize, Turn),
    ) -> fmt::Result {
        let Rectangle { head: [a, b], near: [c, d] } =
            part.rules.rectangle(turn).ok_or(fmt::Error)?;
        write!(f, "turn the corners from row {a}, column {b} to row {c}, column {d}")
    }

    /// Any two opposite corners.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Turn)> {
        let [a, b, c, d] = words.rows_and_columns()?;
        let rectangle = Rectangle { head: [a.max(c), b.max(d)], near: [a.min(c), b.min(d)] };
        Some((0, part.rules.turn(rectangle)?))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let heads = || part.rules.heads(part.position);
        let [rows, columns] =
            heads().fold([0; 2], |last, at| [last[0].max(at[0]), last[1].max(at[1])]);
        if rows.max(columns) >= DRAWN_LINES {
            return heads().try_for_each(|[a, b]| writeln!(f, "  head at row {a}, column {b}"));
        }
        f.write_str("    ")?;
        (0..=columns).try_for_each(|column| write!(f, "{column:>3}"))?;
        let mut heads = heads().peekable();
        for row in 0..=rows {
            write!(f, "\n{row:>4}")?;
            for column in 0..=columns {
                f.write_str(heads.next_if_eq(&[row, column]).map_or("  .", |_| "  H"))?;
            }
        }
        writeln!(f)
    }
}
