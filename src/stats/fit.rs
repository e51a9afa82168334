//! Whether counts fit their odds.

use std::fmt;

use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::factorial::ln_factorial;

use super::LEVEL;
use crate::order::Order;

/// Up to this many trials, the exact test is tried before any classes are pooled.
const MAX_SMALL_SAMPLE: u64 = 200;

/// The exact test gives way to the chi-squared distribution after this many steps.
const MAX_EXACT_STEPS: u32 = 20_000_000;

/// The chi-squared distribution is trusted only where every class expects at least this count.
const MIN_EXPECTED: f64 = 5.0;

/// Up to this many trials, a test of fitted odds with rare classes is simulated. Pooling would hide too much.
const MAX_SIMULATED_TRIALS: u64 = 500;

/// With the real sample these make 4,000, which puts a p-value of 0.05 within about 0.007.
const SIMULATED_SAMPLES: u32 = 3999;

/// How many standard errors `hits` lies above what `chance` leads one to expect.
pub fn z_score(hits: u64, trials: u64, chance: f64) -> Option<f64> {
    let variance = trials as f64 * chance * (1.0 - chance);
    (variance > 0.0).then(|| (hits as f64 - trials as f64 * chance) / variance.sqrt())
}

/// Pearson's test of counts against odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub chi_squared: f64,
    /// The degrees of freedom: one less than the classes after any pooling, and one less again for a fitted chance.
    pub freedom: usize,
    /// The chance that true odds give counts at least this far off.
    pub p: f64,
    pub method: PValueSource,
}

/// Where a p-value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PValueSource {
    /// The chi-squared distribution.
    Approximate,
    /// A sum over every possible outcome.
    Exact,
    /// The share of simulated samples that fit as badly.
    Simulated,
}

/// One thing that a trial can show, such as a throw of 3.
#[derive(Clone, Copy)]
struct Class {
    /// How often it came up.
    times: u64,
    chance: f64,
}

impl Class {
    fn expected(self, trials: u64) -> f64 {
        self.chance * trials as f64
    }

    /// Whether it expects too few for the chi-squared distribution to be trusted.
    fn is_rare(self, trials: u64) -> bool {
        self.expected(trials) < MIN_EXPECTED
    }
}

impl Fit {
    /// Tests each class's count against its chance. The chances must add up to 1, and some count must be above 0.
    pub fn test(classes: impl IntoIterator<Item = (u64, f64)>) -> Self {
        let mut classes = likeliest_first(classes);
        let trials: u64 = classes.iter().map(|class| class.times).sum();
        if trials <= MAX_SMALL_SAMPLE
            && let Some(fit) = Self::exact(&classes, trials)
        {
            return fit;
        }

        pool_rare_classes(&mut classes, trials);
        if classes.iter().any(|class| class.is_rare(trials))
            && let Some(fit) = Self::exact(&classes, trials)
        {
            return fit;
        }
        Self::approximate(&classes, trials)
    }

    /// Tests counts against odds that have one parameter, which was fitted to these same counts.
    ///
    /// `simulate` must draw as many trials from the fitted odds, fit the parameter anew, and give the counts and odds.
    pub fn test_fitted(classes: Vec<(u64, f64)>, mut simulate: impl FnMut() -> Vec<(u64, f64)>) -> Self {
        let mut sorted = likeliest_first(classes.iter().copied());
        let trials: u64 = sorted.iter().map(|class| class.times).sum();
        if trials <= MAX_SIMULATED_TRIALS && sorted.iter().any(|class| class.is_rare(trials)) {
            let statistic = chi_squared(&sorted, trials);
            let fits_as_badly = |_: &u32| chi_squared(&likeliest_first(simulate()), trials) >= just_below(statistic);
            let as_bad = (0..SIMULATED_SAMPLES).filter(fits_as_badly).count();
            let p = (as_bad + 1) as f64 / f64::from(SIMULATED_SAMPLES + 1);
            let freedom = sorted.len().saturating_sub(2);
            return Self { chi_squared: statistic, freedom, p, method: PValueSource::Simulated };
        }

        pool_rare_classes(&mut sorted, trials);
        if sorted.len() < 3 {
            // No degree of freedom is left to lose. The plain test errs on the side of not rejecting.
            return Self::test(classes);
        }
        Self::with_freedom(chi_squared(&sorted, trials), sorted.len() - 2)
    }

    /// The test with its exact p-value, unless that would take too long.
    fn exact(classes: &[Class], trials: u64) -> Option<Self> {
        let fit = Self::approximate(classes, trials);
        let mut test = ExactTest { classes, trials, limit: just_below(fit.chi_squared), steps: 0 };
        let better = test.chance_of_better_fit(classes.len() - 1, trials, 0.0, ln_factorial(trials))?;
        Some(Self { p: (1.0 - better).clamp(0.0, 1.0), method: PValueSource::Exact, ..fit })
    }

    /// The test with its p-value from the chi-squared distribution.
    fn approximate(classes: &[Class], trials: u64) -> Self {
        Self::with_freedom(chi_squared(classes, trials), classes.len() - 1)
    }

    fn with_freedom(chi_squared: f64, freedom: usize) -> Self {
        Self { chi_squared, freedom, p: p_of_chi_squared(chi_squared, freedom), method: PValueSource::Approximate }
    }

