//! Which charts there are, and what goes into each.
//!
//! `catalogue.rs` names the charts of a run. A [`Gallery`] makes each with a method in the file for its kind:
//! `sweeps.rs`, `differences.rs`, `tables.rs` or `distributions.rs`. `headlines.rs` and `captions.rs` find the words.
//! The charts of the other commands are in `claims.rs`, `odds.rs` and `swings.rs`.

mod captions;
mod catalogue;
mod claims;
mod differences;
mod distributions;
mod facet;
mod headlines;
mod labels;
mod layout;
mod odds;
mod quantity;
mod request;
mod sweeps;
mod swings;
mod tables;
#[cfg(test)]
mod tests;
mod view;
mod wording;

use self::catalogue::Kind;
pub use self::claims::of_claim;
pub use self::layout::Gallery;
pub use self::odds::{Counted, of_odds, thrown};
use self::quantity::Quantity;
pub use self::request::Wishes;
pub use self::swings::of_swings;
use super::Chart;
use super::findings::{Lead, Subject};
use crate::study::Results;

const MAX_LEADING_CHARTS: usize = 4;

/// The charts that suit what a run varies, in the order in which the report shows them.
pub struct Exhibition {
    pub charts: Vec<Chart>,
    /// How many of the first carry the run's headlines.
    pub leading: usize,
}

pub fn of_run(results: &Results, lead: &Lead) -> Exhibition {
    let gallery = Gallery::new(results);
    let kinds = gallery.catalogue();
    let carries = |subject: Subject, kind: &Kind| match (subject, *kind) {
        (Subject::Effect(axis, figure), kind) => kind == Kind::Along(Quantity::Figure(figure), axis),
        (Subject::FairHandicap, kind) => kind == Kind::Along(Quantity::WinRate, results.experiment.handicap_axis()),
        (Subject::Matchup, Kind::Along(Quantity::WinRate, _) | Kind::Matchups) | (Subject::TheGame, Kind::Lengths) => {
            true
        }
        _ => false,
    };
    let carrying =
        lead.headlines.iter().filter_map(|headline| kinds.iter().find(|kind| carries(headline.subject, kind)));
    let mut leading = Vec::new();
    for kind in carrying {
        if leading.len() < MAX_LEADING_CHARTS && !leading.contains(&kind) {
            leading.push(kind);
        }
    }
    let others = kinds.iter().filter(|kind| !leading.contains(kind));
    let charts = leading.iter().copied().chain(others).map(|&kind| gallery.chart(kind)).collect();
    Exhibition { charts, leading: leading.len() }
}
