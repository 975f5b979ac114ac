//! A game with no position.

use super::AnyRules;
use crate::desktop::games::heaps::Rules;
use crate::desktop::notation::Listing;
use crate::rules::games::breaking::BreakingRules;
use crate::rules::games::heaps::HeapRules;
use alloc::rc::Rc;
use core::fmt::{self, Display, Formatter};
use core::hash::{Hash, Hasher};

/// A game with no position, such as `kayles` or `subtract:1,3,4`. `Display` gives its usual
/// spelling.
#[derive(Clone)]
pub struct Ruleset {
    listing: &'static Listing,
    /// Some games' rules come only with a position.
    rules: Option<Rc<dyn AnyRules>>,
}

impl Ruleset {
    pub(crate) const fn new(listing: &'static Listing, rules: Option<Rc<dyn AnyRules>>) -> Self {
        Self { listing, rules }
    }

    /// Which of the [`games`](crate::notation::games) it is.
    pub const fn listing(&self) -> Listing {
        *self.listing
    }

    /// The rules, if it is one of the [`heaps`](crate::games::heaps) games.
    pub fn heap_rules(&self) -> Option<HeapRules<'_>> {
        self.rules.as_ref()?.heap_rules()
    }

    /// The rules, if it is one of the [`breaking`](crate::games::breaking) games.
    pub fn breaking_rules(&self) -> Option<BreakingRules<'_>> {
        if let Rules::Breaking(rules) = self.rules.as_ref()?.on_heaps()? {
            Some(rules)
        } else {
            None
        }
    }
}

/// Equal rules share their tables. Those of a game on a board or a graph include its shape.
impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.listing.name() == other.listing.name() && self.rules == other.rules
    }
}

impl Eq for Ruleset {}

impl Hash for Ruleset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.listing.name().hash(hasher);
        self.rules.iter().for_each(|rules| rules.hash_rules(hasher));
    }
}

impl Display for Ruleset {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.listing.name())?;
        self.rules.iter().try_for_each(|rules| rules.write_rules(f, self.listing.name()))
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Ruleset({self})")
    }
}
