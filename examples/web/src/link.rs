//! A game as the page's address holds it.

use grundy::Convention;
use grundy::play::{Level, Side};
use serde::{Deserialize, Serialize};

/// The address's parameters, as text that anyone may have edited. A missing one is empty.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Link {
    game: String,
    size: String,
    level: String,
    first: String,
    misere: String,
    hints: String,
    pub start: String,
    pub moves: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Wythoff,
    Chomp,
    Nim,
    Kayles,
    Cram,
    Notakto,
}

pub const SIZES: usize = 4;

#[derive(Clone, Copy)]
pub struct Settings {
    pub kind: Kind,
    /// A number below [`SIZES`].
    pub size: usize,
    pub level: Level,
    pub first: Side,
    pub convention: Convention,
    pub has_hints: bool,
}

/// What could not be used of a link, in words.
pub type Faults = Vec<String>;

impl Link {
    /// Reads the settings, and puts the default in place of each that is missing or unknown.
    pub fn settle(&mut self, faults: &mut Faults) -> Settings {
        use Kind::{Chomp, Cram, Kayles, Nim, Notakto, Wythoff};
        use Level::{Easy, Hard, Medium, Perfect};
        let kinds = [
            ("wythoff", Wythoff),
            ("chomp", Chomp),
            ("nim", Nim),
            ("kayles", Kayles),
            ("cram", Cram),
            ("notakto", Notakto),
        ];
        let sizes: [_; SIZES] = [("small", 0), ("medium", 1), ("large", 2), ("huge", 3)];
        let levels = [("easy", Easy), ("medium", Medium), ("hard", Hard), ("perfect", Perfect)];
        let sides = [Side::Human, Side::Computer].map(|side| (side_name(side), side));
        let conventions = [("0", Convention::Normal), ("1", Convention::Misere)];
        let switch = [("0", false), ("1", true)];

        let earlier_faults = faults.len();
        let kind = choose("game", &mut self.game, &kinds, Wythoff, faults);
        if faults.len() > earlier_faults {
            // They are some other game's.
            (self.start, self.moves) = Default::default();
        }
        let usual = if kind == Notakto { Convention::Misere } else { Convention::Normal };
        Settings {
            kind,
            size: choose("size", &mut self.size, &sizes, 1, faults),
            level: choose("level", &mut self.level, &levels, Medium, faults),
            first: choose("first", &mut self.first, &sides, Side::Human, faults),
            convention: choose("misere", &mut self.misere, &conventions, usual, faults),
            has_hints: choose("hints", &mut self.hints, &switch, false, faults),
        }
    }
}

/// Leaves the name of the choice in `given`.
fn choose<T: Copy + PartialEq>(
    parameter: &str,
    given: &mut String,
    choices: &[(&str, T)],
    default: T,
    faults: &mut Faults,
) -> T {
    let known = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(given));
    let &(name, value) = known
        .or_else(|| choices.iter().find(|(_, value)| *value == default))
        .expect("the default is one of the choices");
    if known.is_none() && !given.is_empty() {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        faults.push(format!("`{parameter}` must be one of {}; {name} is used", names.join(", ")));
    }
    *given = name.into();
    value
}

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::Human => "human",
        Side::Computer => "computer",
    }
}
