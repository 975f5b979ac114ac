//! The opponent, a game in progress, and fair starts.

use crate::oracle::{CONVENTIONS, Oracle, Part, sum_options, text};
use crate::random::{self, seeded};
use crate::search::{TokenGame, Tokens, graph, solve_plainly};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::nim::{Nim, Take};
use grundy::play::{Level, Match, Opponent, Side, Verdict, fair_start, hint};
use grundy::{Convention, Error, Game, Nimber, Outcome, SmallDevice, Solver, notation};
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Rng;
use std::task::Poll;

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

fn until_ready<T>(mut step: impl FnMut() -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(result) = step() {
            return result;
        }
    }
}

/// Whether whoever moved here has won, or wins with the other side's next move, whatever it is.
fn is_won_at_once(option: &[Part], convention: Convention) -> bool {
    let replies = sum_options(option);
    match convention {
        Convention::Normal => replies.is_empty(),
        Convention::Misere => {
            !replies.is_empty() && replies.iter().all(|reply| sum_options(reply).is_empty())
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn in_any_sum(
        parts in prop::collection::vec(random::small_part(), 1..3),
        seed: u64,
        budget in 1..20u32,
    ) {
        check_text_replies(&parts, seed, budget);
    }

    #[test]
    fn slices_and_memory_change_only_what_is_proved(
        graph in graph(10),
        seed: u64,
        budget in 1..9u32,
        level in prop::sample::select(&LEVELS),
    ) {
        let game = Tokens::<false, true>(&graph);
        check_replies(game, &graph, level, seed, budget);
        check_replies(SmallDevice(game), &graph, level, seed, budget);
        check_replies(SmallDevice(Tokens::<true, true>(&graph)), &graph, level, seed, budget);
    }
}

fn check_text_replies(parts: &[Part], seed: u64, budget: u32) {
    let (mut memory, mut oracle, options) =
        (vec![0; 1 << 16], Oracle::default(), sum_options(parts));
    let (mut solver, mut rng) = (notation::Solver::new(&mut memory), Rng::seed_from_u64(seed));
    solver.load(&text(parts)).unwrap();
    for (level, convention) in
        LEVELS.into_iter().flat_map(|level| CONVENTIONS.map(|convention| (level, convention)))
    {
        let mut opponent = notation::Opponent::start(&solver, level, convention, &mut rng);
        let Some(reply) = until_ready(|| opponent.step(&mut solver, budget)) else {
            assert!(options.is_empty());
            continue;
        };
        let after = solver.position().after(reply.mv).unwrap().to_string();
        let option = options.iter().find(|option| text(option) == after).unwrap();
        match reply.verdict {
            Verdict::Winning => assert_eq!(oracle.outcome(option, convention), Outcome::P),
            Verdict::Lost => assert_eq!(oracle.outcome(parts, convention), Outcome::P),
            Verdict::Unproved => assert_ne!(level, Level::Perfect),
        }
        assert_eq!(
            is_won_at_once(option, convention),
            options.iter().any(|option| is_won_at_once(option, convention))
        );
    }
}

fn check_replies(game: impl TokenGame, graph: &[Vec<u8>], level: Level, seed: u64, budget: u32) {
    let (start, mut memory) = ([graph.len() as u8 - 1, graph.len() as u8 / 2], [0; 8192]);
    let (plain, rng) = (solve_plainly(graph), || Rng::seed_from_u64(seed));
    for convention in CONVENTIONS {
        let outcome = |nodes| match convention {
            Convention::Normal => Nimber::new(plain(nodes).0).outcome(),
            Convention::Misere => plain(nodes).1,
        };
        let mut opponent = Opponent::new(level, convention);
        let whole = opponent.reply(&mut Solver::new(game, &mut memory), start, &mut rng());
        let mut solver = Solver::new(game, &mut memory);
        opponent.start(start, &mut rng());
        assert_eq!(until_ready(|| opponent.step(&mut solver, budget)), whole);
        assert!(level != Level::Perfect || whole.is_none_or(|reply| reply.is_proved()));

        let starved = opponent.reply(&mut Solver::new(game, &mut []), start, &mut rng());
        for reply in [whole, starved] {
            assert_eq!(reply.is_some(), game.next_move(start, None).is_some());
            let Some(reply) = reply else { continue };
            let option = game.try_play(start, reply.mv).unwrap();
            match reply.verdict {
                Verdict::Winning => assert_eq!(outcome(option), Outcome::P),
                Verdict::Lost => assert_eq!(outcome(start), Outcome::P),
                Verdict::Unproved => {}
            }
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let (mut solver, mut rng) = (Solver::new(Nim::<3>, &mut []), Rng::seed_from_u64(1));
    for (pair, convention) in
        LEVELS.windows(2).flat_map(|pair| CONVENTIONS.map(|convention| (pair, convention)))
    {
        let stronger_wins = (0..400).filter(|round| {
            let mut game = Match::<_, 1>::new(
                [5, 7, 9],
                convention,
                if round % 2 == 0 { Side::Human } else { Side::Computer },
            );
            while game.winner(&Nim).is_none() {
                let mut opponent =
                    Opponent::new(pair[usize::from(game.turn() == Side::Computer)], convention);
                game.play(&Nim, opponent.reply(&mut solver, game.position(), &mut rng).unwrap().mv)
                    .unwrap();
            }
            game.winner(&Nim) == Some(Side::Computer)
        });
        assert!(stronger_wins.count() > 220, "{pair:?} {convention:?}");
    }
}

#[test]
fn no_level_misses_taking_a_huge_heap_whole() {
    for (level, seed) in LEVELS.into_iter().flat_map(|level| (0..4).map(move |seed| (level, seed)))
    {
        let reply = Opponent::new(level, Convention::Normal).reply(
            &mut Solver::new(Nim::<1>, &mut []),
            [1 << 50],
            &mut Rng::seed_from_u64(seed),
        );
        assert_eq!(reply.unwrap().mv, Take { heap: 0, count: 1 << 50 });
    }
}

#[test]
fn out_of_memory_it_still_moves_and_says_why() {
    let bar = Board::rectangle(20, 30).unwrap();
    let reply = hint(&mut Solver::new(Chomp, &mut [0; 1024]), bar, Convention::Normal).unwrap();
    assert!(Chomp.is_legal(bar, reply.mv));
    assert_eq!((reply.verdict, reply.error), (Verdict::Unproved, Some(Error::OutOfMemory)));
}

#[test]
fn when_lost_it_makes_the_game_long() {
    let reply = hint(&mut Solver::new(Nim::<2>, &mut []), [9, 9], Convention::Normal).unwrap();
    assert_eq!((reply.verdict, reply.mv.count), (Verdict::Lost, 1));
}

#[test]
fn a_match_checks_moves_and_remembers_the_last_few() {
    let mut game = Match::<_, 2>::new([4], Convention::Misere, Side::Human);
    assert_eq!(game.play(&Nim, Take { heap: 0, count: 5 }), Err(Error::IllegalMove));
    assert_eq!(game.play(&Nim, Take { heap: 1, count: 1 }), Err(Error::IllegalMove));
    (0..4).for_each(|_| game.play(&Nim, Take { heap: 0, count: 1 }).unwrap());
    assert_eq!(game.winner(&Nim), Some(Side::Human));
    assert_eq!([game.undo(), game.undo(), game.undo()], [true, true, false]);
    assert_eq!((game.position(), game.turn(), game.winner(&Nim)), ([2], Side::Human, None));
}

#[test]
fn fair_starts_vary_and_have_the_chosen_winner() {
    let (mut memory, mut oracle, mut rng) = ([0; 2048], Oracle::default(), Rng::seed_from_u64(1));
    let mut solver = Solver::new(Chomp, &mut memory);
    for (outcome, convention) in [Outcome::N, Outcome::P]
        .into_iter()
        .flat_map(|outcome| CONVENTIONS.map(|convention| (outcome, convention)))
    {
        let start = |_| {
            fair_start(&mut solver, Board::rectangle(4, 6).unwrap(), outcome, convention, &mut rng)
                .unwrap()
        };
        let starts: std::collections::HashSet<Board> = (0..40).map(start).collect();
        assert!(starts.len() > 4);
        for board in starts {
            let part = Part::Chomp(board.rows().collect());
            assert!(part.options().len() >= 8 && oracle.outcome(&[part], convention) == outcome);
        }
    }
    let only_lost = fair_start(
        &mut Solver::new(Nim::<1>, &mut []),
        [1],
        Outcome::P,
        Convention::Normal,
        &mut rng,
    );
    assert_eq!(only_lost, Err(Error::NoFairStart));
}
