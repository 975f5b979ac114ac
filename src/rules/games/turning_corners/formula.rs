//! The nimber and a winning move of Turning Corners, at any size.
//!
//! Say that `d` *lowers* `a` if `a ^ d < a`, which is when `a` has the top bit of `d`. A move from
//! the head `(a, b)` to the corner `(a ^ u, b ^ v)` changes the nimber by the product `u * v`. So a
//! move that changes it by `d` is a way to factor `d` into a `u` that lowers `a` and a `v` that
//! lowers `b`. There is one whenever `d` lowers `a * b`, but it may be one rectangle in 2^32 or
//! fewer, so it is constructed and not sought.

use crate::rules::Nimber;
use crate::rules::memory::impl_pack;
use crate::rules::value::product::{halves, inverse, product};

/// A move: two opposite corners, each as a row and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rectangle<T = u64> {
    /// The corner that goes from heads to tails.
    pub head: [T; 2],
    /// The corner whose row and column are both lower.
    pub near: [T; 2],
}

impl_pack!(Rectangle<u8> { head: [u8; 2], near: [u8; 2] });

impl Rectangle {
    /// A move from this head with that change, if the change lowers the head's worth.
    pub(crate) const fn lowering(head: [u64; 2], change: u64) -> Option<Self> {
        if !lowers(change, worth(head)) {
            return None;
        }
        let (u, v) = factors(head[0], head[1], change, u64::BITS);
        Some(Self { head, near: [head[0] ^ u, head[1] ^ v] })
    }
}

pub(crate) const fn worth([row, column]: [u64; 2]) -> u64 {
    product(row, column, u64::BITS)
}

/// The nimber of the position with these heads, each a row and a column and each listed once.
pub const fn nimber(mut heads: &[[u64; 2]]) -> Nimber {
    let mut sum = 0;
    while let [head, rest @ ..] = heads {
        (sum, heads) = (sum ^ worth(*head), rest);
    }
    Nimber::new(sum)
}

/// A winning move in normal play, if there is one.
pub const fn winning_move(mut heads: &[[u64; 2]]) -> Option<Rectangle> {
    let change = nimber(heads).get();
    while let [head, rest @ ..] = heads {
        if let Some(rectangle) = Rectangle::lowering(*head, change) {
            return Some(rectangle);
        }
        heads = rest;
    }
    None
}

pub(crate) const fn lowers(change: u64, number: u64) -> bool {
    number ^ change < number
}

/// Factors `d`, which lowers `a * b`. All fit `bits`.
///
/// In halves, `a * b` is a sum of four terms, and `d` lowers one of them. That term is a product of
/// halves, times 1, `x` or `x * x`. The product of halves is factored in the same way, and `x` is
/// lowered by any `x + e` with `e < x`. Multiplying by that keeps what lowers a half.
const fn factors(a: u64, b: u64, d: u64, bits: u32) -> (u64, u64) {
    if bits == 1 {
        return (1, 1);
    }
    let half = bits / 2;
    let x = 1 << half;
    let ((a_high, a_low), (b_high, b_low)) = (halves(a, half), halves(b, half));
    let (d_high, d_low) = halves(d, half);
    if d_high == 0 {
        if lowers(d, product(a_low, b_low, half)) {
            return factors(a_low, b_low, d, half);
        }
        // It lowers the `x / 2` in `x * x`, and `(x + s)(x + s + 1)` is `s * s + s + x / 2`.
        let (p, q) = factors(x / 2, product(a_high, b_high, half), d, half);
        let ((u, v), s) = (factors(a_high, b_high, q, half), root(p ^ (x / 2), true, half));
        return (product(u, x | s, bits), product(v, x | (s ^ 1), bits));
    }
    // `d` is `d_high * (x + e)`.
    let e = product(d_low, inverse(d_high, half), half);
    if lowers(d_high, product(a_high, b_low, half)) {
        let (u, v) = factors(a_high, b_low, d_high, half);
        (product(u, x | e, bits), v)
    } else if lowers(d_high, product(a_low, b_high, half)) {
        let (u, v) = factors(a_low, b_high, d_high, half);
        (u, product(v, x | e, bits))
    } else {
        // `(x + s)(x + s)` is `x + s * s + x / 2`.
        let ((u, v), s) = (factors(a_high, b_high, d_high, half), root(e ^ (x / 2), false, half));
        (product(u, x | s, bits), product(v, x | s, bits))
    }
}

/// The `s` whose square, plus `s` itself if asked, is `value`. Both maps are linear, and each bit's
/// image has a top bit of its own, so the bits are found from the top down.
const fn root(mut value: u64, adds_itself: bool, bits: u32) -> u64 {
    let (mut root, mut bit) = (0, 1 << (bits - 1));
    while bit != 0 {
        let image = product(bit, bit, bits) ^ if adds_itself { bit } else { 0 };
        if lowers(image, value) {
            (value, root) = (value ^ image, root | bit);
        }
        bit >>= 1;
    }
    root
}
