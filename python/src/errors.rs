//! The library's errors as the package's exceptions.

use grundy::notation::ParseError;
use pyo3::{PyErr, import_exception};
use std::fmt::Display;

import_exception!(grundy._errors, BadInputError);
import_exception!(grundy._errors, OutOfReachError);

pub fn bad_input(message: impl Display) -> PyErr {
    BadInputError::new_err(message.to_string())
}

pub fn out_of_reach(message: impl Display) -> PyErr {
    OutOfReachError::new_err(message.to_string())
}

pub fn in_text(text: &str, error: ParseError) -> PyErr {
    let column = text.get(..error.offset()).unwrap_or(text).chars().count() + 1;
    let message = format!("column {column}: {error}");
    if error.is_past_limit() { out_of_reach(message) } else { bad_input(message) }
}
