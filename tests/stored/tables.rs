//! Tables of each format, each compared with a plain recursion on every position that play reaches.

use crate::any_game::{real_play, real_remoteness};
use grundy::Convention::{Misere, Normal};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::SmallCram;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::node_kayles::{SmallGraph, SmallNodeKayles};
use grundy::games::notakto::{self, Notakto};
use grundy::games::pins::{PinGame, PinRules};
use grundy::games::wythoff::Wythoff;
use grundy::play::{Level, Match, SeededRng, Side, Verdict};
use grundy::tables::{Contents, Table, Tabled};
use grundy::{Convention, Error, Game, Lookup, Nimber, Outcome, Solver, misere};
use std::fmt::Debug;
use std::hash::Hash;

macro_rules! sample {
    ($name:literal) => {
        match Table::from_bytes(include_bytes!(concat!("tables/", $name, ".table"))) {
            Ok(table) => table,
            Err(error) => panic!("{}", error.message()),
        }
    };
}

/// The game without its formulas, so that every answer comes from the table.
#[derive(Clone, Copy)]
struct Bare<G>(G);

impl<G: Game> Game for Bare<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn next_move(&self, position: G::Position, after: Option<G::Move>) -> Option<G::Move> {
        self.0.next_move(position, after)
    }

    fn play(&self, position: G::Position, mv: G::Move) -> G::Position {
        self.0.play(position, mv)
    }

    fn check(&self, position: G::Position) -> Result<(), Error> {
        self.0.check(position)
    }

    fn split(&self, position: G::Position) -> Option<(G::Position, G::Position)> {
        self.0.split(position)
    }

    fn canonical(&self, position: G::Position) -> G::Position {
        self.0.canonical(position)
    }
}

/// Two rows of matches. A move takes one to three from either.
#[derive(Clone, Copy)]
struct Rows;

impl Game for Rows {
    type Position = [u16; 2];
    /// The row, and the matches to take.
    type Move = (u8, u16);

    fn next_move(&self, rows: [u16; 2], after: Option<(u8, u16)>) -> Option<(u8, u16)> {
        let takes = |row: u8| (1..=rows[usize::from(row)].min(3)).map(move |take| (row, take));
        (0..2).flat_map(takes).find(|&mv| Some(mv) > after)
    }

    fn play(&self, mut rows: [u16; 2], (row, take): (u8, u16)) -> [u16; 2] {
        rows[usize::from(row)] -= take;
        rows
    }

    fn split(&self, [first, second]: [u16; 2]) -> Option<([u16; 2], [u16; 2])> {
        (first > 0 && second > 0).then_some(([first, 0], [0, second]))
    }
}

fn opens_whole<G: Game<Position: Hash + Debug> + Copy>(
    (game, start): (G, G::Position),
    table: Table<G::Position>,
    (contents, convention): (Contents, Convention),
) {
    assert_eq!((table.contents(), table.convention()), (contents, convention));
    let values = real_play(&game, [start], convention);
    let mut solver = Solver::new(Lookup(Tabled::new(Bare(game), table)), &mut []);
    for (position, value) in values {
        let nimber = Nimber::new(value);
        assert_eq!(solver.outcome(position, convention), Ok(nimber.outcome()), "{position:?}");
        if contents == Contents::Nimbers {
            assert_eq!(solver.nimber(position), Ok(nimber), "{position:?}");
        }
    }
}

fn chomp(rows: u8, columns: u8) -> (Chomp, Board) {
    (Chomp, Board::rectangle(rows, columns).unwrap())
}

const CRAM: (SmallCram<4, 4>, u32) = (SmallCram, SmallCram::<4, 4>::EMPTY);

#[test]
fn lost_positions() {
    opens_whole(chomp(6, 8), sample!("v1-chomp-lost"), (Contents::LostPositions, Normal));
    opens_whole(chomp(4, 7), sample!("v1-chomp-misere-lost"), (Contents::LostPositions, Misere));
    let game = HeapGame::<2>::new(HeapRules::subtraction(&[1, 2, 3]).unwrap());
    let heaps = (game, Heaps::new(&[30, 7]).unwrap());
    opens_whole(heaps, sample!("v1-heaps-misere-lost"), (Contents::LostPositions, Misere));
}

#[test]
fn outcomes() {
    opens_whole((Wythoff, (20, 30)), sample!("v1-wythoff-outcomes"), (Contents::Outcomes, Normal));
    opens_whole(chomp(4, 7), sample!("v1-chomp-misere-outcomes"), (Contents::Outcomes, Misere));
}

