//! Notakto on 5 boards, by its quotient.

#![no_std]
#![no_main]

use grundy::games::notakto::{Board, Notakto};
use grundy::{Convention, Lookup};

toys::main! {
    toys::play(Lookup(Notakto), &mut [], |_, _| ([Board::EMPTY; 5], Convention::Misere))
}
