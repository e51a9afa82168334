//! Are my sticks fair? What real throws say about them.

use statrs::function::factorial::binomial;

use super::{Odds, OddsRow, Subject};
use crate::chance::{Counting, Faces, GameNumber, Seed, Sticks, StreamKey};
use crate::input::Observed;
use crate::order::Order;
use crate::stats::{Estimate, Fit, LEVEL, holm, trials_to_reject};
use crate::text::Thousandths;

/// Throws that cannot rule out sticks this far from those tested are too few to tell.
const NOTABLE_BIAS: f64 = 0.1;
/// Half of the 95% point of chi-squared with one degree of freedom.
const LIKELIHOOD_DROP: f64 = 1.920_729_410_347_062;
/// The likelihood is worked out at every multiple of one part in so many.
const FINE_GRID: u32 = 100_000;
/// The same for small simulated samples, of which there are thousands.
const COARSE_GRID: u32 = 200;
/// Another order of the counts is pointed out if it makes them this many times as likely.
const FAR_LIKELIER: f64 = 100.0;
/// It must also be believable itself: a single chance must explain it with at least this p-value.
const MIN_P_OF_OTHER_ORDER: f64 = 0.001;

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
    /// The test of the throws against like sticks with that chance.
    pub single_chance: Fit,
    /// About how many more throws would settle the question, if it is open.
    pub more_throws: Option<u64>,
    /// Empty unless the record tells the sticks apart.
    pub each_stick: Vec<OneStick>,
    /// The counts as they would be if the first was meant for no stick up, where they then pass the test or fit far better.
    pub likelier_order: Option<Odds>,
}

/// What its own column says about one stick.
#[derive(Clone, Copy, Debug)]
pub struct OneStick {
    pub times_up: u64,
    pub face_up: Estimate,
    /// For the test against the tested chance, raised by Holm's method for the number of sticks.
    pub p: f64,
}

impl OneStick {
    fn all(times_up: &[u64], throws: u64, tested: f64) -> Vec<Self> {
        let one = |&times_up: &u64| Self {
            times_up,
            face_up: Estimate::wilson(times_up as f64 / throws as f64, throws as f64),
            p: Fit::test([(times_up, tested), (throws - times_up, 1.0 - tested)]).p,
        };
        let mut all: Vec<Self> = times_up.iter().map(one).collect();
        holm(all.iter_mut().map(|stick| &mut stick.p).collect());
        all
    }

    pub fn is_rejected(&self) -> bool {
        self.p < LEVEL
    }
}

impl SticksTest {
    pub fn of(sticks: Sticks, observed: &Observed) -> Self {
        let odds = odds_of(sticks, &observed.faces);
        let fit = odds.fit();
        let face_up = fitted_chance(sticks, &odds, FINE_GRID);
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
        let order_is_suspect = observed.order_is_assumed && fit.rejects();
        Self {
            sticks,
            fit,
            agreement,
            face_up,
            single_chance: test_single_chance(sticks, &odds, face_up.value),
            more_throws: more_throws(sticks, &odds, face_up, agreement),
            each_stick: OneStick::all(&observed.times_up, odds.total(), tested),
            likelier_order: if order_is_suspect { likelier_order(sticks, &odds) } else { None },
            odds,
        }
    }

    /// The value of the `face_up` option that is nearest to the fitted chance.
    pub fn nearest_setting(&self) -> Thousandths {
        Thousandths((self.face_up.value * 1000.0).round().clamp(10.0, 990.0) as u16)
    }
}

fn odds_of(sticks: Sticks, faces: &Faces) -> Odds {
    Odds::new(Subject::Throws, sticks.odds(), |throw| faces.times(throw))
}

fn fitted_chance(sticks: Sticks, odds: &Odds, grid: u32) -> Estimate {
    match sticks.counting {
        Counting::Faces => share_face_up(sticks, odds),
        Counting::Alike => likeliest_face_up(sticks, odds, grid),
    }
}

/// At 0 or 1 some throws would be impossible, and the statistics undefined.
fn short_of_certain(chance: f64) -> f64 {
    chance.clamp(1e-15, 1.0 - 1e-15)
}

