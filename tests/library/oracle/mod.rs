//! The plain rules, solved by memoised recursion and written in the notation.

mod rules;

pub use rules::*;

use grundy::{Convention, Outcome};
use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display};

pub const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

/// It knows no theorem: a sum is solved as a whole in both conventions.
#[derive(Default)]
pub struct Oracle(HashMap<Vec<Part>, (u64, bool)>);

impl Oracle {
    /// The nimber, and whether the player to move wins in misère play.
    fn solve(&mut self, parts: &[Part]) -> (u64, bool) {
        let mut key = parts.to_vec();
        for part in &mut key {
            if let Part::Heaps(_, heaps) = part {
                heaps.retain(|&heap| heap > 0);
                heaps.sort();
            }
        }
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let options: Vec<_> = sum_options(&key).iter().map(|option| self.solve(option)).collect();
        let solved = (
            mex(options.iter().map(|option| option.0)),
            options.is_empty() || options.iter().any(|option| !option.1),
        );
        self.0.insert(key, solved);
        solved
    }

    pub fn nimber(&mut self, parts: &[Part]) -> u64 {
        self.solve(parts).0
    }

    pub fn outcome(&mut self, parts: &[Part], convention: Convention) -> Outcome {
        let (nimber, wins_misere) = self.solve(parts);
        let wins = if convention == Convention::Normal { nimber > 0 } else { wins_misere };
        if wins { Outcome::N } else { Outcome::P }
    }
}

/// Every Chomp board that fits inside this rectangle.
pub fn chomp_boards(rows: usize, columns: u8) -> Vec<Vec<u8>> {
    let mut boards: Vec<Vec<u8>> = (1..=columns).map(|length| vec![length]).collect();
    let mut next = 0;
    while let Some(board) = boards.get(next).cloned() {
        if board.len() < rows {
            boards.extend(
                (1..=board[board.len() - 1]).map(|length| [&board[..], &[length]].concat()),
            );
        }
        next += 1;
    }
    boards
}

pub fn join(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn dashed<'a, T: Display + 'a>(pairs: impl IntoIterator<Item = &'a (T, T)>) -> String {
    join(pairs.into_iter().map(|(a, b)| format!("{a}-{b}")), ",")
}

fn crosses(cells: &[bool]) -> String {
    cells.iter().map(|&is_marked| if is_marked { 'x' } else { '.' }).collect()
}

pub fn text(parts: &[Part]) -> String {
    join(parts, " + ")
}

impl Display for HeapKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nim => write!(f, "nim"),
            Self::Subtract(set) => write!(f, "subtract:{}", join(set, ",")),
            Self::Octal(code) => write!(f, "octal:{code}"),
            Self::Grundys => write!(f, "grundys-game"),
            Self::Squares => write!(f, "subtract-a-square"),
        }
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heaps(kind, heaps) => write!(f, "{kind} {}", join(heaps, " ")),
            Self::Wythoff(a, b) => write!(f, "wythoff {a} {b}"),
            Self::Chomp(rows) if rows.len() > 1 && rows[0] == rows[rows.len() - 1] => {
                write!(f, "chomp {}x{}", rows.len(), rows[0])
            }
            Self::Chomp(rows) => write!(f, "chomp {}", join(rows, ",")),
            Self::Cram(board) if !board.concat().contains(&false) => {
                write!(f, "cram {}x{}", board.len(), board[0].len())
            }
            Self::Cram(board) => {
                let rows = board
                    .iter()
                    .map(|row| join(row.iter().map(|&free| if free { '.' } else { 'x' }), ""));
                write!(f, "cram {}", join(rows, "/"))
            }
            Self::Graph(vertices, _) if vertices.is_empty() => write!(f, "0"),
            Self::Graph(vertices, edges) => {
                let lone = vertices
                    .iter()
                    .filter(|&&vertex| edges.iter().all(|&(a, b)| a != vertex && b != vertex));
                let items: BTreeSet<_> =
                    edges.iter().copied().chain(lone.map(|&vertex| (vertex, vertex))).collect();
                let items = items
                    .into_iter()
                    .map(|(a, b)| if a == b { a.to_string() } else { format!("{a}-{b}") });
                write!(f, "node-kayles {}", join(items, ","))
            }
            &Self::Fibonacci(counters, most) if most == counters.saturating_sub(1) => {
                write!(f, "fibonacci-nim {counters}")
            }
            Self::Fibonacci(counters, most) => write!(f, "fibonacci-nim {counters} {most}"),
            Self::Notakto(boards) => {
                let boards = boards.iter().map(|board| join(board.chunks(3).map(crosses), "/"));
                write!(f, "notakto {}", join(boards, " "))
            }
            Self::Coins(kind, coins) => {
                let name = ["turning-turtles", "mock-turtles", "ruler"][*kind as usize];
                write!(f, "{name} {}", join(coins.iter().map(|&up| if up { 'H' } else { 'T' }), ""))
            }
            Self::Corners(heads) if heads.is_empty() => write!(f, "0"),
            Self::Corners(heads) => {
                write!(
                    f,
                    "turning-corners {}",
                    join(heads.iter().map(|(a, b)| format!("{a},{b}")), " ")
                )
            }
            Self::Bush(edges) if edges.is_empty() => write!(f, "0"),
            Self::Bush(edges) => write!(f, "hackenbush {}", dashed(edges)),
            Self::Strip(cells) => write!(f, "treblecross {}", crosses(cells)),
            Self::Tokens(arcs, tokens) => write!(f, "dag:{} {}", dashed(arcs), join(tokens, " ")),
            Self::NoRepeats(_) => unreachable!("it is not in the notation"),
            Self::Star(0) => write!(f, "0"),
            Self::Star(1) => write!(f, "*"),
            Self::Star(nimber) => write!(f, "*{nimber}"),
            Self::Braces(options) => write!(f, "{{{}}}", join(options, ", ")),
        }
    }
}
