//! What a lookup game keeps between calls.
//!
//! It has no solver: a nimber or an outcome that the game knows takes no steps, and the perfect
//! opponent finds a winning move. That leaves one walk over the moves in flash and in RAM, not two.

use crate::game::Game;
use crate::games::bridge::{Bridge, Step, checked, deliver};
use crate::status::Code::*;
use crate::status::Result;
use crate::thinker::{Ask, Thinker};
use crate::types::{Choice, GRUNDY_D, GRUNDY_N, GRUNDY_P, Position};
use core::mem::MaybeUninit;
use core::task::Poll;
use engine::play::{Level, Opponent, SeededRng, Source, Verdict};
use engine::{Convention, Error, Nimber, Outcome};

pub(super) struct Session<G: Bridge> {
    game: Game,
    rules: G,
    opponent: Opponent<G>,
    /// The work that the last slice did not finish: a reply at some level, or else a question.
    pending: Option<(G::Position, Option<Level>)>,
}

impl<G: Bridge + Source<Rules = G>> Session<G> {
    /// Field by field, since a copy of the whole would link `memcpy`.
    #[inline(always)]
    pub fn write<'a>(place: &'a mut MaybeUninit<Self>, game: &Game, rules: G) -> &'a mut Self {
        let this = place.as_mut_ptr();
        // SAFETY: the place is ours, and every field is written.
        unsafe {
            (&raw mut (*this).game).write(*game);
            (&raw mut (*this).rules).write(rules);
            (&raw mut (*this).opponent).write(Opponent::new(Level::Perfect, Convention::Normal));
            (&raw mut (*this).pending).write(None);
            place.assume_init_mut()
        }
    }

    /// `GRUNDY_PENDING` if the opponent has to think. Not inlined, so that its copies of the
    /// position are off the stack by then.
    #[inline(never)]
    fn answer_or_start(
        &mut self,
        position: &Position,
        convention: Convention,
        ask: &mut Ask<'_>,
    ) -> Result {
        let position = checked(&self.rules, &self.game, position)?;
        let (level, seed) = match ask {
            Ask::Reply(_, level, seed) => (Some(*level), *seed),
            Ask::Value(target) => {
                target.0 = self.rules.known_nimber(position).ok_or(GRUNDY_NOT_COVERED)?.get();
                return Ok(());
            }
            _ => match (ask, self.known_outcome(position, convention)) {
                (Ask::Outcome(target), Some(outcome)) => {
                    **target = outcome.to_c();
                    return Ok(());
                }
                (_, Some(Outcome::P)) => return Err(GRUNDY_NO_MOVE),
                _ => (None, 0),
            },
        };
        if self.pending != Some((position, level)) {
            self.pending = Some((position, level));
            self.opponent = Opponent::new(level.unwrap_or(Level::Perfect), convention);
            self.opponent.start(position, &mut SeededRng::new(seed));
        }
        Err(GRUNDY_PENDING)
    }

    #[inline(always)]
    fn slice(&mut self, convention: Convention, budget: u32, ask: &mut Ask<'_>) -> Result {
        let step = self.opponent.step(&mut self.rules, budget);
        if step.is_ready() {
            self.pending = None;
        }
        match ask {
            Ask::Reply(target, ..) => deliver(step, &self.opponent, target),
            _ => answer::<G>(step, convention, ask),
        }
    }

    fn known_outcome(&self, position: G::Position, convention: Convention) -> Option<Outcome> {
        self.rules.known_outcome(position, convention).or_else(|| {
            let is_normal = convention == Convention::Normal;
            is_normal.then(|| self.rules.known_nimber(position))?.map(Nimber::outcome)
        })
    }
}

impl<G: Bridge + Source<Rules = G>> Thinker for Session<G> {
    fn think(
        &mut self,
        position: &Position,
        convention: Convention,
        budget: u32,
        ask: &mut Ask<'_>,
    ) -> Result {
        match self.answer_or_start(position, convention, ask) {
            Err(GRUNDY_PENDING) => self.slice(convention, budget, ask),
            answered => answered,
        }
    }
}

/// Reads the outcome or a winning move from the perfect opponent's reply.
fn answer<G: Bridge>(step: Step<G>, convention: Convention, ask: &mut Ask<'_>) -> Result {
    let Poll::Ready(reply) = step else { return Err(GRUNDY_PENDING) };
    let outcome = match reply.map(|reply| reply.verdict) {
        Ok(Verdict::Winning) => GRUNDY_N,
        Ok(Verdict::Drawn) => GRUNDY_D,
        Err(Error::GameOver) if convention == Convention::Misere => GRUNDY_N,
        Ok(_) | Err(Error::GameOver) => GRUNDY_P,
        Err(error) => return Err(error.into()),
    };
    match (ask, reply) {
        (Ask::Outcome(target), _) => **target = outcome,
        (Ask::WinningMove(target), Ok(reply)) if outcome == GRUNDY_N => {
            **target = G::export_move(reply.mv)
        }
        _ => return Err(GRUNDY_NO_MOVE),
    }
    Ok(())
}
