//! Exact multiples of the golden ratio's inverse, with no division, floats or wide integers.
//!
//! A multiple `n / φ` is at least `1 / 3n` from any integer, so 144 bits of `1 / φ` decide its
//! floor for every `n` up to 2^64.

const LIMBS: usize = 9;
/// Below this the highest limb is enough, as `3 * SMALL * SMALL` is less than 2^16. That spares a
/// toy's heaps time and stack.
const SMALL: u64 = 147;

/// `1 / φ` in 16-bit limbs, least first: a ratio of Fibonacci numbers that is right to 200 bits.
static INVERSE: [u16; LIMBS] = {
    let (mut small, mut large) = (1u128, 1u128);
    while large < 1 << 110 {
        (small, large) = (large, small + large);
    }
    let (mut limbs, mut index) = ([0; LIMBS], LIMBS);
    while index > 0 {
        index -= 1;
        limbs[index] = ((small << 16) / large) as u16;
        small = (small << 16) % large;
    }
    limbs
};

/// `floor(n / φ)`, and whether `floor((n + 1) / φ)` is one more.
#[inline(always)]
pub(super) const fn divide(n: u64) -> (u64, bool) {
    if n >= SMALL {
        return divide_any(n);
    }
    let inverse = INVERSE[LIMBS - 1] as u32;
    let product = n as u32 * inverse;
    ((product >> 16) as u64, (product + inverse) >> 16 != product >> 16)
}

/// Long multiplication, column by column from the lowest, which needs no array of limbs.
#[inline(never)]
const fn divide_any(n: u64) -> (u64, bool) {
    let (mut whole, mut above, mut carry, mut column) = (0u64, 0, 0, 0);
    while column < LIMBS + 4 {
        let (mut sum, mut rest, mut index) = (above as u16 as u32, n, column);
        above >>= 16;
        while rest != 0 && index != usize::MAX {
            if index < LIMBS {
                sum += rest as u16 as u32 * INVERSE[index] as u32;
                (sum, above) = (sum as u16 as u32, above + (sum >> 16));
            }
            (rest, index) = (rest >> 16, index.wrapping_sub(1));
        }
        // These columns are the fraction: see whether adding `1 / φ` to it carries.
        if column < LIMBS {
            carry = (carry + sum + INVERSE[column] as u32) >> 16;
        }
        (whole, column) = (whole >> 16 | (sum as u64) << 48, column + 1);
    }
    (whole, carry == 1)
}
