//! The lists of moves in `solve` and `options`: how long they may be, and how they are written.

use crate::failure::Failure;
use crate::value::Value;
use crate::{draft, json, room};
use grundy::notation::{Move, Position};
use std::fmt::Display;
use std::io::{self, Write};

const MOST_MOVES: usize = 1_000_000;

/// Tells from the number of moves alone that a list is sure to be past a limit.
pub struct Limit {
    /// More moves than this cannot fit in the longest answer.
    fitting: usize,
}

impl Limit {
    /// Each move is listed with the whole position that it leaves, and changes only one part of it.
    pub fn new(position_text: &str) -> Self {
        /// A move shortens at most two heap sizes, of at most 20 digits.
        const HEAP_BYTES: usize = 40;
        let removable = |part: &str| {
            let ends_in_heap =
                part.rsplit_once(' ').is_some_and(|(_, word)| word.parse::<u64>().is_ok());
            if ends_in_heap { HEAP_BYTES } else { part.len() }
        };
        let most_removed = position_text.split(" + ").map(removable).max().unwrap_or(0);
        Self {
            fitting: draft::MOST_BYTES / position_text.len().saturating_sub(most_removed).max(1),
        }
    }

    pub fn check(&self, moves: usize) -> Result<(), Failure> {
        if moves > MOST_MOVES {
            let advice = "`solve` without --all gives one";
            Err(Failure::out_of_reach(format!(
                "past the limit of {MOST_MOVES} listed moves; {advice}"
            )))
        } else if moves > self.fitting {
            Err(draft::too_long())
        } else {
            Ok(())
        }
    }
}

/// The position as text, if an answer can hold it.
pub fn text_of(position: &Position) -> Result<String, Failure> {
    let mut text = String::new();
    let appended = room::append(&mut text, position);
    if text.len() > draft::MOST_BYTES {
        Err(draft::too_long())
    } else {
        Ok(appended.map(|()| text)?)
    }
}

/// Opens the object of `solve` or `options`, up to its nimber.
pub fn open_object(
    out: &mut impl Write,
    position: &Position,
    value: Option<&Value>,
) -> Result<(), Failure> {
    write!(out, r#"{{"position":"#)?;
    json::write_text(out, position)?;
    Ok(match value {
        Some(value) => value.write_fields(out),
        None => write!(out, r#","nimber":null"#),
    }?)
}

/// Writes moves one by one, as lines or as the last field of an object.
pub enum List {
    /// With the widths of the columns.
    Lines {
        words: usize,
        to: usize,
    },
    Json {
        is_empty: bool,
    },
}

impl List {
    pub const PLAIN_LINES: Self = Self::Lines { words: 0, to: 0 };

    /// Lines up the columns by the position's first screenfuls of moves.
    pub fn aligned_lines(position: &Position) -> Result<Self, Failure> {
        let (mut words, mut to) = (0, 0);
        for mv in position.moves().take(200) {
            (words, to) =
                (words.max(width(position.describe(mv)?)), to.max(width(position.after(mv)?)));
        }
        Ok(Self::Lines { words, to })
    }

    pub fn open_json(out: &mut impl Write) -> Result<Self, Failure> {
        write!(out, r#","moves":["#)?;
        Ok(Self::Json { is_empty: true })
    }

    pub fn write(
        &mut self,
        out: &mut impl Write,
        position: &Position,
        mv: Move,
        value: Option<&Value>,
    ) -> Result<(), Failure> {
        let (words, to) = (position.describe(mv)?, position.after(mv)?);
        match self {
            Self::Lines { words: words_width, to: to_width } => {
                out.write_all(b"  ")?;
                write_padded(out, words, *words_width)?;
                out.write_all(b" -> ")?;
                write_padded(out, to, *to_width)?;
                match value {
                    Some(value) => writeln!(out, "  {}", value.named())?,
                    None => writeln!(out)?,
                }
            }
            Self::Json { is_empty } => {
                out.write_all(if std::mem::take(is_empty) {
                    br#"{"move":"#
                } else {
                    br#",{"move":"#
                })?;
                json::write_text(out, words)?;
                out.write_all(br#","to":"#)?;
                json::write_text(out, to)?;
                value.map_or(Ok(()), |value| value.write_fields(out))?;
                out.write_all(b"}")?;
            }
        }
        Ok(())
    }

    pub fn close(self, out: &mut impl Write) -> Result<(), Failure> {
        if let Self::Json { .. } = self {
            writeln!(out, "]}}")?;
        }
        Ok(())
    }
}

/// No column is wider.
const WIDEST: usize = 60;

/// The length of a text, up to [`WIDEST`]. The rest of a long one is never formatted.
fn width(text: impl Display) -> usize {
    let mut space = &mut [0; WIDEST][..];
    write!(space, "{text}").map_or(WIDEST, |()| WIDEST - space.len())
}

fn write_padded(out: &mut impl Write, text: impl Display, width: usize) -> io::Result<()> {
    let mut column = [b' '; WIDEST];
    // A text that overflows its column needs no padding.
    match write!(&mut column[..width], "{text}") {
        Ok(()) => out.write_all(&column[..width]),
        Err(_) => write!(out, "{text}"),
    }
}
