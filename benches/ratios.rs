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
}
