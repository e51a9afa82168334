//! The claims about the sticks, luck and going first.

use super::{BestPlay, Claim, Claims, Evidence, Test, Verdict, above_half};
use crate::chance::Fraction;
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Rules, Seat};
use crate::stats::{Estimate, Unit};

const ODDS: Test = Test {
    statement: "The throws 1 to 5 have odds 1/4, 3/8, 1/4, 1/16 and 1/16.",
    measure: "The exact odds of each throw, from every way that the sticks can fall.",
    threshold: "Holds if all five are exactly as claimed; partly if each is within 2 percentage points.",
    unit: Unit::Percent,
    label: "share of throws",
    marks: &[],
};
const CLAIMED_SIXTEENTHS: [u128; 5] = [4, 6, 4, 1, 1];
const NEAR: f64 = 0.02;

const LUCK: Test = Test {
    statement: "In the end it is all luck.",
    measure: "The win rate of the best policy at hand against random play, over both seatings: \
              in the whole game, and with only two pieces a side, as at its end.",
    threshold: "Holds if skill wins under 60% of whole games; partly if that is so only with two pieces a side.",
    unit: Unit::Percent,
    label: "games won against random play",
    marks: &[0.5, SKILL],
};
const SKILL: f64 = 0.6;

const GOING_FIRST: Test = Test {
    statement: "Going first helps.",
    measure: "The first player's win rate when both sides play alike. Under best play it is exact.",
    threshold: "Holds if the whole interval is above 50% at every level of play; partly if at some.",
    unit: Unit::Percent,
    label: "games won by the first player",
    marks: &[0.5],
};

impl Claims<'_> {
    pub(super) fn odds(&self) -> Result<Claim> {
        let actual = self.variant.game::<Puluc>().face_odds();
        let claimed: Vec<(u8, Fraction)> =
            (1..).zip(CLAIMED_SIXTEENTHS.map(|sixteenths| Fraction::new(sixteenths, 16))).collect();
        let (mut evidence, mut near) = (Vec::new(), true);
        for throw in 1..=actual.last().map_or(0, |last| last.0).max(5) {
            let [claimed, actual] = [&claimed, &actual]
                .map(|odds| odds.iter().find(|row| row.0 == throw).map_or(0.0, |row| row.1.to_f64()));
            near &= (claimed - actual).abs() <= NEAR;
            let group = format!("a throw of {throw}");
            evidence.push(Evidence::new(&group, "claimed", Some(Estimate::exact(claimed))));
            evidence.push(Evidence::new(&group, "these sticks", Some(Estimate::exact(actual))));
        }
        Ok(Claim { test: &ODDS, evidence, verdict: Verdict::from_tests([Some(actual == claimed), Some(near)]) })
    }

    pub(super) fn all_luck(&self) -> Result<Claim> {
        let best = self.levels().pop().unwrap_or("careful");
        let pieces = self.variant.game::<Puluc>().board().pieces;
        let whole = self.matchup(&self.variant, best, "random")?;
        let end = self.matchup(&self.variant.clone().with("pieces", &pieces.min(2).to_string())?, best, "random")?;
        let [whole_is_luck, end_is_luck] = [whole, end].map(|rate| rate.map(|rate| rate.ends()[1] < SKILL));
        let verdict = if whole_is_luck == Some(true) {
            Verdict::Holds
        } else {
            Verdict::from_tests([whole_is_luck, end_is_luck])
        };
        let group = format!("{best} against random");
        let evidence = vec![
            Evidence::new(&group, "the whole game", whole),
            Evidence::new(&group, "at most two pieces a side", end),
        ];
        Ok(Claim { test: &LUCK, evidence, verdict })
    }

    pub(super) fn going_first(&self) -> Result<Claim> {
        let (mut evidence, mut tests) = (Vec::new(), Vec::new());
        for level in self.levels() {
            let (rate, helps) = match &self.best_play {
                Some(BestPlay { first_win_chance, error_bound, .. }) if level == "optimal" => {
                    (Some(Estimate::exact(*first_win_chance)), Some(first_win_chance - error_bound > 0.5))
                }
                _ => {
                    let rate =
                        self.play(&self.variant, [level; 2], false)?.and_then(|tally| tally.win_rate(Seat::First));
                    (rate, above_half(rate))
                }
            };
            evidence.push(Evidence::new("both sides play", level, rate));
            tests.push(helps);
        }
        Ok(Claim { test: &GOING_FIRST, evidence, verdict: Verdict::from_tests(tests) })
    }
}
