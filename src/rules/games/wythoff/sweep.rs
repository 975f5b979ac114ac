//! Wythoff's nimbers, column by column, from bit sets of the values on each line of the board.
//!
//! A cell is `(row, column)` with `row <= column`. Its nimber lies between `column - 2 * row` and
//! `column + row` (Landman), so the sets are a sliding window and a cell stores the distance down
//! from the upper bound. A few rows can then run to any length.
//!
//! A cell's options are the earlier cells of its row, its column and its diagonal, so its nimber is
//! the least value in none of those three sets. At (1, 1) they are {1}, {1} and {0}, which gives 2.
//!
//! `inline(always)` here keeps the code inside [`accelerated`], which compiles it for the vector
//! instructions at hand.

use crate::rules::memory::{Machine, MemoryNeeded, Word, carve, with_header, words_in};
use crate::rules::simd::accelerated;
use crate::rules::sweep::{Footprint, Progress, Swept, spend};
use crate::rules::value::{Error, Nimber};
use bytemuck::{Pod, Zeroable};
use static_assertions::const_assert_eq;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// The height of the table; 0 while it is new.
    rows: usize,
    /// The next cell.
    row: usize,
    column: usize,
    /// The cells before that one.
    filled: usize,
}

const_assert_eq!(words_in::<Header>(), 4);

/// Where a cell is kept: a triangle, then columns of full height.
fn index(rows: usize, row: usize, column: usize) -> Option<usize> {
    let side = column.min(rows);
    (side.checked_mul(side + 1)? / 2)
        .checked_add((column - side).checked_mul(rows)?)?
        .checked_add(row)
}

/// The cell of two heaps, if a machine that counts this far has room to add them.
fn cell_of(a: u64, b: u64, largest_count: usize) -> Option<(usize, usize)> {
    let column = usize::try_from(a.max(b)).ok().filter(|&heap| heap < largest_count / 2)?;
    Some((a.min(b) as usize, column))
}

/// The sizes of a table's parts.
struct Shape {
    /// The words of one [`ValueSet`].
    stride: usize,
    set_words: usize,
    cells: usize,
}

impl Shape {
    /// For a table of so many rows that ends at this cell.
    #[inline]
    fn new(word_bits: usize, rows: usize, row: usize, column: usize) -> Option<Self> {
        // The window is 3 values a row, with a part of a word at each end, and the set's count.
        let stride = rows.checked_mul(3)? / word_bits + 3;
        let set_words = (2 * rows + 1).checked_mul(stride)?;
        Some(Self { stride, set_words, cells: index(rows, row, column)?.checked_add(1)? })
    }
}

/// The values of the window that one line of the board has so far.
struct ValueSet<'m, W> {
    /// How many of the first words are full, and so need no look.
    full_words: &'m mut W,
    words: &'m mut [W],
}

impl<'m, W: Word> ValueSet<'m, W> {
    #[inline]
    fn new(stored: &'m mut [W]) -> Self {
        let (count, words) = stored.split_at_mut(1);
        Self { full_words: &mut count[0], words }
    }

    /// Moves the window on by a word.
    fn slide(self) {
        *self.full_words = W::new(self.full_words.get().saturating_sub(1));
        for word in 0..self.words.len() {
            self.words[word] = self.words.get(word + 1).copied().unwrap_or(W::zeroed());
        }
    }

    #[inline(always)]
    fn insert(self, word: usize, bit: usize) {
        self.words[word].insert(1 << bit);
        while self.words.get(self.full_words.get()).is_some_and(|word| word.get() == W::MAX) {
            *self.full_words = W::new(self.full_words.get() + 1);
        }
    }
}

/// Finds the least value in none of the sets, and adds it to each.
#[inline(always)]
fn take_mex<W: Word>([a, b, c]: [ValueSet<'_, W>; 3]) -> usize {
    /// Words that are tested at once.
    const RUN: usize = 8;
    let mut word = a.full_words.get().max(b.full_words.get()).max(c.full_words.get());
    let runs = |words| <[W]>::as_chunks::<RUN>(words).0.iter();
    let is_full = |((a, b), c): &((&[W; RUN], &[W; RUN]), &[W; RUN])| {
        (0..RUN).fold(W::MAX, |all, i| all & (a[i].get() | b[i].get() | c[i].get())) == W::MAX
    };
    let together = runs(&a.words[word..]).zip(runs(&b.words[word..])).zip(runs(&c.words[word..]));
    word += RUN * together.take_while(is_full).count();
    let bit = loop {
        match a.words[word].get() | b.words[word].get() | c.words[word].get() {
            union if union == W::MAX => word += 1,
            union => break union.trailing_ones() as usize,
        }
    };
    a.insert(word, bit);
    b.insert(word, bit);
    c.insert(word, bit);
    word * W::BITS + bit
}

struct Table<'m, W> {
    stride: usize,
    /// The sets of the rows, of the diagonals (a ring) and of the current column.
    sets: &'m mut [W],
    /// For each cell, `row + column` less its nimber.
    cells: &'m mut [u16],
}

