//! Intervals and tests. They work on integer sums, so a figure never depends on the order of the games.

mod difference;
mod estimate;
mod fit;
mod histogram;
mod planning;
mod student;
mod sums;
mod trend;
mod unit;

pub use difference::{Difference, holm};
pub use estimate::Estimate;
pub use fit::{Fit, p_text, trials_to_reject, z_score};
pub use histogram::Histogram;
pub use planning::{games_for_margin, games_to_settle};
pub use sums::{Moments, Ratio};
pub use trend::{may_all_be, p_of_all_equal, p_of_no_change};
pub use unit::Unit;

/// The significance level of every test: a p-value below this is called a difference.
pub const LEVEL: f64 = 0.05;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;
