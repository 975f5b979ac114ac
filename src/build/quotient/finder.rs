//! Grows a quotient, one part at a time.

use super::QuotientLimit;
use super::limits::{MOST_KINDS, Watch};
use super::lost::{LostSums, Options};
use super::monoid::{self, TRIVIAL, push_cell};
use super::proof::Proof;
use super::sets::Sets;
use crate::rules::value::quotient::{Element, Quotient};
use core::ops::Range;
use std::collections::BTreeMap;
use std::vec::Vec;

/// The first part that has a move can only end the game, so its kind is `*`.
const STAR: usize = 0;

/// The quotient of the parts so far. Parts with the same options are of one *kind*.
pub(crate) struct Finder {
    /// Each part's kind; `None` if it has no move.
    parts: Vec<Option<usize>>,
    /// Each kind's element.
    elements: Vec<Element>,
    /// The options of the first kinds, which are all that the quotient may grow within.
    kinds: Vec<Options>,
    kind_with: BTreeMap<Options, usize>,
    table: Vec<u8>,
    /// Tells which element a new part can take.
    proof: Proof,
    sets: Sets,
}

impl Finder {
    pub fn new(most_bytes: usize) -> Self {
        let proof = Proof::new(read(&TRIVIAL), &mut Watch::new(&mut || true));
        Self {
            parts: Vec::new(),
            elements: Vec::new(),
            kinds: Vec::new(),
            kind_with: BTreeMap::new(),
            table: TRIVIAL.to_vec(),
            proof: proof.expect("one element is a monoid"),
            sets: Sets::new(most_bytes),
        }
    }

    pub fn limit_memory(&mut self, most_bytes: usize) {
        self.sets.most_bytes = most_bytes;
        if self.sets.spare_bytes() == 0 {
            self.forget_sets();
        }
    }

    /// Frees what is only of use if the quotient grows again.
    pub fn forget_sets(&mut self) {
        self.sets = Sets::new(self.sets.most_bytes);
    }

    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// What `Quotient::read` reads.
    pub fn table(&self) -> &[u8] {
        &self.table
    }

    /// A `HeapQuotient` in format 1, with these parts as its heaps.
    pub fn heap_table(&self, parts: Range<usize>, period: usize) -> Vec<u8> {
        let mut nim = self.nim_elements();
        nim.truncate(u8::MAX.into());
        let mut bytes =
            [(parts.len() as u16).to_le_bytes(), (period as u16).to_le_bytes()].concat();
        bytes.push(nim.len() as u8);
        bytes.extend_from_slice(&self.table);
        for element in parts.map(|part| self.element(part)).chain(nim) {
            push_cell(&mut bytes, self.quotient().order(), element.index());
        }
        bytes
    }

    pub fn quotient(&self) -> Quotient<'_> {
        read(&self.table)
    }

    pub fn element(&self, part: usize) -> Element {
        self.parts[part].map_or(Element::IDENTITY, |kind| self.elements[kind])
    }

    /// The elements of the Nim heaps from 0 on, as far as they are among the parts.
    fn nim_elements(&self) -> Vec<Element> {
        let (mut options, mut elements) = (std::vec![Vec::new()], std::vec![Element::IDENTITY]);
        while let Some(&kind) = self.kind_with.get(&options) {
            options.push(std::vec![kind]);
            elements.push(self.elements[kind]);
        }
        elements
    }

    /// Adds a part, given the numbers of the earlier parts that each of its moves leaves. After an
    /// error the finder is as it was, and must be given the same part or none.
    pub fn add<Left: AsRef<[usize]>>(
        &mut self,
        moves: impl Iterator<Item = Left>,
        watch: &mut Watch<'_>,
    ) -> Result<(), QuotientLimit> {
        let mut options: Options = moves.map(|left| self.kinds_of(left.as_ref())).collect();
        watch.spend(16 * options.len())?;
        options.sort_unstable();
        options.dedup();
        if options.is_empty() {
            self.parts.push(None);
            return Ok(());
        } else if let Some(&kind) = self.kind_with.get(&options) {
            self.parts.push(Some(kind));
            return Ok(());
        }

        let kind = self.elements.len();
        if let Some(element) = self.old_element(&options, watch)? {
            self.elements.push(element);
        } else if kind < MOST_KINDS {
            self.kinds.push(options.clone());
            let grown = self.grow(watch);
            self.kinds.pop();
            grown?;
        } else {
            return Err(QuotientLimit::Parts);
        }
        if kind < MOST_KINDS {
            self.kinds.push(options.clone());
            self.kind_with.insert(options, kind);
        }
        self.parts.push(Some(kind));
        Ok(())
    }

    /// In order, and without `* + *`, which changes no misère outcome.
    fn kinds_of(&self, parts: &[usize]) -> Vec<usize> {
        let mut kinds: Vec<usize> = parts.iter().filter_map(|&part| self.parts[part]).collect();
        kinds.sort_unstable();
        while let [STAR, STAR, ..] = kinds[..] {
            kinds.drain(..2);
        }
        kinds
    }

    /// The element that a part with these options can take in the quotient as it is.
    fn old_element(
        &mut self,
        options: &Options,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Element>, QuotientLimit> {
        let wins_beside = wins_beside(&self.proof, &self.elements, options);
        for element in (0..wins_beside.len() as u16).map(Element) {
            if self.proof.admit(element, &wins_beside, watch)? {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    fn grow(&mut self, watch: &mut Watch<'_>) -> Result<(), QuotientLimit> {
        let lost = LostSums { sets: &mut self.sets, kinds: &self.kinds, watch }.in_misere_play()?;
        let (table, elements) = monoid::read_off(lost, self.kinds.len(), &mut self.sets, watch)?;
        let mut proof = Proof::new(read(&table), watch)?;
        for (options, &element) in self.kinds.iter().zip(&elements) {
            if !proof.admit(element, &wins_beside(&proof, &elements, options), watch)? {
                return Err(QuotientLimit::Proof);
            }
        }
        (self.table, self.elements, self.proof) = (table, elements, proof);
        Ok(())
    }
}

fn read(table: &[u8]) -> Quotient<'_> {
    Quotient::read(table).expect("the table is as it was written").0
}

fn wins_beside(proof: &Proof, elements: &[Element], options: &Options) -> Vec<bool> {
    let element = |option: &Vec<usize>| proof.product(option.iter().map(|&kind| elements[kind]));
    proof.wins_beside(options.iter().map(element))
}
