//! One value to draw, and the footnotes that it may need.

use crate::stats::Estimate;

/// The footnote of a chart in which some value is flagged.
const UNFINISHED_NOTE: &str = "* Some games went unfinished: they are won by neither side, and left out of lengths.";
/// The footnote of a chart in which some sampled value has no interval.
const TOO_FEW_GAMES_NOTE: &str = "† Too few games to give a 95% interval; the true figure may be far from this one.";

/// One value to draw.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    pub estimate: Estimate,
    /// Whether some of the games behind the estimate went unfinished.
    pub flagged: bool,
}

impl From<Estimate> for Datum {
    fn from(estimate: Estimate) -> Self {
        Self { estimate, flagged: false }
    }
}

impl Datum {
    /// The signs that refer to the [`footnotes`] of this value, if it has any.
    pub(super) fn footnote_mark(self) -> &'static str {
        match (self.flagged, self.estimate.has_too_few_games) {
            (true, true) => "*†",
            (true, false) => "*",
            (false, true) => "†",
            (false, false) => "",
        }
    }

    pub(super) fn has_interval(self) -> bool {
        self.estimate.interval.is_some()
    }
}

/// What the marks on some values mean.
pub fn footnotes(data: impl Iterator<Item = Datum>) -> Vec<String> {
    let data = Vec::from_iter(data);
    let mut notes = Vec::new();
    if data.iter().any(|datum| datum.flagged) {
        notes.push(UNFINISHED_NOTE.to_owned());
    }
    if data.iter().any(|datum| datum.estimate.has_too_few_games) {
        notes.push(TOO_FEW_GAMES_NOTE.to_owned());
    }
    notes
}
