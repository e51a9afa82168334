//! The claims about what a game feels like.

use std::ops::RangeInclusive;

use super::{Claim, ClaimKind, Claims, Evidence, Verdict, above_half, exceeds};
use crate::engine::Tally;
use crate::engine::measures::{CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS, LADEN_LOST};
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Game, Variant};
use crate::policy::EvaluatorKind;
use crate::solve::{Purpose, check_size};
use crate::stats::Estimate;
use crate::text::counted;

/// The distances from scoring that count as the doorstep.
const DOORSTEP: RangeInclusive<u8> = 1..=3;

/// How often a piece is captured on the next turn, when it stops at some distance from an oncoming enemy.
struct Risk {
    distance: u8,
    rate: Option<Estimate>,
}

impl Claims<'_> {
    pub(super) fn two_away(&self) -> Result<Claim> {
        let risks = self.risks_within_one_throw()?;
        let win_rate = self.matchup("not-two-away", "two-away")?;

        let of_risk =
            |risk: &Risk| Evidence::new("captured on the next turn", format!("{} away", risk.distance), risk.rate);
        let mut evidence: Vec<Evidence> = risks.iter().map(of_risk).collect();
        evidence
            .push(Evidence { is_aside: true, ..Evidence::new("games won", "not-two-away against two-away", win_rate) });
        let verdict = Verdict::from_tests([two_away_is_riskiest(&risks), above_half(win_rate)]);
        Ok(Claim { kind: ClaimKind::TwoAway, evidence, verdict })
    }

    /// The risk under random play at each distance up to the longest throw. There are none if games went unfinished.
    fn risks_within_one_throw(&self) -> Result<Vec<Risk>> {
        let game: Puluc = self.variant.game();
        let longest_throw = game.throws().iter().map(|(throw, _)| throw.total()).max().unwrap_or(0);
        let Some(tally) = self.self_play_in_detail(&self.variant, "random")? else { return Ok(Vec::new()) };
        let near = tally.detail.classes(&CAPTURED_NEXT_TURN).filter(|&(distance, _)| distance <= longest_throw);
        Ok(near.map(|(distance, sums)| Risk { distance, rate: sums.share() }).collect())
    }

    pub(super) fn nail_biters(&self) -> Result<Claim> {
        let mut evidence = Vec::new();
        let mut tests = Vec::new();
        // The instant reading of rule 8.1 has no laden stacks to lose, so it is the other that is tested.
        let rule_8 = self.variant.clone().with("rule", "8")?;
        let rule_8_1 = self.variant.clone().with("rule", "8.1")?;
        let is_quick =
            |variant: &Variant| check_size(&variant.game::<Puluc>(), Purpose::BestPlayIfQuick, self.context).is_ok();
        let best =
            if is_quick(&rule_8) && is_quick(&rule_8_1) { self.best_policy() } else { EvaluatorKind::Expert.policy() };
        for level in ["random", best] {
            let under_8 = self.self_play_in_detail(&rule_8, level)?;
            let under_8_1 = self.self_play_in_detail(&rule_8_1, level)?;
            for distance in DOORSTEP {
                let lost = |tally: &Option<Tally>| tally.as_ref()?.measure(LADEN_LOST.name, distance);
                let group = format!("{level} on both sides, {} from scoring", counted(distance, "space"));
                evidence.push(Evidence::new(&group, "rule 8", lost(&under_8)));
                evidence.push(Evidence::new(&group, "rule 8.1", lost(&under_8_1)));
                tests.push(exceeds(lost(&under_8), lost(&under_8_1)));
            }
        }
        Ok(Claim { kind: ClaimKind::NailBiting, evidence, verdict: Verdict::from_tests(tests) })
    }

    pub(super) fn jousting(&self) -> Result<Claim> {
        let tally = self.self_play_in_detail(&self.variant, "expert")?;
        let early = tally.as_ref().and_then(|tally| tally.detail.estimate(&EARLY_LAPS));
        let late = tally.as_ref().and_then(|tally| tally.detail.estimate(&END_GAME_LAPS));
        let group = "expert on both sides";
        let evidence =
            vec![Evidence::new(group, "before the end game", early), Evidence::new(group, "in the end game", late)];
        let verdict = Verdict::from_tests([above_half(late), exceeds(late, early)]);
        Ok(Claim { kind: ClaimKind::Jousting, evidence, verdict })
    }
}

/// Whether the risk two spaces away is above every other by more than chance. `None` if it was not measured.
fn two_away_is_riskiest(risks: &[Risk]) -> Option<bool> {
    let at_two = risks.iter().find(|risk| risk.distance == 2)?.rate?;
    let mut others = risks.iter().filter(|risk| risk.distance != 2);
    Some(others.all(|other| exceeds(Some(at_two), other.rate) == Some(true)))
}
