//! Work that is done in slices, written as an `async` function so that the compiler keeps its place.

use crate::rules::{Error, Progress};
use alloc::boxed::Box;
use alloc::rc::Rc;
use core::cell::Cell;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// Work that gives one or more answers of type `T`.
pub(super) struct Sliced<T> {
    slice: Rc<Slice<T>>,
    work: Option<Work<T>>,
}

type Work<T> = Pin<Box<dyn Future<Output = Result<T, Error>>>>;

/// What the work shares with its caller.
pub(super) struct Slice<T> {
    budget: Cell<u32>,
    given: Cell<Option<T>>,
    pub progress: Cell<Option<Progress>>,
}

impl<T> Sliced<T> {
    pub const fn is_open(&self) -> bool {
        self.work.is_some()
    }

    pub fn new<F>(work: impl FnOnce(Rc<Slice<T>>) -> F) -> Self
    where
        F: Future<Output = Result<T, Error>> + 'static,
    {
        let (budget, given, progress) = Default::default();
        let slice = Rc::new(Slice { budget, given, progress });
        Self { work: Some(Box::pin(work(slice.clone()))), slice }
    }

    pub fn progress(&self) -> Option<Progress> {
        self.slice.progress.get()
    }

    /// Works until the budget is spent or there is an answer. After the last, it is idle.
    pub fn step(&mut self, budget: &mut u32) -> Result<Poll<T>, Error> {
        let work = self.work.as_mut().ok_or(Error::Idle)?;
        self.slice.budget.set(*budget);
        let poll = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        *budget = self.slice.budget.get();
        let Poll::Ready(last) = poll else {
            return Ok(self.slice.given.take().map_or(Poll::Pending, Poll::Ready));
        };
        self.work = None;
        last.map(Poll::Ready)
    }
}

impl<T> Slice<T> {
    /// Counts work that is done, and ends the slice if that spends its budget.
    pub async fn spend(&self, steps: u32) {
        self.budget.set(self.budget.get().saturating_sub(steps));
        if self.budget.get() == 0 {
            pause().await;
        }
    }

    /// Calls `step` with the budget of each slice until it is ready.
    pub async fn run<R>(
        &self,
        mut step: impl FnMut(&mut u32) -> Result<Poll<R>, Error>,
    ) -> Result<R, Error> {
        loop {
            let mut budget = self.budget.get().max(1);
            let poll = step(&mut budget)?;
            self.budget.set(budget);
            let Poll::Ready(result) = poll else {
                pause().await;
                continue;
            };
            self.spend(1).await;
            return Ok(result);
        }
    }

    /// Ends the slice with an answer that is not the last.
    pub async fn give(&self, answer: T) {
        self.given.set(Some(answer));
        pause().await;
    }
}

fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    core::future::poll_fn(move |_| {
        if core::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
}
