//! The coin-turning games as text: `turning-turtles THHT`. Moves count the coins from 1.

use crate::Game;
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{draw_row, join};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader};
use crate::games::bits::Bits;
use crate::games::coins::Coins;
use core::fmt::{self, Formatter};

pub(crate) struct CoinsNotation;

/// The game, and how many coins lie in the row.
type Row = (Coins, u8);

fn letters(part: &Pieces<'_, CoinsNotation>) -> impl Iterator<Item = char> + Clone {
    let heads = part.position;
    (0..part.rules.1).map(move |place| if heads >> place & 1 == 1 { 'H' } else { 'T' })
}

impl Notation for CoinsNotation {
    type Variant = Coins;
    type Rules<'a> = Row;
    type Position = u64;
    type Move = u64;

    const NAMES: &'static [(Coins, Listing)] = &[
        (
            Coins::TurningTurtles,
            Listing::new(
                "turning-turtles",
                "turning-turtles THHT",
                "Turn one coin or two, the rightmost from heads to tails.",
            ),
        ),
        (
            Coins::MockTurtles,
            Listing::new(
                "mock-turtles",
                "mock-turtles THHT",
                "Turn one to three coins, the rightmost from heads to tails.",
            ),
        ),
        (
            Coins::Ruler,
            Listing::new(
                "ruler",
                "ruler THHT",
                "Turn any run of coins, the rightmost from heads to tails.",
            ),
        ),
    ];
    const KNOWS_EVERY_NIMBER: bool = true;

    fn rules(coins: Coins, words: &[u64]) -> Option<Row> {
        Some((coins, *words.first()? as u8))
    }

    fn game((coins, _): Self::Rules<'_>) -> impl Game<Position = u64, Move = u64> {
        coins
    }

    fn read(coins: Coins, reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        let (scanner, mut heads, mut count) = (&mut reader.scanner, 0, 0);
        loop {
            let mut ahead = *scanner;
            ahead.eat(SEPARATORS);
            let offset = ahead.mark();
            let Some(letter) = ahead.eat("ht") else { break };
            if count == u64::from(u64::BITS) {
                return Err(Cause::Other("a row can have at most 64 coins").at(offset));
            }
            (*scanner, heads, count) =
                (ahead, heads | u64::from(letter == 'h') << count, count + 1);
        }
        if count == 0 || scanner.letter().is_some_and(char::is_alphanumeric) {
            return Err(scanner.expected("heads and tails, as in THHT"));
        }
        reader.writer.push_rules(count);
        reader.writer.add_piece(&coins, heads);
        Ok(())
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write!(f, "{} ", part.ruleset)?;
        join(f, "", letters(part))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        _: usize,
        turned: u64,
    ) -> fmt::Result {
        let (first, last) = (turned.trailing_zeros() + 1, u64::BITS - turned.leading_zeros());
        if first == last {
            return write!(f, "turn coin {last}");
        } else if part.variant == Coins::Ruler {
            return write!(f, "turn coins {first} to {last}");
        }
        f.write_str("turn coins ")?;
        join(f, ", ", (first..last).filter(|coin| turned >> (coin - 1) & 1 == 1))?;
        write!(f, " and {last}")
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u64)> {
        let place = |number| from_one::<u32>(number).filter(|&place| place < u64::BITS);
        let is_named = words.numbers.first()?.0 == Label::Counter;
        let mut turned = 0u64;
        for &(label, number) in words.about_no_heap()? {
            let coin = 1 << place(number)?;
            let ends_run = label == Label::To
                || (part.variant == Coins::Ruler && !is_named && words.numbers.len() == 2);
            turned |= match label {
                _ if turned & coin != 0 => return None,
                Label::To | Label::Bare if ends_run && turned != 0 => {
                    let both = turned | coin;
                    u64::below(both.ilog2() + 1) & !u64::below(both.trailing_zeros())
                }
                Label::Bare | Label::Counter | Label::From => coin,
                _ => return None,
            };
        }
        Some((0, turned))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_row(f, &mut letters(part))
    }
}
