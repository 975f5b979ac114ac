//! Computes the const tables with the library's own sweeps. Each game's part is the
//! `build_table.rs` in its folder.

#![allow(dead_code, unused_imports, unused_macros, reason = "it uses only part of what it mounts")]

#[path = "src/build"]
mod build {
    pub mod quotient;
}
#[path = "src/games"]
mod games {
    pub mod chomp {
        pub mod build_table;
        pub mod sweep;
    }
    pub mod heaps {
        pub mod build_table;
        pub mod period;
        pub mod rules;
        pub mod sweep;
    }
    pub mod notakto {
        pub mod board;
        pub mod build_table;
    }
    pub mod wythoff {
        pub mod build_table;
        pub mod sweep;
    }
}
#[path = "src/memory/mod.rs"]
mod memory;
#[path = "src/misere"]
mod misere {
    pub mod heaps;
    pub mod quotient;
}
#[path = "src/simd/mod.rs"]
mod simd;
#[path = "src/tables/source.rs"]
mod source;
#[path = "src/sweep/mod.rs"]
mod sweep;
#[path = "src/threads/mod.rs"]
mod threads;
#[path = "src/value/mod.rs"]
mod value;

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
    let flags = [("CLI", "uses_threads"), ("DEFMT", "derives_defmt"), ("SIMD", "uses_simd")];
    for (feature, flag) in flags {
        if env::var_os(format!("CARGO_FEATURE_{feature}")).is_some() {
            println!("cargo::rustc-cfg={flag}");
        }
    }
    let level = env::var("OPT_LEVEL").expect("cargo sets OPT_LEVEL");
    println!("cargo::rustc-env=GRUNDY_OPT_LEVEL={level}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let tables = [
        ("chomp.rs", games::chomp::build_table::source()),
        ("heaps.rs", games::heaps::build_table::source()),
        ("notakto.rs", games::notakto::build_table::source()),
        ("wythoff.rs", games::wythoff::build_table::source()),
        ("wythoff_rows.rs", games::wythoff::build_table::rows_source()),
    ];
    for (file, source) in tables {
        match source {
            Ok(source) => fs::write(folder.join(file), source).expect("OUT_DIR is writable"),
            Err(message) => println!("cargo::error={message}"),
        }
    }
}
