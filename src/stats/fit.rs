//! Whether counts fit their odds.

use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::factorial::ln_factorial;

use super::LEVEL;

/// The exact test gives way to the chi-squared distribution once it has visited this many tables.
const MOST_TABLES: u32 = 20_000_000;

/// The chi-squared distribution is trusted only where every class expects at least this many.
const LEAST_EXPECTED: f64 = 5.0;

/// How many standard errors `hits` lies above what `chance` leads one to expect.
pub fn z_score(hits: u64, trials: u64, chance: f64) -> Option<f64> {
    let variance = trials as f64 * chance * (1.0 - chance);
    (variance > 0.0).then(|| (hits as f64 - trials as f64 * chance) / variance.sqrt())
}

/// Pearson's test of counts against odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub chi_squared: f64,
    pub freedom: usize,
    /// The chance that true odds give counts at least this far off.
    pub p: f64,
    /// Whether `p` was summed over every possible table of counts.
    pub exact: bool,
}

#[derive(Clone, Copy)]
struct Class {
    times: u64,
    chance: f64,
}

impl Fit {
    /// Tests each class's count against its chance. The chances add up to 1 and some count is above 0.
    pub fn test(classes: impl IntoIterator<Item = (u64, f64)>) -> Self {
        let mut classes: Vec<Class> = classes.into_iter().map(|(times, chance)| Class { times, chance }).collect();
        classes.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let trials: u64 = classes.iter().map(|class| class.times).sum();
        let rare = |class: &Class| class.chance * (trials as f64) < LEAST_EXPECTED;
        if trials <= 200
            && let Some(p) = Tables::new(&classes, trials).tail()
        {
            return Self { p, exact: true, ..Self::approximate(&classes, trials) };
        }
        // Rare classes are pooled, rarest first, until the approximation holds.
        while classes.len() > 2
            && let Some(rarest) = classes.pop_if(|class| rare(class))
        {
            let next = classes.len() - 1;
            classes[next].times += rarest.times;
            classes[next].chance += rarest.chance;
        }
        let exact = classes.iter().any(rare).then(|| Tables::new(&classes, trials).tail()).flatten();
        let fit = Self::approximate(&classes, trials);
        Self { p: exact.unwrap_or(fit.p), exact: exact.is_some(), ..fit }
    }

    fn approximate(classes: &[Class], trials: u64) -> Self {
        let chi_squared = statistic(classes, trials);
        let freedom = classes.len() - 1;
        let p = ChiSquared::new(freedom as f64).map_or(1.0, |spread| spread.sf(chi_squared));
        Self { chi_squared, freedom, p, exact: false }
    }

    pub fn rejects(&self) -> bool {
        self.p < LEVEL
    }
}

impl std::fmt::Display for Fit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let p = if self.p < 0.0001 {
            "< 0.0001".to_owned()
        } else {
            format!("= {:.*}", if self.p < 0.1 { 4 } else { 2 }, self.p)
        };
        let (degrees, method) = (crate::text::counted(self.freedom, "degree"), if self.exact { "exact " } else { "" });
        write!(f, "chi-squared = {:.2} with {degrees} of freedom, {method}p {p}", self.chi_squared)
    }
}

fn term(times: u64, expected: f64) -> f64 {
    (times as f64 - expected).powi(2) / expected
}

fn statistic(classes: &[Class], trials: u64) -> f64 {
    classes.iter().map(|class| term(class.times, class.chance * trials as f64)).sum()
}

/// A walk through the tables of counts that fit better than the one observed.
struct Tables<'a> {
    classes: &'a [Class],
    trials: u64,
    observed: f64,
    visited: u32,
}

impl<'a> Tables<'a> {
    fn new(classes: &'a [Class], trials: u64) -> Self {
        // A table that ties with the observed one, to within rounding, does not fit better.
        Self { classes, trials, observed: statistic(classes, trials) * (1.0 - 1e-9) - 1e-12, visited: 0 }
    }

    fn tail(mut self) -> Option<f64> {
        let better = self.better(self.classes.len() - 1, self.trials, 0.0, ln_factorial(self.trials))?;
        Some((1.0 - better).clamp(0.0, 1.0))
    }

    /// The chance of the better tables that share `left` trials among the classes up to `last`.
    fn better(&mut self, last: usize, left: u64, so_far: f64, log_chance: f64) -> Option<f64> {
        let chance = self.classes[last].chance;
        let expected = chance * self.trials as f64;
        let mut total = 0.0;
        for times in if last == 0 { left } else { 0 }..=left {
            self.visited += 1;
            if self.visited > MOST_TABLES {
                return None;
            }
            let sum = so_far + term(times, expected);
            if sum < self.observed {
                let log_chance = log_chance + times as f64 * chance.ln() - ln_factorial(times);
                total +=
                    if last == 0 { log_chance.exp() } else { self.better(last - 1, left - times, sum, log_chance)? };
            } else if times as f64 > expected {
                break;
            }
        }
        Some(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_sample_gets_the_exact_binomial_answer() {
        let fit = Fit::test([(9, 0.5), (1, 0.5)]);
        assert!(fit.exact);
        assert!((fit.p - 22.0 / 1024.0).abs() < 1e-12);
    }

    #[test]
    fn a_large_sample_gets_the_chi_squared_answer() {
        let fit = Fit::test([(5100, 0.5), (4900, 0.5)]);
        assert_eq!((fit.chi_squared, fit.freedom, fit.exact), (4.0, 1, false));
        assert!((fit.p - 0.045_500_26).abs() < 1e-7);
    }

    #[test]
    fn a_perfect_fit_has_p_of_one() {
        assert_eq!(Fit::test([(4, 0.25), (6, 0.375), (4, 0.25), (1, 0.0625), (1, 0.0625)]).p, 1.0);
    }

    #[test]
    fn one_rare_throw_does_not_swamp_the_test() {
        let fit = Fit::test([(5000, 0.5), (4999, 0.499_99), (1, 0.000_01)]);
        assert_eq!(fit.freedom, 1);
        assert!(!fit.rejects());
    }
}
