//! Reading what users have noted down themselves.

mod dates;
mod fields;
pub mod record;
mod refusal;
mod throws;

pub use throws::{Observed, ReadingFlags, counts_of_die};