/// Whether like sticks that fall independently explain the throws, with the chance that was fitted to them.
fn test_single_chance(sticks: Sticks, odds: &Odds, fitted: f64) -> Fit {
    let classes = |odds: &Odds, chance: f64| {
        odds.rows.iter().map(|row| (row.times, chance_of(sticks, row.value, short_of_certain(chance)))).collect()
    };
    let fitted_sticks = Sticks { face_up: Thousandths((fitted * 1000.0).round().clamp(1.0, 999.0) as u16), ..sticks };
    // The seed is fixed, so that the same throws always get the same answer.
    let mut stream = StreamKey::new(Seed(0), "single chance").stream(GameNumber(0));
    let simulate = || {
        let mut faces = Faces::default();
        for _ in 0..odds.total() {
            faces.add(fitted_sticks.throw(&mut stream), 1);
        }
        let table = odds.rows.iter().map(|row| (row.value, row.odds)).collect();
        let sample = Odds::new(Subject::Throws, table, |throw| faces.times(throw));
        classes(&sample, fitted_chance(sticks, &sample, COARSE_GRID).value)
    };
    Fit::test_fitted(classes(odds, fitted), simulate)
}

fn more_throws(sticks: Sticks, odds: &Odds, face_up: Estimate, agreement: Agreement) -> Option<u64> {
    let thrown = odds.total() as f64;
    let needed = match agreement {
        Agreement::Rejected | Agreement::Agrees => return None,
        // Enough for the test to reject, if the fitted chance is the true one.
        Agreement::Doubtful => {
            let class = |row: &OddsRow| (chance_of(sticks, row.value, face_up.value), row.odds.to_f64());
            trials_to_reject(&odds.rows.iter().map(class).collect::<Vec<_>>())
        }
        // An interval no wider than the notable bias cannot hold both the tested chance and one that far from it.
        // Its width falls with the root of the throws, though more slowly while they are very few.
        Agreement::TooFewThrows => {
            let [low, high] = face_up.ends();
            let by_width = thrown * ((high - low) / NOTABLE_BIAS).powi(2);
            let tested = sticks.face_up.to_f64();
            by_width.max(2.0 * LIKELIHOOD_DROP / (information(sticks, odds, tested) * (NOTABLE_BIAS / 2.0).powi(2)))
        }
    };
    let more = (needed - thrown).max(10.0);
    // Two digits are all that the estimate deserves.
    let step = 10f64.powf(more.log10().floor() - 1.0).max(10.0);
    Some(((more / step).ceil() * step) as u64)
}

/// Fisher's information about the chance, in one throw.
fn information(sticks: Sticks, odds: &Odds, face_up: f64) -> f64 {
    const STEP: f64 = 1e-6;
    let term = |row: &OddsRow| {
        let chance = chance_of(sticks, row.value, face_up);
        let slope = (chance_of(sticks, row.value, face_up + STEP) - chance) / STEP;
        slope * slope / chance
    };
    odds.rows.iter().map(term).sum()
}

/// No stick up is the highest throw, but people often list it first. Each order is judged at its own fitted chance.
fn likelier_order(sticks: Sticks, given: &Odds) -> Option<Odds> {
    let mut faces = Faces::default();
    for (row, next) in given.rows.iter().zip(given.rows.iter().cycle().skip(1)) {
        faces.add(row.value, next.times);
    }
    let other = odds_of(sticks, &faces);
    let other_chance = fitted_chance(sticks, &other, FINE_GRID).value;
    let given_chance = fitted_chance(sticks, given, FINE_GRID).value;
    let gain = log_likelihood(sticks, &other, other_chance) - log_likelihood(sticks, given, given_chance);
    let is_believable = || test_single_chance(sticks, &other, other_chance).p >= MIN_P_OF_OTHER_ORDER;
    (!other.fit().rejects() || (gain >= FAR_LIKELIER.ln() && is_believable())).then_some(other)
}

fn log_likelihood(sticks: Sticks, odds: &Odds, face_up: f64) -> f64 {
    odds.rows.iter().map(|row| row.times as f64 * chance_of(sticks, row.value, short_of_certain(face_up)).ln()).sum()
}

/// Where each throw tells how many sticks were up, the chance is a plain share of the sticks thrown.
fn share_face_up(sticks: Sticks, odds: &Odds) -> Estimate {
    let with_some_up = odds.rows.iter().filter(|row| row.value <= sticks.count);
    let up: u64 = with_some_up.map(|row| u64::from(row.value) * row.times).sum();
    let thrown = (odds.total() * u64::from(sticks.count)) as f64;
    Estimate::wilson(up as f64 / thrown, thrown)
}

