//! A toy maker's ordinary slips, each of which must end in an error and never in wrong play.
//! `builder_checks` has those that fail the build.

use crate::build::table::built;
use crate::counters::Counters;
use crate::oracle::CONVENTIONS;
use grundy::Convention::{Misere, Normal};
use grundy::build::{HeapQuotientFinder, TableBuilder};
use grundy::games::breaking::{BreakingGame, BreakingRules};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::coins::Coins;
use grundy::games::cram::SmallCram;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::nim::Nim;
use grundy::games::pins::{PinGame, PinRules};
use grundy::misere::{self, HeapQuotient, Tame};
use grundy::play::{FnRng, Level, Match, Opponent, SeededRng, Side, Source, Verdict, fair_start};
use grundy::tables::{Contents, Table, Tabled};
use grundy::{Convention, Error, Game, Lookup, Outcome, Parts, Solver, Sum};
use rand_core::Rng;
use std::collections::HashSet;

fn bar(rows: u8, columns: u8) -> Board {
    Board::rectangle(rows, columns).unwrap()
}

fn chomp_table(rows: u8, columns: u8, convention: Convention) -> Table<Board> {
    built(TableBuilder::new(Chomp).start(bar(rows, columns)).convention(convention)).0
}

/// Plays to the end, with `Perfect` for the computer and `Easy` for the human.
fn winner<S: Source>(game: &mut Match<S, 1>, seed: u32) -> Result<Side, Error> {
    let rng = &mut SeededRng::new(seed);
    loop {
        let level = if game.turn() == Side::Computer { Level::Perfect } else { Level::Easy };
        match game.winner() {
            Some(winner) => return Ok(winner),
            None => game.reply(level, rng).and_then(|reply| game.play(reply.mv))?,
        }
    }
}

#[test]
fn a_table_is_played_in_its_own_convention_or_not_at_all() {
    for (convention, other) in [(Normal, Misere), (Misere, Normal)] {
        // 22 leaves 2 when divided by 4, and so is won in both.
        let rules = Counters::up_to(3);
        let table = built(TableBuilder::new(rules).start(22).convention(convention)).0;
        for seed in 0..20 {
            let mut game = Match::from_table(rules, table, 22, Side::Computer).unwrap();
            assert_eq!(
                (game.convention(), winner(&mut game, seed)),
                (convention, Ok(Side::Computer))
            );
        }
        let (mut tabled, rng) = (Tabled::new(rules, table), &mut SeededRng::new(1));
        let refusals = [
            Match::<_, 1>::new(tabled, 22, other, Side::Human).err(),
            Match::<_, 1>::new(Lookup(tabled), 22, other, Side::Human).err(),
            Opponent::new(Level::Perfect, other).reply(&mut tabled, 22, rng).err(),
            Opponent::new(Level::Perfect, other)
                .reply(&mut Solver::new(Lookup(tabled), &mut []), 22, rng)
                .err(),
        ];
        assert_eq!(refusals, [Some(Error::NotCovered); 4]);
    }
}

#[test]
fn a_start_is_refused_unless_all_perfect_play_from_it_is_covered() {
    for convention in CONVENTIONS {
        let table = chomp_table(3, 4, convention);
        let open = |start, first| Match::<_, 1>::from_table(Chomp, table, start, first);
        for start in [bar(4, 4), bar(3, 6), bar(8, 10), bar(30, 34)] {
            assert_eq!(open(start, Side::Computer).err(), Some(Error::NotCovered));
        }
        // Every bar but the poisoned square alone is won in normal play.
        for start in [bar(3, 4), bar(4, 3), bar(2, 4), bar(3, 3)] {
            let mut game = open(start, Side::Computer).unwrap();
            assert!(
                winner(&mut game, 1)
                    .is_ok_and(|side| side == Side::Computer || convention == Misere)
            );
            assert_eq!(game.restart(bar(5, 5), Side::Human), Err(Error::NotCovered));
        }
    }
    // Past the table's 20, a start is covered only if each option has a move to 20.
    let rules = Counters::up_to(3);
    let table = built(TableBuilder::new(rules).start(20)).0;
    let opens = |start| Match::<_, 1>::from_table(rules, table, start, Side::Human).is_ok();
    assert!((0..60).all(|start| opens(start) == (start < 24)));
}

