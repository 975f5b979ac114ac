//! The library tests' plain rules, on positions that are lists of numbers, as firmware can hold.

pub mod notakto;
#[expect(dead_code, reason = "no device plays the other games")]
#[path = "../../../library/oracle/rules.rs"]
mod plain;

use plain::{HeapKind, Part, mex};
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub type Position = Vec<u8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// The heaps.
    Nim,
    /// The two heaps.
    Wythoff,
    /// The lengths of the rows, the poisoned one first.
    Chomp,
    /// The rows of pins, shortest first.
    Kayles,
    /// For each row, a bit for each free cell.
    Cram,
    /// Node Kayles on a grid: for each row, a bit for each vertex.
    GridKayles,
    /// The coins, and the most that may be taken.
    Fibonacci,
    /// For each board, the counters and the number last taken.
    NoRepeats,
    /// The boards with no line of three, as [`notakto`] numbers them, in order.
    Notakto,
    /// The first game on this many numbers, and the second on the rest.
    Sum(&'static Rules, usize, &'static Rules),
}

impl Rules {
    /// The positions that one move leads to.
    pub fn options(self, position: &[u8]) -> Vec<Position> {
        let Self::Sum(first, length, second) = self else {
            let options = self.part(position).options().into_iter();
            return options.map(|option| numbers(option, position.len())).collect();
        };
        let (left, right) = position.split_at(length);
        let in_left = first.options(left).into_iter().map(|left| [&left, right].concat());
        in_left.chain(second.options(right).iter().map(|right| [left, right].concat())).collect()
    }

    fn part(self, position: &[u8]) -> Part {
        let wide = || Vec::from_iter(position.iter().map(|&number| u64::from(number)));
        let cells = |&row: &u8| Vec::from_iter((0..WIDTH).map(|column| row >> column & 1 == 1));
        match self {
            Self::Nim => Part::Heaps(HeapKind::Nim, wide()),
            Self::Wythoff => Part::Wythoff(wide()[0], wide()[1]),
            Self::Chomp => Part::Chomp(position.to_vec()),
            Self::Kayles => Part::Heaps(HeapKind::Octal("0.77".into()), wide()),
            Self::Cram => Part::Cram(position.iter().map(cells).collect()),
            Self::GridKayles => {
                let is_free = position.iter().flat_map(cells);
                let vertices = BTreeSet::from_iter((0..).zip(is_free).filter(|v| v.1).map(|v| v.0));
                let edges =
                    vertices.iter().flat_map(|&from| [(from, from + 1), (from, from + WIDTH)]);
                let edges = edges.filter(|(_, to)| vertices.contains(to)).collect();
                Part::Graph(vertices, edges)
            }
            Self::Fibonacci => Part::Fibonacci(wide()[0], wide()[1]),
            Self::NoRepeats => Part::NoRepeats(position.chunks(2).map(|b| (b[0], b[1])).collect()),
            Self::Notakto => Part::Notakto(position.iter().map(|&n| notakto::board(n)).collect()),
            Self::Sum(..) => unreachable!("a sum is two parts"),
        }
    }
}

/// The cells of a row of Cram or of a grid. The last is never free, so no edge leaves the row.
const WIDTH: u8 = 6;

/// An option of a position of `length` numbers.
fn numbers(option: Part, length: usize) -> Position {
    let narrow = |numbers: &[u64]| Vec::from_iter(numbers.iter().map(|&number| number as u8));
    let row =
        |cells: &Vec<bool>| cells.iter().rev().fold(0, |row, &cell| row << 1 | u8::from(cell));
    match option {
        Part::Heaps(HeapKind::Nim, heaps) => narrow(&heaps),
        Part::Heaps(_, mut rows) => {
            rows.retain(|&row| row > 0);
            rows.sort_unstable();
            narrow(&rows)
        }
        Part::Wythoff(a, b) | Part::Fibonacci(a, b) => narrow(&[a, b]),
        Part::Chomp(rows) => rows.into_iter().chain(std::iter::repeat(0)).take(length).collect(),
        Part::Cram(rows) => rows.iter().map(row).collect(),
        Part::Graph(vertices, _) => {
            let mut rows = vec![0; length];
            vertices
                .iter()
                .for_each(|vertex| rows[usize::from(vertex / WIDTH)] |= 1 << (vertex % WIDTH));
            rows
        }
        Part::NoRepeats(boards) => boards.into_iter().flat_map(<[u8; 2]>::from).collect(),
        Part::Notakto(boards) => notakto::numbers(boards.iter().map(|board| {
            board.iter().rev().fold(0, |marks, &is_marked| marks << 1 | usize::from(is_marked))
        })),
        other => unreachable!("no device plays {other:?}"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub nimber: u8,
    /// Whether the player to move wins in misère play.
    pub wins_misere: bool,
}

impl Value {
    /// Whether the player to move wins.
    pub fn wins(self, is_misere: bool) -> bool {
        if is_misere { self.wins_misere } else { self.nimber != 0 }
    }
}

/// The value of `start` and of every position that play can reach from it.
pub fn solve(rules: Rules, start: &[u8]) -> BTreeMap<Position, Value> {
    let mut known = HashMap::new();
    value(rules, start, &mut known);
    known.into_iter().collect()
}

/// Whether the player to move wins. It stops at a winning move, and so reaches larger games.
pub fn is_won(
    rules: Rules,
    position: &[u8],
    is_misere: bool,
    known: &mut HashMap<Position, bool>,
) -> bool {
    if let Some(&is_won) = known.get(position) {
        return is_won;
    }
    let options = rules.options(position);
    let wins = (is_misere && options.is_empty())
        || options.iter().any(|option| known.get(option) == Some(&false))
        || options.iter().any(|option| !is_won(rules, option, is_misere, known));
    known.insert(position.to_vec(), wins);
    wins
}

fn value(rules: Rules, position: &[u8], known: &mut HashMap<Position, Value>) -> Value {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let options: Vec<Value> =
        rules.options(position).iter().map(|option| value(rules, option, known)).collect();
    let found = Value {
        nimber: mex(options.iter().map(|option| option.nimber.into())) as u8,
        wins_misere: options.is_empty() || options.iter().any(|option| !option.wins_misere),
    };
    known.insert(position.to_vec(), found);
    found
}
