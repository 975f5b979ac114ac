//! A job in two sizes, and the bounds that its work must keep.

use crate::trial::Trial;

pub const BUDGETS: [u32; 3] = [1, 32, 1000];
/// A step of the larger job may be this much longer. One that grew with the job would be ten times
/// as long.
const STEP_GROWTH: f64 = 3.0;
/// No step may pass these blocks, and [`BLOCKS_A_UNIT`] more for each unit of its budget.
const BLOCKS_A_STEP: u64 = 40_000;
const BLOCKS_A_UNIT: u64 = 1000;

pub struct Case {
    pub name: &'static str,
    /// Of the smaller job and the larger, in whatever `run` takes. Both reach the path that is
    /// named.
    sizes: [u64; 2],
    /// The larger job needs at most this many times the work.
    growth: f64,
    run: fn(u64, &mut Trial),
}

pub const LINEAR: f64 = 15.0;
pub const QUADRATIC: f64 = 130.0;
/// For a search, and wherever else no bound is claimed.
pub const ANY: f64 = f64::INFINITY;

pub const fn case(
    name: &'static str,
    sizes: [u64; 2],
    growth: f64,
    run: fn(u64, &mut Trial),
) -> Case {
    Case { name, sizes, growth, run }
}

impl Case {
    fn trial(&self, size: u64, budget: u32, most_steps: u64) -> Trial {
        let mut trial = Trial::new(budget, most_steps);
        (self.run)(size, &mut trial);
        trial
    }

    /// Prints a row of figures, and returns what is wrong with them.
    pub fn faults(&self) -> Vec<String> {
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
            if has_grown || longer.max(shorter) > BLOCKS_A_STEP + BLOCKS_A_UNIT * u64::from(budget)
            {
                faults.push(format!("a step is too long at a budget of {budget}"));
            }
        }
        println!();
        faults
    }
}
