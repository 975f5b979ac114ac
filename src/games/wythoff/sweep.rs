//! Wythoff's nimbers, column by column, from bit sets of the values on each line of the board.
//!
//! A cell is `(row, column)` with `row <= column`. Its nimber lies between `column - 2 * row` and
//! `column + row` (Landman), so the sets are a sliding window and a cell stores the distance down
//! from the upper bound. A few rows can then run to any length.

use crate::memory::{carve, carve_one};
use crate::simd::accelerated;
use crate::sweep::{Progress, Swept, spend};
use crate::value::{Error, Nimber};
use bytemuck::{Pod, Zeroable};

const BITS: usize = usize::BITS as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    rows: usize,
    row: usize,
    column: usize,
    filled: usize,
}

/// Where a cell is kept: a triangle, then columns of full height.
fn index(rows: usize, row: usize, column: usize) -> Option<usize> {
    let side = column.min(rows);
    (side.checked_mul(side + 1)? / 2).checked_add((column - side).checked_mul(rows)?)?.checked_add(row)
}

/// Each set is the count of its leading full words, then the words.
struct Table<'m> {
    stride: usize,
    /// The sets of the rows, of the diagonals (a ring) and of the current column.
    sets: &'m mut [usize],
    cells: &'m mut [u16],
}

impl<'m> Table<'m> {
    fn open(mut memory: &'m mut [u8], rows: usize, row: usize, column: usize) -> Option<Self> {
        let stride = rows.checked_mul(3)? / BITS + 3;
        let sets = carve(&mut memory, (2 * rows + 1).checked_mul(stride)?)?;
        let cells = carve(&mut memory, index(rows, row, column)?.checked_add(1)?)?;
        Some(Self { stride, sets, cells })
    }

    #[inline(always)]
    fn fill(&mut self, at: &mut Header, budget: &mut u32) -> Result<(), Error> {
        let (rows, stride) = (at.rows, self.stride);
        let base_word = |column: usize| column.saturating_sub(2 * rows) / BITS;
        while at.filled < self.cells.len() && *budget > 0 {
            let base = base_word(at.column);
            // Such a column has full height, so it meets every row and every diagonal once.
            let slides = base > 0 && base > base_word(at.column - 1);
            let (lines, rest) = self.sets.split_at_mut(rows * stride);
            let (diagonals, column) = rest.split_at_mut(rows * stride);
            let mut diagonal = (at.column - at.row) % rows;
            if at.row == 0 {
                column.fill(0);
                diagonals[diagonal * stride..][..stride].fill(0);
            }
            while at.row <= at.column.min(rows - 1) && at.filled < self.cells.len() && *budget > 0 {
                let line = &mut lines[at.row * stride..][..stride];
                if at.row == at.column {
                    // By symmetry, this column so far is the start of the row of the same number.
                    line.copy_from_slice(column);
                }
                let slope = &mut diagonals[diagonal * stride..][..stride];
                if slides {
                    slide(line);
                    slide(slope);
                }
                let nimber = base * BITS + take_mex([line, slope, column]);
                self.cells[at.filled] = u16::try_from(at.row + at.column - nimber).or(Err(Error::NimberTooLarge))?;
                diagonal = diagonal.checked_sub(1).unwrap_or(rows - 1);
                at.row += 1;
                at.filled += 1;
                spend(budget, 1);
            }
            if at.row > at.column.min(rows - 1) {
                (at.row, at.column) = (0, at.column + 1);
            }
        }
        Ok(())
    }
}

fn slide(set: &mut [usize]) {
    set[0] = set[0].saturating_sub(1);
    for word in 1..set.len() {
        set[word] = set.get(word + 1).copied().unwrap_or(0);
    }
}

/// Finds the least value in none of the sets, and adds it to each.
#[inline(always)]
fn take_mex(sets: [&mut [usize]; 3]) -> usize {
    const RUN: usize = 8;
    let [a, b, c] = &sets;
    let mut word = 1 + a[0].max(b[0]).max(c[0]);
    let runs = |set| <[usize]>::as_chunks::<RUN>(set).0.iter();
    let is_full = |((a, b), c): &((&[usize; RUN], &[usize; RUN]), &[usize; RUN])| {
        (0..RUN).fold(usize::MAX, |all, i| all & (a[i] | b[i] | c[i])) == usize::MAX
    };
    word += RUN * runs(&a[word..]).zip(runs(&b[word..])).zip(runs(&c[word..])).take_while(is_full).count();
    while a[word] | b[word] | c[word] == usize::MAX {
        word += 1;
    }
    let bit = (a[word] | b[word] | c[word]).trailing_ones() as usize;
    for set in sets {
        set[word] |= 1 << bit;
        while set.get(1 + set[0]) == Some(&usize::MAX) {
            set[0] += 1;
        }
    }
    (word - 1) * BITS + bit
}

/// Sweeps as far as the two heaps, reusing what the table holds.
pub(crate) fn sweep(a: u64, b: u64, mut memory: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
    let small = |heap| usize::try_from(heap).ok().filter(|&heap| heap < usize::MAX / 2).ok_or(Error::OutOfMemory);
    let (row, column) = (small(a.min(b))?, small(a.max(b))?);
    let header: &mut Header = carve_one(&mut memory).ok_or(Error::OutOfMemory)?;

    let cost = |rows| index(rows, row, column).unwrap_or(usize::MAX);
    // Rows to spare let a batch of growing heaps restart only now and then.
    let generous = if row >= header.rows { (row + 1).max(2 * header.rows) } else { row + 1 };
    let worth_keeping =
        row < header.rows && cost(header.rows).saturating_sub(header.filled) / 4 <= cost(row + 1).max(header.filled);
    if !worth_keeping || Table::open(memory, header.rows, row, column).is_none() {
        let mut heights = [generous, row + 1].into_iter();
        let rows = heights.find(|&rows| Table::open(memory, rows, row, column).is_some()).ok_or(Error::OutOfMemory)?;
        *header = Header { rows, ..Header::zeroed() };
    }

    let mut table = Table::open(memory, header.rows, row, column).ok_or(Error::OutOfMemory)?;
    let total = table.cells.len();
    accelerated(
        #[inline(always)]
        || table.fill(header, budget),
    )
    .inspect_err(|_| header.rows = 0)?;
    Ok(if header.filled < total {
        Swept::Pending(Progress::new(header.filled, total))
    } else {
        Swept::Nimber(Nimber::new((row + column - usize::from(table.cells[total - 1])) as u64))
    })
}
