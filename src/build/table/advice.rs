//! The entries of a table that tells the toy where to move: of remoteness, or of a strategy.

use super::error::BuildError;
use super::remoteness::Distances;
use super::solution::Solution;
use super::store::Store;
use crate::rules::value::remoteness::Advice;
use crate::rules::{Convention, Game, Pack, Remoteness};
use core::cmp::Reverse;
use std::vec::Vec;

/// A solved game, as far as advice needs it.
pub(super) trait Judge<G: Game> {
    /// Whether it knows how far the end is, and not just who wins.
    const IS_TIMED: bool;

    fn key(&self, position: G::Position) -> G::Position;
    fn judge(&mut self, position: G::Position) -> Result<Remoteness, BuildError>;
}

impl<G: Game> Judge<G> for Solution<'_, G> {
    const IS_TIMED: bool = false;

    fn key(&self, position: G::Position) -> G::Position {
        self.game.canonical(position)
    }

    /// Each win is as long as any other, and each loss.
    fn judge(&mut self, position: G::Position) -> Result<Remoteness, BuildError> {
        let is_misere = self.convention == Convention::Misere;
        let is_lost = self.solve(position)? == 0;
        Ok(if is_lost {
            Remoteness::Loss(is_misere.into())
        } else {
            Remoteness::Win((!is_misere).into())
        })
    }
}

impl<G: Game> Judge<G> for Distances<'_, G> {
    const IS_TIMED: bool = true;

    fn key(&self, position: G::Position) -> G::Position {
        self.key(position)
    }

    fn judge(&mut self, position: G::Position) -> Result<Remoteness, BuildError> {
        self.of(position)
    }
}

/// A table's entries.
pub(super) struct Kept<P> {
    pub decided: Store<P>,
    pub drawn: Store<P>,
    convention: Convention,
}

impl<P: Pack> Kept<P> {
    pub fn new(convention: Convention) -> Self {
        Self { decided: Store::new(), drawn: Store::new(), convention }
    }

    pub fn len(&self) -> usize {
        self.decided.len() + self.drawn.len()
    }

    pub fn get(&self, key: P) -> Option<Advice> {
        let decided = self.decided.get(key).map(|value| Advice::from_value(value, self.convention));
        decided.or_else(|| self.drawn.get(key).map(Advice::of_draw))
    }

    pub fn set(&mut self, key: P, advice: Advice) {
        let is_drawn = advice.remoteness == Remoteness::Draw;
        if is_drawn { &mut self.drawn } else { &mut self.decided }.set(key, advice.to_value());
    }
}

/// Positions of one remoteness.
type Alike<P> = (Remoteness, Vec<P>);

/// The options of a position that are worth the most.
pub(super) fn best_options<G: Game>(
    game: &G,
    judge: &mut impl Judge<G>,
    position: G::Position,
) -> Result<Option<Alike<G::Position>>, BuildError> {
    let mut best: Option<(Remoteness, Vec<_>)> = None;
    for option in game.moves(position).map(|mv| game.play(position, mv)) {
        let remoteness = judge.judge(option)?;
        match &mut best {
            Some((same, options)) if *same == remoteness => options.push(option),
            Some((other, _)) if other.for_mover() > remoteness.for_mover() => {}
            _ => best = Some((remoteness, Vec::from([option]))),
        }
    }
    Ok(best)
}

/// The share of a won position's moves that win, out of 65,536. The fewer, the likelier a slip.
pub(super) fn winning_share<G: Game>(
    game: &G,
    judge: &mut impl Judge<G>,
    position: G::Position,
) -> Result<u32, BuildError> {
    let (mut wins, mut moves) = (0u64, 0);
    for mv in game.moves(position) {
        wins += u64::from(matches!(judge.judge(game.play(position, mv))?, Remoteness::Loss(_)));
        moves += 1;
    }
    Ok((wins << 16).checked_div(moves).unwrap_or(1 << 16) as u32)
}

/// Each lost position with the option by which it holds out best, each drawn position, and the
/// starts.
pub(super) fn whole_table<G: Game>(
    game: &G,
    distances: &mut Distances<'_, G>,
    starts: &[G::Position],
    convention: Convention,
) -> Result<Kept<G::Position>, BuildError> {
    let (mut kept, mut shares) = (Kept::new(convention), Store::new());
    let mut keep = |key, remoteness| kept.set(key, Advice { remoteness, may_leave: true });
    for &start in starts {
        keep(distances.key(start), distances.of(start)?);
    }
    let not_won = distances.keys().filter(|(_, own)| !matches!(own, Remoteness::Win(_)));
    for (key, own) in Vec::from_iter(not_won) {
        keep(key, own);
        let Remoteness::Loss(_) = own else { continue };
        let Some((remoteness, options)) = best_options(game, distances, key)? else { continue };
        let mut hardest = None;
        for option in options {
            let option = distances.key(option);
            let share =
                shares.get(option).map_or_else(|| winning_share(game, distances, option), Ok)?;
            shares.set(option, share);
            hardest = hardest
                .into_iter()
                .chain([(share, option)])
                .max_by_key(|&(share, _)| Reverse(share));
        }
        if let Some((_, option)) = hardest {
            keep(option, remoteness);
        }
    }
    Ok(kept)
}
