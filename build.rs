//! Computes the const tables with the library's own sweeps. See `src/build/const_tables`.

#![allow(dead_code, unused_imports, unused_macros, reason = "it uses only part of what it mounts")]

#[path = "src/build"]
mod build {
    pub mod const_tables;
    pub mod quotient;
}
#[path = "src/rules"]
mod rules {
    pub mod games {
        pub mod chomp {
            pub mod sweep;
        }
        pub mod heaps {
            pub mod period;
            pub mod quotient;
            pub mod rules;
            pub mod sweep;
        }
        pub mod notakto {
            pub mod board;
        }
        pub mod wythoff {
            pub mod sweep;
        }
    }
    pub mod memory;
    pub mod simd;
    pub mod sweep;
    pub mod value;
}

use std::{env, fs, path::PathBuf};

const NO_STD: &str = "the feature `build` needs `std`, which this target lacks. Name it only under \
    [build-dependencies]. If it is there, Cargo's resolver 1 has given it to the firmware too: set \
    `resolver = \"2\"` in the [workspace] of your top Cargo.toml, or in its [package] if it has none";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_BUILD").is_some()
        && env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none")
    {
        return println!("cargo::error={NO_STD}");
    }
    // The mounted modules cannot test a feature itself: it is set here too, without its crates.
    let flags = [("DEFMT", "derives_defmt"), ("SIMD", "uses_simd")];
    for (feature, flag) in flags {
        if env::var_os(format!("CARGO_FEATURE_{feature}")).is_some() {
            println!("cargo::rustc-cfg={flag}");
        }
    }
    let level = env::var("OPT_LEVEL").expect("cargo sets OPT_LEVEL");
    println!("cargo::rustc-env=GRUNDY_OPT_LEVEL={level}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for (file, source) in build::const_tables::files() {
        match source {
            Ok(source) => fs::write(folder.join(file), source).expect("OUT_DIR is writable"),
            Err(message) => println!("cargo::error={message}"),
        }
    }
}
