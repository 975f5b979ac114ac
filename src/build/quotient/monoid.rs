//! Reads the quotient off the set of lost sums, and writes its table.
//!
//! A position's element stands for the set of sums beside which it is lost. Two positions that no
//! sum tells apart have the very same set, so the quotient comes out reduced.

use super::QuotientLimit;
use super::limits::{MOST_ELEMENTS, MOST_GENERATORS, Watch};
use super::sets::{Set, Sets};
use crate::rules::value::quotient::{Element, cell_bytes};
use std::collections::HashMap;
use std::vec::Vec;

/// The table of the quotient with one element, which is won.
pub(super) const TRIVIAL: [u8; 5] = [1, 0, 0, 0, 0];

/// The elements that some kinds generate, those with the fewest factors first.
struct Generated {
    rows: Vec<Row>,
    numbers: HashMap<Set, Element>,
}

struct Row {
    lost_beside: Set,
    last_generator: usize,
    parent: usize,
    products: Vec<Element>,
}

impl Generated {
    fn by(
        generators: &[usize],
        lost: Set,
        sets: &mut Sets,
        watch: &mut Watch<'_>,
    ) -> Result<Self, QuotientLimit> {
        let identity =
            Row { lost_beside: lost, last_generator: 0, parent: 0, products: Vec::new() };
        let (mut rows, mut numbers) = (std::vec![identity], HashMap::new());
        numbers.insert(lost, Element::IDENTITY);
        let mut parent = 0;
        while parent < rows.len() {
            for (last_generator, &kind) in generators.iter().enumerate() {
                let lost_beside = sets.beside(rows[parent].lost_beside, kind, watch)?;
                let product = *numbers.entry(lost_beside).or_insert_with(|| {
                    rows.push(Row { lost_beside, last_generator, parent, products: Vec::new() });
                    Element(rows.len() as u16 - 1)
                });
                rows[parent].products.push(product);
            }
            if rows.len() > MOST_ELEMENTS || generators.len() > MOST_GENERATORS {
                return Err(QuotientLimit::Order);
            }
            parent += 1;
        }
        Ok(Self { rows, numbers })
    }
}

/// The table that `Quotient::read` takes, and the element of each kind.
pub(super) fn read_off(
    lost: Set,
    kinds: usize,
    sets: &mut Sets,
    watch: &mut Watch<'_>,
) -> Result<(Vec<u8>, Vec<Element>), QuotientLimit> {
    let beside_kinds: Vec<Set> =
        (0..kinds).map(|kind| sets.beside(lost, kind, watch)).collect::<Result<_, _>>()?;
    let mut generators = Vec::new();
    let mut generated = Generated::by(&generators, lost, sets, watch)?;
    for (kind, set) in beside_kinds.iter().enumerate() {
        if !generated.numbers.contains_key(set) {
            generators.push(kind);
            generated = Generated::by(&generators, lost, sets, watch)?;
        }
    }

    let order = generated.rows.len();
    let mut table = (order as u16).to_le_bytes().to_vec();
    table.push(generators.len() as u8);
    for row in &generated.rows {
        let is_lost = sets.holds_nothing(row.lost_beside);
        push_cell(&mut table, order, 2 * row.last_generator + usize::from(is_lost));
        push_cell(&mut table, order, row.parent);
        row.products.iter().for_each(|product| push_cell(&mut table, order, product.index()));
    }
    Ok((table, beside_kinds.iter().map(|set| generated.numbers[set]).collect()))
}

/// Adds a cell to the table of a quotient of this order.
pub(super) fn push_cell(table: &mut Vec<u8>, order: usize, value: usize) {
    table.extend_from_slice(&value.to_le_bytes()[..cell_bytes(order)]);
}
