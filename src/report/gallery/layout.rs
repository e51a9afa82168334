//! What the charts of a run share: their colours, their panels and their captions.
//!
//! A chart seldom has room for every axis of a sweep. Some axes are shown by colour and some by panels, and the rest
//! keep the values that they have in the reference cell.

use itertools::Itertools;

use super::facet::{Facet, SEATS};
use crate::experiment::{Axis, Experiment};
use crate::report::Chart;
use crate::report::chart::{Body, Datum, Gauge, Ink, Mark, Panel, Row, Series};
use crate::stats::Estimate;
use crate::study::{Figure, Results};
use crate::text::{capital, counted};

const MAX_PANELS: usize = 9;

/// The points of a series: each x, with its datum if there is one.
pub type Points = Vec<(f64, Option<Datum>)>;

/// Makes the charts of one run.
pub struct Gallery<'a> {
    pub results: &'a Results,
    pub experiment: &'a Experiment,
    /// What colour stands for, in every chart of the run.
    pub colours: Facet,
    /// The index of the reference cell: the variant nearest to the standard game, with the first featured pair.
    pub reference: usize,
}

impl<'a> Gallery<'a> {
    pub fn new(results: &'a Results) -> Self {
        let experiment = &results.experiment;
        let reference = experiment.reference() + experiment.featured_pairs(1)[0];
        Self { results, experiment, colours: choose_colours(experiment), reference }
    }

    pub fn colours_show_policies(&self) -> bool {
        self.colours.axes == SEATS
    }

    /// The values of an axis, in their colours if colour stands for just that axis.
    pub fn values_of(&self, axis: Axis) -> Facet {
        if self.colours.axes == [axis] { self.colours.clone() } else { Facet::of(self.experiment, axis) }
    }

    /// Every pair of policies if there are at most `max_pairs`, and otherwise the featured ones.
    pub fn pairs(&self, max_pairs: usize) -> Facet {
        Facet::pairs(self.experiment, self.experiment.pairs_to_show(max_pairs))
    }

    /// Panels for the policies and for as many swept axes as fit, leaving out the `excluded` axes.
    pub fn choose_panels(&self, excluded: &[Axis]) -> Facet {
        let seats = SEATS.into_iter().filter(|seat| !excluded.contains(seat)).collect_vec();
        let by_policy = if seats == SEATS {
            self.pairs(MAX_PANELS)
        } else {
            Facet::none().split_further(self.experiment, seats, MAX_PANELS)
        };
        let other_axes = self.experiment.swept().into_iter().filter(|axis| !excluded.contains(axis));
        by_policy.split_further(self.experiment, other_axes, MAX_PANELS)
    }

    /// An estimate from the cell at `index`, flagged if some of that cell's games went unfinished.
    pub fn datum(&self, index: usize, estimate: Option<Estimate>) -> Option<Datum> {
        Some(Datum { estimate: estimate?, flagged: self.results.tallies[index].unfinished() > 0 })
    }

    pub fn figure_datum(&self, index: usize, figure: Figure) -> Option<Datum> {
        self.datum(index, (figure.of)(&self.results.tallies[index]))
    }

    /// A point for each value of a numeric axis, with every other axis as in the cell at `index`.
    pub fn points_along(&self, index: usize, axis: Axis, datum_of_cell: impl Fn(usize) -> Option<Datum>) -> Points {
        let mut points = Vec::new();
        for place in 0..self.experiment.len(axis) {
            let x = self.experiment.number(axis, place);
            points.push((x, datum_of_cell(self.experiment.moved(index, axis, place))));
        }
        points
    }

    /// A series for each combination of `series`, with every other axis as in the cell at `index`.
    pub fn series(
        &self,
        index: usize,
        series: &Facet,
        mark: Mark,
        points_of_cell: impl Fn(usize) -> Points,
    ) -> Vec<Series> {
        let cells = series.cells(self.experiment, index).into_iter();
        cells
            .map(|cell| Series { label: cell.label, ink: cell.ink, mark, points: points_of_cell(cell.index) })
            .collect()
    }

