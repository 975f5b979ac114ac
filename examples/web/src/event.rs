//! What the engine tells the page.

use crate::view::View;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub(crate) enum Event {
    View(Box<View>),
    Error(String),
    /// The text comes back cut in two at the fault.
    BadInput {
        message: String,
        before: String,
        after: String,
    },
    #[serde(rename_all = "camelCase")]
    Position {
        /// The part of the text that was read.
        read: String,
        printed: String,
        is_over: bool,
        is_usually_misere: bool,
    },
    /// The percentage that is done, where that is known.
    Progress(Option<u8>),
    Lost(bool),
    Drawn(()),
    Nimber(String),
    /// Why the nimber is out of reach, where the winner is known.
    NoNimber(String),
    WinningMove {
        text: String,
        to: String,
    },
    Working {
        columns: String,
        reason: String,
    },
    Option {
        text: String,
        to: String,
        /// In normal play, that or an infinite value. In misère play, only `draws`.
        nimber: Option<String>,
        wins: bool,
    },
    Mex {
        of: Vec<String>,
        is: String,
    },
    TooManyOptions(usize),
}
