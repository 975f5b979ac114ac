//! A game in the terminal.

use crate::args::Play;
use crate::clock::Clock;
use crate::failure::Failure;
use crate::lines::Lines;
use crate::room;
use crate::solving::Solving;
use grundy::Convention;
use grundy::notation::{Move, Position};
use grundy::play::{Level, Verdict};
use rand_xoshiro::Xoshiro128PlusPlus;
use std::io::{self, Write};

const LISTED_MOVES: usize = 40;

const HELP: &str = "Type a move in words, or just its numbers. Also: hint, moves, undo, quit.";

struct Session<'a> {
    play: &'a Play,
    rng: Xoshiro128PlusPlus,
    clock: &'a mut Clock,
    /// Opened at the first question, since that waits for input.
    lines: Option<Lines>,
    position: String,
    /// The position at each of the human's earlier turns, each after a line feed.
    history: String,
    convention: Convention,
    is_humans_turn: bool,
}

/// What comes next.
#[derive(Clone, Copy)]
enum Stage {
    /// Loads and draws the position.
    Show,
    AskHuman,
    Hint,
    Reply,
    End,
}

pub fn run(play: &Play, solving: &mut Solving, clock: &mut Clock) -> Result<(), Failure> {
    let (position, out) = (play.position.join(" "), &mut io::stdout());
    solving.load(&position, clock)?;
    let mut session = Session {
        play,
        rng: play.opponent.rng(),
        clock,
        lines: None,
        position,
        history: String::new(),
        convention: play.opponent.ending.convention(solving.position()),
        is_humans_turn: !play.second,
    };
    let last_mover = if session.is_misere() { "loses" } else { "wins" };
    writeln!(out, "Whoever moves last {last_mover}. {HELP}")?;
    let mut stage = Stage::Show;
    loop {
        session.clock.begin_position();
        stage = match stage {
            Stage::Show => {
                solving.load(&session.position, session.clock)?;
                session.show(solving.position(), out)?
            }
            Stage::AskHuman => session.ask_human(solving.position(), out)?,
            Stage::Hint => session.hint(solving, out)?,
            Stage::Reply => session.reply(solving, out)?,
            Stage::End => return Ok(()),
        };
    }
}

impl Session<'_> {
    fn is_misere(&self) -> bool {
        self.convention == Convention::Misere
    }

    fn show(&self, position: &Position, out: &mut impl Write) -> io::Result<Stage> {
        write!(out, "\n{}", position.picture())?;
        if position.next_move(None).is_some() {
            return Ok(if self.is_humans_turn { Stage::AskHuman } else { Stage::Reply });
        }
        let winner = if self.is_humans_turn == self.is_misere() { "You win!" } else { "I win." };
        writeln!(out, "No move is left. {winner}").map(|()| Stage::End)
    }

    fn make(&mut self, position: &Position, mv: Move) -> Result<Stage, Failure> {
        self.position = room::string(position.after(mv)?)?;
        self.is_humans_turn = !self.is_humans_turn;
        Ok(Stage::Show)
    }

    fn reply(&mut self, solving: &mut Solving, out: &mut impl Write) -> Result<Stage, Failure> {
        let (level, convention) = (self.play.opponent.level(solving.position()), self.convention);
        let Some(reply) = solving.think(level, convention, &mut self.rng, self.clock)? else {
            return Ok(Stage::End);
        };
        let is_unsure = level == Level::Perfect && !reply.is_proved();
        let note = match reply.verdict {
            _ if is_unsure => "  (not proved best)",
            Verdict::Drawn => "  (best play is a draw)",
            _ => "",
        };
        writeln!(out, "My move: {}{note}", solving.position().describe(reply.mv)?)?;
        self.make(solving.position(), reply.mv)
    }

    fn hint(&mut self, solving: &mut Solving, out: &mut impl Write) -> Result<Stage, Failure> {
        // Its own random numbers, so that a hint does not change a seeded game.
        let (convention, rng) = (self.convention, &mut self.play.opponent.rng());
        if let Some(reply) = solving.think(Level::Perfect, convention, rng, self.clock)? {
            let verdict = match reply.verdict {
                Verdict::Winning => "this wins",
                Verdict::Lost => "every move loses to best play, but this holds out",
                Verdict::Drawn => "no move wins, but this holds the draw",
                Verdict::Unproved => "the position is too large to be sure, but try this",
            };
            writeln!(out, "Hint: {verdict}: {}", solving.position().describe(reply.mv)?)?;
        }
        Ok(Stage::AskHuman)
    }

    fn undo(&mut self, out: &mut impl Write) -> Result<Stage, Failure> {
        let Some(end) = self.history.rfind('\n') else {
            writeln!(out, "There is nothing to undo.")?;
            return Ok(Stage::AskHuman);
        };
        self.position = room::string(&self.history[end + 1..])?;
        self.history.truncate(end);
        Ok(Stage::Show)
    }

    fn ask_human(&mut self, position: &Position, out: &mut impl Write) -> Result<Stage, Failure> {
        let Some(example) = position.next_move(None) else { return Ok(Stage::End) };
        write!(out, "Your move (such as \"{}\"): ", position.describe(example)?)?;
        out.flush()?;
        let lines = self.lines.take().map_or_else(Lines::new, Ok)?;
        let Some(line) = self.lines.insert(lines).next().map_err(room::reading_failure)? else {
            return Ok(writeln!(out).map(|()| Stage::End)?);
        };
        match line.to_ascii_lowercase().trim() {
            "" => {}
            "quit" | "q" | "exit" => return Ok(Stage::End),
            "help" | "?" => writeln!(out, "{HELP}")?,
            "hint" | "h" => return Ok(Stage::Hint),
            "moves" | "m" => list_moves(position, out)?,
            "undo" | "u" => return self.undo(out),
            _ => match position.parse_move(&line) {
                Ok(mv) => {
                    room::append(&mut self.history, format_args!("\n{position}"))?;
                    return self.make(position, mv);
                }
                Err(_) => writeln!(out, "That is not a legal move; `moves` lists them.")?,
            },
        }
        Ok(Stage::AskHuman)
    }
}

fn list_moves(position: &Position, out: &mut impl Write) -> Result<(), Failure> {
    for mv in position.moves().take(LISTED_MOVES) {
        writeln!(out, "  {}", position.describe(mv)?)?;
    }
    Ok(position.moves().nth(LISTED_MOVES).map_or(Ok(()), |_| writeln!(out, "  and more"))?)
}
