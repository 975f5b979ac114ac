//! What the manual says of sizes and threads, checked by the compiler on every target.
//!
//! Firmware sizes its memory by these figures, so a change to one breaks it.

use super::search::Search;
use super::tally::Tally;
use crate::answers::Solver;
use crate::rules::Sum;
use crate::rules::games::chomp::{Bite, Board, Chomp};
use crate::rules::games::cram::Cram;
use crate::rules::games::fibonacci_nim::FibonacciNim;
use crate::rules::games::nim::Nim;
use crate::rules::games::node_kayles::NodeKayles;
use crate::rules::memory::{frame_bytes, pack};
use static_assertions::{assert_impl_all, const_assert_eq};

// A packed position, a packed move, and 9 bytes, or 13 in a game that prunes.
const_assert_eq!(
    Solver::<Nim<3>>::FRAME_BYTES,
    24 + pack::size::<crate::rules::games::nim::Take>() + 9
);
const_assert_eq!(Solver::<Cram>::FRAME_BYTES, 8 + 3 + 13);
const_assert_eq!(Solver::<NodeKayles<'_>>::FRAME_BYTES, 8 + 1 + 13);
const_assert_eq!(pack::size::<Tally>(), 16);

// A packed position and 2 bytes.
const_assert_eq!(Solver::<Nim<3>>::ENTRY_BYTES, 24 + 2);
const_assert_eq!(Solver::<Cram>::ENTRY_BYTES, 8 + 2);

// A listed option: 4 bytes and a packed move.
const_assert_eq!(Search::<Cram>::LISTED, 4 + 3);

// The games reckon with the same.
const_assert_eq!(Solver::<Chomp>::FRAME_BYTES, frame_bytes::<Board, Bite>());

assert_impl_all!(Solver<'static, Sum<Chomp, Cram>>: Send);
assert_impl_all!(Solver<'static, Sum<FibonacciNim, NodeKayles<'static>>>: Send);
