//! Several options of a position, split and made canonical together.

pub const LANES: usize = 16;
/// In place of a nimber that the rules do not know.
pub const UNKNOWN: u8 = u8::MAX;

/// What `next_move`, `play`, `split`, `known_nimber`, `canonical` and the costs give, for up to [`LANES`] moves.
#[allow(missing_debug_implementations, reason = "no other crate can name it")]
pub struct Batch<P, M> {
    pub(crate) len: usize,
    pub(crate) moves: [M; LANES],
    pub(crate) costs: [u32; LANES],
    pub(crate) parts: Parts<P>,
}

/// One part of each option, then the rest of each, which may split further.
pub(crate) struct Parts<P> {
    pub keys: [P; 2 * LANES],
    pub costs: [u32; 2 * LANES],
    /// Each a small one, or [`UNKNOWN`].
    pub nimbers: [u8; 2 * LANES],
}
