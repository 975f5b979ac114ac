//! How the opponent chooses a move, in typed games and in the notation alike.
//!
//! It scans the moves and keeps the one with the best score, so it always has a move to play. A
//! move that wins at once ends the scan. Otherwise the solver's winning move, if there is one,
//! replaces the scan's. A random choice gives each move a random score, and the highest of those is
//! a fair pick that needs no count of the moves.

use super::{Level, Reply, Verdict};
use crate::{Convention, Error};
use core::task::Poll;
use rand_core::Rng;

/// The moves that are looked at one by one. Past them, only the solver's winning move is.
const SCANNED_MOVES: u32 = 1 << 16;
/// The replies that are counted, for one move and for all moves together.
const REPLIES_EACH: u16 = 255;
const REPLIES_IN_ALL: u16 = 1 << 15;

/// A position as the opponent sees it: of a game, or in the notation.
pub(crate) trait PositionView {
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

/// The score of a move whose position the game cannot hold. Every other move scores more.
const UNPLAYABLE: u32 = 0;

/// A walk through the replies to one move.
struct Replies<O, R> {
    option: O,
    last: Option<R>,
    count: u16,
}

/// What the next step does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Takes the next move.
    Scanning,
    /// Tells whether that move wins at once.
    Checking,
    /// Counts the replies to it.
    Rating,
    /// Asks the solver for a winning move.
    Solving,
    /// Tells whether the solver's move wins at once, which even a random choice must not miss.
    CheckingSolution,
    /// Plays the scan's move: there is none, or it is a random one of all the moves.
    Chosen,
}

/// Marsaglia's xorshift generator, which must not start at 0.
struct Dice(u32);

impl Dice {
    fn roll(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0.wrapping_mul(0x9E37_79B9)
    }
}

/// One choice of a move, made in slices: a scan of the moves, then the solver's word.
pub(crate) struct MoveChoice<M, O, R> {
    convention: Convention,
    is_random: bool,
    /// Scores the moves of a random choice.
    dice: Dice,
    stage: Stage,
    /// The move that is being looked at.
    cursor: Option<M>,
    scanned: u32,
    replies: Option<Replies<O, R>>,
    replies_left: u16,
    best: Option<M>,
    best_score: u32,
}

impl<M: Copy, O: Copy, R: Copy> MoveChoice<M, O, R> {
    pub fn new(level: Level, convention: Convention, rng: &mut (impl Rng + ?Sized)) -> Self {
        let roll = rng.next_u32();
        // The roll's top three bits pick one of 8 cases.
        let is_random = roll >> 29 < level.random_eighths().into();
        Self { is_random, dice: Dice(roll | 1 << 31), ..Self::perfect(convention) }
    }

    pub fn perfect(convention: Convention) -> Self {
        Self {
            convention,
            is_random: false,
            dice: Dice(1),
            stage: Stage::Scanning,
            cursor: None,
            scanned: 0,
            replies: None,
            replies_left: REPLIES_IN_ALL,
            best: None,
            best_score: UNPLAYABLE,
        }
    }

    pub fn best(&self, verdict: Verdict) -> Option<Reply<M>> {
        self.best.map(|mv| Reply { mv, verdict, error: None })
    }

