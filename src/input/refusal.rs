//! Why a file, or one way to read it, is not accepted.

use std::path::Path;

use crate::error::Error;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub line: usize,
    pub cause: String,
    pub fix: String,
}

impl Refusal {
    pub fn new(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), fix: fix.into() }
    }

    pub fn in_file(self, path: &Path) -> Error {
        Error::invalid(self.cause, self.fix).at(path, self.line)
    }
}
