//! Heap games as text: `kayles 11`, `octal:0.137 25 7`, `subtract:1,3,4 10`.

pub(crate) mod octal;
pub(crate) mod subtraction;

use crate::Game;
use crate::desktop::games::breaking::{BreakingNotation, Variant as Breaking};
use crate::desktop::games::treblecross::StripNotation;
use crate::desktop::notation::heap_lists::{self, ListMove};
use crate::desktop::notation::layout::{draw_heaps, join};
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader, Tameness};
use crate::games::heaps::rules::Kind;
use crate::games::heaps::{HeapGame, HeapMove, HeapRules, Heaps, Period, misere, table};
use crate::misere::HeapQuotient;
use core::fmt::{self, Formatter};

/// A piece is one heap. Its second place takes the smaller heap of a split.
pub(crate) struct HeapsNotation;

#[derive(Clone, Copy)]
pub(crate) enum Variant {
    Subtraction,
    Octal,
    Named(HeapRules<'static>),
}

const fn named(rules: HeapRules<'static>, listing: Listing) -> (Variant, Listing) {
    (Variant::Named(rules), listing)
}

/// Stands in for a set while that is being stored. A heap needs the same memory under any set.
const ANY_SET: HeapRules<'_> = HeapRules(Kind::Subtraction { set: &[1], sorted: true });

impl Notation for HeapsNotation {
    type Variant = Variant;
    type Rules<'a> = HeapRules<'a>;
    type Position = Heaps<2>;
    type Move = HeapMove;

    const NAMES: &'static [(Variant, Listing)] = &[
        (
            Variant::Subtraction,
            Listing::new(
                "subtract",
                "subtract:1,3,4 10",
                "Take one of the listed numbers from a heap.",
            )
            .with_aliases(&["subtraction"]),
        ),
        (
            Variant::Octal,
            Listing::new(
                "octal",
                "octal:0.137 25 7",
                "Digit k: take k and leave no heap (1), one (2) or two (4).",
            ),
        ),
        named(
            HeapRules::KAYLES,
            Listing::new(
                "kayles",
                "kayles 11",
                "0.77: take one pin, or two side by side, from a row.",
            ),
        ),
        named(
            HeapRules::DAWSONS_CHESS,
            Listing::new(
                "dawsons-chess",
                "dawsons-chess 16",
                "0.137: take a pin and its neighbours from a row.",
            ),
        ),
        named(
            HeapRules::DAWSONS_KAYLES,
            Listing::new(
                "dawsons-kayles",
                "dawsons-kayles 16",
                "0.07: take two pins side by side from a row.",
            ),
        ),
        named(
            HeapRules::TREBLECROSS,
            Listing::new(
                "treblecross",
                "treblecross 20",
                "0.007: take three pins side by side. A real strip of n cells is heap n + 2.",
            ),
        ),
        named(
            HeapRules::OFFICERS,
            Listing::new(
                "officers",
                "officers 20",
                "0.6: take one from a heap and leave the rest in one heap or two.",
            ),
        ),
        named(
            HeapRules::GRUNDYS_GAME,
            Listing::new(
                "grundys-game",
                "grundys-game 100",
                "Split a heap into two of different sizes.",
            )
            .with_aliases(&["grundy", "grundys"]),
        ),
        named(
            HeapRules::SUBTRACT_A_SQUARE,
            Listing::new(
                "subtract-a-square",
                "subtract-a-square 100",
                "Take a square number from a heap.",
            ),
        ),
    ];

