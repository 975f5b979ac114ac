//! The opponent, a game in progress, and fair starts.

use crate::answers::search::{TokenGame, Tokens, graph, solve_plainly};
use crate::oracle::{CONVENTIONS, Oracle, Part, sum_options, text};
use crate::random::{self, seeded};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::nim::{Nim, Take};
use grundy::play::{Level, Match, Opponent, Reply, Side, Verdict, fair_start, hint};
use grundy::{
    Convention, Error, Game, Lookup, Nimber, Outcome, SmallDevice, Solver, TryPlay, notation,
};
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
        level in prop::sample::select(&Level::DIAL),
    ) {
        let game = Tokens::<false, true>(&graph);
        check_replies(game, &graph, level, seed, budget);
        check_replies(SmallDevice(game), &graph, level, seed, budget);
        check_replies(SmallDevice(Tokens::<true, true>(&graph)), &graph, level, seed, budget);
    }
}

fn check_text_replies(parts: &[Part], seed: u64, budget: u32) {
    let (mut oracle, options) = (Oracle::default(), sum_options(parts));
    let (mut solver, mut rng) = (notation::Solver::new(1 << 16), Rng::seed_from_u64(seed));
    solver.load(&text(parts)).unwrap();
    for (level, convention) in
        LEVELS.into_iter().flat_map(|level| CONVENTIONS.map(|convention| (level, convention)))
    {
        let mut opponent = notation::Opponent::start(level, convention, &mut rng);
        let reply = until_ready(|| opponent.step(&mut solver, budget));
        assert_eq!(reply.err(), options.is_empty().then_some(Error::GameOver));
        let Ok(reply) = reply else { continue };
        let after = solver.position().after(reply.mv).unwrap().to_string();
        let option = options.iter().find(|option| text(option) == after).unwrap();
        match reply.verdict {
            Verdict::Winning => assert_eq!(oracle.outcome(option, convention), Outcome::P),
            Verdict::Lost => assert_eq!(oracle.outcome(parts, convention), Outcome::P),
            Verdict::Unproved => assert_ne!(level, Level::Perfect),
            Verdict::Drawn => panic!("a game that ends has no draw"),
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
        let starved = opponent.reply(&mut Solver::new(game, &mut []), start, &mut rng());
        let is_proved = |reply: Reply<_>| level != Level::Perfect || reply.is_proved();
        assert!(whole.into_iter().chain(starved).all(is_proved));

        let made_do =
            opponent.best_effort().reply(&mut Solver::new(game, &mut []), start, &mut rng());
        for reply in [whole, made_do] {
            assert_eq!(
                reply.err(),
                game.next_move(start, None).is_none().then_some(Error::GameOver)
            );
            let Ok(reply) = reply else { continue };
            let option = game.try_play(start, reply.mv).unwrap();
            match reply.verdict {
                Verdict::Winning => assert_eq!(outcome(option), Outcome::P),
                Verdict::Lost => assert_eq!(outcome(start), Outcome::P),
                other => assert_eq!(other, Verdict::Unproved),
            }
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let mut rng = Rng::seed_from_u64(1);
    for (pair, convention) in
        LEVELS.windows(2).flat_map(|pair| CONVENTIONS.map(|convention| (pair, convention)))
    {
        let stronger_wins = (0..400).filter(|round| {
            let first = if round % 2 == 0 { Side::Human } else { Side::Computer };
            let mut game = Match::<_, 1>::new(Lookup(Nim), [5, 7, 9], convention, first).unwrap();
            while game.winner().is_none() {
                let level = pair[usize::from(game.turn() == Side::Computer)];
                let reply = game.reply(level, &mut rng).unwrap();
                game.play(reply.mv).unwrap();
            }
            game.winner() == Some(Side::Computer)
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

/// Only a move to one counter leaves nothing but last moves, and the scan stops before it.
#[test]
fn no_level_misses_a_late_win_at_once_in_misere_play() {
    for (level, seed) in LEVELS.into_iter().flat_map(|level| (0..4).map(move |seed| (level, seed)))
    {
        let mut opponent = Opponent::new(level, Convention::Misere);
        let reply = opponent.reply(&mut Lookup(Nim), [70_000], &mut Rng::seed_from_u64(seed));
        assert_eq!(
            reply.map(|reply| (reply.mv.count, reply.verdict)),
            Ok((69_999, Verdict::Winning))
        );
    }
}

/// In misère play, on every row of up to six pins, typed and as text.
#[test]
fn no_level_ends_a_game_against_itself_and_a_lost_one_leaves_no_win_at_once() {
    let (misere, mut text_solver) = (Convention::Misere, grundy::notation::Solver::new(1 << 20));
    let pins = || grundy::games::pins::PinGame::new(&grundy::games::pins::PinRules::KAYLES);
    let options = |row: u32| {
        Vec::from_iter(
            (0..8)
                .flat_map(|pin| [1, 3].map(|ball| ball << pin))
                .filter(|ball| row & ball == *ball)
                .map(|ball| row ^ ball),
        )
    };
    let is_last_stand = |row| row != 0 && options(row).iter().all(|&left| left == 0);
    let is_careless = |row| row == 0 || options(row).into_iter().any(is_last_stand);
    let runs = |row: u32| {
        Vec::from_iter(format!("{row:b}").split('0').map(|run| run.len().to_string())).join(" ")
    };
    let row_of = |text: String| {
        text.split(' ')
            .filter_map(|run| run.parse::<u32>().ok())
            .fold(0u32, |row, run| if run == 0 { row } else { row << (run + 1) | ((1 << run) - 1) })
    };
    for (row, level, seed) in (1..64)
        .flat_map(|row| Level::DIAL.map(|level| (row, level)))
        .flat_map(|(row, level)| (0..3).map(move |seed| (row, level, seed)))
    {
        let (rng, mut memory) = (&mut Rng::seed_from_u64(seed), [0; 8192]);
        let typed = Opponent::new(level, misere)
            .reply(&mut Solver::new(pins(), &mut memory), row, rng)
            .unwrap();
        text_solver.load(&format!("kayles {}", runs(row))).unwrap();
        let mut opponent = grundy::notation::Opponent::start(level, misere, rng);
        let as_text = until_ready(|| opponent.step(&mut text_solver, u32::MAX)).unwrap();
        let after = text_solver.position().after(as_text.mv).unwrap().to_string();
        for (left, verdict) in
            [(pins().play(row, typed.mv), typed.verdict), (row_of(after), as_text.verdict)]
        {
            assert!(left != 0 || options(row) == [0], "{row:b} {level:?}");
            let could_resist =
                verdict == Verdict::Lost && !options(row).into_iter().all(is_careless);
            assert!(!(could_resist && is_careless(left)), "{row:b} -> {left:b}");
        }
    }
}

#[test]
fn out_of_memory_it_moves_only_if_a_best_effort_is_asked_for() {
    let (bar, mut memory) = (Board::rectangle(20, 30).unwrap(), [0; 1024]);
    let (mut solver, mut rng) = (Solver::new(Chomp, &mut memory), Rng::seed_from_u64(1));
    let mut opponent = Opponent::new(Level::Perfect, Convention::Normal);
    assert_eq!(opponent.reply(&mut solver, bar, &mut rng), Err(Error::OutOfMemory));
    assert_eq!(opponent.step(&mut solver, 1), Poll::Ready(Err(Error::OutOfMemory)));
    let so_far = opponent.best_so_far().unwrap();
    for reply in [so_far, opponent.best_effort().reply(&mut solver, bar, &mut rng).unwrap()] {
        assert!(Chomp.is_legal(bar, reply.mv));
        assert_eq!((reply.verdict, reply.error), (Verdict::Unproved, Some(Error::OutOfMemory)));
    }
}

#[test]
fn when_lost_it_makes_the_game_long() {
    let reply = hint(&mut Solver::new(Nim::<2>, &mut []), [9, 9], Convention::Normal).unwrap();
    assert_eq!((reply.verdict, reply.mv.count), (Verdict::Lost, 1));
}

#[test]
fn a_match_checks_moves_and_remembers_the_last_few() {
    let mut game = Match::<_, 2>::new(Lookup(Nim), [4], Convention::Misere, Side::Human).unwrap();
    assert_eq!(game.play(Take { heap: 0, count: 5 }), Err(Error::IllegalMove));
    assert_eq!(game.play(Take { heap: 1, count: 1 }), Err(Error::IllegalMove));
    (0..4).for_each(|_| game.play(Take { heap: 0, count: 1 }).unwrap());
    assert_eq!(game.winner(), Some(Side::Human));
    assert_eq!(game.reply(Level::Easy, &mut Rng::seed_from_u64(1)), Err(Error::GameOver));
    assert_eq!([game.undo(), game.undo(), game.undo()], [true, true, false]);
    assert_eq!((game.position(), game.turn(), game.winner()), ([2], Side::Human, None));
}

#[test]
fn undo_goes_back_to_a_sides_own_turn_or_does_nothing() {
    let mut game =
        Match::<_, 4>::new(Lookup(Nim), [9], Convention::Normal, Side::Computer).unwrap();
    (0..4).for_each(|_| game.play(Take { heap: 0, count: 1 }).unwrap());
    let mut undo = || (game.undo_to(Side::Human), game.position(), game.turn());
    let expected = [(true, [6]), (true, [8]), (false, [8])];
    assert_eq!([undo(), undo(), undo()], expected.map(|(is_done, at)| (is_done, at, Side::Human)));
}

#[test]
fn a_match_drops_thinking_that_is_out_of_date() {
    let (take, rng) = (|count| Take { heap: 0, count }, &mut Rng::seed_from_u64(1));
    let mut game =
        Match::<_, 2>::new(Lookup(Nim), [9, 3], Convention::Normal, Side::Human).unwrap();
    let mut best_after = |change: fn(&mut Match<_, 2>)| {
        assert!(game.think(Level::Easy, rng, 5).is_pending());
        change(&mut game);
        game.reply(Level::Perfect, rng).unwrap().mv
    };
    assert_eq!(best_after(|_| {}), take(6));
    assert_eq!(best_after(|game| game.play(Take { heap: 0, count: 2 }).unwrap()), take(4));
    assert_eq!(best_after(|game| assert!(game.undo())), take(6));
    assert_eq!(best_after(|game| game.restart([8, 1], Side::Human).unwrap()), take(7));
}

/// Any of the three heaps can be the one that is lowered, and a lost position has two gentlest moves.
#[test]
fn the_opponent_of_the_notation_varies() {
    let mut solver = notation::Solver::new(1 << 16);
    for (position, best_moves) in [("nim 7 7 7", 3), ("kayles 3 + nim 3 3", 3), ("nim 0 7 7", 2)] {
        solver.load(position).unwrap();
        let replies = std::collections::HashSet::<_>::from_iter((0..40).map(|seed| {
            let rng = &mut Rng::seed_from_u64(seed);
            let mut opponent = notation::Opponent::start(Level::Perfect, Convention::Normal, rng);
            let reply = until_ready(|| opponent.step(&mut solver, 7)).unwrap();
            solver.position().after(reply.mv).unwrap().to_string()
        }));
        assert_eq!(replies.len(), best_moves, "{replies:?}");
    }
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
        let starts: std::collections::HashSet<Board> = (0..200).map(start).collect();
        assert!(starts.len() > 4, "{outcome:?} {convention:?} {starts:?}");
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
