//! Dense numberings of positions.

pub mod buffa;
pub mod puluc;
mod subsets;
