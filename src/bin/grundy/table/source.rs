//! A table as an array in source code.

use crate::failure::Failure;
use crate::letters::visible;
use crate::nimbers::Nimbers;
use std::io::Write;

/// Values in a line.
const LINE: u64 = 16;
/// The most of the game's name that goes into the array's.
const NAME_BYTES: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Rust,
    C,
}

pub fn write(nimbers: &mut Nimbers<'_>, language: Language) -> Result<(), Failure> {
    let bits = bits_to_hold(nimbers.largest()?);
    write_declaration(nimbers, language, bits)?;
    write_values(nimbers, language, bits)
}

/// The width of the narrowest unsigned type that holds `value`.
pub fn bits_to_hold(value: u64) -> u32 {
    (u64::BITS - value.leading_zeros()).max(8).next_power_of_two()
}

pub fn checksum(text: &str) -> u32 {
    crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(text.as_bytes())
}

/// The game's name as an identifier. Where another game could get the same, a checksum follows.
pub fn identifier(nimbers: &Nimbers<'_>) -> String {
    let (whole, start) = (nimbers.game.to_string(), nimbers.game_cut_to(NAME_BYTES));
    let mut name = start.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if start != whole || whole.split_once(':').is_some_and(|(_, rules)| rules.contains(['-', '@']))
    {
        name += &format!("_{:08x}", checksum(&whole));
    }
    name += if nimbers.is_misere { "_misere" } else { "" };
    name + if nimbers.is_remoteness { "_remoteness" } else { "" }
}

/// What the table is, for a comment. A file's name must not end that comment, or open another.
pub fn description(nimbers: &Nimbers<'_>) -> String {
    let (noun, game, heaps) = (nimbers.plural(), nimbers.game, &nimbers.heaps);
    let text = format!("The {noun} of {game}, for heaps {} to {}.", heaps.start(), heaps.end());
    String::from_iter(text.chars().map(visible)).replace("*/", "* /").replace("/*", "/ *")
}

/// The array's initialiser, from the `=` to the `;`.
pub fn write_values(
    nimbers: &mut Nimbers<'_>,
    language: Language,
    bits: u32,
) -> Result<(), Failure> {
    let [open, close] = match language {
        Language::Rust => ["[", "]"],
        Language::C => ["{", "}"],
    };
    // In C, a plain literal above the largest signed one has no type.
    let is_suffixed = language == Language::C && bits == 64;
    let (first, same_line, next_line, last) = match (nimbers.is_grid(), is_suffixed) {
        (true, _) => ("", ", ", ",\n     ", format!("{close},")),
        (_, false) => ("\n    ", ", ", ",\n    ", ",".into()),
        (_, true) => ("\n    ", "u, ", "u,\n    ", "u,".into()),
    };
    let opening = if nimbers.is_grid() { format!("\n    {open}") } else { String::new() };
    let before = |index| match index {
        0 => first,
        _ if index % LINE == 0 => next_line,
        _ => same_line,
    };
    write!(nimbers.clock.out, " = {open}")?;
    nimbers.write_rows(|_| opening.clone(), before, 0, &last)?;
    Ok(writeln!(nimbers.clock.out, "\n{close};")?)
}

/// The array's comment, name and type.
fn write_declaration(
    nimbers: &mut Nimbers<'_>,
    language: Language,
    bits: u32,
) -> Result<(), Failure> {
    let (length, is_grid) = (nimbers.heaps.clone().count(), nimbers.is_grid());
    let (name, about) = (identifier(nimbers), description(nimbers));
    let out = &mut nimbers.clock.out;
    match language {
        Language::Rust => {
            let row = format!("[u{bits}; {length}]");
            let whole = if is_grid { format!("[{row}; {length}]") } else { row };
            write!(out, "/// {about}\npub static {}: {whole}", name.to_uppercase())?;
        }
        Language::C => {
            let lengths = format!("[{length}]").repeat(if is_grid { 2 } else { 1 });
            write!(out, "#include <stdint.h>\n\n/* {about} */\n")?;
            write!(out, "const uint{bits}_t {name}{lengths}")?;
        }
    }
    Ok(())
}