#[test]
fn nimbers() {
    opens_whole(CRAM, sample!("v1-cram-nimbers"), (Contents::Nimbers, Normal));

    let ring = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)];
    let loop_and_tail = [(0, 5), (5, 6), (6, 7), (7, 8), (8, 2), (8, 9)];
    let graph = SmallGraph::<u16>::from_edges(&[&ring[..], &loop_and_tail].concat()).unwrap();
    let game = (SmallNodeKayles::new(&graph), graph.vertices());
    opens_whole(game, sample!("v1-node-kayles-nimbers"), (Contents::Nimbers, Normal));

    // Take one to three of 255 counters.
    const COUNTERS: Table<u32> = sample!("v1-counters-nimbers");
    for left in 0..256_u32 {
        assert_eq!(COUNTERS.nimber(&left.to_le_bytes()), Some(Nimber::new((left % 4).into())));
    }
}

#[test]
fn quotients() {
    let kind = (Contents::Quotient, Misere);
    opens_whole((Notakto, [notakto::Board::EMPTY; 2]), sample!("v1-notakto-quotient"), kind);
    opens_whole((Rows, [400, 2]), sample!("v1-rows-quotient-of-many-parts"), kind);

    // Kayles on 30 pins has too many positions to list.
    let (kayles, table) = (PinGame::new(&PinRules::KAYLES), sample!("v1-kayles-quotient"));
    opens_whole((kayles, 0xFFF), table, kind);
    let game = Tabled::new(kayles, table);
    for (a, b) in (0..=30).flat_map(|a| (0..=(30 - a).min(a)).map(move |b| (a, b))) {
        let pins = ((1 << b) - 1) << (a + 1) | ((1 << a) - 1);
        assert_eq!(game.known_outcome(pins, Misere), misere::KAYLES.outcome(&[a, b]), "{a} {b}");
    }
    assert_eq!(game.known_outcome(u32::MAX >> 1, Misere), None);
}

/// It keeps only what 256 bytes cannot search in 150 steps.
#[test]
fn a_table_for_a_device() {
    let ((game, start), table) = (CRAM, sample!("v1-cram-for-a-device"));
    let (values, mut memory) = (real_play(&game, [start], Normal), [0; 256]);
    assert_eq!(Tabled::new(Bare(game), table).known_outcome(start, Normal), Some(Outcome::P));
    let mut solver = Solver::new(grundy::SmallDevice(Tabled::new(game, table)), &mut memory);
    for (position, value) in values {
        assert_eq!(solver.outcome(position, Normal), Ok(Nimber::new(value).outcome()));
    }
}

/// Take 1 or 4 from a number. From 30 up, you may also pass.
#[derive(Clone, Copy)]
struct Passing;

impl Game for Passing {
    type Position = u8;
    /// The number that it leaves.
    type Move = u8;

    fn next_move(&self, number: u8, after: Option<u8>) -> Option<u8> {
        let passed = (number >= 30).then_some(number);
        let options = [number.checked_sub(1), number.checked_sub(4), passed];
        options.into_iter().flatten().filter(|&left| Some(left) > after).min()
    }

    fn play(&self, _: u8, left: u8) -> u8 {
        left
    }
}

fn has_all_remoteness<G: Game<Position: Hash + Debug> + Copy>(
    (game, start): (G, G::Position),
    table: Table<G::Position>,
) {
    let tabled = Tabled::new(game, table);
    for (position, remoteness) in real_remoteness(&game, [start], table.convention()) {
        assert_eq!(tabled.remoteness(position), Ok(remoteness), "{position:?}");
    }
}

#[test]
fn format_2() {
    opens_whole(chomp(4, 7), sample!("v2-chomp-misere-lost"), (Contents::LostPositions, Misere));
    opens_whole((Rows, [9, 9]), sample!("v2-rows-quotient"), (Contents::Quotient, Misere));
    has_all_remoteness(chomp(4, 7), sample!("v2-chomp-misere-remoteness"));
    let table = sample!("v2-passing-with-draws");
    has_all_remoteness((Passing, 39), table);
    assert!((0..40).any(|number| table.remoteness(&[number]) == Some(grundy::Remoteness::Draw)));
}

#[test]
fn a_strategy_for_either_side() {
    let ((game, start), rng) = (CRAM, &mut SeededRng::new(1));
    let values = real_play(&game, [start], Normal);
    for first in [Side::Human, Side::Computer].repeat(100) {
        let mut game =
            Match::<_, 1>::from_table(game, sample!("v2-cram-strategy"), start, first).unwrap();
        while game.winner().is_none() {
            let level = if game.turn() == Side::Human { Level::Easy } else { Level::Perfect };
            let (reply, was_won) = (game.reply(level, rng).unwrap(), values[&game.position()] > 0);
            game.play(reply.mv).unwrap();
            let is_right = (values[&game.position()] == 0) == was_won
                && (reply.verdict == Verdict::Winning) == was_won;
            assert!(level == Level::Easy || is_right);
        }
    }
}

/// Tests run on hosts of any word size and byte order, and the sample was written on one.
#[cfg(feature = "build")]
#[test]
fn every_host_writes_the_same_bytes() {
    let (game, start) = chomp(4, 7);
    let builder = grundy::build::TableBuilder::new(game).start(start).convention(Misere);
    assert_eq!(builder.build().unwrap().0, include_bytes!("tables/v2-chomp-misere-lost.table"));
}
