//! Sharing a sweep's axes out among colours and panels. What is left over is held at the reference cell.

use itertools::Itertools;

use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::report::Chart;
use crate::report::chart::{Body, Datum, Gauge, Ink, Mark, Panel, Row, Series};
use crate::stats::Estimate;
use crate::study::{Figure, Results};
use crate::text;
use crate::text::counted;

pub const SEATS: [Axis; 2] = [Axis::Policy(Seat::First), Axis::Policy(Seat::Second)];
const MAX_PANELS: usize = 9;

/// Some axes, and the combinations of their values that a chart shows.
#[derive(Clone, Debug)]
pub struct Facet {
    pub axes: Vec<Axis>,
    /// Each combination's ink, and its place on each axis.
    pub values: Vec<(Ink, Vec<usize>)>,
}

impl Facet {
    /// The facet that splits nothing.
    pub fn none() -> Self {
        Self { axes: Vec::new(), values: vec![(Ink::Plain, Vec::new())] }
    }

    pub fn of(experiment: &Experiment, axis: Axis) -> Self {
        Self { axes: vec![axis], values: (0..experiment.len(axis)).map(|place| (Ink::Plain, vec![place])).collect() }
    }

    /// The pairs of policies at these offsets within a variant.
    pub fn pairs(experiment: &Experiment, offsets: impl IntoIterator<Item = usize>) -> Self {
        let values = offsets
            .into_iter()
            .map(|offset| (Ink::Plain, SEATS.map(|seat| experiment.place(offset, seat)).to_vec()))
            .collect_vec();
        if experiment.pair_count() > 1 { Self { axes: SEATS.to_vec(), values } } else { Self::none() }
    }

    pub fn times(&self, other: &Self) -> Self {
        let values =
            self.values.iter().cartesian_product(&other.values).map(|(a, b)| (Ink::Plain, [&a.1[..], &b.1].concat()));
        Self { axes: [&self.axes[..], &other.axes].concat(), values: values.collect() }
    }

    pub fn coloured(mut self) -> Self {
        self.values
            .iter_mut()
            .enumerate()
            .filter(|_| !self.axes.is_empty())
            .for_each(|(place, value)| value.0 = Ink::Series(place));
        self
    }

    /// For each combination its ink, its label, and the cell that has it and is otherwise like the one at `index`.
    pub fn cells(&self, experiment: &Experiment, index: usize) -> Vec<(Ink, String, usize)> {
        let each = |(ink, places): &(Ink, Vec<usize>)| {
            let index =
                self.axes.iter().zip(places).fold(index, |index, (&axis, &place)| experiment.moved(index, axis, place));
            (*ink, experiment.labels(index, &self.axes), index)
        };
        self.values.iter().map(each).collect()
    }
}

/// The charts of one run.
pub struct Gallery<'a> {
    pub results: &'a Results,
    pub experiment: &'a Experiment,
    /// What colour stands for, in every chart of the run.
    pub colours: Facet,
    pub reference: usize,
}

impl<'a> Gallery<'a> {
    pub fn new(results: &'a Results) -> Self {
        let experiment = &results.experiment;
        let words = experiment.swept().into_iter().filter(|&axis| !experiment.is_numeric(axis));
        let mut colours = grown(Facet::none(), experiment, words, Ink::MAX_SERIES);
        if colours.axes.is_empty() && experiment.pair_count() <= Ink::MAX_SERIES {
            colours = Facet::pairs(experiment, 0..experiment.pair_count());
        }
        Self {
            results,
            experiment,
            colours: colours.coloured(),
            reference: experiment.reference() + experiment.featured_pairs(1)[0],
        }
    }

    /// Every pair of policies if there are at most `most`, and otherwise the featured ones.
    pub fn pairs(&self, most: usize) -> Facet {
        Facet::pairs(self.experiment, self.experiment.pairs_to_show(most))
    }

    /// Panels for the policies, unless they are `taken`, and for as many other swept axes as fit.
    pub fn panels(&self, taken: &[Axis]) -> Facet {
        let seats = SEATS.into_iter().filter(|seat| !taken.contains(seat)).collect_vec();
        let pairs = if seats.len() == 2 {
            self.pairs(MAX_PANELS)
        } else {
            grown(Facet::none(), self.experiment, seats, MAX_PANELS)
        };
        grown(
            pairs,
            self.experiment,
            self.experiment.swept().into_iter().filter(|axis| !taken.contains(axis)),
            MAX_PANELS,
        )
    }

