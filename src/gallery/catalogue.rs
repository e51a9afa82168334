//! The charts that suit a run, and their names.

use super::facet::{Facet, SEATS};
use super::layout::Gallery;
use crate::chart::Chart;
use crate::engine::Measure;
use crate::experiment::Axis;
use crate::study::Figure;

const MAIN_FIGURES: [Figure; 2] = [Figure::FIRST_WIN_RATE, Figure::TURNS];
/// The most pairs of policies that get a heat map of each figure.
const MAX_HEAT_MAPS: usize = 2;

/// One chart of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChartKind {
    ByPair(Figure),
    Along(Figure, Axis),
    /// Along the first axis, with a line or a group for each value of the second.
    AlongAndBy(Figure, Axis, Axis),
    Differences(Figure, Axis),
    /// Over track length and piece count, for the featured pair at this place among them. The main pair is first.
    HeatMap(Figure, usize),
    Policies,
    Matchups,
    Lengths,
    Throws,
    Detail(&'static Measure),
    Drama(&'static Measure),
}

impl Gallery<'_> {
    /// The charts that suit what the run varies.
    pub(super) fn catalogue(&self) -> Vec<ChartKind> {
        let experiment = self.experiment();
        let swept = experiment.swept();
        let families = || self.view.results.families.iter().filter(|family| swept.contains(&family.axis));
        let mut kinds = Vec::new();

        // The figures themselves, and what a change of rule does to them.
        if swept.is_empty() {
            kinds.extend(MAIN_FIGURES.map(ChartKind::ByPair));
        }
        kinds.extend(families().map(|family| ChartKind::Along(family.figure, family.axis)));
        if self.track_and_pieces().is_some() {
            let maps = experiment.featured_pairs(MAX_HEAT_MAPS).len();
            for figure in MAIN_FIGURES {
                kinds.extend((0..maps).map(|map| ChartKind::HeatMap(figure, map)));
            }
        }
        kinds.extend(families().map(|family| ChartKind::Differences(family.figure, family.axis)));

        // How the policies fare against each other.
        let skill_axes = swept.iter().filter(|&&axis| self.has_win_rates_along(axis));
        kinds.extend(skill_axes.map(|&axis| ChartKind::Along(Figure::SKILL, axis)));
        if experiment.pair_count() > 1 {
            kinds.push(ChartKind::Policies);
        }
        if self.has_many_matchups() {
            kinds.push(ChartKind::Matchups);
        }

        // What happens within the games.
        kinds.extend([ChartKind::Lengths, ChartKind::Throws]);
        if experiment.extras.detail {
            kinds.extend(Measure::all(experiment.kind).into_iter().map(ChartKind::Detail));
        }
        if experiment.extras.drama {
            kinds.extend(Measure::of_drama(experiment.kind).into_iter().map(ChartKind::Drama));
        }
        kinds
    }

    pub(super) fn has_many_matchups(&self) -> bool {
        // A matchup fills two cells of the table, one from each policy's side.
        self.experiment().reference_cells().filter(|&index| self.view.has_matchup(index)).count() > 2
    }

    /// Whether some matchup of the reference variant can be followed along an axis.
    pub(super) fn has_win_rates_along(&self, axis: Axis) -> bool {
        let experiment = self.experiment();
        let Some(&pair) = self.view.pairs_with_matchups().first() else { return false };
        let cells = Facet::of(experiment, axis).cells(experiment, experiment.reference() + pair);
        !SEATS.contains(&axis) && cells.into_iter().filter(|&index| self.view.has_matchup(index)).count() > 1
    }

    pub(super) fn track_and_pieces(&self) -> Option<[Axis; 2]> {
        let varied = |name| self.experiment().axis_named(name).ok().filter(|&axis| self.experiment().len(axis) > 1);
        Some([varied("track")?, varied("pieces")?])
    }

    /// The name of a chart's files, without their extensions.
    pub(super) fn name(&self, kind: ChartKind) -> String {
        let column = |axis| self.experiment().name(axis);
        let name = match kind {
            ChartKind::ByPair(figure) => self.name_of(figure).to_owned(),
            ChartKind::Along(figure, axis) => format!("{}-by-{}", self.name_of(figure), column(axis)),
            ChartKind::AlongAndBy(figure, axis, other) => {
                format!("{}-by-{}-and-{}", self.name_of(figure), column(axis), column(other))
            }
            ChartKind::Differences(figure, axis) => {
                format!("difference-in-{}-by-{}", self.name_of(figure), column(axis))
            }
            ChartKind::HeatMap(figure, place) => format!("{}-heat-map-{}", self.name_of(figure), place + 1),
            ChartKind::Policies => "policies".to_owned(),
            ChartKind::Matchups => "matchups".to_owned(),
            ChartKind::Lengths => "lengths".to_owned(),
            ChartKind::Throws => "throws".to_owned(),
            ChartKind::Detail(measure) => format!("detail-{}", measure.name),
            ChartKind::Drama(measure) => format!("drama-{}", measure.name),
        };
        name.replace('_', "-")
    }

    /// A figure as the names of charts have it. Only the win rate of fitted players is called skill.
    pub(super) fn name_of(&self, figure: Figure) -> &'static str {
        if figure == Figure::SKILL && !self.view.has_fair_matchup() { "win_rate" } else { figure.name }
    }

    pub(super) fn chart(&self, kind: ChartKind) -> Chart {
        let mut chart = match kind {
            ChartKind::ByPair(figure) => self.topic(figure).by_pair(),
            ChartKind::Along(figure, axis) => self.topic(figure).along(axis),
            ChartKind::AlongAndBy(figure, axis, other) => self.topic(figure).along_and_by(axis, other),
            ChartKind::Differences(figure, axis) => self.topic(figure).differences(axis),
            ChartKind::HeatMap(figure, place) => {
                let experiment = self.experiment();
                let [track, pieces] = self.track_and_pieces().expect("the catalogue lists it only for such a run");
                let mut topic = self.topic(figure);
                topic.base = experiment.reference() + topic.pairs[place];
                topic.heat_map(pieces, track)
            }
            ChartKind::Policies => self.topic(Figure::FIRST_WIN_RATE).policies(),
            ChartKind::Matchups => self.topic(Figure::SKILL).matchups(),
            ChartKind::Lengths => self.topic(Figure::TURNS).lengths(),
            ChartKind::Throws => self.topic(Figure::TURNS).throws(),
            ChartKind::Detail(measure) | ChartKind::Drama(measure) => {
                let topic = self.topic(Figure::of_measure(measure));
                match self.coloured_axis() {
                    _ if !measure.by.is_empty() => topic.classes(measure),
                    Some(axis) => topic.along(axis),
                    None => topic.by_pair(),
                }
            }
        };
        chart.name = self.name(kind);
        chart
    }
}
