//! What real throws say about the sticks.

use statrs::function::factorial::binomial;

use super::Observed;
use crate::chance::{Counting, Sticks};
use crate::stats::{Estimate, Fit, Unit};
use crate::text::{Thousandths, counted};

/// Throws that cannot rule out sticks this far from those tested are too few to tell.
const NOTABLE: f64 = 0.1;
/// Half of the 95% point of chi-squared with one degree of freedom.
const LIKELIHOOD_DROP: f64 = 1.920_729_410_347_062;
const GRID: u32 = 100_000;

/// The answer to "are my sticks fair?".
#[derive(Clone, Debug)]
pub struct Verdict {
    pub sentences: Vec<String>,
    /// The allowed setting nearest to the fitted chance of landing face up.
    pub setting: Thousandths,
}

impl Observed {
    pub fn verdict(&self) -> Verdict {
        let (odds, face_up, tested) = (self.odds(), self.face_up(), self.sticks.face_up);
        let (fit, throws, [low, high]) = (odds.fit(), counted(odds.total(), "throw"), face_up.ends());
        let sticks =
            if tested == Sticks::STANDARD.face_up { "fair sticks".to_owned() } else { format!("sticks at {tested}") };
        let mut sentences = vec![match () {
            () if fit.rejects() => format!("These {throws} do not fit {sticks} ({fit})."),
            () if !(low..=high).contains(&tested.to_f64()) => {
                format!(
                    "These {throws} pass the test against {sticks} ({fit}), but the fitted chance leaves {tested} out: throw more to settle it."
                )
            }
            () if low < tested.to_f64() - NOTABLE || high > tested.to_f64() + NOTABLE => {
                format!(
                    "With {throws} there are too few to tell: they fit {sticks} ({fit}), but quite uneven ones too."
                )
            }
            () => format!("These {throws} agree with {sticks} ({fit})."),
        }];
        sentences.push(format!(
            "The fitted face_up, each stick's chance to land face up, is {}.",
            face_up.text(Unit::Plain, "")
        ));
        let fitted = odds
            .rows
            .iter()
            .map(|&(throw, _, times)| (times, self.chance_of(throw, face_up.value.clamp(1e-9, 1.0 - 1e-9))));
        if Fit::test(fitted).rejects() {
            sentences.push(
                "No single chance explains these throws: the sticks may differ from each other, or fall together."
                    .to_owned(),
            );
        }
        Verdict { sentences, setting: Thousandths((face_up.value * 1000.0).round().clamp(10.0, 990.0) as u16) }
    }

    /// The likeliest chance of a stick landing face up.
    pub(super) fn face_up(&self) -> Estimate {
        let (odds, sticks) = (self.odds(), u64::from(self.sticks.count));
        if self.sticks.counting == Counting::Faces {
            // Each throw tells how many sticks were up, so this is a plain share of sticks.
            let up: u64 = (1..=self.sticks.count).map(|up| u64::from(up) * self.faces.times(up)).sum();
            let thrown = (odds.total() * sticks) as f64;
            return Estimate::wilson(up as f64 / thrown, thrown);
        }
        // The likelihood may have two peaks, so the whole range is searched and the interval spans both.
        let chance = |step: u32| f64::from(step) / f64::from(GRID);
        let likelihood = |step| {
            odds.rows.iter().map(|&(throw, _, times)| times as f64 * self.chance_of(throw, chance(step)).ln()).sum()
        };
        let curve: Vec<(u32, f64)> = (1..GRID).map(|step| (step, likelihood(step))).collect();
        let (peak, height) = curve.iter().fold(curve[0], |best, &point| if point.1 > best.1 { point } else { best });
        let likely = curve.iter().filter(|(_, likelihood)| *likelihood >= height - LIKELIHOOD_DROP);
        let (low, high) = likely.fold((peak, peak), |(low, high), &(step, _)| (low.min(step), high.max(step)));
        Estimate::between(chance(peak), [chance(low - 1), chance(high + 1)])
    }

    fn chance_of(&self, throw: u8, face_up: f64) -> f64 {
        let count = self.sticks.count;
        let chance = |up: u8| {
            binomial(count.into(), up.into()) * face_up.powi(up.into()) * (1.0 - face_up).powi((count - up).into())
        };
        (0..=count).filter(|&up| self.sticks.value(up) == throw).map(chance).sum()
    }
}
