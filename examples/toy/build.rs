//! Links with cortex-m-rt's script. The linker takes `memory.x` from this folder before the board
//! crate's. Sets `cfg(v2)` for the micro:bit v2.

fn main() {
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-check-cfg=cfg(v2)");
    if std::env::var("TARGET").is_ok_and(|target| target == "thumbv7em-none-eabihf") {
        println!("cargo::rustc-cfg=v2");
    }
}
