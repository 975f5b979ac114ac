//! Notakto on 5 boards, by its quotient.

#![no_std]
#![no_main]

use grundy::Convention;
use grundy::games::notakto::{Board, Notakto};

toys::main! {
    toys::play_by_formula(Notakto, [Board::EMPTY; 5], Convention::Misere)
}
