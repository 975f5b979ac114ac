//! The contracts of the methods that say what a position is worth.

use super::error::{CheckError, shown};
use super::forms::FormId;
use super::move_lists::MoveLists;
use super::positions::{Id, MOST_MOVES, Positions};
use super::sweeps::Sweeps;
use crate::rules::{
    Convention, Game, Machine, MemoryNeeded, MemoryUse, Need, Nimber, Outcome, Settings, tame,
};
use std::format;
use std::string::String;

pub(super) const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];
pub(super) const NEEDS: [Need; 3] =
    [Need::Nimber, Need::Outcome(Convention::Normal), Need::Outcome(Convention::Misere)];
const MOST_PARTS: usize = 10_000;

pub(super) type Tested<G, T = ()> = Result<T, CheckError<<G as Game>::Position>>;

pub(super) struct Checker<'g, G: Game> {
    game: &'g G,
    pub positions: Positions<'g, G>,
    move_lists: MoveLists<G::Move>,
    sweeps: Sweeps,
    /// For adding up parts.
    moves_left: usize,
}

impl<'g, G: Game> Checker<'g, G> {
    pub fn new(game: &'g G, start: G::Position) -> Self {
        Self {
            game,
            positions: Positions::new(game),
            move_lists: MoveLists::new(game, start),
            sweeps: Sweeps::new::<G>(),
            moves_left: 2 * MOST_MOVES,
        }
    }

    /// Tests every optional method in a solved position.
    pub fn test(&mut self, id: Id) -> Tested<G> {
        self.known_values(id)?;
        self.canonical(id)?;
        self.split(id)?;
        self.tame_rule(id)?;
        self.sweeps.test(self.game, &self.positions, id)?;
        self.move_lists.test(self.game, &self.positions, id, self.sweeps.table())?;
        self.memory_to_lend(id)
    }

    fn fail<T>(&self, method: &'static str, id: Id, fault: impl Into<String>) -> Tested<G, T> {
        Err(CheckError::new(method, self.positions.nodes[id].position, fault))
    }

    fn known_values(&self, id: Id) -> Tested<G> {
        let (position, form) = (self.positions.nodes[id].position, self.positions.form(id));
        let right = self.positions.forms.nimber(form);
        if let Some(given) = self.game.known_nimber(position).filter(|given| given.get() != right) {
            return self.fail(
                "known_nimber",
                id,
                format!("it gives {given}, but play gives {right}"),
            );
        }
        for convention in CONVENTIONS {
            let right = self.positions.forms.outcome(form, convention);
            if let Some(given) = self.game.known_outcome(position, convention)
                && given != right
            {
                let fault = format!("it gives {given} for {convention:?}, but play gives {right}");
                return self.fail("known_outcome", id, fault);
            }
        }
        Ok(())
    }

    /// The form of a position that a method gave for the position `id`.
    fn form_of(&mut self, method: &'static str, id: Id, given: G::Position) -> Tested<G, FormId> {
        if let Err(error) = self.game.check(given) {
            let fault = format!("it gives {}, which `check` refuses: {error}", shown(given));
            return self.fail(method, id, fault);
        }
        let Some(other) = self.positions.solve(given, self.positions.nodes[id].length)? else {
            return self.fail(method, id, format!("it gives {}, a longer game", shown(given)));
        };
        Ok(self.positions.form(other))
    }

    /// How a form differs from the position's own, at its plainest; `None` if it does not.
    fn difference(&self, id: Id, given: FormId) -> Option<String> {
        let (forms, right) = (&self.positions.forms, self.positions.form(id));
        let misere = |form| forms.outcome(form, Convention::Misere);
        (given != right).then(|| {
            if forms.nimber(given) != forms.nimber(right) {
                format!("the nimber is {}, not {}", forms.nimber(given), forms.nimber(right))
            } else if misere(given) != misere(right) {
                format!("the misère outcome is {}, not {}", misere(given), misere(right))
            } else {
                "the nimber is the same, but some misère sums have another winner".into()
            }
        })
    }

    fn canonical(&mut self, id: Id) -> Tested<G> {
        let given = self.game.canonical(self.positions.nodes[id].position);
        let form = self.form_of("canonical", id, given)?;
        self.difference(id, form).map_or(Ok(()), |difference| {
            self.fail("canonical", id, format!("it gives {}, where {difference}", shown(given)))
        })
    }

