//! Writes the expected answers: values from the oracle, and seeded games, steps and memory as the
//! host has them.

#[path = "../budgets/src/fibonacci.rs"]
mod fibonacci;
#[path = "../link.rs"]
mod link;
#[path = "src/seeded.rs"]
mod seeded;
#[path = "src/sizing.rs"]
mod sizing;

use oracle::Rules::{self, Chomp, Cram, Fibonacci, GridKayles, Kayles, Nim, Sum, Wythoff};
use std::{env, fs, path::Path};

/// A name, a start, and the `n` for keeping every `n`th position, counted from the largest. AVR
/// holds them in RAM.
const TABLES: [(&str, Rules, &[u8], usize); 14] = [
    ("NIM", Nim, &[2, 4, 5], 1),
    ("WYTHOFF", Wythoff, &[9, 12], 1),
    ("WYTHOFF_WIDE", Wythoff, &[63, 63], 31),
    ("WYTHOFF_PAST_TABLE", Wythoff, &[20, 150], 67),
    ("CHOMP", Chomp, &[5, 5, 5, 5], 1),
    ("CHOMP_THIN", Chomp, &[14, 14], 1),
    ("CHOMP_PAST_TABLE", Chomp, &[8, 8, 8, 8, 8, 8], 41),
    ("CHOMP_LONG", Chomp, &[48, 48, 1], 200),
    ("KAYLES", Kayles, &[9], 1),
    ("CRAM", Cram, &[15, 15, 15], 3),
    ("GRID_KAYLES", GridKayles, &[15, 15, 15], 1),
    ("FIBONACCI", Fibonacci, &[21, 20], 1),
    ("NIM_AND_WYTHOFF", Sum(&Nim, 2, &Wythoff), &[1, 3, 3, 4], 1),
    ("FIBONACCI_AND_CHOMP", Sum(&Fibonacci, 2, &Chomp), &[4, 3, 9, 2, 2], 3),
];

fn table((name, rules, start, nth): (&str, Rules, &[u8], usize)) -> String {
    let values = oracle::solve(rules, start);
    let width = values.keys().map(Vec::len).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (mut position, value) in values.into_iter().rev().step_by(nth) {
        position.resize(width, 0);
        rows.push((position, value.nimber, value.wins_misere));
    }
    if env::var_os("CARGO_FEATURE_WRONG_ANSWERS").is_some() {
        rows[1].1 += 1;
    }
    format!("pub static {name}: [Row<{width}>; {}] = {rows:?};\n", rows.len())
}

fn games(name: &str, play: fn(&mut dyn FnMut(u8))) -> String {
    let mut bytes = Vec::new();
    play(&mut |byte| bytes.push(byte));
    format!("pub static {name}: [u8; {}] = {bytes:?};\n", bytes.len())
}

/// For each case, its runs at a few budgets, and those on each side of the least memory that gives
/// an answer.
fn sizes() -> String {
    const BUDGET: u32 = 8;
    let mut rows = Vec::new();
    for (index, case) in sizing::CASES.into_iter().enumerate() {
        let answers = |bytes| sizing::run(case, bytes, BUDGET).1;
        assert!(answers(sizing::MOST_BYTES) && !answers(0), "case {index} shows no least memory");
        let least = Vec::from_iter(0..sizing::MOST_BYTES).partition_point(|&bytes| !answers(bytes));
        let ample = [1, BUDGET, 100].map(|budget| (sizing::MOST_BYTES, budget));
        for (bytes, budget) in ample.into_iter().chain([(least, BUDGET), (least - 1, BUDGET)]) {
            rows.push((index, bytes, budget, sizing::run(case, bytes, budget)));
        }
    }
    format!("pub const SIZING: [(usize, usize, u32, (u32, bool)); {}] = {rows:?};\n", rows.len())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    link::main();
    let seeded = games("BY_FORMULA", seeded::by_formula) + &games("BY_THOUGHT", seeded::by_thought);
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("expected.rs"),
        TABLES.map(table).concat() + &seeded + &sizes(),
    )?)
}
