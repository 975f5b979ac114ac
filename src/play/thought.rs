//! How the opponent chooses a move.

use crate::{Convention, Error};
use core::task::Poll;
use rand_core::Rng;

/// The moves that are looked at one by one. Past them, only the solver's winning move is.
const SCANNED_MOVES: u32 = 1 << 16;
/// The replies that are counted, for one move and for all moves together.
const REPLIES_EACH: u16 = 255;
const REPLIES_IN_ALL: u16 = 1 << 15;

/// How well the opponent plays. No level misses a move that wins at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Level {
    /// Moves at random 3 times in 4.
    Easy,
    /// Moves at random 3 times in 8.
    Medium,
    /// Moves at random 1 time in 8.
    Hard,
    /// Always wins a won position. In a lost one it leaves as many replies to choose from as it
    /// can, and avoids handing over a win in one move.
    #[default]
    Perfect,
}

impl Level {
    const fn random_eighths(self) -> u32 {
        match self {
            Self::Easy => 6,
            Self::Medium => 3,
            Self::Hard => 1,
            Self::Perfect => 0,
        }
    }
}

/// What is proved of the opponent's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// It wins against any defence.
    Winning,
    /// Every move loses to best play, so none is better.
    Lost,
    /// Nothing: the level chose at random, or memory or time ran out.
    Unproved,
}

/// The opponent's move, which is always legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Reply<M> {
    /// The move.
    pub mv: M,
    /// What is proved of it.
    pub verdict: Verdict,
    /// Why the solver gave up, if that is why nothing is proved. It tells which capacity is too small.
    pub error: Option<Error>,
}

impl<M> Reply<M> {
    /// Whether the move is proved best.
    pub const fn is_proved(&self) -> bool {
        !matches!(self.verdict, Verdict::Unproved)
    }
}

/// A position as the opponent sees it: of a game, or in the notation.
pub(crate) trait Scene {
    type Move: Copy;
    /// The position after a move.
    type Option: Copy;
    /// A move in such a position.
    type Reply: Copy;

    fn next_move(&self, after: Option<Self::Move>) -> Option<Self::Move>;
    /// `None` if the game cannot hold the position.
    fn option(&self, mv: Self::Move) -> Option<Self::Option>;
    fn next_reply(&self, option: Self::Option, after: Option<Self::Reply>) -> Option<Self::Reply>;
    fn ends_game(&self, option: Self::Option, reply: Self::Reply) -> bool;
    fn find_win(&mut self, budget: u32) -> Result<Poll<Option<Self::Move>>, Error>;
}

/// The count of the replies to one move.
struct Rating<O, R> {
    option: O,
    reply: Option<R>,
    replies: u16,
}

/// One choice of a move, made in slices: a scan of the moves, then the solver's word.
pub(crate) struct Thought<M, O, R> {
    convention: Convention,
    /// Nonzero, and stepped for each move, if the move is to be random.
    dice: u32,
    cursor: Option<M>,
    scanned: u32,
    is_scan_over: bool,
    rating: Option<Rating<O, R>>,
    replies_left: u16,
    best: Option<M>,
    best_score: u32,
}

impl<M: Copy, O: Copy, R: Copy> Thought<M, O, R> {
    pub fn new(level: Level, convention: Convention, rng: &mut (impl Rng + ?Sized)) -> Self {
        let roll = rng.next_u32();
        Self::with_dice(convention, if roll >> 29 < level.random_eighths() { roll | 1 << 31 } else { 0 })
    }

    pub fn with_dice(convention: Convention, dice: u32) -> Self {
        Self {
            convention,
            dice,
            cursor: None,
            scanned: 0,
            is_scan_over: false,
            rating: None,
            replies_left: REPLIES_IN_ALL,
            best: None,
            best_score: 0,
        }
    }

    pub fn best(&self, verdict: Verdict) -> Option<Reply<M>> {
        self.best.map(|mv| Reply { mv, verdict, error: None })
    }

    pub fn step(
        &mut self,
        scene: &mut impl Scene<Move = M, Option = O, Reply = R>,
        mut budget: u32,
    ) -> Poll<Option<Reply<M>>> {
        loop {
            if self.is_scan_over {
                break;
            } else if self.rating.is_some() {
                self.count_reply(scene);
            } else {
                self.cursor = scene.next_move(self.cursor);
                let Some(mv) = self.cursor.filter(|_| self.scanned < SCANNED_MOVES) else {
                    self.is_scan_over = true;
                    continue;
                };
                if self.wins_at_once(scene, mv) {
                    return Poll::Ready(Some(Reply { mv, verdict: Verdict::Winning, error: None }));
                }
                self.scan(scene.option(mv));
            }
            budget = budget.saturating_sub(1);
            if budget == 0 {
                return Poll::Pending;
            }
        }
        let is_random = self.dice != 0;
        if self.best.is_none() || (is_random && self.cursor.is_none()) {
            return Poll::Ready(self.best(Verdict::Unproved));
        }
        Poll::Ready(match scene.find_win(budget) {
            Ok(Poll::Pending) => return Poll::Pending,
            Ok(Poll::Ready(Some(mv))) if !is_random || self.wins_at_once(scene, mv) => {
                Some(Reply { mv, verdict: Verdict::Winning, error: None })
            }
            Ok(Poll::Ready(None)) => self.best(Verdict::Lost),
            result => self.best(Verdict::Unproved).map(|reply| Reply { error: result.err(), ..reply }),
        })
    }

    #[inline(never)]
    fn wins_at_once(&self, scene: &impl Scene<Move = M, Option = O, Reply = R>, mv: M) -> bool {
        let Some(option) = scene.option(mv) else { return false };
        let mut reply = scene.next_reply(option, None);
        if reply.is_none() || self.convention == Convention::Normal {
            return reply.is_none() && self.convention == Convention::Normal;
        }
        // In misère play, the other side must then have nothing but last moves.
        while reply.is_some_and(|reply| scene.ends_game(option, reply)) {
            reply = scene.next_reply(option, reply);
        }
        reply.is_none()
    }

    fn scan(&mut self, option: Option<O>) {
        self.scanned += 1;
        if self.dice != 0 {
            // Xorshift. The move with the highest roll is a uniform choice that needs no count.
            self.dice ^= self.dice << 13;
            self.dice ^= self.dice >> 17;
            self.dice ^= self.dice << 5;
            self.offer(self.dice.wrapping_mul(0x9E37_79B9));
        } else {
            self.offer(0);
            self.rating =
                option.filter(|_| self.replies_left > 0).map(|option| Rating { option, reply: None, replies: 0 });
        }
    }

    fn count_reply(&mut self, scene: &impl Scene<Option = O, Reply = R>) {
        let Some(rating) = &mut self.rating else { return };
        rating.reply = scene.next_reply(rating.option, rating.reply).filter(|_| rating.replies < REPLIES_EACH);
        self.replies_left = self.replies_left.saturating_sub(1);
        let score = match rating.reply {
            None => 2 * rating.replies,
            Some(reply) if self.convention == Convention::Normal && scene.ends_game(rating.option, reply) => 1,
            Some(_) => {
                rating.replies += 1;
                return;
            }
        };
        self.rating = None;
        self.offer(score.into());
    }

    fn offer(&mut self, score: u32) {
        if self.best.is_none() || score > self.best_score {
            (self.best, self.best_score) = (self.cursor, score);
        }
    }
}
