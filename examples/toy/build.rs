//! Links with cortex-m-rt's script. The linker takes `memory.x` from this folder before the board
//! crate's.

fn main() {
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
}
