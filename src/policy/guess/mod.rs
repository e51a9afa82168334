//! Rough win chances, for searchers to use where they stop looking ahead.

pub mod buffa;
pub mod puluc;
