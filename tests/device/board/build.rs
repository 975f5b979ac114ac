//! Lets the linker find this board's `memory.x`.

use std::env::{VarError, var};

fn main() -> Result<(), VarError> {
    let architecture = var("CARGO_CFG_TARGET_ARCH")?;
    if matches!(architecture.as_str(), "arm" | "riscv32") {
        println!("cargo::rustc-link-search={}/{architecture}", var("CARGO_MANIFEST_DIR")?);
        println!("cargo::rerun-if-changed={architecture}/memory.x");
    }
    Ok(())
}
