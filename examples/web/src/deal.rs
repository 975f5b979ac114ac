//! New games, which the human can always win.

use crate::boards::{Board, Lines, Move, Position, counts, pieces};
use grundy::play::{Side, fair_start};
use grundy::{Convention, Error, Game, Outcome, Solver};
use rand_core::Rng;

const ATTEMPTS: usize = 32;
/// The opening is the gentlest of this many random ones.
const OPENINGS_DRAWN: usize = 3;

pub struct Deal<B: Board> {
    pub start: Lines,
    /// The computer's move, if it starts.
    pub opening: Option<Move<B>>,
}

/// A fair start, which is drawn again while it is much smaller than `largest`.
///
/// If the computer starts, its first move is dealt too, and leaves the human a win. To hand it a
/// lost start instead would give few games: Wythoff's small board has only six.
pub fn deal<B: Board>(
    solver: &mut Solver<'_, B::Rules>,
    largest: &Lines,
    first: Side,
    convention: Convention,
    rng: &mut impl Rng,
) -> Result<Deal<B>, Error> {
    let whole = B::position(largest).ok_or(Error::InvalidPosition)?;
    let mut fallback = Err(Error::NoFairStart);
    for _ in 0..ATTEMPTS {
        let position = fair_start(solver, whole, Outcome::N, convention, rng)?;
        let start = B::lines(position, largest);
        let opening = match first {
            Side::Human => None,
            Side::Computer => match opening::<B>(solver, position, convention, rng)? {
                None => continue,
                opening => opening,
            },
        };
        let is_ample = 100 * pieces(&start).count() >= B::DEALT_PERCENT * pieces(largest).count()
            && counts(&start).all(|count| count > 0);
        fallback = Ok(Deal { start, opening });
        if is_ample {
            break;
        }
    }
    fallback
}

/// A move after which the other side can win, but not at once.
fn opening<B: Board>(
    solver: &mut Solver<'_, B::Rules>,
    position: Position<B>,
    convention: Convention,
    rng: &mut impl Rng,
) -> Result<Option<Move<B>>, Error> {
    let rules = B::rules();
    let mut fair = Vec::new();
    for mv in rules.moves(position) {
        let option = rules.play(position, mv);
        let goes_on = |reply| rules.next_move(rules.play(option, reply), None).is_some();
        let replies = rules.moves(option).count();
        if replies > 0
            && rules.moves(option).all(goes_on)
            && solver.outcome(option, convention)? == Outcome::N
        {
            fair.push((replies, mv));
        }
    }
    let mut draw = || fair.get((rng.next_u32() as usize).checked_rem(fair.len())?);
    let drawn = (0..OPENINGS_DRAWN).filter_map(|_| draw());
    Ok(drawn.max_by_key(|(replies, _)| replies).map(|&(_, mv)| mv))
}