    /// A panel for each combination of `panels`, holding a series for each combination of `series`.
    pub fn panels(
        &self,
        panels: &Facet,
        series: &Facet,
        mark: Mark,
        points_of_cell: impl Fn(usize) -> Points,
    ) -> Vec<Panel> {
        let mut filled = Vec::new();
        for cell in panels.cells(self.experiment, self.reference) {
            filled.push(Panel { title: cell.label, series: self.series(cell.index, series, mark, &points_of_cell) });
        }
        filled
    }

    /// A heading for each combination of `groups`, and under it a row for each combination of `rows`.
    pub fn rows(&self, groups: &Facet, rows: &Facet, datum_of_cell: impl Fn(usize) -> Option<Datum>) -> Vec<Row> {
        let mut filled = Vec::new();
        for group in groups.cells(self.experiment, self.reference) {
            for cell in rows.cells(self.experiment, group.index) {
                let datum = datum_of_cell(cell.index);
                let mut row = Row { group: group.label.clone(), label: cell.label, ink: cell.ink, datum };
                // Every row needs a label. Failing its own, it takes over its heading, or else names its policies.
                if row.label.is_empty() {
                    row.label = std::mem::take(&mut row.group);
                }
                if row.label.is_empty() {
                    row.label = self.experiment.labels(cell.index, &SEATS);
                }
                filled.push(row);
            }
        }
        filled
    }

    /// A chart whose subtitle gives the rules and policies of the reference cell, except on the `varied` axes.
    pub fn chart(&self, name: &str, title: &str, varied: &[Axis], body: impl Body + 'static) -> Chart {
        self.chart_at(self.reference, name, title, varied, body)
    }

    /// The chart, with a footer that says where its win chances come from.
    pub fn naming_the_judge(&self, mut chart: Chart) -> Chart {
        if let Some(judge) = self.experiment.drama_judge() {
            chart.footer += &format!(" {}", judge.explanation());
        }
        chart
    }

    /// A chart of a figure, which names the judge if the figure rests on one.
    pub fn of_figure(&self, figure: Figure, chart: Chart) -> Chart {
        if Figure::DRAMA.contains(&figure) { self.naming_the_judge(chart) } else { chart }
    }

    /// As [`Gallery::chart`], with the cell at `index` in place of the reference cell.
    pub fn chart_at(&self, index: usize, name: &str, title: &str, varied: &[Axis], body: impl Body + 'static) -> Chart {
        Chart {
            name: name.replace('_', "-"),
            title: capital(title),
            subtitle: self.experiment.conditions(index, varied),
            footer: format!("{} a cell, seed {}.", counted(self.experiment.games, "game"), self.experiment.seed),
            body: Box::new(body),
        }
    }
}

/// The chart, with a footer that owns up if it has room for only some of its `things`.
pub fn showing_at_most(mut chart: Chart, most: usize, count: usize, things: &str, file: &str) -> Chart {
    if count > most {
        chart.footer += &format!(" Only {most} of the {count} {things} are shown; {file} has them all.");
    }
    chart
}

/// Colour goes to as many of the swept axes that are not numeric as fit, and failing those to the pairs of policies.
fn choose_colours(experiment: &Experiment) -> Facet {
    let non_numeric = experiment.swept().into_iter().filter(|&axis| !experiment.is_numeric(axis));
    let by_rules = Facet::none().split_further(experiment, non_numeric, Ink::MAX_SERIES);
    if by_rules.axes.is_empty() && experiment.pair_count() <= Ink::MAX_SERIES {
        Facet::pairs(experiment, 0..experiment.pair_count()).coloured()
    } else {
        by_rules.coloured()
    }
}

pub fn gauge_of(figure: Figure) -> Gauge {
    if figure == Figure::FIRST_WIN_RATE {
        Gauge::win_rate(figure.label)
    } else {
        Gauge::from_zero(figure.label, figure.unit)
    }
}
