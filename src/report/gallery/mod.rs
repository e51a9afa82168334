//! Which charts there are, and what goes into each.
//!
//! [`of_run`] lists the charts of a run. Each is made by a method of `Gallery`, in the file for its kind: `sweeps.rs`,
//! `differences.rs`, `policies.rs` or `cells.rs`. The charts of the other commands are in `answers.rs`.

mod cells;
mod claims;
mod differences;
mod facet;
mod layout;
mod odds;
mod policies;
mod request;
mod sweeps;
mod swings;

pub use claims::of_claim;
pub use odds::{Counted, of_odds};
pub use request::on_request;
pub use swings::of_swings;

use self::layout::Gallery;
use super::Chart;
use super::findings::{Lead, Subject};
use crate::engine::Measure;
use crate::study::{Figure, Results};

const MAIN_FIGURES: [Figure; 2] = [Figure::FIRST_WIN_RATE, Figure::TURNS];
const MAX_LEADING_CHARTS: usize = 4;

/// The places among a run's `charts` of those that carry its headlines, in their order.
pub fn leading(results: &Results, lead: &Lead, charts: &[Chart]) -> Vec<usize> {
    let names = lead.headlines.iter().filter_map(|headline| match headline.subject {
        Subject::Effect(axis, figure) => Some(sweeps::name_along(&results.experiment, axis, figure)),
        Subject::Matchup => charts
            .iter()
            .map(|chart| chart.name.clone())
            .find(|name| name.starts_with("skill-by-") || name == "matchups"),
        Subject::TheGame => Some("lengths".to_owned()),
        Subject::NoEffect => None,
    });
    names.filter_map(|name| charts.iter().position(|chart| chart.name == name)).take(MAX_LEADING_CHARTS).collect()
}

/// The charts that suit what a run varies, in the order in which the report shows them.
pub fn of_run(results: &Results) -> Vec<Chart> {
    let gallery = Gallery::new(results);
    let experiment = &results.experiment;
    let swept = experiment.swept();
    let mut charts = Vec::new();

    // The figures themselves.
    if swept.is_empty() {
        for figure in MAIN_FIGURES {
            charts.push(gallery.by_pair(figure));
        }
    }
    for &axis in &swept {
        for family in results.families_along(axis) {
            charts.push(gallery.along(axis, family.figure));
        }
    }
    for figure in MAIN_FIGURES {
        charts.append(&mut gallery.track_by_pieces(figure));
    }

    // What a change of rule does to them.
    for family in &results.families {
        charts.push(gallery.of_figure(family.figure, gallery.differences(family)));
    }

    // How the policies fare against each other.
    for &axis in &swept {
        if let Some(chart) = gallery.skill_along(axis) {
            charts.push(chart);
        }
    }
    if let Some(chart) = gallery.first_win_rates_by_policy() {
        charts.push(chart);
    }
    if let Some(chart) = gallery.matchups() {
        charts.push(chart);
    }

    // What happens within the games.
    charts.push(gallery.lengths());
    charts.push(gallery.throws());
    if experiment.extras.detail {
        for measure in Measure::all(experiment.kind) {
            charts.push(gallery.detail(measure));
        }
    }
    if experiment.extras.drama {
        for measure in Measure::of_drama(experiment.kind) {
            charts.push(gallery.drama(measure));
        }
    }
    charts
}
