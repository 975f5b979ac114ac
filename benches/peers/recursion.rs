//! Plain `HashMap` recursions, for the games that no research solver at hand plays.
//!
//! The benchmark runs itself with one of these arguments, so that they too are whole processes.

use std::collections::HashMap;
use std::hash::Hash;

/// The answer to `node-kayles EDGES`, `queens SIDE`, `misere-cram ROWS COLUMNS` or
/// `misere-octal CODE HEAP`.
pub fn answer(arguments: &[String]) -> Option<String> {
    let number = |text: &str| text.parse::<usize>().expect("it is a number");
    let outcome = |is_won| if is_won { "N" } else { "P" }.to_owned();
    Some(match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["node-kayles", edges] => {
            let mut covers = [0; 64];
            for (a, b) in edges.split(',').filter_map(|edge| edge.split_once('-')) {
                let both = 1 << number(a) | 1 << number(b);
                [a, b].into_iter().for_each(|end| covers[number(end)] |= both);
            }
            let all = covers.iter().fold(0, |all, cover| all | cover);
            node_kayles(all, &covers, &mut HashMap::new()).to_string()
        }
        ["queens", side] => queens(number(side)).to_string(),
        ["misere-cram", rows, columns] => {
            let row = (1u64 << number(columns)) - 1;
            let board = (0..number(rows)).fold(0, |board, _| board << 8 | row);
            outcome(wins_misere(board, &cram_options, &mut HashMap::new()))
        }
        ["misere-octal", code, heap] => {
            let digits = Vec::from_iter(code.chars().filter_map(|digit| digit.to_digit(8)));
            let options = |heaps: &Vec<u8>| octal_options(&digits, heaps);
            outcome(wins_misere(vec![number(heap) as u8], &options, &mut HashMap::new()))
        }
        _ => return None,
    })
}

fn bits(set: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// It adds up the connected parts. `covers` has each vertex with its neighbours.
fn node_kayles(mut left: u64, covers: &[u64; 64], known: &mut HashMap<u64, u32>) -> u32 {
    let mut sum = 0;
    while left != 0 {
        let (mut part, mut new) = (0, left & left.wrapping_neg());
        while new != 0 {
            part |= new;
            new = bits(new).fold(0, |all, vertex| all | covers[vertex]) & left & !part;
        }
        left &= !part;
        sum ^= known.get(&part).copied().unwrap_or_else(|| {
            let values =
                bits(part).map(|vertex| node_kayles(part & !covers[vertex], covers, known));
            let nimber = values.fold(0u128, |seen, value| seen | 1 << value).trailing_ones();
            *known.entry(part).or_insert(nimber)
        });
    }
    sum
}

/// A set of up to 192 squares.
type Squares = [u64; 3];

/// It asks "is it 0? is it 1?", tries the smallest option first, and knows no symmetry.
fn queens(side: usize) -> u32 {
    let set_of = |has: &dyn Fn(usize) -> bool| -> Squares {
        let mut set = [0; 3];
        (0..side * side).filter(|&it| has(it)).for_each(|it| set[it / 64] |= 1 << (it % 64));
        set
    };
    let attacks = |a: usize, b: usize| {
        let (rows, columns) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        rows == 0 || columns == 0 || rows == columns
    };
    let covers = Vec::from_iter((0..side * side).map(|a| set_of(&|b| attacks(a, b))));
    let (board, known) = (set_of(&|_| true), &mut HashMap::new());
    (0..).find(|&value| has_value(board, value, &covers, known)).expect("it has one")
}

fn has_value(
    left: Squares,
    value: u32,
    covers: &[Squares],
    known: &mut HashMap<(Squares, u32), bool>,
) -> bool {
    known.get(&(left, value)).copied().unwrap_or_else(|| {
        let squares = (0..3).flat_map(|word| bits(left[word]).map(move |bit| 64 * word + bit));
        let after = |square: usize| std::array::from_fn(|word| left[word] & !covers[square][word]);
        let mut options: Vec<Squares> = squares.map(after).collect();
        options.sort_by_key(|option| option.iter().map(|word| word.count_ones()).sum::<u32>());
        let has = (0..value).all(|smaller| !has_value(left, smaller, covers, known))
            && options.into_iter().all(|option| !has_value(option, value, covers, known));
        *known.entry((left, value)).or_insert(has)
    })
}

fn wins_misere<P: Eq + Hash>(
    position: P,
    options_of: &impl Fn(&P) -> Vec<P>,
    known: &mut HashMap<P, bool>,
) -> bool {
    known.get(&position).copied().unwrap_or_else(|| {
        let options = options_of(&position);
        let is_won = options.is_empty()
            || options.into_iter().any(|option| !wins_misere(option, options_of, known));
        *known.entry(position).or_insert(is_won)
    })
}

/// A bit for each free cell, with eight to a row and at most seven columns.
fn cram_options(&free: &u64) -> Vec<u64> {
    let after =
        |step: u32| bits(free & free >> step).map(move |cell| free ^ (1 | 1u64 << step) << cell);
    after(1).chain(after(8)).collect()
}

/// The heaps are in order, and none is empty.
fn octal_options(digits: &[u32], heaps: &[u8]) -> Vec<Vec<u8>> {
    let mut options = Vec::new();
    for (place, &heap) in heaps.iter().enumerate() {
        for (digit, rest) in digits.iter().zip((0..=heap).rev()) {
            for smaller in 0..=rest / 2 {
                let parts = [smaller, rest - smaller].into_iter().filter(|&part| part > 0);
                if digit >> parts.clone().count() & 1 == 1 {
                    let mut option = [&heaps[..place], &heaps[place + 1..]].concat();
                    option.extend(parts);
                    option.sort_unstable();
                    options.push(option);
                }
            }
        }
    }
    options
}
