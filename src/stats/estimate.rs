//! Figures with their 95% intervals, and differences between them.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::erfc;

/// A p-value below this is called a difference.
pub const LEVEL: f64 = 0.05;

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// Above this many degrees of freedom, Student's t is computed from the normal distribution.
const MANY: f64 = 500.0;

/// A figure and how far to trust it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// The low and high ends of its 95% interval, unless there are too few games for one.
    pub interval: Option<[f64; 2]>,
    /// The standard error, and the degrees of freedom behind it.
    error: f64,
    freedom: f64,
}

/// How a figure is written for readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction of 1, shown in percent.
    Percent,
    /// A difference of two such fractions, shown in percentage points.
    Points,
    Plain,
}

impl Unit {
    pub fn scale(self) -> f64 {
        if self == Self::Plain { 1.0 } else { 100.0 }
    }

    /// The unit of a difference between two figures in this unit.
    pub fn of_difference(self) -> Self {
        if self == Self::Plain { self } else { Self::Points }
    }

    pub fn write(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", value.abs() * self.scale());
        let negative = value < 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
        format!("{}{digits}{}", if negative { "-" } else { "" }, if self == Self::Percent { "%" } else { "" })
    }
}

impl Estimate {
    /// A figure that is known, not sampled.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, interval: None, error: 0.0, freedom: f64::INFINITY }
    }

    /// A figure with an interval that was found some other way.
    pub(crate) fn between(value: f64, interval: [f64; 2]) -> Self {
        Self { interval: Some(interval), ..Self::exact(value) }
    }

    /// A share with Wilson's interval, which stays sound at 0% and 100%.
    pub(crate) fn share(hits: u64, trials: u64) -> Option<Self> {
        let (n, value) = (trials as f64, hits as f64 / trials as f64);
        (trials > 0).then(|| Self::wilson(value, n))
    }

    pub(crate) fn wilson(value: f64, n: f64) -> Self {
        let shrink = 1.0 + Z * Z / n;
        let centre = (value + Z * Z / (2.0 * n)) / shrink;
        let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / shrink;
        let interval = [(centre - reach).clamp(0.0, value), (centre + reach).clamp(value, 1.0)];
        // The error is taken at the centre, so that it is never zero.
        Self { value, interval: Some(interval), error: (centre * (1.0 - centre) / n).sqrt(), freedom: f64::INFINITY }
    }

    /// A mean with Student's interval.
    pub(super) fn student(value: f64, error: f64, freedom: f64) -> Self {
        let reach = (freedom >= 1.0).then(|| error * t_quantile(freedom));
        Self { value, interval: reach.map(|reach| [value - reach, value + reach]), error, freedom }
    }

    /// `weight * self + other_weight * other`, for independent figures. The distances to the ends of
    /// the intervals add in squares, which for two shares is Newcombe's method.
    fn combine(self, weight: f64, other: Self, other_weight: f64) -> Self {
        let reaches = |figure: Self, weight: f64| {
            let [a, b] = figure.interval?.map(|end| weight * (end - figure.value));
            Some([a.min(b), a.max(b)])
        };
        let value = weight * self.value + other_weight * other.value;
        let interval = reaches(self, weight)
            .zip(reaches(other, other_weight))
            .map(|(a, b)| [value - a[0].hypot(b[0]), value + a[1].hypot(b[1])]);
        let (a, b) = ((weight * self.error).powi(2), (other_weight * other.error).powi(2));
        // Welch's degrees of freedom.
        let freedom = (a + b).powi(2) / (a * a / self.freedom + b * b / other.freedom);
        Self { value, interval, error: (a + b).sqrt(), freedom }
    }

    /// The mean of two independent figures.
    pub(crate) fn mean_with(self, other: Self) -> Self {
        self.combine(0.5, other, 0.5)
    }

    /// The figure times a known number.
    pub(crate) fn times(self, factor: f64) -> Self {
        let interval = self.interval.map(|ends| ends.map(|end| end * factor)).map(|[a, b]| [a.min(b), a.max(b)]);
        Self { value: self.value * factor, interval, error: self.error * factor.abs(), ..self }
    }

    /// The low and high ends, which for a figure without an interval are the figure itself.
    pub(crate) fn ends(self) -> [f64; 2] {
        self.interval.unwrap_or([self.value; 2])
    }

    /// How many standard errors the figure lies above `expected`.
    pub(crate) fn z(self, expected: f64) -> Option<f64> {
        (self.error > 0.0).then(|| (self.value - expected) / self.error)
    }

    /// The decimals that the interval supports: its half-width shows as a number from 2 to 19.
    pub(crate) fn decimals(self, unit: Unit) -> usize {
        let [low, high] = self.ends();
        let reach = (high - low) / 2.0 * unit.scale();
        let without_one = if unit == Unit::Plain { usize::from(self.value.fract() != 0.0) } else { 2 };
        if reach > 0.0 { (2.0 / reach).log10().ceil().clamp(0.0, 8.0) as usize } else { without_one }
    }

    /// The figure alone, to the digits that the interval supports.
    pub(crate) fn rounded(self, unit: Unit) -> String {
        unit.write(self.value, self.decimals(unit))
    }

    /// "49.7% (49.4% to 50.0%)", or with a noun "81.6 turns (81.4 to 81.8)".
    pub(crate) fn text(self, unit: Unit, noun: &str) -> String {
        let write = |value| unit.write(value, self.decimals(unit));
        let figure = format!("{} {noun}", write(self.value));
        match self.interval {
            Some([low, high]) => format!("{} ({} to {})", figure.trim_end(), write(low), write(high)),
            None => figure.trim_end().to_owned(),
        }
    }
}

