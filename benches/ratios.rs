//! The crate against itself and against plain code: a user's game, `solve`, growth and batches.

mod common;

use common::{Job, is_chosen, race};
use grundy::games::chomp::{Board, Chomp};
use grundy::{Convention, Game, Solver};
use std::collections::HashMap;
use std::hash::Hash;
use std::hint::black_box;

/// Take one to three counters from one of four heaps, packed a byte each. The solver is told no
/// more.
#[derive(Clone, Copy)]
struct Counters;

impl Game for Counters {
    type Position = u32;
    type Move = u8;

    fn next_move(&self, heaps: u32, after: Option<u8>) -> Option<u8> {
        (after.map_or(0, |mv| mv + 1)..12).find(|&mv| (heaps >> (mv / 3 * 8)) as u8 > mv % 3)
    }

    fn play(&self, heaps: u32, mv: u8) -> u32 {
        heaps - (u32::from(mv % 3 + 1) << (mv / 3 * 8))
    }
}

/// Fibonacci Nim: take at most twice what was taken last. Its nimbers are larger, and its moves
/// many.
#[derive(Clone, Copy)]
struct Fibonacci;

impl Game for Fibonacci {
    type Position = (u16, u16);
    type Move = u16;

    fn next_move(&self, (_, most): (u16, u16), after: Option<u16>) -> Option<u16> {
        Some(after.unwrap_or(0) + 1).filter(|&take| take <= most)
    }

    fn play(&self, (left, _): (u16, u16), take: u16) -> (u16, u16) {
        (left - take, (2 * take).min(left - take))
    }
}

/// Take 1, 3 or 4 counters: a long game with few moves.
#[derive(Clone, Copy)]
struct Long;

impl Game for Long {
    type Position = u32;
    type Move = u8;

    fn next_move(&self, left: u32, after: Option<u8>) -> Option<u8> {
        [1, 3, 4].into_iter().find(|&take| Some(take) > after && u32::from(take) <= left)
    }

    fn play(&self, left: u32, take: u8) -> u32 {
        left - u32::from(take)
    }
}

/// Cram on a bit for each free cell, eight to a row. Moves from 64 on are upright.
#[derive(Clone, Copy)]
struct Dominoes;

impl Game for Dominoes {
    type Position = u64;
    type Move = u8;

    fn next_move(&self, free: u64, after: Option<u8>) -> Option<u8> {
        let all = u128::from(free & free >> 1) | u128::from(free & free >> 8) << 64;
        let later = all & u128::MAX << after.map_or(0, |mv| mv + 1);
        (later != 0).then(|| later.trailing_zeros() as u8)
    }

    fn play(&self, free: u64, mv: u8) -> u64 {
        free ^ (if mv < 64 { 0b11 } else { 0x101 }) << (mv % 64)
    }
}

/// Chomp on the lengths of its rows. Few arrays are boards, so the solver has to hash them.
#[derive(Clone, Copy)]
struct Rows;

impl Game for Rows {
    type Position = [u8; 8];
    type Move = (u8, u8);

    fn next_move(&self, rows: [u8; 8], after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let (row, column) = after.unwrap_or((0, 0));
        [(row, column + 1), (row + 1, 0)]
            .into_iter()
            .find(|&(row, column)| rows.get(usize::from(row)).is_some_and(|&end| column < end))
    }

    fn play(&self, mut rows: [u8; 8], (row, column): (u8, u8)) -> [u8; 8] {
        rows[row.into()..].iter_mut().for_each(|length| *length = column.min(*length));
        rows
    }
}

/// Take one to four counters from one of six heaps, which `play` keeps sorted, as is common.
#[derive(Clone, Copy)]
struct Sorted;

impl Game for Sorted {
    type Position = [u8; 6];
    type Move = u8;

    fn next_move(&self, heaps: [u8; 6], after: Option<u8>) -> Option<u8> {
        (after.map_or(0, |mv| mv + 1)..24).find(|&mv| heaps[usize::from(mv / 4)] > mv % 4)
    }

    fn play(&self, mut heaps: [u8; 6], mv: u8) -> [u8; 6] {
        heaps[usize::from(mv / 4)] -= mv % 4 + 1;
        heaps.sort_unstable();
        heaps
    }
}

fn memoised<G: Game<Position: Hash>>(
    game: &G,
    position: G::Position,
    known: &mut HashMap<G::Position, u32>,
) -> u32 {
    if let Some(&nimber) = known.get(&position) {
        return nimber;
    }
    let seen = game
        .moves(position)
        .fold(0u128, |seen, mv| seen | 1 << memoised(game, game.play(position, mv), known));
    known.insert(position, seen.trailing_ones());
    seen.trailing_ones()
}

fn print_row(name: &str, times: &[f64], note: &str) {
    println!(
        "| {name} | {:.2} | {:.2} | {:.2} | {note} |",
        times[0],
        times[1],
        times[1] / times[0]
    );
}

