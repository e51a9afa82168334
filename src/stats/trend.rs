//! Tests of several independent figures at once. Each figure must rest on the same number of games.

use super::fit::p_of_chi_squared;
use super::{Estimate, student};

/// The chance of a slope or a scatter as marked as that of these figures, if their true values are all equal.
///
/// The slope finds a faint drift, and the scatter a bend or a jump. The smaller p-value is doubled, for the two tries.
pub fn p_of_no_change(places: &[f64], figures: &[Estimate]) -> f64 {
    let mean_place = mean(places.iter().copied());
    let slope = p_of_weighted_sum(figures, places.iter().map(|place| place - mean_place), 0.0);
    (2.0 * slope.min(p_of_all_equal(figures))).min(1.0)
}

/// The same by the scatter alone, for figures that have no order.
pub fn p_of_all_equal(figures: &[Estimate]) -> f64 {
    let values = || figures.iter().map(|figure| figure.value);
    // Without margins the mean is the centre that fits best. With them, the middle of the range may fit better.
    let middle = values().fold(f64::INFINITY, f64::min).midpoint(values().fold(f64::NEG_INFINITY, f64::max));
    let [around_mean, around_middle] =
        [mean(values()), middle].map(|centre| p_of_scatter(figures, centre, figures.len() - 1));
    around_mean.max(around_middle)
}

/// Whether neither the mean of the figures nor their scatter sets them apart from `expected`, at `level`.
pub fn may_all_be(figures: &[Estimate], expected: f64, level: f64) -> bool {
    let p_of_mean = p_of_weighted_sum(figures, figures.iter().map(|_| 1.0), expected);
    p_of_mean >= level && p_of_scatter(figures, expected, figures.len()) >= level
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

/// A z-test of the figures' distances from `expected`, each times its weight.
fn p_of_weighted_sum(figures: &[Estimate], weights: impl Iterator<Item = f64>, expected: f64) -> f64 {
    let (mut sum, mut variance, mut margin) = (0.0, 0.0, 0.0);
    for (figure, weight) in figures.iter().zip(weights) {
        sum += weight * (figure.value - expected);
        variance += (weight * figure.error).powi(2);
        margin += weight.abs() * figure.margin;
    }
    let sum = (f64::abs(sum) - margin).max(0.0);
    if variance > 0.0 { student::two_sided_p(sum / variance.sqrt(), f64::INFINITY) } else { 1.0 }
}

/// A chi-squared test of the distances from `centre`, with the figures' variances pooled.
fn p_of_scatter(figures: &[Estimate], centre: f64, freedom: usize) -> f64 {
    let variance = mean(figures.iter().map(|figure| figure.error.powi(2)));
    let squares: f64 = figures.iter().map(|figure| figure.excess_over(centre).powi(2)).sum();
    if variance > 0.0 { p_of_chi_squared(squares / variance, freedom) } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The p-value of figures at 1, 2, 3 and so on, each with a standard error of 1.
    fn p_of(values: &[f64]) -> f64 {
        let figures: Vec<_> = values.iter().map(|&value| Estimate::student(value, 1.0, 1e9)).collect();
        p_of_no_change(&(1..).map(f64::from).take(values.len()).collect::<Vec<_>>(), &figures)
    }

    #[test]
    fn a_drift_is_found_by_its_slope() {
        // The weights are -2 to 2, so z is 10 / √10, whose two tails hold 0.001565.
        assert!((p_of(&[0.0, 1.0, 2.0, 3.0, 4.0]) - 2.0 * 0.001565).abs() < 1e-5);
    }

    #[test]
    fn a_bend_is_found_by_its_scatter() {
        // The squares come to 24, and on two degrees of freedom the tail is exp(-24 / 2).
        assert!((p_of(&[0.0, 6.0, 0.0]) - 2.0 * (-12f64).exp()).abs() < 1e-9);
    }
}
