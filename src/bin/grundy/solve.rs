//! `solve`: the winner, the nimber and the winning moves.

use crate::args::{Solve, When};
use crate::clock::{BUDGET, Clock};
use crate::draft::{Draft, print};
use crate::explain::Explanation;
use crate::failure::Failure;
use crate::listing::{self, Limit, List};
use crate::quotients::{self, Sought};
use crate::solving::Solving;
use crate::value::Value;
use grundy::notation::{Move, Position, Solver};
use grundy::{Answer, Convention, Nimber, Outcome, Progress, Question};
use std::io::{self, Write};
use std::task::Poll;
use std::time::{Duration, Instant};

/// Where the winner is known without the nimber, `solve` sweeps at most this many positions for it,
/// or searches this long, or ten times as long as the winner took.
const NIMBER_SWEEP: usize = 1 << 23;
const NIMBER_SEARCH: Duration = Duration::from_secs(10);
/// More winning moves than this are not kept, but found again as they are written. So many come
/// only from formulas and tables, which give them cheaply.
const KEPT_MOVES: usize = 1 << 14;

enum Moves {
    Kept(Vec<Move>),
    /// With the first of them.
    TooManyToKeep(Move),
}

struct Solution {
    convention: Convention,
    is_over: bool,
    /// `None` in a draw.
    outcome: Option<Outcome>,
    value: Option<Value>,
    moves: Moves,
}

pub fn answer(
    solve: &Solve,
    json: bool,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let convention = solve.ending.convention(solving.position());
    let is_implied = solve.ending.is_implied(solving.position());
    let when = match convention {
        Convention::Misere => When::Never,
        _ if solve.explain => When::Always,
        _ => solve.nimber,
    };
    if convention == Convention::Misere {
        quotients::prepare(Sought::Winner, None, solving, clock)?;
    }
    let is_short = |sweep: Progress| sweep.total() <= NIMBER_SWEEP;
    // A sweep for the nimber serves the moves too, so it goes first. A search builds on theirs, so
    // it goes last.
    let swept = if when == When::Never {
        None
    } else {
        solving.value_while(clock, |sweep| sweep.is_some_and(is_short))?
    };

    let moves = if solve.all {
        let limit = Limit::new(&listing::text_of(solving.position())?);
        every_winning_move(convention, &limit, solving, clock)?
    } else {
        solving.solver.start(Question::WinningMove(convention));
        Moves::Kept(solving.finish(clock)?.mv().into_iter().collect())
    };
    let is_over = solving.position().next_move(None).is_none();
    let first = match &moves {
        Moves::Kept(moves) => moves.first().copied(),
        Moves::TooManyToKeep(first) => Some(*first),
    };
    let is_won = first.is_some() || (is_over && convention == Convention::Misere);
    let is_drawn = !is_won && solving.is_drawn(convention, clock)?;

    let value = match when {
        When::Never => None,
        _ if !is_won && !is_drawn => Some(Value::Finite(Nimber::ZERO)),
        _ if swept.is_some() => swept,
        When::Auto => {
            let deadline = Instant::now() + NIMBER_SEARCH.max(10 * clock.elapsed());
            solving.value_while(clock, |sweep| {
                sweep.map_or_else(|| Instant::now() < deadline, is_short)
            })?
        }
        When::Always => solving.value_while(clock, |_| true)?,
    };

    let outcome = (!is_drawn).then_some(if is_won { Outcome::N } else { Outcome::P });
    let solution = Solution { convention, is_over, outcome, value, moves };
    let explanation =
        solve.explain.then(|| Explanation::new(convention, first, solving, clock)).transpose()?;
    print(clock, |out| {
        if json {
            listing::open_object(out, solving.position(), solution.value.as_ref())?;
            write!(out, r#","outcome":"{}""#, letter(outcome))?;
            if is_implied {
                write!(out, r#","convention":"misere""#)?;
            }
            explanation.iter().try_for_each(|it| it.write_fields(out))?;
            let list = List::open_json(out)?;
            return solution.write_moves(out, list, &mut solving.solver);
        }
        solution.write_verdict(out, solving.position(), when)?;
        solution.write_moves(out, List::PLAIN_LINES, &mut solving.solver)?;
        if is_implied {
            writeln!(
                out,
                "note: by this game's rules the last mover loses; --normal turns that round"
            )?;
        }
        Ok(explanation.iter().try_for_each(|it| it.write(out))?)
    })
}

/// The outcome's letter, or that of a draw.
pub fn letter(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("D", |outcome| if outcome == Outcome::N { "N" } else { "P" })
}

fn every_winning_move(
    convention: Convention,
    limit: &Limit,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<Moves, Failure> {
    solving.solver.start(Question::WinningMoves(convention));
    let (mut kept, mut count) = (Vec::new(), 0);
    while let Some(mv) = solving.finish(clock)?.mv() {
        count += 1;
        limit.check(count)?;
        clock.check_list(count)?;
        if count <= KEPT_MOVES {
            kept.push(mv);
        }
    }
    Ok(if count <= KEPT_MOVES { Moves::Kept(kept) } else { Moves::TooManyToKeep(kept[0]) })
}

impl Solution {
    fn write_verdict(
        &self,
        out: &mut impl Write,
        position: &Position,
        when: When,
    ) -> io::Result<()> {
        let over = if self.is_over { "the game is over and " } else { "" };
        let verdict = match self.outcome {
            Some(Outcome::N) => "the player to move wins",
            Some(Outcome::P) => "the player to move loses",
            None => "neither player can force a win",
        };
        write!(out, "{position}: {over}{verdict} ({})", letter(self.outcome))?;
        match (&self.value, when) {
            (Some(value), _) => writeln!(out, "; {}", value.named()),
            _ if self.convention == Convention::Misere => writeln!(out, " in misère play"),
            (_, When::Never) => writeln!(out),
            (_, When::Auto) => writeln!(out, "; the nimber is out of easy reach (see --nimber)"),
            (_, When::Always) => writeln!(out, "; the nimber is out of reach"),
        }
    }

    fn write_moves(
        &self,
        out: &mut Draft<'_>,
        mut list: List,
        solver: &mut Solver,
    ) -> Result<(), Failure> {
        if let Moves::Kept(moves) = &self.moves {
            moves.iter().try_for_each(|&mv| list.write(out, solver.position(), mv, None))?;
            return list.close(out);
        }
        solver.start(Question::WinningMoves(self.convention));
        loop {
            match solver.step(BUDGET)?.map(Answer::mv) {
                Poll::Pending => out.check_time()?,
                Poll::Ready(Some(mv)) => list.write(out, solver.position(), mv, None)?,
                Poll::Ready(None) => return list.close(out),
            }
        }
    }
}
