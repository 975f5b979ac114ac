//! Writes a table, as a user's build script does.

use grundy::Convention;
use grundy::build::TableBuilder;
use grundy::games::chomp::{Board, Chomp};
use grundy::tables::Contents;
use std::{env, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bar = Board::rectangle(6, 8)?;
    TableBuilder::new(Chomp).start(bar).keep(Contents::Nimbers).write("chomp")?;

    let mut newer = TableBuilder::new(Chomp).start(bar).convention(Convention::Misere).build()?.0;
    newer[4] += 1;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("newer.table"), newer)?)
}
