//! The firmware that the others are measured against.

#![no_std]
#![no_main]

budgets::firmware!();
