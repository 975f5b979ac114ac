//! Nim through the solver.

#![no_std]
#![no_main]

use grundy::games::nim::Nim;

budgets::solving!(Nim::<3>, [3, 5, 7]);