impl<'m, W: Word> Table<'m, W> {
    fn open(mut memory: &'m mut [u8], rows: usize, row: usize, column: usize) -> Option<Self> {
        let Shape { stride, set_words, cells } = Shape::new(W::BITS, rows, row, column)?;
        Some(Self {
            stride,
            sets: carve(&mut memory, set_words)?,
            cells: carve(&mut memory, cells)?,
        })
    }

    #[inline(always)]
    fn fill(&mut self, at: &mut Header, budget: &mut u32) -> Result<(), Error> {
        let (rows, stride) = (at.rows, self.stride);
        // The words of values that lie below the window.
        let base_word = |column: usize| column.saturating_sub(2 * rows) / W::BITS;
        while at.filled < self.cells.len() && *budget > 0 {
            debug_assert_eq!(index(rows, at.row, at.column), Some(at.filled));
            let base = base_word(at.column);
            // Such a column has full height, so it meets every row and every diagonal once.
            let slides = base > 0 && base > base_word(at.column - 1);
            let (row_sets, rest) = self.sets.split_at_mut(rows * stride);
            let (diagonal_sets, column_set) = rest.split_at_mut(rows * stride);
            let mut diagonal = (at.column - at.row) % rows;
            if at.row == 0 {
                column_set.fill(W::zeroed());
                diagonal_sets[diagonal * stride..][..stride].fill(W::zeroed());
            }
            while at.row <= at.column.min(rows - 1) && at.filled < self.cells.len() && *budget > 0 {
                let row_set = &mut row_sets[at.row * stride..][..stride];
                if at.row == at.column {
                    // By symmetry, this column so far is the start of the row of the same number.
                    row_set.copy_from_slice(column_set);
                }
                let diagonal_set = &mut diagonal_sets[diagonal * stride..][..stride];
                if slides {
                    ValueSet::new(row_set).slide();
                    ValueSet::new(diagonal_set).slide();
                }
                let sets = [
                    ValueSet::new(row_set),
                    ValueSet::new(diagonal_set),
                    ValueSet::new(column_set),
                ];
                let nimber = base * W::BITS + take_mex(sets);
                self.cells[at.filled] =
                    u16::try_from(at.row + at.column - nimber).or(Err(Error::NimberTooLarge))?;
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

impl Header {
    /// Keeps the table if it is a fair way to reach this cell, and else starts one that fits.
    fn prepare<W: Word>(&mut self, memory: &mut [u8], row: usize, column: usize) -> Option<()> {
        let mut fits = |rows| Table::<W>::open(memory, rows, row, column).is_some();
        let cells = |rows| index(rows, row, column).unwrap_or(usize::MAX);
        // A tall table is slow to run far, but what it holds may be asked for again.
        let is_worth_keeping = row < self.rows
            && cells(self.rows).saturating_sub(self.filled) / 4 <= cells(row + 1).max(self.filled);
        if !is_worth_keeping || !fits(self.rows) {
            // Rows to spare let a batch of growing heaps restart only now and then.
            let generous = if row >= self.rows { (row + 1).max(2 * self.rows) } else { row + 1 };
            let rows = [generous, row + 1].into_iter().find(|&rows| fits(rows))?;
            *self = Self { rows, ..Self::zeroed() };
        }
        Some(())
    }
}

/// The size of the table that ends at these heaps. That of smaller heaps is no larger.
pub(crate) fn memory_to_lend(a: u64, b: u64, machine: Machine) -> MemoryNeeded {
    let shape = cell_of(a, b, machine.largest_count())
        .and_then(|(row, column)| Shape::new(8 * machine.word_bytes(), row + 1, row, column));
    let Some(Shape { set_words, cells, .. }) = shape else { return MemoryNeeded::UNCOUNTABLE };
    let least = Footprint::on(machine)
        .header::<Header>()
        .words(set_words)
        .values::<u16>(cells as u64)
        .bytes;
    // With twice the rows, for a batch of growing heaps.
    MemoryNeeded::new(least, least.saturating_mul(4))
}

/// Sweeps as far as the two heaps, reusing what the table holds.
pub(crate) fn sweep<W: Word>(
    a: u64,
    b: u64,
    memory: &mut [u8],
    budget: &mut u32,
) -> Result<Swept, Error> {
    let (row, column) = cell_of(a, b, W::MAX).ok_or(Error::OutOfMemory)?;
    let swept = with_header::<W, Header, _>(memory, |header, memory| {
        header.prepare::<W>(memory, row, column).ok_or(Error::OutOfMemory)?;
        let mut table =
            Table::<W>::open(memory, header.rows, row, column).ok_or(Error::OutOfMemory)?;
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
    });
    swept.unwrap_or(Err(Error::OutOfMemory))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_lie_column_by_column() {
        let cells = (0..9).flat_map(|column| (0..=column.min(3)).map(move |row| (row, column)));
        for (place, (row, column)) in cells.enumerate() {
            assert_eq!(index(4, row, column), Some(place));
        }
    }

    #[test]
    fn the_mex_passes_words_that_are_full_only_together() {
        let mut sets = [[0, usize::MAX << 1, 0b001], [0, 1, 0b010], [0, 0, 0b1000]];
        let mex = take_mex(sets.each_mut().map(|set| ValueSet::new(set)));
        assert_eq!(mex, <usize as Word>::BITS + 2);
        assert_eq!(sets.map(|set| set[2]), [0b101, 0b110, 0b1100]);
    }
}
