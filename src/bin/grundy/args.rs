//! The command line.

use crate::files::Layout;
use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum};
use grundy::Convention;
use grundy::notation::Position;
use grundy::play::Level;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  grundy solve nim 3 5 7
  grundy value chomp 4x7
  grundy solve --explain 'kayles 5 + *6'
  grundy graph nim 1 2 | dot -Tsvg > nim.svg
  grundy options 'nim 1 3 + *2'
  grundy analyze kayles --to 1000
  grundy play wythoff 9 14 --level medium
  grundy export chomp 6x8 --format arduino --output chomp.h

Exit status: 0 answered, 2 bad input, 3 out of reach (memory, time or a stated limit).";

/// Nimbers, winners and winning moves of impartial games
#[derive(Parser)]
#[command(name = "grundy", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// The most memory for tables, such as 64K, 500M or 8G [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub memory: Option<usize>,
    /// The most time to work [default: 600 for each position, 10 for each of the opponent's moves]
    #[arg(long, global = true, value_name = "SECONDS")]
    #[arg(value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// The most threads to work on; the answers do not depend on it [default: every core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Write to this file, in UTF-8, and not to standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// What the lines of each @FILE are, where the file does not show it
    #[arg(
        long,
        global = true,
        value_enum,
        value_name = "FORMAT",
        default_value_t,
        ignore_case = true
    )]
    pub graph_format: Layout,
    /// Each @FILE lists every edge in both directions, so Hackenbush counts such a pair as one edge
    #[arg(long, global = true)]
    pub both_ways: bool,
}

impl ValueEnum for Layout {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Auto, Self::Edges, Self::Contest, Self::Adjacency, Self::Multiline]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Auto => {
                ("auto", "Whatever the file shows; one that can mean two things is refused")
            }
            Self::Edges => {
                ("edges", "Each line is an edge or a lone vertex; further columns are ignored")
            }
            Self::Contest => (
                "contest",
                "The numbers of vertices and edges, then the edges; perhaps after a number of cases",
            ),
            Self::Adjacency => ("adjacency", "Each line is a vertex and its neighbours"),
            Self::Multiline => {
                ("multiline", "A vertex and a count, then a line for each neighbour")
            }
        };
        Some(PossibleValue::new(name).help(help))
    }
}

const MOST_THREADS: usize = 256;

fn threads(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MOST_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {MOST_THREADS}"))
}

pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Ask(Ask),
    /// Print the nimbers of a range of heaps, or a grid for wythoff
    Table(Table),
    /// Report a heap game's period and records, or the nimbers of all that follows a position
    Analyze(Analyze),
    /// Print a small game's graph with its nimbers, for Graphviz
    Graph(Graph),
    /// Play against the opponent in the terminal
    Play(Play),
    /// Write a whole opponent as one C or MicroPython file
    Export(Export),
    /// List every game, with its rules and an example
    Games,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Subcommand)]
pub enum Ask {
    /// Print the nimber
    Value {
        #[command(flatten)]
        positions: Positions,
        /// Print the misère value instead: 0 if the position is lost when the last mover loses
        #[arg(long, alias = "misère")]
        misere: bool,
        /// Print the moves that play lasts instead, if the winner hurries and the loser holds out
        #[arg(long)]
        remoteness: bool,
        /// Print the genus instead, such as 4^146: the nimber, and the misère values beside 0, 1, 2... heaps of 2
        #[arg(long, conflicts_with = "remoteness")]
        genus: bool,
    },
    /// Print who wins, the nimber and a winning move
    Solve(Solve),
    /// Print every move with the nimber it leads to, then their mex
    Options {
        #[command(flatten)]
        positions: Positions,
        /// Print misère values instead: 0 if the position is lost when the last mover loses
        #[arg(long, alias = "misère")]
        misere: bool,
    },
    /// Print the opponent's move
    Reply {
        #[command(flatten)]
        positions: Positions,
        #[command(flatten)]
        opponent: Opponent,
    },
}

