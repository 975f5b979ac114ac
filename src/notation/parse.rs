//! Text to a stored position.

use super::catalogue::{self, Kind};
use super::error::{Cause, ParseError};
use super::rules::encode;
use super::scanner::{AMBIGUOUS_NUMBER, Scanner, is_space};
use super::store::{Entry, Header, State, Writer, sort_distinct};
use super::{MAX_TEXT_BYTES, boards, braces, needs};
use crate::Invalid;
use crate::games::heaps::HeapRules;

const MOST_PARTS: u32 = 100_000;
const MOST_HEAPS: u32 = 1_000_000;
const MOST_SET_MEMBERS: u32 = 100_000;

pub(super) struct Parser<'t, 'w> {
    scanner: Scanner<'t>,
    pub writer: Writer<'w>,
    heaps: u32,
}

impl<'t, 'w> Parser<'t, 'w> {
    pub fn new(text: &'t str, words: &'w mut [u64]) -> Result<Self, ParseError> {
        if text.len() as u64 > MAX_TEXT_BYTES.into() {
            return Err(Cause::Limit { most: MAX_TEXT_BYTES, of: "bytes in a line" }.at(0));
        }
        Ok(Self { scanner: Scanner::new(text), writer: Writer::new(words), heaps: 0 })
    }

    pub fn position(&mut self) -> Result<(), ParseError> {
        loop {
            if self.writer.parts as u32 == MOST_PARTS {
                return Err(Cause::Limit { most: MOST_PARTS, of: "parts in a sum" }.at(self.scanner.mark()));
            }
            self.part()?;
            match self.scanner.peek() {
                None => return Ok(()),
                Some('}') => return Err(Cause::Other("unbalanced braces: nothing to close").at(self.scanner.mark())),
                _ => self.scanner.expect(&['+'], "`+` or the end of the position")?,
            }
        }
    }

    /// Reads a game with no position, as a part with no pieces.
    pub fn ruleset(&mut self) -> Result<(), ParseError> {
        let game = catalogue::read_name(&mut self.scanner)?;
        self.heap_rules(catalogue::listing(game).kind, false)?;
        self.finish_part(game, 0, self.writer.len, 0);
        let extra = Cause::Expected("only a game, such as kayles or octal:0.137, with no position");
        self.scanner.peek().map_or(Ok(()), |_| Err(extra.at(self.scanner.mark())))
    }

    fn finish_part(&mut self, game: u8, rules: usize, entries: usize, bytes: u64) {
        let (rules, entries, end) = (rules as u32, entries as u32, self.writer.len as u32);
        self.writer.push_header(Header::new(game, bytes, rules, entries, end));
    }

    fn push_piece(&mut self, state: State) {
        self.writer.push(Entry::new(state));
    }

    fn part(&mut self) -> Result<(), ParseError> {
        let rules = self.writer.len;
        let nimber = braces::read_nimber(&mut self.scanner)?;
        let game = match self.scanner.peek() {
            _ if nimber.is_some() => catalogue::index_of(Kind::Nimber),
            Some('{') => catalogue::index_of(Kind::Braces),
            Some(letter) if letter.is_alphabetic() => catalogue::read_name(&mut self.scanner)?,
            Some('}') => return Err(Cause::Other("unbalanced braces: nothing to close").at(self.scanner.mark())),
            _ => return Err(Cause::Expected("a position, such as nim 3 5 6, *4 or {0, *}").at(self.scanner.mark())),
        };
        let (state, bytes) = match catalogue::listing(game).kind {
            Kind::Nimber => ([nimber.unwrap_or(0), 0], 0),
            Kind::Braces => {
                braces::read(&mut self.scanner, &mut self.writer)?;
                (encode(braces::Braces::START), 0)
            }
            Kind::Wythoff => self.wythoff().map(|[a, b]| ([a, b], needs::wythoff(a, b)))?,
            Kind::Chomp => boards::read_chomp(&mut self.scanner).map(|board| (encode(board), needs::chomp(board)))?,
            Kind::Cram => {
                let cells = boards::read_cram(&mut self.scanner, &mut self.writer)?;
                ([cells, 0], needs::search(cells))
            }
            Kind::NodeKayles => {
                let graph = boards::read_graph(&mut self.scanner)?;
                self.writer.push(graph.neighbours);
                ([graph.vertices(), 0], needs::search(graph.vertices()))
            }
            kind => {
                let known_rules = self.heap_rules(kind, true)?;
                let (entries, largest) = (self.writer.len, self.heaps()?);
                let bytes = if kind == Kind::Nim { 0 } else { needs::heap(known_rules, largest) };
                self.finish_part(game, rules, entries, bytes);
                return Ok(());
            }
        };
        let entries = self.writer.len;
        self.push_piece(state);
        self.finish_part(game, rules, entries, bytes);
        Ok(())
    }

