//! One line of pins that stay in place. As on a toy, nothing is searched: normal play is by the
//! runs' nimbers, and misère play by the quotient.

use super::{Board, Lines, Square, join, pieces, read_counts};
use crate::link::SIZES;
use grundy::Lookup;
use grundy::games::pins::{Knock, PinGame, PinRules};
use grundy::misere::{self, WithQuotient};

const MOST_PINS: usize = 30;

pub struct KaylesBoard;

/// The standing pins between one fallen pin and the next.
fn runs(lines: &Lines) -> impl Iterator<Item = usize> {
    lines.iter().flat_map(|pins| pins.split(|&stands| !stands)).map(<[bool]>::len)
}

impl Board for KaylesBoard {
    type Rules = Lookup<WithQuotient<'static, PinGame<'static>>>;

    const LARGEST: [&'static str; SIZES] = ["9", "13", "20", "30"];
    const STARTS: &'static str =
        "runs of pins, with a gap at each dot and at most 30 places in all, as in `7.5`";
    const DEALT_PERCENT: usize = 75;

    fn rules() -> Self::Rules {
        Lookup(PinGame::new(&PinRules::KAYLES).with_quotient(&misere::KAYLES))
    }

    fn read(start: &str) -> Option<Lines> {
        let pins = read_counts(start, MOST_PINS + 1, MOST_PINS)?.join(&false);
        (1..=MOST_PINS).contains(&pins.len()).then(|| vec![pins])
    }

    fn write(lines: &Lines) -> String {
        join(runs(lines), ".")
    }

    fn notation(lines: &Lines) -> String {
        let runs = join(runs(lines).filter(|&run| run > 0), " ");
        format!("kayles {}", if runs.is_empty() { "0" } else { &runs })
    }

    fn position(lines: &Lines) -> Option<u32> {
        Some(pieces(lines).map(|[_, pin]| 1 << pin).sum())
    }

    fn holds(pins: u32, [_, pin]: Square) -> bool {
        pins >> pin & 1 == 1
    }

    fn pressed(_: u32, Knock { first, count }: Knock) -> Vec<Square> {
        (first..first + count).map(|pin| [0, pin]).collect()
    }

    fn describe(Knock { first, count }: Knock) -> String {
        match count {
            1 => format!("knock down pin {}", first + 1),
            _ => format!("knock down pins {} and {}", first + 1, first + 2),
        }
    }

    fn code(_: u32, Knock { first, count }: Knock) -> String {
        join(first..first + count, ".")
    }
}
