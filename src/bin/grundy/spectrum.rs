//! `analyze POSITION`: the nimbers of all that play can reach.

use crate::analyze::write_list;
use crate::clock::{Bar, Clock};
use crate::draft::print;
use crate::failure::Failure;
use crate::json::{self, Exact, Text, exact};
use crate::picture;
use crate::survey::Form;
use grundy::Error;
use grundy::notation::Position;
use serde::Serialize;
use std::io::{self, Write};

/// With no `--memory`. More would hold positions that take many minutes to solve.
const DEFAULT_BYTES: usize = 256 << 20;
const SHOWN: usize = 100;

#[derive(Serialize)]
struct Findings<'a> {
    position: Text<&'a Position>,
    positions: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions_exact: Exact,
    counts: Vec<u128>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    counts_exact: Vec<Text<u128>>,
    max_nimber: usize,
    records: Vec<Record>,
    growth: Vec<usize>,
}

#[derive(Serialize)]
struct Record {
    nimber: usize,
    position: String,
    /// The moves of its longest game.
    length: usize,
}

/// What a walk through all positions may take.
#[derive(Clone, Copy)]
pub struct Memory {
    pub bytes: usize,
    is_capped: bool,
}

impl Memory {
    pub fn new(limit: usize, is_asked_for: bool) -> Self {
        let is_capped = !is_asked_for && limit >= DEFAULT_BYTES;
        Self { bytes: if is_capped { DEFAULT_BYTES } else { limit }, is_capped }
    }

    pub fn refusal(self, error: Error, clock: &Clock) -> Failure {
        let message = match (error, clock.check()) {
            (Error::Stopped, Err(late)) => return late,
            (Error::OutOfMemory, _) if self.is_capped => {
                "play reaches more positions than fit the limit of 256 MiB; raise it with --memory"
            }
            (Error::NimberTooLarge, _) => {
                "the sum is past the limit of 2^128 positions, or of 3 million pairs of a length and \
             a nimber"
            }
            (Error::TooManyParts, _) => {
                "a heap falls into more than the limit of about 20 different heaps"
            }
            (Error::Cycle, _) => "play can go on for ever, and the spectrum is of games that end",
            (Error::InvalidPosition, _) => {
                "a strip is past the limit of 64 safe cells side by side"
            }
            _ => return error.into(),
        };
        Failure::out_of_reach(format!("out of reach: {message}"))
    }
}

pub fn write(
    position: &Position,
    form: Form,
    memory: Memory,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let mut bar = Bar::default();
    let spectrum = position.spectrum(memory.bytes, &mut |progress| {
        bar.show(progress, clock.elapsed());
        clock.check().is_ok()
    });
    drop(bar);
    let spectrum = spectrum.map_err(|error| memory.refusal(error, clock))?;
    let positions = spectrum.counts.iter().try_fold(0u128, |sum, &count| sum.checked_add(count));
    let positions = positions.ok_or_else(|| memory.refusal(Error::NimberTooLarge, clock))?;
    let needs_exact = spectrum.counts.iter().any(|&count| exact(count).is_some());
    let records = spectrum.records.into_iter().enumerate();
    let findings = Findings {
        position: Text(position),
        positions,
        positions_exact: exact(positions),
        counts_exact: spectrum.counts.iter().filter(|_| needs_exact).copied().map(Text).collect(),
        max_nimber: spectrum.counts.len() - 1,
        counts: spectrum.counts,
        records: records
            .map(|(nimber, (length, position))| Record { nimber, position, length })
            .collect(),
        growth: spectrum.growth,
    };
    print(clock, |out| {
        Ok(match form {
            Form::Text => findings.write(out),
            Form::Row => {
                let Findings { counts, max_nimber, .. } = &findings;
                writeln!(
                    out,
                    "{position}\t{positions} positions\t{} lost\tlargest nimber {max_nimber}",
                    counts[0]
                )
            }
            Form::Json => json::write_line(out, &findings),
            Form::Svg => {
                picture::growth::write(out, &findings.position.0.to_string(), &findings.growth)
            }
        }?)
    })
}

impl Findings<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { position: Text(position), positions, max_nimber, .. } = self;
        writeln!(out, "{position}: play reaches {positions} positions, the start included.")?;
        let verb = if self.counts[0] == 1 { "is" } else { "are" };
        writeln!(out, "{} {verb} lost, and the largest nimber is {max_nimber}.\n", self.counts[0])?;
        let width = self.counts.iter().max().map_or(0, |count| count.to_string().len()).max(9);
        writeln!(out, "  nimber  {:>width$}  longest game  a shortest position", "positions")?;
        for (Record { nimber, position, length }, count) in
            self.records.iter().zip(&self.counts).take(SHOWN)
        {
            writeln!(out, "  {nimber:6}  {count:width$}  {length:12}  {position}")?;
        }
        if self.records.len() > SHOWN {
            writeln!(out, "  and {} more", self.records.len() - SHOWN)?;
        }
        writeln!(out, "\n  The largest nimber where the longest game has 0, 1, 2 and more moves:")?;
        write_list(out, self.growth.iter(), 4 * SHOWN, self.growth.len() as u128)
    }
}
