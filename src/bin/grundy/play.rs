//! A game in the terminal.

use crate::args::Play;
use crate::clock::Clock;
use crate::failure::Failure;
use crate::lines::Lines;
use grundy::Convention;
use grundy::notation::{Move, Opponent, Solver};
use grundy::play::{Level, Reply, Verdict};
use rand_core::Rng;
use std::io::{self, Write};
use std::time::Duration;

/// With no `--timeout`, the opponent then plays the best move that it has seen.
const THINKING_TIME: Duration = Duration::from_secs(10);
const LISTED_MOVES: usize = 40;

const HELP: &str = "Type a move in words, or just its numbers. Also: hint, moves, undo, quit.";

/// The opponent's move; `None` if the game is over.
pub fn think(
    solver: &mut Solver<'_>,
    level: Level,
    convention: Convention,
    rng: &mut impl Rng,
    clock: &mut Clock,
) -> Option<Reply<Move>> {
    let mut opponent = Opponent::start(solver, level, convention, rng);
    let (start, limit) = (std::time::Instant::now(), if clock.has_timeout() { Duration::MAX } else { THINKING_TIME });
    let reply = clock.drive(|budget| match opponent.step(solver, budget) {
        poll if poll.is_pending() && start.elapsed() > limit => (Err(grundy::Error::Stopped), None),
        poll => (Ok(poll), solver.progress()),
    });
    reply.unwrap_or_else(|_| opponent.best_so_far())
}

struct Session<'a, 'm, R> {
    solver: &'a mut Solver<'m>,
    play: &'a Play,
    rng: R,
    timeout: Option<Duration>,
    /// The position at each of the human's earlier turns.
    history: Vec<String>,
    lines: Lines<io::StdinLock<'static>>,
}

enum Turn {
    Moved,
    Undone,
    Quit,
}

pub fn run(play: &Play, solver: &mut Solver<'_>, timeout: Option<Duration>) -> Result<(), Failure> {
    let lines = Lines::new(io::stdin().lock());
    let mut session = Session { solver, play, rng: play.opponent.rng(), timeout, history: Vec::new(), lines };
    session.load(&play.position.join(" "))?;
    let (out, is_misere) = (&mut io::stdout(), session.convention() == Convention::Misere);
    writeln!(out, "Whoever moves last {}. {HELP}", if is_misere { "loses" } else { "wins" })?;
    let mut is_humans_turn = !play.second;
    loop {
        write!(out, "\n{}", session.solver.position().picture())?;
        if session.solver.position().next_move(None).is_none() {
            let winner = if is_humans_turn == is_misere { "You win!" } else { "I win." };
            return Ok(writeln!(out, "No move is left. {winner}")?);
        }
        match if is_humans_turn { session.ask_human(out)? } else { session.answer(out)? } {
            Turn::Moved => is_humans_turn = !is_humans_turn,
            Turn::Undone => {}
            Turn::Quit => return Ok(()),
        }
    }
}

impl<R: Rng> Session<'_, '_, R> {
    fn convention(&self) -> Convention {
        self.play.opponent.ending.convention()
    }

    fn load(&mut self, text: &str) -> Result<(), Failure> {
        self.solver.load(text).map_err(|error| Failure::in_text(text, error))
    }

    fn make(&mut self, mv: Move) -> Result<Turn, Failure> {
        let after = self.solver.position().after(mv)?.to_string();
        self.load(&after).map(|()| Turn::Moved)
    }

    fn answer(&mut self, out: &mut impl Write) -> Result<Turn, Failure> {
        let (level, convention) = (self.play.opponent.level(), self.convention());
        let Some(reply) = think(self.solver, level, convention, &mut self.rng, &mut Clock::new(self.timeout)) else {
            return Ok(Turn::Quit);
        };
        writeln!(out, "My move: {}", self.solver.position().describe(reply.mv)?)?;
        self.make(reply.mv)
    }

    fn hint(&mut self, out: &mut impl Write) -> Result<(), Failure> {
        // Its own random numbers, so that a hint does not change a seeded game.
        let (convention, rng) = (self.convention(), &mut self.play.opponent.rng());
        if let Some(reply) = think(self.solver, Level::Perfect, convention, rng, &mut Clock::new(self.timeout)) {
            let verdict = match reply.verdict {
                Verdict::Winning => "this wins",
                Verdict::Lost => "every move loses to best play, but this holds out",
                Verdict::Unproved => "the position is too large to be sure, but try this",
            };
            writeln!(out, "Hint: {verdict}: {}", self.solver.position().describe(reply.mv)?)?;
        }
        Ok(())
    }

    fn list_moves(&self, out: &mut impl Write) -> Result<(), Failure> {
        let position = self.solver.position();
        for mv in position.moves().take(LISTED_MOVES) {
            writeln!(out, "  {}", position.describe(mv)?)?;
        }
        Ok(position.moves().nth(LISTED_MOVES).map_or(Ok(()), |_| writeln!(out, "  and more"))?)
    }

    fn ask_human(&mut self, out: &mut impl Write) -> Result<Turn, Failure> {
        let position = self.solver.position();
        let example =
            position.next_move(None).map(|mv| position.describe(mv)).transpose()?.map(|words| words.to_string());
        loop {
            write!(out, "Your move (such as \"{}\"): ", example.as_deref().unwrap_or_default())?;
            let Some(line) = self.lines.next(|| out.flush())? else {
                return Ok(writeln!(out).map(|()| Turn::Quit)?);
            };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(Turn::Quit),
                "help" | "?" => writeln!(out, "{HELP}")?,
                "hint" | "h" => self.hint(out)?,
                "moves" | "m" => self.list_moves(out)?,
                "undo" | "u" => match self.history.pop() {
                    Some(earlier) => return self.load(&earlier).map(|()| Turn::Undone),
                    None => writeln!(out, "There is nothing to undo.")?,
                },
                words => match self.solver.position().parse_move(words) {
                    Ok(mv) => {
                        self.history.push(self.solver.position().to_string());
                        return self.make(mv);
                    }
                    Err(_) => writeln!(out, "That is not a legal move; `moves` lists them.")?,
                },
            }
        }
    }
}
