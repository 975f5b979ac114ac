//! `analyze --misere`: a heap game's quotient.

use crate::analyze::{not_heaps, write_list};
use crate::clock::{Bar, Clock};
use crate::draft::print;
use crate::failure::Failure;
use crate::json::{self, Exact, Text, exact};
use crate::quotients::bytes_for_quotient;
use crate::room::NoRoom;
use grundy::Outcome;
use grundy::build::{FoundQuotient, HeapQuotientFinder, QuotientLimit};
use grundy::games::heaps::HeapRules;
use grundy::notation::Ruleset;
use serde::Serialize;
use std::io::{self, Write};

const SHOWN: usize = 200;
/// Nim's quotient doubles with each bit of its heaps, and is found as that of a subtraction game.
const LAST_NIM_HEAP: u64 = 127;

#[derive(Serialize)]
struct Findings<'a> {
    game: Text<&'a Ruleset>,
    to: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_exact: Exact,
    order: usize,
    losing_elements: usize,
    period: Option<usize>,
    preperiod: Option<usize>,
    /// By heap, from 0: up to `to`, or the preperiod and one period.
    elements: Vec<usize>,
    /// Those of the same heaps that are lost alone.
    losing_heaps: Vec<u64>,
}

/// The quotient, and the last heap that it is for: `to`, unless time runs out.
fn find(
    rules: HeapRules<'_>,
    to: u64,
    limit: usize,
    clock: &mut Clock,
) -> Result<(FoundQuotient, u64), Failure> {
    let (mut finder, mut bar) = (HeapQuotientFinder::new(rules), Bar::default());
    finder.limit_memory(bytes_for_quotient(limit).ok_or(NoRoom)?);
    let found = finder.find_while(to, || {
        bar.show(None, clock.elapsed());
        clock.check().is_ok()
    });
    let refusal = |error| Failure::out_of_reach(format!("out of reach: {error}"));
    match found {
        Err(error) if error.limit == QuotientLimit::Stopped => {
            let last = clock.settle_for(Some(error.last_heap), refusal(error))?;
            Ok((finder.find(last).map_err(refusal)?, last))
        }
        found => Ok((found.map_err(refusal)?, to)),
    }
}

pub fn write(
    game: &Ruleset,
    to: u64,
    json: bool,
    limit: usize,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let any_take = Vec::from_iter(1..=LAST_NIM_HEAP);
    let rules = match game.heap_rules() {
        Some(rules) => rules,
        None if game.breaking_rules().is_some() => {
            let limit =
                "no quotient is sought for a hexadecimal or repeating code, or an infinite set";
            return Err(Failure::out_of_reach(format!("out of reach: {limit}")));
        }
        None if game.listing().name() != "nim" => return Err(not_heaps(game)),
        None if to <= LAST_NIM_HEAP => HeapRules::subtraction(&any_take).expect("no take is 0"),
        None => {
            return Err(Failure::out_of_reach(format!(
                "out of reach: Nim's misère quotient is infinite; the limit is heap {LAST_NIM_HEAP}"
            )));
        }
    };
    let (found, to) = find(rules, to, limit, clock)?;
    let (table, period) = (found.get(), found.get().period());
    let heaps = 0..=period.map_or(to, |period| (period.preperiod() + period.length() - 1) as u64);
    let findings = Findings {
        game: Text(game),
        to,
        to_exact: exact(to),
        order: table.quotient().order(),
        losing_elements: table.quotient().losing_elements(),
        period: period.map(|period| period.length()),
        preperiod: period.map(|period| period.preperiod()),
        elements: heaps.clone().map_while(|heap| Some(table.element(heap)?.index())).collect(),
        losing_heaps: heaps.filter(|&heap| table.outcome(&[heap]) == Some(Outcome::P)).collect(),
    };
    print(clock, |out| {
        Ok(if json { json::write_line(out, &findings) } else { findings.write(out) }?)
    })
}

impl Findings<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { game: Text(game), to, order, losing_elements, .. } = self;
        writeln!(out, "{game} in misère play, heaps 0 to {to}\n")?;
        match self.period.zip(self.preperiod) {
            Some((period, preperiod)) => writeln!(
                out,
                "Proved for any number of heaps of any size:\n  \
                 The heaps' elements repeat with period {period} from heap {preperiod} on."
            )?,
            None => writeln!(
                out,
                "No period is proved up to heap {to}, and larger heaps may need more elements.\n\n\
                 Proved for any number of heaps of up to {to}:"
            )?,
        }
        writeln!(out, "  The quotient has order {order}. Losing elements: {losing_elements}.")?;
        let last = self.elements.len() - 1;
        writeln!(out, "  The elements of heaps 0 to {last}, by number:")?;
        write_list(out, self.elements.iter(), SHOWN, self.elements.len() as u128)?;
        writeln!(
            out,
            "  Of those heaps, the ones that are lost alone ({}):",
            self.losing_heaps.len()
        )?;
        write_list(out, self.losing_heaps.iter(), SHOWN, self.losing_heaps.len() as u128)
    }
}
