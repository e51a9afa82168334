//! The library's errors as Python's own kinds.

use std::str::FromStr;

use puluc::Error;
use puluc::scripting::for_python;
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError};
use pyo3::prelude::*;

pub fn exception(error: Error) -> PyErr {
    let message = for_python(&error.to_string());
    match error {
        Error::Io { .. } => PyOSError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => PyValueError::new_err(message),
    }
}

/// Reads the name of a column or of a part of a board.
pub fn named<T: FromStr>(name: &str) -> PyResult<T> {
    name.parse().map_err(|_| PyValueError::new_err(format!("nothing is called '{name}' here")))
}
