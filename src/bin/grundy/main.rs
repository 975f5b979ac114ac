//! The `grundy` command. It parses and prints; every answer comes from the library.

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
mod machine;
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

use args::{Analyze, Arguments, Command};
use clap::{CommandFactory, Parser};
use clock::Clock;
use failure::Failure;
use grundy::notation;
use machine::Threads;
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
    let limit = machine::memory_limit(memory);
    let mut clock =
        Clock::new(timeout, Threads::new(threads.unwrap_or_else(args::every_core), limit));
    match command {
        Command::Ask(ask) => batch::answer_all(&ask, json, limit, &mut clock)?,
        Command::Table(table) => table::write(&table, json, limit, &mut clock)?,
        Command::Analyze(Analyze { game, to: Some(to), misere, .. }) => {
            let write = if misere { analyze_misere::write } else { analyze::write };
            write(&analyze::parse_game(&game)?, to, json, limit, &mut clock)?
        }
        Command::Analyze(Analyze { game, format, .. }) => {
            let format = spectrum::format(format, json)?;
            spectrum::write(&game, format, (limit, memory.is_some()), &mut clock)?
        }
        Command::Play(play) => play::run(&play, limit, &mut clock)?,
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
