//! The typed solver in misère play, by the tame rule and by quotients, against a plain recursion.

use crate::random::seeded;
use grundy::games::heaps::{HeapGame, HeapMove, HeapRules, Heaps};
use grundy::games::nim::{self, Nim};
use grundy::games::pins::{PinGame, PinRules};
use grundy::games::wythoff::Wythoff;
use grundy::misere::{self, Tame};
use grundy::play::{Level, Opponent, Verdict};
use grundy::{
    Answer, Convention, Either, Error, Game, Lookup, Machine, Need, Nimber, Outcome, Parts,
};
use grundy::{Question, SmallDevice, Solver, Sum};
use proptest::collection::vec;
use proptest::prelude::*;
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::task::Poll;

const MISERE: Convention = Convention::Misere;

/// A game whose positions the recursion can file.
trait Plain: Game<Position: Hash + Debug, Move: Debug> + Copy {}

impl<G: Game<Position: Hash + Debug, Move: Debug> + Copy> Plain for G {}

/// It knows only `next_move` and `play`.
fn is_won<G: Plain>(
    game: G,
    position: G::Position,
    known: &mut HashMap<G::Position, bool>,
) -> bool {
    if let Some(&is_won) = known.get(&position) {
        return is_won;
    }
    let mut options = game.moves(position).map(|mv| game.play(position, mv)).peekable();
    let wins = options.peek().is_none() || options.any(|option| !is_won(game, option, known));
    known.insert(position, wins);
    wins
}

fn finish<G: Game>(solver: &mut Solver<'_, G>, budget: u32) -> Answer<G::Move> {
    loop {
        if let Poll::Ready(answer) = solver.step(budget).unwrap() {
            return answer;
        }
    }
}

fn compare<G: Plain>(game: G, position: G::Position, memory: usize, budget: u32) {
    let (mut memory, known) = (vec![0xA5; memory], &mut HashMap::new());
    let mut solver = Solver::new(game, &mut memory);
    let outcome = if is_won(game, position, known) { Outcome::N } else { Outcome::P };
    solver.start(position, Question::Outcome(MISERE));
    assert_eq!(finish(&mut solver, budget).outcome(), Some(outcome), "{position:?}");

    let wins = game.moves(position).filter(|&mv| !is_won(game, game.play(position, mv), known));
    let wins = Vec::from_iter(wins);
    solver.start(position, Question::WinningMoves(MISERE));
    let found = Vec::from_iter(std::iter::from_fn(|| finish(&mut solver, budget).mv()));
    let is_same = found.len() == wins.len() && wins.iter().all(|mv| found.contains(mv));
    assert!(is_same, "{position:?}: {found:?}, not {wins:?}");

    let mut opponent = Opponent::new(Level::Perfect, MISERE);
    opponent.start(position, &mut Xoshiro128PlusPlus::seed_from_u64(1));
    let reply = loop {
        if let Poll::Ready(reply) = opponent.step(&mut solver, budget) {
            break reply;
        }
    };
    let verdict = if wins.is_empty() { Verdict::Lost } else { Verdict::Winning };
    let expected = game.next_move(position, None).map(|_| verdict).ok_or(Error::GameOver);
    assert_eq!(reply.map(|reply| reply.verdict), expected, "{position:?}");
    assert!(wins.is_empty() || wins.contains(&reply.unwrap().mv), "{position:?}");
}

/// A user's game with no formula: take 1, 3 or 4 from one of three heaps.
#[derive(Clone, Copy)]
struct Matches;

impl Game for Matches {
    type Position = [u8; 3];
    type Move = (u8, u8);

    fn next_move(&self, heaps: [u8; 3], after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let mut moves = (0..3).flat_map(|heap| [1, 3, 4].map(|take| (heap, take)));
        moves.find(|&(heap, take)| Some((heap, take)) > after && take <= heaps[usize::from(heap)])
    }

    fn play(&self, mut heaps: [u8; 3], (heap, take): (u8, u8)) -> [u8; 3] {
        heaps[usize::from(heap)] -= take;
        heaps
    }

    fn split(&self, [a, b, c]: [u8; 3]) -> Option<([u8; 3], [u8; 3])> {
        (b > 0 || c > 0).then_some(([a, 0, 0], [b, c, 0]))
    }
}

/// Wythoff's rules with none of its formulas. It is tame, but not every part of nimber 0 is fickle.
#[derive(Clone, Copy)]
struct Queen<const KNOWS_FICKLE: bool>;

impl<const KNOWS_FICKLE: bool> Game for Queen<KNOWS_FICKLE> {
    type Position = (u64, u64);
    type Move = <Wythoff as Game>::Move;

    fn next_move(&self, at: (u64, u64), after: Option<Self::Move>) -> Option<Self::Move> {
        Wythoff.next_move(at, after)
    }

