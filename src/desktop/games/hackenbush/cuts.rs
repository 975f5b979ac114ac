//! What each cut makes of its own clump's nimber.
//!
//! To cut an edge of a clump turns into bridges just those edges that would part the clump together
//! with it. Such edges form a *ring*, with a *bead* of the clump between each two, and a cut leaves
//! two stalks of beads. Two stems are in one ring if the same detours lead round both, and a detour
//! is in it too if it is the only one.

use super::chains::stalks;
use super::tree::{Node, Tree};
use crate::desktop::notation::lists::sorted;
use alloc::vec::Vec;

/// For each edge that stands, the nimber that its cut leaves the base below it.
pub(super) fn nimbers_after_cuts(tree: &Tree) -> Vec<u32> {
    let worth_of_clump = |vertex| tree.node(tree.node(vertex).base).worth;
    // A detour that is in no ring only takes its own worth away.
    let cut = |ends: &Option<[u32; 2]>| ends.map_or(0, |[_, lower]| worth_of_clump(lower) ^ 1);
    let mut nimbers = Vec::from_iter(tree.edges.iter().map(cut));
    for bridge in tree.nodes[1..].iter().filter(|node| node.detours == 0) {
        nimbers[bridge.stem as usize] = worth_of_clump(bridge.parent) ^ (bridge.worth + 1);
    }
    for ring in rings(tree).chunk_by(|a, b| a[..2] == b[..2]) {
        let [detour, detours, lowest] = ring[0];
        let nodes = Vec::from_iter(ring.iter().map(|&[.., vertex]| tree.node(vertex)));
        let mut edges = Vec::from_iter(nodes.iter().map(|node| node.stem));
        let mut beads =
            Vec::from_iter(nodes.windows(2).map(|pair| pair[0].worth ^ pair[1].worth ^ 1));
        if detours == 1 {
            edges.push(detour);
            beads.push(nodes[nodes.len() - 1].worth ^ 1);
        }
        let whole = worth_of_clump(lowest) ^ (edges.len() as u32 % 2);
        let rest = beads.iter().fold(whole, |rest, bead| rest ^ bead);
        let before = stalks(&beads);
        beads.reverse();
        for ((&edge, before), after) in edges.iter().zip(before).zip(stalks(&beads).iter().rev()) {
            nimbers[edge as usize] = rest ^ before ^ after;
        }
    }
    nimbers
}

/// For each stem that is no bridge: the detour round it that lands highest, how many lead round it,
/// and its vertex. They are sorted, and agree in the first two just if they are in one ring.
fn rings(tree: &Tree) -> Vec<[u32; 3]> {
    let detours =
        sorted(tree.detours().map(|(edge, [upper, lower])| [lower, upper, edge]).collect());
    // For each vertex, one at or below it, with only stems between that have their detour.
    let (mut skips, mut stems) = (Vec::from_iter(0..tree.nodes.len() as u32), Vec::new());
    for &[lower, mut vertex, edge] in detours.iter().rev() {
        while vertex > lower {
            let next = skips[vertex as usize];
            if next == vertex {
                let Node { detours, parent, .. } = tree.node(vertex);
                stems.push([edge, detours, vertex]);
                skips[vertex as usize] = parent;
            } else {
                skips[vertex as usize] = skips[next as usize];
            }
            vertex = skips[vertex as usize];
        }
    }
    sorted(stems)
}
