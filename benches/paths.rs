//! One benchmark for each way to an answer. The expected values are published ones.

use divan::{bench, black_box};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::{cram::Cram, nim, wythoff};
use grundy::{Convention, Game, Outcome, Solver, notation, tables};

fn main() {
    divan::main();
}

/// Each run has a new solver, so none starts with another's table.
fn nimber<G: Game + Copy>(
    bencher: divan::Bencher<'_, '_>,
    game: G,
    position: G::Position,
    expected: u64,
) {
    let mut memory = vec![0; 64 << 20];
    bencher.bench_local(|| {
        assert_eq!(
            Solver::new(game, &mut memory).nimber(black_box(position)).unwrap().get(),
            expected
        )
    });
}

/// The same, with the desktop's engines.
fn nimber_of_text(bencher: divan::Bencher<'_, '_>, text: &str, expected: u64) {
    bencher.bench_local(|| {
        let mut solver = notation::Solver::new(64 << 20);
        solver.load(black_box(text)).unwrap();
        assert_eq!(solver.nimber().unwrap().get(), expected);
    });
}

#[bench]
fn formula_nim() {
    assert_eq!(
        nim::winning_move(black_box(&[1, 3]), Convention::Normal),
        Some(nim::Take { heap: 1, count: 2 })
    );
}

#[bench]
fn formula_wythoff() {
    assert_eq!(
        wythoff::outcome(black_box(54_018_521), black_box(87_403_803), Convention::Normal),
        Outcome::P
    );
}

#[bench]
fn table_wythoff() {
    assert_eq!(tables::wythoff(black_box(9), black_box(9)).unwrap().get(), 16);
}

#[bench]
fn table_chomp() {
    assert_eq!(tables::chomp(black_box(Board::rectangle(4, 7).unwrap())).unwrap().get(), 19);
}

/// Proves the period anew each time. 0.4 is Dawson's Kayles on a heap that is one smaller, but has
/// no table.
#[bench]
fn period_octal_4_1000000000001_with_its_move() {
    let mut solver = notation::Solver::new(4096);
    solver.load(black_box("octal:0.4 1000000000001")).unwrap();
    assert_eq!(solver.nimber(), Ok(tables::dawsons_kayles(1_000_000_000_000)));
    assert!(solver.winning_move(Convention::Normal).unwrap().is_some());
}

#[bench]
fn sweep_wythoff_168_168(bencher: divan::Bencher<'_, '_>) {
    nimber(bencher, wythoff::Wythoff, (168, 168), 256);
}

#[bench(sample_count = 20)]
fn sweep_chomp_10x12(bencher: divan::Bencher<'_, '_>) {
    nimber(bencher, Chomp, Board::rectangle(10, 12).unwrap(), 75);
}

#[bench(sample_count = 20)]
fn sweep_grundys_game_10000(bencher: divan::Bencher<'_, '_>) {
    nimber(
        bencher,
        HeapGame::<1>::new(HeapRules::GRUNDYS_GAME),
        Heaps::new(&[10_000]).unwrap(),
        39,
    );
}

#[bench(sample_count = 20)]
fn search_cram_5x7(bencher: divan::Bencher<'_, '_>) {
    let cram = Cram::new(5, 7).unwrap();
    nimber(bencher, cram, cram.empty(), 1);
}

#[bench(sample_count = 20)]
fn desktop_grundys_game_10000(bencher: divan::Bencher<'_, '_>) {
    nimber_of_text(bencher, "grundys-game 10000", 39);
}

#[bench(sample_count = 20)]
fn desktop_cram_5x7(bencher: divan::Bencher<'_, '_>) {
    nimber_of_text(bencher, "cram 5x7", 1);
}

#[bench(sample_count = 20)]
fn search_misere_kayles_20(bencher: divan::Bencher<'_, '_>) {
    bencher.bench_local(|| {
        let mut solver = notation::Solver::new(1 << 20);
        solver.load(black_box("kayles 20")).unwrap();
        assert_eq!(solver.outcome(Convention::Misere), Ok(Outcome::P));
    });
}
