//! Dense numberings of positions.

mod buffa;
mod puluc;
mod subsets;
