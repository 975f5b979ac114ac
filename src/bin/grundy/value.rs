//! A position's value in normal play, which with cycles may be infinite.

use crate::json;
use grundy::Nimber;
use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

#[derive(Clone, PartialEq)]
pub enum Value {
    Finite(Nimber),
    /// With the Nim heaps beside which it is won.
    Infinite(Box<[Nimber]>),
}

impl Value {
    pub fn nimber(&self) -> Option<Nimber> {
        if let Self::Finite(nimber) = *self { Some(nimber) } else { None }
    }

    /// With its noun.
    pub fn named(&self) -> String {
        format!("{} {self}", if self.nimber().is_some() { "nimber" } else { "value" })
    }

    /// Writes the field `nimber`, and `exits` if that is null.
    pub fn write_fields(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Finite(nimber) => json::write_number(out, "nimber", nimber.get()),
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
            Self::Finite(nimber) => nimber.fmt(f),
            Self::Infinite(exits) => write!(f, "inf({})", listed(exits, "")),
        }
    }
}
