//! Whether two figures differ by more than chance.

use super::{Estimate, student};
use crate::order::Order;

/// One figure minus another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub estimate: Estimate,
    /// The chance of a gap at least this large if the true figures are equal.
    /// There is none if the difference has no interval, or no standard error.
    pub p: Option<f64>,
}

impl Difference {
    /// `to` minus `from`, for independent figures.
    pub fn between(from: Estimate, to: Estimate) -> Self {
        let estimate = to.weighted_sum(1.0, from, -1.0);
        let p = if estimate.interval.is_some() {
            estimate.z(0.0).map(|t| student::two_sided_p(t, estimate.freedom))
        } else {
            None
        };
        Self { estimate, p }
    }
}

/// Raises p-values by Holm's method, so that the chance of any false alarm among all the tests stays at the level.
pub fn holm(p_values: Vec<&mut f64>) {
    let count = p_values.len();
    let mut previous = 0.0f64;
    for (rank, p) in p_values.lowest_first(|p| **p).into_iter().enumerate() {
        let tests_left = count - rank;
        let adjusted = (*p * tests_left as f64).min(1.0);
        // A larger p-value never ends up below a smaller one.
        *p = previous.max(adjusted);
        previous = *p;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holm_steps_down_and_keeps_the_order() {
        let mut p = [0.25, 0.0625, 0.1875];
        holm(p.iter_mut().collect());
        assert_eq!(p, [0.375, 0.1875, 0.375]);
    }
}
