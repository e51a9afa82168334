//! The charts that suit a run, and their names.

use super::facet::{Facet, SEATS};
use super::layout::Gallery;
use super::quantity::Quantity;
use crate::chart::Chart;
use crate::engine::Measure;
use crate::experiment::Axis;

const MAIN_QUANTITIES: [Quantity; 2] = [Quantity::FIRST_WIN_RATE, Quantity::TURNS];
/// The most pairs of policies that get a heat map of each quantity.
const MAX_HEAT_MAPS: usize = 2;

/// One chart of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChartKind {
    ByPair(Quantity),
    Along(Quantity, Axis),
    /// Along the first axis, with a line or a group for each value of the second.
    AlongAndBy(Quantity, Axis, Axis),
    Differences(Quantity, Axis),
    /// Over track length and piece count, for the featured pair at this place among them. The main pair is first.
    HeatMap(Quantity, usize),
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
            kinds.extend(MAIN_QUANTITIES.map(ChartKind::ByPair));
        }
        kinds.extend(families().map(|family| ChartKind::Along(Quantity::Figure(family.figure), family.axis)));
        if self.track_and_pieces().is_some() {
            let maps = experiment.featured_pairs(MAX_HEAT_MAPS).len();
            kinds.extend(
                MAIN_QUANTITIES
                    .iter()
                    .flat_map(|&quantity| (0..maps).map(move |map| ChartKind::HeatMap(quantity, map))),
            );
        }
        kinds.extend(families().map(|family| ChartKind::Differences(Quantity::Figure(family.figure), family.axis)));

        // How the policies fare against each other.
        let skill_axes = swept.iter().filter(|&&axis| self.has_win_rates_along(axis));
        kinds.extend(skill_axes.map(|&axis| ChartKind::Along(Quantity::WIN_RATE, axis)));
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
            ChartKind::ByPair(quantity) => self.name_of(quantity).to_owned(),
            ChartKind::Along(quantity, axis) => format!("{}-by-{}", self.name_of(quantity), column(axis)),
            ChartKind::AlongAndBy(quantity, axis, other) => {
                format!("{}-by-{}-and-{}", self.name_of(quantity), column(axis), column(other))
            }
            ChartKind::Differences(quantity, axis) => {
                format!("difference-in-{}-by-{}", self.name_of(quantity), column(axis))
            }
            ChartKind::HeatMap(quantity, place) => format!("{}-heat-map-{}", self.name_of(quantity), place + 1),
            ChartKind::Policies => "policies".to_owned(),
            ChartKind::Matchups => "matchups".to_owned(),
            ChartKind::Lengths => "lengths".to_owned(),
            ChartKind::Throws => "throws".to_owned(),
            ChartKind::Detail(measure) => format!("detail-{}", measure.name),
            ChartKind::Drama(measure) => format!("drama-{}", measure.name),
        };
        name.replace('_', "-")
    }

    /// A quantity as the names of charts have it. Only the win rate of fitted players is called skill.
    pub(super) fn name_of(&self, quantity: Quantity) -> &'static str {
        if quantity == Quantity::WIN_RATE && !self.view.has_fair_matchup() { "win_rate" } else { quantity.name() }
    }

    pub(super) fn chart(&self, kind: ChartKind) -> Chart {
        let chart = match kind {
            ChartKind::ByPair(quantity) => self.topic(quantity).by_pair(),
            ChartKind::Along(quantity, axis) => self.topic(quantity).along(axis),
            ChartKind::AlongAndBy(quantity, axis, other) => self.topic(quantity).along_and_by(axis, other),
            ChartKind::Differences(quantity, axis) => self.topic(quantity).differences(axis),
            ChartKind::HeatMap(quantity, place) => {
                let experiment = self.experiment();
                let [track, pieces] = self.track_and_pieces().expect("the catalogue lists it only for such a run");
                let mut topic = self.topic(quantity);
                topic.base = experiment.reference() + topic.pairs[place];
                topic.heat_map(pieces, track)
            }
            ChartKind::Policies => self.topic(Quantity::FIRST_WIN_RATE).policies(),
            ChartKind::Matchups => self.topic(Quantity::WIN_RATE).matchups(),
            ChartKind::Lengths => self.topic(Quantity::TURNS).lengths(),
            ChartKind::Throws => self.topic(Quantity::TURNS).throws(),
            ChartKind::Detail(measure) | ChartKind::Drama(measure) => {
                let topic = self.topic(Quantity::of_measure(measure));
                match self.coloured_axis() {
                    _ if !measure.by.is_empty() => topic.classes(measure),
                    Some(axis) => topic.along(axis),
                    None => topic.by_pair(),
                }
            }
        };
        Chart { name: self.name(kind), ..chart }
    }
}
