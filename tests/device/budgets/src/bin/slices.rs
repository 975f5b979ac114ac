//! The most instructions in one slice, for each game: while it finds a nimber, and in whole games.

#![no_std]
#![no_main]

use budgets::{Fibonacci, input, meter};
use core::task::Poll;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::Cram;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::nim::Nim;
use grundy::games::node_kayles::{Graph, NodeKayles};
use grundy::games::wythoff::Wythoff;
use grundy::play::{Level, Opponent};
use grundy::{Convention, Game, Parts, Question, Solver, Sum, TryPlay};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

/// The budget that docs/firmware.md gives.
const BUDGET: u32 = 8;
const MEMORY: usize = 8192;
/// A search that is not done by then is cut short, as a toy would.
const SLICES_A_MOVE: u32 = 1500;

board::main!(nim, wythoff, chomp, heap_games, cram, node_kayles, sum, own_game);

#[inline(never)]
fn worst_slice<G: Game>(name: &str, game: G, start: G::Position) {
    let mut memory = [0; MEMORY];
    let mut solver = Solver::new(game, &mut memory);
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut worst = 0;

    solver.start(start, Question::Nimber);
    for _ in 0..SLICES_A_MOVE {
        let (answer, instructions) = meter::count(|| solver.step(input(BUDGET)));
        worst = worst.max(instructions);
        if defmt::unwrap!(answer.ok(), "{=str} has no nimber", name).is_ready() {
            break;
        }
    }
    for convention in [Convention::Normal, Convention::Misere] {
        for levels in [[Level::Perfect, Level::Perfect], [Level::Easy, Level::Perfect]] {
            let mut position = start;
            for level in levels.into_iter().cycle() {
                let mut opponent = Opponent::new(level, convention).best_effort();
                opponent.start(position, &mut rng);
                let reply = (0..SLICES_A_MOVE).find_map(|_| {
                    let (reply, instructions) =
                        meter::count(|| opponent.step(&mut solver, input(BUDGET)));
                    worst = worst.max(instructions);
                    if let Poll::Ready(reply) = reply { Some(reply.ok()) } else { None }
                });
                let Some(reply) = reply.unwrap_or(opponent.best_so_far()) else { break };
                position = defmt::unwrap!(solver.game().try_play(position, reply.mv).ok());
            }
            assert!(solver.game().next_move(position, None).is_none());
        }
    }
    defmt::println!("{} {=str}", worst, name);
}

fn valid<T>(value: Result<T, grundy::Invalid>) -> T {
    defmt::unwrap!(value.ok())
}

fn nim() {
    worst_slice("Nim, 8 heaps up to 20", Nim::<8>, [1, 3, 5, 7, 9, 12, 15, 20]);
}

fn wythoff() {
    worst_slice("Wythoff 40, 90", Wythoff, (40, 90));
}

fn chomp() {
    worst_slice("Chomp 6x8", Chomp, valid(Board::rectangle(6, 8)));
}

fn heap_games() {
    for (name, rules, heap) in [
        ("Kayles 30", HeapRules::KAYLES, 30),
        ("Dawson's chess 30", HeapRules::DAWSONS_CHESS, 30),
        ("Treblecross 30", HeapRules::TREBLECROSS, 30),
        ("Grundy's game 16", HeapRules::GRUNDYS_GAME, 16),
        ("Subtract-a-square 200", HeapRules::SUBTRACT_A_SQUARE, 200),
        ("Subtraction {1, 3, 4} 100", valid(HeapRules::subtraction(&[1, 3, 4])), 100),
    ] {
        worst_slice(name, HeapGame::<16>::new(rules), valid(Heaps::new(&[heap])));
    }
}

fn cram() {
    let cram = valid(Cram::new(5, 5));
    worst_slice("Cram 5x5", cram, cram.empty());
}

fn node_kayles() {
    let mut grid = Graph::new();
    for cell in 0..20 {
        valid(grid.add_edge(cell, cell + 5));
        valid(grid.add_edge(cell / 4 * 5 + cell % 4, cell / 4 * 5 + cell % 4 + 1));
    }
    worst_slice("Node Kayles, 5x5 grid", NodeKayles::new(&grid), grid.vertices());
}

fn sum() {
    let start = Parts::new([3, 5, 7], valid(Board::rectangle(5, 8)));
    worst_slice("Nim 3, 5, 7 + Chomp 5x8", Sum(Nim::<3>, Chomp), start);
}

fn own_game() {
    worst_slice("Fibonacci Nim 30", Fibonacci, (30, 29));
}
