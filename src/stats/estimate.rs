//! Figures with their 95% intervals.

use super::{Z_95, student};

/// A figure and how far to trust it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// The low and high ends of its 95% interval, unless there are too few games for one.
    pub interval: Option<[f64; 2]>,
    /// The standard error.
    pub(crate) error: f64,
    /// The degrees of freedom behind the standard error.
    pub(super) freedom: f64,
    /// How far the faults of an expert may have moved it. The interval leaves that out, and every test allows for it.
    pub(crate) margin: f64,
    /// Whether it lacks an interval for want of games, and not because it is exact.
    pub(crate) has_too_few_games: bool,
}

impl Estimate {
    /// A figure that is known, not sampled.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, interval: None, error: 0.0, freedom: f64::INFINITY, margin: 0.0, has_too_few_games: false }
    }

    /// A figure with an interval that the caller has worked out.
    pub(crate) fn between(value: f64, interval: [f64; 2]) -> Self {
        Self { interval: Some(interval), ..Self::exact(value) }
    }

    /// The share of trials that were hits, with Wilson's interval. There is none without trials.
    pub(crate) fn share(hits: u64, trials: u64) -> Option<Self> {
        if trials == 0 {
            return None;
        }
        Some(Self::wilson(hits as f64 / trials as f64, trials as f64))
    }

    /// A share of `n` independent trials, with Wilson's score interval, which stays sound at 0% and 100%.
    pub(crate) fn wilson(value: f64, n: f64) -> Self {
        let z_squared = Z_95 * Z_95;
        let denominator = 1.0 + z_squared / n;
        let centre = (value + z_squared / (2.0 * n)) / denominator;
        let half_width = Z_95 * (value * (1.0 - value) / n + z_squared / (4.0 * n * n)).sqrt() / denominator;
        // Rounding must not push an end past 0, 1 or the share itself.
        let low = (centre - half_width).clamp(0.0, value);
        let high = (centre + half_width).clamp(value, 1.0);
        // Taken at the share itself, the error would be zero at 0% and 100%. At the centre it never is.
        let error = (centre * (1.0 - centre) / n).sqrt();
        Self { error, ..Self::between(value, [low, high]) }
    }

    /// A mean with Student's interval, which needs at least one degree of freedom.
    pub(crate) fn student(value: f64, error: f64, freedom: f64) -> Self {
        let interval = if freedom >= 1.0 {
            let half_width = error * student::critical_value(freedom);
            Some([value - half_width, value + half_width])
        } else {
            None
        };
        Self { value, interval, error, freedom, margin: 0.0, has_too_few_games: interval.is_none() }
    }

    /// The figure times a known number.
    pub(crate) fn times(self, factor: f64) -> Self {
        let interval = self.interval.map(|ends| {
            // A negative factor swaps the ends.
            let [a, b] = ends.map(|end| end * factor);
            [a.min(b), a.max(b)]
        });
        let [error, margin] = [self.error, self.margin].map(|size| size * factor.abs());
        Self { value: self.value * factor, interval, error, margin, ..self }
    }
}

#[cfg(feature = "cli")]
impl Estimate {
    /// `weight * self + other_weight * other`, for independent figures. The distances to the ends of
    /// the intervals add in squares, which for two shares is Newcombe's method.
    pub(super) fn weighted_sum(self, weight: f64, other: Self, other_weight: f64) -> Self {
        let value = weight * self.value + other_weight * other.value;
        let interval = match (self.weighted_offsets(weight), other.weighted_offsets(other_weight)) {
            (Some([low, high]), Some([other_low, other_high])) => {
                Some([value - low.hypot(other_low), value + high.hypot(other_high)])
            }
            _ => None,
        };

        let own_variance = (weight * self.error).powi(2);
        let other_variance = (other_weight * other.error).powi(2);
        let variance = own_variance + other_variance;
        // Welch's degrees of freedom.
        let own_term = own_variance * own_variance / self.freedom;
        let other_term = other_variance * other_variance / other.freedom;
        let freedom = variance.powi(2) / (own_term + other_term);
        let has_too_few_games = self.has_too_few_games || other.has_too_few_games;
        let margin = weight.abs() * self.margin + other_weight.abs() * other.margin;
        Self { value, interval, error: variance.sqrt(), freedom, margin, has_too_few_games }
    }

