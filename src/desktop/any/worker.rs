//! Runs a typed solver on one piece, or on the whole position in misère play.

use super::bag::Bag;
use super::formulas::Formulas;
use super::mixed::Mixed;
use super::overview::Overview;
use super::piece::Step;
use super::quotient::Covering;
use super::slots::{Slots, memory_for};
use super::{OwnSearch, Part, Place, Position, Searched, State, decode, encode, with_rules};
use crate::desktop::notation::{Notation, each_game};
use crate::solver::suspended::{Contents, Suspended};
use crate::{Answer, Convention, Error, Game, Lookup, MemoryNeeded, Progress, Question, Solver};
use core::task::Poll;

/// Some thousands of moves. A search of one piece that goes deeper would take too long anyway.
const PIECE_STACK: u64 = 1 << 18;
/// About a million moves of a misère sum.
const MIXED_STACK: u64 = 1 << 27;
/// A job that outgrows its memory asks for this many times as much.
const GROWTH: u64 = 8;
/// No machine has this many bytes, so a job that needs them does not ask for more.
const HOPELESS_BYTES: u64 = 1 << 48;

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// A question about a piece, after a step if one is given.
    Piece(Place, Option<Step>, Question),
    /// The misère outcome of a whole sum.
    Misere(Bag),
}

/// Whose rules a table is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Part(usize),
    Whole,
}

/// Keeps one game's solver between two slices.
trait Pause<P, M> {
    fn pause(solver: Suspended<P, M>) -> Open;
    /// `None` if no solver of this game is open.
    fn resume(open: Open) -> Option<Suspended<P, M>>;
}

macro_rules! define_open {
    ({} $($kind:ident: $notation:ty,)*) => {
        define_open! {
            Whole(Mixed<'_>, Bag, (u8, Step)),
            Known(Formulas<'_>, State, Step),
            $($kind($notation, <$notation as Notation>::Position, <$notation as Notation>::Move),)*
        }
    };
    ($($kind:ident($owner:ty, $position:ty, $mv:ty),)*) => {
        /// The typed solver of the open job, without its rules and memory.
        enum Open {
            Nothing,
            $($kind(Suspended<$position, $mv>),)*
            /// A game's own search, which keeps its place in its memory.
            Own,
        }

        $(impl Pause<$position, $mv> for $owner {
            fn pause(solver: Suspended<$position, $mv>) -> Open {
                Open::$kind(solver)
            }

            fn resume(open: Open) -> Option<Suspended<$position, $mv>> {
                if let Open::$kind(solver) = open { Some(solver) } else { None }
            }
        })*
    };
}

each_game!(define_open {});

pub(super) struct Worker {
    slots: Slots,
    /// For which of the position's rules the last table was claimed.
    owner: Option<Owner>,
    open: Open,
    /// Whether the open job has given a move, and so cannot start again.
    has_answered: bool,
    pub progress: Option<Progress>,
    /// The memory for tables in which the jobs on this position would have run at full speed.
    pub bytes_wanted: u64,
}

/// What a job is given.
pub(super) struct Workplace<'a> {
    pub position: Position<'a>,
    pub overview: &'a Overview,
    pub found: Option<Covering<'a>>,
    pub memory: &'a mut [u8],
}

type Slice = Searched<Step>;

impl<'a> Workplace<'a> {
    /// A part for each of the rulesets that the owner's table is for.
    fn parts(&self, owner: Owner) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let (part, whole) = match owner {
            Owner::Part(part) => (Some(part), &[][..]),
            Owner::Whole => (None, self.overview.rulesets.as_deref().unwrap_or_default()),
        };
        let (position, indices) =
            (self.position, whole.iter().map(|&part| part as usize).chain(part));
        indices.filter_map(move |index| position.part(index))
    }
}

impl Worker {
    pub const fn new() -> Self {
        Self {
            slots: Slots::new(),
            owner: None,
            open: Open::Nothing,
            has_answered: false,
            progress: None,
            bytes_wanted: 0,
        }
    }

    /// Drops the open job, so that the next step starts its own.
    pub fn close(&mut self) {
        (self.open, self.has_answered, self.progress) = (Open::Nothing, false, None);
    }

    /// Keeps the tables for another position.
    pub fn leave_position(&mut self) {
        self.close();
        (self.owner, self.bytes_wanted) = (None, 0);
    }

    /// Works on a job, which must stay the same until [`close`](Self::close).
    pub fn step(&mut self, job: Job, workplace: Workplace<'_>, budget: &mut u32) -> Slice {
        let (owner, needs) = match job {
            Job::Piece(place, ..) => {
                let header =
                    workplace.position.part(place.part).ok_or(Error::InvalidPosition)?.header;
                (Owner::Part(place.part), MemoryNeeded::new(header.least_bytes, header.ample_bytes))
            }
            // Only the work tells how much a misère sum takes.
            Job::Misere(_) => (Owner::Whole, MemoryNeeded::new(0, u64::MAX)),
        };
        if needs.ample == 0 {
            return self.solve(
                job,
                Workplace { memory: &mut [], ..workplace },
                &mut { Contents::NOTHING },
                budget,
            );
        }
        let lent = workplace.memory.len() as u64;
        let mut workplace = workplace;
        if !self.hold_table(owner, needs, &mut workplace, budget) {
            return Ok(Poll::Pending);
        }
        let (mut contents, memory) = (self.slots.contents(), self.slots.memory(workplace.memory));
        let slice = self.solve(job, Workplace { memory, ..workplace }, &mut contents, budget);
        self.slots.record(contents);

        let is_short = matches!(slice, Err(Error::OutOfMemory | Error::StackFull));
        if is_short && !self.has_answered && needs.least < HOPELESS_BYTES && self.slots.widen() {
            self.close();
            return Ok(Poll::Pending);
        }
        if needs.least < HOPELESS_BYTES && (is_short || slice == Ok(Poll::Pending)) {
            let foreseen = if needs.ample == u64::MAX {
                0
            } else {
                self.slots.memory_beside_others(needs.ample)
            };
            let outgrown =
                if is_short || contents.is_cramped() { GROWTH.saturating_mul(lent + 1) } else { 0 };
            self.bytes_wanted = self.bytes_wanted.max(foreseen).max(outgrown);
        }
        slice
    }

