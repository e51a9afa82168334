//! Intervals and tests. They work on integer sums, so a figure never depends on the order of the games.

#[cfg(feature = "cli")]
mod difference;
mod estimate;
#[cfg(feature = "cli")]
mod fit;
mod histogram;
#[cfg(feature = "cli")]
mod planning;
mod student;
mod sums;
#[cfg(feature = "cli")]
mod trend;
mod unit;
#[cfg(feature = "cli")]
mod writing;

#[cfg(feature = "cli")]
pub use difference::{Difference, holm};
pub use estimate::Estimate;
#[cfg(feature = "cli")]
pub use fit::{Fit, p_text, trials_to_reject, z_score};
pub use histogram::Histogram;
#[cfg(feature = "cli")]
pub use planning::{games_for_margin, games_to_settle};
pub use sums::{Moments, Ratio};
#[cfg(feature = "cli")]
pub use trend::{may_all_be, p_of_all_equal, p_of_no_change};
pub use unit::Unit;

/// The significance level of every test: a p-value below this is called a difference.
#[cfg(feature = "cli")]
pub const LEVEL: f64 = 0.05;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;
