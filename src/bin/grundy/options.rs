//! `options`: every move with the nimber that it leads to.

use crate::clock::Clock;
use crate::draft::print;
use crate::failure::Failure;
use crate::listing::{self, Limit, List};
use crate::room;
use crate::solving::Solving;
use crate::value::Value;
use grundy::notation::Position;
use grundy::{Nimber, Progress};
use std::io::{self, Write};

pub fn answer(json: bool, solving: &mut Solving, clock: &mut Clock) -> Result<(), Failure> {
    let count = count_moves(solving.position(), clock)?;
    // Only the values are kept: the moves cost little to list again.
    let (mut values, mut distinct) =
        (room::list(count)?, room::list(if json { 0 } else { count })?);

    let value = solving.value(clock)?;
    let (mut last, mut bar) = (None, clock.bar());
    while let Some(mv) = solving.position().next_move(last) {
        values.push(solving.option_value(mv, clock)?);
        clock.check_list(values.len())?;
        bar.show(Some(Progress::new(values.len(), count)), clock.elapsed());
        last = Some(mv);
    }
    drop(bar);

    let position = solving.position();
    if !json {
        distinct.extend(values.iter().filter_map(Value::nimber));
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
        Ok(match value.nimber() {
            _ if json => Ok(()),
            Some(nimber) => write_mex(out, &distinct, nimber),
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

fn write_mex(out: &mut impl Write, options: &[Nimber], mex: Nimber) -> io::Result<()> {
    write!(out, "nimber = mex{{")?;
    for (index, option) in options.iter().enumerate() {
        write!(out, "{}{option}", if index > 0 { ", " } else { "" })?;
    }
    writeln!(out, "}} = {mex}")
}
