//! Are my sticks fair? What real throws say about them.

use statrs::function::factorial::binomial;

use super::{Odds, Subject};
use crate::chance::{Counting, Faces, Sticks};
use crate::stats::{Estimate, Fit};
use crate::text::Thousandths;

/// Throws that cannot rule out sticks this far from those tested are too few to tell.
const NOTABLE_BIAS: f64 = 0.1;
/// Half of the 95% point of chi-squared with one degree of freedom.
const LIKELIHOOD_DROP: f64 = 1.920_729_410_347_062;
/// The likelihood is worked out at every multiple of one part in so many.
const GRID: u32 = 100_000;

/// How real throws stand to the sticks that they are tested against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Rejected,
    /// The counts pass the test, but the interval of the fitted chance leaves the tested one out.
    Doubtful,
    /// They fit, and so would quite different sticks.
    TooFewThrows,
    Agrees,
}

/// The answer to "are my sticks fair?".
#[derive(Clone, Debug)]
pub struct SticksTest {
    /// What the throws are tested against.
    pub sticks: Sticks,
    pub odds: Odds,
    pub fit: Fit,
    pub agreement: Agreement,
    /// The likeliest chance of a stick landing face up.
    pub face_up: Estimate,
    /// Whether even sticks with that chance fail to explain the throws.
    pub no_chance_fits: bool,
}

impl SticksTest {
    pub fn of(sticks: Sticks, faces: &Faces) -> Self {
        let odds = Odds::new(Subject::Throws, sticks.odds(), |throw| faces.times(throw));
        let fit = odds.fit();
        let face_up = match sticks.counting {
            Counting::Faces => share_face_up(sticks, &odds),
            Counting::Alike => likeliest_face_up(sticks, &odds),
        };
        let [low, high] = face_up.ends();
        let tested = sticks.face_up.to_f64();
        let agreement = if fit.rejects() {
            Agreement::Rejected
        } else if !(low..=high).contains(&tested) {
            Agreement::Doubtful
        } else if low < tested - NOTABLE_BIAS || high > tested + NOTABLE_BIAS {
            Agreement::TooFewThrows
        } else {
            Agreement::Agrees
        };
        let fitted = face_up.value.clamp(1e-9, 1.0 - 1e-9);
        let against_fitted = odds.rows.iter().map(|row| (row.times, chance_of(sticks, row.value, fitted)));
        let no_chance_fits = Fit::test(against_fitted).rejects();
        Self { sticks, odds, fit, agreement, face_up, no_chance_fits }
    }

    /// The value of the `face_up` option that is nearest to the fitted chance.
    pub fn nearest_setting(&self) -> Thousandths {
        Thousandths((self.face_up.value * 1000.0).round().clamp(10.0, 990.0) as u16)
    }
}

/// Where each throw tells how many sticks were up, the chance is a plain share of the sticks thrown.
fn share_face_up(sticks: Sticks, odds: &Odds) -> Estimate {
    let with_some_up = odds.rows.iter().filter(|row| row.value <= sticks.count);
    let up: u64 = with_some_up.map(|row| u64::from(row.value) * row.times).sum();
    let thrown = (odds.total() * u64::from(sticks.count)) as f64;
    Estimate::wilson(up as f64 / thrown, thrown)
}

/// The likelihood may have two peaks, so the whole range is searched, and the interval spans both.
fn likeliest_face_up(sticks: Sticks, odds: &Odds) -> Estimate {
    let chance_at = |step: u32| f64::from(step) / f64::from(GRID);
    let log_likelihood = |step: u32| -> f64 {
        odds.rows.iter().map(|row| row.times as f64 * chance_of(sticks, row.value, chance_at(step)).ln()).sum()
    };
    let curve: Vec<(u32, f64)> = (1..GRID).map(|step| (step, log_likelihood(step))).collect();
    let (mut peak, mut height) = curve[0];
    for &(step, likelihood) in &curve {
        if likelihood > height {
            peak = step;
            height = likelihood;
        }
    }
    let mut likely =
        curve.iter().filter(|(_, likelihood)| *likelihood >= height - LIKELIHOOD_DROP).map(|&(step, _)| step);
    let low = likely.next().unwrap_or(peak);
    let high = likely.next_back().unwrap_or(low);
    Estimate::between(chance_at(peak), [chance_at(low - 1), chance_at(high + 1)])
}

/// The chance of a throw, if each stick lands face up with the chance `face_up`.
fn chance_of(sticks: Sticks, throw: u8, face_up: f64) -> f64 {
    let with_so_many_up = |up: u8| {
        let down = sticks.count - up;
        binomial(sticks.count.into(), up.into()) * face_up.powi(up.into()) * (1.0 - face_up).powi(down.into())
    };
    (0..=sticks.count).filter(|&up| sticks.value(up) == throw).map(with_so_many_up).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{GameNumber, Seed, StreamKey};

    fn of_counts(counts: [u64; 5]) -> SticksTest {
        let mut faces = Faces::default();
        for (throw, times) in (1..).zip(counts) {
            faces.add(throw, times);
        }
        SticksTest::of(Sticks::STANDARD, &faces)
    }

    fn thrown(sticks: Sticks, throws: u32, number: u64) -> SticksTest {
        let mut stream = StreamKey::new(Seed(1), "observed").stream(GameNumber(number));
        let mut faces = Faces::default();
        for _ in 0..throws {
            faces.add(sticks.throw(&mut stream), 1);
        }
        SticksTest::of(sticks, &faces)
    }

    #[test]
    fn twenty_throws_are_too_few_and_a_hundred_are_not() {
        assert_eq!(of_counts([5, 8, 5, 1, 1]).agreement, Agreement::TooFewThrows);
        assert_eq!(of_counts([26, 37, 24, 7, 6]).agreement, Agreement::Agrees);
        assert_eq!(of_counts([0, 1, 5, 14, 0]).agreement, Agreement::Rejected);
    }

    #[test]
    fn fair_sticks_are_rejected_about_one_time_in_twenty_at_any_size() {
        for throws in [20, 20_000] {
            let rejected = (0..2000).filter(|&number| thrown(Sticks::STANDARD, throws, number).fit.rejects()).count();
            assert!((60..=130).contains(&rejected), "{rejected} of 2,000 samples of {throws}");
        }
    }

    #[test]
    fn the_fitted_chance_is_near_the_true_one_under_both_countings() {
        for counting in [Counting::Faces, Counting::Alike] {
            let [low, high] =
                thrown(Sticks { counting, face_up: Thousandths(600), count: 4 }, 20_000, 1).face_up.ends();
            assert!((low..high).contains(&0.6), "{counting:?}: {low} to {high}");
            assert!(high - low < 0.03, "{counting:?}: {low} to {high}");
        }
    }
}
