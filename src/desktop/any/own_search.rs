//! What a game's own search is given, where it has one in place of the typed solver's.

use crate::{Answer, Error, Question};
use core::task::Poll;

/// What comes of a slice.
pub(crate) type Searched<M> = Result<Poll<Answer<M>>, Error>;

/// One slice of a question; see [`Notation::search`](crate::notation::Notation::search).
#[cfg_attr(target_os = "none", allow(dead_code, reason = "no game has one on a device"))]
pub(crate) struct OwnSearch<'m, P> {
    pub position: P,
    pub question: Question,
    /// It keeps its contents between slices and questions, and is for these rules alone.
    pub memory: &'m mut [u8],
    /// If so, the memory holds anything.
    pub is_new_memory: bool,
    /// If not, the last slice was for the same position and question.
    pub is_new_question: bool,
    /// Set by a search that would be faster in more memory.
    pub is_cramped: bool,
}
