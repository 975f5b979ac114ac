//! Every game's rules, written plainly. The tests of devices mount this file too.

use std::collections::BTreeSet;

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
    /// For each board of examples/own-game, the counters and the number last taken.
    #[allow(dead_code, reason = "only a device plays it")]
    NoRepeats(Vec<(u8, u8)>),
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
            Self::NoRepeats(boards) => {
                for (index, &(left, last)) in boards.iter().enumerate() {
                    for take in (1..=left.min(4)).filter(|&take| take != last) {
                        let mut after = boards.clone();
                        after[index] = (left - take, take);
                        options.push(Self::NoRepeats(after));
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
