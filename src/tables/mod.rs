//! Every CSV and JSON table. Each column is declared once, with its name beside its value.

pub mod answers;
mod columns;
pub mod run;
mod sheet;

pub use columns::Columns;
pub use sheet::{Field, Format, Sheet, write_for_reading};
