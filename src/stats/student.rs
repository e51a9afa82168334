//! Student's t distribution, for any degrees of freedom up to infinity.

use std::f64::consts::SQRT_2;

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::erfc;

use super::Z_95;

/// With more degrees of freedom than this, the distribution is approximated from the normal one.
const MAX_EXACT_FREEDOM: f64 = 500.0;

/// The half-width of a 95% interval, in standard errors.
pub fn critical_value(freedom: f64) -> f64 {
    if let Some(distribution) = exact_distribution(freedom) {
        return distribution.inverse_cdf(0.975);
    }
    // Fisher's expansion in powers of 1 / freedom. The next term is below 10^-7.
    let first_term = (Z_95.powi(3) + Z_95) / (4.0 * freedom);
    let second_term = (5.0 * Z_95.powi(5) + 16.0 * Z_95.powi(3) + 3.0 * Z_95) / (96.0 * freedom * freedom);
    Z_95 + first_term + second_term
}

/// The chance of lying at least `t` standard errors from the mean, on either side.
pub fn two_sided_p(t: f64, freedom: f64) -> f64 {
    if let Some(distribution) = exact_distribution(freedom) {
        return 2.0 * distribution.sf(t.abs());
    }
    // Scaled so that p is 0.05 exactly at the critical value.
    let z = t.abs() * Z_95 / critical_value(freedom);
    erfc(z / SQRT_2)
}

/// The distribution itself, or `None` where it is to be approximated.
fn exact_distribution(freedom: f64) -> Option<StudentsT> {
    if freedom <= MAX_EXACT_FREEDOM { StudentsT::new(0.0, 1.0, freedom).ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_degree_of_freedom_has_the_textbook_critical_value() {
        assert!((critical_value(1.0) - 12.7062).abs() < 1e-4);
    }

    #[test]
    fn the_approximation_starts_where_the_exact_distribution_ends() {
        let exact = critical_value(MAX_EXACT_FREEDOM);
        let approximate = critical_value(MAX_EXACT_FREEDOM + 1e-6);
        assert!((exact - approximate).abs() < 1e-6);
    }

    #[test]
    fn infinite_freedom_gives_the_normal_distribution() {
        assert!((two_sided_p(Z_95, f64::INFINITY) - 0.05).abs() < 1e-9);
    }
}
