//! The engines of the last few rulesets, which together keep to the limit of memory.

use super::Engine;
use super::engine::typed;
use super::remoteness::PlainSum;
use super::whole::Whole;
use crate::desktop::games::dag::SOLVES_CYCLES;
use crate::desktop::position::AnyRules;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

const MOST_TABLES: usize = 8;

/// Whose table it is.
#[derive(Clone, PartialEq)]
pub(super) enum Key {
    Piece(Rc<dyn AnyRules>),
    /// A misère sum, which is searched as a whole.
    Whole(Rc<Whole>),
    /// A sum whose remoteness is wanted.
    Graph(PlainSum),
}

pub(super) struct Tables {
    pub limit: usize,
    /// The one in use is last, and the least recently used first.
    engines: Vec<(Key, Box<dyn Engine>)>,
}

impl Tables {
    pub const fn new(limit: usize) -> Self {
        Self { limit, engines: Vec::new() }
    }

    /// Makes this key's engine the one in use. `None` if its game needs none.
    pub fn take_up(&mut self, key: Key) -> Option<&mut dyn Engine> {
        let engine = match (self.engines.iter().rposition(|(other, _)| *other == key), key.clone())
        {
            (Some(index), _) => self.engines.remove(index).1,
            (None, Key::Piece(rules)) => rules.engine(self.limit)?,
            (None, Key::Whole(whole)) => typed(whole, self.limit)?,
            (None, Key::Graph(sum)) => SOLVES_CYCLES.then(|| sum.engine(self.limit))?,
        };
        self.engines.push((key, engine));
        Some(self.in_use())
    }

    /// The engine that was taken up last, after dropping others to make room for it.
    pub fn in_use(&mut self) -> &mut dyn Engine {
        let bytes = |engines: &[(Key, Box<dyn Engine>)]| -> u64 {
            engines.iter().map(|(_, engine)| engine.bytes() as u64).sum()
        };
        while self.engines.len() > MOST_TABLES
            || (self.engines.len() > 1 && bytes(&self.engines) > self.limit as u64)
        {
            self.engines.remove(0);
        }
        &mut *self.engines.last_mut().expect("one has been taken up").1
    }

    /// Drops every table if there are others than the one in use, since the system may have less
    /// than the limit. Says whether there were.
    pub fn clear_if_shared(&mut self) -> bool {
        let is_shared = self.engines.len() > 1;
        self.engines.retain(|_| !is_shared);
        is_shared
    }
}
