//! Numbers the positions of a game in Python, and keeps what its functions have said of them.

use crate::errors::out_of_reach;
use crate::sum::Sum;
use hashbrown::HashTable;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit, intern};

pub type Id = u32;

/// A list of options is a run of words. An option is a position's id, or this flag with a count,
/// followed by the ids of so many parts.
const SUM: u32 = 1 << 31;
const NOT_KEPT: u32 = u32::MAX;

/// Options are kept for later questions up to so many words, and so many more for each position.
/// To keep all would take far more memory than the positions do.
const KEPT_WORDS: usize = 1 << 19;
const KEPT_WORDS_EACH: usize = 2;

/// One position in so many is weighed, or each if they are heavy.
const WEIGHED: usize = 64;
pub const MOST_BYTES: usize = 2 << 30;

/// The parts of the first option in a list, and the words that it takes.
pub fn first_option(words: &[u32]) -> Option<(&[Id], usize)> {
    Some(match *words.first()? {
        word if word & SUM == 0 => (&words[..1], 1),
        word => (&words[1..=(word ^ SUM) as usize], 1 + (word ^ SUM) as usize),
    })
}

/// The parts of each option in a list.
pub fn each_option(mut words: &[u32]) -> impl Iterator<Item = &[Id]> {
    std::iter::from_fn(move || {
        let (parts, length) = first_option(words)?;
        words = &words[length..];
        Some(parts)
    })
}

struct Entry {
    position: Py<PyAny>,
    hash: u32,
    /// Where its list starts in `kept`, with its length.
    options: u32,
}

pub struct Positions {
    rule: Py<PyAny>,
    canonical: Option<Py<PyAny>>,
    most: usize,
    entries: Vec<Entry>,
    ids: HashTable<Id>,
    /// With `canonical`, the id of each position's form.
    forms: Vec<Id>,
    kept: Vec<u32>,
    /// A game with cycles is walked more than once, so all of its options are kept.
    pub has_cycles: bool,
    /// About what the positions' own objects take.
    bytes: usize,
}

