//! Chomp's moves and formulas.

use super::{Bite, Board, choice, table};
use crate::rules::memory::with_word;
use crate::rules::{Convention, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Outcome};

/// The rules of Chomp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Chomp;

impl Game for Chomp {
    type Position = Board;
    type Move = Bite;

    const METHOD: Method<Self> = Method::NOT_TAME.with_sweep(|_, machine, board, need, table, budget| {
        with_word!(machine, W => choice::sweep::<W>(board, need, table, budget))
    });

    fn next_move(&self, board: Board, after: Option<Bite>) -> Option<Bite> {
        let Bite { row, column } = after.unwrap_or(Bite { row: 0, column: 0 });
        if column < board.row(row).saturating_sub(1) {
            Some(Bite { row, column: column + 1 })
        } else {
            (row < board.height() - 1).then(|| Bite { row: row + 1, column: 0 })
        }
    }

    fn play(&self, board: Board, bite: Bite) -> Board {
        board.bitten(bite)
    }

    fn is_legal(&self, board: Board, bite: Bite) -> bool {
        bite.row | bite.column != 0 && bite.column < board.row(bite.row)
    }

    /// The board turned to be no taller than wide.
    fn canonical(&self, board: Board) -> Board {
        board.lying()
    }

    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        table::chomp(board).or_else(|| Some(by_formula(board)?.0))
    }

    /// With equal arms, biting all but the hook wins.
    fn known_outcome(&self, board: Board, convention: Convention) -> Option<Outcome> {
        (convention == Convention::Normal && has_equal_arms(board)).then_some(Outcome::N)
    }

    fn next_candidate(
        &self,
        board: Board,
        after: Option<Bite>,
        goal: Goal,
        _: &[u8],
    ) -> Option<Bite> {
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

    fn memory_to_lend(&self, board: Board, need: Need, machine: Machine) -> Option<MemoryNeeded> {
        Some(choice::memory_to_lend(board, need, machine))
    }
}

/// The nimber and the only winning bite of a hook, or of a board of two rows or two columns.
fn by_formula(board: Board) -> Option<(Nimber, Option<Bite>)> {
    let (rows, columns) = (board.height(), board.width());
    let is_tall = rows > columns;
    let (height, top, second) =
        if is_tall { (columns, rows, board.column(1)) } else { (rows, columns, board.row(1)) };
    let (nimber, row, column) = if second <= 1 {
        // A hook is two Nim heaps.
        ((top - 1) ^ (height - 1), 0, height)
    } else if height > 2 {
        return None;
    } else {
        // Zeilberger's formula. A lost board's first row is one longer than its second.
        let (gap, half) = (top - second, second.div_ceil(2));
        let nimber = if gap % 2 == 0 { top - 1 + half } else { (top - 1 - half).min(gap / 2 * 3) };
        if gap == 0 { (nimber, 1, second - 1) } else { (nimber, 0, second + 1) }
    };
    let bite = if is_tall { Bite { row: column, column: row } } else { Bite { row, column } };
    Some((Nimber::new(nimber.into()), (nimber > 0).then_some(bite)))
}

/// Whether the first row and column are equally long, with more than those two left.
fn has_equal_arms(board: Board) -> bool {
    board.width() == board.height() && board.row(1) > 1
}
