//! The `grundy` command. It parses, lends memory and prints; every answer comes from the library.

mod analyze;
mod analyze_misere;
mod answers;
mod args;
mod batch;
mod clock;
mod draft;
mod failure;
mod files;
mod json;
mod letters;
mod lines;
mod listing;
mod memory;
mod nimbers;
mod options;
mod output;
mod picture;
mod play;
mod quotients;
mod room;
mod solve;
mod solving;
mod spectrum;
mod table;
mod threads;

use args::{Analyze, Arguments, Command};
use clap::{CommandFactory, Parser};
use clock::Clock;
use failure::Failure;
use grundy::notation;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match run(Arguments::parse_from(args::joined(std::env::args_os()))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.report(None);
            failure.status()
        }
    }
}

fn run(Arguments { command, json, memory, timeout, threads }: Arguments) -> Result<(), Failure> {
    let threads = threads.unwrap_or_else(args::every_core);
    grundy::allow_threads(threads);
    let mut clock = Clock::new(timeout);
    match command {
        Command::Ask(ask) => batch::answer_all(&ask, json, memory, threads, &mut clock)?,
        Command::Table(table) => memory::lend(memory, |memory, terms| {
            table::write(&table, json, memory, terms, &mut clock)
        })?,
        Command::Analyze(Analyze { game, to, misere, format }) => {
            let (text, has_memory_limit) = (game.join(" "), memory.is_some());
            memory::lend(memory, |memory, terms| match to {
                Some(to) if misere => analyze_misere::write(&text, to, json, terms, &mut clock),
                Some(to) => analyze::write(&text, to, json, memory, terms, &mut clock),
                None => {
                    let format = spectrum::format(format, json)?;
                    spectrum::write(&text, format, has_memory_limit, (memory, terms), &mut clock)
                }
            })?
        }
        Command::Play(play) => play::run(&play, memory, timeout)?,
        Command::Games => list_games(json, &mut clock.out)?,
        Command::Completions { shell } => {
            // The generator panics if its writer fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "grundy", &mut script);
            clock.out.write_all(&script)?;
        }
        Command::Man => write_man_page(&mut clock.out)?,
    }
    Ok(clock.out.flush()?)
}

fn list_games(json: bool, out: &mut impl Write) -> io::Result<()> {
    notation::games().try_for_each(|game| {
        let (name, rules, example) = (game.name(), game.rules(), game.example());
        if json {
            writeln!(
                out,
                "{}",
                serde_json::json!({"game": name, "rules": rules, "example": example})
            )
        } else {
            writeln!(out, "{name:<19}{rules}\n{:<19}Example: {example}", "")
        }
    })
}

/// One page, with a section for each subcommand.
fn write_man_page(out: &mut impl Write) -> io::Result<()> {
    let command = Arguments::command();
    clap_mangen::Man::new(command.clone()).render(out)?;
    command
        .get_subcommands()
        .filter(|subcommand| subcommand.get_arguments().count() > 0)
        .try_for_each(|subcommand| {
            let mut options = Vec::new();
            clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
            let heading = format!(".SH GRUNDY {}", subcommand.get_name().to_uppercase());
            out.write_all(
                String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).as_bytes(),
            )
        })
}
