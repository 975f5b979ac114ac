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

#[inline(never)]
const fn divide_any(mut n: u64) -> (u64, bool) {
    // The running product, shifted down by one limb for each limb of `n`. A plain 0 would link
    // `memset`, which is as large as this function.
    let mut product = [core::hint::black_box(0u16); LIMBS + 1];
    let mut round = 0;
    while round < 4 {
        let (factor, mut carry, mut index) = (n as u16 as u32, 0, 0);
        while index < LIMBS {
            carry += factor * INVERSE[index] as u32 + product[index + 1] as u32;
            product[index] = carry as u16;
            (carry, index) = (carry >> 16, index + 1);
        }
        product[LIMBS] = carry as u16;
        (n, round) = (n >> 16, round + 1);
    }
    let (mut whole, mut index) = (0, LIMBS);
    while index > LIMBS - 4 {
        whole = whole << 16 | product[index] as u64;
        index -= 1;
    }
    // Five limbs of the fraction are enough to see whether adding `1 / φ` carries.
    let (mut carry, mut index) = (0, 1);
    while index < LIMBS - 3 {
        carry = (carry + product[index] as u32 + INVERSE[index + 3] as u32) >> 16;
        index += 1;
    }
    (whole, carry == 1)
}
