//! Each toy's rules in the oracle, and its packed positions in the oracle's form.

use crate::masks::MaskGame;
use crate::{DRAWN, LOST, WINNING, l_game};
use oracle::{Position, Rules};
use std::collections::HashMap;

/// A reply, with its positions as they are packed.
pub struct Reply<'a> {
    pub before: &'a [u8],
    pub after: &'a [u8],
    pub is_misere: bool,
    pub verdict: u8,
}

/// Says whether a reply is legal, and whether its verdict is right.
pub type Referee = Box<dyn FnMut(&Reply<'_>) -> (bool, bool)>;

pub fn referee(name: &str) -> Referee {
    match name.trim_start_matches("misere-").trim_start_matches("static-") {
        "wythoff" => by_oracle(Rules::Wythoff, |heaps| vec![heaps[0], heaps[8]]),
        "kayles" | "tabled-kayles" => by_oracle(Rules::Kayles, runs_of_pins),
        "notakto" => by_oracle(Rules::Notakto, oracle::notakto::position),
        "chomp" => by_oracle(Rules::Chomp, chomp_rows),
        "cram-4x5" => by_oracle(Rules::Cram, |cells| cram_rows(cells, 4, 5)),
        "cram-5x5" => by_oracle(Rules::Cram, |cells| cram_rows(cells, 5, 5)),
        "no-repeats" => by_oracle(Rules::NoRepeats, <[u8]>::to_vec),
        "cram-5x6" => by_masks(MaskGame::of_runs(5, 6, &[2])),
        "tac-tix" => by_masks(MaskGame::of_runs(5, 5, &[5, 4, 3, 2, 1])),
        "l-game" => of_l_game(),
        _ => panic!("no toy is called {name}"),
    }
}

fn is_right<P>(verdict: u8, [before, after]: [P; 2], mut is_won: impl FnMut(P) -> bool) -> bool {
    match verdict {
        WINNING => !is_won(after),
        LOST => !is_won(before),
        _ => verdict != DRAWN,
    }
}

fn by_oracle(rules: Rules, read: fn(&[u8]) -> Position) -> Referee {
    let mut known = [HashMap::new(), HashMap::new()];
    Box::new(move |reply| {
        let (before, after) = (read(reply.before), read(reply.after));
        let known = &mut known[usize::from(reply.is_misere)];
        let is_won = |position| oracle::is_won(rules, position, reply.is_misere, known);
        (
            rules.options(&before).contains(&after),
            is_right(reply.verdict, [&before[..], &after], is_won),
        )
    })
}

fn by_masks(mut game: MaskGame) -> Referee {
    Box::new(move |reply| {
        let boards =
            [reply.before, reply.after].map(|it| u32::from_le_bytes(it.try_into().unwrap()));
        let is_legal = game.options(boards[0]).contains(&boards[1]);
        (is_legal, is_right(reply.verdict, boards, |board| game.is_won(board, reply.is_misere)))
    })
}

/// A proved move must also be the shortest win, or the longest loss.
fn of_l_game() -> Referee {
    let read = |bytes: &[u8]| [0, 2, 4].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let mut solved = None;
    Box::new(move |reply| {
        let (before, after) = (read(reply.before), read(reply.after));
        let solved = solved.get_or_insert_with(|| l_game::remoteness(before));
        let is_right = match (reply.verdict, solved.get(&before), solved.get(&after)) {
            (WINNING | LOST, Some(&own), Some(left)) => {
                own == left + 1 && (own % 2 == 1) == (reply.verdict == WINNING)
            }
            (DRAWN, None, None) => true,
            (verdict, ..) => ![WINNING, LOST, DRAWN].contains(&verdict),
        };
        (l_game::options(before).contains(&after), is_right)
    })
}

/// From the lowest up.
fn bits(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1)).collect()
}

fn runs_of_pins(pins: &[u8]) -> Position {
    let mut runs = Vec::from_iter(bits(pins).split(|&pin| pin == 0).map(|run| run.len() as u8));
    runs.retain(|&run| run > 0);
    runs.sort_unstable();
    runs
}

/// Of a board inside 8x10. On the path along its edge, 0 is a step right and 1 a step up.
fn chomp_rows(path: &[u8]) -> Position {
    let (mut rows, mut length) = (Vec::new(), 0);
    for step in bits(path) {
        if step == 0 { length += 1 } else { rows.insert(0, length) }
    }
    rows.resize(8, 0);
    rows
}

fn cram_rows(cells: &[u8], rows: usize, columns: usize) -> Position {
    let row = |cells: &[u8]| cells.iter().rev().fold(0, |row, cell| row << 1 | cell);
    bits(cells).chunks(columns).take(rows).map(row).collect()
}
