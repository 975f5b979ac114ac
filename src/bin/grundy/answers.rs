//! `value`, `solve`, `options` and `reply` for one position.

use crate::args::{self, Ask, Solve, When};
use crate::clock::{Bar, Clock};
use crate::draft::{Each, Text, print};
use crate::failure::Failure;
use crate::play::think;
use grundy::notation::{Move, Position, Solver};
use grundy::{Answer, Convention, Error, Nimber, Outcome, Progress, Question};
use rand_xoshiro::Xoshiro128PlusPlus;
use serde::Serialize;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::task::Poll;
use std::time::Duration;

const MOST_MOVES: usize = 1_000_000;
/// Where the winner is known without the nimber, `solve` sweeps at most this many positions for it,
/// or searches this long, or ten times as long as the winner took.
const NIMBER_SWEEP: usize = 1 << 23;
const NIMBER_SEARCH: Duration = Duration::from_secs(10);

pub struct Answerer<'a, 'm> {
    ask: &'a Ask,
    json: bool,
    solver: &'a mut Solver<'m>,
    rng: Option<Xoshiro128PlusPlus>,
}

#[derive(Serialize)]
struct Object<'a, Rest> {
    position: Text<Position<'a>>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize)]
struct Valued {
    nimber: u64,
}

#[derive(Serialize)]
struct Solved<Moves> {
    nimber: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Text<Outcome>>,
    moves: Moves,
}

#[derive(Serialize)]
struct Replied<'a> {
    #[serde(rename = "move")]
    words: Option<&'a str>,
    to: Option<&'a str>,
    proved: bool,
}

#[derive(Serialize)]
struct Shown {
    #[serde(rename = "move")]
    words: String,
    to: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u64>,
}

fn show(position: Position<'_>, (mv, nimber): (Move, Option<Nimber>)) -> Shown {
    const LEGAL: &str = "the solver gives only this position's moves";
    let (words, to) = (position.describe(mv).expect(LEGAL).to_string(), position.after(mv).expect(LEGAL).to_string());
    Shown { words, to, nimber: nimber.map(Nimber::get) }
}

fn too_many_moves() -> Failure {
    Failure::out_of_reach(format!("past the limit of {MOST_MOVES} listed moves; `solve` without --all gives one"))
}

impl<'a, 'm> Answerer<'a, 'm> {
    pub fn new(ask: &'a Ask, json: bool, solver: &'a mut Solver<'m>) -> Self {
        Self { ask, json, solver, rng: None }
    }

    pub fn answer(&mut self, text: &str, clock: &mut Clock) -> Result<(), Failure> {
        self.solver.load(text).map_err(|error| Failure::in_text(text, error))?;
        match self.ask {
            Ask::Value(_) => {
                let nimber = self.nimber(clock)?.get();
                print(clock, self.json, &self.object(Valued { nimber }), |out| writeln!(out, "{nimber}"))
            }
            Ask::Solve(solve) => self.solve(solve, clock),
            Ask::Options(_) => self.options(clock),
            Ask::Reply { opponent, .. } => self.reply(opponent, clock),
        }
    }

