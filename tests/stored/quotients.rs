//! The bytes of heap games' quotients, each compared with a plain recursion on small sums.

use grundy::Outcome;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::misere::HeapQuotient;
use grundy::{Convention, Game};
use std::collections::HashMap;

/// Whether the player to move wins these heaps of an octal game, beside a Nim heap.
fn is_won(code: &str, sum: (Vec<u64>, u64), known: &mut HashMap<(Vec<u64>, u64), bool>) -> bool {
    if let Some(&is_won) = known.get(&sum) {
        return is_won;
    }
    let (heaps, nim_heap) = &sum;
    let mut options = Vec::from_iter((0..*nim_heap).map(|smaller| (heaps.clone(), smaller)));
    for (place, &heap) in heaps.iter().enumerate() {
        for (take, digit) in (1..=heap).zip(code[2..].bytes().map(|digit| digit - b'0')) {
            let rest = heap - take;
            for part in 0..=rest / 2 {
                let parts = Vec::from_iter([part, rest - part].into_iter().filter(|&n| n > 0));
                if digit >> parts.len() & 1 == 1 {
                    let mut left = [&heaps[..place], &parts, &heaps[place + 1..]].concat();
                    left.sort_unstable();
                    options.push((left, *nim_heap));
                }
            }
        }
    }
    let wins = options.is_empty() || options.into_iter().any(|left| !is_won(code, left, known));
    known.insert(sum, wins);
    wins
}

/// Checks the sums of two heaps of up to `tokens` in all, beside each Nim heap up to `nim_heap`.
fn opens_whole<'a>(code: &str, bytes: &'a [u8], tokens: u64, nim_heap: u64) -> HeapQuotient<'a> {
    let table = HeapQuotient::from_bytes(bytes).unwrap();
    let game = HeapGame::<2>::new(HeapRules::octal(code).unwrap()).with_quotient(&table);
    let (quotient, mut known) = (table.quotient(), HashMap::new());
    let mut expected = |a, b, nim_heap| {
        if is_won(code, (vec![a, b], nim_heap), &mut known) { Outcome::N } else { Outcome::P }
    };
    for (a, b) in (1..tokens).flat_map(|a| (a..=tokens - a).map(move |b| (a, b))) {
        let played = game.known_outcome(Heaps::new(&[a, b]).unwrap(), Convention::Misere);
        assert_eq!(played, Some(expected(a, b, 0)), "{code} {a} {b}");
        let both = quotient.product(table.element(a).unwrap(), table.element(b).unwrap());
        for nim_heap in 0..=nim_heap {
            let all = quotient.product(both, table.nim_element(nim_heap).unwrap());
            assert_eq!(quotient.outcome(all), expected(a, b, nim_heap), "{code} {a} {b}");
        }
    }
    table
}

#[test]
fn one_with_a_period() {
    let table = opens_whole("0.123", include_bytes!("quotients/periodic-0.123.bin"), 40, 0);
    assert_eq!((table.quotient().order(), table.last_heap()), (20, u64::MAX));
}

#[test]
fn one_with_nim_heaps() {
    opens_whole("0.33", include_bytes!("quotients/nim-heaps-0.33.bin"), 20, 4);
}

#[test]
fn one_with_a_last_heap_and_cells_of_two_bytes() {
    let table = opens_whole("0.07", include_bytes!("quotients/to-heap-30-0.07.bin"), 31, 0);
    assert_eq!((table.quotient().order(), table.last_heap()), (360, 30));
}
