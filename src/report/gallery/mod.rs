//! Which charts there are, and what goes into each.

mod answers;
mod cells;
mod differences;
mod layout;
mod sweeps;

pub use answers::{of_claim, of_odds, of_win_chances};
pub use sweeps::on_request;

use self::layout::Gallery;
use super::Chart;
use crate::engine::Measure;
use crate::study::{Figure, Results};

/// The charts that suit what a run varies.
pub fn of_run(results: &Results) -> Vec<Chart> {
    let (gallery, experiment) = (Gallery::new(results), &results.experiment);
    let (swept, mut charts) = (experiment.swept(), Vec::new());
    if swept.is_empty() {
        charts.extend([Figure::FIRST_WIN_RATE, Figure::TURNS].map(|figure| gallery.by_pair(figure)));
    }
    for &axis in &swept {
        charts.extend(results.families_along(axis).map(|family| gallery.along(axis, family.figure)));
    }
    charts
        .extend([Figure::FIRST_WIN_RATE, Figure::TURNS].into_iter().flat_map(|figure| gallery.track_by_pieces(figure)));
    charts.extend(results.families.iter().map(|family| gallery.differences(family)));
    charts.extend(swept.iter().filter_map(|&axis| gallery.skill_along(axis)));
    charts
        .extend(gallery.cross_table().into_iter().chain(gallery.ladder()).chain([gallery.lengths(), gallery.throws()]));
    if experiment.extras.detail {
        charts.extend(Measure::all(experiment.kind).into_iter().map(|measure| gallery.detail(measure)));
    }
    charts
}
