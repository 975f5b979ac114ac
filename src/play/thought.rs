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

/// The opponent's move, which is always legal. The game can hold what it leaves, unless that is so
/// of no move.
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
}

/// One choice of a move, made in slices: a scan of the moves, then the solver's word.
pub(crate) struct Thought<M, O, R> {
    convention: Convention,
    /// Nonzero, and stepped for each move, if the move is to be random.
    dice: u32,
    stage: Stage,
    /// The move that is being looked at. After the scan, it is `None` if that saw every move.
    cursor: Option<M>,
    scanned: u32,
    replies: Option<Replies<O, R>>,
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
        scene: &mut impl Scene<Move = M, Option = O, Reply = R>,
        mut budget: u32,
    ) -> Poll<Option<Reply<M>>> {
        let is_random = self.dice != 0;
        loop {
            match self.stage {
                Stage::Scanning => {
                    self.scan(scene);
                    if self.stage != Stage::Scanning {
                        continue;
                    }
                }
                Stage::Checking | Stage::CheckingSolution => match self.wins_at_once(scene) {
                    Poll::Pending => {}
                    Poll::Ready(true) => break,
                    Poll::Ready(false) if self.stage == Stage::CheckingSolution => {
                        return Poll::Ready(self.best(Verdict::Unproved));
                    }
                    Poll::Ready(false) if is_random || self.replies_left == 0 => self.stage = Stage::Scanning,
                    Poll::Ready(false) => self.stage = Stage::Rating,
                },
                Stage::Rating => self.count_reply(scene),
                Stage::Solving if self.best.is_none() || (is_random && self.cursor.is_none()) => {
                    return Poll::Ready(self.best(Verdict::Unproved));
                }
                Stage::Solving => match scene.find_win(budget) {
                    Ok(Poll::Pending) => return Poll::Pending,
                    Ok(Poll::Ready(Some(mv))) => {
                        self.cursor = Some(mv);
                        if !is_random {
                            break;
                        }
                        self.open_replies(scene, mv);
                        self.stage = Stage::CheckingSolution;
                        return Poll::Pending;
                    }
                    result => {
                        let verdict = if result.is_ok() { Verdict::Lost } else { Verdict::Unproved };
                        return Poll::Ready(self.best.map(|mv| Reply { mv, verdict, error: result.err() }));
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
    fn open_replies(&mut self, scene: &impl Scene<Move = M, Option = O>, mv: M) {
        self.replies = scene.option(mv).map(|option| Replies { option, last: None, count: 0 });
    }

    /// Looks at one more reply. In misère play a move wins at once if every reply is a last move.
    fn wins_at_once(&mut self, scene: &impl Scene<Option = O, Reply = R>) -> Poll<bool> {
        let Some(replies) = &mut self.replies else { return Poll::Ready(false) };
        let is_misere = self.convention == Convention::Misere;
        match scene.next_reply(replies.option, replies.last) {
            None => Poll::Ready(!is_misere || replies.last.is_some()),
            Some(reply) if is_misere && scene.ends_game(replies.option, reply) => {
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
    fn scan(&mut self, scene: &impl Scene<Move = M, Option = O>) {
        self.cursor = scene.next_move(self.cursor);
        let Some(mv) = self.cursor.filter(|_| self.scanned < SCANNED_MOVES) else {
            self.stage = Stage::Solving;
            return;
        };
        self.scanned += 1;
        // Xorshift. The move with the highest roll is a uniform choice that needs no count.
        self.dice ^= self.dice << 13;
        self.dice ^= self.dice >> 17;
        self.dice ^= self.dice << 5;
        self.open_replies(scene, mv);
        let mut score = UNPLAYABLE;
        if self.replies.is_some() {
            (score, self.stage) = (self.dice.wrapping_mul(0x9E37_79B9).max(UNPLAYABLE + 1), Stage::Checking);
        }
        self.offer(score);
    }

    fn count_reply(&mut self, scene: &impl Scene<Option = O, Reply = R>) {
        let Some(replies) = &mut self.replies else { return };
        replies.last = scene.next_reply(replies.option, replies.last).filter(|_| replies.count < REPLIES_EACH);
        self.replies_left = self.replies_left.saturating_sub(1);
        let rating = match replies.last {
            None => 2 * replies.count,
            Some(reply) if self.convention == Convention::Normal && scene.ends_game(replies.option, reply) => 1,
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
