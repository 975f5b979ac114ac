//! A typed position, answered fact by fact, the cheapest first.

use crate::event::Event;
use grundy::notation::{Move, Position, Solver};
use grundy::{Answer, Convention, Error, Nimber, Outcome, Question};
use serde::Deserialize;
use std::task::Poll;

const MOST_TEXT_BYTES: usize = 20_000;
/// Kept low for phones.
const MOST_MEMORY_BYTES: usize = 128 << 20;
const MOST_OPTIONS: usize = 1000;
/// Each option spells out a whole position, and the page has to lay them all out.
const MOST_LISTED_BYTES: usize = 200_000;
const SLICE_STEPS: u32 = 1 << 16;

#[derive(Deserialize)]
pub(crate) struct Request {
    text: String,
    misere: bool,
    /// How many bytes at the end may be punctuation that followed a link.
    doubtful: usize,
}

#[derive(Clone, Copy)]
enum Stage {
    Echo,
    Outcome,
    Nimber,
    WinningMove,
    Working,
    /// The index of one of the listed options.
    Option(usize),
    /// Every option is listed.
    Mex,
    CutShort,
    Done,
}

struct Listed {
    mv: Move,
    text: String,
    to: String,
}

pub(crate) struct Study {
    solver: Solver,
    text: String,
    convention: Convention,
    stage: Stage,
    options: Vec<Listed>,
    is_cut_short: bool,
    win: Option<Move>,
    /// Then its value is no mex.
    is_infinite: bool,
    /// Those of the options so far; `None` until the position's own is known.
    nimbers: Option<Vec<Nimber>>,
}

fn refuse(text: &str, message: String, offset: usize) -> Event {
    let cut = (0..=offset).rev().find_map(|place| text.split_at_checked(place));
    let (before, after) = cut.unwrap_or(("", text));
    Event::BadInput { message, before: before.into(), after: after.into() }
}

fn spell(position: &Position, mv: Move) -> Result<Listed, Error> {
    Ok(Listed { mv, text: position.describe(mv)?.to_string(), to: position.after(mv)?.to_string() })
}

impl Study {
    pub fn open(Request { mut text, misere, doubtful }: Request) -> Result<Self, Event> {
        if text.len() > MOST_TEXT_BYTES {
            let message = format!("the page takes positions of at most {MOST_TEXT_BYTES} bytes");
            return Err(refuse(&text, message, MOST_TEXT_BYTES));
        }
        let reads =
            |&end: &usize| text.get(..end).is_some_and(|text| text.parse::<Position>().is_ok());
        let end = (text.len().saturating_sub(doubtful)..=text.len()).rfind(reads);
        text.truncate(end.unwrap_or(text.len()));

        let mut solver = Solver::new(MOST_MEMORY_BYTES);
        solver.load(&text).map_err(|error| refuse(&text, error.to_string(), error.offset()))?;
        Ok(Self {
            solver,
            text,
            convention: if misere { Convention::Misere } else { Convention::Normal },
            stage: Stage::Echo,
            options: Vec::new(),
            is_cut_short: false,
            win: None,
            is_infinite: false,
            nimbers: None,
        })
    }

    fn list_options(&mut self) -> Result<(), Error> {
        let (position, mut bytes) = (self.solver.position(), 0);
        for mv in position.moves() {
            self.is_cut_short = self.options.len() == MOST_OPTIONS || bytes > MOST_LISTED_BYTES;
            if self.is_cut_short {
                break;
            }
            let option = spell(position, mv)?;
            bytes += option.text.len() + option.to.len();
            self.options.push(option);
        }
        Ok(())
    }

    /// Moves on from a stage that is over, and puts the next one's question.
    fn advance(&mut self) {
        let (is_misere, has_nimber) =
            (self.convention == Convention::Misere, self.nimbers.is_some());
        let option = |index| match index < self.options.len() {
            true => Stage::Option(index),
            false if self.is_cut_short => Stage::CutShort,
            false if has_nimber => Stage::Mex,
            false => Stage::Done,
        };
        self.stage = match self.stage {
            Stage::Echo => Stage::Outcome,
            Stage::Outcome if is_misere => Stage::WinningMove,
            Stage::Outcome => Stage::Nimber,
            Stage::Nimber => Stage::WinningMove,
            Stage::WinningMove if has_nimber => Stage::Working,
            Stage::WinningMove if is_misere => option(0),
            Stage::Working => option(0),
            Stage::Option(index) => option(index + 1),
            _ => Stage::Done,
        };
        self.ask();
    }

