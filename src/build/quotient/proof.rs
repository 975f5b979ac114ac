//! Proves that a quotient gives the right outcome for every sum of some parts.
//!
//! It trusts nothing but each part's element and the elements of its options. The table must be a
//! commutative monoid whose identity is won. By induction on play, two things are then enough:
//!
//! 1. **No move leads from a lost sum to a lost one.** The rest of a sum counts only by its
//!    element, so each part is checked beside each element.
//! 2. **Each won sum that is not over has a move to a lost one.** Call a position *stuck* beside an
//!    element if the two are won together, and no move in the position wins. `G + H` is stuck
//!    beside `z` just if `G` is stuck beside `zH` and `H` beside `zG`. So from the parts come all
//!    the pairs (element, where it is stuck), which are finitely many. None may be stuck beside the
//!    identity.
//!
//! A pair is dropped if it is stuck nowhere, or only where a kept pair of the same element is: all
//! its sums are then covered by that one's.

use super::QuotientLimit;
use super::limits::{MOST_SUSPECTS, Watch};
use crate::rules::value::Outcome;
use crate::rules::value::quotient::{Element, Quotient};
use std::vec;
use std::vec::Vec;

/// A position that may be part of a sum with no winning move.
struct Suspect {
    element: usize,
    /// A bit for each element that it is stuck beside.
    stuck_bits: Vec<u64>,
}

impl Suspect {
    fn new(element: usize, stuck: Vec<u16>, order: usize) -> Self {
        let mut stuck_bits = vec![0; order.div_ceil(64)];
        for &beside in &stuck {
            stuck_bits[beside as usize / 64] |= 1 << (beside % 64);
        }
        Self { element, stuck_bits }
    }

    fn is_stuck_beside(&self, element: u16) -> bool {
        self.stuck_bits[element as usize / 64] >> (element % 64) & 1 == 1
    }

    fn covers(&self, other: &Self) -> bool {
        self.stuck_bits.iter().zip(&other.stuck_bits).all(|(own, other)| other & !own == 0)
    }
}

/// A proof for the parts that were admitted so far.
pub(super) struct Proof {
    /// The whole multiplication table.
    products: Vec<Vec<u16>>,
    is_lost: Vec<bool>,
    /// They cover every sum of the parts.
    suspects: Vec<Suspect>,
    /// The indices of the suspects of each element.
    by_element: Vec<Vec<usize>>,
}

impl Proof {
    /// Fails unless the table is a commutative monoid whose identity is won.
    pub fn new(quotient: Quotient<'_>, watch: &mut Watch<'_>) -> Result<Self, QuotientLimit> {
        let order = quotient.order();
        let elements = || (0..order as u16).map(Element);
        let mut products = Vec::new();
        for first in elements() {
            products.push(elements().map(|second| quotient.product(first, second).0).collect());
            watch.spend(4 * order)?;
        }
        let is_lost = elements().map(|element| quotient.outcome(element) == Outcome::P).collect();
        let by_element = vec![Vec::new(); order];
        let proof = Self { products, is_lost, suspects: Vec::new(), by_element };
        if proof.is_monoid(watch)? && !proof.is_lost[0] {
            Ok(proof)
        } else {
            Err(QuotientLimit::Proof)
        }
    }

    /// By Light's test, `(ab)c = a(bc)` need only be tried for each `b` of a set of generators.
    fn is_monoid(&self, watch: &mut Watch<'_>) -> Result<bool, QuotientLimit> {
        let (table, order) = (&self.products, self.products.len());
        let is_symmetric = |a: usize| (0..order).all(|b| table[a][b] == table[b][a]);
        if table.iter().flatten().any(|&product| product as usize >= order)
            || !(0..order).all(|a| table[0][a] as usize == a && is_symmetric(a))
        {
            return Ok(false);
        }
        let mut is_product_of_earlier = vec![false; order];
        for b in 1..order {
            if !is_product_of_earlier[b] {
                for row in table {
                    let times_b = &table[row[b] as usize];
                    if table[b].iter().zip(times_b).any(|(&bc, &abc)| row[bc as usize] != abc) {
                        return Ok(false);
                    }
                    watch.spend(order)?;
                }
            }
            table[b][..=b].iter().for_each(|&ab| is_product_of_earlier[ab as usize] = true);
        }
        Ok(true)
    }

    pub fn product(&self, elements: impl IntoIterator<Item = Element>) -> Element {
        let times = |product: Element, element: Element| {
            Element(self.products[product.index()][element.index()])
        };
        elements.into_iter().fold(Element::IDENTITY, times)
    }

    /// For each element, whether a part with these options has a winning move beside it.
    pub fn wins_beside(&self, options: impl IntoIterator<Item = Element>) -> Vec<bool> {
        let (mut wins, mut is_seen) =
            (vec![false; self.is_lost.len()], vec![false; self.is_lost.len()]);
        for option in options {
            if !core::mem::replace(&mut is_seen[option.index()], true) {
                for (wins, &product) in wins.iter_mut().zip(&self.products[option.index()]) {
                    *wins |= self.is_lost[product as usize];
                }
            }
        }
        wins
    }