    fn rules(variant: Variant, words: &[u64]) -> Option<HeapRules<'_>> {
        match variant {
            Variant::Subtraction => Some(HeapRules(Kind::Subtraction { set: words, sorted: true })),
            Variant::Octal => HeapRules::octal(octal::stored(words)).ok(),
            Variant::Named(rules) => Some(rules),
        }
    }

    fn game(rules: Self::Rules<'_>) -> impl Game<Position = Heaps<2>, Move = HeapMove> {
        HeapGame::new(rules)
    }

    fn read(variant: Variant, reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        if matches!(variant, Variant::Named(HeapRules::TREBLECROSS))
            && StripNotation::is_next(&reader.scanner)
        {
            return StripNotation::read((), reader);
        }
        if let Some(variant) = hand_over(variant, reader, true) {
            return BreakingNotation::<false>::read(variant, reader);
        }
        let mut code = octal::Code::new();
        let game = HeapGame::new(match variant {
            Variant::Subtraction => subtraction::read(reader, true).map(|()| ANY_SET)?,
            Variant::Octal => octal::read(&mut reader.scanner, &mut reader.writer, &mut code)?,
            Variant::Named(rules) => rules,
        });
        heap_lists::read(reader, &mut |writer, size| writer.add_piece(&game, alone(size)))
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        heap_lists::write(f, part.ruleset, part.iter().map(size))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        index: usize,
        mv: HeapMove,
    ) -> fmt::Result {
        let split = (mv.split > 0).then_some(mv.split);
        ListMove { index, take: mv.take, split }.write(f, size(part.get(index).ok_or(fmt::Error)?))
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, HeapMove)> {
        let mv = ListMove::read(words, part.count(), &|index| part.get(index).map(size))?;
        Some((mv.index, HeapMove { heap: 0, take: mv.take, split: mv.split.unwrap_or(0) }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_heaps(f, part.iter().map(size))
    }

    fn read_rules(variant: Variant, reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        if let Some(variant) = hand_over(variant, reader, false) {
            return BreakingNotation::<false>::read_rules(variant, reader);
        }
        match variant {
            Variant::Subtraction => subtraction::read(reader, false),
            Variant::Octal => {
                octal::read(&mut reader.scanner, &mut reader.writer, &mut octal::Code::new())
                    .map(drop)
            }
            Variant::Named(_) => Ok(()),
        }
    }

    fn write_rules(f: &mut Formatter<'_>, variant: Variant, words: &[u64]) -> fmt::Result {
        match variant {
            Variant::Subtraction => f.write_str(":").and_then(|()| join(f, ",", words)),
            Variant::Octal => write!(f, ":{}", octal::stored(words)),
            Variant::Named(_) => Ok(()),
        }
    }

    fn nth_piece(left: Heaps<2>, index: usize) -> Option<Heaps<2>> {
        match *left.sizes() {
            [_, 0] => (index == 0).then_some(left),
            [larger, smaller] => [smaller, larger].get(index).copied().map(alone),
        }
    }

    /// If the least take leaves too little for another, so does every take.
    fn first_move_leaves_most(rules: Self::Rules<'_>) -> bool {
        matches!(rules.0, Kind::Subtraction { .. })
    }

    fn tameness(rules: Self::Rules<'_>, heap: Heaps<2>) -> Tameness {
        let is_tame = rules.is_subtraction() && !misere::is_better_searched(rules, size(heap));
        if is_tame { Tameness::LikeNim } else { Tameness::Unknown }
    }

    fn quotient(rules: Self::Rules<'_>) -> Option<&'static HeapQuotient<'static>> {
        table::pick(rules, [&table::KAYLES, &table::DAWSONS_CHESS, &table::DAWSONS_KAYLES])
    }

    fn place_in_quotient(heap: Heaps<2>) -> Option<u64> {
        Some(size(heap))
    }

    /// The other heap of a split is larger, so it is past the preperiod too.
    fn last_alike(mv: HeapMove, period: Period) -> Option<HeapMove> {
        let is_past_a_period = mv.split > period.preperiod() as u64 + period.length() as u64;
        is_past_a_period.then_some(HeapMove { split: u64::MAX, ..mv })
    }
}

/// A repeating code and an infinite set are another entry's games.
fn hand_over(variant: Variant, reader: &mut Reader<'_, '_>, has_heaps: bool) -> Option<Breaking> {
    match variant {
        Variant::Subtraction => BreakingNotation::take_over_set(reader),
        Variant::Octal => BreakingNotation::take_over_code(reader, has_heaps),
        Variant::Named(_) => None,
    }
}

fn alone(size: u64) -> Heaps<2> {
    Heaps::from_sizes([size, 0])
}

fn size(heap: Heaps<2>) -> u64 {
    heap.sizes()[0]
}
