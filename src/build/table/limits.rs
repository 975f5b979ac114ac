//! How large a game the builder takes on.

use super::error::{BuildError, Cause};
use super::store::Store;
use crate::Pack;

/// Unoptimised, as a build script is by default, the builder takes about 30 times as long.
pub(super) const IS_OPTIMISED: bool = !matches!(env!("GRUNDY_OPT_LEVEL").as_bytes(), b"0");

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub positions: u64,
    pub moves: u64,
}

impl Limits {
    pub fn for_positions<P: Pack>() -> Self {
        let (positions, moves) =
            if IS_OPTIMISED { (20_000_000, 2_000_000_000) } else { (2_000_000, 100_000_000) };
        // The store can be over half empty, so this is at most about 4 GiB while it grows.
        Self { positions: positions.min((1 << 30) / Store::<P>::SLOT as u64), moves }
    }

    pub fn allow_positions(&self, positions: usize) -> Result<(), BuildError> {
        if positions as u64 > self.positions {
            return Err(Cause::TooManyPositions(self.positions).into());
        }
        Ok(())
    }

    pub fn allow_moves(&self, moves: u64) -> Result<(), BuildError> {
        if moves > self.moves { Err(Cause::TooManyMoves(self.moves).into()) } else { Ok(()) }
    }
}
