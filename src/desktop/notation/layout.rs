//! Ways to lay text out that several games share.

use arrayvec::ArrayVec;
use core::fmt::{self, Display, Formatter};

/// Displays by calling a function.
pub(crate) struct Text<F>(F);

pub(crate) fn text<F: Fn(&mut Formatter<'_>) -> fmt::Result>(write: F) -> Text<F> {
    Text(write)
}

impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Text<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

pub(crate) fn join(
    f: &mut Formatter<'_>,
    between: &str,
    items: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    let mut items = items.into_iter().enumerate();
    items.try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { between } else { "" }))
}

/// Writes `0`, `*` or `*4`.
pub(crate) fn write_nimber(f: &mut Formatter<'_>, nimber: u64) -> fmt::Result {
    match nimber {
        0 => f.write_str("0"),
        1 => f.write_str("*"),
        _ => write!(f, "*{nimber}"),
    }
}

/// Draws a line of tokens for each heap.
pub(crate) fn draw_heaps(f: &mut Formatter<'_>, sizes: impl Iterator<Item = u64>) -> fmt::Result {
    /// A larger heap is shown by its number alone.
    const DRAWN_TOKENS: u64 = 50;
    sizes.zip(1u32..).try_for_each(|(size, heap)| {
        write!(f, "  heap {heap}: {size:>2}")?;
        for token in 0..if size <= DRAWN_TOKENS { size } else { 0 } {
            f.write_str(if token % 5 == 0 { " o" } else { "o" })?;
        }
        writeln!(f)
    })
}

/// Draws a board with numbered rows and columns. A row ends where `cell` gives `None`.
pub(crate) fn draw_grid(
    f: &mut Formatter<'_>,
    (rows, columns): (u16, u16),
    cell: impl Fn(u16, u16) -> Option<char>,
) -> fmt::Result {
    f.write_str("    ")?;
    (1..=columns).try_for_each(|column| write!(f, "{column:>3}"))?;
    for row in 0..rows {
        write!(f, "\n{:>4}", row + 1)?;
        let mut letters = (0..columns).map_while(|column| cell(row, column));
        letters.try_for_each(|letter| write!(f, "{letter:>3}"))?;
    }
    writeln!(f)
}

/// Draws a row of cells under their numbers, in as many lines as that takes.
pub(crate) fn draw_row(
    f: &mut Formatter<'_>,
    letters: &mut dyn Iterator<Item = char>,
) -> fmt::Result {
    const IN_A_LINE: usize = 20;
    let mut passed = 0;
    loop {
        let line: ArrayVec<char, IN_A_LINE> = letters.take(IN_A_LINE).collect();
        if line.is_empty() {
            return Ok(());
        }
        let width = 2 + (passed + line.len()).ilog10() as usize;
        f.write_str(" ")?;
        (1..=line.len()).try_for_each(|cell| write!(f, "{:>width$}", passed + cell))?;
        f.write_str("\n ")?;
        line.iter().try_for_each(|letter| write!(f, "{letter:>width$}"))?;
        writeln!(f)?;
        passed += line.len();
    }
}
