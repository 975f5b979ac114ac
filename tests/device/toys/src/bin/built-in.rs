//! The built-in game that `TOY_GAME` names when this is compiled, in normal play. `../costs` runs
//! it for each.

#![no_std]
#![no_main]

use grundy::games::dag::{Dag, GraphTable};
use grundy::games::fibonacci_nim::{FibonacciNim, Pile};
use grundy::games::hackenbush::{Bush, Hackenbush};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::node_kayles::{Graph, NodeKayles, SmallGraph, SmallNodeKayles};
use grundy::games::notakto::{self, Notakto};
use grundy::games::pins::{PinGame, PinRules};
use grundy::games::{chomp, coins::Coins, cram, nim::Nim, wythoff::Wythoff};
use grundy::games::{treblecross::Treblecross, turning_corners::TurningCorners};
use grundy::{Convention, Solver};

/// The value of a `const` result.
macro_rules! valid {
    ($result:expr) => {
        const {
            match $result {
                Ok(value) => value,
                Err(_) => panic!(),
            }
        }
    };
}

/// The Petersen graph.
#[rustfmt::skip]
const EDGES: [(u8, u8); 15] = [
    (0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (0, 5), (1, 6), (2, 7), (3, 8), (4, 9),
    (5, 7), (7, 9), (9, 6), (6, 8), (8, 5),
];
static GRAPH: Graph = valid!(Graph::from_edges(&EDGES));
static SMALL_GRAPH: SmallGraph<u16> = valid!(SmallGraph::from_edges(&EDGES));
static BUSH: Bush = valid!(Bush::from_edges(&EDGES));
static ARCS: GraphTable<'_, 5> =
    valid!(GraphTable::new(&[[0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [2, 4], [3, 4]]));

const fn is_chosen(name: &str) -> bool {
    let Some(chosen) = option_env!("TOY_GAME") else { return false };
    chosen.as_bytes().eq_ignore_ascii_case(name.as_bytes())
}

/// Compiles only the chosen game. One with no bytes to lend plays by its formulas.
macro_rules! games {
    ($($name:literal: $rules:expr, $start:expr, $memory:literal;)*) => {$(
        if const { is_chosen($name) && $memory == 0 } {
            toys::play_by_formula($rules, $start, Convention::Normal);
        } else if const { is_chosen($name) } {
            toys::play(|_, _, first| {
                let solver = Solver::new($rules, toys::memory!($memory));
                toys::Game::new(solver, $start, Convention::Normal, first)
            });
        }
    )*};
}

toys::main! {
    games! {
        "nim": Nim::<3>, [3, 5, 7], 0;
        "wythoff": Wythoff, (99, 98), 0;
        "fibonacci-nim": FibonacciNim, Pile::start(100), 0;
        "small-chomp": chomp::Chomp, valid!(chomp::Board::rectangle(5, 7)), 0;
        "chomp": chomp::Chomp, valid!(chomp::Board::rectangle(6, 8)), 1024;
        "pins": PinGame::new(&PinRules::KAYLES), (1 << 30) - 1, 0;
        "kayles": HeapGame::<10>::new(HeapRules::KAYLES), valid!(Heaps::new(&[20])), 0;
        "officers": HeapGame::<10>::new(HeapRules::OFFICERS), valid!(Heaps::new(&[20])), 128;
        "cram": valid!(cram::Cram::new(4, 4)), valid!(cram::Cram::new(4, 4)).empty(), 4096;
        "small-cram": cram::SmallCram::<4, 4>, cram::SmallCram::<4, 4>::EMPTY, 1024;
        "node-kayles": NodeKayles::new(&GRAPH), GRAPH.vertices(), 1024;
        "small-node-kayles": SmallNodeKayles::new(&SMALL_GRAPH), SMALL_GRAPH.vertices(), 512;
        "notakto": Notakto, [notakto::Board::EMPTY; 3], 0;
        "coins": Coins::MockTurtles, 0xFFF, 0;
        "turning-corners": valid!(TurningCorners::new(4, 4)), 0xFFFF, 0;
        "hackenbush": Hackenbush::new(&BUSH), BUSH.edges(), 0;
        "treblecross": valid!(Treblecross::new(30)), 0, 0;
        "dag": Dag::new(ARCS.graph()), [0, 0, 1], 0;
    }
    panic!("TOY_GAME names no game")
}
