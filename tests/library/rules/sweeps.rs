//! The sweeps, in ample and in scarce memory. `long_sweeps` has the desktop's paths for heap games.

use crate::oracle::{CONVENTIONS, HeapKind, Oracle, Part, chomp_boards, mex};
use crate::random::{self, seeded};
use grundy::analysis::Analysis;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::fibonacci_nim::{FibonacciNim, Pile};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::wythoff::Wythoff;
use grundy::{Convention, Error, Game, Machine, Need, Nimber, Question, SmallDevice, Solver};
use proptest::prelude::*;
use std::task::Poll;

pub fn sliced_nimber<G: Game>(
    solver: &mut Solver<'_, G>,
    position: G::Position,
    budget: u32,
) -> Result<u64, Error> {
    solver.start(position, Question::Nimber);
    loop {
        if let Poll::Ready(answer) = solver.step(budget)? {
            return Ok(answer.nimber().unwrap().get());
        }
    }
}

pub fn wythoff_grid(a: u64, b: u64) -> Vec<Vec<u64>> {
    let mut grid = vec![vec![0; b as usize + 1]; a as usize + 1];
    for (a, b) in (0..=a as usize).flat_map(|a| (0..=b as usize).map(move |b| (a, b))) {
        let mut seen = vec![false; a + b + 2];
        (0..a).for_each(|rest| seen[grid[rest][b] as usize] = true);
        (0..b).for_each(|rest| seen[grid[a][rest] as usize] = true);
        (1..=a.min(b)).for_each(|take| seen[grid[a - take][b - take] as usize] = true);
        grid[a][b] = seen.iter().take_while(|&&seen| seen).count() as u64;
    }
    grid
}

