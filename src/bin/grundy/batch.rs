//! Answers the position in the arguments, or each one on standard input.

use crate::answers::Answerer;
use crate::args::Ask;
use crate::clock::Clock;
use crate::failure::Failure;
use crate::lines::{self, Lines};
use crate::solving::Solving;
use std::io::{self, Write};

pub fn answer_all(ask: &Ask, json: bool, solving: &mut Solving<'_>, clock: &mut Clock) -> Result<(), Failure> {
    let mut answerer = Answerer::new(ask, json);
    let text = ask.words().join(" ");
    if text != "-" {
        return answerer.answer(&text, solving, clock).map_err(|mut failure| {
            if let Failure::Refused(refusal) = &mut failure
                && refusal.is_bad_input
                && ask.words().iter().any(|word| std::path::Path::new(word).is_file())
            {
                refusal.message += " (files are read with `- < FILE`, and a * needs quotes in a shell)";
            }
            failure
        });
    }
    let (mut lines, mut worst) = (Lines::new(io::stdin().lock()), None);
    while let Some(line) = lines.next(|| clock.out.flush())? {
        if lines::is_blank_or_comment(&line) {
            continue;
        }
        let Err(failure) = clock.time(|clock| answerer.answer(&line, solving, clock)) else { continue };
        let Failure::Refused(refusal) = &failure else { return Err(failure) };
        if json {
            writeln!(clock.out, "{}", serde_json::json!({"error": refusal.message}))?;
        } else {
            writeln!(clock.out, "error")?;
        }
        clock.out.flush()?;
        failure.report(Some(lines.number));
        worst = worst.max(Some(refusal.is_bad_input));
    }
    clock.out.flush()?;
    worst.map_or(Ok(()), |is_bad_input| Err(Failure::InBatch { is_bad_input }))
}
