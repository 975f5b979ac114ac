//! A position as text: in the notation, and drawn for a terminal.

use super::layout::{join, text};
use super::{Notation, Pieces};
use crate::Error;
use crate::desktop::any::{Move, Part, Position, Ruleset, with_kind};
use core::fmt::{self, Display, Formatter};

impl<'a> Position<'a> {
    /// The whole position after a move, as text.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if it is not one of this position's.
    pub fn after(&self, mv: Move) -> Result<impl Display + use<'a>, Error> {
        let position = *self;
        position.checked(mv).map(|_| text(move |f| position.write(f, Some(mv))))
    }

    /// The heaps, boards and graphs, drawn in lines of text for a terminal.
    pub fn picture(&self) -> impl Display + use<'a> {
        let position = *self;
        text(move |f| {
            position.parts().enumerate().try_for_each(|(index, part)| {
                if position.is_sum() {
                    write!(f, "part {}: ", index + 1)?;
                }
                writeln!(f, "{}", text(|f| write_part(f, part, None)))?;
                with_kind!(part.ruleset.game.kind, N => {
                    N::draw(f, &Pieces::new(part, None).ok_or(fmt::Error)?)
                })
            })
        })
    }

    fn write(self, f: &mut Formatter<'_>, mv: Option<Move>) -> fmt::Result {
        let parts = self.parts().enumerate().map(|(index, part)| {
            text(move |f| write_part(f, part, mv.filter(|mv| mv.place.part == index)))
        });
        join(f, " + ", parts)
    }
}

/// Writes a part, after a move in it if one is given.
fn write_part(f: &mut Formatter<'_>, part: Part<'_>, mv: Option<Move>) -> fmt::Result {
    let played = mv.and_then(|Move { place, step }| {
        Some((place.piece, part.piece(place.piece)?.state_after(step)))
    });
    with_kind!(part.ruleset.game.kind, N => {
        N::write(f, &Pieces::new(part, played).ok_or(fmt::Error)?)
    })
}

impl Display for Position<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, None)
    }
}

impl Display for Ruleset<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.listing().name())?;
        with_kind!(self.game.kind, N => {
            N::write_rules(f, self.variant::<N>().ok_or(fmt::Error)?, self.words)
        })
    }
}

macro_rules! debug_as_text {
    ($($name:ident)*) => {$(
        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name<'_> {
            fn format(&self, f: defmt::Formatter<'_>) {
                defmt::Display2Format(self).format(f);
            }
        }
    )*};
}

debug_as_text!(Position Ruleset);
