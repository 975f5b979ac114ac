//! Chomp's moves and formulas, and which sweep answers a question.

use super::sweep::rank::{Content, Header, MAX_ROWS, Rows, count_boards};
use super::sweep::{nimbers, outcomes};
use super::{Bite, Board, table};
use crate::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Outcome, Swept};

/// Past this many boards, a search in less memory than their sweep needs would never end.
const SEARCHABLE_BOARDS: u64 = 1 << 20;

/// The rules of Chomp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Chomp;

impl Game for Chomp {
    type Position = Board;
    type Move = Bite;

    const METHOD: Method = Method::Sweep;

    fn next_move(&self, board: Board, after: Option<Bite>) -> Option<Bite> {
        let Bite { row, column } = after.unwrap_or(Bite { row: 0, column: 0 });
        let next = [Bite { row, column: column.saturating_add(1) }, Bite { row: row.saturating_add(1), column: 0 }];
        next.into_iter().find(|&bite| self.is_legal(board, bite))
    }

    fn play(&self, board: Board, bite: Bite) -> Board {
        if self.is_legal(board, bite) { board.bitten(bite) } else { board }
    }

    fn is_legal(&self, board: Board, bite: Bite) -> bool {
        bite.row | bite.column != 0 && bite.column < board.row(bite.row)
    }

    /// The board turned to be no taller than wide.
    fn canonical(&self, board: Board) -> Board {
        let turned = board.transposed();
        if (turned.height(), turned.path()) < (board.height(), board.path()) { turned } else { board }
    }

    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        table::chomp(board).or_else(|| Some(by_formula(board)?.0))
    }

    /// With equal arms, biting all but the hook wins.
    fn known_outcome(&self, board: Board, convention: Convention) -> Option<Outcome> {
        (convention == Convention::Normal && has_equal_arms(board)).then_some(Outcome::N)
    }

    fn next_candidate(&self, board: Board, after: Option<Bite>, goal: Goal, _: &[u8]) -> Option<Bite> {
        const TO_HOOK: Bite = Bite { row: 1, column: 1 };
        let change = match goal {
            Goal::Win(Convention::Normal) => None,
            Goal::Change(change) => Some(change),
            _ => return self.next_move(board, after),
        };
        if let Some(bite) = table::chomp_bite(board, after, change) {
            return bite;
        }
        if let Some((nimber, bite)) = by_formula(board)
            && change.is_none_or(|change| change == nimber)
        {
            return bite.filter(|_| after.is_none());
        }
        if change.is_some() || !has_equal_arms(board) {
            return self.next_move(board, after);
        }
        let Some(after) = after else { return Some(TO_HOOK) };
        let next = self.next_move(board, Some(after).filter(|&after| after != TO_HOOK))?;
        if next == TO_HOOK { self.next_move(board, Some(next)) } else { Some(next) }
    }

    fn memory_needed(&self, board: Board, _: Need, _: Machine) -> Option<MemoryNeeded> {
        let mut rows = [0; MAX_ROWS];
        self.canonical(board).write_rows(&mut rows);
        let cell = if board.rows().map(u32::from).sum::<u32>() > 256 { 2 } else { 1 };
        let ranks = (u64::from(board.height()) + 2) * (u64::from(board.width()) + 2) * size_of::<usize>() as u64;
        let least = (count_boards(&rows) as u64).saturating_mul(cell).saturating_add(ranks + 256);
        // With a set of values for each board, and room for the neighbours of a board in a batch.
        Some(MemoryNeeded::new(least, least.saturating_mul(64)))
    }

    fn sweep(&self, board: Board, need: Need, table: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
        let (wide, mut rows) = (self.canonical(board), [0; MAX_ROWS]);
        let header = Header::of(table);
        // An option of a wide board may be a tall one, and still lie in that board's table.
        let mut covered = |content| {
            // For an outcome, nimbers that are yet to be swept cost more than starting again.
            let must_be_swept = usize::BITS >= 64 && content == Content::Nimbers && need != Need::Nimber;
            let header = header.as_deref()?;
            let holds = |rows: &Rows| header.covers(content, rows) && (!must_be_swept || header.has_swept(rows));
            [wide, wide.transposed()].into_iter().find(|way| way.write_rows(&mut rows) && holds(&rows))
        };
        let (convention, way) = match (need, covered(Content::Nimbers)) {
            (Need::Outcome(convention), nimbers) if convention == Convention::Misere || nimbers.is_none() => {
                (Some(convention), covered(outcomes::content(convention)))
            }
            (_, nimbers) => (None, nimbers),
        };
        way.unwrap_or(wide).write_rows(&mut rows);
        let sweep = |rows: &Rows, table: &mut [u8], budget: &mut u32| match convention {
            Some(convention) => outcomes::sweep(rows, convention, table, budget),
            None => nimbers::sweep(rows, table, budget),
        };
        // A table that holds the earlier boards too lets a batch of them restart only now and then.
        let content = convention.map_or(Content::Nimbers, outcomes::content);
        if usize::BITS >= 64
            && way.is_none()
            && let Some(outline) = header.and_then(|header| header.widened(content, &rows))
        {
            sweep(&outline, table, &mut 0);
        }
        sweep(&rows, table, budget).map_or_else(|| search_instead(&rows), Ok)
    }
}

/// Leaves a board that cannot be swept to the search, unless too many boards lie inside it.
fn search_instead(rows: &Rows) -> Result<Swept, Error> {
    match count_boards(rows) {
        boards if boards < usize::MAX && boards as u64 <= SEARCHABLE_BOARDS => Ok(Swept::Unavailable),
        _ => Err(Error::OutOfMemory),
    }
}

/// The nimber and the only winning bite of a hook, or of a board of two rows or two columns.
fn by_formula(board: Board) -> Option<(Nimber, Option<Bite>)> {
    let wide = Chomp.canonical(board);
    let (height, top, second) = (wide.height(), wide.width(), wide.row(1));
    let (nimber, row, column) = if second <= 1 {
        // A hook is two Nim heaps.
        ((top - 1) ^ (height - 1), 0, height)
    } else if height > 2 {
        return None;
    } else {
        // Zeilberger's formula. The lost boards have one more square in the first row than in the second.
        let (gap, half) = (top - second, second.div_ceil(2));
        let nimber = if gap % 2 == 0 { top - 1 + half } else { (top - 1 - half).min(gap / 2 * 3) };
        if gap == 0 { (nimber, 1, second - 1) } else { (nimber, 0, second + 1) }
    };
    let bite = if wide == board { Bite { row, column } } else { Bite { row: column, column: row } };
    Some((Nimber::new(nimber.into()), (nimber > 0).then_some(bite)))
}

/// Whether the first row and column are equally long, with more than those two left.
fn has_equal_arms(board: Board) -> bool {
    board.width() == board.height() && board.row(1) > 1
}