#[derive(Args)]
pub struct Positions {
    /// A position, such as nim 3 5 6; or - for one a line on standard input
    #[arg(required = true, allow_negative_numbers = true)]
    pub position: Vec<String>,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub positions: Positions,
    /// Print every winning move
    #[arg(long)]
    pub all: bool,
    /// Show each piece's nimber, their nim-sum in binary, and why the move wins
    #[arg(long, conflicts_with = "nimber")]
    pub explain: bool,
    #[command(flatten)]
    pub ending: Ending,
    /// When to find the nimber too
    #[arg(long, value_enum, value_name = "WHEN", default_value_t, ignore_case = true)]
    pub nimber: When,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum When {
    /// Unless it costs far more than the winner and the move
    #[default]
    Auto,
    /// If memory and time allow
    Always,
    Never,
}

#[derive(Args)]
pub struct Ending {
    /// The last mover loses
    #[arg(long, alias = "misère")]
    misere: bool,
    /// The last mover wins. This is the default, but for a position of Notakto alone
    #[arg(long, conflicts_with = "misere")]
    normal: bool,
}

#[derive(Args)]
pub struct Opponent {
    /// beginner, easy, medium, hard or perfect; or a strength from 0 to 10, where those are 0, 4, 7, 9 and 10
    #[arg(long, default_value = "perfect", value_parser = level, allow_negative_numbers = true)]
    level: Level,
    /// Play at random until no more than this many moves of the game are left
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true)]
    sight: Option<u8>,
    /// The same seed gives the same moves [default: a new one each run]
    #[arg(long, value_parser = whole_number)]
    seed: Option<u64>,
    #[command(flatten)]
    pub ending: Ending,
}

#[derive(Args)]
pub struct Play {
    /// The starting position, such as chomp 4x7
    #[arg(required = true, allow_negative_numbers = true)]
    pub position: Vec<String>,
    #[command(flatten)]
    pub opponent: Opponent,
    /// Let the opponent move first
    #[arg(long)]
    pub second: bool,
}

#[derive(Args)]
pub struct Export {
    /// The starting position, such as chomp 6x8
    #[arg(required = true, allow_negative_numbers = true)]
    pub position: Vec<String>,
    /// With arduino, the table stays in flash on an AVR [default: c, or micropython for a .py output]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Language>,
    /// What starts each name in the file [default: the game's]
    #[arg(long)]
    pub name: Option<String>,
    #[command(flatten)]
    pub ending: Ending,
    /// Keep only what the toy's own perfect play needs, if it moves first, second or either
    #[arg(long, value_enum, value_name = "WHEN", ignore_case = true)]
    pub strategy: Option<Sides>,
    /// Keep how far the end is, so that the toy wins soonest and holds out longest
    #[arg(long)]
    pub remoteness: bool,
    /// Refuse a file whose data is larger, such as 2000 or 16K
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_bytes: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    C,
    Arduino,
    Micropython,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Sides {
    First,
    Second,
    Either,
}

#[derive(Args)]
pub struct Graph {
    /// A position, such as nim 1 2
    #[arg(required = true, allow_negative_numbers = true)]
    pub position: Vec<String>,
    /// Show misère values instead: 0 where the position is lost when the last mover loses
    #[arg(long, alias = "misère")]
    pub misere: bool,
}

#[derive(Args)]
pub struct Analyze {
    /// With --to, a heap game such as kayles; else a position, such as chomp 4x7; or - for one a line on standard input
    #[arg(required = true, value_name = "GAME or POSITION")]
    pub game: Vec<String>,
    /// The last heap
    #[arg(long, value_name = "N", value_parser = whole_number)]
    pub to: Option<u64>,
    /// Report the heap game's misère quotient instead; with --lost, the last mover loses
    #[arg(long, alias = "misère")]
    pub misere: bool,
    /// List the lost positions that play reaches, or with --to the lost heaps
    #[arg(long, conflicts_with = "format")]
    pub lost: bool,
    /// With --lost, the last mover wins. This is the default, but for a position of Notakto alone
    #[arg(long, conflicts_with = "misere")]
    pub normal: bool,
    /// For a position; svg draws how its nimbers grow [default: text]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "to")]
    pub format: Option<SpectrumFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SpectrumFormat {
    Text,
    Json,
    Svg,
}

#[derive(Args)]
pub struct Table {
    /// A heap game, such as kayles or octal:0.137; or wythoff, treblecross, dag:@FILE or digraph:@FILE
    #[arg(required = true)]
    pub game: Vec<String>,
    /// The first heap [default: 0, or 1 in a graph with no vertex 0]
    #[arg(long, value_name = "M", value_parser = whole_number)]
    pub from: Option<u64>,
    /// The last heap
    #[arg(long, value_name = "N", value_parser = whole_number)]
    pub to: u64,
    /// [default: text]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Print misère values instead: 0 where the position is lost when the last mover loses
    #[arg(long, alias = "misère")]
    pub misere: bool,
    /// Print the moves that play lasts instead, if the winner hurries and the loser holds out
    #[arg(long)]
    pub remoteness: bool,
    /// Print the genus instead, as text, csv or json
    #[arg(long, conflicts_with = "remoteness")]
    pub genus: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Rust,
    C,
    Arduino,
    Svg,
}

impl Ask {
    pub fn words(&self) -> &[String] {
        match self {
            Self::Value { positions, .. }
            | Self::Options { positions, .. }
            | Self::Solve(Solve { positions, .. })
            | Self::Reply { positions, .. } => &positions.position,
        }
    }
}

pub const fn convention(is_misere: bool) -> Convention {
    if is_misere { Convention::Misere } else { Convention::Normal }
}

impl Ending {
    pub fn convention(&self, position: &Position) -> Convention {
        convention(self.misere || self.is_implied(position))
    }

