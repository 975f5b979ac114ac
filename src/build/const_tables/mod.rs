//! Computes the built-in games' const tables, as Rust source. Only `build.rs` mounts this folder.

mod chomp;
mod heaps;
mod notakto;
mod source;
mod wythoff;

/// The name of each file that a game includes, and its text or why there is none.
pub fn files() -> [(&'static str, Result<String, String>); 5] {
    [
        ("chomp.rs", chomp::source()),
        ("heaps.rs", heaps::source()),
        ("notakto.rs", notakto::source()),
        ("wythoff.rs", wythoff::source()),
        ("wythoff_rows.rs", wythoff::rows_source()),
    ]
}
