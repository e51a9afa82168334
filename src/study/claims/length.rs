//! The claims about how long a game is.

use itertools::Itertools;

use super::{Claim, ClaimKind, Claims, Evidence, Verdict, exceeds};
use crate::error::Result;
use crate::experiment::Extras;
use crate::games::Rules;
use crate::games::puluc::Puluc;
use crate::study::Figure;
use crate::text::counted;

pub const MIN_CLAIMED_MOVES: f64 = 20.0;
pub const MAX_CLAIMED_MOVES: f64 = 30.0;

/// How many smaller values of each option are tried, and how many larger ones.
const STEPS_EACH_WAY: i16 = 2;

impl Claims<'_> {
    pub(super) fn twenty_to_thirty(&self) -> Result<Claim> {
        let mut of_both_players = Vec::new();
        let mut of_one_player = Vec::new();
        for level in self.levels() {
            let mean = self.play(&self.variant, level, level, Extras::default())?.and_then(|tally| tally.moves_mean());
            of_both_players.push(Evidence::new("moves of both players", level, mean));
            of_one_player.push(Evidence::new("moves of one player", level, mean.map(|mean| mean.times(0.5))));
        }

        // The claim does not say whose moves it counts, so it gets the benefit of either reading.
        let for_both = Verdict::from_tests(of_both_players.iter().map(is_in_claimed_range));
        let for_one = Verdict::from_tests(of_one_player.iter().map(is_in_claimed_range));
        let verdict = for_both.min(for_one);
        Ok(Claim { kind: ClaimKind::TwentyToThirty, evidence: [of_both_players, of_one_player].concat(), verdict })
    }

    pub(super) fn bigger_is_longer(&self) -> Result<Claim> {
        let board = self.variant.game::<Puluc>().board();
        let mut evidence = Vec::new();
        let mut tests = Vec::new();
        for (option, noun, value, step) in [("track", "space", board.track, 2), ("pieces", "piece", board.pieces, 1)] {
            let mut lengths = Vec::new();
            for size in (-STEPS_EACH_WAY..=STEPS_EACH_WAY).map(|steps| i16::from(value) + steps * step) {
                // A size out of the option's range is passed over.
                let Ok(variant) = self.variant.clone().with(option, &size.to_string()) else { continue };
                let mean = self.figure_of_self_play(&variant, "expert", Figure::TURNS)?;
                lengths.push(Evidence::new(format!("by {option}"), counted(size, noun), mean));
            }
            for (smaller, larger) in lengths.iter().tuple_windows() {
                tests.push(exceeds(larger.estimate, smaller.estimate));
            }
            evidence.extend(lengths);
        }
        Ok(Claim { kind: ClaimKind::BiggerIsLonger, evidence, verdict: Verdict::from_tests(tests) })
    }
}

fn is_in_claimed_range(moves: &Evidence) -> Option<bool> {
    let mean = moves.estimate?;
    Some((MIN_CLAIMED_MOVES..=MAX_CLAIMED_MOVES).contains(&mean.value))
}
