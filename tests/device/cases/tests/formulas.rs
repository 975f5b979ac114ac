//! Answers from formulas and const tables, with no memory lent.

#![no_std]
#![no_main]

use board::expect;
use cases::{agree, chomp_board, expected, pair};
use core::hint::black_box;
use grundy::games::chomp::Chomp;
use grundy::games::nim::{self, Nim};
use grundy::games::wythoff::{self, Wythoff};
use grundy::{Convention, Game, Nimber, Outcome, Solver, tables};

board::main!(
    small_nim,
    huge_nim,
    wythoff_table,
    huge_wythoff,
    chomp_table,
    thin_chomp,
    kayles_table
);

fn small_nim() {
    agree(&mut Solver::new(Nim::<3>, &mut []), &expected::NIM, |heaps| heaps.map(u64::from));
}

fn huge_nim() {
    let heaps = black_box([u64::MAX, 1 << 63, 1 << 32]);
    expect!(nim::nimber(&heaps).get(), 0x7FFF_FFFE_FFFF_FFFF);
    let take = nim::Take { heap: 0, count: 0x7FFF_FFFE_FFFF_FFFF };
    expect!(nim::winning_move(&heaps, Convention::Normal), Some(take));
}

fn wythoff_table() {
    const NINES: Option<Nimber> = tables::wythoff(9, 9);
    expect!(NINES, Some(Nimber::new(16)));
    // Heaps that would fall inside the table if they were cut to 16 or 32 bits.
    expect!(tables::wythoff(black_box(1 << 16), 9), None);
    expect!(tables::wythoff(9, black_box(1 << 32)), None);
    let mut solver = Solver::new(Wythoff, &mut []);
    agree(&mut solver, &expected::WYTHOFF, pair);
    agree(&mut solver, &expected::WYTHOFF_WIDE, pair);
}

/// Every other pair of neighbouring Fibonacci numbers is lost: (3, 5), (8, 13), (21, 34) and so on.
fn huge_wythoff() {
    let (mut small, mut large, mut is_lost) = (3u64, 5u64, true);
    while let Some(next) = small.checked_add(large) {
        for convention in [Convention::Normal, Convention::Misere] {
            expect!(wythoff::outcome(large, small, convention) == Outcome::P, is_lost);
            let after = wythoff::winning_move(small, large, convention)
                .map(|take| Wythoff.play((small, large), take));
            expect!(
                after.map(|(a, b)| wythoff::outcome(a, b, convention)),
                (!is_lost).then_some(Outcome::P)
            );
        }
        (small, large, is_lost) = (large, next, !is_lost);
    }
}

fn chomp_table() {
    let nimber_of = |rows| tables::chomp(chomp_board::<4>(rows)).map(Nimber::get);
    expect!(nimber_of([7; 4]), Some(19));
    for (rows, nimber, _) in expected::CHOMP {
        expect!(nimber_of(rows), Some(nimber.into()));
        let board = chomp_board(rows);
        let bitten =
            tables::chomp_winning_move(board).flatten().map(|bite| Chomp.play(board, bite));
        expect!(bitten.and_then(tables::chomp), (nimber != 0).then_some(Nimber::ZERO));
    }
}

fn thin_chomp() {
    let mut solver = Solver::new(Chomp, &mut []);
    for (rows, nimber, _) in expected::CHOMP_THIN {
        let board = chomp_board(rows);
        expect!(solver.nimber(board), Ok(Nimber::new(nimber.into())));
        let bitten = solver
            .winning_move(board, Convention::Normal)
            .map(|bite| Some(Chomp.play(board, bite?)));
        // Two rows are lost exactly if the first has one more square.
        expect!(
            bitten.map(|board| board.map(|board| board.row(0) - board.row(1))),
            Ok((nimber != 0).then_some(1))
        );
    }
}

/// From heap 72 on, Kayles repeats these twelve (Guy and Smith).
fn kayles_table() {
    for (offset, nimber) in (0..).zip([4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]) {
        expect!(tables::kayles(black_box(12_000_000_000_000 + offset)).get(), nimber);
    }
}
