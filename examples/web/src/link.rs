//! A game as the page's address holds it.

use grundy::Convention;
use grundy::play::{Level, Side};
use serde::{Deserialize, Serialize};

/// The address's parameters, as text that anyone may have edited.
#[derive(Deserialize, Serialize)]
#[serde(default)]
pub struct Link {
    game: String,
    size: String,
    level: String,
    first: String,
    misere: String,
    pub start: String,
    pub moves: String,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Wythoff,
    Chomp,
    Nim,
}

pub const SIZES: usize = 4;

impl Default for Link {
    fn default() -> Self {
        Self {
            game: "wythoff".into(),
            size: "medium".into(),
            level: "medium".into(),
            first: "human".into(),
            misere: "0".into(),
            start: String::new(),
            moves: String::new(),
        }
    }
}

impl Link {
    pub fn kind(&self) -> Result<Kind, String> {
        choose(
            "game",
            &self.game,
            [("wythoff", Kind::Wythoff), ("chomp", Kind::Chomp), ("nim", Kind::Nim)],
        )
    }

    /// A number below [`SIZES`].
    pub fn size(&self) -> Result<usize, String> {
        choose::<_, SIZES>(
            "size",
            &self.size,
            [("small", 0), ("medium", 1), ("large", 2), ("huge", 3)],
        )
    }

    pub fn level(&self) -> Result<Level, String> {
        use Level::{Easy, Hard, Medium, Perfect};
        choose(
            "level",
            &self.level,
            [("easy", Easy), ("medium", Medium), ("hard", Hard), ("perfect", Perfect)],
        )
    }

    pub fn first(&self) -> Result<Side, String> {
        choose(
            "first",
            &self.first,
            [(side_name(Side::Human), Side::Human), (side_name(Side::Computer), Side::Computer)],
        )
    }

    pub fn convention(&self) -> Result<Convention, String> {
        choose("misere", &self.misere, [("0", Convention::Normal), ("1", Convention::Misere)])
    }
}

fn choose<T: Copy, const N: usize>(
    parameter: &str,
    given: &str,
    choices: [(&str, T); N],
) -> Result<T, String> {
    let chosen = choices.iter().find(|choice| choice.0 == given).map(|choice| choice.1);
    chosen.ok_or_else(|| {
        format!("`{parameter}` must be one of {}", choices.map(|choice| choice.0).join(", "))
    })
}

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::Human => "human",
        Side::Computer => "computer",
    }
}

/// Reads numbers with dots between them, as in `3.5.7`.
pub fn read_numbers(text: &str) -> Option<Vec<u8>> {
    text.split('.').map(|number| number.parse().ok()).collect()
}

pub fn write_numbers(numbers: &[u8], separator: &str) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(separator)
}
