//! Intervals and tests. They work on integer sums, so a figure never depends on the order of the games.

mod estimate;
mod fit;
mod histogram;
mod sums;

pub use estimate::{Difference, Estimate, LEVEL, Unit, holm};
pub use fit::{Fit, z_score};
pub use histogram::Histogram;
pub use sums::{Moments, Ratio};