/// The table takes its hash's bits from both ends.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Positions {
    pub fn new(rule: Py<PyAny>, canonical: Option<Py<PyAny>>, most: usize) -> Self {
        let (entries, ids, forms, kept, has_cycles, bytes) = Default::default();
        let most = most.min(SUM as usize - 1);
        Self { rule, canonical, most, entries, ids, forms, kept, has_cycles, bytes }
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.rule).and_then(|()| visit.call(&self.canonical))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get<'py>(&self, py: Python<'py>, id: Id) -> Bound<'py, PyAny> {
        self.entries[id as usize].position.bind(py).clone()
    }

    /// The position that is solved in place of this one.
    pub fn form(&self, id: Id) -> Id {
        self.forms.get(id as usize).copied().unwrap_or(id)
    }

    /// An option as the rule would give it.
    pub fn join<'py>(&self, py: Python<'py>, parts: &[Id]) -> PyResult<Bound<'py, PyAny>> {
        if let [id] = *parts {
            return Ok(self.get(py, id));
        }
        let parts = PyTuple::new(py, parts.iter().map(|&id| self.get(py, id)))?.unbind();
        Ok(Bound::new(py, Sum { parts })?.into_any())
    }

    fn find(&self, position: &Bound<'_, PyAny>) -> PyResult<Result<Id, u32>> {
        let hash = ((position.hash()? as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        for &id in self.ids.iter_hash(spread(hash)) {
            let entry = &self.entries[id as usize];
            if entry.hash == hash
                && (position.is(&entry.position) || position.eq(&entry.position)?)
            {
                return Ok(Ok(id));
            }
        }
        Ok(Err(hash))
    }

    fn add(&mut self, position: &Bound<'_, PyAny>, hash: u32, form: Option<Id>) -> PyResult<Id> {
        let id = self.len() as Id;
        if self.len().is_multiple_of(WEIGHED) || self.bytes / 1024 > self.len() {
            let sizeof =
                position.py().import("sys")?.getattr(intern!(position.py(), "getsizeof"))?;
            let stands_for = if self.bytes / 1024 > self.len() || id == 0 { 1 } else { WEIGHED };
            self.bytes += stands_for * sizeof.call1((position,))?.extract::<usize>()?;
        }
        if self.len() >= self.most {
            return Err(self.past_limit("positions"));
        } else if self.bytes > MOST_BYTES {
            return Err(out_of_reach("the positions pass the limit of 2 GiB: does the game end?"));
        }
        self.entries.push(Entry { position: position.clone().unbind(), hash, options: NOT_KEPT });
        self.ids.insert_unique(spread(hash), id, |&id| spread(self.entries[id as usize].hash));
        self.forms.extend(self.canonical.is_some().then_some(form.unwrap_or(id)));
        Ok(id)
    }

    fn past_limit(&self, what: &str) -> PyErr {
        out_of_reach(format!(
            "play reaches more than the limit of {} {what}. If the game does end, raise max_positions",
            self.most
        ))
    }

    /// The id of a position that is its own form, whatever `canonical` may say.
    fn id_of_form(&mut self, form: &Bound<'_, PyAny>) -> PyResult<Id> {
        match self.find(form)? {
            Ok(id) => Ok(self.form(id)),
            Err(hash) => self.add(form, hash, None),
        }
    }

    fn id(&mut self, position: &Bound<'_, PyAny>) -> PyResult<Id> {
        let hash = match self.find(position)? {
            Ok(id) => return Ok(id),
            Err(hash) => hash,
        };
        let canonical = self.canonical.as_ref().map(|it| it.bind(position.py()).call1((position,)));
        let form = match canonical.transpose()? {
            Some(form) if form.is_exact_instance_of::<Sum>() => {
                return Err(PyTypeError::new_err("canonical must give a position, and not a Sum"));
            }
            Some(form) if !form.eq(position)? => Some(self.id_of_form(&form)?),
            _ => None,
        };
        self.add(position, hash, form)
    }

    /// Adds the ids of a position's parts, also of sums within sums.
    pub fn add_parts(&mut self, position: &Bound<'_, PyAny>, parts: &mut Vec<Id>) -> PyResult<()> {
        let (mut next, mut later) = (Some(position.clone()), Vec::new());
        while let Some(position) = next {
            match position.cast_exact::<Sum>() {
                Ok(sum) => {
                    let mut inner = sum.get().parts.bind(position.py()).iter();
                    // Mostly no part is a sum, and nothing has to wait.
                    while let Some(part) = inner.next() {
                        if part.is_exact_instance_of::<Sum>() {
                            later.extend(inner.rev().chain([part]));
                            break;
                        }
                        parts.push(self.id(&part)?);
                    }
                }
                Err(_) => parts.push(self.id(&position)?),
            }
            next = later.pop();
        }
        Ok(())
    }

    /// One id for a whole sum, which does not depend on its parts' order, forms or finished parts.
    pub fn id_of_whole(&mut self, py: Python<'_>, parts: &[Id]) -> PyResult<Id> {
        if let [id] = *parts {
            return Ok(self.form(id));
        }
        let (mut live, mut options) = (Vec::new(), Vec::new());
        for &part in parts {
            options.clear();
            self.add_options(py, self.form(part), &mut options)?;
            live.extend((!options.is_empty()).then_some(self.form(part)));
        }
        live.sort_unstable();
        self.id_of_form(&self.join(py, &live)?)
    }

    /// Adds a position's list of options to `words`.
    pub fn add_options(&mut self, py: Python<'_>, id: Id, words: &mut Vec<u32>) -> PyResult<()> {
        py.check_signals()?;
        let (kept, start) = (self.entries[id as usize].options, words.len());
        if kept != NOT_KEPT {
            let (length, later) = self.kept[kept as usize..].split_first().expect("it was kept");
            words.extend_from_slice(&later[..*length as usize]);
            return Ok(());
        }
        let position = self.get(py, id);
        if position.is_exact_instance_of::<Sum>() {
            let mut parts = Vec::new();
            self.add_parts(&position, &mut parts)?;
            return self.add_options_of_sum(py, &parts, words);
        }
        self.ask_rule(&position, words)?;
        let room = if self.has_cycles {
            MOST_BYTES / 4
        } else {
            KEPT_WORDS + KEPT_WORDS_EACH * self.len()
        };
        if self.kept.len() + words.len() - start < room.min(NOT_KEPT as usize) {
            self.entries[id as usize].options = self.kept.len() as u32;
            self.kept.push((words.len() - start) as u32);
            self.kept.extend_from_slice(&words[start..]);
        }
        Ok(())
    }

    pub fn add_options_of_sum(
        &mut self,
        py: Python<'_>,
        parts: &[Id],
        words: &mut Vec<u32>,
    ) -> PyResult<()> {
        let mut options = Vec::new();
        for (place, &part) in parts.iter().enumerate() {
            options.clear();
            self.add_options(py, part, &mut options)?;
            for left in each_option(&options) {
                words.push(SUM | (parts.len() - 1 + left.len()) as u32);
                words.extend(parts[..place].iter().chain(left).chain(&parts[place + 1..]));
            }
        }
        Ok(())
    }

    fn ask_rule(&mut self, position: &Bound<'_, PyAny>, words: &mut Vec<u32>) -> PyResult<()> {
        let options = self.rule.bind(position.py()).call1((position,))?;
        if options.is_none() || options.is_exact_instance_of::<Sum>() {
            let given = if options.is_none() { "None" } else { "a Sum that is in no list" };
            return Err(PyTypeError::new_err(format!(
                "the rule gave {given} for {position:?}: it must give the options, or [] for none"
            )));
        }
        for (count, option) in (1..).zip(options.try_iter()?) {
            let (option, start) = (option?, words.len());
            if option.is_exact_instance_of::<Sum>() {
                words.push(SUM);
                self.add_parts(&option, words)?;
                words[start] |= (words.len() - start - 1) as u32;
            } else {
                words.push(self.id(&option)?);
            }
            if count % 4096 == 0 {
                position.py().check_signals()?;
                (count <= self.most)
                    .then_some(())
                    .ok_or_else(|| self.past_limit("moves from one position"))?;
            }
        }
        if words.len() > MOST_BYTES / 4 {
            return Err(out_of_reach(
                "the moves along one line of play pass the limit of 2 GiB: does the game end?",
            ));
        }
        Ok(())
    }
}