#[test]
fn a_table_for_other_rules_is_refused_at_once() {
    let table = built(TableBuilder::new(Counters::up_to(3)).start(10_000)).0;
    for other in [Counters::up_to(4), Counters { most: 3, least: 1 }] {
        let (mut tabled, rng) = (Tabled::new(other, table), &mut SeededRng::new(1));
        assert_eq!(tabled.known_outcome(8, Normal), None);
        let refusals = [
            Solver::new(tabled, &mut [0; 999]).nimber(8).err(),
            Solver::new(Lookup(tabled), &mut []).outcome(8, Normal).err(),
            Opponent::new(Level::Easy, Normal).best_effort().reply(&mut tabled, 8, rng).err(),
            Match::<_, 1>::from_table(other, table, 8, Side::Human).err(),
            Match::<_, 1>::from_partial_table(other, table, &mut [], 8, Side::Human).err(),
        ];
        assert_eq!(refusals, [Some(Error::WrongTable); 5]);
    }
}

/// Take one to three counters, but from exactly `square` take up to `most`.
#[derive(Clone, Copy)]
struct Changed {
    square: u64,
    most: u64,
}

impl Game for Changed {
    type Position = u64;
    type Move = u64;

    fn next_move(&self, left: u64, after: Option<u64>) -> Option<u64> {
        Counters::up_to(if left == self.square { self.most } else { 3 }).next_move(left, after)
    }

    fn play(&self, left: u64, take: u64) -> u64 {
        left - take
    }
}

/// The game is too large for the fingerprint to see every square, so the player must notice.
#[test]
fn a_win_that_a_table_for_other_rules_promises_is_won_or_is_an_error() {
    let mut errors_in_play = 0;
    for (convention, kept) in [
        (Normal, Contents::LostPositions),
        (Normal, Contents::Nimbers),
        (Misere, Contents::LostPositions),
        (Misere, Contents::Outcomes),
    ] {
        let builder = TableBuilder::new(Counters::up_to(3)).start(50_002);
        let table = built(builder.convention(convention).keep(kept)).0;
        for (square, most) in (60..72).flat_map(|square| [0, 1, 2, 4, 9].map(|most| (square, most)))
        {
            let rules = Changed { square, most };
            for seed in 0..6 {
                let played = [
                    Match::from_table(rules, table, 82, Side::Computer)
                        .and_then(|mut game| winner(&mut game, seed)),
                    Match::new(Lookup(Tabled::new(rules, table)), 82, convention, Side::Computer)
                        .and_then(|mut game| winner(&mut game, seed)),
                ];
                assert!(
                    !played.contains(&Ok(Side::Human)),
                    "{square} {most} {convention:?} {kept:?}"
                );
                let opens = Match::<_, 1>::from_table(rules, table, 82, Side::Computer).is_ok();
                errors_in_play += usize::from(opens && played[0].is_err());
            }
        }
    }
    assert!(errors_in_play > 100, "{errors_in_play}");
}

fn misere_outcome<G: Game>(game: G, position: G::Position) -> Result<Outcome, Error> {
    Solver::new(game, &mut [0; 1 << 14]).outcome(position, Misere)
}

#[test]
fn a_quotient_serves_only_its_own_rules() {
    let ready_made = [
        ("0.77", misere::KAYLES),
        ("0.07", misere::DAWSONS_KAYLES),
        ("0.137", misere::DAWSONS_CHESS),
    ];
    let stored = |bytes| HeapQuotient::from_bytes(bytes).unwrap();
    let without_fingerprint = [
        ("0.123", stored(include_bytes!("../../stored/quotients/periodic-0.123.bin"))),
        ("0.33", stored(include_bytes!("../../stored/quotients/nim-heaps-0.33.bin"))),
        ("0.07", stored(include_bytes!("../../stored/quotients/to-heap-30-0.07.bin"))),
    ];
    for (own_code, quotient) in ready_made.iter().chain(&without_fingerprint) {
        for code in ["0.77", "0.07", "0.137", "0.123", "0.33", "0.333", "0.7", "0.771", "0.007"] {
            let refusal = (code != *own_code).then_some(Error::WrongTable);
            let heaps = HeapGame::<3>::new(HeapRules::octal(code).unwrap()).with_quotient(quotient);
            let pin_rules = PinRules::octal(code).unwrap();
            let pins = PinGame::new(&pin_rules).with_quotient(quotient);
            let refusals = [
                misere_outcome(heaps, Heaps::new(&[7]).unwrap()).err(),
                Match::<_, 1>::new(Lookup(pins), 0x7F, Misere, Side::Human).err(),
            ];
            assert_eq!(refusals, [refusal; 2], "{code} with the quotient of {own_code}");
        }
    }
}

