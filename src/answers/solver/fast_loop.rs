//! A desktop's loop for the usual steps of the search, with the open position in registers.
//!
//! Where no option splits, all positions under "what is its nimber?" are asked the same, and so are
//! all under "who wins?". The loop is compiled for each of the two questions, and for each form of
//! the cache. It takes the steps that [`Search::run`] would take, on the same stack, and stops
//! before any that is unusual: a split, an eviction, a parent with another question.
//!
//! `#[inline(always)]` here keeps the loop's state out of memory.

use super::bounds::{Asked, LARGEST, NimberBounds, PackedBounds, Small, SmallSet};
use super::direct::Direct;
use super::frame::{Frame, FrameOf, Pass};
use super::hash_view::HashView;
use super::search::{Search, least_unmarked};
use super::stack::Stack;
use super::tally::{Unsolved, look_up};
use crate::rules::{Convention, Error, Game, Pack, Settings};

/// The marks that fit in a word beside the small values.
const HELD_BYTES: usize = 6;
const HELD_VALUES: u64 = Small::COUNT as u64 + 8 * HELD_BYTES as u64;

/// Why the loop ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The next option is a sum.
    Split,
    /// The budget is spent, or the next step is unusual in another way.
    Other,
}

/// A form of the cache, for as long as it need not change.
trait Table<P> {
    fn get(&mut self, position: P) -> PackedBounds;
    /// False if that would take an eviction or growth.
    fn try_put(&mut self, position: P, known: PackedBounds) -> bool;
}

impl<P: Pack> Table<P> for Direct<'_, P> {
    #[inline]
    fn get(&mut self, position: P) -> PackedBounds {
        Direct::get(self, position)
    }

    #[inline]
    fn try_put(&mut self, position: P, known: PackedBounds) -> bool {
        Direct::try_put(self, position, known)
    }
}

impl<P: Pack> Table<P> for HashView<'_, P> {
    #[inline]
    fn get(&mut self, position: P) -> PackedBounds {
        HashView::get(self, position)
    }

    #[inline]
    fn try_put(&mut self, position: P, known: PackedBounds) -> bool {
        HashView::try_put(self, position, known)
    }
}

/// The values that the open position's options have.
#[derive(Clone, Copy)]
struct Seen {
    /// A bit for each small value, and for the others too while there are no `mark_bytes`.
    held: u64,
    /// As in a [`Frame`].
    mark_bytes: usize,
}

impl Seen {
    /// Takes the marks off the stack, if they fit in the word.
    #[inline(always)]
    fn load(small: SmallSet, mark_bytes: usize, stack: &mut Stack<'_>) -> Self {
        if !(1..=HELD_BYTES).contains(&mark_bytes) {
            return Self { held: small.bits(), mark_bytes };
        }
        let marks =
            stack.top(mark_bytes).iter().rfold(0, |marks, &byte| marks << 8 | u64::from(byte));
        stack.len -= mark_bytes;
        Self { held: small.bits() | marks << Small::COUNT, mark_bytes: 0 }
    }

    /// Puts the marks on the stack, as a frame keeps them.
    #[inline(always)]
    fn spill(&mut self, stack: &mut Stack<'_>) -> Result<(), Error> {
        let mut marks = self.held >> Small::COUNT;
        while marks != 0 {
            self.held = self.small().bits();
            stack.push(marks as u8)?;
            (marks, self.mark_bytes) = (marks >> 8, self.mark_bytes + 1);
        }
        Ok(())
    }

    #[inline]
    fn small(self) -> SmallSet {
        SmallSet::from_bits(self.held)
    }

    #[inline(always)]
    fn add(&mut self, value: u64, asked: Asked, stack: &mut Stack<'_>) -> Result<(), Error> {
        if asked == Asked::Exactly && self.mark_bytes == 0 && value < HELD_VALUES {
            self.held |= 1 << value;
            return Ok(());
        }
        self.held |= SmallSet::of(value).bits();
        if asked == Asked::Exactly && value <= LARGEST.into() {
            self.spill(stack)?;
            // Whether a value is small cannot be guessed, so a small one sets no bit of a mark.
            let offset = value.saturating_sub(Small::COUNT.into()) as usize;
            while self.mark_bytes <= offset / 8 {
                stack.push(0u8)?;
                self.mark_bytes += 1;
            }
            stack.bytes[stack.len - self.mark_bytes + offset / 8] |=
                u8::from(value >= Small::COUNT.into()) << (offset % 8);
        }
        Ok(())
    }