    pub fn datum(&self, index: usize, estimate: Option<Estimate>) -> Option<Datum> {
        estimate.map(|estimate| Datum { estimate, flagged: self.results.tallies[index].unfinished() > 0 })
    }

    pub fn figure(&self, index: usize, figure: Figure) -> Option<Datum> {
        self.datum(index, (figure.of)(&self.results.tallies[index]))
    }

    /// The win rate of a cell's first policy against its second, over both seatings.
    pub fn matchup(&self, index: usize) -> Option<Datum> {
        self.results.matchup(index).map(|matchup| Datum { estimate: matchup.win_rate, flagged: matchup.unfinished > 0 })
    }

    /// A cell's place along the bottom and its figure, for each value of a numeric axis.
    pub fn points(
        &self,
        index: usize,
        axis: Axis,
        datum: impl Fn(usize) -> Option<Datum>,
    ) -> Vec<(f64, Option<Datum>)> {
        (0..self.experiment.len(axis))
            .map(|place| (self.experiment.number(axis, place), datum(self.experiment.moved(index, axis, place))))
            .collect()
    }

    pub fn plot(
        &self,
        [panels, series]: [&Facet; 2],
        mark: Mark,
        points: impl Fn(usize) -> Vec<(f64, Option<Datum>)>,
    ) -> Vec<Panel> {
        let series = |index| {
            series.cells(self.experiment, index).into_iter().map(|(ink, label, index)| Series {
                label,
                ink,
                mark,
                points: points(index),
            })
        };
        panels
            .cells(self.experiment, self.reference)
            .into_iter()
            .map(|(_, title, index)| Panel { title, series: series(index).collect() })
            .collect()
    }

    pub fn rows(&self, [groups, rows]: [&Facet; 2], datum: impl Fn(usize) -> Option<Datum>) -> Vec<Row> {
        let groups = groups.cells(self.experiment, self.reference).into_iter();
        let rows = groups.flat_map(|(_, group, index)| {
            rows.cells(self.experiment, index).into_iter().map(move |row| (group.clone(), row))
        });
        let row =
            |(group, (ink, label, index)): (String, (Ink, String, usize))| match (label.is_empty(), group.is_empty()) {
                (false, _) => Row { group, label, ink, datum: datum(index) },
                (true, false) => Row { group: label, label: group, ink, datum: datum(index) },
                (true, true) => Row { group, label: self.experiment.labels(index, &SEATS), ink, datum: datum(index) },
            };
        rows.map(row).collect()
    }

    /// A chart whose subtitle gives whatever its `free` axes do not vary.
    pub fn chart(&self, name: &str, title: &str, free: &[&[Axis]], body: impl Body + 'static) -> Chart {
        self.chart_at(self.reference, name, title, free, body)
    }

    pub fn chart_at(
        &self,
        index: usize,
        name: &str,
        title: &str,
        free: &[&[Axis]],
        body: impl Body + 'static,
    ) -> Chart {
        let footer = format!("{} a cell, seed {}.", counted(self.experiment.games, "game"), self.experiment.seed);
        let subtitle = self.experiment.conditions(index, &free.concat());
        Chart { name: name.replace('_', "-"), title: text::capital(title), subtitle, footer, body: Box::new(body) }
    }
}

/// The facet with each further axis that keeps it within `most` combinations.
fn grown(facet: Facet, experiment: &Experiment, axes: impl IntoIterator<Item = Axis>, most: usize) -> Facet {
    axes.into_iter().fold(facet, |facet, axis| {
        let fits = (2..=most / facet.values.len()).contains(&experiment.len(axis));
        if fits { facet.times(&Facet::of(experiment, axis)) } else { facet }
    })
}

pub fn gauge(figure: Figure) -> Gauge {
    let is_win_rate = figure == Figure::FIRST_WIN_RATE;
    Gauge {
        label: figure.label.to_owned(),
        unit: figure.unit,
        marks: Vec::from_iter(is_win_rate.then_some(0.5)),
        from_zero: !is_win_rate,
    }
}
