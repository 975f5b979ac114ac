//! A position's value: in normal play, where with cycles it may be infinite, or in misère play.

use crate::json;
use grundy::Nimber;
use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum Value {
    Finite(Nimber),
    /// With the Nim heaps beside which it is won. A thin pointer keeps a long list of values small.
    Infinite(Rc<Vec<Nimber>>),
    Misere(Nimber),
}

impl Value {
    pub fn number(&self) -> Option<Nimber> {
        if let Self::Finite(number) | Self::Misere(number) = *self { Some(number) } else { None }
    }

    pub fn is_lost(&self) -> bool {
        self.number() == Some(Nimber::ZERO)
    }

    pub const fn noun(&self) -> &'static str {
        match self {
            Self::Finite(_) => "nimber",
            Self::Infinite(_) => "value",
            Self::Misere(_) => "misère value",
        }
    }

    /// With its noun.
    pub fn named(&self) -> String {
        format!("{} {self}", self.noun())
    }

    /// Writes the field `nimber`, and `exits` if that is null; or `misere_value`.
    pub fn write_fields(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Finite(nimber) => json::write_number(out, "nimber", nimber.get()),
            Self::Misere(value) => json::write_number(out, "misere_value", value.get()),
            Self::Infinite(exits) => {
                write!(out, r#","nimber":null,"exits":[{}]"#, listed(exits, ""))?;
                if exits.last().is_some_and(|last| json::exact(last.get()).is_some()) {
                    write!(out, r#","exits_exact":[{}]"#, listed(exits, "\""))?;
                }
                Ok(())
            }
        }
    }
}

fn listed(exits: &[Nimber], quote: &str) -> String {
    Vec::from_iter(exits.iter().map(|exit| format!("{quote}{exit}{quote}"))).join(",")
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(number) | Self::Misere(number) => number.fmt(f),
            Self::Infinite(exits) => write!(f, "inf({})", listed(exits, "")),
        }
    }
}
