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
    sight: String,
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
/// The page's slider has one step more, for the whole game.
const LONGEST_SIGHT: u8 = 20;

#[derive(Clone, Copy)]
pub struct Settings {
    pub kind: Kind,
    /// A number below [`SIZES`].
    pub size: usize,
    pub level: Level,
    /// The last moves that the opponent sees, if not all.
    pub sight: Option<u8>,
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
        let kinds = [
            ("wythoff", Wythoff),
            ("chomp", Chomp),
            ("nim", Nim),
            ("kayles", Kayles),
            ("cram", Cram),
            ("notakto", Notakto),
        ];
        let sizes: [_; SIZES] = [("small", 0), ("medium", 1), ("large", 2), ("huge", 3)];
        let sides = [Side::Human, Side::Computer].map(|side| (side_name(side), side));
        let conventions = [("0", Convention::Normal), ("1", Convention::Misere)];
        let switch = [("0", false), ("1", true)];

        let earlier_faults = faults.len();
        let kind = choose("game", &mut self.game, &kinds, Wythoff, faults);
        if faults.len() > earlier_faults {
            // They are some other game's.
            (self.start, self.moves) = Default::default();
        }
        let level = Level::from_name(&self.level);
        if level.is_none() && !self.level.is_empty() {
            let levels = "beginner, easy, medium, hard, perfect, or from 0 to 10";
            faults.push(format!("`level` must be one of {levels}; medium is used"));
        }
        let level = level.unwrap_or(Level::Medium);
        self.level = level.name().into();
        let sight = self.sight.parse().ok().filter(|moves| (1..=LONGEST_SIGHT).contains(moves));
        if sight.is_none() && !std::mem::take(&mut self.sight).is_empty() {
            faults.push(format!("`sight` must be from 1 to {LONGEST_SIGHT}; it is left out"));
        }
        let usual = if kind == Notakto { Convention::Misere } else { Convention::Normal };
        Settings {
            kind,
            size: choose("size", &mut self.size, &sizes, 1, faults),
            level,
            sight,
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
