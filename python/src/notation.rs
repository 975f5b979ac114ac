//! Positions and games in the notation.

use crate::errors::{bad_input, in_text, out_of_reach};
use crate::pace::{Pace, convention};
use crate::positions::MOST_BYTES;
use grundy::analysis::{Analysis, Report};
use grundy::build::{HeapQuotientFinder, QuotientLimit};
use grundy::notation::{self, Move, Ruleset, Solver};
use grundy::{Answer, Convention, Error, Nimber, Outcome, Question};
use pyo3::prelude::*;
use std::cell::Cell;
use std::time::{Duration, Instant};

const QUOTIENT_BYTES: usize = 256 << 20;
const MOST_MOVES: usize = 1_000_000;
/// A report's lists are cut to so many items, and its lost heaps at this one.
const LISTED: usize = 100_000;
const LAST_LISTED_HEAP: u64 = 1 << 24;

thread_local! {
    /// It keeps the tables of the last few games.
    static SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
    static FINDER: Cell<Option<HeapQuotientFinder>> = const { Cell::new(None) };
}

pub fn parse(text: &str) -> PyResult<notation::Position> {
    text.parse().map_err(|error| in_text(text, error))
}

struct Asking<'a> {
    solver: Solver,
    pace: &'a mut Pace,
}

impl Asking<'_> {
    /// The open question's next answer; `None` in a draw, or if the value is infinite.
    fn finish(&mut self) -> PyResult<Option<Answer<Move>>> {
        match self.pace.drive(None, |budget| self.solver.step(budget)) {
            Err(Error::Drawn | Error::InfiniteValue) => Ok(None),
            answer => answer.map(Some).map_err(out_of_reach),
        }
    }

    fn ask(&mut self, question: Question) -> PyResult<Option<Answer<Move>>> {
        if question.convention() == Convention::Misere {
            self.seek_quotient(|solver| solver.start(Question::Outcome(Convention::Misere)), 1);
        }
        self.solver.start(question);
        self.finish()
    }

    /// The search and the finder of a quotient take turns of doubling length, until one is done.
    fn seek_quotient(&mut self, start: fn(&mut Solver), last_nim_heap: u64) {
        let wanted = self.solver.wanted_quotient().filter(|wanted| !wanted.is_ready_made);
        let Some(wanted) = wanted.filter(|wanted| wanted.last_nim_heap < 32) else { return };
        let nim = (wanted.last_nim_heap.max(last_nim_heap) + 1).next_power_of_two() - 1;
        let kept = FINDER.take().filter(|finder| nim == 1 && finder.rules() == wanted.rules);
        let mut finder =
            kept.unwrap_or_else(|| HeapQuotientFinder::with_nim_heaps(wanted.rules, nim as u8));
        finder.limit_memory(QUOTIENT_BYTES);
        let (last_heap, mut turn, mut searched) =
            (wanted.last_heap, Duration::from_millis(1), Err(Error::Stopped));
        start(&mut self.solver);
        while self.pace.goes_on() {
            if searched == Err(Error::Stopped) {
                searched =
                    self.pace.drive(Some(Instant::now() + turn), |budget| self.solver.step(budget));
            }
            let end = Instant::now() + turn;
            match finder.find_while(last_heap, || {
                searched.is_err() && Instant::now() < end && self.pace.goes_on()
            }) {
                Err(error) if error.limit == QuotientLimit::Stopped && searched.is_err() => {
                    turn *= 2
                }
                Err(_) => break,
                Ok(found) => {
                    self.solver.use_quotient(found.bytes()).expect("it is this game's");
                    break;
                }
            }
        }
        FINDER.set((nim == 1).then_some(finder));
    }

    /// A move in words, and the position that it leaves.
    fn worded(&self, mv: Move) -> PyResult<(String, String)> {
        let position = self.solver.position();
        let [words, left] = [
            position.describe(mv).map(|it| it.to_string()),
            position.after(mv).map(|it| it.to_string()),
        ];
        Ok((words.map_err(out_of_reach)?, left.map_err(out_of_reach)?))
    }
}

