//! How large a game the builder takes on.

use super::error::{BuildError, Cause};

/// Unoptimised, as a build script is by default, the builder takes about 30 times as long.
pub(super) const IS_OPTIMISED: bool = !matches!(env!("GRUNDY_OPT_LEVEL").as_bytes(), b"0");

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub positions: u64,
    pub moves: u64,
    /// The memory of a walk, with its line of play.
    pub bytes: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        positions: if IS_OPTIMISED { 20_000_000 } else { 2_000_000 },
        moves: if IS_OPTIMISED { 2_000_000_000 } else { 100_000_000 },
        bytes: 1280 << 20,
    };

    pub fn or_higher(self, other: Self) -> Self {
        Self {
            positions: self.positions.max(other.positions),
            moves: self.moves.max(other.moves),
            bytes: self.bytes.max(other.bytes),
        }
    }

    pub fn allow_positions(&self, positions: usize, bytes: u64) -> Result<(), BuildError> {
        if positions as u64 > self.positions {
            Err(Cause::TooManyPositions(self.positions).into())
        } else if bytes > self.bytes {
            Err(Cause::TooMuchMemory { positions, limit: self.bytes }.into())
        } else {
            Ok(())
        }
    }

    pub fn allow_moves(&self, moves: u64) -> Result<(), BuildError> {
        if moves > self.moves { Err(Cause::TooManyMoves(self.moves).into()) } else { Ok(()) }
    }
}

/// The most that a growing list takes, since it doubles.
pub(super) fn list_bytes<T>(list: &[T]) -> u64 {
    2 * size_of_val(list) as u64
}