#[test]
fn a_quotient_serves_its_rules_however_they_are_spelt() {
    let found =
        HeapQuotientFinder::new(HeapRules::octal("0.3033").unwrap()).find(u64::MAX).unwrap();
    let quotient = HeapQuotient::from_bytes(found.bytes()).unwrap();
    let serves =
        |rules| HeapGame::<1>::new(rules).with_quotient(&quotient).check(Heaps::new(&[9]).unwrap());
    let set = |takes| HeapRules::subtraction(takes).unwrap();
    for rules in [
        HeapRules::octal(".303300").unwrap(),
        set(&[1, 3, 4]),
        set(&[1, 3, 3, 4]),
        set(&[4, 1, 3, 4]),
    ] {
        assert_eq!(serves(rules), Ok(()), "{rules:?}");
    }
    for rules in [HeapRules::octal("4.3033").unwrap(), set(&[1, 3]), set(&[1, 3, 4 + (1 << 32)])] {
        assert_eq!(serves(rules), Err(Error::WrongTable), "{rules:?}");
    }
}

#[test]
fn tame_refuses_a_built_in_game_that_is_not_known_to_be() {
    let (kayles, heap) = (HeapGame::<3>::new(HeapRules::KAYLES), Heaps::new(&[5]).unwrap());
    let pins = Tame(PinGame::new(&PinRules::KAYLES));
    let refusals = [
        misere_outcome(Tame(kayles), heap).err(),
        misere_outcome(Lookup(pins), 0x1F).err(),
        misere_outcome(Tame(BreakingGame::new(BreakingRules::LASKERS_NIM)), heap).err(),
        misere_outcome(Tame(Chomp), bar(2, 3)).err(),
        misere_outcome(Tame(SmallCram::<3, 3>), 0x1FF).err(),
        misere_outcome(Tame(Coins::MockTurtles), 9).err(),
        misere_outcome(Tame(Sum(Nim, kayles)), Parts::new([2], heap)).err(),
        misere_outcome(Tame(Sum(Counters::up_to(3), kayles)), Parts::new(2, heap)).err(),
        misere_outcome(Sum(Nim, pins), Parts::new([2], 0x1F)).err(),
        Match::<_, 1>::new(Lookup(pins), 0x1F, Misere, Side::Human).err(),
    ];
    assert_eq!(refusals, [Some(Error::NotTame); 10]);

    // Taking one or two, whoever is left with 4 must take the last.
    let rules = PinRules::octal("0.33").unwrap();
    assert_eq!(misere_outcome(Tame(PinGame::new(&rules)), 0xF), Ok(Outcome::P));
    assert_eq!(misere_outcome(Tame(Counters::up_to(2)), 4), Ok(Outcome::P));
}

#[test]
fn a_random_source_of_few_bits_gives_each_level_its_odds() {
    for (bits, shift) in [(10, 0), (15, 0), (16, 16), (31, 0), (31, 1), (32, 0)] {
        let mut full = SeededRng::new(bits);
        let rng = &mut FnRng(|| full.next_u32() >> (32 - bits) << shift);
        for (level, eighths) in [(Level::Easy, 6), (Level::Medium, 3), (Level::Hard, 1)] {
            let mut opponent = Opponent::new(level, Normal);
            let replies = (0..2000).map(|_| opponent.reply(&mut Lookup(Nim), [3, 5], rng).unwrap());
            let random = replies.filter(|reply| reply.verdict == Verdict::Unproved).count();
            assert!(random.abs_diff(250 * eighths) < 100, "{random} at {level:?}, of {bits} bits");
        }
        let start = |_| fair_start(&mut Lookup(Nim), [9, 9, 9], Outcome::N, Normal, rng).unwrap();
        assert!(HashSet::<_>::from_iter((0..100).map(start)).len() > 50, "{bits} bits");
    }
}
