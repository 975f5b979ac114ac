//! `options`: every move with the value that it leads to.

use crate::clock::Clock;
use crate::draft::print;
use crate::failure::Failure;
use crate::listing::{self, Limit, List};
use crate::room;
use crate::solving::Solving;
use crate::value::Value;
use grundy::notation::Position;
use grundy::{Convention, Nimber, Progress};
use std::io::{self, Write};

pub fn answer(
    convention: Convention,
    json: bool,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let count = count_moves(solving.position(), clock)?;
    // Only the values are kept: the moves cost little to list again.
    let (mut values, mut distinct) =
        (room::list(count)?, room::list(if json { 0 } else { count })?);

    let value = solving.value_in(convention, clock)?;
    // A misère value is no sum of the pieces', so each option is loaded as a position of its own.
    let start = (convention == Convention::Misere).then(|| listing::text_of(solving.position()));
    let start = start.map(|text| solving.files.position(&text?, clock)).transpose()?;
    let (mut last, mut bar) = (None, clock.bar());
    while let Some(mv) = start.as_ref().unwrap_or(solving.position()).next_move(last) {
        values.push(if let Some(start) = &start {
            solving.load(&room::string(start.after(mv)?)?, clock)?;
            solving.value_in(convention, clock)?
        } else {
            solving.option_value(mv, clock)?
        });
        clock.check_list(values.len())?;
        bar.show(Some(Progress::new(values.len(), count)), clock.elapsed());
        last = Some(mv);
    }
    drop(bar);

    let position = start.as_ref().unwrap_or(solving.position());
    if !json {
        distinct.extend(values.iter().filter_map(Value::number));
        distinct.sort_unstable();
        distinct.dedup();
    }
    print(clock, |out| {
        let mut list = if json {
            listing::open_object(out, position, Some(&value))?;
            List::open_json(out)?
        } else {
            writeln!(out, "{position} has {count} move{}", if count == 1 { "" } else { "s" })?;
            List::aligned_lines(position)?
        };
        position
            .moves()
            .zip(&values)
            .try_for_each(|(mv, value)| list.write(out, position, mv, Some(value)))?;
        list.close(out)?;
        Ok(match value.number() {
            _ if json => Ok(()),
            Some(number) if count == 0 && start.is_some() => {
                writeln!(out, "misère value = {number}: the other player moved last, and has lost")
            }
            Some(number) => write_mex(out, value.noun(), &distinct, number),
            None => writeln!(
                out,
                "value = {value}: it is won beside just those Nim heaps, and else drawn"
            ),
        }?)
    })
}

/// Refuses a list that is too long before any work is spent on nimbers.
fn count_moves(position: &Position, clock: &Clock) -> Result<usize, Failure> {
    let (limit, mut count) = (Limit::new(&listing::text_of(position)?), 0);
    for _ in position.moves() {
        count += 1;
        limit.check(count)?;
        if count % 1024 == 0 {
            clock.check()?;
        }
    }
    Ok(count)
}

fn write_mex(out: &mut impl Write, noun: &str, options: &[Nimber], mex: Nimber) -> io::Result<()> {
    write!(out, "{noun} = mex{{")?;
    for (index, option) in options.iter().enumerate() {
        write!(out, "{}{option}", if index > 0 { ", " } else { "" })?;
    }
    writeln!(out, "}} = {mex}")
}
