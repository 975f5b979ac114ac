//! Three properties of every engine, checked on a job and on one that is about ten times as large:
//!
//! - with any budget it ends, with the answer that it gives unsliced;
//! - its longest step does not grow with the job;
//! - its whole work grows no faster than the job needs.
//!
//! Arguments pick the cases whose names hold them. Run it through `.ci/work`.

mod c_calls;
mod meter;
mod text;
mod trial;
mod typed;

use std::process::ExitCode;
use trial::Trial;

const BUDGETS: [u32; 3] = [1, 32, 1000];
/// A step of the larger job may be this much longer. One that grew with the job would be ten times as long.
const STEP_GROWTH: f64 = 3.0;
/// No step may pass these blocks, and those for each unit of its budget.
const MOST_BLOCKS: (u64, u64) = (40_000, 1000);

pub struct Case {
    name: &'static str,
    /// Of the smaller job and the larger, in whatever `run` takes. Both reach the path that is named.
    sizes: [u64; 2],
    /// The larger job needs at most this many times the work.
    growth: f64,
    run: fn(u64, &mut Trial),
}

pub const LINEAR: f64 = 15.0;
pub const QUADRATIC: f64 = 130.0;
/// For a search, and wherever else no bound is claimed.
pub const ANY: f64 = f64::INFINITY;

pub const fn case(name: &'static str, sizes: [u64; 2], growth: f64, run: fn(u64, &mut Trial)) -> Case {
    Case { name, sizes, growth, run }
}

impl Case {
    fn trial(&self, size: u64, budget: u32, most_steps: u64) -> Trial {
        let mut trial = Trial::new(budget, most_steps);
        (self.run)(size, &mut trial);
        trial
    }

    /// Prints a row of figures, and returns what is wrong with them.
    fn faults(&self) -> Vec<String> {
        let whole = self.sizes.map(|size| self.trial(size, u32::MAX, u64::MAX));
        let (growth, mut faults) = (whole[1].total as f64 / whole[0].total as f64, Vec::new());
        print!("{:<52} {:>13} {growth:>7.1}", self.name, whole[1].total);
        if growth > self.growth {
            faults.push(format!("the work grew {growth:.0} times"));
        }
        for budget in BUDGETS {
            // Each step that makes progress does at least a block of the unsliced work.
            let sliced = [0, 1].map(|job| self.trial(self.sizes[job], budget, whole[job].total));
            let [shorter, longer] = [0, 1].map(|job| sliced[job].longest_step);
            print!(" {shorter:>8} {longer:>8}");
            if (0..2).any(|job| sliced[job].answers() != whole[job].answers()) {
                faults.push(format!("the answer differs at a budget of {budget}"));
            }
            // A large budget may finish the smaller job at once.
            let has_grown = budget == 1 && longer as f64 > STEP_GROWTH * shorter as f64;
            if has_grown || longer.max(shorter) > MOST_BLOCKS.0 + MOST_BLOCKS.1 * u64::from(budget) {
                faults.push(format!("a step is too long at a budget of {budget}"));
            }
        }
        println!();
        faults
    }
}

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
