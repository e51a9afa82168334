//! Reading what users have noted down themselves.

pub mod record;
mod throws;

pub use throws::{Choices, Observed, counts_of_die};
