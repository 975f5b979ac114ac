//! `analyze`: what a heap game's nimbers do, and which of it is proved.

use crate::clock::Clock;
use crate::draft::print;
use crate::failure::Failure;
use crate::json::{self, Exact, Text, exact};
use crate::survey::Form;
use grundy::Nimber;
use grundy::analysis::{self, Analysis, Report, SparseSpace};
use grundy::games::heaps::Period;
use grundy::notation::Ruleset;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;

/// Lists are cut to this many items in JSON, and to fewer in text.
const LISTED: usize = 100_000;
const SHOWN: usize = 40;
/// Losing heaps are listed only up to this one; a period may put them far apart.
const LAST_LISTED_HEAP: u64 = 1 << 24;

pub fn not_heaps(game: &Ruleset) -> Failure {
    match game.listing().name() {
        "treblecross" => {
            Failure::bad_input("analyze octal:0.007, whose heap n + 2 is a strip of n cells")
        }
        "subtract" if game.breaking_rules().is_none() => Failure::out_of_reach(
            "a report is past the limit of 100000 numbers in a set; taking L to R, heap n has the \
             nimber (n mod (L + R)) div L",
        ),
        _ => Failure::bad_input(format!(
            "expected a game on single heaps, such as kayles; {game} is not one"
        )),
    }
}

/// Sweeps these heaps, each `offset` more. `None` if it is not a game on single heaps. If time runs out, the report ends sooner.
pub fn sweep(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    offset: u64,
    limit: usize,
    clock: &mut Clock,
) -> Result<Option<Report>, Failure> {
    let last = heaps.end().checked_add(offset).ok_or(grundy::Error::HeapTooLarge)?;
    let first = heaps.start() + offset;
    let mut analysis = match (game.heap_rules(), game.breaking_rules()) {
        (Some(rules), _) => Analysis::new(rules, last, limit),
        (_, Some(rules)) => Analysis::of_breaking(rules, last, limit),
        _ => return Ok((game.listing().name() == "nim").then_some(Report::of_nim(last))),
    };
    if let Err(failure) = clock.drive(|budget| Ok((analysis.step(budget)?, analysis.progress()))) {
        let reached = analysis.stop().filter(|&reached| reached >= first);
        clock.settle_for(reached.map(|reached| reached - offset), failure)?;
    }
    Ok(Some(analysis.finish()?))
}

#[derive(Serialize)]
struct Findings<'a> {
    game: Text<&'a Ruleset>,
    to: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_exact: Exact,
    period: Option<usize>,
    preperiod: Option<usize>,
    max_nimber: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_nimber_exact: Exact,
    records: Vec<Record>,
    /// By nimber, from 0.
    counts: Vec<u128>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    counts_exact: Vec<Text<u128>>,
    sparse_space: Option<Sparse>,
    losing_heaps: Vec<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_cut: bool,
}

#[derive(Serialize)]
struct Record {
    heap: u64,
    nimber: u64,
}

#[derive(Serialize)]
struct Sparse {
    mask: u64,
    flipped_parity: Option<u8>,
    rare_heaps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rare_heaps_exact: Exact,
    last_rare_heap: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_rare_heap_exact: Exact,
}

pub fn write(
    game: &Ruleset,
    to: u64,
    form: Form,
    limit: usize,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let report = sweep(game, 0..=to, 0, limit, clock)?.ok_or_else(|| not_heaps(game))?;
    let (to, max_nimber) = (report.last_heap(), report.largest().get());
    let counts: Vec<_> =
        (0..=max_nimber).take(LISTED).map(|nimber| report.count(Nimber::new(nimber))).collect();
    let needs_exact = counts.iter().any(|&count| exact(count).is_some());
    let losing_heaps = report.losing_heaps().take_while(|&heap| heap <= LAST_LISTED_HEAP);
    let losing_heaps = Vec::from_iter(losing_heaps.take(LISTED));
    let findings = Findings {
        game: Text(game),
        to,
        to_exact: exact(to),
        period: report.period().map(|period| period.length()),
        preperiod: report.period().map(|period| period.preperiod()),
        max_nimber,
        max_nimber_exact: exact(max_nimber),
        records: report
            .records()
            .take(LISTED)
            .map(|(heap, nimber)| Record { heap, nimber: nimber.get() })
            .collect(),
        counts_exact: if needs_exact {
            counts.iter().copied().map(Text).collect()
        } else {
            Vec::new()
        },
        counts,
        sparse_space: report.sparse_space().map(
            |SparseSpace { mask, flipped_parity, rare_heaps, last_rare_heap, .. }| Sparse {
                mask,
                flipped_parity,
                rare_heaps,
                rare_heaps_exact: exact(rare_heaps),
                last_rare_heap,
                last_rare_heap_exact: exact(last_rare_heap),
            },
        ),
        is_cut: max_nimber >= LISTED as u64
            || (losing_heaps.len() as u128) < report.count(Nimber::ZERO),
        losing_heaps,
    };
    print(clock, |out| {
        Ok(match form {
            Form::Json => json::write_line(out, &findings),
            Form::Row => writeln!(
                out,
                "{game}\t{}\tlargest nimber {max_nimber}",
                period_in_short(report.period(), to)
            ),
            _ => findings.write(out),
        }?)
    })
}

