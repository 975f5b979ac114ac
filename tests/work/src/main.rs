//! Three properties of every engine, checked on a job and on one that is about ten times as large:
//!
//! - with any budget it ends, with the answer that it gives unsliced;
//! - its longest step does not grow with the job;
//! - its whole work grows no faster than the job needs.
//!
//! Arguments pick the cases whose names hold them. Run it through `.ci/work`.

mod c_calls;
mod case;
#[path = "../../library/counters.rs"]
mod counters;
mod meter;
mod text;
mod trial;
mod typed;

use case::{BUDGETS, Case, LINEAR, case};
use engine::Game;
use std::process::ExitCode;

/// Shows that the meter is on, and that the checks can fail.
const UNSLICED: [Case; 2] = [
    case("control: a loop that is not sliced", [100, 1000], LINEAR, |size, trial| {
        trial.call(|| (0..size).for_each(|number| _ = std::hint::black_box(number)));
    }),
    case("control: a fill that is not sliced", [10_000, 100_000], LINEAR, |size, trial| {
        let mut bytes = vec![0u8; size as usize];
        trial.call(|| std::hint::black_box(&mut bytes).fill(1));
    }),
];

fn main() -> ExitCode {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    println!(
        "{:<52} {:>13} {:>7}  The longest step of each job, at budgets {BUDGETS:?}",
        "Blocks", "Larger job", "Growth"
    );
    for control in UNSLICED {
        assert!(!control.faults().is_empty(), "{} passed: is the meter on?", control.name);
    }
    let (mut passed, mut failed) = (0, 0);
    for case in [typed::CASES, text::CASES, c_calls::CASES].into_iter().flatten() {
        if filters.is_empty() || filters.iter().any(|filter| case.name.contains(filter)) {
            let faults = case.faults();
            faults.iter().for_each(|fault| println!("    FAILED: {fault}"));
            *(if faults.is_empty() { &mut passed } else { &mut failed }) += 1;
        }
    }
    println!("{passed} passed, {failed} failed");
    if failed == 0 && passed > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
