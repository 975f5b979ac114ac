//! What a slice of the engine's work means to C.

use crate::status::Code::*;
use crate::status::Result;
use crate::types::{Choice, Verdict};
use core::task::Poll;
use engine::play::{Level, Reply};
use engine::{Convention, Error, Question};

/// A call goes on with the work of the last one if it is the same job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    Solve(Question),
    Reply(Level, Convention),
}

pub(crate) fn answer<A>(step: core::result::Result<Poll<A>, Error>) -> Result<A> {
    match step? {
        Poll::Ready(answer) => Ok(answer),
        Poll::Pending => Err(GRUNDY_PENDING),
    }
}

/// Delivers the opponent's move. While it thinks, and after an error, that is its best so far.
pub(crate) fn reply<M>(
    step: Poll<core::result::Result<Reply<M>, Error>>,
    so_far: Option<Reply<M>>,
    deliver: impl FnOnce(M, Verdict),
) -> Result {
    let (reply, result) = match step {
        Poll::Ready(Ok(reply)) => (Some(reply), Ok(())),
        Poll::Ready(Err(error)) => (so_far, Err(error.into())),
        Poll::Pending => (so_far, Err(GRUNDY_PENDING)),
    };
    if let Some(reply) = reply {
        deliver(reply.mv, reply.verdict.to_c());
    }
    result
}
