//! Reading what users have noted down themselves.

mod throws;

pub use throws::{Choices, Observed, counts_of_die};
