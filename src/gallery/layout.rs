//! What the charts of a run share: what colour stands for, and which cells a chart shows.
//!
//! A chart makes one point. It follows one axis of the sweep, splits its lines or rows by one more, and leaves the rest
//! at the values that they have in one cell, its base.

use std::ops::Deref;

use itertools::Itertools;

use super::facet::{Facet, SEATS};
use super::labels::Labels;
use super::view::View;
use crate::chart::{Datum, Gauge, Ink, Points, Series};
use crate::experiment::{Axis, Experiment};
use crate::study::{Figure, Results};

pub const MAX_LINES: usize = 4;
pub const MAX_ROWS: usize = 12;
const MAX_GROUPS: usize = 3;

/// Makes the charts of one run.
pub struct Gallery<'a> {
    pub(super) view: View<'a>,
    pub(super) labels: Labels,
    pub(super) shows_intervals: bool,
    /// What colour stands for, in every chart of the run.
    colours: Facet,
}

/// One figure in a gallery, with the cells that its charts prefer.
pub(super) struct Topic<'a> {
    gallery: &'a Gallery<'a>,
    pub figure: Figure,
    /// The cell that gives a chart the values that it does not vary.
    pub base: usize,
    /// The pairs of policies that are worth showing, with that of the base first.
    pub pairs: Vec<usize>,
}

impl<'a> Gallery<'a> {
    pub fn new(results: &'a Results) -> Self {
        Self::of_view(View::of_whole(results))
    }

    pub(super) fn of_view(view: View<'a>) -> Self {
        Self { colours: choose_colours(&view.experiment), view, labels: Labels::default(), shows_intervals: true }
    }

    pub(super) fn experiment(&self) -> &Experiment {
        &self.view.experiment
    }

    /// A win rate needs a run that has matchups.
    pub(super) fn topic(&self, figure: Figure) -> Topic<'_> {
        let experiment = self.experiment();
        // The edge from going first is small beside a gap in skill, so other figures prefer equal players.
        let pairs = if figure == Figure::SKILL { self.view.pairs_with_matchups() } else { featured_pairs(experiment) };
        Topic { gallery: self, figure, base: experiment.reference() + pairs[0], pairs }
    }

    /// The option that colour stands for, if it is one.
    pub(super) fn coloured_axis(&self) -> Option<Axis> {
        self.colours.axes.iter().copied().exactly_one().ok()
    }
}

impl<'a> Deref for Topic<'a> {
    type Target = Gallery<'a>;

    fn deref(&self) -> &Gallery<'a> {
        self.gallery
    }
}

impl Topic<'_> {
    pub fn datum(&self, index: usize) -> Option<Datum> {
        let (results, index) = (self.view.results, self.view.in_whole_run[index]);
        let estimate = results.estimate(index, self.figure)?;
        Some(Datum { estimate, flagged: results.unfinished(index, self.figure) > 0 })
    }

    pub fn gauge(&self) -> Gauge {
        let Figure { label, unit, noun, .. } = self.figure;
        let gauge = if self.figure.is_a_win_rate() { Gauge::win_rate(label) } else { Gauge::from_zero(label, unit) };
        let counts_length = ["turns", "throws", "moves"].contains(&noun);
        Gauge { shows_intervals: self.shows_intervals, counts_length, ..gauge }
    }

    /// The same with the decimals that suit the figures of some cells.
    pub fn gauge_for(&self, cells: &[usize]) -> Gauge {
        self.gauge().fitted_to(&cells.iter().filter_map(|&index| self.datum(index)).collect_vec())
    }

    /// The cells of a facet, with every other axis as in the base.
    pub fn cells(&self, facet: &Facet) -> Vec<usize> {
        facet.cells(self.experiment(), self.base)
    }

    /// What best splits a chart into at most so many lines or groups, apart from the axes that it shows already.
    pub fn split(&self, shown: &[Axis], most: usize) -> Facet {
        let experiment = self.experiment();
        let is_free = |axis: &Axis| !shown.contains(axis);
        let fits = |axis: &Axis| is_free(axis) && experiment.len(*axis) <= most;
        if let Some(axis) = self.coloured_axis().filter(fits) {
            Facet::of(experiment, axis)
        } else if self.pairs.len().min(most) > 1 && SEATS.iter().all(is_free) {
            Facet::pairs(experiment, &self.pairs).at_most(most, experiment, self.base)
        } else if let Some(axis) = experiment.swept().into_iter().find(fits) {
            Facet::of(experiment, axis)
        } else {
            Facet::none()
        }
    }

    /// The same for groups of so many rows each, along one axis. A number makes no groups, since it has its own charts.
    pub fn groups(&self, axis: Axis, rows_each: usize) -> Facet {
        let experiment = self.experiment();
        let passed_over =
            experiment.axes().filter(|&other| other == axis || experiment.is_numeric(other)).collect_vec();
        self.split(&passed_over, (MAX_ROWS / rows_each).min(MAX_GROUPS))
    }

    /// A value keeps its colour when others are filtered out.
    fn ink_of_value(&self, index: usize, axis: Axis) -> Ink {
        let whole_run = &self.view.results.experiment;
        let place = whole_run.place(self.view.in_whole_run[index], axis);
        Ink::Series(if whole_run.len(axis) <= Ink::MAX_SERIES { place } else { self.experiment().place(index, axis) })
    }

    /// The ink of a bar for the cell at `index`. It has a colour if the chart varies the option that colour stands for.
    pub fn ink_of_bar(&self, index: usize, varied: &[Axis]) -> Ink {
        match self.coloured_axis().filter(|axis| varied.contains(axis)) {
            Some(axis) => self.ink_of_value(index, axis),
            None => Ink::Plain,
        }
    }

    /// The line for the cell at `index`, which is one of those that `split` gives.
    pub fn line(&self, index: usize, split: &Facet, points: Points) -> Series {
        let has_colour = split.axes == self.colours.axes && split.len() > 1;
        let ink = match self.colours.position_of(self.experiment(), index).filter(|_| has_colour) {
            Some(place) => self.coloured_axis().map_or(Ink::Series(place), |axis| self.ink_of_value(index, axis)),
            None => Ink::Tone(split.position_of(self.experiment(), index).unwrap_or(0)),
        };
        Series { label: self.heading(index, &split.axes), ink, points, quoted: Vec::new() }
    }
}

/// The pairs with the same policy on both sides if there are any, with the main one first.
fn featured_pairs(experiment: &Experiment) -> Vec<usize> {
    let main = experiment.pair_in(experiment.main_cell());
    std::iter::once(main).chain(experiment.featured_pairs(MAX_ROWS)).unique().take(MAX_ROWS).collect()
}

/// Colour goes to the first swept option that is not a number and has few values, and failing that to the players.
fn choose_colours(experiment: &Experiment) -> Facet {
    let suits = |&axis: &Axis| !experiment.is_numeric(axis) && experiment.len(axis) <= MAX_LINES;
    if let Some(axis) = experiment.swept().into_iter().find(suits) {
        return Facet::of(experiment, axis);
    }
    Facet::pairs(experiment, &featured_pairs(experiment)).at_most(MAX_LINES, experiment, experiment.main_cell())
}
