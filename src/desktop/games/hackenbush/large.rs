//! Hackenbush on a graph with more edges than a position has bits.
//!
//! A position is the cuts that have been made, and there is room for two. That is all that a
//! question in normal play looks at, since the next position is read anew.

use super::cuts::nimbers_after_cuts;
use super::tree::{GROUND, Tree};
use crate::desktop::notation::Vertex;
use crate::desktop::notation::lists::sorted;
use crate::rules::{Error, Game, Goal, Nimber};
use alloc::{vec, vec::Vec};
use core::cell::{OnceCell, RefCell};

/// A move is a place in `order`. A position has one more than each cut, in 32 bits, the last lowest.
pub(super) struct LargeBush {
    tree: Tree,
    /// Each edge that stands, after its upper end, or after `GROUND` if it touches that. So the
    /// edges that fall with a bridge are a run, and the first that stands is on the ground.
    order: Vec<[u32; 2]>,
    after_cuts: OnceCell<Vec<u32>>,
    /// The last change of nimber that was sought, and the nimber that each base needs for it.
    targets: RefCell<(Nimber, Vec<Option<u64>>)>,
}

impl LargeBush {
    pub const START: u64 = 0;

    pub fn of(ends: &[[Vertex; 2]], ground: Vertex) -> Self {
        let tree = Tree::new(ends, ground);
        let keyed = (0..).zip(&tree.edges).filter_map(|(edge, &ends)| {
            ends.map(|[upper, lower]| [if lower == GROUND { GROUND } else { upper }, edge])
        });
        let order = sorted(keyed.collect());
        Self { tree, order, after_cuts: OnceCell::new(), targets: RefCell::default() }
    }

    /// The index of the edge that a move cuts.
    pub fn edge(&self, mv: u32) -> u32 {
        self.order[mv as usize][1]
    }

    pub fn move_of(&self, edge: u32) -> Option<u32> {
        let [upper, lower] = (*self.tree.edges.get(edge as usize)?)?;
        let key = if lower == GROUND { GROUND } else { upper };
        self.order.binary_search(&[key, edge]).ok().map(|mv| mv as u32)
    }

    /// The vertices that fall with this cut.
    fn fallen(&self, cut: u32) -> core::ops::Range<u32> {
        let edge = self.edge(cut);
        let upper = self.tree.edges[edge as usize].map_or(GROUND, |[upper, _]| upper);
        let is_bridge = self.tree.is_stem(edge, upper) && self.tree.node(upper).detours == 0;
        if is_bridge { upper..self.tree.node(upper).end } else { 0..0 }
    }

    /// Whether an edge stands after at most one cut.
    pub fn stands(&self, cuts: u64, edge: u32) -> bool {
        self.tree.edges[edge as usize].is_some_and(|[upper, _]| {
            let cut = (cuts as u32).checked_sub(1);
            cut.is_none_or(|cut| self.edge(cut) != edge && !self.fallen(cut).contains(&upper))
        })
    }

    /// How many other edges fall with a first cut.
    pub fn held_up_by(&self, cut: u32) -> usize {
        let fallen = self.fallen(cut);
        let run = self.first_from(fallen.start)..self.first_from(fallen.end);
        run.len() - usize::from(run.contains(&cut))
    }

    fn first_from(&self, key: u32) -> u32 {
        self.order.partition_point(|&[other, _]| other < key) as u32
    }

    /// The base below a cut, and the nimber that the cut leaves it.
    fn after_cut(&self, cut: u32) -> (u32, u32) {
        let edge = self.edge(cut) as usize;
        let lower = self.tree.edges[edge].map_or(GROUND, |[_, lower]| lower);
        (
            self.tree.node(lower).base,
            self.after_cuts.get_or_init(|| nimbers_after_cuts(&self.tree))[edge],
        )
    }

    /// The base below this one, and its nimber without this one's branch.
    fn below(&self, base: u32) -> (u32, u32) {
        let branch = self.tree.node(base);
        let below = self.tree.node(branch.parent).base;
        (below, self.tree.node(below).worth ^ (branch.worth + 1))
    }

    fn targets_for(&self, change: Nimber) -> Vec<Option<u64>> {
        let mut targets = vec![None; self.tree.nodes.len()];
        targets[0] = Some(u64::from(self.tree.node(GROUND).worth) ^ change.get());
        for base in
            (1..targets.len() as u32).filter(|&vertex| self.tree.node(vertex).base == vertex)
        {
            let (below, rest) = self.below(base);
            let target = targets[below as usize];
            targets[base as usize] =
                target.and_then(|target| (target ^ u64::from(rest)).checked_sub(1));
        }
        targets
    }
}

impl Game for LargeBush {
    type Position = u64;
    type Move = u32;

    /// After two cuts it gives only the edges on the ground, which tell whether the game is over.
    fn next_move(&self, cuts: u64, after: Option<u32>) -> Option<u32> {
        let [last, earlier] = [cuts as u32, (cuts >> 32) as u32].map(|cut| cut.checked_sub(1));
        let fallen = last.map_or(0..0, |cut| self.fallen(cut));
        let mut mv = after.map_or(Some(0), |mv| mv.checked_add(1))?;
        loop {
            let &[key, _] = self.order.get(mv as usize)?;
            mv = match Some(mv) {
                _ if key != GROUND && earlier.is_some() => return None,
                _ if fallen.contains(&key) => self.first_from(fallen.end),
                same if same == last || same == earlier => mv + 1,
                found => return found,
            };
        }
    }

    fn play(&self, cuts: u64, mv: u32) -> u64 {
        cuts << 32 | (u64::from(mv) + 1)
    }

    fn is_legal(&self, cuts: u64, mv: u32) -> bool {
        self.next_move(cuts, mv.checked_sub(1)) == Some(mv)
    }

    fn check(&self, cuts: u64) -> Result<(), Error> {
        if cuts >> 32 == 0 { Ok(()) } else { Err(Error::TooManyParts) }
    }

    fn known_nimber(&self, cuts: u64) -> Option<Nimber> {
        let (mut base, mut nimber) = match u32::try_from(cuts).ok()?.checked_sub(1) {
            None => (GROUND, self.tree.node(GROUND).worth),
            Some(cut) => self.after_cut(cut),
        };
        while base != GROUND {
            let (below, rest) = self.below(base);
            (base, nimber) = (below, rest ^ (nimber + 1));
        }
        Some(Nimber::new(nimber.into()))
    }

    fn next_candidate(&self, cuts: u64, after: Option<u32>, goal: Goal, _: &[u8]) -> Option<u32> {
        let (Goal::Change(change), Self::START) = (goal, cuts) else {
            return self.next_move(cuts, after);
        };
        let targets = &mut *self.targets.borrow_mut();
        if targets.0 != change || targets.1.is_empty() {
            *targets = (change, self.targets_for(change));
        }
        (after.map_or(0, |mv| mv + 1)..self.order.len() as u32).find(|&cut| {
            let (base, nimber) = self.after_cut(cut);
            targets.1[base as usize] == Some(nimber.into())
        })
    }
}
