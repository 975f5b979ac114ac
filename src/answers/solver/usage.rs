//! What a solver's searches have made of its memory.

/// From [`Solver::usage`](crate::Solver::usage). A sweep's table is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Usage {
    /// The most bytes that the stack has held since the solver was made. The same questions need no
    /// more from [`Solver::with_stack`](crate::Solver::with_stack), if the cache stays as it is.
    pub peak_stack: usize,
    /// The positions that are in the cache now. Each takes
    /// [`Solver::ENTRY_BYTES`](crate::Solver::ENTRY_BYTES).
    pub entries: usize,
    /// How often, since the solver was made, a cache that could grow no more had to drop a
    /// position. It stops at `u32::MAX`.
    pub evictions: u32,
}
