//! Nim multiplication, which with the nim-sum makes the numbers below 2^64 a field (Conway).
//!
//! The numbers of `2n` bits are pairs `high * x + low` of `n`-bit ones, where `x` is 2^n.
//! Multiplying by `x` is a shift, and `x * x = x + x / 2`. So each operation comes down to a few of
//! half the width, and after four halvings to a table. The recursion is never deeper than six
//! calls.

use super::Nimber;
use core::ops::{Mul, MulAssign};

/// The products of 0 to 15, by the definition: `a * b` is the least number that is not
/// `a' * b + a * b' + a' * b'` for a smaller `a'` and `b'`.
static SMALL_PRODUCTS: [[u8; 16]; 16] = {
    let (mut table, mut cell) = ([[0; 16]; 16], 0);
    while cell < 256 {
        let (a, b, mut seen, mut option) = (cell / 16, cell % 16, 0u16, 0);
        while option < a * b {
            let (less_a, less_b) = (option / b, option % b);
            seen |= 1 << (table[less_a][b] ^ table[a][less_b] ^ table[less_a][less_b]);
            option += 1;
        }
        table[a][b] = seen.trailing_ones() as u8;
        cell += 1;
    }
    table
};

/// The high and the low half of a number of `2 * half` bits.
#[inline]
pub(crate) const fn halves(number: u64, half: u32) -> (u64, u64) {
    (number >> half, number & ((1 << half) - 1))
}

/// Of two numbers that fit `bits`, a power of two. One product gives both cross terms (Karatsuba).
pub(crate) const fn product(a: u64, b: u64, bits: u32) -> u64 {
    if bits <= 4 {
        return SMALL_PRODUCTS[a as usize % 16][b as usize % 16] as u64;
    } else if a == 0 || b == 0 {
        return 0;
    }
    let half = bits / 2;
    let ((a_high, a_low), (b_high, b_low)) = (halves(a, half), halves(b, half));
    let lows = product(a_low, b_low, half);
    let highs = product(product(a_high, b_high, half), 1 << (half - 1), half);
    (product(a_high ^ a_low, b_high ^ b_low, half) ^ lows) << half | (lows ^ highs)
}

/// Of a number from 1 up that fits `bits`. Its product with its conjugate has half the width.
pub(crate) const fn inverse(number: u64, bits: u32) -> u64 {
    if number <= 1 {
        return number;
    }
    let conjugate = number ^ number >> (bits / 2);
    product(conjugate, inverse(product(number, conjugate, bits), bits / 2), bits)
}

impl Nimber {
    /// The nim product; `*` outside `const` code.
    ///
    /// ```
    /// use grundy::Nimber;
    ///
    /// const PRODUCT: Nimber = Nimber::new(6).nim_product(Nimber::new(9));
    /// assert_eq!((PRODUCT.get(), Nimber::new(6).nim_inverse()), (1, Some(Nimber::new(9))));
    /// ```
    #[must_use]
    pub const fn nim_product(self, other: Self) -> Self {
        Self::new(product(self.get(), other.get(), u64::BITS))
    }

    /// The nimber whose nim product with this one is 1; `None` for 0.
    pub const fn nim_inverse(self) -> Option<Self> {
        if self.get() == 0 { None } else { Some(Self::new(inverse(self.get(), u64::BITS))) }
    }
}

impl Mul for Nimber {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.nim_product(other)
    }
}

impl MulAssign for Nimber {
    fn mul_assign(&mut self, other: Self) {
        *self = self.nim_product(other);
    }
}
