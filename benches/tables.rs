//! How long the table builder takes, and in how much memory. Each job runs in a process of its own.

use grundy::Game;
use grundy::build::TableBuilder;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::SmallCram;
use grundy::tables::Contents;
use std::{env, fs, process::Command, time::Instant};

/// Take one to three counters from one of four heaps. The builder is told no more.
struct Counters;

impl Game for Counters {
    type Position = [u8; 4];
    type Move = u8;

    fn next_move(&self, heaps: [u8; 4], after: Option<u8>) -> Option<u8> {
        (after.map_or(0, |mv| mv + 1)..12).find(|&mv| heaps[usize::from(mv / 3)] > mv % 3)
    }

    fn play(&self, mut heaps: [u8; 4], mv: u8) -> [u8; 4] {
        heaps[usize::from(mv / 3)] -= mv % 3 + 1;
        heaps
    }
}

/// A name, whether it is too large for an unoptimised build, and the job.
const JOBS: [(&str, bool, fn()); 6] = [
    ("Four heaps of 17", false, || time(TableBuilder::new(Counters).start([17; 4]))),
    ("Chomp 9x11", false, || time(chomp(9, 11))),
    ("Cram 5x5, for a device", false, || {
        let cram = TableBuilder::new(SmallCram::<5, 5>).start(SmallCram::<5, 5>::EMPTY);
        time(cram.keep(Contents::LostPositions).device(768, 1500));
    }),
    ("Four heaps of 56", true, || time(TableBuilder::new(Counters).start([56; 4]))),
    ("Four heaps of 56, nimbers", true, || {
        time(TableBuilder::new(Counters).start([56; 4]).keep(Contents::Nimbers));
    }),
    ("Chomp 11x13", true, || time(chomp(11, 13))),
];

fn chomp(rows: u8, columns: u8) -> TableBuilder<Chomp> {
    TableBuilder::new(Chomp).start(Board::rectangle(rows, columns).unwrap())
}

fn time<G: Game>(builder: TableBuilder<G>) {
    let started = Instant::now();
    let report = builder.build().unwrap().1;
    let seconds = started.elapsed().as_secs_f64();
    // Only Linux tells the peak, in KiB.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    let mebibytes =
        peak.map_or("?".into(), |peak| (peak.parse::<u64>().unwrap() / 1024).to_string());
    println!("{} | {} | {seconds:.1} | {mebibytes} |", report.positions, report.bytes);
}

fn main() {
    if let Some((.., job)) = JOBS.iter().find(|job| env::args().any(|word| word == job.0)) {
        return job();
    }
    println!("| Game | Positions | Bytes | Seconds | Peak MiB |\n{}|", "| --- ".repeat(5));
    for (name, ..) in JOBS.iter().filter(|(_, is_large, _)| !is_large || !cfg!(debug_assertions)) {
        let output = Command::new(env::current_exe().unwrap()).arg(name).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        print!("| {name} | {}", String::from_utf8_lossy(&output.stdout));
    }
}