    fn ask(&mut self) {
        match self.stage {
            Stage::Outcome => self.solver.start(Question::Outcome(self.convention)),
            Stage::Nimber => self.solver.start(Question::Nimber),
            Stage::WinningMove => self.solver.start(Question::WinningMove(self.convention)),
            Stage::Option(index) if self.convention == Convention::Normal => {
                self.solver.start_option(self.options[index].mv);
            }
            // Options have no misère question of their own. A solver that fails to load one is
            // left with no position, and its next step says so.
            Stage::Option(index) => {
                let _ = self.solver.load(&self.options[index].to);
                self.solver.start(Question::Outcome(Convention::Misere));
            }
            _ => {}
        }
    }

    /// One slice of the stage's work.
    fn work(&mut self) -> Result<Poll<Option<Event>>, Error> {
        Ok(Poll::Ready(match self.stage {
            Stage::Echo => Some(self.echo()?),
            Stage::Working => self.working(),
            Stage::Mex => self.mex(),
            Stage::CutShort => Some(Event::TooManyOptions(self.options.len())),
            _ => match self.solver.step(SLICE_STEPS) {
                Err(error @ (Error::Drawn | Error::InfiniteValue)) => {
                    Some(self.tell_endless(error))
                }
                Err(error) => return Err(error),
                Ok(Poll::Pending) => return Ok(Poll::Pending),
                Ok(Poll::Ready(answer)) => self.tell(answer)?,
            },
        }))
    }

    fn echo(&mut self) -> Result<Event, Error> {
        self.list_options()?;
        let position = self.solver.position();
        Ok(Event::Position {
            read: self.text.clone(),
            printed: position.to_string(),
            is_over: self.options.is_empty(),
            is_usually_misere: position.convention() == Convention::Misere,
        })
    }

    fn tell(&mut self, answer: Answer<Move>) -> Result<Option<Event>, Error> {
        Ok(Some(match (answer, self.stage) {
            (_, Stage::Option(index)) => {
                let (Listed { text, to, .. }, nimber) = (&self.options[index], answer.nimber());
                if let Some(nimbers) = &mut self.nimbers {
                    nimbers.extend(nimber);
                }
                Event::Option {
                    text: text.clone(),
                    to: to.clone(),
                    nimber: nimber.map(|nimber| nimber.to_string()),
                    wins: nimber.map(Nimber::outcome).or(answer.outcome()) == Some(Outcome::P),
                }
            }
            (Answer::Outcome(outcome), _) => Event::Lost(outcome == Outcome::P),
            (Answer::Nimber(nimber), _) => {
                self.nimbers = Some(Vec::new());
                Event::Nimber(nimber.to_string())
            }
            (Answer::Move(Some(mv)), _) => {
                self.win = Some(mv);
                let Listed { text, to, .. } = spell(self.solver.position(), mv)?;
                Event::WinningMove { text, to }
            }
            _ => return Ok(None),
        }))
    }

    /// For a position or an option that is drawn, or has no finite value.
    fn tell_endless(&mut self, error: Error) -> Event {
        let exits = Vec::from_iter(self.solver.exits().iter().map(Nimber::to_string));
        let value = if error == Error::Drawn {
            "draws".into()
        } else {
            format!("inf({})", exits.join(","))
        };
        match self.stage {
            Stage::Option(index) => {
                let Listed { text, to, .. } = &self.options[index];
                Event::Option {
                    text: text.clone(),
                    to: to.clone(),
                    nimber: Some(value),
                    wins: false,
                }
            }
            Stage::Nimber => {
                (self.nimbers, self.is_infinite) = (Some(Vec::new()), true);
                Event::Nimber(value)
            }
            _ => Event::Drawn(()),
        }
    }

    /// For a sum, in normal play.
    fn working(&self) -> Option<Event> {
        let working = self.solver.working(self.convention, self.win.map(|mv| (mv, Nimber::ZERO)));
        working.filter(|it| it.pieces.len() > 1).map(|working| Event::Working {
            columns: working.columns().to_string(),
            reason: working.reason().to_string(),
        })
    }

    fn mex(&mut self) -> Option<Event> {
        let mut nimbers = self.nimbers.take().filter(|_| !self.is_infinite)?;
        nimbers.sort_unstable();
        nimbers.dedup();
        Some(Event::Mex {
            of: nimbers.iter().map(Nimber::to_string).collect(),
            is: Nimber::mex(&nimbers).to_string(),
        })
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
                Err(error) => {
                    let limit =
                        format!(" (the page gives at most {} MiB)", MOST_MEMORY_BYTES >> 20);
                    let cause =
                        format!("{error}{}", if error == Error::OutOfMemory { &limit } else { "" });
                    // A winning move can be within reach where the nimber is not.
                    if matches!(self.stage, Stage::Nimber) {
                        Some(Event::NoNimber(cause))
                    } else {
                        self.stage = Stage::Done;
                        Some(Event::Error(cause))
                    }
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
