//! A misère quotient's table, and its `const` lookups. `build.rs` mounts this too.
//!
//! ```text
//! order: u16 | generators: u8 | a row for each element
//! row:  last generator * 2 + is lost | parent | the element times each generator
//! ```
//!
//! A row's cells are bytes, or `u16`s if the order is above 256, least byte first. An element is
//! its parent times its last generator, and element 0 is the identity. So to multiply by an
//! element is to multiply by the few generators on its way down to 0, and the table needs a column
//! for each generator, not for each element.

use crate::rules::value::Outcome;

/// What a position counts for in a misère sum: an element of its game's [`Quotient`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Element(pub(crate) u16);

impl Element {
    /// The element of a finished game, which changes no product.
    pub const IDENTITY: Self = Self(0);

    /// Its number, which is below the quotient's [`order`](Quotient::order).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How the positions of one game add up in misère play.
///
/// Each part of a sum has an [`Element`]. The sum's element is their [`product`](Self::product),
/// and that decides the [`outcome`](Self::outcome). An element of another quotient gives a
/// meaningless answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Quotient<'a> {
    rows: &'a [u8],
    order: u16,
    generators: u8,
}

/// The cells of a row that come before its products.
const LAST_GENERATOR: usize = 0;
const PARENT: usize = 1;
const PRODUCTS: usize = 2;

/// The bytes of a cell that holds any element of a quotient of this order.
pub(crate) const fn cell_bytes(order: usize) -> usize {
    if order > 256 { 2 } else { 1 }
}

impl<'a> Quotient<'a> {
    /// The quotient at the start of `bytes`, and what follows it.
    pub(crate) const fn read(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let [low, high, generators, rest @ ..] = bytes else { return None };
        let order = u16::from_le_bytes([*low, *high]);
        let row_bytes = (PRODUCTS + *generators as usize) * cell_bytes(order as usize);
        let Some(length) = row_bytes.checked_mul(order as usize) else { return None };
        let Some((rows, rest)) = rest.split_at_checked(length) else { return None };
        Some((Self { rows, order, generators: *generators }, rest))
    }

    /// The number of elements.
    pub const fn order(&self) -> usize {
        self.order as usize
    }

    /// The number of elements that the player to move loses.
    pub const fn losing_elements(&self) -> usize {
        let (mut count, mut index) = (0, 0);
        while index < self.order {
            count += matches!(self.outcome(Element(index)), Outcome::P) as usize;
            index += 1;
        }
        count
    }

    /// The element of the sum of two positions.
    #[must_use]
    pub const fn product(&self, mut first: Element, mut second: Element) -> Element {
        while second.0 != 0 {
            let generator = self.cell(second, LAST_GENERATOR) as usize / 2;
            first = Element(self.cell(first, PRODUCTS + generator));
            // A parent has a lower number. Insisting on it ends the loop for any bytes.
            let parent = self.cell(second, PARENT);
            second = Element(if parent < second.0 { parent } else { 0 });
        }
        first
    }

    /// Who wins a position of this element.
    pub const fn outcome(&self, element: Element) -> Outcome {
        if self.cell(element, LAST_GENERATOR) % 2 == 1 { Outcome::P } else { Outcome::N }
    }

    const fn cell(&self, element: Element, column: usize) -> u16 {
        let row = element.index().wrapping_mul(PRODUCTS + self.generators as usize);
        match self.element_in(self.rows, row.wrapping_add(column)) {
            Some(cell) => cell.0,
            None => 0,
        }
    }

    /// An item of a list of elements that is stored in cells like this quotient's.
    pub(crate) const fn element_in(&self, cells: &[u8], index: usize) -> Option<Element> {
        let width = cell_bytes(self.order());
        match cells.split_at_checked(index.saturating_mul(width)) {
            Some((_, [cell, ..])) if width == 1 => Some(Element(*cell as u16)),
            Some((_, [low, high, ..])) => Some(Element(u16::from_le_bytes([*low, *high]))),
            _ => None,
        }
    }
}
