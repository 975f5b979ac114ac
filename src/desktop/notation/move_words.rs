//! A typed move as numbers, each with the word that says what it is. Each game gives them meaning.
//!
//! A word or a symbol that is not known here refuses the move, since it may change what is meant.

use super::lists::is_at_digit_group;
use super::scanner::Scanner;
use super::symbols::is_invisible;
use arrayvec::{ArrayString, ArrayVec};

/// What the word before a number says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    /// No word: its place among the numbers tells.
    Bare,
    Part,
    Heap,
    Board,
    Row,
    Column,
    Vertex,
    Edge,
    /// Which coin or token.
    Counter,
    Option,
    Take,
    From,
    To,
    Leave,
}

impl Label {
    /// Whether `next` may follow with no number between, as in `take vertex 3` and `from heap 1`.
    fn gives_way_to(self, next: Self) -> bool {
        match self {
            Self::Bare | Self::Take | Self::From => true,
            Self::Edge | Self::Counter => next == self || next == Self::From,
            Self::To => next != Self::Heap,
            _ => self == next,
        }
    }
}

#[derive(Clone, Copy)]
enum Word {
    Before(Label),
    /// What is taken, as in `2 stones`.
    Unit,
    Split,
    Both,
    Filler,
}

const VOCABULARY: [(&str, Word); 16] = [
    ("part game p", Word::Before(Label::Part)),
    ("heap heaps pile piles stack h", Word::Before(Label::Heap)),
    ("board b", Word::Before(Label::Board)),
    ("row r", Word::Before(Label::Row)),
    ("column col c", Word::Before(Label::Column)),
    ("vertex node v", Word::Before(Label::Vertex)),
    ("edge cut", Word::Before(Label::Edge)),
    ("option", Word::Before(Label::Option)),
    ("take remove subtract t", Word::Before(Label::Take)),
    ("from", Word::Before(Label::From)),
    ("to", Word::Before(Label::To)),
    ("leave leaving into", Word::Before(Label::Leave)),
    (
        "counter counters token tokens stone stones pin pins coin coins match matches stick sticks",
        Word::Unit,
    ),
    ("split", Word::Split),
    ("both each", Word::Both),
    (
        "and at in of off on the away i please number x move play choose pick \
         bite eat chomp cover place domino square cell mark put turn flip corners slide",
        Word::Filler,
    ),
];

/// The longest move is a part, a take, its heap and the three heaps that are left.
const MOST_NUMBERS: usize = 6;

pub(crate) struct MoveWords {
    pub numbers: ArrayVec<(Label, u64), MOST_NUMBERS>,
    /// The label that waits for a number. When all is read, only `the heap` can be left waiting.
    pub waiting: Label,
    pub says_split: bool,
    pub says_both: bool,
}

impl MoveWords {
    pub fn read(text: &str) -> Option<Self> {
        let mut scanner = Scanner::new(text);
        let mut words = Self {
            numbers: ArrayVec::new(),
            waiting: Label::Bare,
            says_split: false,
            says_both: false,
        };
        loop {
            scanner.skip_blanks();
            match scanner.letter() {
                None => break,
                Some('0'..='9') => words.read_number(&mut scanner)?,
                Some('a'..='z') => words.read_word(&mut scanner)?,
                Some(symbol) => words.read_symbol(symbol, &mut scanner)?,
            }
        }
        let is_whole = matches!(words.waiting, Label::Bare | Label::Heap) || words.says_both;
        is_whole.then_some(words)
    }

    fn push(&mut self, number: u64) -> Option<()> {
        self.numbers.try_push((core::mem::replace(&mut self.waiting, Label::Bare), number)).ok()
    }

    fn wait_for(&mut self, label: Label) -> Option<()> {
        core::mem::replace(&mut self.waiting, label).gives_way_to(label).then_some(())
    }

    fn read_number(&mut self, scanner: &mut Scanner<'_>) -> Option<()> {
        // In `take 1,001`, the 001 is no heap.
        if is_at_digit_group(scanner) && self.waiting == Label::Bare && !self.numbers.is_empty() {
            return None;
        }
        self.push(scanner.digits()?)?;
        scanner.refuse_hidden_gap().ok()
    }

