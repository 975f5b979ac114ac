//! What the table builder and a table refuse.

use crate::build::table::built;
use crate::counters::Counters;
use grundy::build::TableBuilder;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::SmallCram;
use grundy::tables::{Contents, Table, TableError, Tabled};
use grundy::{Convention, Game, Lookup, Outcome, Solver};

const THREE: Counters = Counters::up_to(3);

/// A game from two plain functions.
struct Rules(fn(u64, Option<u8>) -> Option<u8>, fn(u64, u8) -> u64);

impl Game for Rules {
    type Position = u64;
    type Move = u8;

    fn next_move(&self, position: u64, after: Option<u8>) -> Option<u8> {
        self.0(position, after)
    }

    fn play(&self, position: u64, mv: u8) -> u64 {
        self.1(position, mv)
    }
}

#[track_caller]
fn refusal<G: Game>(builder: TableBuilder<G>, words: &str) -> String {
    let error = builder.build().map(|(_, report)| report).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    format!("{error:?}")
}

#[test]
fn bad_rules_and_bad_calls_are_named() {
    let three = || TableBuilder::new(THREE);
    refusal(three(), "no start");
    refusal(three().start(9).convention(Convention::Misere).keep(Contents::Nimbers), "nimbers");
    refusal(three().start(1000).max_positions(1000), "limit of 1000");
    refusal(three().start(1000).max_moves(2000), "limit of 2000");
    refusal(three().start(1000).max_moves(3000).device(4096, 1000), "steps");
    assert_eq!(built(three().start(1000).max_positions(1001)).1.kept, 251);
    assert!(three().start(9).write("../out").unwrap_err().to_string().contains("cannot name"));

    let ring = Rules(|_, after| after.is_none().then_some(0), |place, _| (place + 1) % 100_000);
    refusal(TableBuilder::new(ring).start(5).keep(Contents::Outcomes), "cycle");
    let stuck = Rules(|left, _| (left > 0).then_some(1), |left, _| left - 1);
    refusal(TableBuilder::new(stuck).start(5), "`after`");
    let circling =
        Rules(|left, after| (left > 0).then(|| after.map_or(0, |mv| mv % 9 + 1)), |_, _| 0);
    refusal(TableBuilder::new(circling).start(5), "`after`");
}

/// The walk alone would meet the limit on moves first.
#[test]
fn a_huge_game_is_refused_early() {
    let builder = TableBuilder::new(Chomp).start(Board::rectangle(30, 30).unwrap());
    refusal(builder.max_positions(300_000).max_moves(2_200_000), "more positions");
}

#[test]
fn a_size_that_cannot_be_met_is_told_what_would_fit() {
    let chomp = || TableBuilder::new(Chomp).start(Board::rectangle(6, 8).unwrap());
    let bytes = built(chomp().keep(Contents::Nimbers)).1.bytes;
    assert_eq!(built(chomp().keep(Contents::Nimbers).max_bytes(bytes)).1.bytes, bytes);
    let message = refusal(chomp().keep(Contents::Nimbers).max_bytes(bytes - 1), "LostPositions");
    assert!(message.contains(&format!(".max_bytes({bytes})")));
    assert!(
        message.contains(&format!("LostPositions)` it takes {} bytes", built(chomp()).1.bytes))
    );

    let cram = || TableBuilder::new(SmallCram::<4, 4>).start(0xFFFF).max_bytes(150);
    let message = refusal(cram(), ".device(1024, ");
    let steps = message.split("(1024, ").nth(1).unwrap().split(')').next().unwrap();
    let trimmed = cram().keep(Contents::LostPositions).device(1024, steps.parse().unwrap());
    assert!(built(trimmed).1.bytes <= 150);
}

#[test]
fn damaged_and_foreign_bytes_are_refused() {
    let bytes: &[u8] = TableBuilder::new(THREE).start(99).build().unwrap().0.leak();
    assert_eq!(Table::<u8>::from_bytes(bytes).err(), Some(TableError::OtherPositionType));
    for place in 0..bytes.len() {
        assert!(Table::<u64>::from_bytes(&bytes[..place]).is_err());
        let flipped = bytes.to_vec().leak();
        flipped[place] ^= 1 << (place % 8);
        let expected = match place {
            ..4 => TableError::NotATable,
            4 => TableError::OtherVersion,
            _ => TableError::Damaged,
        };
        assert_eq!(Table::<u64>::from_bytes(flipped).err(), Some(expected));
    }
}

/// Mock Turtles: turn a head to tails, and up to two coins to its left. Its nimber is the sum of
/// its heads', though they are not independent.
#[derive(Clone, Copy)]
struct Turtles;

impl Game for Turtles {
    type Position = u8;
    /// The coins to turn.
    type Move = u8;

    fn next_move(&self, heads: u8, after: Option<u8>) -> Option<u8> {
        let is_legal = |coins: &u8| coins.count_ones() <= 3 && heads ^ coins < heads;
        (after.unwrap_or(0) + 1..=heads.saturating_mul(2)).find(is_legal)
    }

    fn play(&self, heads: u8, coins: u8) -> u8 {
        heads ^ coins
    }

    fn split(&self, heads: u8) -> Option<(u8, u8)> {
        let rest = heads & heads.wrapping_sub(1);
        (rest != 0).then_some((heads ^ rest, rest))
    }
}

#[test]
fn a_split_that_only_keeps_the_nimber_gets_no_quotient() {
    let builder = || TableBuilder::new(Turtles).start(63).convention(Convention::Misere);
    refusal(builder().keep(Contents::Quotient), "true sum");
    let mut solver = Solver::new(Lookup(Tabled::new(Turtles, built(builder()).0)), &mut []);
    // A move lowers the number that the coins make.
    let mut is_won = vec![true];
    for heads in 1..64 {
        is_won.push(Turtles.moves(heads).any(|coins| !is_won[usize::from(heads ^ coins)]));
        let outcome = if is_won[usize::from(heads)] { Outcome::N } else { Outcome::P };
        assert_eq!(solver.outcome(heads, Convention::Misere), Ok(outcome), "{heads}");
    }
}
