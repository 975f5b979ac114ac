//! Every game's rules, written plainly, and solved by memoised recursion.

use grundy::{Convention, Outcome};
use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display};

pub const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum HeapKind {
    Nim,
    Subtract(BTreeSet<u64>),
    Octal(String),
    Grundys,
    Squares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CoinKind {
    Turtles,
    Mock,
    Ruler,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Heaps(HeapKind, Vec<u64>),
    Wythoff(u64, u64),
    Chomp(Vec<u8>),
    /// True for a free cell.
    Cram(Vec<Vec<bool>>),
    Graph(BTreeSet<u8>, BTreeSet<(u8, u8)>),
    /// The counters, and the most to take, which is no more than those.
    Fibonacci(u64, u64),
    /// True for an x, row after row.
    Notakto(Vec<[bool; 9]>),
    /// True for heads.
    Coins(CoinKind, Vec<bool>),
    Corners(BTreeSet<(u64, u64)>),
    /// Edges, which all reach the ground.
    Bush(Vec<(u8, u8)>),
    /// True for an x.
    Strip(Vec<bool>),
    /// Arcs and tokens.
    Tokens(BTreeSet<(u32, u32)>, Vec<u32>),
    Star(u64),
    Braces(Vec<Part>),
}

impl HeapKind {
    /// Calls `leave` with the one or two heaps that each move leaves; 0 is none.
    pub fn for_each_option(&self, heap: u64, mut leave: impl FnMut(u64, u64)) {
        match self {
            Self::Nim => (0..heap).for_each(|rest| leave(0, rest)),
            Self::Subtract(set) => {
                set.iter().filter(|&&take| take <= heap).for_each(|take| leave(0, heap - take))
            }
            Self::Squares => (1..)
                .map(|root| root * root)
                .take_while(|&take| take <= heap)
                .for_each(|take| leave(0, heap - take)),
            Self::Grundys => {
                (1..).take_while(|part| 2 * part < heap).for_each(|part| leave(part, heap - part))
            }
            Self::Octal(code) => {
                for (take, digit) in
                    (0..=heap).zip(code.chars().filter_map(|digit| digit.to_digit(8)))
                {
                    let rest = heap - take;
                    if digit & if rest == 0 { 1 } else { 2 } != 0 {
                        leave(0, rest);
                    }
                    if digit & 4 != 0 {
                        (1..=rest / 2).for_each(|part| leave(part, rest - part));
                    }
                }
            }
        }
    }

    /// The nimbers of heaps 0 to `last`.
    pub fn nimbers(&self, last: u64) -> Vec<u64> {
        let mut nimbers: Vec<u64> = Vec::new();
        for heap in 0..=last {
            let mut seen = vec![false; 2 * heap as usize + 2];
            self.for_each_option(heap, |a, b| {
                seen[(nimbers[a as usize] ^ nimbers[b as usize]) as usize] = true
            });
            nimbers.push(seen.iter().take_while(|&&seen| seen).count() as u64);
        }
        nimbers
    }
}

impl Part {
    pub fn options(&self) -> Vec<Part> {
        let mut options = Vec::new();
        match self {
            Self::Heaps(kind, heaps) => {
                for (place, &heap) in heaps.iter().enumerate() {
                    kind.for_each_option(heap, |smaller, larger| {
                        let left = if smaller == 0 { vec![larger] } else { vec![smaller, larger] };
                        options.push(Self::Heaps(
                            kind.clone(),
                            [&heaps[..place], &left, &heaps[place + 1..]].concat(),
                        ));
                    });
                }
            }
            &Self::Wythoff(a, b) => {
                options.extend((1..=a).map(|take| Self::Wythoff(a - take, b)));
                options.extend((1..=b).map(|take| Self::Wythoff(a, b - take)));
                options.extend((1..=a.min(b)).map(|take| Self::Wythoff(a - take, b - take)));
            }
            Self::Chomp(rows) => {
                for (top, column) in (0..rows.len())
                    .flat_map(|top| (0..rows[top]).map(move |column| (top, column)))
                    .skip(1)
                {
                    let bitten = rows
                        .iter()
                        .enumerate()
                        .map(|(row, &length)| if row < top { length } else { length.min(column) });
                    options.push(Self::Chomp(bitten.filter(|&length| length > 0).collect()));
                }
            }
            Self::Cram(board) => {
                let is_free = |row: usize, column: usize| {
                    board.get(row).and_then(|row| row.get(column)) == Some(&true)
                };
                for (row, column) in (0..board.len())
                    .flat_map(|row| (0..board[0].len()).map(move |column| (row, column)))
                {
                    for (other_row, other_column) in [(row, column + 1), (row + 1, column)] {
                        if is_free(row, column) && is_free(other_row, other_column) {
                            let mut after = board.clone();
                            (after[row][column], after[other_row][other_column]) = (false, false);
                            options.push(Self::Cram(after));
                        }
                    }
                }
            }
            Self::Graph(vertices, edges) => {
                for &taken in vertices {
                    let stays = |&vertex: &u8| {
                        vertex != taken && !edges.contains(&(vertex.min(taken), vertex.max(taken)))
                    };
                    let edges =
                        edges.iter().copied().filter(|(a, b)| stays(a) && stays(b)).collect();
                    options
                        .push(Self::Graph(vertices.iter().copied().filter(stays).collect(), edges));
                }
            }
            &Self::Fibonacci(counters, most) => {
                options.extend(
                    (1..=most).map(|take| {
                        Self::Fibonacci(counters - take, (2 * take).min(counters - take))
                    }),
                );
            }
            Self::Notakto(boards) => {
                let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
                for (index, board) in boards.iter().enumerate() {
                    let is_line = |&(first, step): &(usize, usize)| {
                        (0..3).all(|nth| board[first + nth * step])
                    };
                    for cell in (0..9).filter(|&cell| !board[cell] && !lines.iter().any(is_line)) {
                        let mut after = boards.clone();
                        after[index][cell] = true;
                        options.push(Self::Notakto(after));
                    }
                }
            }
            Self::Coins(kind, coins) => return coin_options(*kind, coins),
            Self::Corners(heads) => {
                for &(a, b) in heads {
                    for (c, d) in (0..a).flat_map(|c| (0..b).map(move |d| (c, d))) {
                        options
                            .push(Self::Corners(heads ^ &[(a, b), (a, d), (c, b), (c, d)].into()));
                    }
                }
            }
            Self::Bush(edges) => {
                for cut in 0..edges.len() {
                    let mut left = [&edges[..cut], &edges[cut + 1..]].concat();
                    let mut grounded = BTreeSet::from([0]);
                    while let Some(&(a, b)) =
                        left.iter().find(|(a, b)| grounded.contains(a) != grounded.contains(b))
                    {
                        grounded.extend([a, b]);
                    }
                    left.retain(|(a, _)| grounded.contains(a));
                    options.push(Self::Bush(left));
                }
            }
            Self::Strip(cells) => {
                for cell in (0..cells.len()).filter(|&cell| !cells[cell]) {
                    let mut after = cells.clone();
                    after[cell] = true;
                    if after.windows(3).all(|three| three.iter().filter(|&&x| x).count() < 2) {
                        options.push(Self::Strip(after));
                    }
                }
            }
            Self::Tokens(arcs, tokens) => {
                for (token, &vertex) in tokens.iter().enumerate() {
                    for &(_, to) in arcs.iter().filter(|arc| arc.0 == vertex) {
                        let after = [&tokens[..token], &[to], &tokens[token + 1..]].concat();
                        options.push(Self::Tokens(arcs.clone(), after));
                    }
                }
            }
            &Self::Star(nimber) => options.extend((0..nimber).map(Self::Star)),
            Self::Braces(listed) => options.clone_from(listed),
        }
        options
    }
}

fn coin_options(kind: CoinKind, coins: &[bool]) -> Vec<Part> {
    let mut turns: Vec<Vec<usize>> = Vec::new();
    for head in (0..coins.len()).filter(|&head| coins[head]) {
        turns.push(vec![head]);
        for other in 0..head {
            turns.push(if kind == CoinKind::Ruler {
                (other..=head).collect()
            } else {
                vec![other, head]
            });
            if kind == CoinKind::Mock {
                turns.extend((0..other).map(|third| vec![third, other, head]));
            }
        }
    }
    let turned =
        |turn: Vec<usize>| (0..coins.len()).map(|at| coins[at] != turn.contains(&at)).collect();
    turns.into_iter().map(|turn| Part::Coins(kind, turned(turn))).collect()
}

pub fn sum_options(parts: &[Part]) -> Vec<Vec<Part>> {
    let replace = |place: usize, option| [&parts[..place], &[option], &parts[place + 1..]].concat();
    (0..parts.len())
        .flat_map(|place| {
            parts[place].options().into_iter().map(move |option| replace(place, option))
        })
        .collect()
}

pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: BTreeSet<u64> = values.into_iter().collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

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
            Self::Star(0) => write!(f, "0"),
            Self::Star(1) => write!(f, "*"),
            Self::Star(nimber) => write!(f, "*{nimber}"),
            Self::Braces(options) => write!(f, "{{{}}}", join(options, ", ")),
        }
    }
}
