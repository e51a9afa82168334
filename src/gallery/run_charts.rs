//! The few charts that a run draws unasked: those that make a point.

use itertools::Itertools;

use super::catalogue::ChartKind;
use super::facet::Facet;
use super::layout::{Gallery, MAX_ROWS};
use crate::chart::Chart;
use crate::engine::Measure;
use crate::experiment::Axis;
use crate::findings::{HeadlineSubject, Lead, unlike_turns};
use crate::order::Order;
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
    let carries = |subject: HeadlineSubject, &kind: &ChartKind| match subject {
        HeadlineSubject::Effect(axis, figure) => kind == ChartKind::Along(figure, axis),
        HeadlineSubject::FairHandicap => kind == ChartKind::Along(Figure::SKILL, results.experiment.handicap_axis()),
        HeadlineSubject::Matchup => match kind {
            ChartKind::Along(figure, _) => figure == Figure::SKILL,
            _ => kind == ChartKind::Matchups || kind == ChartKind::Policies,
        },
        HeadlineSubject::TheGame => kind == ChartKind::Lengths,
        HeadlineSubject::NoEffect | HeadlineSubject::Unfinished => false,
    };
    let carrying =
        lead.headlines.iter().filter_map(|headline| kinds.iter().find(|kind| carries(headline.subject, kind)));
    let leading = carrying.unique_by(|&&kind| gallery.name(kind)).take(MAX_LEADING_CHARTS).collect_vec();
    let in_order = leading.iter().copied().chain(&kinds).unique_by(|&&kind| gallery.name(kind));
    RunCharts { charts: in_order.take(MAX_CHARTS).map(|&kind| gallery.chart(kind)).collect(), leading: leading.len() }
}

impl Gallery<'_> {
    /// What each option changes. That it leaves the length or who wins unchanged is a point too, and comes last.
    fn of_sweep(&self) -> Vec<ChartKind> {
        let results = self.view.results;
        let experiment = self.experiment();
        let families = experiment.swept().into_iter().flat_map(|axis| unlike_turns::families_to_tell(results, axis));
        let (changed, unchanged): (Vec<_>, Vec<_>) = families.partition(|family| family.has_effect());
        let along = |families: &[&Family], is_of_tension: bool| {
            let wanted = families.iter().filter(|family| family.figure.is_of_tension() == is_of_tension);
            wanted.map(|family| ChartKind::Along(family.figure, family.axis)).collect_vec()
        };

        let mut kinds = along(&changed, false);
        kinds.push(ChartKind::Along(Figure::SKILL, experiment.handicap_axis()));
        if self.track_and_pieces().is_some() {
            kinds.extend([Figure::TURNS, Figure::FIRST_WIN_RATE].map(|figure| ChartKind::HeatMap(figure, 0)));
        }
        kinds.extend(along(&changed, true));
        if unlike_turns::range_of_throws(&results.tallies).is_none() {
            kinds.extend(self.lengths_if_any());
        }
        kinds.extend(self.has_many_matchups().then_some(ChartKind::Matchups));
        kinds.extend(along(&unchanged, false));
        kinds.retain(|&kind| match kind {
            ChartKind::Along(figure, axis) => self.has_figures_along(figure, axis),
            _ => true,
        });
        kinds
    }

    /// How the policies differ, and what happens within the games.
    fn of_one_variant(&self) -> Vec<ChartKind> {
        let experiment = self.experiment();
        let has_pairs = experiment.pair_count() > 1;
        let mut kinds = Vec::from_iter(self.lengths_if_any());
        if self.has_many_matchups() {
            kinds.push(ChartKind::Matchups);
            let has_equal_pairs = experiment.featured_pairs(MAX_ROWS).len() > 1;
            kinds.extend(has_equal_pairs.then_some(ChartKind::ByPair(Figure::FIRST_WIN_RATE)));
        } else if has_pairs {
            kinds.push(ChartKind::Policies);
        }
        kinds.extend(has_pairs.then_some(ChartKind::ByPair(Figure::TURNS)));
        kinds.push(ChartKind::Throws);

        // A measure without classes has one bar for each pair of policies.
        let has_bars = |measure: &&Measure| has_pairs || !measure.by.is_empty();
        let of_drama = Measure::of_drama(experiment.kind).into_iter().filter(|_| experiment.extras.drama);
        let of_detail = Measure::all(experiment.kind).into_iter().filter(|_| experiment.extras.detail);
        let of_detail = of_detail.filter(has_bars).in_order_of(|measure| measure.by.is_empty()).into_iter();
        kinds.extend(of_drama.filter(has_bars).map(ChartKind::Drama).interleave(of_detail.map(ChartKind::Detail)));
        kinds
    }

    fn lengths_if_any(&self) -> Option<ChartKind> {
        (self.view.tally(self.experiment().main_cell()).finished() > 0).then_some(ChartKind::Lengths)
    }

    /// Whether a chart would have more than one bar or point.
    fn has_figures_along(&self, figure: Figure, axis: Axis) -> bool {
        if figure == Figure::SKILL && !self.has_win_rates_along(axis) {
            return false;
        }
        let topic = self.topic(figure);
        let cells = topic.cells(&Facet::of(self.experiment(), axis));
        cells.into_iter().filter_map(|index| topic.datum(index)).count() > 1
    }
}
