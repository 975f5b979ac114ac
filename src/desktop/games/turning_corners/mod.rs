//! Turning Corners as text: `turning-corners 6,9 2,3`. Rows and columns count from 0, in moves too.

mod scattered;

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::write_nimber;
use crate::desktop::notation::lists::{SEPARATORS, side};
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader};
use crate::games::heapsort;
use crate::games::turning_corners::formula::worth;
use crate::games::turning_corners::{Rectangle, TurningCorners};
use crate::{Game, Lookup};
use core::fmt::{self, Formatter};
use scattered::{Head, Scattered, State, Turn};

pub(crate) struct TurningCornersNotation;

const LISTING: Listing = Listing::new(
    "turning-corners",
    "turning-corners 2,3 6,9",
    "Turn a rectangle's corners, the farthest from heads to tails.",
);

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

impl Notation for TurningCornersNotation {
    type Variant = ();
    type Rules<'a> = Scattered<'a>;
    type Position = State;
    type Move = Turn;

    const NAMES: &'static [((), Listing)] = &[((), LISTING)];
    const KNOWS_EVERY_NIMBER: bool = true;

    /// The heads, and then the last row, the last column and the nimber.
    fn rules((): (), words: &[u64]) -> Option<Scattered<'_>> {
        let (heads, &[row, column, nimber]) = words.split_last_chunk()?;
        let listed = bytemuck::try_cast_slice(heads).ok()?;
        Some(Scattered { listed, nimber, board: board_to([row, column]) })
    }

    fn game(scattered: Self::Rules<'_>) -> impl Game<Position = State, Move = Turn> {
        scattered
    }

    fn read((): (), Reader { scanner, writer, .. }: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        let (start, first_word) = ({ *scanner }.mark(), writer.len);
        let (mut last, mut nimber, mut count) = ([0; 2], 0, 0);
        loop {
            let mut ahead = *scanner;
            ahead.eat(SEPARATORS);
            if count > 0 && !ahead.is_at_digit() && ahead.peek() != Some('(') {
                break;
            } else if count == MOST_HEADS {
                return Err(Cause::Limit { most: MOST_HEADS, of: "heads" }.at(ahead.mark()));
            }
            let place = read_head(&mut ahead)?;
            let head = Head { place, worth: worth(place) };
            writer.push_rules(head);
            last = [last[0].max(place[0]), last[1].max(place[1])];
            (*scanner, nimber, count) = (ahead, nimber ^ head.worth, count + 1);
        }
        let mut state = State::Listed;
        if let Some((words, _)) = writer.written(first_word, 0) {
            let heads: &mut [Head] = bytemuck::cast_slice_mut(words);
            heapsort(heads);
            if let Some(pair) = heads.windows(2).find(|pair| pair[0] == pair[1]) {
                let message = "the head at {0},{1} is listed twice";
                return Err(Cause::WithNumbers(message, pair[0].place).at(start));
            } else if let Some(board) = board_to(last) {
                let coins = heads.iter().map(|head| board.coin(head.place.map(side)));
                state = State::Board(coins.sum());
            }
        }
        writer.push_rules([last[0], last[1], nimber]);
        writer.add_piece(&Lookup(Scattered { listed: &[], nimber, board: None }), state);
        Ok(())
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        if part.rules.next_head(part.position, None).is_none() {
            return write_nimber(f, 0);
        }
        write!(f, "{}", part.ruleset)?;
        part.rules.heads(part.position).try_for_each(|[row, column]| write!(f, " {row},{column}"))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        _: usize,
        turn: Turn,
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
