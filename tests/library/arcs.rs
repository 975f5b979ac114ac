//! Any small graph as a game of one token.

use grundy::Game;
use proptest::collection::vec;
use proptest::prelude::*;

/// Each vertex's options.
#[derive(Clone, Debug)]
pub struct Arcs(pub Vec<Vec<u8>>);

impl Game for &Arcs {
    type Position = u8;
    /// The index of an option.
    type Move = u8;

    fn next_move(&self, vertex: u8, after: Option<u8>) -> Option<u8> {
        let index = after.map_or(0, |index| index + 1);
        self.0.get(usize::from(vertex))?.get(usize::from(index)).map(|_| index)
    }

    fn play(&self, vertex: u8, index: u8) -> u8 {
        self.0[usize::from(vertex)][usize::from(index)]
    }
}

/// Most arcs lead down, so that wins, losses and draws are all common.
pub fn with_cycles(most_vertices: usize) -> impl Strategy<Value = Arcs> {
    vec(vec((any::<u8>(), 0..4), 0..5), 2..=most_vertices).prop_map(|picks| {
        let count = picks.len() as u8;
        let options = |(vertex, picks): (u8, Vec<(u8, i32)>)| {
            let end =
                |(pick, kind): (u8, i32)| pick.checked_rem(if kind == 0 { count } else { vertex });
            picks.into_iter().filter_map(end).collect()
        };
        Arcs((0..).zip(picks).map(options).collect())
    })
}
