//! The games that formulas and const tables answer, with no search and no sweep.

mod session;
mod tables;

pub use tables::*;

use super::bridge::Bridge;
use super::heaps;
use crate::game::Game;
use crate::status::Code::GRUNDY_BAD_RULES;
use crate::status::Result;
use crate::thinker::Thinker;
use crate::types::{GRUNDY_MAX_HEAPS, Move, Position};
use crate::workspace::Workspace;
use engine::Lookup;
use engine::games::chomp::Chomp;
use engine::games::heaps::HeapRules;
use engine::games::wythoff::Wythoff;
use session::Session;

/// cbindgen:ignore
const TABLED_RULES: [HeapRules<'static>; 3] =
    [HeapRules::KAYLES, HeapRules::DAWSONS_CHESS, HeapRules::DAWSONS_KAYLES];

/// As grundy_wythoff, in far less flash: a lookup game is answered by formulas and const tables
/// alone, and links no search. What they do not cover gives GRUNDY_NOT_COVERED.
/// They cover all of Wythoff's game but the nimbers past its table, of heaps below 64.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_wythoff_lookup() -> Game {
    Game::new(Lookup::<Wythoff>::KIND, 2, 2)
}

/// The same as grundy_nim, which is all formula.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_nim_lookup(heaps: usize) -> Game {
    super::grundy_nim(heaps)
}

/// Chomp as a lookup game. It covers normal play inside the const table of 5x7, and on hooks and
/// two rows of any size.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_chomp_lookup() -> Game {
    Game { variant: super::chomp::BOARD, ..Game::new(Lookup::<Chomp>::KIND, 1, 1) }
}

/// grundy_octal("0.77", heaps) as a lookup game. It covers normal play on heaps of any size.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_kayles_lookup(heaps: usize) -> Game {
    heap_game(0, heaps)
}

/// grundy_octal("0.137", heaps) as a lookup game. It covers normal play on heaps of any size.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_dawsons_chess_lookup(heaps: usize) -> Game {
    heap_game(1, heaps)
}

/// grundy_octal("0.07", heaps) as a lookup game. It covers normal play on heaps of any size.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_dawsons_kayles_lookup(heaps: usize) -> Game {
    heap_game(2, heaps)
}

/// `variant` is an index in [`TABLED_RULES`].
fn heap_game(variant: u16, heaps: usize) -> Game {
    Game { variant, ..Game::new(Lookup::<heaps::Rules>::KIND, heaps, GRUNDY_MAX_HEAPS) }
}

/// A game that has a lookup form.
trait Tabled: Bridge + Copy {
    fn rules(variant: u16) -> Option<Self>;
}

impl Tabled for Wythoff {
    fn rules(_: u16) -> Option<Self> {
        Some(Self)
    }
}

impl Tabled for Chomp {
    fn rules(_: u16) -> Option<Self> {
        Some(Self)
    }
}

impl Tabled for heaps::Rules {
    fn rules(variant: u16) -> Option<Self> {
        TABLED_RULES.get(usize::from(variant)).copied().map(Self::new)
    }
}

impl<G: Tabled> Bridge for Lookup<G> {
    const SESSION_BYTES: usize = Workspace::bytes_for::<Session<Self>>();

    fn open(self, game: &Game, mut workspace: Workspace) -> Result<&'static mut dyn Thinker> {
        Ok(Session::write(workspace.take()?, game, self))
    }

    unsafe fn from_game(game: &Game) -> Result<Self> {
        G::rules(game.variant).map(Self).ok_or(GRUNDY_BAD_RULES)
    }

    fn import(game: &Game, position: &Position) -> Result<G::Position> {
        G::import(game, position)
    }

    fn export(game: &Game, position: G::Position, target: &mut Position) -> Result {
        G::export(game, position, target)
    }

    fn import_move(mv: &Move) -> Option<G::Move> {
        G::import_move(mv)
    }

    fn export_move(mv: G::Move) -> Move {
        G::export_move(mv)
    }
}
