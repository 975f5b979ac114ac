//! Solves a `Game` by `next_move` and `play` alone.

use grundy::{Convention, Game};
use std::collections::HashMap;
use std::hash::Hash;

/// The nimber, or the misère value, of all that play reaches from the starts. 0 is lost.
pub fn real_play<G: Game<Position: Hash>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    convention: Convention,
) -> HashMap<G::Position, u64> {
    let mut values = HashMap::new();
    for start in starts {
        solve(game, start, convention, &mut values);
    }
    values
}

fn solve<G: Game<Position: Hash>>(
    game: &G,
    position: G::Position,
    convention: Convention,
    values: &mut HashMap<G::Position, u64>,
) -> u64 {
    if let Some(&value) = values.get(&position) {
        return value;
    }
    let options = game.moves(position).map(|mv| game.play(position, mv));
    let taken = Vec::from_iter(options.map(|option| solve(game, option, convention, values)));
    let mex = (0..).find(|value| !taken.contains(value)).unwrap();
    let value = if taken.is_empty() && convention == Convention::Misere { 1 } else { mex };
    values.insert(position, value);
    value
}
