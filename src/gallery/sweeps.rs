//! Charts of a figure against what the run varies.

use itertools::Itertools;

use super::facet::Facet;
use super::layout::{MAX_LINES, MAX_ROWS, Topic};
use crate::chart::{Chart, Gauge, Ink, Lines, Row, Rows, Series};
use crate::experiment::Axis;
use crate::order::Order;
use crate::study::Figure;

impl Topic<'_> {
    /// A row for each pair of policies, in the reference variant.
    pub fn by_pair(&self) -> Chart {
        let experiment = self.experiment();
        let shows_every_pair = !self.figure.is_a_win_rate();
        let others = experiment.pairs_to_show(MAX_ROWS).into_iter().filter(|_| shows_every_pair);
        let pairs = self.pairs.iter().copied().chain(others).unique().take(MAX_ROWS);
        let value =
            |&pair: &usize| self.datum(experiment.reference() + pair).map_or(f64::MIN, |datum| datum.estimate.value);
        let shown = Facet::pairs(experiment, &pairs.highest_first(value));

        let rows = self.rows(&Facet::none(), &shown);
        let cells = self.cells(&shown);
        let are_all_equal = cells.iter().all(|&index| self.has_equal_players(index));
        let cause = if are_all_equal { "who plays both sides" } else { "which of these pairs plays" };
        let range = shows_every_pair.then(|| self.headline_on_range(&cells, cause, &rows.gauge));
        let headline = range
            .filter(|range| !range.quoted.is_empty())
            .unwrap_or_else(|| self.qualified(self.headline_on_value(self.base, &rows.gauge), self.base, &shown));
        self.captioned(headline, &self.subject(), &shown, rows)
    }

    /// The figure at each value of an axis: as lines if the axis is numeric, and otherwise as rows.
    pub fn along(&self, axis: Axis) -> Chart {
        let experiment = self.experiment();
        if experiment.is_numeric(axis) {
            return self.as_lines(axis, &self.split(&[axis], MAX_LINES));
        }
        let values = Facet::of(experiment, axis).at_most(MAX_ROWS, experiment, self.base);
        let groups = self.groups(axis, values.len());
        self.as_rows(axis, &values, &groups)
    }

    /// The same with a line or a group for each value of another axis. Too many lines become a heat map.
    pub fn along_and_by(&self, axis: Axis, other: Axis) -> Chart {
        let experiment = self.experiment();
        let split = Facet::of(experiment, other);
        if !experiment.is_numeric(axis) {
            self.as_rows(axis, &Facet::of(experiment, axis), &split)
        } else if split.len() <= Ink::MAX_SERIES {
            self.as_lines(axis, &split)
        } else {
            self.heat_map(other, axis)
        }
    }

    fn as_lines(&self, axis: Axis, split: &Facet) -> Chart {
        let experiment = self.experiment();
        let values = Facet::of(experiment, axis);
        let shown = split.times(&values);
        let gauge = self.gauge_for(&self.cells(&shown));
        let headline = self.tests_along(axis).headline(&values, split, &gauge);

        let x = |cell| experiment.number(axis, experiment.place(cell, axis));
        let line = |index: usize| {
            let cells = values.cells(experiment, index);
            let quoted = headline.quoted.iter().copied().filter(|cell| cells.contains(cell)).map(x).collect();
            let points = cells.iter().map(|&cell| (x(cell), self.datum(cell))).collect();
            Series { quoted, ..self.line(index, split, points) }
        };
        let lines = self.lines(axis, gauge, self.cells(split).into_iter().map(line).collect());
        self.captioned(headline, &self.subject_along(axis, split), &shown, lines)
    }

    fn as_rows(&self, axis: Axis, values: &Facet, groups: &Facet) -> Chart {
        let rows = self.rows(groups, values);
        let headline = if self.cells(values).into_iter().any(|index| self.counts_freedom_to_stop(index)) {
            // The freedom to stop is no effect of the rule, so a comparison with it would mislead.
            let cells = self.base_first(values);
            let index = cells.into_iter().find(|&index| !self.counts_freedom_to_stop(index)).unwrap_or(self.base);
            self.qualified(self.headline_on_value(index, &rows.gauge), index, groups)
        } else {
            self.tests_along(axis).headline(values, groups, &rows.gauge)
        };
        self.captioned(headline, &self.subject_along(axis, groups), &groups.times(values), rows)
    }

    /// Lines over a numeric axis, with the standard game's value marked if it is one of those played.
    pub fn lines(&self, axis: Axis, gauge: Gauge, series: Vec<Series>) -> Lines {
        let experiment = self.experiment();
        let spec = experiment.numeric_spec(axis).expect("lines run along a numeric axis");
        let standard_place = experiment.values(axis).position(|value| value == spec.write(&spec.default));
        let standard = standard_place.map(|place| {
            let variant = experiment.cell(experiment.moved(self.base, axis, place)).variant;
            let what = if variant == experiment.kind.defaults() { "Standard game" } else { "Usual value" };
            (spec.number(&spec.default), format!("{what}: {}", self.labels.rename(spec.label(&spec.default))))
        });
        let across = if axis == experiment.handicap_axis() && self.figure == Figure::SKILL {
            "pieces that the first-named player gives, or below 0 is given"
        } else {
            spec.help
        };
        Lines { across: across.to_owned(), gauge, series, standard }
    }

    /// A heading for each combination of `groups`, and under it a row for each combination of `rows`.
    fn rows(&self, groups: &Facet, rows: &Facet) -> Rows {
        let varied = [groups.axes.as_slice(), &rows.axes].concat();
        let row = |index: usize| Row {
            group: self.heading(index, &groups.axes),
            label: self.heading(index, &rows.axes),
            remark: self.remark(index, &varied),
            ink: self.ink_of_bar(index, &varied),
            datum: self.datum(index),
        };
        let mut gauge = self.gauge();
        // Gaps in skill are large, so they are bars from zero. The edge from going first is a dot near a half.
        gauge.from_zero |= self.figure == Figure::SKILL;
        Rows::new(gauge, self.cells(&groups.times(rows)).into_iter().map(row).collect())
    }
}
