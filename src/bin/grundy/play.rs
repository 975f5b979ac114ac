//! A game in the terminal.

use crate::args::Play;
use crate::clock::Clock;
use crate::failure::Failure;
use crate::lines::Lines;
use crate::room;
use crate::solving::Solving;
use grundy::Convention;
use grundy::notation::Move;
use grundy::play::{Level, Verdict};
use rand_xoshiro::Xoshiro128PlusPlus;
use std::io::{self, Write};
use std::time::Duration;

const LISTED_MOVES: usize = 40;

const HELP: &str = "Type a move in words, or just its numbers. Also: hint, moves, undo, quit.";

struct Session<'a, 'm> {
    solver: &'a mut Solving<'m>,
    play: &'a Play,
    rng: Xoshiro128PlusPlus,
    timeout: Option<Duration>,
    /// The position at each of the human's earlier turns, each after a line feed.
    history: String,
    lines: Lines<io::StdinLock<'static>>,
}

enum Turn {
    Moved,
    Undone,
    Quit,
}

pub fn run(play: &Play, solver: &mut Solving<'_>, timeout: Option<Duration>) -> Result<(), Failure> {
    let lines = Lines::new(io::stdin().lock());
    let mut session = Session { solver, play, rng: play.opponent.rng(), timeout, history: String::new(), lines };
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

impl Session<'_, '_> {
    fn convention(&self) -> Convention {
        self.play.opponent.ending.convention()
    }

    fn load(&mut self, text: &str) -> Result<(), Failure> {
        self.solver.load(text)
    }

    fn make(&mut self, mv: Move) -> Result<Turn, Failure> {
        let after = room::string(self.solver.position().after(mv)?)?;
        self.load(&after).map(|()| Turn::Moved)
    }

    fn answer(&mut self, out: &mut impl Write) -> Result<Turn, Failure> {
        let (level, convention) = (self.play.opponent.level(), self.convention());
        let Some(reply) = self.solver.think(level, convention, &mut self.rng, &mut Clock::new(self.timeout))? else {
            return Ok(Turn::Quit);
        };
        writeln!(out, "My move: {}", self.solver.position().describe(reply.mv)?)?;
        self.make(reply.mv)
    }

    fn hint(&mut self, out: &mut impl Write) -> Result<(), Failure> {
        // Its own random numbers, so that a hint does not change a seeded game.
        let (convention, rng) = (self.convention(), &mut self.play.opponent.rng());
        if let Some(reply) = self.solver.think(Level::Perfect, convention, rng, &mut Clock::new(self.timeout))? {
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
            let Some(mut line) = self.lines.next(|| out.flush())? else {
                return Ok(writeln!(out).map(|()| Turn::Quit)?);
            };
            line.make_ascii_lowercase();
            match line.trim() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(Turn::Quit),
                "help" | "?" => writeln!(out, "{HELP}")?,
                "hint" | "h" => self.hint(out)?,
                "moves" | "m" => self.list_moves(out)?,
                "undo" | "u" => match self.history.rfind('\n') {
                    Some(end) => {
                        let earlier = room::string(&self.history[end + 1..])?;
                        self.history.truncate(end);
                        return self.load(&earlier).map(|()| Turn::Undone);
                    }
                    None => writeln!(out, "There is nothing to undo.")?,
                },
                words => match self.solver.position().parse_move(words) {
                    Ok(mv) => {
                        room::append(&mut self.history, format_args!("\n{}", self.solver.position()))?;
                        return self.make(mv);
                    }
                    Err(_) => writeln!(out, "That is not a legal move; `moves` lists them.")?,
                },
            }
        }
    }
}