    fn split(&mut self, id: Id) -> Tested<G> {
        let position = self.positions.nodes[id].position;
        let Some((part, rest)) = self.game.split(position) else { return Ok(()) };
        let (first, second) = (self.form_of("split", id, part)?, self.form_of("split", id, rest)?);
        if self.parts(position).nth(MOST_PARTS).is_some() {
            return self.fail("split", id, "splitting the rest again does not come to an end");
        }
        let sum = self.positions.forms.sum(first, second, &mut self.moves_left);
        self.difference(id, sum.ok_or_else(|| CheckError::too_large(position))?).map_or(
            Ok(()),
            |difference| {
                let (part, rest) = (shown(part), shown(rest));
                self.fail(
                    "split",
                    id,
                    format!("it gives {part} and {rest}, in whose sum {difference}"),
                )
            },
        )
    }

    /// A game is tame if each position's misère value is what the rule gives.
    fn tame_rule(&mut self, id: Id) -> Tested<G> {
        let position = self.positions.nodes[id].position;
        if self.game.is_tame(position) != Some(true) {
            return Ok(());
        }
        let (nimber, value) = (self.nimber(id), self.positions.nodes[id].misere_value);
        if value != nimber.get() && value.max(nimber.get()) > 1 {
            let fault =
                format!("its nimber is {nimber} and its misère value {value}, so it is not tame");
            return self.fail("Tame", id, fault);
        }
        let (game, mut failure) = (self.game, None);
        let given = tame::value_by_parts(game, position, |part| {
            let solved = self.positions.solve(part, usize::MAX);
            let part = solved.map_err(|error| failure = Some(error)).ok()??;
            Some(self.nimber(part))
        });
        failure.map_or(Ok(()), Err)?;
        if given == Some(Nimber::new(value)) {
            return Ok(());
        }
        let kind = if value == nimber.get() { "firm" } else { "fickle" };
        let fault = format!(
            "with nimber {nimber} and misère value {value} it is {kind}, which its parts deny"
        );
        self.fail("is_fickle_part", id, fault)
    }

    fn nimber(&self, id: Id) -> Nimber {
        Nimber::new(self.positions.forms.nimber(self.positions.form(id)))
    }

    fn parts(&self, position: G::Position) -> impl Iterator<Item = G::Position> {
        let mut rest = Some(position);
        core::iter::from_fn(move || {
            let halves = self.game.split(rest?);
            let whole = core::mem::replace(&mut rest, halves.map(|(_, rest)| rest));
            halves.map(|(part, _)| part).or(whole)
        })
    }

    /// Any other amount is advice. Even with no memory, a search can look one move ahead.
    fn memory_to_lend(&self, id: Id) -> Tested<G> {
        let position = |id: Id| self.positions.nodes[id].position;
        for need in NEEDS {
            if G::MEMORY_USE == MemoryUse::Search
                && self.game.memory_to_lend(position(id), need, Machine::THIS)
                    == Some(MemoryNeeded::NONE)
                && !self.is_known(position(id), need)
                && !self.positions.options(id).iter().all(|&id| self.is_known(position(id), need))
            {
                let fault = format!("it asks for no memory, but {need:?} takes a search");
                return self.fail("memory_to_lend", id, fault);
            }
        }
        Ok(())
    }

    fn is_known(&self, position: G::Position, need: Need) -> bool {
        let game = self.game;
        let is_over = |position| game.next_move(position, None).is_none();
        let has_nimber = |part| {
            game.known_nimber(part).is_some()
                || game.known_outcome(part, Convention::Normal) == Some(Outcome::P)
                || is_over(part)
        };
        match need {
            Need::Outcome(convention) if game.known_outcome(position, convention).is_some() => true,
            Need::Outcome(Convention::Misere)
                if G::IS_DECLARED_TAME && game.is_tame(position) == Some(true) =>
            {
                tame::parts(game, position).all(has_nimber)
            }
            Need::Outcome(Convention::Misere) => is_over(position),
            _ => has_nimber(position) || self.parts(position).take(MOST_PARTS).all(has_nimber),
        }
    }
}
