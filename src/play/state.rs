//! A game in progress.

use crate::{Convention, Error, Game};
use heapless::Deque;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// The person who holds the toy.
    Human,
    /// Their opponent.
    Computer,
}

impl Side {
    /// The other side.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Human => Self::Computer,
            Self::Computer => Self::Human,
        }
    }
}

/// A position, whose turn it is, and the last `UNDO` positions, which must be at least 1.
#[derive(Clone, Debug)]
pub struct Match<P, const UNDO: usize> {
    position: P,
    convention: Convention,
    turn: Side,
    history: Deque<P, UNDO>,
}

impl<P: Copy, const UNDO: usize> Match<P, UNDO> {
    /// A game that starts here, with `turn` to move.
    pub const fn new(position: P, convention: Convention, turn: Side) -> Self {
        Self { position, convention, turn, history: Deque::new() }
    }

    /// The position now.
    pub const fn position(&self) -> P {
        self.position
    }

    /// Whether the last mover wins or loses.
    pub const fn convention(&self) -> Convention {
        self.convention
    }

    /// The side to move.
    pub const fn turn(&self) -> Side {
        self.turn
    }

    /// Plays a move for the side to move. The oldest position is forgotten if the history is full.
    ///
    /// # Errors
    /// As for [`Game::try_play`]; the game is then unchanged.
    pub fn play<G: Game<Position = P>>(&mut self, game: &G, mv: G::Move) -> Result<(), Error> {
        let next = game.try_play(self.position, mv)?;
        if self.history.is_full() {
            self.history.pop_front();
        }
        // There is room now.
        let _ = self.history.push_back(self.position);
        (self.position, self.turn) = (next, self.turn.other());
        Ok(())
    }

    /// The number of moves that can be taken back.
    pub fn undoable(&self) -> usize {
        self.history.len()
    }

    /// Takes back one move. Returns false, and does nothing, if none is remembered.
    pub fn undo(&mut self) -> bool {
        let Some(previous) = self.history.pop_back() else { return false };
        (self.position, self.turn) = (previous, self.turn.other());
        true
    }

    /// The winner, once no move is left.
    pub fn winner<G: Game<Position = P>>(&self, game: &G) -> Option<Side> {
        let winner =
            if self.convention == Convention::Normal { self.turn.other() } else { self.turn };
        game.next_move(self.position, None).is_none().then_some(winner)
    }
}

#[cfg(feature = "defmt")]
impl<P: defmt::Format, const UNDO: usize> defmt::Format for Match<P, UNDO> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Match {{ position: {}, convention: {}, turn: {} }}",
            self.position,
            self.convention,
            self.turn
        );
    }
}
