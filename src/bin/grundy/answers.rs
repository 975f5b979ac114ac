//! `value`, `solve`, `options` and `reply` for one position.

use crate::args::{self, Ask};
use crate::clock::Clock;
use crate::draft::print;
use crate::json::{self, Exact, Text, exact};
use crate::memory::Halt;
use crate::solving::Solving;
use crate::{options, solve};
use grundy::notation::Position;
use rand_xoshiro::Xoshiro128PlusPlus;
use serde::Serialize;
use std::io::Write;
use std::time::Instant;

pub struct Answerer<'a> {
    ask: &'a Ask,
    json: bool,
    rng: Option<Xoshiro128PlusPlus>,
    /// When `solve` gives up its search for this position's nimber, once that has begun.
    nimber_deadline: Option<Instant>,
}

#[derive(Serialize)]
struct Valued<'a> {
    position: Text<Position<'a>>,
    nimber: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber_exact: Exact,
}

#[derive(Serialize)]
struct Replied<'a, Words, To> {
    position: Text<Position<'a>>,
    #[serde(rename = "move")]
    words: Option<Words>,
    to: Option<To>,
    proved: bool,
}

impl<'a> Answerer<'a> {
    pub fn new(ask: &'a Ask, json: bool) -> Self {
        Self { ask, json, rng: None, nimber_deadline: None }
    }

    pub fn answer(
        &mut self,
        text: &str,
        solving: &mut Solving<'_>,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        solving.load(text)?;
        let answered = match self.ask {
            Ask::Value(_) => self.value(solving, clock),
            Ask::Solve(solve) => {
                solve::answer(solve, self.json, &mut self.nimber_deadline, solving, clock)
            }
            Ask::Options(_) => options::answer(self.json, solving, clock),
            Ask::Reply { opponent, .. } => self.reply(opponent, solving, clock),
        };
        if let Ok(()) | Err(Halt::Failed(_)) = answered {
            self.nimber_deadline = None;
        }
        answered
    }

    fn value(&self, solving: &mut Solving<'_>, clock: &mut Clock) -> Result<(), Halt> {
        let nimber = solving.nimber(clock)?.get();
        let valued =
            Valued { position: Text(solving.position()), nimber, nimber_exact: exact(nimber) };
        Ok(print(clock, |out| {
            Ok(if self.json { json::write_line(out, &valued) } else { writeln!(out, "{nimber}") }?)
        })?)
    }

    fn reply(
        &mut self,
        opponent: &args::Opponent,
        solving: &mut Solving<'_>,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        let rng = self.rng.get_or_insert_with(|| opponent.rng());
        let reply = solving.think(opponent.level(), opponent.ending.convention(), rng, clock)?;
        let position = solving.position();
        let words = reply.map(|reply| position.describe(reply.mv)).transpose()?;
        let to = reply.map(|reply| position.after(reply.mv)).transpose()?;
        let proved = reply.is_none_or(|reply| reply.is_proved());
        let replied = Replied {
            position: Text(position),
            words: words.as_ref().map(Text),
            to: to.as_ref().map(Text),
            proved,
        };
        Ok(print(clock, |out| {
            Ok(match words.as_ref().zip(to.as_ref()) {
                _ if self.json => json::write_line(out, &replied),
                Some((words, to)) if proved => writeln!(out, "{words} -> {to}"),
                Some((words, to)) => writeln!(out, "{words} -> {to}  (not proved best)"),
                None => writeln!(out, "the game is over"),
            }?)
        })?)
    }
}
