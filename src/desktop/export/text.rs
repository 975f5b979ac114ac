//! Writes a file: its description, its data, and the source files that it needs.

use super::contents::{FileContents, Value};
use super::{Export, Format};
use crate::build::ToyMoves;
use crate::rules::Convention;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

macro_rules! sources {
    ($folder:literal, $ending:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, ".", $ending)))),*]
    };
}

const C: &[(&str, &str)] = sources!("c", "h": "usage" "board_usage" "own_usage" "flash" "map" "places" "counters" "takes" "chomp"
    "graph" "listed" "cells" "callbacks" "entries" "wholes" "nimbers" "quotient" "parts" "player" "taken" "remoteness");
const PYTHON: &[(&str, &str)] = sources!("python", "py": "usage" "own_usage" "map" "places" "counters" "takes" "chomp" "graph"
    "cells" "entries" "wholes" "nimbers" "quotient" "parts" "player" "remoteness");

/// An array on an AVR has fewer than 32,768 bytes.
const ARRAY_BYTES: usize = 1 << 14;

pub(super) fn write(export: &Export, contents: &FileContents) -> String {
    match export.format {
        Format::C | Format::Arduino => write_c(export, contents),
        Format::MicroPython => write_python(export, contents),
    }
}

/// A source file without the lines that only let it be checked alone.
fn piece(sources: &[(&str, &str)], name: &str) -> String {
    let (_, source) = sources.iter().find(|(own, _)| *own == name).expect("each piece is listed");
    const STARTS: [&str; 5] = ["#pragma", "#include \"", "\"\"\"", "from ", "import "];
    let mut is_in_brackets = false;
    let is_own = |line: &&str| {
        let is_dropped = is_in_brackets || STARTS.iter().any(|it| line.starts_with(it));
        is_in_brackets = is_dropped && line.ends_with(['(', ',']);
        !is_dropped
    };
    Vec::from_iter(source.lines().filter(is_own)).join("\n").trim().to_string() + "\n"
}

/// A user's text for one line of a comment. The quotes keep a `\` from the end of the line.
fn quoted(text: &str) -> String {
    const MOST_LETTERS: usize = 1000;
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || (letter.is_ascii() && !letter.is_ascii_control())
    };
    let shown = |letter: char| {
        if is_plain(letter) { letter.to_string() } else { letter.escape_default().to_string() }
    };
    let cut = text.chars().nth(MOST_LETTERS).map_or("", |_| "...");
    format!(
        "`{}{cut}`",
        String::from_iter(text.chars().take(MOST_LETTERS).map(shown)).replace("??", "? ?")
    )
}

/// The file's first lines. Python looks for an encoding in the first two, so those have no user's text.
fn description(export: &Export, contents: &FileContents, mark: &str) -> String {
    let last_mover = if export.convention == Convention::Normal { "wins" } else { "loses" };
    let mut lines = Vec::from([
        format!(
            "A perfect opponent in one file: the rules, a table and a player. Whoever moves last {last_mover}."
        ),
        "It was written by grundy, and is yours under the MIT or the Apache-2.0 licence.".into(),
        format!("Game: {}", quoted(&contents.title)),
        format!("Made by: {}", quoted(&export.made_by)),
    ]);
    lines.extend(export.strategy.map(|toy| {
        let sides = match toy {
            ToyMoves::First => "the toy",
            ToyMoves::Second => "the human",
            ToyMoves::Either => "either side",
        };
        format!("Its table covers only the toy's own perfect play, with {sides} to begin.")
    }));
    lines.extend(Some(contents.board.clone()).filter(|board| !board.is_empty()));
    let named = (0u32..).zip(&contents.names).filter(|(number, name)| **name != number.to_string());
    lines.extend(named.map(|(number, name)| format!("Vertex {number} is {}", quoted(name))));
    String::from_iter(lines.iter().map(|line| format!("{mark} {line}\n"))) + mark + "\n"
}