    #[inline(always)]
    fn mex(self, stack: &mut Stack<'_>) -> u32 {
        let least = self.held.trailing_ones();
        if self.mark_bytes == 0 || least < Small::COUNT.into() {
            least
        } else {
            least_unmarked(stack.top(self.mark_bytes))
        }
    }
}

struct FastLoop<'a, G: Game, const WHO_WINS: bool> {
    game: &'a G,
    convention: Convention,
    stack: Stack<'a>,
    peak_stack: &'a mut usize,
    budget: u32,
    position: G::Position,
    /// The last move whose option is dealt with.
    mv: Option<G::Move>,
    seen: Seen,
}

impl<G: Game> Search<'_, G> {
    /// Whether [`run_fast`](Self::run_fast) is of use. A game that prunes asks many questions.
    pub const HAS_FAST_LOOP: bool = G::MACHINE.is_wide() && !G::PRUNE;

    /// Takes usual steps, perhaps none. The cache must be settled.
    #[inline(always)]
    pub fn run_fast(&mut self, frame: &mut FrameOf<G>, budget: &mut u32) -> Result<Stop, Error> {
        match (frame.asked, frame.pass) {
            _ if frame.unfinished => Ok(Stop::Other),
            (Asked::Exactly, Pass::Marking) if self.convention == Convention::Normal => {
                self.run_fast_asking::<false>(frame, budget)
            }
            (Asked::WHO_WINS, Pass::Seeking(Small::V0)) => {
                self.run_fast_asking::<true>(frame, budget)
            }
            _ => Ok(Stop::Other),
        }
    }

    #[inline(never)]
    fn run_fast_asking<const WHO_WINS: bool>(
        &mut self,
        frame: &mut FrameOf<G>,
        budget: &mut u32,
    ) -> Result<Stop, Error> {
        let seen = Seen::load(frame.ruled_out, frame.mark_bytes, &mut self.stack);
        let mut fast_loop = FastLoop::<G, WHO_WINS> {
            game: self.game,
            convention: if WHO_WINS { self.convention } else { Convention::Normal },
            stack: Stack { bytes: self.stack.bytes, len: self.stack.len },
            peak_stack: self.peak_stack,
            budget: *budget,
            position: frame.position,
            mv: frame.mv,
            seen,
        };
        let stop = match self.cache.direct() {
            Some(mut direct) => {
                let stop = fast_loop.run(&mut direct);
                direct.count_lookups(*budget - fast_loop.budget);
                stop
            }
            None => fast_loop.run(&mut self.cache.hash_view()),
        };
        let spilt = fast_loop.seen.spill(&mut fast_loop.stack);
        (*frame, *budget, self.stack.len) =
            (fast_loop.frame(), fast_loop.budget, fast_loop.stack.len);
        spilt.and(stop)
    }
}