    fn object<Rest>(&self, rest: Rest) -> Object<'_, Rest> {
        Object { position: Text(self.solver.position()), rest }
    }

    fn finish(&mut self, clock: &mut Clock) -> Result<Answer<Move>, Failure> {
        clock.drive(|budget| (self.solver.step(budget), self.solver.progress()))
    }

    fn finish_nimber(&mut self, clock: &mut Clock) -> Result<Nimber, Failure> {
        Ok(self.finish(clock)?.nimber().ok_or(Error::Idle)?)
    }

    fn nimber(&mut self, clock: &mut Clock) -> Result<Nimber, Failure> {
        self.solver.start(Question::Nimber);
        self.finish_nimber(clock)
    }

    /// The nimber, unless it takes a long sweep, or more than these many slices of a search.
    fn cheap_nimber(&mut self, clock: &mut Clock, mut may_search: impl FnMut() -> bool) -> Option<Nimber> {
        self.solver.start(Question::Nimber);
        let answer = clock.drive(|budget| match (self.solver.step(budget), self.solver.progress()) {
            (Ok(Poll::Pending), progress)
                if progress.map_or_else(|| !may_search(), |sweep| sweep.total() > NIMBER_SWEEP) =>
            {
                (Err(Error::Stopped), None)
            }
            slice => slice,
        });
        answer.ok()?.nimber()
    }

    fn solve(&mut self, solve: &Solve, clock: &mut Clock) -> Result<(), Failure> {
        let convention = solve.ending.convention();
        let when = if convention == Convention::Misere { When::Never } else { solve.nimber };
        // A sweep for the nimber serves the moves too, so it goes first. A search builds on theirs, so it goes last.
        let mut nimber = if when == When::Never { None } else { self.cheap_nimber(clock, || false) };

        self.solver.start(if solve.all {
            Question::WinningMoves(convention)
        } else {
            Question::WinningMove(convention)
        });
        let mut moves = Vec::new();
        while (solve.all || moves.is_empty())
            && let Some(mv) = self.finish(clock)?.mv()
        {
            moves.push(mv);
            if moves.len() % 1024 == 0 {
                clock.check()?;
            } else if moves.len() > MOST_MOVES {
                return Err(too_many_moves());
            }
        }
        let is_over = self.solver.position().next_move(None).is_none();
        let is_won = !moves.is_empty() || (is_over && convention == Convention::Misere);

        let (start, allowance) = (std::time::Instant::now(), NIMBER_SEARCH.max(10 * clock.elapsed()));
        nimber = match when {
            When::Never => None,
            _ if !is_won => Some(Nimber::ZERO),
            When::Auto => nimber.or_else(|| self.cheap_nimber(clock, || start.elapsed() < allowance)),
            When::Always => nimber.or_else(|| self.nimber(clock).ok()),
        };

        let position = self.solver.position();
        let shown = || moves.iter().map(|&mv| show(position, (mv, None)));
        let outcome = if is_won { Outcome::N } else { Outcome::P };
        let solved = Solved { nimber: nimber.map(Nimber::get), outcome: Some(Text(outcome)), moves: Each(shown) };
        print(clock, self.json, &self.object(solved), |out| {
            let over = if is_over { "the game is over and " } else { "" };
            write!(out, "{position}: {over}the player to move {} ({outcome})", if is_won { "wins" } else { "loses" })?;
            match (nimber, when) {
                (Some(nimber), _) => writeln!(out, "; nimber {nimber}"),
                _ if convention == Convention::Misere => writeln!(out, " in misère play"),
                (_, When::Never) => writeln!(out),
                (_, When::Auto) => writeln!(out, "; the nimber is out of easy reach (see --nimber)"),
                (_, When::Always) => writeln!(out, "; the nimber is out of reach"),
            }?;
            shown().try_for_each(|Shown { words, to, .. }| writeln!(out, "  {words} -> {to}"))
        })
    }

    fn options(&mut self, clock: &mut Clock) -> Result<(), Failure> {
        let mut moves = Vec::new();
        for mv in self.solver.position().moves() {
            moves.push((mv, None));
            if moves.len() % 1024 == 0 {
                clock.check()?;
            } else if moves.len() > MOST_MOVES {
                return Err(too_many_moves());
            }
        }
        let nimber = self.nimber(clock)?;
        let (mut bar, count) = (Bar::default(), moves.len());
        for (index, (mv, option)) in moves.iter_mut().enumerate() {
            self.solver.start_option(*mv);
            *option = Some(self.finish_nimber(clock)?);
            if index >= 16 {
                clock.check()?;
            }
            bar.show(Some(Progress::new(index, count)), clock.elapsed());
        }
        drop(bar);

        let position = self.solver.position();
        let shown = || moves.iter().map(|&mv| show(position, mv));
        let solved = Solved { nimber: Some(nimber.get()), outcome: None, moves: Each(shown) };
        print(clock, self.json, &self.object(solved), |out| {
            writeln!(out, "{position} has {} move{}", moves.len(), if moves.len() == 1 { "" } else { "s" })?;
            let values = moves.iter().filter_map(|&(_, nimber)| nimber).collect::<BTreeSet<_>>();
            write_options(out, shown)?;
            let values: Vec<_> = values.iter().map(Nimber::to_string).collect();
            writeln!(out, "nimber = mex{{{}}} = {nimber}", values.join(", "))
        })
    }

    fn reply(&mut self, opponent: &args::Opponent, clock: &mut Clock) -> Result<(), Failure> {
        let rng = self.rng.get_or_insert_with(|| opponent.rng());
        let reply = think(self.solver, opponent.level(), opponent.ending.convention(), rng, clock);
        let shown = reply.map(|reply| show(self.solver.position(), (reply.mv, None)));
        let proved = reply.is_none_or(|reply| reply.is_proved());
        let (words, to) = shown.as_ref().map(|shown| (&*shown.words, &*shown.to)).unzip();
        print(clock, self.json, &self.object(Replied { words, to, proved }), |out| match words.zip(to) {
            Some((words, to)) => writeln!(out, "{words} -> {to}{}", if proved { "" } else { "  (not proved best)" }),
            None => writeln!(out, "the game is over"),
        })
    }
}

/// Lines up the columns by the first screenfuls.
fn write_options<I: Iterator<Item = Shown>>(out: &mut impl Write, shown: impl Fn() -> I) -> io::Result<()> {
    const WIDEST: usize = 60;
    let widths = shown().take(200).map(|shown| (shown.words.len().min(WIDEST), shown.to.len().min(WIDEST)));
    let (left, right) = widths.fold((0, 0), |(left, right), (words, to)| (words.max(left), to.max(right)));
    shown().try_for_each(|Shown { words, to, nimber }| {
        writeln!(out, "  {words:left$} -> {to:right$}  nimber {}", nimber.unwrap_or_default())
    })
}
