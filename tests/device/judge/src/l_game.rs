//! The L-game on lists of cells, solved by trying every position again until none changes.

use std::collections::HashMap;

/// The cells of the L that is to move, of the other, and of the coins, as bits.
pub type Board = [u16; 3];

fn places() -> Vec<u16> {
    let mut places = Vec::new();
    for corner in 0..16 {
        for (long, turn) in
            [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().flat_map(|it| [(it, 1), (it, -1)])
        {
            let steps = [(0, 0), long, (2 * long.0, 2 * long.1), (turn * long.1, turn * long.0)];
            let cells =
                steps.map(|(down, right): (i32, i32)| (corner / 4 + down, corner % 4 + right));
            if cells.iter().all(|(row, column)| (0..4).contains(row) && (0..4).contains(column)) {
                places.push(cells.iter().map(|(row, column)| 1 << (4 * row + column)).sum());
            }
        }
    }
    places
}

pub fn options([own, other, coins]: Board) -> Vec<Board> {
    let mut options = Vec::new();
    for place in places().into_iter().filter(|&place| place != own && place & (other | coins) == 0)
    {
        options.push([other, place, coins]);
        let cells = || (0..16).map(|cell| 1 << cell);
        for coin in cells().filter(|coin| coins & coin != 0) {
            let free = cells().filter(|cell| (place | other | coins) & cell == 0);
            options.extend(free.map(|cell| [other, place, coins ^ coin ^ cell]));
        }
    }
    options
}

/// The moves that best play lasts from each board that is not drawn: odd if it is won.
pub fn remoteness(start: Board) -> HashMap<Board, u32> {
    let (mut all, mut pending, mut known) = (HashMap::new(), vec![start], HashMap::new());
    while let Some(board) = pending.pop() {
        all.entry(board).or_insert_with(|| {
            options(board).into_iter().inspect(|&it| pending.push(it)).collect::<Vec<_>>()
        });
    }
    assert_eq!(all.len(), 18_368);
    for moves in 0.. {
        let is_due = |options: &[Board]| match moves % 2 {
            0 => options.iter().all(|option| known.get(option).is_some_and(|it| it % 2 == 1)),
            _ => options.iter().any(|option| known.get(option) == Some(&(moves - 1))),
        };
        let due =
            all.iter().filter(|(board, options)| !known.contains_key(*board) && is_due(options));
        let due = Vec::from_iter(due.map(|(&board, _)| (board, moves)));
        if due.is_empty() {
            break;
        }
        known.extend(due);
    }
    known
}
