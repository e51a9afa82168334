//! The claims about how long a game is.

use itertools::Itertools;

use super::{Claim, Claims, Evidence, Test, Verdict, exceeds};
use crate::engine::Tally;
use crate::error::Result;
use crate::games::Rules;
use crate::games::puluc::Puluc;
use crate::stats::{Estimate, Unit};

const TWENTY_TO_THIRTY: Test = Test {
    statement: "A game takes 20 to 30 moves.",
    measure: "The mean moves in a game when both sides play alike, counted for both players and for one.",
    threshold: "Holds if, in one of the two units, the mean is from 20 to 30 at every level of play; partly if at some level.",
    unit: Unit::Plain,
    label: "moves a game",
    marks: &[20.0, 30.0],
};

const BIGGER_IS_LONGER: Test = Test {
    statement: "More spaces or more pieces make the game longer.",
    measure: "The mean turns with careful play on both sides, from four spaces fewer to four more, and from two pieces fewer to two more.",
    threshold: "Holds if every step up makes the game longer by more than chance; partly if some do.",
    unit: Unit::Plain,
    label: "turns, both players",
    marks: &[],
};

impl Claims<'_> {
    pub(super) fn twenty_to_thirty(&self) -> Result<Claim> {
        let mean =
            |level| Ok((level, self.play(&self.variant, [level; 2], false)?.as_ref().and_then(Tally::moves_mean)));
        let means: Vec<(&str, Option<Estimate>)> = self.levels().into_iter().map(mean).collect::<Result<_>>()?;
        let units = [("moves of both players", 1.0), ("moves of one player", 0.5)].map(|(unit, share)| {
            means
                .iter()
                .map(|&(level, mean)| Evidence::new(unit, level, mean.map(|mean| mean.times(share))))
                .collect_vec()
        });
        let [least, most] = [0, 1].map(|end| TWENTY_TO_THIRTY.marks[end]);
        let within = |evidence: &Evidence| evidence.estimate.map(|mean| (least..=most).contains(&mean.value));
        let [both, one] = units.each_ref().map(|unit| Verdict::from_tests(unit.iter().map(within)));
        let verdict = if both == Verdict::DoesNotHold || one == Verdict::Holds { one } else { both };
        Ok(Claim { test: &TWENTY_TO_THIRTY, evidence: units.concat(), verdict })
    }

    pub(super) fn bigger_is_longer(&self) -> Result<Claim> {
        let board = self.variant.game::<Puluc>().board();
        let (mut evidence, mut tests) = (Vec::new(), Vec::new());
        for (option, now, step) in [("track", board.track, 2), ("pieces", board.pieces, 1)] {
            let values = (-2..=2).map(|steps| i16::from(now) + steps * step);
            let mut means = Vec::new();
            // A value out of the option's range is passed over.
            for (value, variant) in
                values.filter_map(|value| Some((value, self.variant.clone().with(option, &value.to_string()).ok()?)))
            {
                let mean = self.play(&variant, ["careful"; 2], false)?.as_ref().and_then(Tally::turns_mean);
                evidence.push(Evidence::new(
                    format!("by {option}"),
                    crate::text::counted(value, if step == 2 { "space" } else { "piece" }),
                    mean,
                ));
                means.push(mean);
            }
            tests.extend(means.into_iter().tuple_windows().map(|(smaller, larger)| exceeds(larger, smaller)));
        }
        Ok(Claim { test: &BIGGER_IS_LONGER, evidence, verdict: Verdict::from_tests(tests) })
    }
}