    fn play(&self, at: (u64, u64), mv: Self::Move) -> (u64, u64) {
        Wythoff.play(at, mv)
    }

    fn is_fickle_part(&self, (a, b): (u64, u64), nimber: Nimber) -> bool {
        nimber.get() < 2 && (!KNOWS_FICKLE || a.max(b) < 3)
    }
}

fn budget() -> impl Strategy<Value = u32> {
    prop_oneof![Just(1), 2..50u32, Just(u32::MAX)]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn declared_games(
        set in vec(1..7u64, 1..4),
        (a, b, c, d) in (0..9u64, 0..7u64, 0..5u64, 0..4u64),
        budget in budget(),
    ) {
        let subtraction = HeapGame::<3>::new(HeapRules::subtraction(&set).unwrap());
        let heaps = Heaps::new(&[a, 0, b]).unwrap();
        let game = Tame(Sum(subtraction, Sum(Wythoff, Nim::<1>)));
        let position = Parts::new(heaps, Parts::new((c, d), [a % 4]));
        let needed = game.memory_to_lend(position, Need::Outcome(MISERE), Machine::THIS).unwrap();
        compare(game, position, needed.least as usize, budget);
        compare(SmallDevice(Tame(subtraction)), heaps, 512, budget);
        compare(Lookup(Tame(Sum(Nim::<2>, Wythoff))), Parts::new([c, d], (a, b)), 0, budget);
        let position = Parts::new([a as u8, d as u8, c as u8], (b, d));
        compare(Sum(Tame(Matches), Tame(Queen::<true>)), position, 4096, budget);
    }

    /// The memory is too little to search in, so the rule takes over.
    #[test]
    fn built_in_games_with_no_declaration((a, b) in (0..30u64, 0..30u64), budget in budget()) {
        let subtraction = HeapGame::<2>::new(HeapRules::subtraction(&[1, 3, 4]).unwrap());
        compare(subtraction, Heaps::new(&[a + 30, b]).unwrap(), 400, budget);
        compare(Sum(Nim::<1>, Wythoff), Parts::new([a], (b % 5, 4)), 0, budget);
    }

    #[test]
    fn a_sum_with_one_tame_side_is_searched((a, b) in (0..9u64, 0..7u8), budget in budget()) {
        let kayles = HeapGame::<5>::new(HeapRules::KAYLES);
        let position = Parts::new([b, 2, 0], Heaps::new(&[a]).unwrap());
        compare(Sum(Tame(Matches), kayles), position, 1 << 16, budget);
    }

    #[test]
    fn games_with_a_quotient(pins in 0..1u32 << 13, heap in 0..9u64, budget in budget()) {
        let kayles = PinGame::new(&PinRules::KAYLES).with_quotient(&misere::KAYLES);
        compare(Lookup(kayles), pins, 0, budget);
        let chess = HeapGame::<6>::new(HeapRules::DAWSONS_CHESS);
        let heaps = Heaps::new(&[heap, u64::from(pins % 9)]).unwrap();
        compare(chess.with_quotient(&misere::DAWSONS_CHESS), heaps, 0, budget);
    }
}

#[test]
fn huge_tame_heaps() {
    let (mut memory, huge) = ([0; 4096], 4_000_000_000_000_000_000);
    let game = HeapGame::<2>::new(HeapRules::subtraction(&[1, 2, 3]).unwrap());
    // Heaps of 0 and 1 mod 4 are fickle, and a sum of those is lost if it has nimber 1.
    let mv =
        Solver::new(game, &mut memory).winning_move(Heaps::new(&[huge + 3, huge]).unwrap(), MISERE);
    assert_eq!(mv, Ok(Some(HeapMove { heap: 0, take: 2, split: 0 })));

    let (sum, position) = (Sum(Nim::<1>, Wythoff), Parts::new([huge], (1, 2)));
    let take = Ok(Some(Either::Left(nim::Take { heap: 0, count: huge - 1 })));
    assert_eq!(Solver::new(sum, &mut memory).winning_move(position, MISERE), take);
    assert_eq!(Solver::new(Lookup(Tame(sum)), &mut []).winning_move(position, MISERE), take);
}

#[test]
fn every_winning_move_in_a_long_row() {
    let plain = HeapGame::<3>::new(HeapRules::KAYLES);
    let mut solver = Solver::new(plain.with_quotient(&misere::KAYLES), &mut []);
    for heaps in (300..312).map(|heap| Heaps::new(&[heap, 25]).unwrap()) {
        let is_lost = |heaps: Heaps<3>| misere::KAYLES.outcome(heaps.sizes()) == Some(Outcome::P);
        let wins = plain.moves(heaps).filter(|&mv| is_lost(plain.play(heaps, mv)));
        assert_eq!(solver.winning_moves(heaps, MISERE).map(Result::unwrap).count(), wins.count());
    }
}