fn too_many_moves() -> PyErr {
    out_of_reach(format!("there are more than the limit of {MOST_MOVES} moves to list"))
}

/// A position's text. Each question reads it anew, since the library's own type stays on one thread.
#[pyclass(frozen, module = "grundy._core")]
pub struct Position {
    #[pyo3(get)]
    text: String,
    #[pyo3(get)]
    misere: bool,
    timeout: f64,
}

impl Position {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Asking<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        Pace::run(py, self.timeout, |pace| {
            let position = parse(&self.text)?;
            let mut asking =
                Asking { solver: SOLVER.take().unwrap_or_else(|| Solver::new(MOST_BYTES)), pace };
            asking.solver.set_position(position);
            let answer = work(&mut asking);
            SOLVER.set(Some(asking.solver));
            answer
        })
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: String, misere: Option<bool>, timeout: f64) -> PyResult<Self> {
        let misere = misere.unwrap_or(parse(&text)?.convention() == Convention::Misere);
        Ok(Self { text, misere, timeout })
    }

    fn outcome(&self, py: Python<'_>) -> PyResult<&'static str> {
        let answer =
            self.with(py, |asking| asking.ask(Question::Outcome(convention(self.misere))))?;
        Ok(answer
            .and_then(Answer::outcome)
            .map_or("D", |it| if it == Outcome::N { "N" } else { "P" }))
    }

    fn nimber(&self, py: Python<'_>) -> PyResult<Option<u64>> {
        self.with(py, |asking| {
            Ok(asking.ask(Question::Nimber)?.and_then(Answer::nimber).map(Nimber::get))
        })
    }

    fn misere_value(&self, py: Python<'_>) -> PyResult<Option<u64>> {
        self.with(py, |asking| {
            if asking.solver.position().has_cycles() {
                return Err(bad_input("a game with cycles has no misère value"));
            }
            asking.seek_quotient(Solver::start_misere_value, 7);
            asking.solver.start_misere_value();
            Ok(asking.finish()?.and_then(Answer::nimber).map(Nimber::get))
        })
    }

    fn remoteness(&self, py: Python<'_>) -> PyResult<Option<u32>> {
        self.with(py, |asking| {
            asking.solver.start_remoteness(convention(self.misere));
            Ok(asking.finish()?.and_then(Answer::remoteness).and_then(|it| it.moves()))
        })
    }

    fn winning_moves(&self, py: Python<'_>, wants_all: bool) -> PyResult<Vec<(String, String)>> {
        self.with(py, |asking| {
            let question = if wants_all { Question::WinningMoves } else { Question::WinningMove };
            let (mut answer, mut moves) =
                (asking.ask(question(convention(self.misere)))?, Vec::new());
            while let Some(mv) = answer.and_then(Answer::mv) {
                (moves.len() < MOST_MOVES).then_some(()).ok_or_else(too_many_moves)?;
                moves.push(asking.worded(mv)?);
                answer = if wants_all { asking.finish()? } else { None };
            }
            Ok(moves)
        })
    }

    fn options(&self, py: Python<'_>) -> PyResult<Vec<(String, String)>> {
        self.with(py, |asking| {
            let moves = Vec::from_iter(asking.solver.position().moves().take(MOST_MOVES + 1));
            (moves.len() <= MOST_MOVES).then_some(()).ok_or_else(too_many_moves)?;
            moves
                .into_iter()
                .map_while(|mv| asking.pace.goes_on().then(|| asking.worded(mv)))
                .collect()
        })
    }

    fn spectrum(&self, py: Python<'_>) -> PyResult<Spectrum> {
        Pace::run(py, self.timeout, |pace| {
            let spectrum = parse(&self.text)?.spectrum(QUOTIENT_BYTES, &mut |_| pace.goes_on());
            spectrum.map(|it| (it.counts, it.records, it.growth)).map_err(out_of_reach)
        })
    }
}

