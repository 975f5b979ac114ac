//! Chomp 8x10 in normal play, all by table, with the match in a static.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::mem::MaybeUninit;
use grundy::games::chomp::{Board, Chomp};
use grundy::include_table;
use grundy::tables::Tabled;
use toys::Game;

const BAR: Board = match Board::rectangle(8, 10) {
    Ok(bar) => bar,
    Err(invalid) => panic!("{}", invalid.message()),
};

static mut GAME: MaybeUninit<Game<Tabled<Chomp>>> = MaybeUninit::uninit();

toys::main! {
    let place = &raw mut GAME;
    toys::play::<Tabled<Chomp>, _>(|_, _, first| {
        let game = Game::from_table(Chomp, include_table!("chomp"), BAR, first)?;
        // SAFETY: `play` is done with each game before it deals the next.
        Ok(unsafe { &mut *black_box(place) }.write(game))
    })
}
