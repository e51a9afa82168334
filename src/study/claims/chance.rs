//! The claims about the sticks, luck and going first.

use super::{Claim, ClaimKind, Claims, Evidence, Verdict, above_half};
use crate::chance::Fraction;
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Game, Rules};
use crate::stats::Estimate;
use crate::study::Figure;

/// The claimed odds of the throws 1 to 5.
const CLAIMED_SIXTEENTHS: [u128; 5] = [4, 6, 4, 1, 1];
/// Odds that are no further than this from the claimed ones make the claim partly true.
const MAX_ODDS_GAP: f64 = 0.02;

/// A game counts as luck if skill wins less often than this against random play.
pub const SKILLED_WIN_RATE: f64 = 0.6;

impl Claims<'_> {
    pub(super) fn odds(&self) -> Result<Claim> {
        let actual = self.variant.game::<Puluc>().face_odds();
        let claimed: Vec<(u8, Fraction)> =
            (1..).zip(CLAIMED_SIXTEENTHS.map(|sixteenths| Fraction::new(sixteenths, 16))).collect();
        let highest_throw = actual.iter().chain(&claimed).map(|&(throw, _)| throw).max().unwrap_or(0);

        let mut evidence = Vec::new();
        let mut all_near = true;
        for throw in 1..=highest_throw {
            let claimed_chance = chance_of(throw, &claimed);
            let actual_chance = chance_of(throw, &actual);
            all_near &= (claimed_chance - actual_chance).abs() <= MAX_ODDS_GAP;
            let group = format!("a throw of {throw}");
            evidence.push(Evidence::new(&group, "claimed", Some(Estimate::exact(claimed_chance))));
            evidence.push(Evidence::new(&group, "these sticks", Some(Estimate::exact(actual_chance))));
        }
        let verdict = Verdict::from_tests([Some(actual == claimed), Some(all_near)]);
        Ok(Claim { kind: ClaimKind::Odds, evidence, verdict })
    }

    pub(super) fn all_luck(&self) -> Result<Claim> {
        let best = self.best_policy();
        let whole_game_rate = self.matchup(best, "random")?;
        let end_game_rate = self.matchup_in_end_games(best, "random")?;

        let verdict = if is_luck(whole_game_rate) == Some(true) {
            Verdict::Holds
        } else {
            Verdict::from_tests([is_luck(whole_game_rate), is_luck(end_game_rate)])
        };
        let group = format!("{best} against random");
        let evidence = vec![
            Evidence::new(&group, "the whole game", whole_game_rate),
            Evidence::new(&group, "end games reached in play", end_game_rate),
        ];
        Ok(Claim { kind: ClaimKind::Luck, evidence, verdict })
    }

    pub(super) fn going_first(&self) -> Result<Claim> {
        let group = "both sides play";
        let mut evidence = Vec::new();
        let mut tests = Vec::new();
        for level in self.levels() {
            if level == self.best_policy()
                && let Some(solution) = self.evaluator.as_solution()
            {
                let chance = solution.win_chance(solution.game().start())?;
                evidence.push(Evidence::new(group, level, Some(Estimate::exact(chance))));
                tests.push(Some(chance - solution.error_bound() > 0.5));
            } else {
                let rate = self.figure_of_self_play(&self.variant, level, Figure::FIRST_WIN_RATE)?;
                evidence.push(Evidence::new(group, level, rate));
                tests.push(above_half(rate));
            }
        }
        Ok(Claim { kind: ClaimKind::GoingFirst, evidence, verdict: Verdict::from_tests(tests) })
    }
}

/// A throw that the odds do not list has no chance.
fn chance_of(throw: u8, odds: &[(u8, Fraction)]) -> f64 {
    odds.iter().find(|&&(listed, _)| listed == throw).map_or(0.0, |(_, chance)| chance.to_f64())
}

/// Whether the whole interval of a win rate against random play is too low for skill. `None` if the rate is missing.
fn is_luck(rate: Option<Estimate>) -> Option<bool> {
    let [_, high] = rate?.ends();
    Some(high < SKILLED_WIN_RATE)
}
