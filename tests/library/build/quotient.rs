//! Misère quotients, against a plain recursion and the orders in Plambeck and Siegel, Misère
//! quotients for impartial games.

use crate::oracle::HeapKind;
use grundy::Outcome;
use grundy::misere::{self, HeapQuotient};
use std::collections::HashMap;

fn is_won(kind: &HeapKind, mut heaps: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&is_won) = known.get(&heaps) {
        return is_won;
    }
    let mut options = Vec::new();
    for (place, &heap) in heaps.iter().enumerate() {
        kind.for_each_option(heap, |a, b| {
            options.push([&heaps[..place], &[a, b], &heaps[place + 1..]].concat());
        });
    }
    let wins = options.is_empty() || options.into_iter().any(|option| !is_won(kind, option, known));
    known.insert(heaps, wins);
    wins
}

/// Every sum of covered heaps with at most this many tokens in all.
fn check_sums(kind: &HeapKind, table: HeapQuotient<'_>, tokens: u64) {
    let (mut sums, mut known) = (vec![Vec::new()], HashMap::new());
    while let Some(heaps) = sums.pop() {
        let expected =
            if is_won(kind, heaps.clone(), &mut known) { Outcome::N } else { Outcome::P };
        assert_eq!(table.outcome(&heaps), Some(expected), "{kind} {heaps:?}");
        let room = tokens - heaps.iter().sum::<u64>();
        let largest = heaps.last().map_or(table.last_heap(), |&last| last).min(room);
        sums.extend((1..=largest).map(|heap| [&heaps[..], &[heap]].concat()));
    }
}

fn size(table: HeapQuotient<'_>) -> (usize, usize) {
    (table.quotient().order(), table.quotient().losing_elements())
}

#[test]
fn the_ready_made_quotients() {
    let period = misere::KAYLES.period().unwrap();
    assert_eq!((size(misere::KAYLES), period.preperiod(), period.length()), ((40, 9), 71, 12));
    assert_eq!((misere::NOTAKTO.order(), misere::NOTAKTO.losing_elements()), (18, 4));
    let (order, last) = if cfg!(feature = "large-quotients") { (638, 33) } else { (176, 29) };
    assert_eq!(misere::DAWSONS_KAYLES.quotient().order(), order);
    assert_eq!(misere::DAWSONS_CHESS.last_heap(), last - 1);
    assert_eq!(misere::DAWSONS_KAYLES.outcome(&[2, last + 1]), None);
    for (code, table, tokens) in [
        ("0.77", misere::KAYLES, 28),
        ("0.07", misere::DAWSONS_KAYLES, 32),
        ("0.137", misere::DAWSONS_CHESS, 28),
    ] {
        check_sums(&HeapKind::Octal(code.into()), table, tokens);
    }
}

#[test]
fn a_far_heap_has_the_element_of_its_remainder() {
    for heap in [83, 84, 65_536, 1 << 32, 1_000_000_000_007, u64::MAX] {
        assert_eq!(misere::KAYLES.element(heap), misere::KAYLES.element(71 + (heap - 71) % 12));
    }
}

mod found {
    use super::*;
    use crate::desktop::misere::check_loaded;
    use crate::oracle::{Part, text};
    use crate::random::{self, seeded};
    use grundy::build::{HeapQuotientFinder, QuotientLimit};
    use grundy::games::heaps::HeapRules;
    use grundy::notation::{Ruleset, Solver};
    use proptest::prelude::*;

    fn finder(code: &str) -> HeapQuotientFinder {
        HeapQuotientFinder::new(HeapRules::octal(code).unwrap())
    }

    #[test]
    fn published_orders_and_periods() {
        for (code, order, period) in
            [("0.123", 20, 5), ("0.15", 42, 10), ("0.34", 12, 8), ("0.75", 8, 2), ("0.152", 34, 48)]
        {
            let found = finder(code).find(u64::MAX).unwrap();
            let length = found.get().period().map(|period| period.length());
            assert_eq!((size(found.get()).0, length), (order, Some(period)), "{code}");
            check_sums(&HeapKind::Octal(code.into()), found.get(), 22);
        }
    }

    #[test]
    fn an_infinite_quotient_says_how_far_it_got() {
        let mut finder = finder("0.07");
        let error = finder.find(1000).unwrap_err();
        assert_eq!((error.limit, error.last_heap, error.order), (QuotientLimit::Copies, 33, 638));
        check_sums(&HeapKind::Octal("0.07".into()), finder.find(33).unwrap().get(), 33);
    }

    #[test]
    fn too_little_memory_is_an_error() {
        let mut finder = finder("0.77");
        finder.limit_memory(8 << 10);
        assert_eq!(finder.find(400).unwrap_err().limit, QuotientLimit::Memory);
    }

    #[test]
    fn stopped_work_goes_on_to_the_same_table() {
        let (mut sliced, mut stops) = (finder("0.07"), 0);
        let found = loop {
            let mut calls = 0..stops;
            match sliced.find_while(29, || calls.next().is_some()) {
                Ok(found) => break found,
                Err(error) => assert_eq!(error.limit, QuotientLimit::Stopped),
            }
            stops += 1;
        };
        assert!(stops > 3);
        assert_eq!(found.bytes(), finder("0.07").find(29).unwrap().bytes());
    }

    #[test]
    fn damaged_bytes_are_refused() {
        let found = finder("0.123").find(u64::MAX).unwrap();
        assert_eq!(HeapQuotient::from_bytes(found.bytes()), Some(found.get()));
        for index in 0..found.bytes().len() {
            assert_eq!(HeapQuotient::from_bytes(&found.bytes()[..index]), None);
            for flipped in 1..=u8::MAX {
                let mut bytes = found.bytes().to_vec();
                bytes[index] ^= flipped;
                assert_eq!(HeapQuotient::from_bytes(&bytes), None, "byte {index}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(80))]

        #[test]
        fn random_games(kind in random::heap_kind(), nim in 0..5u8, heap in 0..9u64) {
            let ruleset: Ruleset = kind.to_string().parse().unwrap();
            let rules = ruleset.heap_rules().unwrap();
            let mut finder = HeapQuotientFinder::with_nim_heaps(rules, nim);
            finder.limit_memory(1 << 20);
            let found = finder.find(16).or_else(|error| finder.find(error.last_heap)).unwrap();
            check_sums(&kind, found.get(), 18);

            let parts = [Part::Heaps(kind, vec![heap, 5]), Part::Star(nim.into())];
            let mut solver = Solver::new(1 << 20);
            solver.load(&text(&parts)).unwrap();
            solver.use_quotient(found.bytes()).unwrap();
            check_loaded(&mut solver, &parts, 7);
        }
    }
}