pub fn with_rules<T>(kind: &HeapKind, work: impl FnOnce(HeapRules<'_>) -> T) -> T {
    match kind {
        HeapKind::Octal(code) => work(HeapRules::octal(code).unwrap()),
        HeapKind::Subtract(set) => {
            work(HeapRules::subtraction(&set.iter().rev().copied().collect::<Vec<_>>()).unwrap())
        }
        HeapKind::Grundys => work(HeapRules::GRUNDYS_GAME),
        HeapKind::Squares => work(HeapRules::SUBTRACT_A_SQUARE),
        HeapKind::Nim => unreachable!("Nim has no sweep"),
    }
}

fn check_heaps(kind: &HeapKind, last: u64, bytes: usize, budget: u32) {
    with_rules(kind, |rules| check_heaps_of(HeapGame::new(rules), kind, last, bytes, budget));
}

fn check_small_heaps(kind: &HeapKind, last: u64, bytes: usize, budget: u32) {
    with_rules(kind, |rules| {
        check_heaps_of(SmallDevice(HeapGame::new(rules)), kind, last, bytes, budget)
    });
}

fn check_heaps_of(
    game: impl Game<Position = Heaps<1>>,
    kind: &HeapKind,
    last: u64,
    bytes: usize,
    budget: u32,
) {
    let (expected, mut memory) = (kind.nimbers(last), vec![0xFF; bytes]);
    let mut solver = Solver::new(game, &mut memory[1..]);
    for heap in [last / 2, last].into_iter().chain(0..last) {
        let found = sliced_nimber(&mut solver, Heaps::new(&[heap]).unwrap(), budget);
        assert_eq!(found, Ok(expected[heap as usize]), "{kind} {heap} in {bytes} bytes");
    }
}

#[test]
fn heap_games_with_no_room_for_an_index() {
    for kind in [HeapKind::Octal("0.06".into()), HeapKind::Octal("4.07".into()), HeapKind::Grundys]
    {
        check_heaps(&kind, 9000, 18_200, 1);
    }
    check_small_heaps(&HeapKind::Grundys, 5000, 1 << 22, 1000);
}

#[test]
fn a_heap_that_takes_many_slices_is_finished() {
    // By ogsolve.
    let mut analysis = Analysis::new(HeapRules::octal("0.0666").unwrap(), 36_725, 1 << 26);
    while analysis.step(1 << 13).unwrap().is_pending() {}
    assert_eq!(analysis.finish().unwrap().nimber(36_725).map(u64::from), Some(1093));
}

#[test]
fn a_long_period_is_proved_in_slices() {
    // Beside an even take `t`, taking 1 gives 0, 1, 0, 1 and so on, then one 2: period `t + 1`.
    for (take, budget) in [(1000, 1), (1_000_000, 1 << 13)] {
        let (set, mut memory) = ([1, take], vec![0xFF; 1 << 23]);
        let (game, mut small_memory) =
            (HeapGame::<1>::new(HeapRules::subtraction(&set).unwrap()), memory.clone());
        let mut solver = Solver::new(game, &mut memory);
        let mut small = Solver::new(SmallDevice(game), &mut small_memory);
        for heap in [take + take / 2, 7 * take + 6, u64::MAX] {
            let expected = if heap % (take + 1) == take { 2 } else { heap % (take + 1) % 2 };
            assert_eq!(
                sliced_nimber(&mut solver, Heaps::new(&[heap]).unwrap(), budget),
                Ok(expected)
            );
            assert_eq!(
                sliced_nimber(&mut small, Heaps::new(&[heap]).unwrap(), budget),
                Ok(expected)
            );
        }
    }
}

#[test]
fn nimbers_above_255_do_not_wrap() {
    check_heaps(&HeapKind::Octal(format!("0.{}", "7".repeat(255))), 600, 1 << 16, u32::MAX);
}

#[test]
fn a_heap_past_the_memory_with_no_period_is_refused() {
    let mut memory = vec![0; 4096];
    let mut solver = Solver::new(HeapGame::<1>::new(HeapRules::OFFICERS), &mut memory);
    assert_eq!(solver.nimber(Heaps::new(&[1 << 40]).unwrap()), Err(Error::OutOfMemory));
    let expected = HeapKind::Octal("0.6".into()).nimbers(900)[900];
    assert_eq!(solver.nimber(Heaps::new(&[900]).unwrap()), Ok(Nimber::new(expected)));
}

#[test]
fn wythoff_squares_and_strips() {
    check_wythoff(Wythoff);
    check_wythoff(SmallDevice(Wythoff));
}

fn check_wythoff(game: impl Game<Position = (u64, u64)> + Copy) {
    for (rows, columns) in [(330, 330), (5, 3000), (40, 900)] {
        let (grid, mut memory) = (wythoff_grid(rows, columns), vec![0xFF; 1 << 20]);
        let mut solver = Solver::new(game, &mut memory[3..]);
        for (a, b) in (0..=rows).flat_map(|a| (0..=columns).map(move |b| (a, b))) {
            let position = if (a + b) % 2 == 0 { (a, b) } else { (b, a) };
            assert_eq!(
                sliced_nimber(&mut solver, position, 97),
                Ok(grid[a as usize][b as usize]),
                "{position:?}"
            );
        }
    }
}

#[test]
fn chomp_by_sweep_and_by_search() {
    check_chomp(Chomp);
    check_chomp(SmallDevice(Chomp));
}

fn check_chomp(game: impl Game<Position = Board> + Copy) {
    let (boards, mut oracle) = (chomp_boards(6, 8), Oracle::default());
    // With room for the carried sets, and without.
    for bytes in [1 << 20, 4200] {
        let mut memory = vec![0xFF; bytes];
        let mut solver = Solver::new(game, &mut memory);
        for rows in boards.iter().rev() {
            let found = sliced_nimber(&mut solver, Board::from_rows(rows).unwrap(), 33);
            assert_eq!(
                found,
                Ok(oracle.nimber(&[Part::Chomp(rows.clone())])),
                "{rows:?} in {bytes} bytes"
            );
        }
        for (convention, rows) in CONVENTIONS
            .into_iter()
            .flat_map(|convention| boards.iter().rev().map(move |rows| (convention, rows)))
        {
            solver.start(Board::from_rows(rows).unwrap(), Question::Outcome(convention));
            let mut slices = std::iter::repeat_with(|| solver.step(1 + bytes as u32 % 7).unwrap());
            let found = slices.find_map(|poll| {
                if let Poll::Ready(answer) = poll { answer.outcome() } else { None }
            });
            assert_eq!(
                found,
                Some(oracle.outcome(&[Part::Chomp(rows.clone())], convention)),
                "{rows:?} {convention:?}"
            );
        }
    }
    // Too little for any sweep.
    let mut memory = vec![0xFF; 300];
    let found = Solver::with_stack(game, &mut memory, 260)
        .outcome(Board::from_rows(&[8, 3, 2]).unwrap(), Convention::Normal);
    assert_eq!(found, Ok(oracle.outcome(&[Part::Chomp(vec![8, 3, 2])], Convention::Normal)));
}

#[test]
fn chomp_nimbers_past_the_carried_sets() {
    check_four_row_chomp(36, 64);
    check_four_row_chomp(60, 128);
}

fn check_four_row_chomp(columns: usize, set_bits: u8) {
    let side = columns + 1;
    let index = |rows: [usize; 4]| rows.iter().fold(0, |index, row| index * side + row);
    let (mut expected, mut memory) = (vec![0u8; side.pow(4)], vec![0xFF; 1 << 23]);
    let mut solver = Solver::new(Chomp, &mut memory);
    sliced_nimber(&mut solver, Board::rectangle(4, columns as u8).unwrap(), 5).unwrap();
    let boards = (side.pow(3)..side.pow(4))
        .map(|index| [3, 2, 1, 0].map(|power| index / side.pow(power) % side));
    for rows in boards.filter(|rows| rows.is_sorted_by(|a, b| a >= b)) {
        let mut seen = [false; 256];
        for (top, column) in
            (0..4).flat_map(|top| (0..rows[top]).map(move |column| (top, column))).skip(1)
        {
            let bitten =
                std::array::from_fn(
                    |row| if row < top { rows[row] } else { rows[row].min(column) },
                );
            seen[usize::from(expected[index(bitten)])] = true;
        }
        expected[index(rows)] = seen.iter().take_while(|&&seen| seen).count() as u8;
        let found = solver.nimber(Board::from_rows(&rows.map(|row| row as u8)).unwrap());
        assert_eq!(found, Ok(Nimber::new(expected[index(rows)].into())), "{rows:?}");
    }
    assert!(expected.iter().any(|&nimber| nimber > set_bits));
}

/// The less memory there is for the sets, the more columns have their bites looked up.
#[test]
fn chomp_nimbers_with_sets_of_any_width() {
    let (boards, mut oracle) = (chomp_boards(6, 8), Oracle::default());
    for outline in [[8; 6], [8, 8, 7, 7, 6, 2], [8, 6, 6, 6, 6, 6]] {
        for bytes in (8000..28_000).step_by(1250) {
            let mut memory = vec![0xFF; bytes];
            let mut solver = Solver::new(Chomp, &mut memory);
            sliced_nimber(&mut solver, Board::from_rows(&outline).unwrap(), 7).unwrap();
            for rows in boards.iter().filter(|rows| rows.iter().zip(&outline).all(|(a, b)| a <= b))
            {
                let expected = Nimber::new(oracle.nimber(&[Part::Chomp(rows.clone())]));
                assert_eq!(
                    solver.nimber(Board::from_rows(rows).unwrap()),
                    Ok(expected),
                    "{rows:?}"
                );
            }
        }
    }
}

#[test]
fn long_chomp_boards() {
    let (mut memory, mut oracle) = (vec![0xFF; 1 << 22], Oracle::default());
    let mut solver = Solver::new(Chomp, &mut memory);
    for rows in [vec![61, 9, 4], vec![2; 62], [vec![32, 3], vec![1; 30]].concat(), vec![63]] {
        let found = solver.nimber(Board::from_rows(&rows).unwrap());
        assert_eq!(found, Ok(Nimber::new(oracle.nimber(&[Part::Chomp(rows)]))));
    }
    // OEIS A069001.
    assert_eq!(solver.nimber(Board::rectangle(3, 59).unwrap()), Ok(Nimber::new(127)));
    assert_eq!(solver.nimber(Board::rectangle(30, 30).unwrap()), Err(Error::OutOfMemory));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_heap_games_on_a_device(
        kind in random::heap_kind(),
        last in 600..1600u64,
        shift in 15..24u32,
        budget in prop_oneof![1..4u32, 1..3000u32],
    ) {
        check_small_heaps(&kind, last, 1 << shift, budget);
    }

    #[test]
    fn heap_games_with_no_memory_to_spare(
        kind in random::heap_kind(),
        last in 0..300u64,
        budget in 1..9u32,
    ) {
        let nimbers = 2 * (last as usize + 1);
        check_heaps(&kind, last, 14 * size_of::<usize>() + 8 + nimbers, budget);
        check_small_heaps(&kind, last, 53 + nimbers, budget);
    }

    #[test]
    fn random_chomp_boards(
        boards in prop::collection::vec(random::chomp(7, 9), 1..6),
        bytes in 14_000..150_000usize,
        budget in 1..999u32,
    ) {
        let (mut memory, mut small_memory) = (vec![0xFF; bytes], vec![0xFF; bytes]);
        let mut solver = Solver::new(Chomp, &mut memory);
        let mut small = Solver::new(SmallDevice(Chomp), &mut small_memory);
        let mut oracle = Oracle::default();
        for rows in boards {
            let board = Board::from_rows(&rows).unwrap();
            let expected = Ok(oracle.nimber(&[Part::Chomp(rows)]));
            prop_assert_eq!(sliced_nimber(&mut solver, board, budget), expected);
            prop_assert_eq!(sliced_nimber(&mut small, board, budget), expected);
        }
    }
}

#[test]
fn fibonacci_nim_in_its_stated_memory() {
    const MOST: usize = 260;
    let mut nimbers: Vec<Vec<u64>> = Vec::new();
    for counters in 0..=MOST {
        let left = |take: usize| nimbers[counters - take][(2 * take).min(counters - take)];
        let row = (0..=counters).map(|limit| mex((1..=limit).map(left))).collect();
        nimbers.push(row);
    }
    let needed = FibonacciNim.memory_to_lend(Pile::start(MOST as u64), Need::Nimber, Machine::THIS);
    let mut memory = vec![0xFF; needed.unwrap().least as usize + 1];
    for (offset, budget) in [(0, 1), (1, 7), (0, u32::MAX)] {
        let mut solver = Solver::new(FibonacciNim, &mut memory[offset..]);
        for counters in (0..=MOST).map(|index| index * 100 % (MOST + 1)) {
            for (limit, &nimber) in nimbers[counters].iter().enumerate() {
                let pile = Pile::new(counters as u64, limit as u64);
                assert_eq!(sliced_nimber(&mut solver, pile, budget), Ok(nimber), "{pile:?}");
            }
        }
        assert_eq!(solver.nimber(Pile::start(MOST as u64 + 1)), Err(Error::OutOfMemory));
        assert_eq!(solver.nimber(Pile::start(65_535)), Err(Error::StackFull));
    }
}
