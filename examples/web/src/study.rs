//! A typed position, answered fact by fact, the cheapest first.

use crate::event::Event;
use grundy::notation::{self, Move, Solver};
use grundy::{Answer, Convention, Error, Nimber, Outcome, Question};
use std::task::Poll;

const MOST_TEXT_BYTES: usize = 20_000;
/// Kept low for phones.
const MOST_MEMORY_BYTES: usize = 128 << 20;
const MOST_OPTIONS: usize = 1000;
/// Each option spells out a whole position, and the page has to lay them all out.
const MOST_LISTED_BYTES: usize = 200_000;
const SLICE_STEPS: u32 = 1 << 16;

#[derive(Clone, Copy)]
enum Stage {
    Echo,
    Outcome,
    Nimber,
    WinningMove,
    Option(Move),
    /// Every option is listed.
    Mex,
    CutShort,
    Done,
}

pub(crate) struct Study {
    solver: Solver<'static>,
    /// Kept while there is more memory to try it in.
    text: Option<String>,
    stage: Stage,
    has_nimber: bool,
    options: Vec<Nimber>,
    listed_bytes: usize,
}

/// The memory is never given back: the page ends the engine after each study.
fn new_solver(bytes: usize) -> Option<Solver<'static>> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes).ok()?;
    memory.resize(bytes, 0);
    Some(Solver::new(memory.leak()))
}

impl Study {
    pub fn open(text: &str) -> Result<Self, Event> {
        let refuse = |message: String, offset: usize| {
            let cut = (0..=offset).rev().find_map(|place| text.split_at_checked(place));
            let (before, after) = cut.unwrap_or(("", text));
            Event::BadInput { message, before: before.into(), after: after.into() }
        };
        if text.len() > MOST_TEXT_BYTES {
            return Err(refuse(
                format!("the page takes positions of at most {MOST_TEXT_BYTES} bytes"),
                MOST_TEXT_BYTES,
            ));
        }
        let misread = |error: notation::ParseError| refuse(error.to_string(), error.offset());
        let bytes = notation::bytes_needed(text).map_err(misread)?.min(MOST_MEMORY_BYTES);
        let mut solver = new_solver(bytes)
            .ok_or_else(|| Event::Error("the browser has too little memory".into()))?;
        solver.load(text).map_err(misread)?;
        let text = (bytes < MOST_MEMORY_BYTES).then(|| text.into());
        Ok(Self {
            solver,
            text,
            stage: Stage::Echo,
            has_nimber: false,
            options: Vec::new(),
            listed_bytes: 0,
        })
    }

    /// Moves on from a stage that is over, and puts the next one's question.
    fn advance(&mut self) {
        let option_after = |last| match self.solver.position().next_move(last) {
            None => Stage::Mex,
            Some(_)
                if self.options.len() == MOST_OPTIONS || self.listed_bytes > MOST_LISTED_BYTES =>
            {
                Stage::CutShort
            }
            Some(mv) => Stage::Option(mv),
        };
        self.stage = match self.stage {
            Stage::Echo => Stage::Outcome,
            Stage::Outcome => Stage::Nimber,
            Stage::Nimber => Stage::WinningMove,
            Stage::WinningMove if self.has_nimber => option_after(None),
            Stage::Option(mv) => option_after(Some(mv)),
            _ => Stage::Done,
        };
        self.ask();
    }

    /// Asks again with all the memory allowed, since the first amount is only advice for some
    /// games.
    fn retry(&mut self) -> Option<()> {
        let text = self.text.take()?;
        self.solver = new_solver(MOST_MEMORY_BYTES)?;
        self.solver.load(&text).ok()?;
        self.ask();
        Some(())
    }

    fn ask(&mut self) {
        match self.stage {
            Stage::Outcome => self.solver.start(Question::Outcome(Convention::Normal)),
            Stage::Nimber => self.solver.start(Question::Nimber),
            Stage::WinningMove => self.solver.start(Question::WinningMove(Convention::Normal)),
            Stage::Option(mv) => self.solver.start_option(mv),
            _ => {}
        }
    }

    /// One slice of the stage's work.
    fn work(&mut self) -> Result<Poll<Option<Event>>, Error> {
        Ok(Poll::Ready(match self.stage {
            Stage::Echo => Some(Event::Position(self.solver.position().to_string())),
            Stage::Mex => Some(self.mex()),
            Stage::CutShort => Some(Event::TooManyOptions(self.options.len())),
            _ => match self.solver.step(SLICE_STEPS)? {
                Poll::Pending => return Ok(Poll::Pending),
                Poll::Ready(answer) => self.tell(answer)?,
            },
        }))
    }

    fn tell(&mut self, answer: Answer<Move>) -> Result<Option<Event>, Error> {
        let position = self.solver.position();
        let spell = |mv| {
            Ok::<_, Error>((position.describe(mv)?.to_string(), position.after(mv)?.to_string()))
        };
        Ok(Some(match (answer, self.stage) {
            (Answer::Outcome(outcome), _) => Event::Lost(outcome == Outcome::P),
            (Answer::Nimber(nimber), Stage::Option(mv)) => {
                let (text, to) = spell(mv)?;
                self.options.push(nimber);
                self.listed_bytes += text.len() + to.len();
                Event::Option { text, to, nimber: nimber.to_string() }
            }
            (Answer::Nimber(nimber), _) => {
                self.has_nimber = true;
                Event::Nimber(nimber.to_string())
            }
            (Answer::Move(Some(mv)), _) => {
                let (text, to) = spell(mv)?;
                Event::WinningMove { text, to }
            }
            _ => return Ok(None),
        }))
    }

    fn mex(&mut self) -> Event {
        self.options.sort_unstable();
        self.options.dedup();
        Event::Mex {
            of: self.options.iter().map(Nimber::to_string).collect(),
            is: Nimber::mex(&self.options).to_string(),
        }
    }

    fn percent_done(&self) -> Option<u8> {
        let progress = self.solver.progress().filter(|progress| progress.total() != usize::MAX)?;
        (100 * progress.done() as u64).checked_div(progress.total() as u64)?.try_into().ok()
    }
}

impl Iterator for Study {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while !matches!(self.stage, Stage::Done) {
            let event = match self.work() {
                Ok(Poll::Pending) => return Some(Event::Progress(self.percent_done())),
                Ok(Poll::Ready(event)) => event,
                Err(Error::OutOfMemory | Error::StackFull) if self.retry().is_some() => continue,
                Err(error) => {
                    // A winning move can be within reach where the nimber is not.
                    if !matches!(self.stage, Stage::Nimber) {
                        self.stage = Stage::Done;
                    }
                    let limit =
                        format!(" (the page gives at most {} MiB)", MOST_MEMORY_BYTES >> 20);
                    Some(Event::Error(format!(
                        "{error}{}",
                        if error == Error::OutOfMemory { &limit } else { "" }
                    )))
                }
            };
            self.advance();
            if event.is_some() {
                return event;
            }
        }
        None
    }
}
