//! A depth-first tree of the edges that reach the ground, and the nimbers that it gives.
//!
//! A *bridge* is an edge that alone holds up a branch. Without the bridges, the graph falls into
//! *clumps*. By the fusion principle a clump counts as one vertex, and its edges as loops, worth 1
//! each. By the colon principle, a bridge under a branch of nimber `n` is worth `n + 1`.

use crate::desktop::notation::Vertex;
use crate::desktop::notation::lists::sorted;
use alloc::{vec, vec::Vec};

pub(super) const GROUND: u32 = 0;
const NONE: u32 = u32::MAX;

/// A vertex. They are numbered as the walk meets them, so a branch is a run of numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub parent: u32,
    /// The edge from its parent.
    pub stem: u32,
    /// The first number past its branch.
    pub end: u32,
    /// How many other edges lead from its branch to below it. With none, its stem is a bridge.
    pub detours: u32,
    /// The lowest vertex of its clump.
    pub base: u32,
    /// The worth of its branch. At a base, that is the branch's nimber.
    pub worth: u32,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// Each edge's upper end and its lower one; `None` if it does not reach the ground.
    pub edges: Vec<Option<[u32; 2]>>,
}

impl Tree {
    pub fn new(ends: &[[Vertex; 2]], ground: Vertex) -> Self {
        let mut tree = Self::walk(ends, ground);
        for (_, [upper, lower]) in Vec::from_iter(tree.detours()) {
            let [upper, lower] = [upper as usize, lower as usize];
            tree.nodes[upper].worth ^= 1;
            tree.nodes[upper].detours = tree.nodes[upper].detours.wrapping_add(1);
            tree.nodes[lower].detours = tree.nodes[lower].detours.wrapping_sub(1);
        }
        let nodes = &mut tree.nodes;
        for index in (1..nodes.len()).rev() {
            let node = nodes[index];
            let parent = &mut nodes[node.parent as usize];
            parent.detours = parent.detours.wrapping_add(node.detours);
            parent.worth ^= if node.detours == 0 { node.worth + 1 } else { node.worth ^ 1 };
        }
        for index in 1..nodes.len() {
            let Node { detours, parent, .. } = nodes[index];
            nodes[index].base =
                if detours == 0 { index as u32 } else { nodes[parent as usize].base };
        }
        tree
    }

    fn walk(ends: &[[Vertex; 2]], ground: Vertex) -> Self {
        // Each end of each edge, by its vertex. A vertex is known by its first place in this list.
        let places = sorted((0..).zip(ends.as_flattened()).map(|(end, &at)| (at, end)).collect());
        let first_place = |vertex| places.partition_point(|&(at, _): &(_, u32)| at < vertex);
        let mut numbers = vec![NONE; places.len() + 1];
        let mut tree = Self { nodes: vec![Node::default()], edges: vec![None; ends.len()] };
        let mut path = vec![(ground, GROUND, first_place(ground))];
        numbers[first_place(ground)] = GROUND;
        while let Some((vertex, number, place)) = path.last_mut() {
            let (number, count) = (*number, tree.nodes.len() as u32);
            let Some(&(_, end)) = places.get(*place).filter(|(at, _)| at == vertex) else {
                tree.nodes[number as usize].end = count;
                path.pop();
                continue;
            };
            *place += 1;
            let (edge, other) = (end / 2, ends.as_flattened()[end as usize ^ 1]);
            if tree.edges[edge as usize].is_some() {
                continue;
            }
            let other_place = first_place(other);
            tree.edges[edge as usize] = Some(match numbers[other_place] {
                NONE => {
                    numbers[other_place] = count;
                    tree.nodes.push(Node { parent: number, stem: edge, ..Node::default() });
                    path.push((other, count, other_place));
                    [count, number]
                }
                lower => [number, lower],
            });
        }
        tree
    }

    pub fn node(&self, number: u32) -> Node {
        self.nodes[number as usize]
    }

    pub fn is_stem(&self, edge: u32, upper: u32) -> bool {
        upper != GROUND && self.node(upper).stem == edge
    }

    /// The edges that are no vertex's stem, with their ends.
    pub fn detours(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        let standing = (0..).zip(&self.edges).filter_map(|(edge, &ends)| Some((edge, ends?)));
        standing.filter(|&(edge, [upper, _])| !self.is_stem(edge, upper))
    }
}
