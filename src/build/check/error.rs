//! A broken contract, shown without `Debug` on the position.

use super::positions::{MOST_MOVES, MOST_POSITIONS};
use crate::rules::Pack;
use core::fmt;
use std::format;
use std::string::String;

/// Why a game did not pass [`check`](super::check).
///
/// Its message shows positions and moves as they pack, field after field with the low byte first.
/// To print one in your own way, take it from [`position`](Self::position).
#[derive(Clone, PartialEq, Eq)]
pub struct CheckError<P> {
    method: Option<&'static str>,
    position: P,
    fault: String,
}

impl<P: Pack> CheckError<P> {
    pub(super) fn new(method: &'static str, position: P, fault: impl Into<String>) -> Self {
        Self { method: Some(method), position, fault: fault.into() }
    }

    pub(super) fn too_large(position: P) -> Self {
        let fault = format!("more than {MOST_POSITIONS} positions or {MOST_MOVES} moves");
        Self::past_limit(position, fault)
    }

    pub(super) fn past_limit(position: P, reached: String) -> Self {
        Self { method: None, position, fault: reached }
    }

    /// The name of the method at fault, such as `canonical`, or `pack` for [`Pack`]. `None` if no
    /// fault was found, but the game is too large to check.
    pub fn method(&self) -> Option<&'static str> {
        self.method
    }

    /// A smallest position that shows the fault: none that shows one has a shorter longest game.
    /// If the game is too large, the position from which it is.
    pub fn position(&self) -> P {
        self.position
    }
}

/// The packed bytes, and the number that they are if they have an integer's length.
pub(super) fn shown<T: Pack>(value: T) -> String {
    let packed = value.pack();
    let bytes = bytemuck::bytes_of(&packed);
    if !matches!(bytes.len(), 2 | 4 | 8) {
        return format!("{bytes:?}");
    }
    let number = bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    format!("{bytes:?} (= {number})")
}

impl<P: Pack> fmt::Display for CheckError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, fault) = (shown(self.position), &self.fault);
        match self.method {
            Some(method) => {
                write!(f, "`{method}` is wrong in the position that packs to {position}: {fault}")
            }
            None => write!(
                f,
                "too large to check: from the position that packs to {position}, play reaches \
                 {fault}; start from a smaller one, and make sure that the game ends"
            ),
        }
    }
}

/// The message, since this is what `unwrap` and a test that returns an error print.
impl<P: Pack> fmt::Debug for CheckError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Pack> core::error::Error for CheckError<P> {}
