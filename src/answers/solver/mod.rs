//! The solver: one question at a time, in lent memory and in slices.

mod bounds;
mod cache;
mod direct;
mod evaluator;
mod fallback;
mod fast_loop;
mod frame;
mod hash;
mod hash_view;
mod listing;
mod question;
mod search;
mod sizes;
mod stack;
#[cfg(feature = "desktop")]
pub(crate) mod suspended;
mod table_lookup;
mod tally;
mod tame_rule;
mod task;
mod usage;

pub use question::{Answer, Question};
pub use usage::Usage;

use crate::rules::{Convention, Error, Game, MemoryUse, Nimber, Outcome, Progress, Settings};
use core::fmt;
use core::task::Poll;
use evaluator::Evaluator;
use fallback::Mode;
use tame_rule::TameRule;
use task::Task;

/// Answers questions about one game's positions, with no heap and no recursion.
///
/// It takes each answer from a formula, a table, a sweep or a search, whichever the game offers
/// first. What it learns stays in the lent memory and speeds up later questions. Any amount of
/// memory gives right answers or an [`Error`]; its contents and alignment do not matter.
///
/// The memory holds what was learnt in one [`Convention`], and a question in the other starts it
/// anew. To ask in both by turns, keep a solver for each.
///
/// ```
/// use grundy::games::chomp::{Board, Chomp};
/// use grundy::{Convention, Solver};
///
/// let mut memory = [0; 4096];
/// let mut solver = Solver::new(Chomp, &mut memory);
/// let board = Board::rectangle(4, 7)?;
/// assert_eq!(solver.nimber(board)?.get(), 19);
/// let bite = solver.winning_move(board, Convention::Normal)?.unwrap();
/// assert_eq!((bite.row, bite.column), (2, 3));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Solver<'m, G: Game> {
    evaluator: Evaluator<'m, G>,
    task: Option<Task<G::Position, G::Move>>,
}

impl<'m, G: Game> Solver<'m, G> {
    /// The stack that a search needs for each move in a line of play: a packed position, a packed
    /// move and 9 bytes, or 13 in a game that prunes.
    ///
    /// A position with options above nimber 14 adds a bit for each such value, one whose option
    /// splits adds 16 bytes, and one in a game that [prunes](Game::PRUNE) adds 4 bytes and a packed
    /// move for each option.
    pub const FRAME_BYTES: usize = frame::FrameOf::<G>::bytes(G::PRUNE);

    /// The cache that a search needs for each position it keeps: a packed position and 2 bytes.
    pub const ENTRY_BYTES: usize = cache::Cache::<G>::ENTRY;

    /// A solver whose searches use a quarter of the memory as their stack and the rest as their
    /// cache. A sum with a game that sweeps keeps half of the memory for the sweeps.
    pub const fn new(game: G, memory: &'m mut [u8]) -> Self {
        let stack_bytes = Evaluator::<G>::search_bytes(memory.len()) / 4;
        Self::with_stack(game, memory, stack_bytes)
    }

    /// A solver whose searches use `stack_bytes` of the memory as their stack and the rest, if any,
    /// as their cache.
    pub const fn with_stack(game: G, memory: &'m mut [u8], stack_bytes: usize) -> Self {
        Self { evaluator: Evaluator::new(game, memory, stack_bytes), task: None }
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.evaluator.game
    }

    /// Opens a question for [`step`](Self::step) to work on, in place of any that is open.
    pub fn start(&mut self, position: G::Position, question: Question) {
        let convention = question.convention();
        let tame_rule = if convention == Convention::Misere {
            TameRule::new(self.game(), position)
        } else {
            TameRule::Not
        };
        if tame_rule.is_on::<G>() {
            // The rule needs only nimbers, so the memory is used as in normal play.
            self.evaluator.restart(Convention::Normal);
            self.task = Some(Task::new::<G>(question, position, None, None, tame_rule));
            return;
        }
        let game = self.game();
        let is_sum = !G::LOOKUPS.never_searches()
            && convention == Convention::Normal
            && game.check(position).is_ok()
            && game.split(position).is_some();
        let soonest =
            if matches!(G::MEMORY_USE, MemoryUse::Both) { Mode::Hurried } else { Mode::Patient };
        let (hoped, mode) = match question {
            Question::Outcome(_) | Question::WinningMove(_) | Question::WinningMoves(_)
                if !is_sum =>
            {
                (Some(0), None)
            }
            Question::Outcome(_) => (Some(0), Some(soonest)),
            // A part's formula finds its move only if it is told the nimber of the whole.
            Question::WinningMove(_) => (None, Some(soonest)),
            // Without every nimber, the list is whole only if one part has all the moves.
            Question::WinningMoves(_) if tally::has_moves_in_several_parts(game, position) => {
                (None, Some(Mode::Patient))
            }
            Question::WinningMoves(_) => (None, Some(soonest)),
            _ => (None, None),
        };
        self.evaluator.restart(convention);
        self.task = Some(Task::new::<G>(question, position, hoped, mode, tame_rule));
    }

