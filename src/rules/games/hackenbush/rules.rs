//! Green Hackenbush's graph, its cuts and its nimber.

use crate::rules::games::bits::Bits;
use crate::rules::{Error, Game, Invalid, Machine, MemoryNeeded, Method, Need, Nimber};

pub(crate) const MOST_EDGES: usize = 64;
/// Those that reach the ground, and the ground itself.
const MOST_VERTICES: usize = MOST_EDGES + 1;
const UNSEEN: u8 = u8::MAX;

/// A graph to play Hackenbush on. It may have loops and double edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bush(pub(crate) Links);

/// The vertices are numbered anew, from the ground up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Links {
    edges_at: [u64; MOST_VERTICES],
    ends: [[u8; 2]; MOST_EDGES],
    edges: u64,
}

impl Bush {
    /// The graph of these edges, which keep their indices. Vertex 0 is the ground, and an edge
    /// with no way to it has fallen already.
    ///
    /// # Errors
    /// If there are more than 64.
    pub const fn from_edges(edges: &[(u8, u8)]) -> Result<Self, Invalid> {
        if edges.len() > MOST_EDGES {
            return Err(Invalid::TooManyEdges);
        }
        let mut links =
            Links { edges_at: [0; MOST_VERTICES], ends: [[0; 2]; MOST_EDGES], edges: 0 };
        let (mut numbers, mut count, mut edge) = ([UNSEEN; 256], 1, 0);
        numbers[0] = 0;
        while edge < edges.len() {
            let (a, b) = (edges[edge].0 as usize, edges[edge].1 as usize);
            if links.edges >> edge & 1 == 1 || (numbers[a] == UNSEEN && numbers[b] == UNSEEN) {
                edge += 1;
                continue;
            }
            let far = if numbers[a] == UNSEEN { a } else { b };
            if numbers[far] == UNSEEN {
                (numbers[far], count) = (count, count + 1);
            }
            links.ends[edge] = [numbers[a], numbers[b]];
            links.edges_at[numbers[a] as usize] |= 1 << edge;
            links.edges_at[numbers[b] as usize] |= 1 << edge;
            // An earlier edge may hang on this one.
            (links.edges, edge) = (links.edges | 1 << edge, 0);
        }
        Ok(Self(links))
    }

    /// A bit for each edge that reaches the ground: the starting position.
    pub const fn edges(&self) -> u64 {
        self.0.edges
    }

    /// The nimber of the position in which these edges stand.
    pub const fn nimber(&self, edges: u64) -> Nimber {
        self.0.nimber(edges)
    }
}

impl Links {
    /// By the colon principle, an edge that alone holds up a branch of nimber `n` is worth `n + 1`.
    /// By the fusion principle, a cycle's vertices count as one and its edges as loops, worth 1
    /// each. A depth-first walk tells which an edge is: it is on a cycle if an edge from above it
    /// leads back below it.
    const fn nimber(&self, mut edges: u64) -> Nimber {
        #[derive(Clone, Copy)]
        struct Step {
            vertex: u8,
            /// The least depth that an edge from here or above leads to.
            lowest: u8,
            nimber: u8,
        }
        let mut path = [Step { vertex: 0, lowest: 0, nimber: 0 }; MOST_VERTICES];
        let (mut depths, mut depth) = ([UNSEEN; MOST_VERTICES], 0);
        depths[0] = 0;
        loop {
            let here = path[depth];
            let unwalked = edges & self.edges_at[here.vertex as usize];
            let (lowest, worth) = if unwalked != 0 {
                let edge = unwalked.trailing_zeros();
                edges ^= 1 << edge;
                let [a, b] = self.ends[edge as usize];
                let vertex = a ^ b ^ here.vertex;
                if depths[vertex as usize] == UNSEEN {
                    depth += 1;
                    depths[vertex as usize] = depth as u8;
                    path[depth] = Step { vertex, lowest: depth as u8, nimber: 0 };
                    continue;
                }
                (depths[vertex as usize], 1)
            } else if depth == 0 {
                return Nimber::new(here.nimber as u64);
            } else {
                depth -= 1;
                let is_on_cycle = here.lowest as usize <= depth;
                (here.lowest, if is_on_cycle { here.nimber ^ 1 } else { here.nimber + 1 })
            };
            path[depth].nimber ^= worth;
            if lowest < path[depth].lowest {
                path[depth].lowest = lowest;
            }
        }
    }

    /// Those of `edges` that are among `roots`, or are joined to one other than by the ground.
    fn hanging_on(&self, roots: u64, edges: u64) -> u64 {
        let (mut reached, mut followed) = (roots & edges, 0);
        while let Some(edge) = (reached ^ followed).next_member(None) {
            followed |= 1 << edge;
            for end in self.ends[usize::from(edge) % MOST_EDGES].into_iter().filter(|&end| end != 0)
            {
                reached |= self.edges_at.get(usize::from(end)).unwrap_or(&0) & edges;
            }
        }
        reached
    }

    fn standing(&self, edges: u64) -> u64 {
        self.hanging_on(self.edges_at[0], edges)
    }
}

/// The rules of Green Hackenbush on one graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hackenbush<'a>(pub(crate) &'a Links);

impl<'a> Hackenbush<'a> {
    /// The rules on this graph.
    pub const fn new(bush: &'a Bush) -> Self {
        Self(&bush.0)
    }
}

impl Game for Hackenbush<'_> {
    type Position = u64;
    type Move = u8;

    const METHOD: Method<Self> = Method::NOT_TAME;

    #[inline]
    fn next_move(&self, edges: u64, after: Option<u8>) -> Option<u8> {
        edges.next_member(after)
    }

    fn play(&self, edges: u64, edge: u8) -> u64 {
        self.0.standing(edges & !(1 << (edge % 64)))
    }

    /// Refuses an edge that does not reach the ground.
    fn check(&self, edges: u64) -> Result<(), Error> {
        if self.0.standing(edges) == edges { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    fn split(&self, edges: u64) -> Option<(u64, u64)> {
        let plant = self.0.hanging_on(edges & edges.wrapping_neg(), edges);
        (plant != edges).then_some((plant, edges ^ plant))
    }

    #[inline]
    fn known_nimber(&self, edges: u64) -> Option<Nimber> {
        Some(self.0.nimber(edges))
    }

    fn memory_to_lend(&self, _: u64, need: Need, _: Machine) -> Option<MemoryNeeded> {
        MemoryNeeded::by_nimber_formula(need)
    }
}
