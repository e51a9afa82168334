//! The claims about what a game feels like.

use itertools::Itertools;

use super::{Claim, Claims, Evidence, Test, Verdict, above_half, exceeds};
use crate::engine::measures::{CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS, NAIL_BITERS};
use crate::error::Result;
use crate::games::Game;
use crate::games::puluc::{Puluc, Rule};
use crate::stats::Unit;

const TWO_AWAY: Test = Test {
    statement: "Stopping two spaces from an enemy is the worst place to stop.",
    measure: "How often a piece is captured on the next turn under random play, by its distance from the nearest oncoming enemy; \
              and the win rate of not-two-away against two-away, over both seatings.",
    threshold: "Holds if the rate at 2 is above every other by more than chance and not-two-away wins more than half; partly if one is so.",
    unit: Unit::Percent,
    label: "share of pieces, or of games",
    marks: &[0.5],
};

const NAIL_BITING: Test = Test {
    statement: "Rule 8 gives more nail-biters than rule 8.1.",
    measure: "The share of games in which the loser had scored all pieces but one.",
    threshold: "Holds if rule 8 has more, by more than chance, under both random and careful play; partly if under one.",
    unit: Unit::Percent,
    label: "games lost by one piece",
    marks: &[],
};

const JOUSTING: Test = Test {
    statement: "The end game turns into jousting: pieces miss each other and come round again.",
    measure: "Of the moves that either capture or take a free piece past the end of the track, the share that go past, \
              under careful play. The end game has at most two pieces a side.",
    threshold: "Holds if in the end game the share is above a half and above the share before it; partly if one is so.",
    unit: Unit::Percent,
    label: "laps, as a share of laps and captures",
    marks: &[0.5],
};

impl Claims<'_> {
    pub(super) fn two_away(&self) -> Result<Claim> {
        let longest = self.variant.game::<Puluc>().throws().iter().map(|(throw, _)| throw.total()).max().unwrap_or(0);
        let tally = self.play(&self.variant, ["random"; 2], true)?;
        let classes = tally.iter().flat_map(|tally| tally.detail.classes(&CAPTURED_NEXT_TURN));
        let rates = classes
            .filter(|&(distance, _)| distance <= longest)
            .map(|(distance, sums)| (distance, sums.share()))
            .collect_vec();
        let at_two = rates.iter().find(|&&(distance, _)| distance == 2).and_then(|&(_, rate)| rate);
        let worst =
            at_two.map(|_| rates.iter().all(|&(distance, rate)| distance == 2 || exceeds(at_two, rate) == Some(true)));
        let matchup = self.matchup(&self.variant, "not-two-away", "two-away")?;
        let row = |&(distance, rate)| Evidence::new("captured on the next turn", format!("{distance} away"), rate);
        let evidence = rates
            .iter()
            .map(row)
            .chain([Evidence::new("games won", "not-two-away against two-away", matchup)])
            .collect();
        Ok(Claim { test: &TWO_AWAY, evidence, verdict: Verdict::from_tests([worst, above_half(matchup)]) })
    }

    pub(super) fn nail_biters(&self) -> Result<Claim> {
        let literal = self.variant.game::<Puluc>().options().rule == Rule::Instant;
        let (mut evidence, mut tests) = (Vec::new(), Vec::new());
        for level in ["random", "careful"] {
            let mut share = |rule: &str| {
                let tally = self.play(&self.variant.clone().with("rule", rule)?, [level; 2], true)?;
                let share = tally.and_then(|tally| tally.detail.estimate(&NAIL_BITERS));
                evidence.push(Evidence::new(format!("{level} on both sides"), format!("rule {rule}"), share));
                Ok::<_, crate::Error>(share)
            };
            tests.push(exceeds(share("8")?, share(if literal { "8.1-instant" } else { "8.1" })?));
        }
        Ok(Claim { test: &NAIL_BITING, evidence, verdict: Verdict::from_tests(tests) })
    }

    pub(super) fn jousting(&self) -> Result<Claim> {
        let tally = self.play(&self.variant, ["careful"; 2], true)?;
        let [early, late] = [EARLY_LAPS, END_GAME_LAPS].map(|measure| tally.as_ref()?.detail.estimate(&measure));
        let group = "careful on both sides";
        let evidence =
            vec![Evidence::new(group, "before the end game", early), Evidence::new(group, "in the end game", late)];
        Ok(Claim { test: &JOUSTING, evidence, verdict: Verdict::from_tests([above_half(late), exceeds(late, early)]) })
    }
}
