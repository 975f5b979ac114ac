//! What the page's engines share: one JSON request goes in, and JSON events come out one at a time.
//!
//! `page/worker.js` is the only caller, and `page/protocol.d.ts` gives the shapes of the JSON.

#![deny(unsafe_code)]

mod boards;
mod deal;
mod event;
mod link;
mod play;
mod study;
mod view;

use event::Event;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::iter;

type Events = Box<dyn Iterator<Item = Event>>;

thread_local! {
    /// The request on its way in, then each event on its way out.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static EVENTS: RefCell<Option<Events>> = const { RefCell::new(None) };
}

/// Takes up the request in the buffer, which is about a game on a board.
pub fn begin_play() {
    begin(|request: play::Request| {
        only(match request.answer() {
            Ok(view) => Event::View(view.into()),
            Err(error) => Event::Error(error.to_string()),
        })
    });
}

/// Takes up the request in the buffer, which is about a typed position.
pub fn begin_study() {
    begin(|request| study::Study::open(request).map_or_else(only, |study| Box::new(study)));
}

fn begin<R: DeserializeOwned>(answer: impl FnOnce(R) -> Events) {
    let request = BUFFER.with_borrow(|request| serde_json::from_slice(request));
    EVENTS.set(Some(request.map_or_else(|error| only(Event::Error(error.to_string())), answer)));
}

fn only(event: Event) -> Events {
    Box::new(iter::once(event))
}

#[expect(unsafe_code, reason = "the lint counts `no_mangle`, which exports need")]
mod exports {
    use super::{BUFFER, EVENTS};

    /// Makes room for a request of this many bytes.
    #[unsafe(no_mangle)]
    extern "C" fn resize_buffer(length: usize) {
        BUFFER.with_borrow_mut(|buffer| buffer.resize(length, 0));
    }

    /// Where the buffer is now. Any other call may move it.
    #[unsafe(no_mangle)]
    extern "C" fn buffer_address() -> *mut u8 {
        BUFFER.with_borrow_mut(Vec::as_mut_ptr)
    }

    /// Puts the next event in the buffer and gives its length, or 0 after the last.
    #[unsafe(no_mangle)]
    extern "C" fn next_event() -> usize {
        let Some(event) = EVENTS.with_borrow_mut(|events| events.as_mut()?.next()) else {
            return 0;
        };
        BUFFER.set(serde_json::to_vec(&event).expect("every event has a JSON form"));
        BUFFER.with_borrow(Vec::len)
    }
}
