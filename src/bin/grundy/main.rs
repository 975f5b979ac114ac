//! The `grundy` command. It parses and prints; every answer comes from the library.

mod analyze;
mod analyze_misere;
mod answers;
mod args;
mod batch;
mod clock;
mod draft;
mod explain;
mod export;
mod failure;
mod files;
mod graph;
mod json;
mod letters;
mod lines;
mod listing;
mod lost;
mod machine;
mod nimbers;
mod options;
mod output;
mod picture;
mod play;
mod presentation;
mod quotients;
mod room;
mod solve;
mod solving;
mod spectrum;
mod survey;
mod table;
mod value;

use args::{Arguments, Command};
use clap::{CommandFactory, Parser};
use clock::Clock;
use failure::Failure;
use files::Files;
use grundy::notation;
use machine::Threads;
use output::{Output, OutputFile};
use solving::Solving;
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

fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { command, json, memory, timeout, threads, output, graph_format, both_ways } =
        arguments;
    let mut files = Files::default();
    (files.layout, files.lists_both_ways) = (graph_format, both_ways);
    files.may_read_input = match &command {
        Command::Ask(ask) => ask.words() != ["-"],
        Command::Analyze(analyze) => analyze.game != ["-"],
        Command::Play(_) if output.is_some() => {
            return Err(Failure::bad_input(
                "a game is played in the terminal, so it takes no --output",
            ));
        }
        Command::Export(_) if json => {
            return Err(Failure::two_formats());
        }
        command => !matches!(command, Command::Play(_)),
    };
    let out = match &output {
        Some(path) => Output::File(OutputFile::open(path)?),
        None => Output::Standard(io::stdout()),
    };
    let limit = machine::memory_limit(memory);
    let threads = Threads::new(threads.unwrap_or_else(args::every_core), limit);
    let (mut clock, mut solving) =
        (Clock::new(out, timeout, threads), Solving::new(limit, files.into()));
    match command {
        Command::Ask(ask) => batch::answer_all(&ask, json, solving, &mut clock)?,
        Command::Table(table) => table::write(&table, json, &mut solving, &mut clock)?,
        Command::Analyze(analyze) => {
            let memory = spectrum::Memory::new(limit, memory.is_some());
            survey::run(&analyze, json, memory, &mut solving, &mut clock)?
        }
        Command::Graph(graph) => graph::write(&graph, json, &mut solving, &mut clock)?,
        Command::Play(play) => play::run(&play, &mut solving, &mut clock)?,
        Command::Export(export) => {
            export::write(&export, output.as_deref(), &mut solving, &mut clock)?
        }
        Command::Games => list_games(json, &mut clock.out)?,
        Command::Completions { shell } => {
            // The generator panics if its writer fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "grundy", &mut script);
            clock.out.write_all(&script)?;
        }
        Command::Man => write_man_page(&mut clock.out)?,
    }
    if let Output::File(file) = clock.out.get_mut() {
        file.begin()?;
    }
    clock.out.flush()?;
    clock.shortfall.map_or(Ok(()), Err)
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
