//! Reads a list of edges and lone vertices: `0-1,1-2,5`, `[(0, 1), (1, 2)]` or `@FILE`.

use super::error::{Cause, ParseError};
use super::files::{self, Files};
use super::lists::{self, Gap, SEPARATORS};
use super::scanner::Scanner;
use super::symbols::{can_part_thousands, closer_of};
use arrayvec::ArrayVec;

/// No game takes a graph with more.
const MOST_LONE_VERTICES: usize = 64;
const A_VERTEX: &str = "a vertex, as in 0-1,1-2,5";
const EDGE_OR_VERTICES: &str =
    "ambiguous: write {0}-{1} for an edge, or {0},{1} for lone vertices, each listed once";

/// Is told each label in the text, after the label that an edge joins it to, if there is one.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Option<u64>, u64) -> Result<(), Cause>;

pub(crate) fn walk(
    scanner: &mut Scanner<'_>,
    files: Option<&dyn Files>,
    visit: Visit<'_>,
) -> Result<(), ParseError> {
    if files::is_next(scanner) {
        return files::read(scanner, files, visit).map(drop);
    }
    refuse_list_of_two(*scanner)?;
    refuse_other_tuple(*scanner)?;
    let (mut layout, mut previous, mut is_zero_padded) = (Layout::default(), None, false);
    let is_at_item =
        |scanner: &Scanner<'_>| scanner.is_at_digit() || take_pair(&mut { *scanner }).is_some();
    let list = lists::read(scanner, is_at_item, &mut |scanner, gap| {
        let start = scanner.offset();
        if let Some([first, second]) = take_pair(scanner) {
            layout.add_edges(gap);
            return visit(None, first)
                .and_then(|()| visit(Some(first), second))
                .map_err(|cause| cause.at(start));
        }
        // `1,000-2,000` has thousands, but `001-002,002-003` has not.
        let may_be_thousands =
            !is_zero_padded && scanner.previous_letter().is_some_and(can_part_thousands);
        lists::refuse_digit_group(scanner, previous.filter(|_| may_be_thousands))?;
        let mut joined_to = None;
        loop {
            let offset = scanner.mark();
            is_zero_padded |= lists::is_at_digit_group(scanner);
            let label = scanner.number(A_VERTEX)?;
            visit(joined_to, label).map_err(|cause| cause.at(offset))?;
            previous = Some(label);
            if scanner.eat("-").is_none() {
                match joined_to {
                    Some(_) => layout.add_edges(gap),
                    None => layout.add_lone(gap, label, start),
                }
                return Ok(());
            }
            // Graphviz and LaTeX double the dash.
            scanner.take_text("-");
            joined_to = Some(label);
        }
    });
    layout.refuse_unmarked_edges().and(list)
}

/// Takes `(0, 1)`, in any brackets, if that comes next.
fn take_pair(scanner: &mut Scanner<'_>) -> Option<[u64; 2]> {
    let mut ahead = *scanner;
    let closer = closer_of(ahead.eat("([{")?)?;
    let first = ahead.number("").ok()?;
    ahead.eat(SEPARATORS);
    let second = ahead.number("").ok()?;
    ahead.eat(SEPARATORS);
    ahead.mark();
    ahead.take_if(|letter| letter == closer)?;
    *scanner = ahead;
    Some([first, second])
}

/// A whole graph of `(0, 1)` is an edge, but `[0, 1]` is as likely to be a list of vertices.
fn refuse_list_of_two(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    scanner.eat(SEPARATORS);
    let (start, is_round) = (scanner.mark(), scanner.letter() == Some('('));
    let Some(pair) = take_pair(&mut scanner).filter(|_| !is_round) else { return Ok(()) };
    scanner.eat(SEPARATORS);
    take_pair(&mut scanner).map(drop).ok_or(Cause::with_numbers(EDGE_OR_VERTICES, pair).at(start))
}

/// `[(0, 1, 5)]` may be an edge with a weight, so it is not read as three vertices.
fn refuse_other_tuple(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    scanner.eat(SEPARATORS);
    let is_in_list = scanner.eat("([{").is_some();
    let start = scanner.mark();
    if is_in_list
        && take_pair(&mut scanner).is_none()
        && scanner.eat("([{").is_some()
        && scanner.is_at_digit()
    {
        return Err(Cause::Other("expected an edge of two vertices, as in (0, 1)").at(start));
    }
    Ok(())
}

/// Tells whether a list's lone vertices may be edges with no dashes, as in `0 1 1 2` or `0,1 1,2`.
#[derive(Default)]
struct Layout {
    has_edges: bool,
    has_separators: bool,
    /// Whether two lone vertices stand side by side with only space between them.
    has_spaced_pair: bool,
    repeats_a_lone_vertex: bool,
    lone: ArrayVec<u64, MOST_LONE_VERTICES>,
    /// The last item and its offset, if it is a lone vertex.
    last: Option<(u64, usize)>,
    /// The error that shows the first two lone vertices that stand side by side.
    ambiguity: Option<ParseError>,
}

impl Layout {
    fn add_edges(&mut self, gap: Gap) {
        self.has_separators |= matches!(gap, Gap::Comma | Gap::Semicolon);
        (self.has_edges, self.last) = (true, None);
    }

    fn add_lone(&mut self, gap: Gap, label: u64, offset: usize) {
        self.has_separators |= matches!(gap, Gap::Comma | Gap::Semicolon);
        self.repeats_a_lone_vertex |=
            self.lone.contains(&label) || self.lone.try_push(label).is_err();
        if let Some((previous, start)) = self.last.replace((label, offset)) {
            self.has_spaced_pair |= gap == Gap::Space;
            self.ambiguity
                .get_or_insert(Cause::with_numbers(EDGE_OR_VERTICES, [previous, label]).at(start));
        }
    }

    fn refuse_unmarked_edges(&self) -> Result<(), ParseError> {
        let may_be_edges = if self.has_spaced_pair {
            self.has_separators
                || self.repeats_a_lone_vertex
                || (!self.has_edges && self.lone.len().is_multiple_of(2))
        } else {
            self.repeats_a_lone_vertex && !self.has_edges
        };
        self.ambiguity.clone().filter(|_| may_be_edges).map_or(Ok(()), Err)
    }
}