/// The likelihood may have two peaks, so the whole range is searched, and the interval spans both.
fn likeliest_face_up(sticks: Sticks, odds: &Odds, grid: u32) -> Estimate {
    let chance_at = |step: u32| f64::from(step) / f64::from(grid);
    let curve: Vec<(u32, f64)> = (1..grid).map(|step| (step, log_likelihood(sticks, odds, chance_at(step)))).collect();
    // Of equal peaks, `highest` takes the last, which is the lowest chance here.
    let &(peak, height) = curve.iter().rev().highest(|&&(_, likelihood)| likelihood).expect("the grid has steps");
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

    fn of_counts(counts: [u64; 5]) -> SticksTest {
        test_of(Sticks::STANDARD, (1..).zip(counts))
    }

    fn test_of(sticks: Sticks, counts: impl Iterator<Item = (u8, u64)>) -> SticksTest {
        let mut observed = Observed { order_is_assumed: true, ..Observed::default() };
        counts.for_each(|(throw, times)| observed.faces.add(throw, times));
        SticksTest::of(sticks, &observed)
    }

    fn thrown(sticks: Sticks, throws: u32, number: u64) -> Odds {
        let mut stream = StreamKey::new(Seed(1), "observed").stream(GameNumber(number));
        let mut faces = Faces::default();
        for _ in 0..throws {
            faces.add(sticks.throw(&mut stream), 1);
        }
        odds_of(sticks, &faces)
    }

    #[test]
    fn the_test_of_a_single_chance_loses_a_degree_of_freedom() {
        let fit = of_counts([255, 340, 255, 76, 74]).single_chance;
        assert_eq!(fit.freedom, 3);
        assert!((fit.p - 0.037).abs() < 0.0005, "{fit}");
    }

    #[test]
    fn a_single_chance_is_wrongly_rejected_about_one_time_in_twenty() {
        // These take the simulated test, the plain one, and the one with pooled classes.
        for (face_up, throws, samples) in [(600, 20, 1000), (500, 200, 4000), (600, 1000, 4000), (850, 600, 4000)] {
            let sticks = Sticks { face_up: Thousandths(face_up), ..Sticks::STANDARD };
            let is_rejected = |&number: &u64| {
                let odds = thrown(sticks, throws, number);
                test_single_chance(sticks, &odds, fitted_chance(sticks, &odds, FINE_GRID).value).rejects()
            };
            let rate = (0..samples).filter(is_rejected).count() as f64 / samples as f64;
            let error = (LEVEL * (1.0 - LEVEL) / samples as f64).sqrt();
            assert!((rate - LEVEL).abs() < 3.0 * error, "{rate} for {throws} throws at {face_up}");
        }
    }

    #[test]
    fn sticks_that_fall_together_are_found_out_in_twenty_throws() {
        assert!(of_counts([0, 0, 0, 10, 10]).single_chance.rejects());
    }

    #[test]
    fn sticks_that_always_fall_one_way_have_a_single_chance() {
        for counts in [[0, 0, 0, 1, 0], [0, 0, 0, 0, 30], [0, 0, 0, 1_000_000_000_000, 0]] {
            assert!(!of_counts(counts).single_chance.rejects(), "{counts:?}");
        }
    }

    #[test]
    fn only_an_open_question_asks_for_more_throws() {
        assert_eq!(of_counts([5, 8, 5, 1, 1]).more_throws, Some(80));
        assert_eq!(of_counts([25, 40, 25, 5, 5]).more_throws, None);
    }

    #[test]
    fn the_other_order_is_offered_only_where_it_passes_or_fits_far_better() {
        assert!(of_counts([2, 8, 11, 7, 2]).likelier_order.is_some());
        assert!(of_counts([4, 31, 54, 50, 11]).likelier_order.is_some());
        assert!(of_counts([150, 350, 345, 130, 25]).likelier_order.is_none());
        assert!(of_counts([26, 37, 24, 7, 6]).likelier_order.is_none());
    }

    #[test]
    fn each_stick_is_tested_with_allowance_for_the_others() {
        let sticks = OneStick::all(&[9, 5, 5, 5], 10, 0.5);
        assert!((sticks[0].p - 4.0 * 22.0 / 1024.0).abs() < 1e-12);
        assert_eq!(sticks[1].p, 1.0);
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
            let rejected = (0..2000).filter(|&number| thrown(Sticks::STANDARD, throws, number).fit().rejects()).count();
            assert!((60..=130).contains(&rejected), "{rejected} of 2,000 samples of {throws}");
        }
    }

    #[test]
    fn the_fitted_chance_is_near_the_true_one_under_both_countings() {
        for counting in [Counting::Faces, Counting::Alike] {
            let sticks = Sticks { counting, face_up: Thousandths(600), count: 4 };
            let counts = thrown(sticks, 20_000, 1).rows.into_iter().map(|row| (row.value, row.times));
            let [low, high] = test_of(sticks, counts).face_up.ends();
            assert!((low..high).contains(&0.6), "{counting:?}: {low} to {high}");
            assert!(high - low < 0.03, "{counting:?}: {low} to {high}");
        }
    }
}