mod built {
    use super::*;
    use grundy::build::{TableBuilder, check};
    use grundy::games::notakto::{Board, Notakto};
    use grundy::games::pins::Knock;
    use grundy::tables::{Contents, Table, Tabled};

    fn table<G: Game>(builder: TableBuilder<G>) -> Table<G::Position> {
        Table::from_bytes(builder.convention(MISERE).build().unwrap().0.leak()).unwrap()
    }

    /// Kayles as a user's game, of which the library knows nothing.
    struct OwnKayles;

    impl Game for OwnKayles {
        type Position = u32;
        type Move = Knock;

        fn next_move(&self, pins: u32, after: Option<Knock>) -> Option<Knock> {
            PinGame::new(&PinRules::KAYLES).next_move(pins, after)
        }

        fn play(&self, pins: u32, knock: Knock) -> u32 {
            PinGame::new(&PinRules::KAYLES).play(pins, knock)
        }

        fn split(&self, pins: u32) -> Option<(u32, u32)> {
            PinGame::new(&PinRules::KAYLES).split(pins)
        }
    }

    #[test]
    fn check_tests_the_tame_claim() {
        check(&Tame(Matches), [9, 8, 3]).unwrap();
        check(&Tame(Queen::<true>), (12, 20)).unwrap();
        check(&Tame(Sum(Nim::<2>, Wythoff)), Parts::new([2, 3], (4, 6))).unwrap();
        let error = check(&Tame(Queen::<false>), (12, 20)).unwrap_err();
        assert_eq!(error.method(), Some("is_fickle_part"));
        // Four pins have nimber 1 and are fickle; five have nimber 4 and misère value 1.
        let error = check(&Tame(OwnKayles), 0xFF).unwrap_err();
        assert_eq!((error.method(), error.position().count_ones()), (Some("Tame"), 5));
    }

    #[test]
    fn a_game_that_splits_gets_its_quotient() {
        let kayles = PinGame::new(&PinRules::KAYLES);
        let built = table(TableBuilder::new(kayles).start((1 << 30) - 1));
        let quotient = built.quotient().unwrap();
        assert_eq!((quotient.order(), quotient.losing_elements()), (40, 9));
        let outcome = |pins: u32| built.outcome(&pins.to_le_bytes());
        assert_eq!([0, 0xF, 0x1F].map(outcome), [Outcome::N, Outcome::P, Outcome::N].map(Some));
        assert_eq!(outcome(u32::MAX), None);
        for pins in (0..1 << 12).step_by(37) {
            compare(Lookup(Tabled::new(kayles, built)), pins << 9, 0, 5);
        }
        let notakto = table(TableBuilder::new(Notakto).start([Board::EMPTY; 5]));
        assert_eq!(notakto.quotient().unwrap().order(), 18);
    }

    /// The parts are too many to be listed beside the quotient, so they are read from the map.
    #[test]
    fn a_quotient_of_many_parts() {
        let built = table(TableBuilder::new(Matches).start([250, 1, 0]));
        for heaps in [[250, 3, 1], [201, 4, 2], [8, 7, 6]] {
            compare(Lookup(Tabled::new(Matches, built)), heaps, 0, 9);
        }
    }

    #[test]
    fn what_is_past_the_quotient_is_searched() {
        let built = table(TableBuilder::new(Matches).start([6, 6, 6]));
        assert_eq!(built.contents(), Contents::Quotient);
        for heaps in [[6, 5, 4], [9, 2, 6], [12, 8, 0]] {
            compare(Tabled::new(Matches, built), heaps, 4096, 3);
        }
    }

    #[test]
    fn an_infinite_quotient_is_an_error_only_if_it_was_asked_for() {
        let rules = PinRules::octal("0.3102").unwrap();
        let builder = || TableBuilder::new(PinGame::new(&rules)).start(0x1FFF_03FF);
        let asked = builder().keep(Contents::Quotient);
        assert!(asked.build().unwrap_err().to_string().contains("is for misère play"));
        let error = asked.convention(MISERE).build().unwrap_err().to_string();
        assert!(error.contains("may be infinite") && error.contains("has order"), "{error}");
        assert_eq!(table(builder()).contents(), Contents::LostPositions);
    }
}

/// With heaps above 1, misère Nim is lost just where the heaps' nim-sum is 0 (Bouton).
#[test]
fn a_sum_of_tame_games_is_not_searched_first() {
    let mut memory = vec![0; 1 << 20];
    let mut solver = Solver::new(Sum(Nim::<2>, Nim::<2>), &mut memory);
    for (last, outcome) in [(1000, Outcome::P), (1001, Outcome::N)] {
        let position = Parts::new([1000, 2000], [2000, last]);
        solver.start(position, Question::Outcome(Convention::Misere));
        let answer = (0..10).map(|_| solver.step(1).unwrap()).find(|step| step.is_ready());
        assert_eq!(answer, Some(Poll::Ready(Answer::Outcome(outcome))));
    }
}