fn own_game<G: Game<Position: Hash> + Copy>(name: &str, game: G, position: G::Position) {
    let (name, expected) = (
        format!("{name}: `HashMap` recursion, then the search"),
        memoised(&game, position, &mut HashMap::new()),
    );
    let run = |entrant| match entrant {
        0 => assert_eq!(memoised(&game, black_box(position), &mut HashMap::new()), expected),
        _ => assert_eq!(
            Solver::new(game, &mut vec![0; 1 << 28]).nimber(black_box(position)),
            Ok(u64::from(expected).into())
        ),
    };
    if is_chosen(&name) {
        print_row(&name, &race(2, run), "");
    }
}

fn winner_against_nimber(rows: u8, columns: u8, nimber: u64) {
    let name =
        format!("Chomp {rows}x{columns} in the library: nimber and move, then winner and move");
    let run = |entrant| {
        let (board, mut memory) =
            (black_box(Board::rectangle(rows, columns).unwrap()), vec![0; 1 << 28]);
        let mut solver = Solver::new(Chomp, &mut memory);
        assert!(entrant == 1 || solver.nimber(board) == Ok(nimber.into()));
        assert!(solver.winning_move(board, Convention::Normal).unwrap().is_some());
    };
    if is_chosen(&name) {
        print_row(&name, &race(2, run), "");
    }
}

/// `agree` checks what the two print.
fn commands(jobs: [Job; 2], agree: impl Fn(&str, &str) -> bool) {
    let name = format!("`{}`, then `{}`", jobs[0].arguments, jobs[1].arguments);
    if is_chosen(&name) {
        assert!(agree(&jobs[0].run(), &jobs[1].run()), "{name}");
        let times = race(2, |entrant| drop(jobs[entrant].run()));
        print_row(&name, &times, &format!("{}, {}", jobs[0].memory(), jobs[1].memory()));
    }
}

fn main() {
    println!(
        "| First, then second | First, ms | Second, ms | Second / first | Peak MiB |\n{}|",
        "| --- ".repeat(5)
    );
    own_game("Four heaps of 30", Counters, u32::from_le_bytes([30; 4]));
    own_game("Fibonacci Nim 1000", Fibonacci, (1000, 999));
    // The recursion needs a deep stack.
    let deep = std::thread::Builder::new().stack_size(1 << 28);
    let long = deep.spawn(|| own_game("Take 1, 3 or 4 of 500,000", Long, 500_000));
    long.expect("the thread starts").join().expect("the answers agree");
    own_game("Cram 4x6 on a bitboard", Dominoes, 0x3F3F_3F3F);
    own_game("Chomp 8x11 on an array", Rows, [11; 8]);
    own_game("Six sorted heaps of 18", Sorted, [18; 6]);
    winner_against_nimber(10, 12, 75);

    for position in ["chomp 10x12", "chomp 12x15", "officers 200000", "cram 5x8"] {
        let jobs = ["value", "solve"].map(|command| Job::grundy(format!("{command} {position}")));
        commands(jobs, |value, solved| solved.contains("wins") == (value != "0\n"));
    }

    // Each pair differs by about ten times the positions, cells or heaps.
    for pair in [
        ["chomp 10x15", "chomp 12x16"],
        ["wythoff 2000 2000", "wythoff 6325 6325"],
        ["officers 200000", "officers 2000000"],
    ] {
        let is_nimber = |output: &str| output.trim().parse::<u64>().is_ok();
        commands(pair.map(|position| Job::grundy(format!("value {position}"))), |first, second| {
            is_nimber(first) && is_nimber(second)
        });
    }

    let input = (1..=10_000).map(|step| format!("officers {}\n", 20 * step)).collect();
    let jobs = [Job::grundy("value officers 200000"), Job { input, ..Job::grundy("value -") }];
    commands(jobs, |largest, batch| {
        largest == "81\n" && batch.ends_with("\n81\n") && batch.lines().count() == 10_000
    });

    let sizes = "3x13 5x7 4x9 3x14 3x15 5x8 4x7 5x6 3x12 3x11";
    let unlike: String = sizes.split(' ').map(|size| format!("cram {size}\n")).collect();
    let alike: String = (0..24).map(|cell| format!("cram {}\n", holed(5, 7, cell))).collect();
    let singles = ["officers 1000000", "octal:0.06 150000", "cram 5x9"].map(|text| (text, ""));
    for (position, input) in singles.into_iter().chain([("-", &*unlike), ("-", &*alike)]) {
        let on = |threads| Job::grundy(format!("value {position} --threads {threads}"));
        commands([1, 2].map(|threads| Job { input: input.into(), ..on(threads) }), |a, b| a == b);
    }
}

/// The picture of a Cram board with one cell covered.
fn holed(rows: usize, columns: usize, hole: usize) -> String {
    let cell = |index| if index == hole { 'x' } else { '.' };
    let row = |row| String::from_iter((row * columns..(row + 1) * columns).map(cell));
    Vec::from_iter((0..rows).map(row)).join("/")
}
