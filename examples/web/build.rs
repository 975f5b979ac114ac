//! Writes Cram's tables as a toy's build script does, and the page's list of games.

use grundy::build::TableBuilder;
use grundy::games::cram::SmallCram;
use grundy::tables::Contents;
use grundy::{Convention, notation};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn cram<const ROWS: u8, const COLUMNS: u8>() -> TableBuilder<SmallCram<ROWS, COLUMNS>> {
    TableBuilder::new(SmallCram).start(SmallCram::<ROWS, COLUMNS>::EMPTY)
}

/// A JavaScript module, so that the list is there before the box's engine is.
fn list_games() -> Result<String, Box<dyn Error>> {
    let mut module = String::from("export const GAMES = [\n");
    for game in notation::games() {
        let (name, rules, example) = (game.name(), game.rules(), game.example());
        let misere = example.parse::<notation::Position>()?.convention() == Convention::Misere;
        writeln!(
            module,
            "  {{ name: {name:?}, rules: {rules:?}, example: {example:?}, misere: {misere} }},"
        )?;
    }
    Ok(module + "];\n")
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    cram::<4, 5>().write("cram_4x5")?;
    cram::<4, 5>().convention(Convention::Misere).write("misere_cram_4x5")?;
    cram::<5, 5>().keep(Contents::LostPositions).device(768, 1500).write("cram_5x5")?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("games.js"), list_games()?)?)
}
