//! The contracts of the methods that list, accept and play moves.
//!
//! Trying each move and each goal in a position takes quadratic time. So that is done from the
//! smallest position up until an allowance is spent, and after that a few are tried in each.

use super::error::{CheckError, shown};
use super::methods::{CONVENTIONS, Tested};
use super::positions::{Id, Key, Positions};
use crate::rules::{Game, Goal, Nimber, Outcome, Pack};
use std::collections::HashSet;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// About how many moves are listed for the full tests.
const ALLOWANCE: usize = 10_000_000;
const MOST_STRANGERS: usize = 256;

pub(super) struct MoveLists<M> {
    /// Moves of the start and of the smallest positions, to try where they may not be legal.
    strangers: Vec<M>,
    known: HashSet<Key<M>>,
    allowance: usize,
}

impl<M: Pack> MoveLists<M> {
    pub fn new<G: Game<Move = M>>(game: &G, start: G::Position) -> Self {
        let mut lists = Self { strangers: Vec::new(), known: HashSet::new(), allowance: ALLOWANCE };
        if game.check(start).is_ok() {
            lists.remember(listed(game, start).take(MOST_STRANGERS / 2));
        }
        lists
    }

    fn remember(&mut self, moves: impl Iterator<Item = M>) {
        for mv in moves.take(MOST_STRANGERS) {
            if self.strangers.len() < MOST_STRANGERS && self.known.insert(Key(mv)) {
                self.strangers.push(mv);
            }
        }
    }

    pub fn test<G: Game<Move = M>>(
        &mut self,
        game: &G,
        positions: &Positions<'_, G>,
        id: Id,
        swept: Option<&[u8]>,
    ) -> Tested<G> {
        let (position, options) = (positions.nodes[id].position, positions.options(id));
        let fail = |method, fault: String| Err(CheckError::new(method, position, fault));
        let moves: Vec<M> = listed(game, position).take(options.len() + 1).collect();
        if moves.len() != options.len() {
            return fail("next_move", "it lists other moves when it is asked again".into());
        } else if !game.moves(position).take(moves.len() + 1).eq(moves.iter().copied()) {
            return fail("moves", "it does not list the moves of `next_move`, in order".into());
        }
        let cost = (moves.len() + 1).saturating_mul(3 * (moves.len() + self.strangers.len()));
        self.allowance = self.allowance.saturating_sub(cost);
        let is_full = self.allowance > 0;
        let sample = |len: usize| if is_full || len == 0 { 0..len } else { id % len..id % len + 1 };
        if is_full {
            self.remember(moves.iter().copied());
        }

        let own = sample(moves.len()).map(|index| (moves[index], Some(options[index])));
        let strangers = self.strangers[sample(self.strangers.len())].iter();
        for (mv, option) in
            own.chain(strangers.filter(|mv| !moves.contains(mv)).map(|&mv| (mv, None)))
        {
            let (verb, kind) =
                if option.is_some() { ("refuses", "legal") } else { ("accepts", "illegal") };
            if game.is_legal(position, mv) != option.is_some() {
                return fail("is_legal", format!("it {verb} the {kind} move {}", shown(mv)));
            }
        }

        let nimber = |id| positions.forms.nimber(positions.form(id));
        let mut changes: Vec<u64> =
            options[sample(options.len())].iter().map(|&option| nimber(option)).collect();
        changes.extend([0, nimber(id) + 1]);
        changes.sort_unstable();
        changes.dedup();
        let changes =
            changes.iter().map(|target| target ^ nimber(id)).filter(|&change| change != 0);
        let changes = changes.flat_map(|change| {
            [Goal::Change, Goal::TameChange].map(|goal| goal(Nimber::new(change)))
        });
        let goals: Vec<Goal> = CONVENTIONS.map(Goal::Win).into_iter().chain(changes).collect();
        for &goal in &goals[sample(goals.len())] {
            let meets_goal = |index: usize| match goal {
                Goal::Win(convention) => {
                    positions.forms.outcome(positions.form(options[index]), convention)
                        == Outcome::P
                }
                Goal::Change(change) => nimber(options[index]) == nimber(id) ^ change.get(),
                Goal::TameChange(change) => nimber(options[index]) ^ nimber(id) ^ change.get() < 2,
            };
            for table in [Some(&[][..]), swept].into_iter().flatten() {
                let next = |after| game.next_candidate(position, after, goal, table);
                if let Err(fault) = test_candidates(&moves, next, meets_goal) {
                    return fail("next_candidate", format!("for {goal:?} it {fault}"));
                }
            }
        }
        Ok(())
    }
}

fn listed<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = G::Move> {
    let next = move |&mv: &G::Move| game.next_move(position, Some(mv));
    core::iter::successors(game.next_move(position, None), next)
}

fn test_candidates<M: Pack>(
    moves: &[M],
    next: impl Fn(Option<M>) -> Option<M>,
    meets_goal: impl Fn(usize) -> bool,
) -> Result<(), String> {
    let (mut is_given, mut last, mut from) = (vec![false; moves.len()], None, 0);
    while let Some(mv) = next(last) {
        // Most often it is the very next move.
        let index = (from..moves.len()).chain((0..from).rev()).find(|&index| moves[index] == mv);
        let index = index.ok_or_else(|| format!("gives the illegal move {}", shown(mv)))?;
        if core::mem::replace(&mut is_given[index], true) {
            return Err(format!("gives the move {} twice", shown(mv)));
        }
        (last, from) = (Some(mv), index + 1);
    }
    let skipped = (0..moves.len()).find(|&index| !is_given[index] && meets_goal(index));
    skipped.map_or(Ok(()), |index| Err(format!("skips the move {}", shown(moves[index]))))
}
