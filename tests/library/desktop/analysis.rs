//! Periods, records, counts and sparse spaces.

use crate::random::{self, seeded};
use crate::rules::sweeps::with_rules;
use grundy::Nimber;
use grundy::analysis::Analysis;
use grundy::games::heaps::HeapRules;
use proptest::prelude::*;

fn period(code: &str, last: u64) -> Option<(usize, usize)> {
    let report = Analysis::new(HeapRules::octal(code).unwrap(), last, 1 << 22).finish().unwrap();
    report.period().map(|period| (period.preperiod(), period.length()))
}

#[test]
fn published_periods() {
    // Guy and Smith, Kenyon and Austin, as tabulated by Flammenkamp.
    assert_eq!(period("0.137", 1000), Some((52, 34)));
    assert_eq!(period("0.331", 100), Some((4, 3)));
    assert_eq!(period("0.156", 10_000), Some((3479, 349)));
    assert_eq!(period("0.165", 20_000), Some((5181, 1550)));
}

#[test]
fn a_period_that_shows_is_not_yet_proved() {
    // The theorem needs heaps up to 2 * 71 + 2 * 12 + 2 - 1.
    assert_eq!([period("0.77", 166), period("0.77", 167)], [None, Some((71, 12))]);
}

#[test]
fn the_sparse_space_of_officers() {
    // Flammenkamp: 1,584 rare heaps, the last at 20,627.
    let space = Analysis::new(HeapRules::OFFICERS, 30_000, 1 << 22)
        .finish()
        .unwrap()
        .sparse_space()
        .unwrap();
    assert_eq!((space.rare_heaps, space.last_rare_heap), (1584, 20_627));
}

#[test]
fn counts_reach_past_u64() {
    let report = Analysis::new(HeapRules::octal("0.0").unwrap(), u64::MAX, 1024).finish().unwrap();
    assert_eq!(report.count(Nimber::ZERO), 1 << 64);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_report_tells_the_truth(kind in random::heap_kind(), last in 0..400u64) {
        let far = kind.nimbers(1500);
        let nimbers = &far[..=last as usize];
        with_rules(&kind, |rules| {
            let report = Analysis::new(rules, last, 1 << 16).finish().unwrap();
            if let Some(period) = report.period() {
                let holds = |start: usize, length: usize| {
                    (start..far.len() - length).all(|heap| far[heap] == far[heap + length])
                };
                let (start, length) = (period.preperiod(), period.length());
                assert!(holds(start, length) && (start == 0 || !holds(start - 1, length)));
                assert!((1..length).all(|shorter| !holds(start, shorter)));
            }
            let heaps = || (0..).zip(nimbers.iter().copied());
            assert_eq!(Some(report.largest().get()), nimbers.iter().copied().max());
            assert!(
                report.losing_heaps().eq(heaps().filter(|heap| heap.1 == 0).map(|heap| heap.0))
            );
            let records = heaps().filter(|&(heap, nimber)| {
                nimbers[..heap as usize].iter().all(|&earlier| earlier < nimber)
            });
            assert!(report.records().map(|(heap, nimber)| (heap, nimber.get())).eq(records));
            for value in 0..70 {
                assert_eq!(
                    report.count(Nimber::new(value)),
                    nimbers.iter().filter(|&&nimber| nimber == value).count() as u128
                );
            }
            if let Some(space) = report.sparse_space() {
                let is_rare = |heap: u64, value: u64| {
                    (value & space.mask).count_ones().is_multiple_of(2)
                        != (space.flipped_parity == Some(heap as u8 % 2))
                };
                let rare: Vec<u64> = heaps()
                    .filter(|&(heap, nimber)| is_rare(heap, nimber))
                    .map(|heap| heap.0)
                    .collect();
                assert_eq!(
                    (space.rare_heaps, space.last_rare_heap),
                    (rare.len() as u64, rare.last().copied().unwrap_or(0))
                );
                kind.for_each_option(last, |a, b| {
                    let (x, y) = (nimbers[a as usize], nimbers[b as usize]);
                    assert!(a == 0 || is_rare(a, x) || is_rare(b, y) || is_rare(last, x ^ y));
                });
            }
        });
    }
}
