//! Computes the const tables with the library's own sweeps.

#![allow(dead_code, unused_imports, unused_macros, reason = "it uses only part of what it mounts")]

#[path = "src/games"]
mod games {
    pub mod chomp {
        pub mod sweep;
    }
    pub mod heaps {
        pub mod period;
        pub mod rules;
        pub mod sweep;
    }
    pub mod wythoff {
        pub mod sweep;
    }
}
#[path = "src/memory/mod.rs"]
mod memory;
#[path = "src/sweep/mod.rs"]
mod sweep;
#[path = "src/value/mod.rs"]
mod value;

/// The library's features do not reach a build script's dependencies.
mod simd {
    pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

use games::chomp::sweep::rank::{Content, MAX_ROWS, Ranks};
use games::heaps::rules::HeapRules;
use std::fmt::Write;
use std::{env, fs, path::PathBuf};
use sweep::Swept;

const MOST_WYTHOFF_HEAPS: u64 = 1024;
const MOST_CHOMP_BOARDS: usize = 1_000_000;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The mounted modules cannot test the feature itself: it is set here too, where there is no `defmt`.
    if env::var_os("CARGO_FEATURE_DEFMT").is_some() {
        println!("cargo::rustc-cfg=derives_defmt");
    }
    match tables() {
        Ok(sources) => {
            let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
            for (file, source) in sources {
                fs::write(folder.join(file), source).expect("OUT_DIR is writable");
            }
        }
        Err(message) => println!("cargo::error={message}"),
    }
}

fn tables() -> Result<[(&'static str, String); 3], String> {
    let wythoff =
        setting("GRUNDY_WYTHOFF_HEAPS", "64", &format!("a whole number from 0 to {MOST_WYTHOFF_HEAPS}"), wythoff)?;
    let expected = format!(
        "0, or ROWSxCOLUMNS such as 5x7, with rows + columns at most 64 and at most {MOST_CHOMP_BOARDS} boards inside"
    );
    let chomp = setting("GRUNDY_CHOMP_BOARD", "5x7", &expected, chomp)?;
    let periodic = [
        ("KAYLES", HeapRules::KAYLES),
        ("DAWSONS_CHESS", HeapRules::DAWSONS_CHESS),
        ("DAWSONS_KAYLES", HeapRules::DAWSONS_KAYLES),
    ];
    let heaps = periodic.map(|(name, rules)| heaps(name, rules)).concat();
    Ok([("wythoff.rs", wythoff), ("chomp.rs", chomp), ("heaps.rs", heaps)])
}

fn setting(name: &str, default: &str, expected: &str, table: fn(&str) -> Option<String>) -> Result<String, String> {
    println!("cargo::rerun-if-env-changed={name}");
    let value = env::var_os(name).map_or(default.into(), |value| value.to_string_lossy().into_owned());
    table(value.trim()).ok_or_else(|| format!("{name} is {value:?}; expected {expected}"))
}

/// The narrowest type that holds the values.
fn cell(values: &[u64]) -> &'static str {
    match values.iter().max() {
        None | Some(..=0xFF) => "u8",
        Some(..=0xFFFF) => "u16",
        _ => "u32",
    }
}

fn array(name: &str, values: &[u64]) -> String {
    format!("pub static {name}: [{}; {}] = {values:?};\n", cell(values), values.len())
}

fn finished<E: std::fmt::Debug>(sweep: impl FnOnce(&mut u32) -> Result<Swept, E>) -> u64 {
    match sweep(&mut { u32::MAX }) {
        Ok(Swept::Nimber(nimber)) => nimber.get(),
        other => panic!("a sweep with memory to spare gave {other:?}"),
    }
}

fn wythoff(setting: &str) -> Option<String> {
    let heaps = setting.parse().ok().filter(|&heaps| heaps <= MOST_WYTHOFF_HEAPS)?;
    let mut memory = vec![0; 4 << 20];
    let mut nimber = |row, column| finished(|budget| games::wythoff::sweep::sweep(row, column, &mut memory, budget));
    nimber(heaps, heaps);
    let cells = (0..heaps).flat_map(|column| (0..=column).map(move |row| (row, column)));
    let nimbers: Vec<u64> = cells.map(|(row, column)| nimber(row, column)).collect();
    Some(format!(
        "pub const WYTHOFF_HEAPS: usize = {heaps};\npub type WythoffCell = {};\n{}",
        cell(&nimbers),
        array("WYTHOFF", &nimbers)
    ))
}

fn chomp(setting: &str) -> Option<String> {
    if setting == "0" {
        return Some(array("CHOMP", &[]) + "pub static CHOMP_RANKS: [[u8; 0]; 0] = [];\n");
    }
    let (rows, columns) = setting.split_once(['x', 'X'])?;
    let (rows, columns): (u8, u8) = (rows.parse().ok()?, columns.parse().ok()?);
    let (height, width) = (usize::from(rows.min(columns)), rows.max(columns));
    if height == 0 || height + usize::from(width) > 64 {
        return None;
    }
    let mut outline = [0; MAX_ROWS];
    outline[..height].fill(width);

    let mut rank_memory = vec![0; 1 << 16];
    let (_, ranks) = Ranks::open(&mut &mut rank_memory[..], Content::Nimbers, &outline)?;
    let boards = Some(ranks.total()).filter(|&boards| boards <= MOST_CHOMP_BOARDS)?;
    let mut memory = vec![0; (1 << 16) + 40 * boards];
    let mut nimber =
        |board| finished(|budget| games::chomp::sweep::nimbers::sweep(&board, &mut memory, budget).ok_or("no room"));
    nimber(outline);
    let nimbers: Vec<u64> = (0..boards).map(|rank| nimber(ranks.tail(0, rank))).collect();

    let offsets = |row| (0..=width).map(|length| ranks.shorter(row, length.into()) as u64).collect();
    let offsets: Vec<Vec<u64>> = (0..height).map(offsets).collect();
    let mut source = array("CHOMP", &nimbers);
    writeln!(source, "pub static CHOMP_RANKS: [[{}; {}]; {height}] = {offsets:?};", cell(&offsets[0]), width + 1)
        .ok()?;
    Some(source)
}

fn heaps(name: &str, rules: HeapRules<'_>) -> String {
    let mut memory = vec![0; 1 << 12];
    finished(|budget| games::heaps::sweep::sweep(rules, u64::MAX, &mut memory, budget));
    let sequence = games::heaps::sweep::Sequence::of(&memory).expect("the sweep has run");
    let period = sequence.period.expect("only a period answers for such a heap");
    let nimbers: Vec<u64> =
        sequence.nimbers[..period.preperiod() + period.length()].iter().map(|&nimber| nimber.into()).collect();
    format!("pub const {name}_PREPERIOD: usize = {};\n{}", period.preperiod(), array(name, &nimbers))
}
