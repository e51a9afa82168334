//! What players say about Puluc, and how each claim is judged.

use crate::stats::Unit;
use crate::study::claims::{ClaimKind, MAX_CLAIMED_MOVES, MIN_CLAIMED_MOVES, SKILLED_WIN_RATE};

/// The sentence for the one figure that is an aside, which takes the place of `{}`.
pub const ASIDE: &str = "A player who avoids stopping two away wins {} of games against one who seeks it.";

/// What is claimed, and how it is judged.
pub struct ClaimWords {
    pub statement: &'static str,
    pub measure: &'static str,
    pub threshold: &'static str,
    pub unit: Unit,
    /// What the figures count, for the axis of a chart.
    pub label: &'static str,
    /// The thresholds, which a chart draws as lines.
    pub marks: &'static [f64],
    /// The options of which the variant's own value plays no part, since the test sets them itself.
    pub overrides: &'static [&'static str],
}

pub fn words(kind: ClaimKind) -> ClaimWords {
    match kind {
        ClaimKind::Odds => ClaimWords {
            statement: "The throws 1 to 5 have odds 1/4, 3/8, 1/4, 1/16 and 1/16.",
            measure: "The exact odds of each throw, from every way that the sticks can fall.",
            threshold: "Holds if all five are exactly as claimed; partly if each is within 2 percentage points.",
            unit: Unit::Percent,
            label: "share of throws",
            marks: &[],
            overrides: &[],
        },
        ClaimKind::Luck => ClaimWords {
            statement: "In the end it is all luck.",
            measure: "The win rate of the best policy at hand against random play, taking turns to go first: \
                      in the whole game, and from the end games that it reaches against itself, in which each side has at most \
                      two pieces and can still move. Only some games reach one, so that figure rests on fewer games.",
            threshold: "Holds if skill wins under 60% of whole games; partly if that is so only in end games.",
            unit: Unit::Percent,
            label: "games won against random play",
            marks: &[0.5, SKILLED_WIN_RATE],
            overrides: &[],
        },
        ClaimKind::GoingFirst => ClaimWords {
            statement: "Going first helps.",
            measure: "The first player's win rate when both sides play alike. Under best play it is exact.",
            threshold: "Holds if the whole interval is above 50% at every level of play; partly if at some.",
            unit: Unit::Percent,
            label: "games won by the first player",
            marks: &[0.5],
            overrides: &[],
        },
        ClaimKind::TwentyToThirty => ClaimWords {
            statement: "A game takes 20 to 30 moves.",
            measure: "The mean moves in a game when both sides play alike, counted for both players and for one.",
            threshold: "Holds if, in one of the two units, the mean is from 20 to 30 at every level of play; partly if at some level.",
            unit: Unit::Plain,
            label: "moves a game",
            marks: &[MIN_CLAIMED_MOVES, MAX_CLAIMED_MOVES],
            overrides: &[],
        },
        ClaimKind::BiggerIsLonger => ClaimWords {
            statement: "More spaces or more pieces make the game longer.",
            measure: "The mean turns with the expert on both sides, from four spaces fewer to four more, and from two pieces fewer to two more.",
            threshold: "Holds if every step up makes the game longer by more than chance; partly if some do.",
            unit: Unit::Plain,
            label: "turns, both players",
            marks: &[],
            overrides: &[],
        },
        ClaimKind::TwoAway => ClaimWords {
            statement: "Stopping two spaces from an enemy is the worst place to stop.",
            measure: "How often a piece is captured on the next turn under random play, by its distance from the nearest oncoming enemy; \
                      and the win rate of not-two-away against two-away, taking turns to go first.",
            threshold: "Holds if the rate at 2 is above every other by more than chance and not-two-away wins more than half; partly if one is so.",
            unit: Unit::Percent,
            label: "share of pieces, or of games",
            marks: &[],
            overrides: &[],
        },
        ClaimKind::NailBiting => ClaimWords {
            statement: "Rule 8 gives more nail-biters than rule 8.1: prisoners must be carried right up to the enemy's doorstep.",
            measure: "Of the stacks with prisoners that stand 1, 2 or 3 spaces from scoring, the share that are captured before they score. \
                      Under rule 8.1 the captor walks home. This does not count close finishes, which run --detail calls nail_biters.",
            threshold: "Holds if rule 8 loses more, by more than chance, at each distance under both random play and the best at hand; \
                        partly if in some of those cases.",
            unit: Unit::Percent,
            label: "stacks with prisoners lost",
            marks: &[],
            overrides: &["rule"],
        },
        ClaimKind::Jousting => ClaimWords {
            statement: "The end game turns into jousting: pieces miss each other and come round again.",
            measure: "Of the moves that either capture or take a free piece past the end of the track, the share that go past, \
                      between experts. The end game has at most two pieces a side.",
            threshold: "Holds if in the end game the share is above a half and above the share before it; partly if one is so.",
            unit: Unit::Percent,
            label: "laps, as a share of laps and captures",
            marks: &[0.5],
            overrides: &[],
        },
    }
}
