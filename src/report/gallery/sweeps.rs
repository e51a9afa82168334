//! Charts of a figure against what the run varies.

use super::facet::Facet;
use super::layout::{Gallery, gauge_of};
use crate::experiment::{Axis, Experiment};
use crate::report::Chart;
use crate::report::chart::{Heat, Ink, Mark, Plot, Rows};
use crate::study::Figure;

const MAX_ROWS: usize = 25;
/// The most pairs of policies that get a heat map of each figure.
const MAX_HEAT_MAPS: usize = 2;

impl Gallery<'_> {
    /// A row for each pair of policies, for a run that varies nothing else.
    pub fn by_pair(&self, figure: Figure) -> Chart {
        let pairs = if self.colours_show_policies() { self.colours.clone() } else { self.pairs(MAX_ROWS) };
        let rows = self.rows(&Facet::none(), &pairs, |index| self.figure_datum(index, figure));
        self.chart(figure.name, figure.title, &pairs.axes, Rows { gauge: gauge_of(figure), rows })
    }

    /// A figure at each value of an axis, with colours and panels for as many other axes as fit.
    pub fn along(&self, axis: Axis, figure: Figure) -> Chart {
        let experiment = self.experiment;
        let mut series = if experiment.is_numeric(axis) { self.colours.clone() } else { Facet::none() };
        let already_shown = [[axis].as_slice(), &series.axes].concat();
        let mut panels = self.choose_panels(&already_shown);
        if figure == Figure::FIRST_WIN_RATE {
            // The edge from going first is small beside a gap in skill, so it shows only between equal policies.
            // Unequal pairs have charts of their own.
            let featured = experiment.featured_pairs(Ink::MAX_SERIES);
            series.retain_pairs(experiment, &featured);
            panels.retain_pairs(experiment, &featured);
        }
        self.split_along(axis, figure, &panels, &series)
    }

    /// A figure at each value of an axis, split as the caller says.
    ///
    /// A numeric axis gives lines. Any other gives a row for each value, and `panels` become groups of rows.
    pub fn split_along(&self, axis: Axis, figure: Figure, panels: &Facet, series: &Facet) -> Chart {
        let experiment = self.experiment;
        let name = name_along(experiment, axis, figure);
        let title = format!("{}, by {}", figure.title, experiment.title(axis));
        let varied = [[axis].as_slice(), &panels.axes, &series.axes].concat();
        let gauge = gauge_of(figure);
        let datum_of_cell = |index| self.figure_datum(index, figure);

        let chart = if let Some(spec) = experiment.numeric_spec(axis) {
            let panels = self.panels(panels, series, Mark::Line, |index| self.points_along(index, axis, datum_of_cell));
            self.chart(&name, &title, &varied, Plot { across: spec.help.to_owned(), names: &[], gauge, panels })
        } else {
            let rows = self.rows(panels, &self.values_of(axis), datum_of_cell);
            self.chart(&name, &title, &varied, Rows { gauge, rows })
        };
        self.of_figure(figure, chart)
    }

    /// A heat map for each featured pair, if the run varies both track and pieces.
    pub fn track_by_pieces(&self, figure: Figure) -> Vec<Chart> {
        let Some(track) = self.varied_axis_named("track") else { return Vec::new() };
        let Some(pieces) = self.varied_axis_named("pieces") else { return Vec::new() };
        let title = format!("{}, by track length and piece count", figure.title);
        let mut charts = Vec::new();
        for (number, pair) in (1..).zip(self.experiment.featured_pairs(MAX_HEAT_MAPS)) {
            let index = self.experiment.reference() + pair;
            let name = format!("{}-heat-map-{number}", figure.name);
            let heat_map = self.heat_map(index, track, pieces, figure);
            charts.push(self.chart_at(index, &name, &title, &[track, pieces], heat_map));
        }
        charts
    }

    fn varied_axis_named(&self, name: &str) -> Option<Axis> {
        self.experiment.axis_named(name).ok().filter(|&axis| self.experiment.len(axis) > 1)
    }

    /// A figure over two options, with every other axis as in the cell at `index`.
    fn heat_map(&self, index: usize, row_axis: Axis, column_axis: Axis, figure: Figure) -> Heat {
        let experiment = self.experiment;
        let title_of = |axis| experiment.spec(axis).map_or("", |spec| spec.help).to_owned();
        let grid = Facet::of(experiment, row_axis).times(&Facet::of(experiment, column_axis));
        Heat {
            gauge: gauge_of(figure),
            titles: [title_of(row_axis), title_of(column_axis)],
            rows: experiment.values(row_axis).collect(),
            columns: experiment.values(column_axis).collect(),
            cells: grid.cells(experiment, index).iter().map(|cell| self.figure_datum(cell.index, figure)).collect(),
        }
    }
}

/// The name of the chart of a figure along an axis.
pub fn name_along(experiment: &Experiment, axis: Axis, figure: Figure) -> String {
    format!("{}-by-{}", figure.name, experiment.name(axis)).replace('_', "-")
}
