//! Wythoff's game through the solver.

#![no_std]
#![no_main]

use grundy::games::wythoff::Wythoff;

budgets::solving!(Wythoff, (9, 9));
