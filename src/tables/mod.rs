//! Every CSV and JSON table.

mod run;
mod sheet;

pub use run::*;
pub use sheet::{Field, Format, Sheet};
