//! What a game says of its memory is enough on each machine, at any alignment, and little more.

use crate::oracle::{CONVENTIONS, HeapKind, Oracle, Part};
use crate::random::{self, seeded};
use crate::rules::sweeps::{with_rules, wythoff_grid};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::wythoff::Wythoff;
use grundy::{Convention, Game, Machine, Need, Nimber, SmallDevice, Solver, Swept};
use proptest::prelude::*;

const MACHINES: [Machine; 3] = [Machine::SmallDevice, Machine::Desktop32, Machine::THIS];

fn least<G: Game>(game: &G, position: G::Position, need: Need, machine: Machine) -> usize {
    game.memory_to_lend(position, need, machine).unwrap().least.try_into().unwrap()
}

/// What the sweep gives in so many bytes, at each alignment.
fn sweep_in<G: Game>(
    game: &G,
    position: G::Position,
    need: Need,
    machine: Machine,
    bytes: usize,
) -> Vec<Option<Swept>> {
    let at_offset = |offset| {
        let mut memory = vec![0xFF; offset + bytes];
        let table = &mut memory[offset..];
        table.iter_mut().take(16).for_each(|byte| *byte = 0);
        (G::METHOD.sweep)(game, machine, position, need, table, &mut { u32::MAX }).ok()
    };
    (0..8).map(at_offset).collect()
}

/// Checks that `least` gives the answer at every alignment, and that `slack` bytes less does not.
fn check_sweep<G: Game>(
    game: &G,
    position: G::Position,
    need: Need,
    expected: Swept,
    slack: Option<usize>,
) {
    for machine in MACHINES {
        let least = least(game, position, need, machine);
        assert_eq!(
            sweep_in(game, position, need, machine, least),
            [Some(expected); 8],
            "{machine:?}"
        );
        if let Some(slack) = slack {
            assert_ne!(
                sweep_in(game, position, need, machine, least - slack),
                [Some(expected); 8],
                "{machine:?}"
            );
        }
    }
}

/// Plays a whole game in the memory that its start asks for. Returns whether the first player won.
fn play_out<G: Game>(game: G, start: G::Position, convention: Convention, offset: usize) -> bool {
    let mut memory =
        vec![0xFF; offset + least(&game, start, Need::Outcome(convention), G::METHOD.machine)];
    let mut solver = Solver::new(game, &mut memory[offset..]);
    let (mut position, mut first_moved_last) = (start, false);
    while let Some(mv) = solver
        .winning_move(position, convention)
        .unwrap()
        .or(solver.game().next_move(position, None))
    {
        (position, first_moved_last) = (solver.game().play(position, mv), !first_moved_last);
    }
    first_moved_last == (convention == Convention::Normal)
}

fn check_play<G: Game + Copy>(game: G, start: G::Position, part: Part, offset: usize) {
    for convention in CONVENTIONS {
        let is_won = Oracle::default().outcome(std::slice::from_ref(&part), convention)
            == grundy::Outcome::N;
        assert_eq!(play_out(game, start, convention, offset), is_won, "{convention:?}");
        assert_eq!(
            play_out(SmallDevice(game), start, convention, offset),
            is_won,
            "{convention:?}"
        );
    }
}

#[test]
fn a_small_device_needs_what_the_manual_says() {
    let small = Machine::SmallDevice;
    assert_eq!(least(&Chomp, Board::rectangle(6, 8).unwrap(), Need::Nimber, small), 3323);
    let officers = HeapGame::<1>::new(HeapRules::OFFICERS);
    assert_eq!(least(&officers, Heaps::new(&[999]).unwrap(), Need::Nimber, small), 51 + 2 * 1000);
    assert_eq!(least(&Wythoff, (1 << 40, 1 << 41), Need::Outcome(Convention::Misere), small), 0);
}

#[test]
fn a_huge_heap_gets_room_for_a_period_only_if_one_can_be_proved() {
    let heaps_with_room = |rules, size: u64| {
        let needed = HeapGame::<1>::new(rules).memory_to_lend(
            Heaps::new(&[size]).unwrap(),
            Need::Nimber,
            Machine::SmallDevice,
        );
        (needed.unwrap().least - 53) / 2
    };
    assert_eq!(heaps_with_room(HeapRules::OFFICERS, 1 << 24), 1 << 24);
    assert_eq!(heaps_with_room(HeapRules::OFFICERS, (1 << 24) + 1), 1 << 20);
    assert_eq!(heaps_with_room(HeapRules::GRUNDYS_GAME, 1 << 40), 1 << 40);
}

#[test]
fn what_a_machine_cannot_count_is_the_largest_number() {
    let small = Machine::SmallDevice;
    assert_eq!(
        Chomp.memory_to_lend(Board::rectangle(20, 20).unwrap(), Need::Nimber, small).unwrap().least,
        u64::MAX
    );
    assert_eq!(
        Wythoff.memory_to_lend((u64::MAX, u64::MAX), Need::Nimber, small).unwrap().least,
        u64::MAX
    );
}

#[test]
fn chomp_nimbers_of_two_bytes() {
    // Only the second has over 256 squares.
    let bytes = |rows: &[u8]| {
        least(&Chomp, Board::from_rows(rows).unwrap(), Need::Nimber, Machine::Desktop64)
    };
    // C(37, 5) and C(57, 5) boards.
    assert!((435_897..440_000).contains(&bytes(&[32; 5])));
    assert!((2 * 4_187_106..2 * 4_190_000).contains(&bytes(&[52; 5])));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn wythoff(a in 1..90u64, b in 64..300u64) {
        let nimber = Nimber::new(wythoff_grid(a, b)[a as usize][b as usize]);
        check_sweep(&Wythoff, (a, b), Need::Nimber, Swept::Nimber(nimber), Some(1));
    }

    #[test]
    fn chomp(rows in random::chomp(7, 8), offset in 0..8usize) {
        let (board, part) = (Board::from_rows(&rows).unwrap(), [Part::Chomp(rows)]);
        let mut oracle = Oracle::default();
        let nimber = Swept::Nimber(Nimber::new(oracle.nimber(&part)));
        check_sweep(&Chomp, board, Need::Nimber, nimber, Some(16));
        let outcome = Swept::Outcome(oracle.outcome(&part, Convention::Misere));
        check_sweep(&Chomp, board, Need::Outcome(Convention::Misere), outcome, Some(1));
        check_play(Chomp, board, part[0].clone(), offset);
    }

    #[test]
    fn heaps(kind in random::heap_kind(), size in 1..400u64) {
        let nimber = Swept::Nimber(Nimber::new(kind.nimbers(size)[size as usize]));
        let heaps = Heaps::<1>::new(&[size]).unwrap();
        with_rules(&kind, |rules| {
            let game = HeapGame::new(rules);
            // A proved period may do with less.
            let slack = matches!(kind, HeapKind::Grundys | HeapKind::Squares).then_some(1);
            if game.known_nimber(heaps).is_none() {
                check_sweep(&game, heaps, Need::Nimber, nimber, slack);
            }
        });
    }

    #[test]
    fn whole_heap_games(kind in random::heap_kind(), size in 0..13u64, offset in 0..8usize) {
        let (heaps, part) = (Heaps::<16>::new(&[size]).unwrap(), [size].into());
        with_rules(&kind, |rules| {
            check_play(HeapGame::new(rules), heaps, Part::Heaps(kind.clone(), part), offset);
        });
    }
}
