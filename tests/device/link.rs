//! The build script of any firmware that depends on `board`.

pub fn main() {
    match std::env::var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("arm") => println!("cargo::rustc-link-arg=-Tlink.x\ncargo::rustc-link-arg=-Tdefmt.x"),
        Ok("riscv32") => {
            println!("cargo::rustc-link-arg=-Tmemory.x");
            println!("cargo::rustc-link-arg=-Tlink.x\ncargo::rustc-link-arg=-Tdefmt.x");
        }
        _ => {}
    }
}
