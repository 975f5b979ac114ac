#[path = "src/rules.rs"]
mod rules;

fn main() -> Result<(), grundy::build::BuildError> {
    grundy::build::TableBuilder::new(rules::NoRepeats).start(rules::START).write("no_repeats")?;
    // The linker looks for `memory.x` in the workspace's folder, which is not this one.
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    Ok(())
}
