//! Charts of how the policies fare against each other.

use itertools::Itertools;

use super::facet::{Facet, SEATS};
use super::layout::{Gallery, gauge_of, showing_at_most};
use crate::experiment::Axis;
use crate::report::Chart;
use crate::report::chart::{Body, Datum, Gauge, Heat, Mark, Panel, Plot, Row, Rows, Series};
use crate::study::{Figure, Matchup};

/// The most rows, and the most columns, in a table of policies.
const MAX_POLICIES: usize = 12;
const MAX_PANELS: usize = 6;

impl Gallery<'_> {
    /// How the stronger policies fare against the weaker, if the run has matchups.
    pub fn skill_along(&self, axis: Axis) -> Option<Chart> {
        let experiment = self.experiment;
        let Some(spec) = experiment.numeric_spec(axis) else { return self.skill_as_rows(axis) };
        // Each panel is one pair of policies, so colour is left to show only rules.
        let colours = if self.colours_show_policies() { Facet::none() } else { self.colours.clone() };

        let matchups = experiment.reference_cells().filter_map(|index| self.results.matchup(index));
        let is_level = !experiment.cell(self.reference).variant.has_opening();
        // With a handicap the winner need not be the stronger. Along the handicap, one order of a pair says it all.
        let is_shown = |matchup: &Matchup| match experiment.with_policies_swapped(matchup.index) {
            _ if is_level => matchup.win_rate.value >= 0.5,
            Some(swapped) if axis == experiment.handicap_axis() => matchup.index < swapped,
            _ => true,
        };
        let points_of_cell = |index| self.points_along(index, axis, |index| self.matchup_datum(index));
        let mut panels = Vec::new();
        let matchups = matchups.filter(is_shown).collect_vec();
        for matchup in matchups.iter().take(MAX_PANELS) {
            panels.push(Panel {
                title: experiment.cell(matchup.index).policies.iter().join(" against "),
                series: self.series(matchup.index, &colours, Mark::Line, points_of_cell),
            });
        }
        let has_a_line = |series: &Series| series.points.iter().filter(|(_, datum)| datum.is_some()).count() > 1;
        if !panels.iter().flat_map(|panel| &panel.series).any(has_a_line) {
            return None;
        }

        let name = format!("skill-by-{}", spec.name);
        let (title, across) = if axis == experiment.handicap_axis() {
            let title = "how often one policy beats another, by the handicap that it gives";
            (title.to_owned(), "pieces that the first-named policy gives, or below 0 is given")
        } else if is_level {
            (format!("how often the stronger policy wins, by {}", spec.title), spec.help)
        } else {
            (format!("how often one policy beats another, by {}", spec.title), spec.help)
        };
        let varied = [[axis].as_slice(), &SEATS, &colours.axes].concat();
        let gauge = Gauge::win_rate("games won, over both seatings");
        let plot = Plot { across: across.to_owned(), names: &[], gauge, panels };
        let chart = self.chart_of_matchups(&name, &title, &varied, plot);
        Some(showing_at_most(chart, MAX_PANELS, matchups.len(), "matchups", "matchups.csv"))
    }

    /// A heading for each matchup, with the reference variant's winner first, and a row for each value of the axis.
    fn skill_as_rows(&self, axis: Axis) -> Option<Chart> {
        let experiment = self.experiment;
        let distinct = self.results.distinct_matchups();
        let values = self.values_of(axis);
        let mut rows = Vec::new();
        for matchup in distinct.iter().take(MAX_PANELS) {
            let group = experiment.cell(matchup.index).policies.iter().join(" against ");
            for cell in values.cells(experiment, matchup.index) {
                let datum = self.matchup_datum(cell.index);
                rows.push(Row { group: group.clone(), label: cell.label, ink: cell.ink, datum });
            }
        }
        if rows.is_empty() {
            return None;
        }
        let name = format!("skill-by-{}", experiment.name(axis));
        let title = format!("how often one policy beats another, by {}", experiment.title(axis));
        let gauge = Gauge::win_rate("games won by the first-named policy, over both seatings");
        let varied = [[axis].as_slice(), &SEATS].concat();
        let chart = self.chart_of_matchups(&name, &title, &varied, Rows { gauge, rows });
        Some(showing_at_most(chart, MAX_PANELS, distinct.len(), "matchups", "matchups.csv"))
    }

    /// The first player's win rate for each pair of policies, if there is more than one pair.
    pub fn first_win_rates_by_policy(&self) -> Option<Chart> {
        let figure = Figure::FIRST_WIN_RATE;
        let datum_of_cell = |index| self.figure_datum(index, figure);
        let table = self.policy_table("first player", "second player", gauge_of(figure), datum_of_cell);
        if table.cells.len() <= 1 {
            return None;
        }
        let chart = self.chart("policies", "the first player's win rate for each pair of policies", &SEATS, table);
        Some(showing_at_most(chart, MAX_POLICIES, self.most_policies_a_seat(), "policies", "summary.csv"))
    }

    /// The matchups over both seatings, if there is more than one.
    pub fn matchups(&self) -> Option<Chart> {
        let gauge = Gauge::win_rate("games won by the policy, over both seatings");
        let table = self.policy_table("policy", "opponent", gauge, |index| self.matchup_datum(index));
        // A matchup fills two cells of the table, one from each policy's side.
        let filled_cells = table.cells.iter().flatten().count();
        if filled_cells <= 2 {
            return None;
        }
        let chart = self.chart_of_matchups("matchups", "how often each policy beats each other", &SEATS, table);
        Some(showing_at_most(chart, MAX_POLICIES, self.most_policies_a_seat(), "policies", "matchups.csv"))
    }

    fn most_policies_a_seat(&self) -> usize {
        let [first, second] = SEATS.map(|seat| self.experiment.len(seat));
        first.max(second)
    }

    fn chart_of_matchups(&self, name: &str, title: &str, varied: &[Axis], body: impl Body + 'static) -> Chart {
        Chart {
            subtitle: self.experiment.rules_of_matchup(self.reference, varied),
            ..self.chart(name, title, varied, body)
        }
    }

    /// The win rate of a cell's first policy against its second, over both seatings.
    fn matchup_datum(&self, index: usize) -> Option<Datum> {
        let matchup = self.results.matchup(index)?;
        Some(Datum { estimate: matchup.win_rate, flagged: matchup.unfinished > 0 })
    }

    /// The reference variant, with a row for each policy of the first seat and a column for each of the second.
    fn policy_table(
        &self,
        row_title: &str,
        column_title: &str,
        gauge: Gauge,
        datum_of_cell: impl Fn(usize) -> Option<Datum>,
    ) -> Heat {
        let experiment = self.experiment;
        let [first_seat, second_seat] = SEATS;
        let mut rows = Facet::of(experiment, first_seat);
        rows.truncate(MAX_POLICIES);
        let mut columns = Facet::of(experiment, second_seat);
        columns.truncate(MAX_POLICIES);
        let cells = rows.times(&columns).cells(experiment, self.reference);
        Heat {
            gauge,
            titles: [row_title.to_owned(), column_title.to_owned()],
            rows: experiment.values(first_seat).take(MAX_POLICIES).collect(),
            columns: experiment.values(second_seat).take(MAX_POLICIES).collect(),
            cells: cells.iter().map(|cell| datum_of_cell(cell.index)).collect(),
        }
    }
}
