//! Games that take turns in one text solver, and share its memory.

use crate::random::{self, seeded};
use grundy::notation::Solver;
use grundy::{Convention, Nimber, Question};
use proptest::prelude::*;

/// The slices that a position's nimber takes.
fn slices(solver: &mut Solver, text: &str) -> usize {
    solver.load(text).unwrap();
    solver.start(Question::Nimber);
    1 + std::iter::repeat_with(|| solver.step(64).unwrap())
        .take_while(|poll| poll.is_pending())
        .count()
}

#[test]
fn up_to_five_games_that_take_turns_keep_their_tables() {
    let large = [
        "officers 3000",
        "octal:0.007 3000",
        "chomp 7x9",
        "wythoff 200 200",
        "subtract-a-square 4000",
    ];
    let mixed = [
        "officers 3000",
        "grundys-game 70",
        "octal:0.007 3000",
        "officers 60 + nim 3",
        "wythoff 200 200",
    ];
    for (lines, games) in
        [large, mixed].into_iter().flat_map(|lines| (2..=5).map(move |games| (lines, games)))
    {
        let mut solver = Solver::new(1 << 22);
        let rounds = [(); 4]
            .map(|()| lines[..games].iter().map(|line| slices(&mut solver, line)).sum::<usize>());
        assert!(rounds[0] > 100 && rounds[3] == games, "{rounds:?} for {:?}", &lines[..games]);
    }
}

#[test]
fn a_game_that_outgrows_its_share_gets_the_whole_memory() {
    // Its period shows only after 20,000 heaps, which is more than half of the memory holds.
    let (far, mut solver) = ("subtract:1,10000 1000000000000", Solver::new(60_000));
    for line in ["subtract:1,10000 900", "officers 900"].repeat(2) {
        slices(&mut solver, line);
    }
    solver.load(far).unwrap();
    // The period is 10,001, and ends with its only 2.
    assert_eq!(solver.nimber(), Ok(Nimber::new(2)));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_table_meets_other_rules(
        kinds in prop::collection::vec(random::heap_kind(), 2..8),
        lines in prop::collection::vec((0..8usize, 0..400u64, 0..30u32), 60),
        shift in 11..23u32,
    ) {
        let expected: Vec<_> = kinds.iter().map(|kind| kind.nimbers(400)).collect();
        let mut solver = Solver::new(1 << shift);
        for (game, heap, budget) in
            lines.into_iter().map(|(game, heap, budget)| (game % kinds.len(), heap, budget))
        {
            solver.load(&format!("{} {heap}", kinds[game])).unwrap();
            // Some questions are dropped half way.
            if budget < 10 {
                solver.start(if budget % 2 == 0 {
                    Question::Nimber
                } else {
                    Question::Outcome(Convention::Misere)
                });
                _ = solver.step(budget);
            } else {
                prop_assert_eq!(solver.nimber(), Ok(Nimber::new(expected[game][heap as usize])));
            }
        }
    }
}
