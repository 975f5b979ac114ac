//! The page's engine: one JSON request goes in, and JSON events come out one at a time.
//!
//! `page/worker.js` is the only caller, and `page/protocol.d.ts` gives the shapes of the JSON.

#![deny(unsafe_code)]

mod boards;
mod event;
mod link;
mod play;
mod study;

use event::Event;
use serde::Deserialize;
use std::iter;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Play(play::Request),
    Study(String),
}

type Events = Box<dyn Iterator<Item = Event>>;

fn answer(request: &[u8]) -> Events {
    let only = |event| Box::new(iter::once(event));
    match serde_json::from_slice(request) {
        Ok(Request::Play(request)) => {
            only(request.answer().map_or_else(Event::Error, |view| Event::View(view.into())))
        }
        Ok(Request::Study(text)) => match study::Study::open(&text) {
            Ok(study) => Box::new(study),
            Err(refusal) => only(refusal),
        },
        Err(error) => only(Event::Error(error.to_string())),
    }
}

#[expect(unsafe_code, reason = "the lint counts `no_mangle`, which exports need")]
mod exports {
    use std::cell::RefCell;

    thread_local! {
        /// The request on its way in, then each event on its way out.
        static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
        static EVENTS: RefCell<Option<super::Events>> = const { RefCell::new(None) };
    }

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

    /// Takes up the request in the buffer.
    #[unsafe(no_mangle)]
    extern "C" fn begin() {
        EVENTS.set(Some(BUFFER.with_borrow(|request| super::answer(request))));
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