    /// Claims the owner's table, and checks its key. Says whether that is done.
    fn hold_table(
        &mut self,
        owner: Owner,
        needs: MemoryNeeded,
        workplace: &mut Workplace<'_>,
        budget: &mut u32,
    ) -> bool {
        let (parts, mark) = (workplace.parts(owner), u32::from(owner == Owner::Whole));
        if self.owner.replace(owner) != Some(owner) {
            let fingerprint =
                parts.clone().fold(mark, |all, part| all.rotate_left(5) ^ part.header.fingerprint);
            let key_words = parts.clone().map(|part| part.ruleset.key().count()).sum::<usize>();
            self.slots.claim(workplace.memory.len(), fingerprint, 1 + key_words, needs);
        }
        let key = [mark.into()].into_iter().chain(parts.flat_map(|part| part.ruleset.key()));
        self.slots.check_key(workplace.memory, key, budget)
    }

    fn solve(
        &mut self,
        job: Job,
        workplace: Workplace<'_>,
        contents: &mut Contents,
        budget: &mut u32,
    ) -> Slice {
        let Workplace { position, overview, found, memory } = workplace;
        let quarter = memory.len() as u64 / 4;
        match job {
            Job::Piece(place, step, question) => {
                let piece = position.piece(place).ok_or(Error::InvalidPosition)?;
                let state = step.map_or(piece.state, |step| piece.state_after(step));
                with_rules!(piece.rules, N, rules => if !N::KNOWS_EVERY_NIMBER {
                    let stack = quarter.min(PIECE_STACK) as usize;
                    let start = (decode(state).ok_or(Error::InvalidPosition)?, question);
                    if let Some(slice) = self.run_own::<N>(rules, start, memory, contents, budget) {
                        return slice;
                    }
                    return in_own_frame(|| {
                        let solver = Solver::with_stack(N::game(rules), memory, stack);
                        self.run::<N, _>(solver, start, contents, budget, encode)
                    });
                });
                in_own_frame(|| {
                    let solver = Solver::new(Lookup(Formulas(piece.rules)), &mut []);
                    self.run::<Formulas<'_>, _>(solver, (state, question), contents, budget, |at| {
                        at
                    })
                })
            }
            Job::Misere(bag) => in_own_frame(|| {
                let stack = quarter.min(MIXED_STACK) as usize;
                let solver =
                    Solver::with_stack(Mixed::new(position, overview, found)?, memory, stack);
                let start = (bag, Question::Outcome(Convention::Misere));
                self.run::<Mixed<'_>, _>(solver, start, contents, budget, |(_, step)| step)
            }),
        }
    }

    /// Runs a slice of the open job, or else of a new one that starts with this question.
    fn run<Keeper: Pause<G::Position, G::Move>, G: Game>(
        &mut self,
        solver: Solver<'_, G>,
        (position, question): (G::Position, Question),
        contents: &mut Contents,
        budget: &mut u32,
        as_step: fn(G::Move) -> Step,
    ) -> Slice {
        let paused = Keeper::resume(core::mem::replace(&mut self.open, Open::Nothing));
        let is_new = paused.is_none();
        let mut solver = solver.resume(paused.unwrap_or(Suspended::idle(*contents)));
        if is_new {
            solver.start(position, question);
        }
        let result = solver.step_within(budget);
        self.progress = solver.progress();
        let paused = solver.suspend();
        (*contents, self.open) = (paused.contents(), Keeper::pause(paused));
        self.has_answered |= matches!(result, Ok(Poll::Ready(_)));
        with_steps(result, as_step)
    }

    /// Runs a slice of the game's own search, if it has one for this job.
    #[inline(always)]
    fn run_own<N: Notation>(
        &mut self,
        rules: N::Rules<'_>,
        (position, question): (N::Position, Question),
        memory: &mut [u8],
        contents: &mut Contents,
        budget: &mut u32,
    ) -> Option<Slice> {
        let mut search = OwnSearch {
            position,
            question,
            memory,
            is_new_memory: !*contents.has_table_mut(),
            is_new_question: !matches!(self.open, Open::Own),
            is_cramped: false,
        };
        let result = N::search(rules, &mut search, budget)?;
        // After an error, the memory may be only partly laid out.
        (self.open, *contents.has_table_mut()) = (Open::Own, result.is_ok());
        self.has_answered |= matches!(result, Ok(Poll::Ready(_)));
        if search.is_cramped {
            let wanted = memory_for(GROWTH.saturating_mul(search.memory.len() as u64));
            self.bytes_wanted = self.bytes_wanted.max(wanted);
        }
        Some(with_steps(result, encode))
    }
}

#[inline(always)]
fn with_steps<M>(result: Searched<M>, as_step: fn(M) -> Step) -> Slice {
    Ok(result?.map(|answer| match answer {
        Answer::Nimber(nimber) => Answer::Nimber(nimber),
        Answer::Outcome(outcome) => Answer::Outcome(outcome),
        Answer::Move(mv) => Answer::Move(mv.map(as_step)),
    }))
}

/// Keeps each game's solver out of its caller's stack frame, where they would add up.
#[inline(never)]
fn in_own_frame(work: impl FnOnce() -> Slice) -> Slice {
    work()
}
