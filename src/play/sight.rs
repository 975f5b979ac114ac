//! An opponent that sees only the last few moves of a game, as a person does.

use super::Level;
use crate::rules::Game;
use core::cmp::Reverse;

/// So many options of a position are compared, and so many replies to each are counted.
const MOVES_COMPARED: usize = 32;

/// The level to play this position at, for an opponent that sees only the `last_moves` of a game:
/// `level` once no more than so many are left, and random play before that.
///
/// To count the moves that are left, it plays the game out as slowly as it can see how, each time
/// to the option with the most replies. That is not sliced, and looks at up to about 1,000 moves
/// for each that it sees. So ask once a turn.
///
/// ```
/// use grundy::games::nim::Nim;
/// use grundy::play::{Level, short_sighted};
///
/// assert_eq!(short_sighted(Level::Perfect, 6, &Nim, [1, 2, 3]), Level::Perfect);
/// assert_eq!(short_sighted(Level::Perfect, 6, &Nim, [2, 2, 3]), Level::Strength2);
/// ```
pub fn short_sighted<G: Game>(
    level: Level,
    last_moves: u8,
    rules: &G,
    position: G::Position,
) -> Level {
    let is_held = |position: &G::Position| rules.check(*position).is_ok();
    let mut left = Some(position).filter(is_held);
    level_by_playing_out(level, last_moves, || {
        left = left.and_then(|position| {
            let options = rules.moves(position).map(|mv| rules.play(position, mv));
            slowest(options.filter(is_held), |&option| count_some(rules.moves(option)))
        });
        left.is_some()
    })
}

/// `play_on` makes one more move, or gives false.
pub(crate) fn level_by_playing_out(
    level: Level,
    last_moves: u8,
    mut play_on: impl FnMut() -> bool,
) -> Level {
    if (0..=last_moves).all(|_| play_on()) { level.min(Level::Strength2) } else { level }
}

/// The first of the options that leave the most replies.
pub(crate) fn slowest<T>(
    options: impl Iterator<Item = T>,
    replies: impl Fn(&T) -> usize,
) -> Option<T> {
    options.take(MOVES_COMPARED).min_by_key(|option| Reverse(replies(option)))
}

pub(crate) fn count_some(moves: impl Iterator) -> usize {
    moves.take(MOVES_COMPARED).count()
}
