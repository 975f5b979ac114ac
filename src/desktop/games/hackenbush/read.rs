//! Finds a graph's ground, and the edges that stand on it.

use super::large::LargeBush;
use super::{LabelledBush, Size};
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::lists::sorted;
use crate::desktop::notation::{EdgeList, Listing, ParseError, Reader, Vertex, typed_edges};
use crate::desktop::position::Part;
use crate::desktop::room;
use crate::rules::Machine;
use crate::rules::games::hackenbush::Bush;
use crate::rules::games::hackenbush::rules::MOST_EDGES;
use alloc::{boxed::Box, vec::Vec};

/// The most that reading a graph and finding its moves take.
const BYTES_AN_EDGE: usize = 200;

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (start, listing) = ({ reader.scanner }.mark(), reader.listing);
    let list = typed_edges::read(reader)?;
    list.part_of(listing, || part(listing, &list)).map_err(|cause| cause.at(start))
}

fn part(listing: &'static Listing, list: &EdgeList) -> Result<Part, Cause> {
    if !room::is_free(BYTES_AN_EDGE * list.edges().len()) {
        return Err(Cause::OutOfMemory);
    }
    let mut ends = if list.file.is_empty() { list.edges().into() } else { each_once(list)? };
    let ground = ground(list, &mut ends)?;
    let size = if ends.len() <= MOST_EDGES || Machine::THIS.is_small() {
        Size::Small(small(&ends, ground)?)
    } else {
        let large = LargeBush::of(&ends, ground);
        let mut edges = 0..;
        ends.retain(|_| edges.next().is_some_and(|edge| large.stands(LargeBush::START, edge)));
        match ends.len() {
            ..=MOST_EDGES => Size::Small(small(&ends, ground)?),
            count if count == edges.start as usize => Size::Large(large),
            _ => Size::Large(LargeBush::of(&ends, ground)),
        }
    };
    let start = if let Size::Small(bush) = &size { bush.edges() } else { LargeBush::START };
    Ok(Part::new(listing, LabelledBush { size, ground, ends, names: list.names.clone() }, [start]))
}

/// The vertex named `ground`, or else 0. A file that counts from 1 has it at 1, which becomes 0.
fn ground(list: &EdgeList, ends: &mut [[Vertex; 2]]) -> Result<Vertex, Cause> {
    let has = |vertex| list.vertices().any(|other| other == vertex);
    let named = list.names().position(|name| name.eq_ignore_ascii_case("ground"));
    let (ground, is_file) = (named.map_or(Vertex(0), Vertex::nth_named), !list.file.is_empty());
    if ends.as_flattened().contains(&ground) || (is_file && has(ground)) {
        return Ok(ground);
    } else if !is_file || named.is_some() || !has(Vertex(1)) {
        let message = "no edge stands on the ground, which is vertex 0 or the one named `ground`";
        return Err(Cause::Other(message));
    }
    ends.as_flattened_mut().iter_mut().filter(|end| end.0 == 1).for_each(|end| *end = ground);
    Ok(ground)
}

/// A file's edges, with one for each pair if it lists every edge both ways.
fn each_once(list: &EdgeList) -> Result<Vec<[Vertex; 2]>, Cause> {
    let (rising, falling) = (|[a, b]: &[Vertex; 2]| a < b, |[a, b]: &[Vertex; 2]| a > b);
    let edges = || list.edges().iter().copied();
    let (mut there, mut back) = (Vec::new(), Vec::new());
    if edges().filter(rising).count() == edges().filter(falling).count() {
        there = sorted(edges().filter(rising).collect());
        back = sorted(edges().filter(falling).map(|[a, b]| [b, a]).collect());
    }
    match (!there.is_empty() && there == back, list.lists_both_ways) {
        (true, true) => Ok(edges().filter(|edge| !falling(edge)).collect()),
        (true, false) => Err(Cause::Other(
            "ambiguous: the file lists each edge both ways; add --both-ways if those are one edge, \
             or list a double edge twice in the same direction",
        )),
        (false, true) if edges().any(|[a, b]| a != b) => {
            Err(Cause::Other("the file does not list every edge both ways"))
        }
        _ => Ok(edges().collect()),
    }
}

fn small(ends: &[[Vertex; 2]], ground: Vertex) -> Result<Box<Bush>, Cause> {
    // A vertex is numbered by the first place of its label.
    let place = |label| ends.as_flattened().iter().take_while(|&&other| other != label).count();
    let number = |label| if label == ground { 0 } else { 1 + place(label) as u8 };
    let edges = ends.iter().take(MOST_EDGES + 1).map(|&[a, b]| (number(a), number(b)));
    Bush::from_edges(&Vec::from_iter(edges)).map(Box::new).map_err(Cause::Invalid)
}