pub fn period_in_short(period: Option<Period>, to: u64) -> String {
    period.map_or(format!("no period to heap {to}"), |period| {
        format!("period {} from heap {}", period.length(), period.preperiod())
    })
}

/// Why the game's nimbers have no bound, if that is known.
fn why_unbounded(game: &Ruleset) -> Option<&'static str> {
    Some(match game.listing().name() {
        "nim" => "A heap's nimber is its size",
        "laskers-nim" => "A heap's nimber is its size, but with each 4k + 3 and 4k + 4 exchanged",
        "all-but" => {
            "A heap can move to all but a few smaller ones, and has another nimber than those"
        }
        _ => return None,
    })
}

/// Writes items in wrapped lines, and says how many more there are.
pub fn write_list(
    out: &mut impl Write,
    items: impl Iterator<Item: Display>,
    most: usize,
    total: u128,
) -> io::Result<()> {
    let (mut line, mut shown) = (String::new(), 0);
    for item in items.take(most).map(|item| item.to_string()) {
        line += if shown > 0 { "," } else { "" };
        if line.len() + item.len() > 72 {
            writeln!(out, "   {}", std::mem::take(&mut line))?;
        }
        (line, shown) = (line + " " + &item, shown + 1);
    }
    let more = if total > shown { format!(", and {} more", total - shown) } else { String::new() };
    writeln!(out, "   {line}{more}")
}

impl Findings<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { game: Text(game), to, max_nimber, .. } = self;
        writeln!(out, "{game}, heaps 0 to {to}\n")?;
        if let Some((period, preperiod)) = self.period.zip(self.preperiod) {
            writeln!(
                out,
                "Proved for all heaps:\n  The nimbers repeat with \
                 period {period} from heap {preperiod} on."
            )?;
            writeln!(out, "  So they are bounded, and any heap is solved by a remainder.")?;
        } else if let Some(why) = why_unbounded(game) {
            writeln!(
                out,
                "Proved for all heaps:\n  {why}.\n  So the nimbers have no period and no bound.\n"
            )?;
            writeln!(out, "Up to heap {to}:")?;
        } else {
            if let Some(bound) = game.heap_rules().and_then(analysis::nimber_bound) {
                let moves = if bound.get() == 1 { "move" } else { "moves" };
                writeln!(out, "Proved for all heaps:")?;
                writeln!(
                    out,
                    "  No move splits a heap, and no heap has more than {bound} {moves}."
                )?;
                writeln!(
                    out,
                    "  So no nimber is above {bound}, and from some heap on the nimbers repeat.\n"
                )?;
                writeln!(
                    out,
                    "No period is proved up to heap {to}; finding it takes a larger --to.\n"
                )?;
            } else {
                writeln!(
                    out,
                    "No period is proved up to heap {to}. \
                 That rules out neither a period nor a bound.\n"
                )?;
            }
            writeln!(out, "Only up to heap {to}:")?;
        }
        writeln!(out, "  The largest nimber is {max_nimber}. Records, latest first:")?;
        let records = self
            .records
            .iter()
            .rev()
            .map(|Record { heap, nimber }| format!("{nimber} at heap {heap}"));
        if self.records.len() < LISTED {
            write_list(out, records, SHOWN, self.records.len() as u128)?;
        }
        if self.period.is_some() {
            writeln!(out, "\nUp to heap {to}:")?;
        }
        writeln!(out, "  How often each nimber occurs (nimber: heaps):")?;
        let counts = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        let distinct = counts.clone().count() as u128 + u128::from(*max_nimber) + 1
            - self.counts.len() as u128;
        write_list(
            out,
            counts.map(|(nimber, count)| format!("{nimber}: {count}")),
            10 * SHOWN,
            distinct,
        )?;
        match self.sparse_space {
            None => writeln!(out, "  No sparse space shows.")?,
            Some(Sparse { mask, flipped_parity, rare_heaps, last_rare_heap, .. }) => {
                let flipped = flipped_parity.map_or("", |parity| {
                    [" (odd, for an even heap)", " (odd, for an odd heap)"][usize::from(parity)]
                });
                writeln!(
                    out,
                    "  Sparse space: a heap is rare if its nimber AND {mask:#b} \
                     has an even number of ones{flipped}."
                )?;
                writeln!(
                    out,
                    "    {rare_heaps} heaps are rare, and the last is {last_rare_heap}."
                )?;
            }
        }
        writeln!(out, "  Losing heaps ({}):", self.counts[0])?;
        write_list(out, self.losing_heaps.iter(), 2 * SHOWN, self.counts[0])
    }
}