fn write_c(export: &Export, contents: &FileContents) -> String {
    let upper = export.name.to_uppercase();
    let named = |text: &str| {
        let parts = text.split("game_").map(|part| part.replace("GAME_", &format!("{upper}_")));
        Vec::from_iter(parts).join(&format!("{}_", export.name))
    };
    let (is_own, data) = (contents.has("callbacks"), &contents.data);
    let usage = piece(C, "usage") + &piece(C, if is_own { "own_usage" } else { "board_usage" });
    // A second file of this name is then an error, and is not skipped.
    let guard =
        format!("{upper}_{:08X}_H", crate::answers::tables::header::CHECKSUM.checksum(data));
    // Bits are counted through the data, and an `unsigned` may have only 16.
    let offset = if data.len() < 1 << 13 { "unsigned" } else { "uint32_t" };
    let mut text = description(export, contents, "//") + &named(&usage);
    text += &format!(
        "\n#ifndef {guard}\n#define {guard}\n\n#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n"
    );
    text += &named(&format!(
        "typedef {} game_position;\ntypedef {offset} game_offset;\n\n",
        contents.position_type
    ));
    for constant in &contents.constants {
        let value = match &constant.value {
            Value::Number(number) if *number > u16::MAX.into() => format!("{number:#X}u"),
            Value::Number(number) => format!("{number}u"),
            Value::Flag(is_set) => is_set.to_string(),
            Value::Text(text) => text.clone(),
        };
        text += &format!("#define {upper}_{} {value}\n", constant.name);
    }
    let mut code = Vec::from([c_data(export.format, data), piece(C, "map")]);
    code.extend(
        contents
            .pieces
            .iter()
            .copied()
            .chain((!is_own).then_some("taken"))
            .map(|name| piece(C, name)),
    );
    text + "\n" + &named(&code.join("\n")) + "\n#endif\n"
}

/// The data, and `game_byte`, which reads it.
fn c_data(format: Format, data: &[u8]) -> String {
    let is_in_flash = format == Format::Arduino;
    let (mut text, mut reads) =
        (if is_in_flash { piece(C, "flash") + "\n" } else { String::new() }, Vec::new());
    for (index, array) in
        data.chunks(if is_in_flash { ARRAY_BYTES } else { usize::MAX }).enumerate()
    {
        let (name, place) =
            (format!("game_data_{index}"), if is_in_flash { " GAME_IN_FLASH" } else { "" });
        let line = |bytes: &[u8]| {
            format!("   {}\n", String::from_iter(bytes.iter().map(|byte| format!(" {byte},"))))
        };
        text += &format!("static const uint8_t {name}[{}]{place} = {{\n", array.len());
        text += &(String::from_iter(array.chunks(23).map(line)) + "};\n\n");
        reads.push(match is_in_flash {
            true => format!("GAME_READ({name}, offset % {ARRAY_BYTES}u)"),
            false => format!("{name}[offset]"),
        });
    }
    text += "static inline uint8_t game_byte(game_offset offset) {\n";
    let last = reads.pop().unwrap_or_default();
    for (index, read) in reads.iter().enumerate() {
        text += &format!(
            "    if (offset / {ARRAY_BYTES}u == {index}) {{\n        return {read};\n    }}\n"
        );
    }
    text + &format!("    return {last};\n}}\n")
}

fn write_python(export: &Export, contents: &FileContents) -> String {
    let usage = piece(PYTHON, if contents.own_rules.is_some() { "own_usage" } else { "usage" });
    let mut text =
        description(export, contents, "#") + &usage.replace("game.", &format!("{}.", export.name));
    text = text.replace("#   import game\n", &format!("#   import {}\n", export.name));
    text += "\nimport random\n\nTYPE_CHECKING = False\nif TYPE_CHECKING:\n    from collections.abc import Iterator\n\n";
    for constant in &contents.constants {
        let value = match &constant.value {
            Value::Number(number) => number.to_string(),
            Value::Flag(is_set) => if *is_set { "True" } else { "False" }.into(),
            Value::Text(text) => text.clone(),
        };
        text +=
            &format!("{}{} = {value}\n", if constant.is_public { "" } else { "_" }, constant.name);
    }
    let line = |bytes: &[u8]| {
        format!(
            "    b\"{}\"\n",
            String::from_iter(bytes.iter().map(|byte| format!("\\x{byte:02x}")))
        )
    };
    text += &format!("\n_DATA = (\n{})\n", String::from_iter(contents.data.chunks(24).map(line)));
    let first = [piece(PYTHON, "map")].into_iter().chain(contents.own_rules.clone());
    let code = first.chain(contents.pieces.iter().map(|name| piece(PYTHON, name)));
    code.fold(text, |text, code| text + "\n\n" + &code)
}
