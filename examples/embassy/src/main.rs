//! Two opponents play Chomp under Embassy on an emulated micro:bit, while a display task keeps
//! running. The run fails if that task is starved, or if the first player does not win.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
// Linked for its critical sections.
use cortex_m as _;
use embassy_executor::Spawner;
use embassy_futures::select::{Either, select};
use embassy_futures::yield_now;
use grundy::games::chomp::{Bite, Board, Chomp};
use grundy::play::{Level, Match, SeededRng, Side};
use grundy::{Convention, Error, Question, Solver};
use semihosting::{println, process};
use static_cell::{ConstStaticCell, StaticCell};

type Game = Match<Solver<'static, Chomp>, 2>;

const STEPS_A_SLICE: u32 = 8;

static MEMORY: ConstStaticCell<[u8; 4096]> = ConstStaticCell::new([0; _]);
static GAME: StaticCell<Game> = StaticCell::new();
static FRAMES: AtomicU32 = AtomicU32::new(0);

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let (solver, bar) = (Solver::new(Chomp, MEMORY.take()), Board::rectangle(6, 8).unwrap());
    let game = GAME.init(Game::new(solver, bar, Convention::Normal, Side::Computer).unwrap());
    spawner.spawn(display().unwrap());
    spawner.spawn(play(game).unwrap());
}

/// Stands for a task that drives LEDs. On a board it would wait for a timer.
#[embassy_executor::task]
async fn display() {
    loop {
        FRAMES.store(FRAMES.load(Relaxed) + 1, Relaxed);
        yield_now().await;
    }
}

#[embassy_executor::task]
async fn play(game: &'static mut Game) {
    let (bar, solver) = (game.position(), game.source());
    solver.start(bar, Question::Nimber);
    let nimber = solver.finish_async(STEPS_A_SLICE).await.unwrap().nimber().unwrap();
    let frames = FRAMES.load(Relaxed);
    println!("Chomp 6x8 has nimber {nimber}; {frames} frames were drawn meanwhile");
    assert!(frames > 100, "the display was starved");

    // On a real board, seed it from a noise source or from the time of the first key press.
    let mut rng = SeededRng::new(1);
    while game.winner().is_none() {
        let side = game.turn();
        // The stand-in for the human is in a hurry.
        let patience = if side == Side::Computer { 100_000 } else { 2 };
        let bite = think(game, &mut rng, patience).await.unwrap();
        println!("{side:?} bites at row {}, column {}", bite.row, bite.column);
        game.play(bite).unwrap();
    }
    println!("{:?} wins", game.winner().unwrap());
    process::exit(i32::from(game.winner() != Some(Side::Computer)));
}

/// The perfect move, or the best so far after `frames` frames.
async fn think(game: &mut Game, rng: &mut SeededRng, frames: u32) -> Result<Bite, Error> {
    let thinking = game.reply_async(Level::Perfect, rng, STEPS_A_SLICE);
    let reply = match select(thinking, wait(frames)).await {
        Either::First(reply) => reply?,
        Either::Second(()) => game.best_so_far().ok_or(Error::GameOver)?,
    };
    Ok(reply.mv)
}

/// Stands for `embassy_time::Timer::after`.
async fn wait(frames: u32) {
    let start = FRAMES.load(Relaxed);
    while FRAMES.load(Relaxed) - start < frames {
        yield_now().await;
    }
}