impl<G: Game, const WHO_WINS: bool> FastLoop<'_, G, WHO_WINS> {
    const ASKED: Asked = if WHO_WINS { Asked::WHO_WINS } else { Asked::Exactly };

    /// A short array that `play` changes in part and then reads whole stalls the processor until
    /// all earlier work is done. Playing a move ahead lets the lookup go on meanwhile.
    const PLAYS_AHEAD: bool =
        size_of::<G::Position>() > 2 * align_of::<G::Position>() && size_of::<G::Position>() <= 16;

    /// The open position, once its marks are spilt.
    #[inline]
    fn frame(&self) -> FrameOf<G> {
        let new = Frame::new(Unsolved::alone(self.position, self.seen.small()), Self::ASKED, false);
        Frame { mv: self.mv, mark_bytes: self.seen.mark_bytes, ..new }
    }

    #[inline]
    fn is_won(&self) -> bool {
        WHO_WINS && self.seen.held & 1 == 1
    }

    #[inline(always)]
    fn run(&mut self, table: &mut impl Table<G::Position>) -> Result<Stop, Error> {
        let game = self.game;
        'positions: while self.budget > 0 {
            let mut next =
                if self.is_won() { None } else { game.next_move(self.position, self.mv) };
            let mut ahead = None;
            while let Some(mv) = next {
                let option = ahead.unwrap_or_else(|| game.play(self.position, mv));
                if Self::PLAYS_AHEAD {
                    next = game.next_move(self.position, Some(mv));
                    ahead = next.map(|mv| game.play(self.position, mv));
                }
                game.check(option)?;
                if self.convention == Convention::Normal && game.split(option).is_some() {
                    return Ok(Stop::Split);
                }
                let (key, bounds) = look_up(
                    game,
                    self.convention,
                    option,
                    #[inline(always)]
                    |key| table.get(key).get(),
                )?;
                (self.mv, self.budget) = (Some(mv), self.budget - 1);
                match bounds {
                    NimberBounds::Exactly(value) => {
                        self.seen.add(value, Self::ASKED, &mut self.stack)?
                    }
                    NimberBounds::NoneOf(ruled_out)
                        if WHO_WINS && ruled_out.refutes(Self::ASKED) => {}
                    NimberBounds::NoneOf(ruled_out) => {
                        self.enter(key, ruled_out)?;
                        continue 'positions;
                    }
                }
                if self.budget == 0 || self.is_won() {
                    continue 'positions;
                }
                if !Self::PLAYS_AHEAD {
                    next = game.next_move(self.position, Some(mv));
                }
            }
            if !self.leave(table)? {
                break;
            }
        }
        Ok(Stop::Other)
    }

    #[inline(always)]
    fn enter(&mut self, option: G::Position, ruled_out: SmallSet) -> Result<(), Error> {
        if !WHO_WINS {
            self.seen.spill(&mut self.stack)?;
        }
        self.frame().push(&mut self.stack, false)?;
        (self.position, self.mv) = (option, None);
        self.seen = Seen { held: ruled_out.bits(), mark_bytes: 0 };
        Ok(())
    }

    /// Stores the open position's answer, and goes back to its parent. False if that is unusual.
    #[inline(always)]
    fn leave(&mut self, table: &mut impl Table<G::Position>) -> Result<bool, Error> {
        // The peak counts the marks, so that it does not depend on where a slice ends.
        if self.stack.len + HELD_BYTES > *self.peak_stack {
            self.seen.spill(&mut self.stack)?;
            *self.peak_stack = self.stack.len.max(*self.peak_stack);
        }
        let bounds = if self.is_won() {
            NimberBounds::NoneOf(self.seen.small())
        } else if !WHO_WINS {
            match self.seen.mex(&mut self.stack) {
                mex if mex > LARGEST.into() => return Err(Error::NimberTooLarge),
                mex => NimberBounds::Exactly(mex.into()),
            }
        } else if self.convention == Convention::Misere && self.mv.is_none() {
            NimberBounds::WON
        } else {
            NimberBounds::Exactly(0)
        };
        let end = self.stack.len - self.seen.mark_bytes;
        let Some(parent) = FrameOf::<G>::plain_below(&self.stack, end, Self::ASKED) else {
            return Ok(false);
        };
        if !table.try_put(self.position, bounds.packed()) {
            return Ok(false);
        }
        self.stack.len = end - FrameOf::<G>::bytes(false);
        (self.position, self.mv, self.budget) = (parent.position, parent.mv, self.budget - 1);
        let mark_bytes = if WHO_WINS { 0 } else { parent.mark_bytes };
        self.seen = Seen::load(parent.ruled_out, mark_bytes, &mut self.stack);
        if let NimberBounds::Exactly(value) = bounds {
            self.seen.add(value, Self::ASKED, &mut self.stack)?;
        }
        Ok(true)
    }
}
