//! Writes the toys' tables, and gives the linker its scripts.

use grundy::Convention;
use grundy::build::{TableBuilder, ToyMoves};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::SmallCram;
use grundy::tables::Contents;
use std::env;
use tac_tix::TacTix;

#[path = "../../library/l_game.rs"]
mod l_game;
#[path = "src/own_kayles.rs"]
mod own_kayles;
#[path = "../../library/tac_tix.rs"]
mod tac_tix;

fn cram<const ROWS: u8, const COLUMNS: u8>() -> TableBuilder<SmallCram<ROWS, COLUMNS>> {
    TableBuilder::new(SmallCram).start(SmallCram::<ROWS, COLUMNS>::EMPTY)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let chomp = || Board::rectangle(8, 10).map(|bar| TableBuilder::new(Chomp).start(bar));
    chomp()?.write("chomp")?;
    chomp()?.convention(Convention::Misere).write("misere_chomp")?;
    let kayles = TableBuilder::new(own_kayles::Kayles).start(own_kayles::START);
    kayles.convention(Convention::Misere).write("kayles")?;
    cram::<4, 5>().keep(Contents::LostPositions).write("cram_4x5")?;
    cram::<5, 5>().keep(Contents::LostPositions).device(768, 1500).write("cram_5x5")?;
    TableBuilder::new(l_game::LGame).start(l_game::START).write("l_game")?;
    if cfg!(feature = "strategies") {
        let tac_tix = TableBuilder::new(TacTix::<5>).start(TacTix::<5>::FULL);
        tac_tix.convention(Convention::Misere).strategy(ToyMoves::First).write("tac_tix")?;
        cram::<5, 6>().strategy(ToyMoves::Either).device(2560, 6000).write("cram_5x6")?;
    }

    let architecture = env::var("CARGO_CFG_TARGET_ARCH")?;
    println!("cargo::rustc-link-search={}/../board/{architecture}", env!("CARGO_MANIFEST_DIR"));
    match architecture.as_str() {
        "arm" => println!("cargo::rustc-link-arg=-Tlink.x"),
        "riscv32" => println!("cargo::rustc-link-arg=-Tmemory.x\ncargo::rustc-link-arg=-Tlink.x"),
        _ => {}
    }
    Ok(())
}