    fn wythoff(&mut self) -> Result<[u64; 2], ParseError> {
        let (mut heaps, mut count) = ([0; 2], 0);
        self.scanner.list(|scanner, _| {
            let offset = scanner.mark();
            if count > 0 && scanner.is_at_digit_group() {
                return Err(AMBIGUOUS_NUMBER.at(offset));
            }
            let heap = heaps.get_mut(count).ok_or(Cause::Expected("only two heaps in Wythoff's game").at(offset))?;
            (*heap, count) = (scanner.number("two heap sizes, as in wythoff 9 9")?, count + 1);
            Ok(())
        })?;
        if count == 2 { Ok(heaps) } else { Err(Cause::Expected("a second heap size").at(self.scanner.mark())) }
    }

    /// Returns the largest.
    fn heaps(&mut self) -> Result<u64, ParseError> {
        let (mut scanner, mut largest) = (self.scanner, None);
        scanner.list(|scanner, is_joined| {
            let offset = scanner.mark();
            if (!is_joined && scanner.is_at_thousands()) || (largest.is_some() && scanner.is_at_digit_group()) {
                return Err(AMBIGUOUS_NUMBER.at(offset));
            } else if self.heaps == MOST_HEAPS {
                return Err(Cause::Limit { most: MOST_HEAPS, of: "heaps" }.at(offset));
            }
            let size = scanner.number("a heap size: a whole number from 0 up")?;
            self.push_piece([size, 0]);
            (self.heaps, largest) = (self.heaps + 1, largest.max(Some(size)));
            Ok(())
        })?;
        self.scanner = scanner;
        Ok(largest.unwrap_or(0))
    }

    /// Writes a code or a set. Returns the rules, if they are whole without the written words.
    fn heap_rules(&mut self, kind: Kind, has_heaps: bool) -> Result<Option<HeapRules<'t>>, ParseError> {
        match kind {
            Kind::Named(rules) => Ok(Some(rules)),
            Kind::Octal => self.octal_code().map(Some),
            Kind::Subtraction => self.subtraction_set(has_heaps).map(|()| None),
            _ => Ok(None),
        }
    }

    /// Writes the code from its first digit on, then at least one zero byte.
    fn octal_code(&mut self) -> Result<HeapRules<'t>, ParseError> {
        self.scanner.eat(&[':']);
        let (is_spaced, start) = (self.scanner.rest.starts_with(is_space), self.scanner.mark());
        let code = self.scanner.run(|letter| letter.is_alphanumeric() || letter == '.');
        // In `octal: 5`, the 5 is a heap.
        let rules = HeapRules::octal(if is_spaced && !code.contains('.') { "" } else { code });
        let (_, digits) = code.split_once('.').unwrap_or_default();
        let rules = rules.map_err(|invalid| {
            let from_fault = digits.trim_start_matches(|digit: char| digit.is_digit(8));
            let place = if invalid == Invalid::OctalDigit { code.len() - from_fault.len() } else { 0 };
            Cause::Invalid(invalid).at(start + place)
        })?;
        let mut bytes = [if code.starts_with('4') { b'4' } else { b'0' }, b'.'].into_iter().chain(digits.bytes());
        for _ in 0..=(digits.len() + 2) / 8 {
            self.writer.push::<[u8; 8]>(core::array::from_fn(|_| bytes.next().unwrap_or(0)));
        }
        Ok(rules)
    }

    /// Writes the set in rising order.
    fn subtraction_set(&mut self, has_heaps: bool) -> Result<(), ParseError> {
        let scanner = &mut self.scanner;
        scanner.expect(&[':'], "`:` and a set, as in subtract:1,3,4")?;
        let (first, is_spaced, start) = (self.writer.len, scanner.rest.starts_with(is_space), scanner.mark());
        let has_braces = scanner.eat(&['{']);
        let empty = Cause::Invalid(Invalid::EmptySet).at(start);
        if matches!(scanner.peek(), None | Some('}' | '+')) {
            return Err(empty);
        }
        let mut members = 0;
        while members == 0 || scanner.eat(&[',']) {
            let offset = scanner.mark();
            if members > 0 && scanner.is_at_digit_group() {
                return Err(AMBIGUOUS_NUMBER.at(offset));
            } else if members == MOST_SET_MEMBERS {
                return Err(Cause::Limit { most: MOST_SET_MEMBERS, of: "numbers in a subtraction set" }.at(offset));
            }
            let take = scanner.number("a number to take, as in subtract:1,3,4")?;
            HeapRules::subtraction(&[take]).map_err(|invalid| Cause::Invalid(invalid).at(offset))?;
            self.writer.push(take);
            members += 1;
        }
        if has_braces {
            scanner.expect(&['}'], "`,` or `}` in the set")?;
        } else if has_heaps && is_spaced && members == 1 && matches!(scanner.peek(), None | Some('+')) {
            // In `subtract: 5`, the 5 is a heap.
            return Err(empty);
        }
        if let Some((set, _)) = self.writer.written(first, 0) {
            self.writer.len = first + sort_distinct(set);
        }
        Ok(())
    }
}
