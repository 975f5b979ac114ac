//! `saves write SEED` prints seeded saves of every game and every packed type. `saves open SEED`
//! reads them, and fails unless each holds what that seed gives.
//!
//! The writer is built on the released library and the reader on today's. Positions come from
//! constructors, not from play, because the order of a game's moves may change.

use grundy::games::chomp::{Bite, Board, Chomp};
use grundy::games::cram::{Cram, Domino};
use grundy::games::heaps::{HeapGame, HeapMove, HeapRules, Heaps};
use grundy::games::nim::{self, Nim};
use grundy::games::node_kayles::{Graph, NodeKayles};
use grundy::games::wythoff::{self, Wythoff};
use grundy::play::{Level, Side};
use grundy::save::{Record, Save};
use grundy::{Convention, Either, Game, Pack, Parts, Sum};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::marker::PhantomData;

const ROUNDS: usize = 500;

/// A game with no moves, which lets any packed type be saved as a position.
struct Holder<P>(PhantomData<P>);

impl<P: Pack> Game for Holder<P> {
    type Position = P;
    type Move = u8;

    fn next_move(&self, _: P, _: Option<u8>) -> Option<u8> {
        None
    }

    fn play(&self, position: P, _: u8) -> P {
        position
    }
}

enum Mode {
    Write,
    Open,
}

struct Run {
    mode: Mode,
    rng: Xoshiro128PlusPlus,
    count: usize,
}

impl Run {
    fn below(&mut self, end: u8) -> u8 {
        (self.rng.next_u32() % u32::from(end)) as u8
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Numbers of every length are equally likely.
    fn number(&mut self) -> u64 {
        self.rng.next_u64() >> self.below(64)
    }

    fn save<G: Game<Position: Debug>>(&mut self, game: &G, position: G::Position) {
        let [tag, sequence, ..] = self.rng.next_u32().to_le_bytes();
        let convention = if self.flip() { Convention::Normal } else { Convention::Misere };
        let level =
            [Level::Easy, Level::Medium, Level::Hard, Level::Perfect][usize::from(self.below(4))];
        let turn = if self.flip() { Side::Human } else { Side::Computer };
        let save = Save::new(tag, position, convention, level, turn);

        // A slot holds the longest save, so the reader needs to know nothing of the writer's sizes.
        let mut slot = [0xFF; 512];
        match self.mode {
            Mode::Write => {
                save.write(sequence, &mut slot).unwrap();
                io::stdout().write_all(&slot).unwrap();
            }
            Mode::Open => {
                io::stdin().read_exact(&mut slot).unwrap();
                let opened = Record::read(&slot).and_then(|record| record.open(tag, game));
                assert_eq!(opened, Ok(save), "save {} does not open as it was written", self.count);
            }
        }
        self.count += 1;
    }

    fn value<P: Pack + Debug>(&mut self, value: P) {
        self.save(&Holder(PhantomData), value);
    }

    fn heap_games(&mut self) {
        let heaps: [u64; 16] =
            std::array::from_fn(|_| if self.below(4) == 0 { 0 } else { self.number() });
        self.save(&Nim::<16>, heaps);
        self.save(&Nim::<1>, [heaps[0]]);
        self.save(&Wythoff, (heaps[0], heaps[1]));
        for rules in [
            HeapRules::KAYLES,
            HeapRules::GRUNDYS_GAME,
            HeapRules::subtraction(&[1, 3, 4]).unwrap(),
        ] {
            let used = usize::from(self.below(5));
            self.save(&HeapGame::<4>::new(rules), Heaps::new(&heaps[..used]).unwrap());
        }
    }

    fn chomp_and_sums(&mut self) {
        let height = 1 + self.below(63);
        let mut rows: Vec<u8> = (0..height).map(|_| 1 + self.below(64 - height)).collect();
        rows.sort_by(|a, b| b.cmp(a));
        let bar = Board::from_rows(&rows).unwrap();
        self.save(&Chomp, bar);

        let heaps = (self.number(), self.number());
        let nested = Parts::new(Parts::new([heaps.0], bar), heaps);
        self.save(&Sum(Sum(Nim::<1>, Chomp), Wythoff), nested);
    }

    fn cram(&mut self) {
        let rows = 1 + if self.flip() { self.below(8) } else { self.below(64) };
        let columns = 1 + self.below(64 / rows);
        let cram = Cram::new(rows, columns).unwrap();
        let mut board = cram.empty();
        for cell in 0..rows * columns {
            if self.below(3) == 0 {
                board = cram.cover(board, cell / columns, cell % columns).unwrap();
            }
        }
        self.save(&cram, board);
    }

    fn node_kayles(&mut self) {
        let mut graph = Graph::new();
        for _ in 0..self.below(40) {
            let vertex = self.below(64);
            graph.add_edge(vertex, (vertex + 1 + self.below(63)) % 64).unwrap();
        }
        let left = graph.vertices() & self.rng.next_u64();
        self.save(&NodeKayles::new(&graph), left);
    }

    fn moves_and_plain_values(&mut self) {
        let (first, second, flag) = (self.number(), self.number(), self.flip());
        let (row, column) = (self.below(64), self.below(64));
        let (take, bite) = (nim::Take { heap: row.into(), count: first }, Bite { row, column });
        self.value(if flag { Either::Left(take) } else { Either::Right(bite) });
        self.value(wythoff::Take { first, second });
        self.value(HeapMove { heap: column.into(), take: first, split: second });
        self.value(Domino { row, column, vertical: flag });
        self.value((row, first as u16, first as u32, u128::from(first) << 64 | u128::from(second)));
        self.value((first as i8, first as i16, (first as i32, second as i64, -i128::from(first))));
        self.value([(flag, flag.then_some(second)), (!flag, None)]);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mode, seed) = match arguments.as_slice() {
        [mode, seed] if mode == "write" => (Mode::Write, seed),
        [mode, seed] if mode == "open" => (Mode::Open, seed),
        _ => panic!("usage: saves write|open SEED"),
    };
    let mut run =
        Run { mode, rng: Xoshiro128PlusPlus::seed_from_u64(seed.parse().unwrap()), count: 0 };
    for _ in 0..ROUNDS {
        run.heap_games();
        run.chomp_and_sums();
        run.cram();
        run.node_kayles();
        run.moves_and_plain_values();
    }
    if let Mode::Open = run.mode {
        println!("{} saves written by the release open.", run.count);
    }
}
