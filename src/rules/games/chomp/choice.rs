//! Which of Chomp's sweeps answers a question, and in how much memory.

use super::sweep::label::{Content, Label};
use super::sweep::rank::{MAX_ROWS, Rows, count_boards};
use super::sweep::{nimbers, outcomes};
use super::{Board, Chomp};
use crate::rules::memory::Word;
use crate::rules::{Convention, Error, Game, Machine, MemoryNeeded, Need, Swept};

/// Past this many boards, a search in less memory than their sweep needs would never end.
const SEARCHABLE_BOARDS: u64 = 1 << 20;

/// Answers from the table that is there if it will do, and else starts the cheapest that will.
pub(super) fn sweep<W: Word>(
    board: Board,
    need: Need,
    table: &mut [u8],
    budget: &mut u32,
) -> Result<Swept, Error> {
    let (wide, mut rows) = (Chomp.canonical(board), [0; MAX_ROWS]);
    // An option of a wide board may be a tall one, and still lie in that board's table.
    let usable = [wide, wide.transposed()].into_iter().find_map(|way| {
        if way.write_rows(&mut rows) { usable_content::<W>(table, need, &rows) } else { None }
    });
    let content = usable.unwrap_or(cheapest_content(need));
    let fill = |rows: &Rows, table: &mut [u8], budget: &mut u32| match need {
        Need::Outcome(convention) if content != Content::Nimbers => {
            outcomes::sweep::<W>(rows, convention, table, budget)
        }
        _ => nimbers::sweep::<W>(rows, table, budget),
    };
    if usable.is_none() {
        wide.write_rows(&mut rows);
        // A table that holds the earlier boards too lets a batch of them restart only now and then.
        if W::IS_WIDE
            && let Some(outline) = Label::of(table).and_then(|label| label.widened(content, &rows))
        {
            // With no budget this only lays the table out, if it fits.
            fill(&outline, table, &mut 0);
        }
    }
    fill(&rows, table, budget).map_or_else(|| search_instead(&rows), Ok)
}

const fn cheapest_content(need: Need) -> Content {
    match need {
        Need::Nimber => Content::Nimbers,
        Need::Outcome(convention) => Content::outcomes(convention),
    }
}

/// What the table holds, if that is a good way to meet the need for this board.
fn usable_content<W: Word>(table: &[u8], need: Need, board: &Rows) -> Option<Content> {
    let label = Label::of(table)?;
    let content = label.content.get();
    // Nimbers tell who wins too. With memory to spare, though, sweeping more of them costs more
    // than starting on outcomes.
    let nimbers_serve = || {
        (content, need) == (Content::Nimbers, Need::Outcome(Convention::Normal))
            && (!W::IS_WIDE || nimbers::has_passed::<W>(table, board) == Some(true))
    };
    (label.covers(content, board) && (content == cheapest_content(need) || nimbers_serve()))
        .then_some(content)
}

/// Leaves a board that cannot be swept to the search, unless too many boards lie inside it.
fn search_instead(rows: &Rows) -> Result<Swept, Error> {
    match count_boards(rows) {
        boards if boards < usize::MAX && boards as u64 <= SEARCHABLE_BOARDS => {
            Ok(Swept::Unavailable)
        }
        _ => Err(Error::OutOfMemory),
    }
}

/// The size of the board's table. That of any board inside it is no larger.
///
/// The figure for nimbers has room for the outcomes in either convention, so it serves every
/// question. That is why it is not 0 inside the const table, which holds only normal play.
pub(super) fn memory_to_lend(board: Board, need: Need, machine: Machine) -> MemoryNeeded {
    /// Room for the sets of nimbers, and for an outline around the boards of a batch.
    const AMPLE_FACTOR: u64 = 64;
    if need == Need::Outcome(Convention::Normal) && Chomp.known_nimber(board).is_some() {
        return MemoryNeeded::NONE;
    }
    let mut rows = [0; MAX_ROWS];
    Chomp.canonical(board).write_rows(&mut rows);
    let boards = count_boards(&rows);
    if boards >= machine.largest_count() {
        return MemoryNeeded::UNCOUNTABLE;
    }
    let mut least = outcomes::bytes_needed(&rows, boards, machine);
    if need == Need::Nimber {
        least = least.max(nimbers::bytes_needed(&rows, boards, machine));
    }
    MemoryNeeded::new(
        least,
        if machine.is_wide() { least.saturating_mul(AMPLE_FACTOR) } else { least },
    )
}
