//! `analyze --misere`: a heap game's quotient.

use crate::analyze::{not_heaps, period_in_short, write_list};
use crate::clock::{Bar, Clock};
use crate::draft::print;
use crate::failure::Failure;
use crate::json::{self, Exact, Text, exact};
use crate::presentation::Presentation;
use crate::quotients::bytes_for_quotient;
use crate::room::NoRoom;
use crate::survey::Form;
use grundy::Outcome;
use grundy::build::{FoundQuotient, HeapQuotientFinder, QuotientLimit};
use grundy::games::heaps::HeapRules;
use grundy::notation::Ruleset;
use serde::Serialize;
use std::io::{self, Write};

const SHOWN: usize = 200;
/// The largest orders whose whole multiplication table is given, as text and in JSON.
const TABLE_SHOWN: usize = 24;
const TABLE_LISTED: usize = 1024;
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
    /// By element.
    names: Vec<&'a str>,
    lost: Vec<usize>,
    generators: Vec<Generator<'a>>,
    relations: &'a [[String; 2]],
    multiplication: Option<Vec<Vec<usize>>>,
}

#[derive(Serialize)]
struct Generator<'a> {
    name: &'a str,
    heap: u64,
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
    form: Form,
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
    let quotient = table.quotient();
    if form == Form::Row {
        let (order, lost) = (quotient.order(), quotient.losing_elements());
        let period = period_in_short(period, to);
        return print(clock, |out| {
            Ok(writeln!(out, "{game}\t{period}\torder {order}\t{lost} lost")?)
        });
    }
    let of_heaps = Vec::from_iter(heaps.clone().map_while(|heap| table.element(heap)));
    let presentation = Presentation::new(quotient, &of_heaps);
    let mut by_number = Vec::from_iter(&presentation.elements);
    by_number.sort();
    let times =
        |first| by_number.iter().map(move |(second, _)| quotient.product(first, *second).index());
    let is_lost = |element| quotient.outcome(element) == Outcome::P;
    let findings = Findings {
        game: Text(game),
        to,
        to_exact: exact(to),
        order: quotient.order(),
        losing_elements: quotient.losing_elements(),
        period: period.map(|period| period.length()),
        preperiod: period.map(|period| period.preperiod()),
        elements: of_heaps.iter().map(|element| element.index()).collect(),
        losing_heaps: heaps.filter(|&heap| table.outcome(&[heap]) == Some(Outcome::P)).collect(),
        names: by_number.iter().map(|(_, name)| &name[..]).collect(),
        lost: presentation
            .elements
            .iter()
            .filter(|it| is_lost(it.0))
            .map(|it| it.0.index())
            .collect(),
        generators: presentation
            .generators
            .iter()
            .map(|(name, heap)| Generator { name, heap: *heap })
            .collect(),
        relations: &presentation.relations,
        multiplication: (quotient.order() <= TABLE_LISTED)
            .then(|| by_number.iter().map(|it| times(it.0).collect()).collect()),
    };
    print(clock, |out| {
        Ok(if form == Form::Json {
            json::write_line(out, &findings)
        } else {
            findings.write(out, &presentation)
        }?)
    })
}

impl Findings<'_> {
    fn write(&self, out: &mut impl Write, presentation: &Presentation) -> io::Result<()> {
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
        writeln!(out, "  A sum is lost if the product of its heaps' elements is one of these:")?;
        self.write_names(out, &self.lost)?;
        writeln!(out, "  The generators:")?;
        let generators =
            self.generators.iter().map(|it| format!("{} is heap {}", it.name, it.heap));
        write_list(out, generators, SHOWN, self.generators.len() as u128)?;
        writeln!(out, "  They commute, and multiply by these rules:")?;
        let relations = self.relations.iter().map(|[long, short]| format!("{long} = {short}"));
        write_list(out, relations, usize::MAX, 0)?;
        if let Some(products) = self.multiplication.as_ref().filter(|_| *order <= TABLE_SHOWN) {
            self.write_table(out, products, presentation)?;
        }
        writeln!(out, "  The elements of heaps 0 to {}:", self.elements.len() - 1)?;
        self.write_names(out, &self.elements)?;
        writeln!(
            out,
            "  Of those heaps, the ones that are lost alone ({}):",
            self.losing_heaps.len()
        )?;
        write_list(out, self.losing_heaps.iter(), SHOWN, self.losing_heaps.len() as u128)
    }

    fn write_names(&self, out: &mut impl Write, elements: &[usize]) -> io::Result<()> {
        write_list(out, elements.iter().map(|&it| self.names[it]), usize::MAX, 0)
    }

    /// The identity comes first, so the first row and column are also the headings.
    fn write_table(
        &self,
        out: &mut impl Write,
        products: &[Vec<usize>],
        presentation: &Presentation,
    ) -> io::Result<()> {
        let width = self.names.iter().map(|name| name.len()).max().unwrap_or(0);
        let elements = || presentation.elements.iter().map(|(element, _)| element.index());
        writeln!(out, "  The multiplication table:")?;
        elements().try_for_each(|row| {
            let cells =
                elements().map(|column| format!(" {:width$}", self.names[products[row][column]]));
            writeln!(out, "   {}", String::from_iter(cells).trim_end())
        })
    }
}
