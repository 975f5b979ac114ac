//! `value`, `solve`, `options` and `reply` for one position.

use crate::args::{self, Ask};
use crate::clock::Clock;
use crate::draft::print;
use crate::failure::Failure;
use crate::json::{self, Exact, Text, exact};
use crate::solving::Solving;
use crate::{listing, options, solve};
use grundy::Convention;
use grundy::notation::{Genus, Position};
use rand_xoshiro::Xoshiro128PlusPlus;
use serde::Serialize;
use std::io::Write;

#[derive(Clone)]
pub struct Answerer<'a> {
    ask: &'a Ask,
    json: bool,
    rng: Option<Xoshiro128PlusPlus>,
}

#[derive(Serialize)]
struct Timed<'a> {
    position: Text<&'a Position>,
    remoteness: Option<u32>,
    outcome: &'static str,
}

#[derive(Serialize)]
struct WithGenus<'a> {
    position: Text<&'a Position>,
    nimber: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber_exact: Exact,
    genus: &'a [u64],
    symbol: Text<&'a Genus>,
}

#[derive(Serialize)]
struct Replied<'a, Words, To> {
    position: Text<&'a Position>,
    #[serde(rename = "move")]
    words: Option<Words>,
    to: Option<To>,
    proved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    convention: Option<&'static str>,
}

impl<'a> Answerer<'a> {
    pub fn new(ask: &'a Ask, json: bool) -> Self {
        let rng = if let Ask::Reply { opponent, .. } = ask { Some(opponent.rng()) } else { None };
        Self { ask, json, rng }
    }

    pub fn answer(
        &mut self,
        text: &str,
        solving: &mut Solving,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        solving.load(text, clock)?;
        match self.ask {
            Ask::Value { remoteness: true, misere, .. } => self.remoteness(*misere, solving, clock),
            Ask::Value { genus: true, .. } => self.genus(solving, clock),
            Ask::Value { misere, .. } => self.value(args::convention(*misere), solving, clock),
            Ask::Solve(solve) => solve::answer(solve, self.json, solving, clock),
            Ask::Options { misere, .. } => {
                options::answer(args::convention(*misere), self.json, solving, clock)
            }
            Ask::Reply { opponent, .. } => self.reply(opponent, solving, clock),
        }
    }

    fn value(
        &self,
        convention: Convention,
        solving: &mut Solving,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        let value = solving.value_in(convention, clock)?;
        print(clock, |out| {
            if !self.json {
                return Ok(writeln!(out, "{value}")?);
            }
            listing::open_object(out, solving.position(), Some(&value))?;
            Ok(writeln!(out, "}}")?)
        })
    }

    fn remoteness(
        &self,
        is_misere: bool,
        solving: &mut Solving,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        let found = solving.remoteness(is_misere, clock)?;
        let (remoteness, outcome) = (found.moves(), solve::letter(found.outcome()));
        let timed = Timed { position: Text(solving.position()), remoteness, outcome };
        self.print_value(&timed, remoteness.map_or("draw".into(), |moves| moves.to_string()), clock)
    }

    fn genus(&self, solving: &mut Solving, clock: &mut Clock) -> Result<(), Failure> {
        let found = &solving.genus(clock)?;
        let (position, nimber) = (Text(solving.position()), found.nimber.get());
        let (nimber_exact, genus, symbol) = (exact(nimber), &found.values, Text(found));
        self.print_value(&WithGenus { position, nimber, nimber_exact, genus, symbol }, found, clock)
    }

    fn print_value(
        &self,
        object: &impl Serialize,
        value: impl std::fmt::Display,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        print(clock, |out| {
            Ok(if self.json { json::write_line(out, object) } else { writeln!(out, "{value}") }?)
        })
    }

    fn reply(
        &mut self,
        opponent: &args::Opponent,
        solving: &mut Solving,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        let rng = self.rng.as_mut().expect("an opponent has dice");
        let convention = opponent.ending.convention(solving.position());
        let reply = solving.think(opponent.level(solving.position()), convention, rng, clock)?;
        let position = solving.position();
        let is_implied = opponent.ending.is_implied(position);
        let note = if is_implied { "  (misère play)" } else { "" };
        let words = reply.map(|reply| position.describe(reply.mv)).transpose()?;
        let to = reply.map(|reply| position.after(reply.mv)).transpose()?;
        let proved = reply.is_none_or(|reply| reply.is_proved());
        let replied = Replied {
            position: Text(position),
            words: words.as_ref().map(Text),
            to: to.as_ref().map(Text),
            proved,
            convention: is_implied.then_some("misere"),
        };
        print(clock, |out| {
            Ok(match words.as_ref().zip(to.as_ref()) {
                _ if self.json => json::write_line(out, &replied),
                Some((words, to)) if proved => writeln!(out, "{words} -> {to}{note}"),
                Some((words, to)) => writeln!(out, "{words} -> {to}{note}  (not proved best)"),
                None => writeln!(out, "the game is over"),
            }?)
        })
    }
}