    /// Whether play is misère by the game's own rules, with no flag to say so.
    pub fn is_implied(&self, position: &Position) -> bool {
        !self.misere && !self.normal && position.convention() == Convention::Misere
    }
}

impl Opponent {
    pub fn level(&self, position: &Position) -> Level {
        self.sight.map_or(self.level, |moves| position.short_sighted(self.level, moves))
    }

    pub fn rng(&self) -> Xoshiro128PlusPlus {
        Xoshiro128PlusPlus::seed_from_u64(
            self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
        )
    }
}

/// Joins the words of a very long position, as the parser takes hundreds of bytes for each
/// argument.
pub fn joined(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    const KEPT_APART: usize = 1000;
    let (mut joined, mut plain_words) = (Vec::<OsString>::new(), 0);
    for argument in arguments.map(with_file_quoted).map(with_minus_hidden) {
        let is_option =
            matches!(argument.as_encoded_bytes(), [b'-', second, ..] if !second.is_ascii_digit());
        plain_words = if is_option { 0 } else { plain_words + 1 };
        match joined.last_mut() {
            Some(last) if plain_words > KEPT_APART => {
                last.extend([" ".as_ref(), argument.as_os_str()])
            }
            _ => joined.push(argument),
        }
    }
    joined
}

/// A space keeps a position such as `-*2` from being taken for an option.
fn with_minus_hidden(argument: OsString) -> OsString {
    let is_position =
        |text: &&str| text.strip_prefix('-').is_some_and(|it| it.starts_with(['*', '{', '(', ' ']));
    argument.to_str().filter(is_position).map(|text| format!(" {text}").into()).unwrap_or(argument)
}

/// The shell takes the quotes off `@"my edges.csv"`, and the notation would end the name at the space.
fn with_file_quoted(argument: OsString) -> OsString {
    let is_file = |name: &str| std::path::Path::new(name).is_file();
    let quoted = argument.to_str().and_then(|text| {
        let (before, name) = text.split_once('@')?;
        (is_file(name) && !is_file(name.split_once(' ')?.0)).then(|| format!("{before}@\"{name}\""))
    });
    quoted.map_or(argument, OsString::from)
}

fn level(text: &str) -> Result<Level, &'static str> {
    Level::from_name(text.trim())
        .ok_or("expected beginner, easy, medium, hard, perfect, or a strength from 0 to 10")
}

fn whole_number(text: &str) -> Result<u64, String> {
    let number = text.trim().replace('_', "").parse();
    number.map_err(|_| {
        format!("expected a whole number from 0 to {}, such as 1000 or 1_000", u64::MAX)
    })
}

fn size(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().replace('_', "").to_ascii_uppercase();
    let (number, unit) =
        text.split_at(text.find(|letter: char| letter.is_alphabetic()).unwrap_or(text.len()));
    let power = match unit {
        "" | "B" => Some(0),
        _ => ["K", "M", "G", "T"]
            .iter()
            .position(|&prefix| matches!(unit.strip_prefix(prefix), Some("" | "B" | "IB")))
            .map(|index| index + 1),
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    let bytes =
        number.zip(power).map(|(number, power)| (number * 1024f64.powi(power as i32)) as usize);
    bytes.ok_or("expected a size such as 4096, 64K, 500M or 1.5G")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