/// The counts, the records and the growth.
type Spectrum = (Vec<u128>, Vec<(usize, String)>, Vec<usize>);

/// `None` if it is not a game on single heaps.
fn sweep(game: &str, last: u64, pace: &mut Pace) -> PyResult<Option<Report>> {
    let rules: Ruleset = game.parse().map_err(|error| in_text(game, error))?;
    let mut analysis = match (rules.heap_rules(), rules.breaking_rules()) {
        (Some(rules), _) => Analysis::new(rules, last, MOST_BYTES),
        (_, Some(rules)) => Analysis::of_breaking(rules, last, MOST_BYTES),
        _ => return Ok((rules.listing().name() == "nim").then_some(Report::of_nim(last))),
    };
    pace.drive(None, |budget| analysis.step(budget))
        .and_then(|()| analysis.finish())
        .map(Some)
        .map_err(out_of_reach)
}

#[pyfunction]
pub fn heap_nimbers(
    py: Python<'_>,
    game: &str,
    heaps: Vec<u64>,
    timeout: f64,
) -> PyResult<Option<Vec<u64>>> {
    Pace::run(py, timeout, |pace| {
        let report = sweep(game, heaps.iter().copied().max().unwrap_or(0), pace)?;
        Ok(report.and_then(|report| {
            heaps.iter().map(|&heap| report.nimber(heap).map(Nimber::get)).collect()
        }))
    })
}

/// Any preperiod and period, the records, the counts, and the lost heaps.
type Findings = (Option<(usize, usize)>, u64, Vec<(u64, u64)>, Vec<u128>, Vec<u64>);

#[pyfunction]
pub fn analyze(py: Python<'_>, game: &str, last: u64, timeout: f64) -> PyResult<Findings> {
    Pace::run(py, timeout, |pace| {
        let report = sweep(game, last, pace)?;
        let report = report.ok_or_else(|| {
            bad_input(format!("{game} is not a game on single heaps, such as kayles"))
        })?;
        Ok((
            report.period().map(|period| (period.preperiod(), period.length())),
            report.largest().get(),
            report.records().take(LISTED).map(|(heap, nimber)| (heap, nimber.get())).collect(),
            (0..=report.largest().get())
                .take(LISTED)
                .map(|nimber| report.count(Nimber::new(nimber)))
                .collect(),
            report
                .losing_heaps()
                .take_while(|&heap| heap <= LAST_LISTED_HEAP)
                .take(LISTED)
                .collect(),
        ))
    })
}

/// The order, the lost elements, any preperiod and period, each heap's element, and the lost heaps.
type Quotient = (usize, usize, Option<(usize, usize)>, Vec<usize>, Vec<u64>);

#[pyfunction]
pub fn quotient(py: Python<'_>, game: &str, last: u64, timeout: f64) -> PyResult<Quotient> {
    Pace::run(py, timeout, |pace| {
        let rules: Ruleset = game.parse().map_err(|error| in_text(game, error))?;
        let refusal =
            || bad_input(format!("{game} is not an octal game or a finite subtraction game"));
        let mut finder = HeapQuotientFinder::new(rules.heap_rules().ok_or_else(refusal)?);
        finder.limit_memory(QUOTIENT_BYTES);
        let found = finder.find_while(last, || pace.goes_on()).map_err(out_of_reach)?;
        let table = found.get();
        let period = table.period().map(|period| (period.preperiod(), period.length()));
        let heaps = 0..=period.map_or(last, |(preperiod, length)| (preperiod + length - 1) as u64);
        Ok((
            table.quotient().order(),
            table.quotient().losing_elements(),
            period,
            heaps.clone().map_while(|heap| Some(table.element(heap)?.index())).collect(),
            heaps.filter(|&heap| table.outcome(&[heap]) == Some(Outcome::P)).collect(),
        ))
    })
}

#[pyfunction]
pub fn games() -> Vec<(&'static str, &'static str, &'static str)> {
    notation::games().map(|game| (game.name(), game.rules(), game.example())).collect()
}
