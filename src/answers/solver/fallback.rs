//! Who wins a sum when a part's nimber is out of reach.
//!
//! The part is then asked only who wins. If it is lost, its nimber is 0. If it is won, it is set
//! aside, and the sum is won too provided that the other parts add up to 0. So Wythoff's game at
//! (1000000, 2000000) beside Nim heaps of 4 and 4 is won, by a winning move in Wythoff's game.
//! Anything else proves nothing, and the first error stands.

use super::bounds::Asked;
use super::search::HOPELESS_EVICTIONS;
use crate::rules::Error;

/// The evictions, beyond 16 an entry, after which a hurried search for a nimber gives up.
const HURRIED_EVICTIONS: u32 = 1 << 12;

/// When a part's nimber is given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// When memory runs out.
    Patient,
    /// Also when its search is far too large for the cache. That is worth it in a game with a
    /// sweep, which may find the outcome at once.
    Hurried,
}

/// What one question has given up. Parts are numbered in the order of splitting.
pub(super) struct Fallback {
    mode: Mode,
    /// The part that is being solved, unless its outcome is all that was wanted of it anyway.
    current: Option<u8>,
    /// A bit for each part that is asked only who wins. It stays so in the position's options.
    given_up: u32,
    /// The part that is won, and is left out of the tally.
    pub aside: Option<u8>,
    /// Whether a nimber that was given up might be found with patience.
    was_hasty: bool,
    /// Why a nimber was given up, if any was.
    pub first_error: Option<Error>,
}

/// Whether an easier question might not meet this error.
pub(super) fn is_past_capacity(error: Error) -> bool {
    matches!(
        error,
        Error::OutOfMemory | Error::StackFull | Error::NimberTooLarge | Error::NimberOverflow
    )
}

impl Fallback {
    pub const fn new(mode: Mode) -> Self {
        Self { mode, current: None, given_up: 0, aside: None, was_hasty: false, first_error: None }
    }

    pub fn is_given_up(&self, part: u8) -> bool {
        self.given_up.unbounded_shr(part.into()) & 1 == 1
    }

    /// The part that is being solved, if it is asked for more than who wins.
    fn part_with_hope(&self) -> Option<u8> {
        self.current.filter(|&part| !self.is_given_up(part))
    }

    /// The evictions, beyond 16 an entry, after which the open search gives up.
    pub fn patience(&self) -> u32 {
        if self.mode == Mode::Hurried && self.part_with_hope().is_some() {
            HURRIED_EVICTIONS
        } else {
            HOPELESS_EVICTIONS
        }
    }

    /// Begins on a part. Returns what to ask of it in place of `wanted`.
    pub fn ask(&mut self, part: u8, wanted: Asked) -> Asked {
        self.current = (wanted != Asked::WHO_WINS).then_some(part);
        if self.is_given_up(part) { Asked::WHO_WINS } else { wanted }
    }

    /// After an error, asks the part only who wins. False if that cannot help.
    pub fn give_up_part(&mut self, error: Error, evictions: u32) -> bool {
        let Some(part) = self.part_with_hope().filter(|_| is_past_capacity(error)) else {
            return false;
        };
        self.was_hasty |= self.mode == Mode::Hurried && evictions > HURRIED_EVICTIONS;
        self.given_up |= 1 << (part % 32);
        self.first_error.get_or_insert(error);
        true
    }

    /// Takes a "no" from the part. True if that means only that it is won, and it is set aside.
    pub fn set_aside(&mut self) -> Result<bool, Error> {
        let Some(part) = self.current.filter(|&part| self.is_given_up(part)) else {
            return Ok(false);
        };
        // Two won parts may or may not cancel.
        if self.aside.replace(part).is_some() { Err(self.proves_nothing()) } else { Ok(true) }
    }

    /// The position's value from the tally's, where `None` is "not 0".
    pub fn conclude(&mut self, sum: Option<u64>) -> Result<Option<u64>, Error> {
        self.current = None;
        match (self.aside, sum) {
            (None, _) => Ok(sum),
            (Some(_), Some(0)) => Ok(None),
            (Some(_), _) => Err(self.proves_nothing()),
        }
    }

    fn proves_nothing(&self) -> Error {
        self.first_error.unwrap_or(Error::OutOfMemory)
    }

    /// After an error that ends the evaluation: prepares a patient one if this was hasty, or else
    /// returns the error to report.
    pub fn start_again(&mut self, error: Error) -> Result<(), Error> {
        (self.current, self.aside) = (None, None);
        if !is_past_capacity(error) {
            return Err(error);
        } else if !self.was_hasty {
            return Err(self.first_error.unwrap_or(error));
        }
        *self = Self::new(Mode::Patient);
        Ok(())
    }
}
