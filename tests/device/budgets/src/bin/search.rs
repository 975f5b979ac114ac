//! The search, on a game of the user's own.

#![no_std]
#![no_main]

use budgets::Fibonacci;

budgets::solving!(Fibonacci, (20, 19));
