//! The few charts that a run draws unasked: those that make a point.

use itertools::Itertools;

use super::catalogue::Kind;
use super::layout::{Gallery, MAX_ROWS};
use super::quantity::Quantity;
use crate::chart::Chart;
use crate::engine::Measure;
use crate::experiment::Axis;
use crate::findings::{Lead, Subject, unlike_turns};
use crate::study::{Family, Figure, Results};

const MAX_CHARTS: usize = 10;
const MAX_LEADING_CHARTS: usize = 4;

/// A run's charts, in the order in which the report shows them.
pub struct RunCharts {
    pub charts: Vec<Chart>,
    /// How many of the first carry the run's headlines.
    pub leading: usize,
}

pub fn of_run(results: &Results, lead: &Lead) -> RunCharts {
    let gallery = Gallery::new(results);
    let kinds = if results.experiment.swept().is_empty() { gallery.of_one_variant() } else { gallery.of_sweep() };
    let carries = |subject: Subject, kind: &Kind| match (subject, *kind) {
        (Subject::Effect(axis, figure), kind) => kind == Kind::Along(Quantity::of_figure(figure), axis),
        (Subject::FairHandicap, kind) => kind == Kind::Along(Quantity::WinRate, results.experiment.handicap_axis()),
        (Subject::Matchup, Kind::Along(Quantity::WinRate, _) | Kind::Matchups | Kind::Policies)
        | (Subject::TheGame, Kind::Lengths) => true,
        _ => false,
    };
    let carrying =
        lead.headlines.iter().filter_map(|headline| kinds.iter().find(|kind| carries(headline.subject, kind)));
    let leading = carrying.unique_by(|&&kind| gallery.name(kind)).take(MAX_LEADING_CHARTS).collect_vec();
    let in_order = leading.iter().copied().chain(&kinds).unique_by(|&&kind| gallery.name(kind));
    RunCharts { charts: in_order.take(MAX_CHARTS).map(|&kind| gallery.chart(kind)).collect(), leading: leading.len() }
}

impl Gallery<'_> {
    /// What each option changes. That it leaves the length or who wins unchanged is a point too, and comes last.
    fn of_sweep(&self) -> Vec<Kind> {
        let results = self.view.results;
        let experiment = self.experiment();
        let families = experiment.swept().into_iter().flat_map(|axis| unlike_turns::families_to_tell(results, axis));
        let (changed, unchanged): (Vec<_>, Vec<_>) = families.partition(|family| family.has_effect());
        let along = |families: &[&Family], is_of_tension: bool| {
            let wanted = families.iter().filter(|family| family.figure.is_of_tension() == is_of_tension);
            wanted.map(|family| Kind::Along(Quantity::of_figure(family.figure), family.axis)).collect_vec()
        };

        let mut kinds = along(&changed, false);
        kinds.push(Kind::Along(Quantity::WinRate, experiment.handicap_axis()));
        if self.track_and_pieces().is_some() {
            kinds.extend([Quantity::TURNS, Quantity::FIRST_WIN_RATE].map(|quantity| Kind::HeatMap(quantity, 0)));
        }
        kinds.extend(along(&changed, true));
        if unlike_turns::length_figure(results, &(0..experiment.cell_count()).collect_vec()) == Figure::TURNS {
            kinds.extend(self.lengths_if_any());
        }
        kinds.extend(self.has_many_matchups().then_some(Kind::Matchups));
        kinds.extend(along(&unchanged, false));
        kinds.retain(|&kind| match kind {
            Kind::Along(quantity, axis) => self.has_figures_along(quantity, axis),
            _ => true,
        });
        kinds
    }

    /// How the policies differ, and what happens within the games.
    fn of_one_variant(&self) -> Vec<Kind> {
        let experiment = self.experiment();
        let has_pairs = experiment.pair_count() > 1;
        let mut kinds = Vec::from_iter(self.lengths_if_any());
        if self.has_many_matchups() {
            kinds.push(Kind::Matchups);
            let has_equal_pairs = experiment.featured_pairs(MAX_ROWS).len() > 1;
            kinds.extend(has_equal_pairs.then_some(Kind::ByPair(Quantity::FIRST_WIN_RATE)));
        } else if has_pairs {
            kinds.push(Kind::Policies);
        }
        kinds.extend(has_pairs.then_some(Kind::ByPair(Quantity::TURNS)));
        kinds.push(Kind::Throws);

        // A measure without classes has one bar for each pair of policies.
        let has_bars = |measure: &&Measure| has_pairs || !measure.by.is_empty();
        let of_drama = Measure::of_drama(experiment.kind).into_iter().filter(|_| experiment.extras.drama);
        let of_detail = Measure::all(experiment.kind).into_iter().filter(|_| experiment.extras.detail);
        let of_detail = of_detail.filter(has_bars).sorted_by_key(|measure| measure.by.is_empty());
        kinds.extend(of_drama.filter(has_bars).map(Kind::Drama).interleave(of_detail.map(Kind::Detail)));
        kinds
    }

    fn lengths_if_any(&self) -> Option<Kind> {
        (self.view.tally(self.experiment().main_cell()).finished() > 0).then_some(Kind::Lengths)
    }

    /// Whether a chart would have more than one bar or point.
    fn has_figures_along(&self, quantity: Quantity, axis: Axis) -> bool {
        if quantity == Quantity::WinRate && !self.has_win_rates_along(axis) {
            return false;
        }
        let topic = self.topic(quantity);
        let cells = topic.cells(&topic.values(axis, usize::MAX));
        cells.into_iter().filter_map(|index| topic.datum(index)).count() > 1
    }
}
