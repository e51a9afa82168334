//! The module `puluc._native`. It only turns Python's values into those of `puluc::scripting`, and back.
//!
//! Tables and columns cross as bytes, which the package hands to pandas and NumPy. `_native.pyi` describes it.

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; leave out `--release`, since maturin optimises without it");

mod errors;
mod game;
mod moves;
mod request;
mod run;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::moves::Moves;
    #[pymodule_export]
    use crate::run::{Chart, Run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| puluc::cli::main(words))
    }
}
