//! Threads that answer lines ahead of their turn, each in its own share of the memory.
//!
//! A helper prints nothing. It gives a line back if it cannot answer just as the main thread would
//! with all the memory.

use crate::answers::Answerer;
use crate::clock::{Allowed, Clock};
use crate::failure::Failure;
use crate::memory::{self, Halt, Terms};
use crate::solving::Solving;
use crate::threads::{Threads, Turn};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

/// As much as the main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;
/// A search asks for eight times its memory when that is too small. Less is only a wish.
const SEARCH_WISH: usize = 7;
/// A line that asks for more memory this soon does so for the tables of earlier lines.
const AT_ONCE: Duration = Duration::from_millis(20);

pub struct Job {
    pub text: String,
    pub is_search: bool,
    pub time: Allowed,
}

pub struct Answered {
    pub printed: Result<Vec<u8>, Failure>,
    pub time: Duration,
}

/// Has the answer, or `None` if the line is given back. It closes if the helpers are stopped first.
pub type Receipt = Receiver<Option<Answered>>;

struct Order {
    job: Job,
    receipt: SyncSender<Option<Answered>>,
    _turn: Turn,
}

/// Dropping them stops them, and waits until their memory is free.
pub struct Helpers<'scope> {
    orders: Option<Sender<Order>>,
    handles: Vec<ScopedJoinHandle<'scope, ()>>,
    pub threads: Threads,
}

impl<'scope> Helpers<'scope> {
    /// Starts `count` helpers with `share` bytes each. `None` if the system refuses two.
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        answerer: &Answerer<'scope>,
        (count, share): (usize, usize),
        threads: usize,
    ) -> Option<Self> {
        let ((sender, orders), threads) = (mpsc::channel(), Threads::new(threads, count));
        let orders = Arc::new(Mutex::new(orders));
        let spawn = |_| {
            let (orders, threads) = (Arc::clone(&orders), threads.clone());
            let answerer = answerer.clone();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || help(&orders, &answerer, share, threads)).ok()
        };
        let handles = (0..count).map_while(spawn).collect();
        Some(Self { orders: Some(sender), handles, threads }).filter(|all| all.handles.len() > 1)
    }

    pub fn send(&self, job: Job) -> Receipt {
        let (sender, receipt) = mpsc::sync_channel(1);
        let order = Order { job, receipt: sender, _turn: self.threads.queue() };
        // With no helper left, the receipt closes.
        self.orders.iter().zip([order]).for_each(|(orders, order)| drop(orders.send(order)));
        receipt
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        self.threads.stop();
        self.orders = None;
        // The line of a helper that panicked is done again, and then panics in its turn.
        self.handles.drain(..).for_each(|handle| drop(handle.join()));
    }
}

fn help(orders: &Mutex<Receiver<Order>>, answerer: &Answerer<'_>, share: usize, threads: Threads) {
    let (mut clock, mut halted) = (Clock::for_helper(threads.clone()), None);
    // A helper that gets no memory leaves its lines to the others.
    let _ = memory::lend(Some(share), |memory, terms| {
        'empty_tables: loop {
            let (mut solving, mut is_first) = (Solving::new(memory, terms), true);
            loop {
                let next = || {
                    let order: Order = orders.lock().ok()?.recv().ok()?;
                    clock.begin_job(order.job.time);
                    Some(order)
                };
                let Some(order) = halted.take().or_else(next).filter(|_| !threads.are_stopped())
                else {
                    return Ok(());
                };
                let most =
                    if order.job.is_search { share.saturating_mul(SEARCH_WISH) } else { share };
                solving.terms.most_wanted = most;
                let result = answerer.clone().answer(&order.job.text, &mut solving, &mut clock);
                let printed = match (result, clock.take_kept()) {
                    _ if threads.are_stopped() => return Ok(()),
                    (Err(Halt::Outgrown { wanted }), _) if wanted <= most => {
                        halted = Some(order);
                        return Err(Halt::Outgrown { wanted });
                    }
                    (Err(Halt::Outgrown { .. }), _) if !is_first && clock.elapsed() < AT_ONCE => {
                        halted = Some(order);
                        continue 'empty_tables;
                    }
                    (result, kept) => if_as_usual(result, kept, solving.terms),
                };
                let answered = printed.map(|printed| Answered { printed, time: clock.elapsed() });
                // Nobody waits for it if the time ran out first.
                let _ = order.receipt.send(answered);
                is_first = false;
            }
        }
    });
}

/// What is to be printed, unless being on a helper may have changed that.
fn if_as_usual(
    result: Result<(), Halt>,
    kept: Option<Vec<u8>>,
    terms: &Terms,
) -> Option<Result<Vec<u8>, Failure>> {
    match result {
        _ if terms.is_limited_by_system() => None,
        Ok(()) => kept.map(Ok),
        Err(Halt::Failed(failure @ Failure::Refused(_))) => Some(Err(failure)),
        Err(_) => None,
    }
}
