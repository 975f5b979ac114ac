//! What the engine tells the page.

use crate::play;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub(crate) enum Event {
    View(Box<play::View>),
    Error(String),
    /// The text comes back cut in two at the fault.
    BadInput {
        message: String,
        before: String,
        after: String,
    },
    Position(String),
    /// The percentage that is done, where that is known.
    Progress(Option<u8>),
    Lost(bool),
    Nimber(String),
    WinningMove {
        text: String,
        to: String,
    },
    Option {
        text: String,
        to: String,
        nimber: String,
    },
    Mex {
        of: Vec<String>,
        is: String,
    },
    TooManyOptions(usize),
}