    /// The low and high ends of `weight * self`, measured from its figure. A negative weight swaps the ends.
    fn weighted_offsets(self, weight: f64) -> Option<[f64; 2]> {
        let [a, b] = self.interval?.map(|end| weight * (end - self.value));
        Some([a.min(b), a.max(b)])
    }

    /// The mean of two independent figures.
    pub(crate) fn mean_with(self, other: Self) -> Self {
        self.weighted_sum(0.5, other, 0.5)
    }

    /// The figure plus a known number.
    pub(crate) fn plus(self, shift: f64) -> Self {
        Self { value: self.value + shift, interval: self.interval.map(|ends| ends.map(|end| end + shift)), ..self }
    }

    /// A mean with a further source of error, independent of the one that its sample shows.
    pub(crate) fn with_more_error(self, error: f64) -> Self {
        Self::student(self.value, self.error.hypot(error), self.freedom)
    }

    /// The figure with each end of its interval `factor` times as far from it.
    pub(crate) fn widened(self, factor: f64) -> Self {
        let widen = |ends: [f64; 2]| ends.map(|end| self.value + factor * (end - self.value));
        Self { interval: self.interval.map(widen), ..self }
    }

    /// For a chance whose estimate, unlike a share, may fall below 0 or above 1.
    pub(crate) fn within_0_and_1(self) -> Self {
        let within = |number: f64| number.clamp(0.0, 1.0);
        Self { value: within(self.value), interval: self.interval.map(|ends| ends.map(within)), ..self }
    }

    /// The low and high ends, which for a figure without an interval are the figure itself.
    pub(crate) fn ends(self) -> [f64; 2] {
        self.interval.unwrap_or([self.value; 2])
    }

    pub(crate) fn with_margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// The ends of what it may be without chance and without the faults of an expert.
    pub(crate) fn ends_with_margin(self) -> [f64; 2] {
        let [low, high] = self.ends();
        [low - self.margin, high + self.margin]
    }

    /// How far it lies above `expected`, beyond its margin.
    pub(super) fn excess_over(self, expected: f64) -> f64 {
        let gap = self.value - expected;
        gap - gap.clamp(-self.margin, self.margin)
    }

    /// The same in standard errors.
    pub(crate) fn z(self, expected: f64) -> Option<f64> {
        (self.error > 0.0).then(|| self.excess_over(expected) / self.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Unit;

    fn share(hits: u64, trials: u64) -> Estimate {
        Estimate::share(hits, trials).unwrap()
    }

    #[test]
    fn wilson_intervals_solve_the_score_equation() {
        for end in share(81, 263).ends() {
            let z = (81.0 / 263.0 - end) / (end * (1.0 - end) / 263.0).sqrt();
            assert!((z.abs() - Z_95).abs() < 1e-9);
        }
    }

    #[test]
    fn a_share_of_all_trials_still_has_an_interval() {
        assert_eq!(share(20, 20).text(Unit::Percent, ""), "100% (84% to 100%)");
    }

    #[test]
    fn the_interval_of_no_hits_starts_at_zero() {
        let [low, _] = share(0, 20).ends();
        assert_eq!(low, 0.0);
    }

    #[test]
    fn digits_follow_the_interval() {
        assert_eq!(share(497, 1000).rounded(Unit::Percent), "50%");
        assert_eq!(share(49_700, 100_000).rounded(Unit::Percent), "49.7%");
        assert_eq!(share(497_000, 1_000_000).rounded(Unit::Percent), "49.70%");
    }

    #[test]
    fn a_figure_written_as_one_takes_the_singular() {
        assert_eq!(Estimate::between(0.012, [-0.04, 0.06]).text(Unit::Points, "points"), "1 point (-4 to 6)");
        assert_eq!(Estimate::between(-1.0, [-5.0, 3.0]).text(Unit::Plain, "turns"), "-1 turn (-5 to 3)");
        assert_eq!(Estimate::between(1.0, [0.5, 1.5]).text(Unit::Plain, "turns"), "1.0 turns (0.5 to 1.5)");
    }
}
