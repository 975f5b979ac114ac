//! A sum of two games, which must link no third.

#![no_std]
#![no_main]

use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::{Parts, Sum};

budgets::solving!(Sum(Nim::<3>, Wythoff), Parts::new([3, 5, 7], (9, 9)));
