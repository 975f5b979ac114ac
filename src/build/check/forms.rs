//! Game trees in their simplest misère form, each kept once.
//!
//! Two games can stand in for each other in every misère sum just if they have the same simplest
//! form, and they then have the same nimber too (Conway, On Numbers and Games, chapter 12). So one
//! comparison does for all sums in both conventions.
//!
//! A game simplifies to G if it has all of G's options, and each of its other options has a move
//! to G. If G has no options, the game must also be won in misère play.

use crate::rules::{Convention, Outcome};
use std::collections::HashMap;
use std::rc::Rc;
use std::vec;
use std::vec::Vec;

/// A form's number, which is above those of its options.
pub(super) type FormId = u32;

struct Form {
    /// In rising order.
    options: Rc<[FormId]>,
    nimber: u64,
    is_won_in_misere: bool,
}

#[derive(Default)]
pub(super) struct Forms {
    forms: Vec<Form>,
    by_options: HashMap<Rc<[FormId]>, FormId>,
    sums: HashMap<[FormId; 2], FormId>,
}

impl Forms {
    pub fn nimber(&self, id: FormId) -> u64 {
        self.forms[id as usize].nimber
    }

    pub fn outcome(&self, id: FormId, convention: Convention) -> Outcome {
        let is_won = match convention {
            Convention::Normal => self.nimber(id) != 0,
            Convention::Misere => self.forms[id as usize].is_won_in_misere,
        };
        if is_won { Outcome::N } else { Outcome::P }
    }

    fn options(&self, id: FormId) -> &[FormId] {
        &self.forms[id as usize].options
    }

    /// The simplest form of the game with these options.
    pub fn with_options(&mut self, mut options: Vec<FormId>) -> FormId {
        options.sort_unstable();
        options.dedup();
        if let Some(&id) = self.by_options.get(&options[..]) {
            return id;
        }
        let is_lost = |&option: &FormId| self.outcome(option, Convention::Misere) == Outcome::P;
        let is_won_in_misere = options.is_empty() || options.iter().any(is_lost);
        let options: Rc<[FormId]> = options.into();
        let id = self.simpler(&options, is_won_in_misere).unwrap_or_else(|| {
            let mut seen = vec![false; options.len()];
            for &option in options.iter() {
                if let Some(seen) = seen.get_mut(self.nimber(option) as usize) {
                    *seen = true;
                }
            }
            let nimber = seen.iter().take_while(|&&seen| seen).count() as u64;
            self.forms.push(Form { options: options.clone(), nimber, is_won_in_misere });
            self.forms.len() as FormId - 1
        });
        self.by_options.insert(options, id);
        id
    }

    /// G's options are numbered below G, and the other options above. So G's come first in the
    /// list, and the last of the list has a move to G.
    fn simpler(&self, options: &[FormId], is_won_in_misere: bool) -> Option<FormId> {
        self.options(*options.last()?).iter().copied().find(|&simpler| {
            let kept = self.options(simpler);
            let leads_back = |&other: &FormId| self.options(other).binary_search(&simpler).is_ok();
            options.strip_prefix(kept).is_some_and(|others| others.iter().all(leads_back))
                && (is_won_in_misere || !kept.is_empty())
        })
    }

    /// The form of two games side by side; `None` if that takes more than `moves_left`.
    pub fn sum(&mut self, first: FormId, second: FormId, moves_left: &mut usize) -> Option<FormId> {
        let pair = |a: FormId, b: FormId| [a.min(b), a.max(b)];
        let mut open = vec![pair(first, second)];
        while let Some(&[a, b]) = open.last() {
            if self.sums.contains_key(&[a, b]) {
                open.pop();
                continue;
            }
            let in_first = self.options(a).iter().map(|&option| pair(option, b));
            let in_second = self.options(b).iter().map(|&option| pair(a, option));
            let (mut options, depth) = (Vec::new(), open.len());
            for option in in_first.chain(in_second) {
                *moves_left = moves_left.checked_sub(1)?;
                match self.sums.get(&option) {
                    Some(&form) => options.push(form),
                    None => open.push(option),
                }
            }
            if open.len() == depth {
                let form = self.with_options(options);
                self.sums.insert([a, b], form);
            }
        }
        self.sums.get(&pair(first, second)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Conway counts 1, 2, 3, 5 and 22 misère games that are born by days 0 to 4.
    #[test]
    fn the_games_born_by_day_four_are_conways() {
        let mut forms = Forms::default();
        for expected in [1, 2, 3, 5, 22] {
            let known = forms.forms.len() as FormId;
            for set in 0..1u32 << known {
                forms.with_options((0..known).filter(|id| set >> id & 1 == 1).collect());
            }
            assert_eq!(forms.forms.len(), expected);
        }
    }
}