    /// Whether the counts lie too far from the odds to be put down to chance.
    pub fn rejects(&self) -> bool {
        self.p < LEVEL
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let degrees = crate::text::counted(self.freedom, "degree");
        write!(f, "chi-squared = {:.2} with {degrees} of freedom, ", self.chi_squared)?;
        match self.method {
            PValueSource::Approximate => write!(f, "{}", p_text(self.p)),
            PValueSource::Exact => write!(f, "exact {}", p_text(self.p)),
            PValueSource::Simulated if self.p < 0.001 => write!(f, "simulated p < 0.001"),
            PValueSource::Simulated if self.p < 0.1 => write!(f, "simulated p = {:.3}", self.p),
            PValueSource::Simulated => write!(f, "simulated {}", p_text(self.p)),
        }
    }
}

/// The chance of a statistic at least this large. Without degrees of freedom, everything fits.
pub(super) fn p_of_chi_squared(statistic: f64, freedom: usize) -> f64 {
    ChiSquared::new(freedom as f64).map_or(1.0, |distribution| distribution.sf(statistic))
}

/// A p-value as a sentence gives it: `p = 0.0370`.
pub fn p_text(p: f64) -> String {
    if p < 0.0001 {
        "p < 0.0001".to_owned()
    } else if p < 0.1 {
        format!("p = {p:.4}")
    } else {
        format!("p = {p:.2}")
    }
}

/// About how many trials the test needs to reject the tested odds four times in five.
/// Each class is its true chance and then its tested chance. There are from 2 to 9, and some must differ.
pub fn trials_to_reject(classes: &[(f64, f64)]) -> f64 {
    /// The noncentrality at which a test at the 5% level has a power of 80%, for 1 to 8 degrees of freedom.
    const NONCENTRALITY: [f64; 8] = [7.85, 9.63, 10.90, 11.94, 12.83, 13.62, 14.35, 15.02];
    let gain_a_trial: f64 = classes.iter().map(|(truth, tested)| (truth - tested).powi(2) / tested).sum();
    NONCENTRALITY[classes.len() - 2] / gain_a_trial
}

fn likeliest_first(classes: impl IntoIterator<Item = (u64, f64)>) -> Vec<Class> {
    classes.into_iter().map(|(times, chance)| Class { times, chance }).highest_first(|class| class.chance)
}

/// A little less than a statistic, so that rounding cannot make a tie look like a better fit.
fn just_below(statistic: f64) -> f64 {
    statistic * (1.0 - 1e-9) - 1e-12
}

/// Merges the last class into the one before it, for as long as it is rare and more than two are left.
/// The classes must be in falling order of chance.
fn pool_rare_classes(classes: &mut Vec<Class>, trials: u64) {
    while let [_, .., previous, last] = classes.as_mut_slice()
        && last.is_rare(trials)
    {
        previous.times += last.times;
        previous.chance += last.chance;
        classes.pop();
    }
}

/// Pearson's statistic: the larger it is, the worse the counts fit.
fn chi_squared(classes: &[Class], trials: u64) -> f64 {
    classes.iter().map(|class| chi_squared_term(class.times, class.expected(trials))).sum()
}

/// What one class adds to the statistic.
fn chi_squared_term(times: u64, expected: f64) -> f64 {
    (times as f64 - expected).powi(2) / expected
}

/// The exact multinomial test. An outcome is one way to share the trials among the classes. The test adds up the
/// chances of the outcomes that fit better than the observed one, and the p-value is the rest.
struct ExactTest<'a> {
    classes: &'a [Class],
    trials: u64,
    /// An outcome fits better if its statistic is below this.
    limit: f64,
    steps: u32,
}

impl ExactTest<'_> {
    /// The total chance of the better outcomes that share `trials_left` among the classes `0..=index`. There is
    /// none if it takes more than [`MAX_EXACT_STEPS`].
    ///
    /// The later classes already have their counts. `statistic` is what they add to chi-squared, and `log_chance` is
    /// the logarithm of the multinomial formula with their factors alone.
    fn chance_of_better_fit(&mut self, index: usize, trials_left: u64, statistic: f64, log_chance: f64) -> Option<f64> {
        let class = self.classes[index];
        let expected = class.expected(self.trials);
        // Class 0 is filled last, so it must take all the trials that are left.
        let min_times = if index == 0 { trials_left } else { 0 };
        let mut total = 0.0;
        for times in min_times..=trials_left {
            self.steps += 1;
            if self.steps > MAX_EXACT_STEPS {
                return None;
            }
            let statistic = statistic + chi_squared_term(times, expected);
            if statistic < self.limit {
                let log_chance = log_chance + times as f64 * class.chance.ln() - ln_factorial(times);
                total += if index == 0 {
                    log_chance.exp()
                } else {
                    self.chance_of_better_fit(index - 1, trials_left - times, statistic, log_chance)?
                };
            } else if times as f64 > expected {
                // Every higher count fits worse still.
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
        assert_eq!(fit.method, PValueSource::Exact);
        assert!((fit.p - 22.0 / 1024.0).abs() < 1e-12);
    }

    #[test]
    fn a_large_sample_gets_the_chi_squared_answer() {
        let fit = Fit::test([(5100, 0.5), (4900, 0.5)]);
        assert_eq!(fit.method, PValueSource::Approximate);
        assert_eq!(fit.chi_squared, 4.0);
        assert_eq!(fit.freedom, 1);
        assert!((fit.p - 0.045_500_26).abs() < 1e-7);
    }

    #[test]
    fn a_perfect_fit_has_p_of_one() {
        assert_eq!(Fit::test([(4, 0.25), (6, 0.375), (4, 0.25), (1, 0.0625), (1, 0.0625)]).p, 1.0);
    }

    #[test]
    fn a_very_rare_class_is_pooled_and_does_not_decide_the_test() {
        let fit = Fit::test([(5000, 0.5), (4999, 0.499_99), (1, 0.000_01)]);
        assert_eq!(fit.freedom, 1);
        assert!(!fit.rejects());
    }
}
