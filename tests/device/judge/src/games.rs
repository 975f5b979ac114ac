//! Each toy's rules in the oracle, and its packed positions in the oracle's form.

use oracle::{Position, Rules};

pub struct Toy {
    pub rules: Rules,
    pub read: fn(&[u8]) -> Position,
}

impl Toy {
    pub fn named(name: &str) -> Self {
        let (rules, read): (_, fn(&[u8]) -> Position) =
            match name.trim_start_matches("misere-").trim_start_matches("static-") {
                "wythoff" => (Rules::Wythoff, |heaps| vec![heaps[0], heaps[8]]),
                "kayles" | "tabled-kayles" => (Rules::Kayles, runs_of_pins),
                "notakto" => (Rules::Notakto, oracle::notakto::position),
                "chomp" => (Rules::Chomp, chomp_rows),
                "cram-4x5" => (Rules::Cram, |cells| cram_rows(cells, 4, 5)),
                "cram-5x5" => (Rules::Cram, |cells| cram_rows(cells, 5, 5)),
                "no-repeats" => (Rules::NoRepeats, <[u8]>::to_vec),
                _ => panic!("no toy is called {name}"),
            };
        Self { rules, read }
    }
}

/// From the lowest up.
fn bits(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1)).collect()
}

fn runs_of_pins(pins: &[u8]) -> Position {
    let mut runs = Vec::from_iter(bits(pins).split(|&pin| pin == 0).map(|run| run.len() as u8));
    runs.retain(|&run| run > 0);
    runs.sort_unstable();
    runs
}

/// Of a board inside 8x10. On the path along its edge, 0 is a step right and 1 a step up.
fn chomp_rows(path: &[u8]) -> Position {
    let (mut rows, mut length) = (Vec::new(), 0);
    for step in bits(path) {
        if step == 0 { length += 1 } else { rows.insert(0, length) }
    }
    rows.resize(8, 0);
    rows
}

fn cram_rows(cells: &[u8], rows: usize, columns: usize) -> Position {
    let row = |cells: &[u8]| cells.iter().rev().fold(0, |row, cell| row << 1 | cell);
    bits(cells).chunks(columns).take(rows).map(row).collect()
}