    fn read_word(&mut self, scanner: &mut Scanner<'_>) -> Option<()> {
        let mut typed = ArrayString::<8>::new();
        while let Some(letter) = scanner.take_if(|letter| letter.is_ascii_lowercase()) {
            typed.try_push(letter).ok()?;
            scanner.take_while(is_invisible);
        }
        match VOCABULARY
            .iter()
            .find(|(spellings, _)| spellings.split(' ').any(|word| word == &typed))?
            .1
        {
            Word::Before(label) => self.wait_for(label)?,
            Word::Unit if self.names_counter() => self.waiting = Label::Counter,
            // In `take pin 3`, the 3 is not how many.
            Word::Unit if self.waiting != Label::Bare => return None,
            Word::Unit => match self.numbers.last_mut()? {
                (label @ Label::Bare, _) => *label = Label::Take,
                (Label::Take | Label::Leave | Label::To, _) => {}
                _ => return None,
            },
            Word::Split => self.says_split = true,
            Word::Both => self.says_both = true,
            Word::Filler => {}
        }
        Some(())
    }

    /// Whether a word such as `coin` stands before its number, as in `turn coin 3 and coin 5`.
    fn names_counter(&self) -> bool {
        let last = self.numbers.last().map(|&(label, _)| label);
        self.waiting == Label::Bare && matches!(last, None | Some(Label::Part | Label::Counter))
    }

    fn read_symbol(&mut self, symbol: char, scanner: &mut Scanner<'_>) -> Option<()> {
        scanner.advance();
        let touches_digit = scanner.letter().is_some_and(|letter| letter.is_ascii_digit());
        let stands_between_numbers = self.waiting == Label::Bare && !self.numbers.is_empty();
        match symbol {
            '*' => {
                self.wait_for(Label::Leave)?;
                if !scanner.is_at_digit() {
                    self.push(1)?;
                }
            }
            // A comment, unless it is the sign in `heap #2`.
            '#' if !touches_digit => scanner.rest = "",
            '-' if stands_between_numbers && self.numbers.iter().any(|at| at.0 == Label::Edge) => {}
            // Any other dash may be a minus, and any other point a decimal one.
            '-' if stands_between_numbers && scanner.take_if(char::is_whitespace).is_some() => {}
            '.' if !touches_digit => {}
            '#' | ',' | ';' | ':' | '(' | ')' | '[' | ']' | '/' | '&' | '=' | '!' => {}
            _ => return None,
        }
        Some(())
    }

    /// Removes the first number that has one of these labels.
    pub fn pick(&mut self, labels: &[Label]) -> Option<u64> {
        let place = self.numbers.iter().position(|(label, _)| labels.contains(label))?;
        self.numbers.pop_at(place).map(|(_, number)| number)
    }

    /// Removes the part's number, which a sum needs: the one called so, or else a bare first one.
    pub fn pick_part(&mut self, is_sum: bool) -> Option<u64> {
        self.pick(&[Label::Part]).or_else(|| match self.numbers.first() {
            _ if !is_sum => Some(1),
            Some((Label::Bare, _)) => self.pick(&[Label::Bare]),
            _ => None,
        })
    }

    /// The numbers, if no word speaks of heaps.
    pub fn about_no_heap(&self) -> Option<&[(Label, u64)]> {
        let speaks_of_heaps = self.says_split || self.says_both || self.waiting != Label::Bare;
        (!speaks_of_heaps).then_some(&self.numbers)
    }

    /// The same, if there are `N` of them.
    fn exactly<const N: usize>(&self) -> Option<[(Label, u64); N]> {
        self.about_no_heap()?.try_into().ok()
    }

    /// The one number of a move, if it is bare or has one of these labels.
    pub fn only_number(&self, labels: &[Label]) -> Option<u64> {
        let [(label, number)] = self.exactly()?;
        (label == Label::Bare || labels.contains(&label)).then_some(number)
    }

    /// The `N` numbers of a move that names cells, with each cell's row before its column.
    pub fn rows_and_columns<const N: usize>(&self) -> Option<[u64; N]> {
        let mut numbers = self.exactly::<N>()?;
        let is_unnamed =
            |label| matches!(label, Label::Bare | Label::Take | Label::From | Label::To);
        // After `column 2 row 1`, the order of a second, bare cell is anyone's guess.
        let may_turn = N == 2 || !numbers.iter().any(|&(label, _)| is_unnamed(label));
        for cell in numbers.as_chunks_mut::<2>().0 {
            if may_turn && (cell[0].0 == Label::Column || cell[1].0 == Label::Row) {
                cell.reverse();
            }
            let [(first, _), (second, _)] = *cell;
            ((first == Label::Row || is_unnamed(first))
                && (second == Label::Column || is_unnamed(second)))
            .then_some(())?;
        }
        Some(numbers.map(|(_, number)| number))
    }
}

/// The index of what people count from 1.
pub(crate) fn from_one<T: TryFrom<u64>>(number: u64) -> Option<T> {
    number.checked_sub(1)?.try_into().ok()
}
