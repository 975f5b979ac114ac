//! The most instructions that a winning move from a formula or a table takes.

#![no_std]
#![no_main]

use board::expect;
use budgets::{input, meter};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::nim::{self, Nim};
use grundy::games::wythoff::{self, Wythoff};
use grundy::{Convention, Game, Solver, tables};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const BOTH: &[Convention] = &[Convention::Normal, Convention::Misere];

board::main!(meter_is_true, nim_moves, wythoff_moves, chomp_moves, thin_chomp_moves);

fn meter_is_true() {
    // SAFETY: the loop touches one register.
    let spin = || unsafe { core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 50_000 => _) };
    expect!(meter::count(spin).1 / 20, 100_000 / 20);
}

/// Measures `direct` and the solver on each position. Both must find a move in the same ones.
fn worst<G: Game>(
    (name, game): (&str, G),
    conventions: &[Convention],
    positions: impl Iterator<Item = G::Position>,
    direct: impl Fn(G::Position, Convention) -> Option<G::Move>,
) {
    let mut solver = Solver::new(game, &mut []);
    let (mut directly, mut solved) = (0, 0);
    for position in positions {
        for &convention in conventions {
            let (mv, instructions) = meter::count(|| direct(input(position), input(convention)));
            directly = directly.max(instructions);
            let (found, instructions) =
                meter::count(|| solver.winning_move(input(position), input(convention)));
            solved = solved.max(instructions);
            expect!(found.ok().map(|found| found.is_some()), Some(mv.is_some()));
        }
    }
    defmt::println!("{} {=str}, by its function", directly, name);
    defmt::println!("{} {=str}, through Solver", solved, name);
}

/// Heaps of every length in bits.
fn heaps<const N: usize>() -> impl Iterator<Item = [u64; N]> {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    (0..1024).map(move |case| core::array::from_fn(|_| rng.next_u64() >> (case % 64)))
}

fn nim_moves() {
    worst(("Nim, 8 heaps", Nim::<8>), BOTH, heaps(), |heaps, convention| {
        nim::winning_move(&heaps, convention)
    });
}

fn wythoff_moves() {
    let pairs = (0..64 * 64).map(|cell| (cell / 64, cell % 64)).chain(heaps().map(|[a, b]| (a, b)));
    worst(("Wythoff", Wythoff), BOTH, pairs, |(a, b), convention| {
        wythoff::winning_move(a, b, convention)
    });
}

fn chomp_moves() {
    let shapes = (0..1u32 << 15)
        .map(|rows| core::array::from_fn::<_, 5, _>(|row| (rows >> (3 * row) & 7) as u8));
    let boards = shapes
        .filter_map(|rows| Board::from_rows(&rows).ok())
        .flat_map(|board| [board, turned(board)]);
    worst(("Chomp, 5x7", Chomp), &[Convention::Normal], boards, |board, _| {
        tables::chomp_winning_move(board).flatten()
    });
}

/// Hooks, and boards of two rows or two columns, up to the largest.
fn thin_chomp_moves() {
    let mut solver = Solver::new(Chomp, &mut []);
    let mut worst = 0;
    for (top, other) in (1..=62).flat_map(|top| (1..=top).map(move |other| (top, other))) {
        let hook: [u8; 62] =
            core::array::from_fn(|row| if row == 0 { top } else { (row < other.into()).into() });
        for board in
            [&hook[..], &[top, other]].into_iter().filter_map(|rows| Board::from_rows(rows).ok())
        {
            for board in [board, turned(board)] {
                let (found, instructions) =
                    meter::count(|| solver.winning_move(input(board), Convention::Normal));
                worst = worst.max(instructions);
                assert!(found.is_ok());
            }
        }
    }
    defmt::println!("{} Chomp, hooks and two rows, through Solver", worst);
}

fn turned(board: Board) -> Board {
    let columns: [u8; 63] =
        core::array::from_fn(|column| board.rows().filter(|&row| row > column as u8).count() as u8);
    defmt::unwrap!(Board::from_rows(&columns).ok())
}
