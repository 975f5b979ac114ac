//! Solves the small boards on the host, and writes their nimbers as Rust source. It also tells the
//! linker where `memory.x` is.

#[path = "src/rules.rs"]
mod rules;

use grundy::Solver;
use rules::{MOST, NoRepeats, alone};
use std::{env, error::Error, fs, path::Path};

/// The table holds the boards with fewer counters than this.
const ROWS: u8 = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let mut memory = vec![0; 1 << 16];
    let mut solver = Solver::new(NoRepeats { table: |_| None }, &mut memory);
    let mut rows = vec![[0; MOST as usize + 1]; ROWS.into()];
    for (left, row) in (0..).zip(&mut rows) {
        for (last, cell) in (0..).zip(row) {
            *cell = u8::try_from(solver.nimber(alone((left, last)))?.get())?;
        }
    }
    let source = format!("static NIMBERS: [[u8; {}]; {ROWS}] = {rows:?};\n", MOST + 1);
    fs::write(Path::new(&env::var("OUT_DIR")?).join("nimbers.rs"), source)?;
    println!("cargo::rustc-link-search={}", env::var("CARGO_MANIFEST_DIR")?);
    Ok(())
}
