//! Octal games on pins that stay in place.

use crate::oracle::{HeapKind, Part};
use crate::typed_rules::agrees_with_oracle;
use grundy::games::pins::{Knock, PinGame, PinRules};
use grundy::{Game, Invalid, TryPlay};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeSet;

/// The lengths of the runs, sorted.
fn runs(pins: u64) -> Vec<u64> {
    let text = format!("{pins:b}");
    sorted(text.split('0').map(|run| run.len() as u64).collect())
}

fn sorted(mut heaps: Vec<u64>) -> Vec<u64> {
    heaps.retain(|&heap| heap > 0);
    heaps.sort();
    heaps
}

fn codes() -> impl Iterator<Item = String> {
    let long = ["0.137", "0.007", "0.123", "0.4163", "0.000004"].map(String::from);
    let nim = format!("0.{}", "3".repeat(70));
    (0..64).map(|code| format!("0.{code:02o}")).chain(long).chain([nim])
}

#[test]
fn short_rows_agree_with_the_oracle() {
    for code in codes() {
        let rules = PinRules::octal(&code).unwrap();
        let plain = |pins: u32| Part::Heaps(HeapKind::Octal(code.clone()), runs(pins.into()));
        let rows = (0..1 << 11).step_by(23).map(|pins| pins << (pins % 2 * 21));
        agrees_with_oracle(PinGame::new(&rules), rows, plain);
    }
}

#[test]
fn long_rows_have_the_moves_and_nimbers_of_their_heaps() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for code in codes() {
        let (rules, kind) = (PinRules::octal(&code).unwrap(), HeapKind::Octal(code.clone()));
        let (game, narrow, nimbers) =
            (PinGame::wide(&rules), PinGame::new(&rules), kind.nimbers(64));
        for gaps in 0..10 {
            let pins =
                (0..gaps * gaps).fold(u64::MAX, |pins, _| pins & !(1 << (rng.next_u32() % 64)));
            let nimber = runs(pins).iter().fold(0, |sum, &run| sum ^ nimbers[run as usize]);
            assert_eq!(game.known_nimber(pins).unwrap().get(), nimber, "{code} {pins:b}");

            let options = Part::Heaps(kind.clone(), runs(pins)).options().into_iter();
            let expected = options.map(|option| match option {
                Part::Heaps(_, heaps) => sorted(heaps),
                _ => unreachable!("heaps leave heaps"),
            });
            let found = game.moves(pins).map(|knock| runs(game.play(pins, knock)));
            assert_eq!(
                BTreeSet::from_iter(found),
                BTreeSet::from_iter(expected),
                "{code} {pins:b}"
            );

            let mut live = runs(pins);
            live.retain(|&run| !Part::Heaps(kind.clone(), vec![run]).options().is_empty());
            assert_eq!(runs(game.canonical(pins)), live, "{code} {pins:b}");
            assert_eq!(game.canonical(pins.reverse_bits()), game.canonical(pins));

            let low = pins as u32;
            assert!(narrow.moves(low).eq(game.moves(low.into())));
            assert_eq!(u64::from(narrow.canonical(low)), game.canonical(low.into()));
            assert_eq!(narrow.known_nimber(low), game.known_nimber(low.into()));
        }
    }
}

#[test]
fn a_move_names_its_pins() {
    let knocks: Vec<_> = PinGame::new(&PinRules::DAWSONS_CHESS).moves(0b10_1111).collect();
    let expected = [(0, 2), (0, 3), (1, 3), (2, 2), (5, 1)];
    assert_eq!(knocks, expected.map(|(first, count)| Knock { first, count }));

    let kayles = PinGame::new(&PinRules::KAYLES);
    assert_eq!(kayles.try_play(0b1111, Knock { first: 1, count: 2 }), Ok(0b1001));
    for (first, count) in [(0, 0), (0, 3), (31, 2), (32, 1), (255, 255)] {
        assert!(kayles.try_play(u32::MAX, Knock { first, count }).is_err());
    }
}

#[test]
fn codes_that_cannot_be_played_in_place_are_refused() {
    assert_eq!(PinRules::octal("4.07"), Err(Invalid::NotInPlace));
    assert_eq!(PinRules::octal("0.78"), Err(Invalid::OctalDigit));
    assert_eq!(PinRules::octal(".07"), Ok(PinRules::DAWSONS_KAYLES));
}
