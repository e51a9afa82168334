//! Student's t distribution, for any degrees of freedom up to infinity.

#[cfg(feature = "cli")]
use std::f64::consts::SQRT_2;

use statrs::distribution::{ContinuousCDF, StudentsT};
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
pub fn two_sided_p(t: f64, freedom: f64) -> f64 {
    if let Some(distribution) = exact_distribution(freedom) {
        return 2.0 * distribution.sf(t.abs());
    }
    erfc(normal_equivalent(t.abs(), freedom) / SQRT_2)
}

/// The normal deviate that has the same tail as `t`, by Hill's expansion (Algorithm 395, 1970).
///
/// Above 500 degrees of freedom, the p that follows is right to five digits even at 10^-170.
#[cfg(feature = "cli")]
fn normal_equivalent(t: f64, freedom: f64) -> f64 {
    if freedom.is_infinite() {
        return t;
    }
    let a = freedom - 0.5;
    let b = 48.0 * a * a;
    let y = a * (t * t / freedom).ln_1p();
    let higher_terms = (((-0.4 * y - 3.3) * y - 24.0) * y - 85.5) / (0.8 * y * y + 100.0 + b);
    (1.0 + (y + 3.0 + higher_terms) / b) * y.sqrt()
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

    #[test]
    fn p_agrees_with_scipy_far_into_the_tail() {
        // From `2 * scipy.stats.t.sf(t, freedom)` in SciPy 1.17.
        for (t, freedom, expected) in [
            (40.0, 2.5, 1.4195634290e-4),
            (3.5, 10.0, 5.7265054299e-3),
            (3.5, 500.0, 5.0685566715e-4),
            (3.5, 501.0, 5.0677037998e-4),
            (-3.5, 598.0, 4.9988350001e-4),
            (8.0, 501.0, 8.6983670059e-15),
            (20.0, 600.0, 1.4320332577e-68),
            (0.0, 1000.0, 1.0),
            (0.5, 1000.0, 6.1718508083e-1),
            (4.0, 1e4, 6.3798668823e-5),
            (30.0, 1e4, 2.0443270474e-189),
            (5.0, 1e6, 5.7339978709e-7),
            (5.0, 1e9, 5.7330324040e-7),
            (5.0, 1e12, 5.7330314386e-7),
        ] {
            let p = two_sided_p(t, freedom);
            assert!((p / expected - 1.0).abs() < 1e-8, "t = {t} on {freedom} degrees gives {p}, not {expected}");
        }
    }

    #[test]
    fn p_is_five_percent_at_the_critical_value() {
        for freedom in [30.0, 501.0, 5000.0, 1e9] {
            assert!((two_sided_p(critical_value(freedom), freedom) - 0.05).abs() < 1e-8, "{freedom}");
        }
    }
}
