//! The coin-turning games as text: `turning-turtles THHT`. Moves count the coins from 1.

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{draw_row, join};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::Game;
use crate::rules::games::bits::Bits;
use crate::rules::games::coins::Coins;
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[
    Listing::new(
        [
            "turning-turtles",
            "turning-turtles THHT",
            "Turn one coin or two, the rightmost from heads to tails.",
        ],
        |reader| read(reader, Coins::TurningTurtles),
    ),
    Listing::new(
        [
            "mock-turtles",
            "mock-turtles THHT",
            "Turn one to three coins, the rightmost from heads to tails.",
        ],
        |reader| read(reader, Coins::MockTurtles),
    ),
    Listing::new(
        ["ruler", "ruler THHT", "Turn any run of coins, the rightmost from heads to tails."],
        |reader| read(reader, Coins::Ruler),
    ),
];

#[derive(PartialEq, Hash)]
struct Row {
    game: Coins,
    coins: u64,
}

fn letters(part: &Pieces<'_, Row>) -> impl Iterator<Item = char> + Clone {
    let heads = part.position;
    (0..part.rules.coins).map(move |place| if heads >> place & 1 == 1 { 'H' } else { 'T' })
}

fn read(reader: &mut Reader<'_>, game: Coins) -> Result<Part, ParseError> {
    let (scanner, mut heads, mut count) = (&mut reader.scanner, 0, 0);
    loop {
        let mut ahead = *scanner;
        ahead.eat(SEPARATORS);
        let offset = ahead.mark();
        let Some(letter) = ahead.eat("ht") else { break };
        if count == u64::from(u64::BITS) {
            return Err(Cause::Other("a row can have at most 64 coins").at(offset));
        }
        (*scanner, heads, count) = (ahead, heads | u64::from(letter == 'h') << count, count + 1);
    }
    if count == 0 || scanner.letter().is_some_and(char::is_alphanumeric) {
        return Err(scanner.expected("heads and tails, as in THHT"));
    }
    reader.part(Row { game, coins: count }, [heads])
}

impl Notation for Row {
    type Position = u64;
    type Move = u64;

    fn game(&self) -> impl Game<Position = u64, Move = u64> {
        self.game
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write!(f, "{} ", part.name)?;
        join(f, "", letters(part))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, turned): (usize, u64),
    ) -> fmt::Result {
        let (first, last) = (turned.trailing_zeros() + 1, u64::BITS - turned.leading_zeros());
        if first == last {
            return write!(f, "turn coin {last}");
        } else if part.rules.game == Coins::Ruler {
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
                || (part.rules.game == Coins::Ruler && !is_named && words.numbers.len() == 2);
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
