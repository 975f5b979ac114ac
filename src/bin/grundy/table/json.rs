//! A table as one JSON object.

use crate::failure::Failure;
use crate::json;
use crate::nimbers::Nimbers;
use std::io::Write;

pub fn write(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    let (from, to) = (*nimbers.heaps.start(), *nimbers.heaps.end());
    // Only large heaps have nimbers that need their digits, so others are spared the search for
    // one.
    let has_exact = json::exact(to).is_some() && json::exact(nimbers.largest()?).is_some();
    let out = &mut nimbers.clock.out;
    write!(out, r#"{{"game":"#)?;
    json::write_text(out, nimbers.game)?;
    json::write_number(out, "from", from)?;
    json::write_number(out, "to", to)?;
    let name = format!("{}{}", nimbers.name(), if nimbers.is_remoteness { "" } else { "s" });
    write_list(nimbers, &name, "")?;
    if has_exact {
        write_list(nimbers, &format!("{name}_exact"), "\"")?;
    }
    Ok(writeln!(nimbers.clock.out, "}}")?)
}

fn write_list(nimbers: &mut Nimbers<'_>, name: &str, quote: &str) -> Result<(), Failure> {
    let from = *nimbers.heaps.start();
    let (open, close) = if nimbers.is_grid() { ("[", "]") } else { ("", "") };
    write!(nimbers.clock.out, r#","{name}":["#)?;
    let open = |row| if row > from { format!(",{open}") } else { open.into() };
    let between = format!("{quote},{quote}");
    nimbers.write_rows(
        open,
        |index| if index > 0 { &between } else { quote },
        0,
        &format!("{quote}{close}"),
    )?;
    Ok(write!(nimbers.clock.out, "]")?)
}
