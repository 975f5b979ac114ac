//! Solves misère Chomp for the toy, and links with cortex-m-rt's script. The linker takes
//! `memory.x` from this folder before the board crate's. Sets `cfg(v2)` for the micro:bit v2.

use grundy::Convention;
use grundy::build::TableBuilder;
use grundy::games::chomp::{Board, Chomp};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bar = Board::rectangle(4, 5)?;
    TableBuilder::new(Chomp).start(bar).convention(Convention::Misere).write("misere_chomp")?;

    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-check-cfg=cfg(v2)");
    if std::env::var("TARGET")? == "thumbv7em-none-eabihf" {
        println!("cargo::rustc-cfg=v2");
    }
    Ok(())
}
