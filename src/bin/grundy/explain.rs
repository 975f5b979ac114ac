//! `solve --explain`: the library's working, or why there is none.

use crate::clock::Clock;
use crate::failure::Failure;
use crate::json;
use crate::solving::Solving;
use grundy::Convention;
use grundy::notation::{Move, Working};
use std::io::{self, Write};

const CYCLES: &str = "Play can go on for ever, so a nim-sum need not decide it.
`grundy options` gives the value after each move: a move to 0 wins.
";
const WILD: &str = "In misère play the nimbers of these pieces need not tell who wins.
`grundy options --misere` gives the misère value after each move: a move to 0 wins.
";
const OUT_OF_REACH: &str =
    "The winner is known from a formula or a search, but the nimbers are out of reach.\n";

pub struct Explanation(Result<Working, &'static str>);

impl Explanation {
    /// For the loaded position, and its winning move if it has one.
    pub fn new(
        convention: Convention,
        win: Option<Move>,
        solving: &mut Solving,
        clock: &mut Clock,
    ) -> Result<Self, Failure> {
        if solving.position().has_cycles() {
            return Ok(Self(Err(CYCLES)));
        } else if convention == Convention::Misere && !solving.position().is_tame() {
            return Ok(Self(Err(WILD)));
        } else if solving.value_while(clock, |_| true)?.is_none() {
            return Ok(Self(Err(OUT_OF_REACH)));
        }
        let after = win.map(|mv| solving.option_value(mv, clock)).transpose()?;
        let win = win.zip(after.and_then(|value| value.number()));
        Ok(Self(solving.solver.working(convention, win).ok_or(OUT_OF_REACH)))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        if let Some(working) = self.0.as_ref().ok().filter(|it| !it.pieces.is_empty()) {
            writeln!(out, "{}", working.columns())?;
        }
        write!(out, "{}", self.reason())
    }

    pub fn write_fields(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#","pieces":["#)?;
        for (index, (piece, nimber)) in self.0.iter().flat_map(|it| &it.pieces).enumerate() {
            write!(out, r#"{}{{"piece":"#, if index > 0 { "," } else { "" })?;
            json::write_text(out, piece)?;
            json::write_number(out, "nimber", nimber.get())?;
            write!(out, "}}")?;
        }
        write!(out, r#"],"reason":"#)?;
        json::write_text(out, self.reason().trim_end().replace('\n', " "))
    }

    fn reason(&self) -> String {
        self.0.as_ref().map_or_else(|why| why.to_string(), |working| working.reason().to_string())
    }
}
