//! Solves small games straight from the definitions. A position is a list of numbers.

pub mod notakto;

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
        let with =
            |place: usize, value| [&position[..place], &[value], &position[place + 1..]].concat();
        let shortened = (0..position.len())
            .flat_map(|place| (0..position[place]).map(move |left| (place, left)));
        let cells = (0..position.len()).flat_map(|row| (0..8).map(move |column| (row, column)));
        let is_free = |&(row, column): &(usize, usize)| {
            column < 8 && position.get(row).is_some_and(|bits| bits >> column & 1 == 1)
        };
        let without = |cells: &[(usize, usize)]| {
            let mut rows = position.to_vec();
            cells
                .iter()
                .filter(|cell| is_free(cell))
                .for_each(|&(row, column)| rows[row] -= 1 << column);
            rows
        };
        match self {
            Self::Nim => shortened.map(|(heap, left)| with(heap, left)).collect(),
            Self::Wythoff => {
                let (a, b) = (position[0], position[1]);
                (1..=a.min(b))
                    .map(|take| vec![a - take, b - take])
                    .chain(Self::Nim.options(position))
                    .collect()
            }
            Self::Chomp => {
                let bite = |(row, column)| {
                    let lower = position[row..].iter().map(|&length| length.min(column));
                    position[..row].iter().copied().chain(lower).collect()
                };
                shortened.filter(|&square| square != (0, 0)).map(bite).collect()
            }
            Self::Kayles => {
                let knock = |(row, left): (usize, u8), pins: u8| {
                    let mut rows = with(row, left);
                    rows.push((position[row] - left).checked_sub(pins)?);
                    rows.retain(|&row| row > 0);
                    rows.sort_unstable();
                    Some(rows)
                };
                shortened.flat_map(|place| [knock(place, 1), knock(place, 2)]).flatten().collect()
            }
            Self::Cram => {
                let dominoes =
                    cells.flat_map(|(r, c)| [[(r, c), (r, c + 1)], [(r, c), (r + 1, c)]]);
                dominoes
                    .filter(|domino| domino.iter().all(is_free))
                    .map(|domino| without(&domino))
                    .collect()
            }
            Self::GridKayles => {
                let cross = |(r, c): (usize, usize)| {
                    [(r, c), (r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
                };
                cells.filter(is_free).map(|cell| without(&cross(cell))).collect()
            }
            Self::Fibonacci => {
                let (coins, limit) = (position[0], position[1]);
                (1..=limit).map(|take| vec![coins - take, (2 * take).min(coins - take)]).collect()
            }
            Self::NoRepeats => {
                let takes =
                    (0..position.len()).step_by(2).flat_map(|at| (1..=4).map(move |n| (at, n)));
                takes
                    .filter(|&(at, take)| take <= position[at] && take != position[at + 1])
                    .map(|(at, take)| {
                        [&position[..at], &[position[at] - take, take], &position[at + 2..]]
                            .concat()
                    })
                    .collect()
            }
            Self::Notakto => notakto::options(position),
            Self::Sum(first, numbers, second) => {
                let (left, right) = position.split_at(numbers);
                let in_left = first.options(left).into_iter().map(|left| [&left, right].concat());
                in_left
                    .chain(second.options(right).iter().map(|right| [left, right].concat()))
                    .collect()
            }
        }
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

/// The value of a position. `known` keeps all values that were found under these rules.
pub fn value(rules: Rules, position: &[u8], known: &mut HashMap<Position, Value>) -> Value {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let options: Vec<Value> =
        rules.options(position).iter().map(|option| value(rules, option, known)).collect();
    let nimbers: BTreeSet<u8> = options.iter().map(|option| option.nimber).collect();
    let found = Value {
        nimber: (0..=u8::MAX)
            .find(|nimber| !nimbers.contains(nimber))
            .expect("the games are small"),
        wins_misere: options.is_empty() || options.iter().any(|option| !option.wins_misere),
    };
    known.insert(position.to_vec(), found);
    found
}