    pub fn step(
        &mut self,
        view: &mut impl PositionView<Move = M, Option = O, Reply = R>,
        mut budget: u32,
    ) -> Poll<Option<Reply<M>>> {
        let is_random = self.is_random;
        loop {
            match self.stage {
                Stage::Scanning => {
                    self.scan(view);
                    if self.stage != Stage::Scanning {
                        continue;
                    }
                }
                Stage::Checking | Stage::CheckingSolution => match self.wins_at_once(view) {
                    Poll::Pending => {}
                    Poll::Ready(true) => break,
                    Poll::Ready(false) if self.stage == Stage::CheckingSolution => {
                        return Poll::Ready(self.best(Verdict::Unproved));
                    }
                    Poll::Ready(false) if is_random || self.replies_left == 0 => {
                        self.stage = Stage::Scanning
                    }
                    Poll::Ready(false) => self.stage = Stage::Rating,
                },
                Stage::Rating => self.count_reply(view),
                Stage::Chosen => return Poll::Ready(self.best(Verdict::Unproved)),
                Stage::Solving => match view.find_win(budget) {
                    Ok(Poll::Pending) => return Poll::Pending,
                    Ok(Poll::Ready(Some(mv))) => {
                        self.cursor = Some(mv);
                        if !is_random {
                            break;
                        }
                        self.open_replies(view, mv);
                        self.stage = Stage::CheckingSolution;
                        return Poll::Pending;
                    }
                    result => {
                        let verdict =
                            if result.is_ok() { Verdict::Lost } else { Verdict::Unproved };
                        return Poll::Ready(self.best.map(|mv| Reply {
                            mv,
                            verdict,
                            error: result.err(),
                        }));
                    }
                },
            }
            budget = budget.saturating_sub(1);
            if budget == 0 {
                return Poll::Pending;
            }
        }
        Poll::Ready(self.cursor.map(|mv| Reply { mv, verdict: Verdict::Winning, error: None }))
    }

    #[inline(never)]
    fn open_replies(&mut self, view: &impl PositionView<Move = M, Option = O>, mv: M) {
        self.replies = view.option(mv).map(|option| Replies { option, last: None, count: 0 });
    }

    /// Looks at one more reply. In misère play a move wins at once if every reply is a last move.
    fn wins_at_once(&mut self, view: &impl PositionView<Option = O, Reply = R>) -> Poll<bool> {
        let Some(replies) = &mut self.replies else { return Poll::Ready(false) };
        let is_misere = self.convention == Convention::Misere;
        match view.next_reply(replies.option, replies.last) {
            None => Poll::Ready(!is_misere || replies.last.is_some()),
            Some(reply) if is_misere && view.ends_game(replies.option, reply) => {
                replies.last = Some(reply);
                Poll::Pending
            }
            Some(_) => {
                replies.last = None;
                Poll::Ready(false)
            }
        }
    }

    /// Takes the next move, and offers it with the score that it has before any reply is counted.
    fn scan(&mut self, view: &impl PositionView<Move = M, Option = O>) {
        self.cursor = view.next_move(self.cursor);
        let Some(mv) = self.cursor.filter(|_| self.scanned < SCANNED_MOVES) else {
            // A move that the scan did not reach may win at once.
            let is_chosen = self.best.is_none() || (self.is_random && self.cursor.is_none());
            self.stage = if is_chosen { Stage::Chosen } else { Stage::Solving };
            return;
        };
        self.scanned += 1;
        let roll = if self.is_random { self.dice.roll() } else { 0 };
        self.open_replies(view, mv);
        let mut score = UNPLAYABLE;
        if self.replies.is_some() {
            (score, self.stage) = (roll.max(UNPLAYABLE + 1), Stage::Checking);
        }
        self.offer(score);
    }

    /// A move scores 2 for each reply that it leaves, but only 1 in all if a reply wins at once.
    fn count_reply(&mut self, view: &impl PositionView<Option = O, Reply = R>) {
        let Some(replies) = &mut self.replies else { return };
        replies.last =
            view.next_reply(replies.option, replies.last).filter(|_| replies.count < REPLIES_EACH);
        self.replies_left = self.replies_left.saturating_sub(1);
        let rating = match replies.last {
            None => 2 * replies.count,
            Some(reply)
                if self.convention == Convention::Normal
                    && view.ends_game(replies.option, reply) =>
            {
                1
            }
            Some(_) => {
                replies.count += 1;
                return;
            }
        };
        self.stage = Stage::Scanning;
        self.offer(UNPLAYABLE + 1 + u32::from(rating));
    }

    fn offer(&mut self, score: u32) {
        if let Some(mv) = self.cursor
            && (self.best.is_none() || score > self.best_score)
        {
            (self.best, self.best_score) = (Some(mv), score);
        }
    }
}