    /// Extends the proof to a part that has a move, if it holds with this element for that part.
    /// Otherwise the proof stays as it was.
    pub fn admit(
        &mut self,
        element: Element,
        wins_beside: &[bool],
        watch: &mut Watch<'_>,
    ) -> Result<bool, QuotientLimit> {
        let (order, mut stuck) = (self.is_lost.len(), Vec::new());
        for (beside, &product) in self.products[element.index()].iter().enumerate() {
            match (self.is_lost[product as usize], wins_beside[beside]) {
                (true, true) => return Ok(false),
                (false, false) => stuck.push(beside as u16),
                _ => {}
            }
        }
        watch.spend(order)?;
        let suspects = self.suspects.len();
        let holds = self.close(Suspect::new(element.index(), stuck, order), watch);
        if holds != Ok(true) {
            for suspect in self.suspects.drain(suspects..) {
                self.by_element[suspect.element].pop();
            }
        }
        holds
    }

    /// Adds a part and its sums. False if one of them is stuck.
    fn close(&mut self, part: Suspect, watch: &mut Watch<'_>) -> Result<bool, QuotientLimit> {
        let new = self.suspects.len();
        if !self.keep(part, watch)? {
            return Ok(false);
        } else if self.suspects.len() == new {
            return Ok(true);
        }
        // Each new sum is an old one, or nothing, beside some copies of the new part.
        let mut index = 0;
        while index < self.suspects.len() {
            let sum = self.sum(&self.suspects[index], &self.suspects[new]);
            if !self.keep(sum, watch)? {
                return Ok(false);
            }
            index += 1;
        }
        Ok(true)
    }

    fn sum(&self, first: &Suspect, second: &Suspect) -> Suspect {
        let (times_first, times_second) =
            (&self.products[first.element], &self.products[second.element]);
        let is_stuck = |&beside: &u16| {
            first.is_stuck_beside(times_second[beside as usize])
                && second.is_stuck_beside(times_first[beside as usize])
        };
        let stuck = (0..times_first.len() as u16).filter(is_stuck).collect();
        Suspect::new(times_first[second.element] as usize, stuck, times_first.len())
    }

    /// False if the position is stuck by itself.
    fn keep(&mut self, suspect: Suspect, watch: &mut Watch<'_>) -> Result<bool, QuotientLimit> {
        let rivals = &mut self.by_element[suspect.element];
        watch.spend(self.is_lost.len() + rivals.len())?;
        if suspect.is_stuck_beside(0) {
            return Ok(false);
        } else if suspect.stuck_bits.iter().all(|&bits| bits == 0)
            || rivals.iter().any(|&rival| self.suspects[rival].covers(&suspect))
        {
            return Ok(true);
        } else if self.suspects.len() == MOST_SUSPECTS {
            return Err(QuotientLimit::Proof);
        }
        rivals.push(self.suspects.len());
        self.suspects.push(suspect);
        Ok(true)
    }
}

/// Proves a quotient for these parts: each one's element, and the elements of its options.
pub(crate) fn prove(
    quotient: Quotient<'_>,
    parts: impl Iterator<Item = (Element, Vec<Element>)>,
    watch: &mut Watch<'_>,
) -> Result<(), QuotientLimit> {
    let mut proof = Proof::new(quotient, watch)?;
    for (element, options) in parts {
        watch.spend(options.len())?;
        let holds = if options.is_empty() {
            element == Element::IDENTITY
        } else {
            proof.admit(element, &proof.wins_beside(options), watch)?
        };
        if !holds {
            return Err(QuotientLimit::Proof);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The quotient of `*` alone: the identity is won, and `*` is lost and its own inverse.
    const PARITY: [u8; 9] = [2, 0, 1, 0, 0, 1, 1, 0, 0];
    const STAR: Element = Element(1);

    fn holds(table: &[u8], parts: &[(Element, &[Element])]) -> bool {
        let parts = parts.iter().map(|&(element, options)| (element, options.to_vec()));
        prove(Quotient::read(table).unwrap().0, parts, &mut Watch::new(&mut || true)).is_ok()
    }

    #[test]
    fn only_the_right_elements_are_proved() {
        let (none, star) = (Element::IDENTITY, (STAR, &[Element::IDENTITY][..]));
        assert!(holds(&PARITY, &[(none, &[]), star, (none, &[STAR])]));
        assert!(!holds(&PARITY, &[(STAR, &[])]));
        // Neither element will do for a Nim heap of 2.
        assert!(!holds(&PARITY, &[star, (none, &[none, STAR])]));
        assert!(!holds(&PARITY, &[star, (STAR, &[none, STAR])]));
    }

    #[test]
    fn a_fault_that_shows_only_in_a_sum_is_found() {
        // The powers of `*` are 1, a, b, b and so on, with only `a` lost. Three of them are lost
        // too.
        let table = [3, 0, 1, 0, 0, 1, 1, 0, 2, 0, 1, 2];
        assert!(!holds(&table, &[(STAR, &[Element::IDENTITY])]));
    }

    #[test]
    fn a_table_that_is_no_monoid_is_refused() {
        assert!(holds(&PARITY, &[]));
        assert!(!holds(&[2, 0, 1, 0, 0, 1, 1, 0, 7], &[]));
        // Commutative, but (aa)b = b and a(ab) = 1.
        assert!(!holds(&[3, 0, 2, 0, 0, 1, 2, 1, 0, 0, 1, 2, 0, 1, 2], &[]));
    }
}