    /// Works on the open question for about `budget` steps; at least one.
    ///
    /// A step looks at one move, or fills about one entry of a table. On a 64-bit processor it may
    /// do up to a few dozen at once. These make one step longer, here or in the notation's solver:
    ///
    /// | In one step | Its work grows with | Up to |
    /// | --- | --- | --- |
    /// | One call of each of the game's own methods | What the game does, and the size of a packed position | |
    /// | The next move in a subtraction game whose set is not sorted | The size of the set. Sort a large one. | |
    /// | Emptying the cache on a microcontroller, when a search first uses it | The memory lent | 32,768 entries |
    /// | The next prime that a move may take | The square root of the prime | 32,768 divisions, and fewer for each number before it |
    /// | One move in a Hackenbush graph of over 64 edges | Its edges | |
    /// | A `GameGraph`'s table, each time that it doubles | The positions so far | |
    /// | A question about a `digraph` with a cycle | The arcs of the tokens' vertices, and for a drawing move those of their options | |
    /// | One move of a `Solver` with a table that has cycles | The position's moves | |
    /// | Seeing whether a reply wins at once in misère play | The moves after it | 17 moves |
    /// | One Wythoff nimber | The smaller heap | About 3,000 words |
    /// | Looking for one value of an octal game among a heap's takes | The digits of the code | 255 digits |
    /// | Showing one value of an octal game for 2,048 heaps, on a desktop | How seldom it is reached | 1,024 shifts of 32 words |
    /// | Applying a subtraction set to 512 heaps, on a desktop | Its numbers below 8,192 | About 12,000 words |
    /// | The mex of a searched position | Its nimber | 4 KiB of bits |
    ///
    /// # Errors
    /// Any [`Error`], which closes the question; [`Error::Idle`] if none is open.
    pub fn step(&mut self, budget: u32) -> Result<Poll<Answer<G::Move>>, Error> {
        self.step_within(&mut budget.max(1))
    }

    /// [`step`](Self::step), which leaves in `budget` what it did not spend.
    pub(crate) fn step_within(&mut self, budget: &mut u32) -> Result<Poll<Answer<G::Move>>, Error> {
        let task = self.task.as_mut().ok_or(Error::Idle)?;
        let result = task.advance(&mut self.evaluator, budget);
        let goes_on = match result {
            Ok(Poll::Pending) => true,
            Ok(Poll::Ready(Answer::Move(Some(_)))) => task.question.wants_every_move(),
            _ => false,
        };
        if !goes_on {
            self.task = None;
        }
        result
    }

    /// How far the sweep that the open question waits for has come; `None` during a search.
    pub fn progress(&self) -> Option<Progress> {
        self.evaluator.work.progress
    }

    /// How much of the memory the searches have needed, to size it by. It looks at every entry of
    /// the cache, and so is not for each slice.
    pub fn usage(&self) -> Usage {
        self.evaluator.usage()
    }

    /// Steps until there is an answer of the kind that `take` takes.
    fn finish<T>(&mut self, take: impl Fn(Answer<G::Move>) -> Option<T>) -> Result<T, Error> {
        loop {
            if let Poll::Ready(Some(taken)) = self.step(u32::MAX)?.map(&take) {
                return Ok(taken);
            }
        }
    }

    fn finish_move(&mut self) -> Result<Option<G::Move>, Error> {
        self.finish(|answer| Some(answer.mv()))
    }

    /// The position's nimber.
    ///
    /// # Errors
    /// If memory runs out, or the position or the rules are unsound; see [`Error`].
    pub fn nimber(&mut self, position: G::Position) -> Result<Nimber, Error> {
        self.start(position, Question::Nimber);
        self.finish(Answer::nimber)
    }

    /// Who wins. It never costs more than the nimber, and often far less.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn outcome(
        &mut self,
        position: G::Position,
        convention: Convention,
    ) -> Result<Outcome, Error> {
        self.start(position, Question::Outcome(convention));
        self.finish(Answer::outcome)
    }

    /// One winning move; `None` if the position is lost or the game is over.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber); [`Error::TooManyParts`] if every winning move leaves more
    /// than a position holds.
    pub fn winning_move(
        &mut self,
        position: G::Position,
        convention: Convention,
    ) -> Result<Option<G::Move>, Error> {
        self.start(position, Question::WinningMove(convention));
        self.finish_move()
    }

    /// Every winning move, each found when it is asked for. An error ends the list, and means that
    /// there may be more.
    pub fn winning_moves(
        &mut self,
        position: G::Position,
        convention: Convention,
    ) -> impl Iterator<Item = Result<G::Move, Error>> {
        self.start(position, Question::WinningMoves(convention));
        core::iter::from_fn(move || {
            self.task.as_ref()?;
            self.finish_move().transpose()
        })
    }

    /// A move to a position of this nimber, if there is one. It may be higher than the position's
    /// own.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn move_to(
        &mut self,
        position: G::Position,
        nimber: Nimber,
    ) -> Result<Option<G::Move>, Error> {
        self.start(position, Question::MoveTo(nimber));
        self.finish_move()
    }

    /// Every move with the nimber that it leads to, each found when it is asked for. An error ends
    /// the list.
    pub fn options(
        &mut self,
        position: G::Position,
    ) -> impl Iterator<Item = Result<(G::Move, Nimber), Error>> {
        // Solving the position first leaves one table that holds all its options.
        let mut failure = self.nimber(position).err();
        let (mut last, mut is_over) = (None, failure.is_some());
        core::iter::from_fn(move || {
            if is_over {
                return failure.take().map(Err);
            }
            let mv = self.game().next_move(position, last)?;
            let nimber = self.nimber(self.game().play(position, mv));
            (last, is_over) = (Some(mv), nimber.is_err());
            Some(nimber.map(|nimber| (mv, nimber)))
        })
    }

    pub(crate) fn is_asking(&self, position: G::Position, question: Question) -> bool {
        self.task
            .as_ref()
            .is_some_and(|task| task.question == question && task.position == position)
    }
}

impl<G: Game> fmt::Debug for Solver<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("question", &self.task.as_ref().map(|task| task.question))
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<G: Game> defmt::Format for Solver<'_, G> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Solver {{ question: {} }}", self.task.as_ref().map(|task| task.question));
    }
}