/// One figure minus another, with the chance of so large a gap between equals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub estimate: Estimate,
    pub p: Option<f64>,
}

impl Difference {
    pub fn between(from: Estimate, to: Estimate) -> Self {
        let estimate = to.combine(1.0, from, -1.0);
        let p = estimate.interval.and(estimate.z(0.0)).map(|z| two_sided(z, estimate.freedom));
        Self { estimate, p }
    }
}

fn t_quantile(freedom: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(t) if freedom <= MANY => t.inverse_cdf(0.975),
        // Fisher's expansion; the next term is below 10^-7.
        _ => {
            Z + (Z.powi(3) + Z) / (4.0 * freedom)
                + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * freedom * freedom)
        }
    }
}

fn two_sided(z: f64, freedom: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(t) if freedom <= MANY => 2.0 * t.sf(z.abs()),
        _ => erfc(z.abs() * Z / t_quantile(freedom) / std::f64::consts::SQRT_2),
    }
}

/// Holm's adjustment: the chance of any false alarm among all the tests stays at the level.
pub fn holm(mut p_values: Vec<&mut f64>) {
    p_values.sort_by(|a, b| a.total_cmp(b));
    let mut least = 0.0f64;
    for (remaining, p) in (1..=p_values.len()).rev().zip(p_values) {
        least = least.max((*p * remaining as f64).min(1.0));
        *p = least;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(hits: u64, trials: u64) -> Estimate {
        Estimate::share(hits, trials).unwrap()
    }

    #[test]
    fn wilson_intervals_solve_the_score_equation() {
        for end in share(81, 263).ends() {
            let z = (81.0 / 263.0 - end) / (end * (1.0 - end) / 263.0).sqrt();
            assert!((z.abs() - Z).abs() < 1e-9);
        }
    }

    #[test]
    fn a_clean_sweep_still_has_an_interval() {
        assert_eq!(share(20, 20).text(Unit::Percent, ""), "100% (84% to 100%)");
        assert_eq!(share(0, 20).ends()[0], 0.0);
    }

    #[test]
    fn digits_follow_the_interval() {
        assert_eq!(share(497, 1000).rounded(Unit::Percent), "50%");
        assert_eq!(share(49_700, 100_000).rounded(Unit::Percent), "49.7%");
        assert_eq!(share(497_000, 1_000_000).rounded(Unit::Percent), "49.70%");
    }

    #[test]
    fn the_two_forms_of_t_meet() {
        assert!((t_quantile(1.0) - 12.7062).abs() < 1e-4);
        assert!((t_quantile(MANY) - t_quantile(MANY + 1e-6)).abs() < 1e-6);
        assert!((two_sided(Z, f64::INFINITY) - 0.05).abs() < 1e-9);
    }

    #[test]
    fn holm_steps_down_and_keeps_the_order() {
        let mut p = [0.25, 0.0625, 0.1875];
        holm(p.iter_mut().collect());
        assert_eq!(p, [0.375, 0.1875, 0.375]);
    }
}
