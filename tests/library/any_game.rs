//! Solves a `Game` by `next_move` and `play` alone.

use grundy::{Convention, Game, Remoteness};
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

/// How each position that play reaches ends, in a game that may have cycles. It finds those that end
/// in 0 moves, then in 1, and so on, by trying all that are left.
pub fn real_remoteness<G: Game<Position: Hash>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    convention: Convention,
) -> HashMap<G::Position, Remoteness> {
    let options = |position| Vec::from_iter(game.moves(position).map(|mv| game.play(position, mv)));
    remoteness_by(options, starts, convention)
}

pub fn remoteness_by<P: Clone + Eq + Hash>(
    options: impl Fn(P) -> Vec<P>,
    starts: impl IntoIterator<Item = P>,
    convention: Convention,
) -> HashMap<P, Remoteness> {
    use Remoteness::{Draw, Loss, Win};
    let (mut positions, mut numbers, mut arcs) = (Vec::new(), HashMap::new(), Vec::new());
    let mut number = |position: P, positions: &mut Vec<P>| {
        *numbers.entry(position.clone()).or_insert_with(|| {
            positions.push(position);
            positions.len() - 1
        })
    };
    starts.into_iter().for_each(|start| _ = number(start, &mut positions));
    while let Some(position) = positions.get(arcs.len()).cloned() {
        arcs.push(Vec::from_iter(
            options(position).into_iter().map(|it| number(it, &mut positions)),
        ));
    }
    let mut known = vec![Draw; positions.len()];
    for moves in 0.. {
        let before = known.clone();
        for (own, options) in known.iter_mut().zip(&arcs).filter(|(own, _)| **own == Draw) {
            if options.is_empty() {
                *own = if convention == Convention::Normal { Loss(0) } else { Win(0) };
            } else if options.iter().any(|&option| matches!(before[option], Loss(_))) {
                *own = Win(moves);
            } else if options.iter().all(|&option| matches!(before[option], Win(_))) {
                *own = Loss(moves);
            }
        }
        if known == before {
            break;
        }
    }
    positions.into_iter().zip(known).collect()
}
