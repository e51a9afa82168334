//! The legal moves that a strategy is shown.

use std::sync::Arc;

use puluc::scripting::{Candidates, Entries};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::named;

#[pyclass(frozen, module = "puluc._native")]
pub struct Moves(pub Arc<dyn Candidates>);

#[pymethods]
impl Moves {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn column<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyBytes>> {
        match self.0.column(named(name)?) {
            Entries::Whole(entries) => packed(py, &entries, i64::to_ne_bytes),
            Entries::Real(entries) => packed(py, &entries, f64::to_ne_bytes),
            Entries::Flags(entries) => packed(py, &entries, |flag| [flag.into()]),
        }
    }

    fn board<'py>(&self, py: Python<'py>, moment: &str, whose: &str, feature: &str) -> PyResult<Bound<'py, PyBytes>> {
        packed(py, &self.0.board(named(moment)?, named(whose)?, named(feature)?), i64::to_ne_bytes)
    }
}

/// The entries as NumPy keeps them.
pub fn packed<'py, T: Copy, const N: usize>(
    py: Python<'py>,
    entries: &[T],
    bytes_of: impl Fn(T) -> [u8; N],
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, N * entries.len(), |bytes| {
        for (place, &entry) in bytes.as_chunks_mut().0.iter_mut().zip(entries) {
            *place = bytes_of(entry);
        }
        Ok(())
    })
}
