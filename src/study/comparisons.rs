//! Differences between cells that are one step apart.

use itertools::Itertools;

use super::{Figure, Shape, Trend};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::stats::{Difference, Estimate, LEVEL, holm};

/// A change from one of an axis's values to another, each given by its place on the axis.
#[derive(Clone, Copy, Debug)]
pub struct AxisStep {
    pub from: usize,
    pub to: usize,
}

/// One figure in two cells that differ on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The indexes of the two cells.
    pub from: usize,
    pub to: usize,
    /// The figure in each. A cell with unfinished games has none.
    pub from_estimate: Option<f64>,
    pub to_estimate: Option<f64>,
    /// To minus from.
    pub difference: Option<Estimate>,
    /// The p-value of the difference, adjusted by Holm's method for the other comparisons in its family.
    pub p_holm: Option<f64>,
    /// What that must be below for the difference to be told.
    level: f64,
}

impl Comparison {
    /// Compares two cells, given the estimates of all cells. The p-value is not yet adjusted.
    fn unadjusted(from: usize, to: usize, estimates: &[Option<Estimate>], level: f64) -> Self {
        let difference = estimates[from].zip(estimates[to]).map(|(before, after)| Difference::between(before, after));
        Self {
            from,
            to,
            from_estimate: estimates[from].map(|estimate| estimate.value),
            to_estimate: estimates[to].map(|estimate| estimate.value),
            difference: difference.map(|difference| difference.estimate),
            p_holm: difference.and_then(|difference| difference.p),
            level,
        }
    }

    /// The difference, if it is too large to put down to chance and to the faults of any expert.
    pub fn real(&self) -> Option<Estimate> {
        if self.p_holm? < self.level { self.difference } else { None }
    }

    /// Whether it would pass if its family were the only one.
    pub fn is_a_hint(&self) -> bool {
        self.p_holm.is_some_and(|p| p < LEVEL)
    }
}

/// Every comparison of one figure along one axis. Their p-values are adjusted together.
#[derive(Clone, Debug)]
pub struct Family {
    pub axis: Axis,
    pub figure: Figure,
    /// The changes along the axis that are compared. A step's number is its position in this list.
    pub steps: Vec<AxisStep>,
    /// In rising order of `from`, then of `to`.
    pub comparisons: Vec<Comparison>,
    /// The tests over the whole axis, where it allows them.
    pub trends: Vec<Trend>,
}

impl Family {
    /// The comparisons of a figure, from its estimate in each cell. An effect must pass a test at `level`.
    pub fn of(experiment: &Experiment, estimates: &[Option<Estimate>], axis: Axis, figure: Figure, level: f64) -> Self {
        let steps = steps_along(experiment, axis);
        let mut comparisons = Vec::new();
        for from in 0..estimates.len() {
            let place = experiment.place(from, axis);
            for step in steps.iter().filter(|step| step.from == place) {
                let to = experiment.moved(from, axis, step.to);
                comparisons.push(Comparison::unadjusted(from, to, estimates, level));
            }
        }
        let p_values = comparisons.iter_mut().filter_map(|comparison| comparison.p_holm.as_mut()).collect();
        holm(p_values);
        Self { axis, figure, steps, comparisons, trends: Trend::all_along(experiment, axis, estimates, level) }
    }

    /// Whether anything passes its test, in any cell.
    pub fn has_effect(&self) -> bool {
        self.comparisons.iter().any(|comparison| comparison.real().is_some()) || self.trends.iter().any(Trend::is_real)
    }

    /// The comparison over each step, with every other axis as in the cell at `index`.
    pub fn all_at(&self, experiment: &Experiment, index: usize) -> Vec<&Comparison> {
        (0..self.steps.len()).map(|step| self.at(experiment, index, step)).collect()
    }

    /// The largest real difference. One from or to the value of the cell at `base` beats any between two others.
    pub fn largest_real<'c>(
        &self,
        experiment: &Experiment,
        base: usize,
        comparisons: &[&'c Comparison],
    ) -> Option<(Estimate, &'c Comparison)> {
        let place = |index| experiment.place(index, self.axis);
        let has_base = |each: &Comparison| [each.from, each.to].map(place).contains(&place(base));
        let real = comparisons.iter().filter_map(|&each| Some((each.real()?, each)));
        real.max_by(|(size, one), (other_size, other)| {
            has_base(one).cmp(&has_base(other)).then(size.value.abs().total_cmp(&other_size.value.abs()))
        })
    }

    /// The trend that passes through the cell at `index`.
    pub fn trend_at(&self, experiment: &Experiment, index: usize) -> Option<&Trend> {
        self.trends.iter().find(|trend| trend.first_cell == experiment.moved(index, self.axis, 0))
    }

    /// The comparison over one step, with every other axis as in the cell at `index`.
    pub fn at(&self, experiment: &Experiment, index: usize, step_number: usize) -> &Comparison {
        let step = self.steps[step_number];
        let from = experiment.moved(index, self.axis, step.from);
        let to = experiment.moved(index, self.axis, step.to);
        let position = self.comparisons.partition_point(|comparison| (comparison.from, comparison.to) < (from, to));
        &self.comparisons[position]
    }

    /// Whether two comparisons count as the same change. On a numeric axis every step does.
    pub fn are_of_one_change(&self, experiment: &Experiment, one: &Comparison, other: &Comparison) -> bool {
        experiment.is_numeric(self.axis) || self.are_of_one_step(experiment, one, other)
    }

    /// Whether two comparisons go between the same two values of the axis.
    fn are_of_one_step(&self, experiment: &Experiment, one: &Comparison, other: &Comparison) -> bool {
        let places = |each: &Comparison| [each.from, each.to].map(|index| experiment.place(index, self.axis));
        places(one) == places(other)
    }

    /// The cells from which a real difference has a real one of the other sign, over the same step or, if `anywhere`,
    /// over any.
    pub fn reversals(&self, experiment: &Experiment, comparison: &Comparison, anywhere: bool) -> Vec<usize> {
        let Some(difference) = comparison.real() else { return Vec::new() };
        let is_opposed = |other: &&Comparison| {
            other.real().is_some_and(|other| other.value * difference.value < 0.0)
                && (anywhere || self.are_of_one_step(experiment, comparison, other))
                && are_comparable(experiment, comparison.from, other.from)
        };
        self.comparisons.iter().filter(is_opposed).map(|other| other.from).collect()
    }

    /// The cells of other rules or policies from which a trend, or one of its steps, goes the other way.
    pub fn reversals_of_trend(&self, experiment: &Experiment, trend: &Trend) -> Vec<usize> {
        let is_opposed = |other: &&Trend| {
            let courses = (trend.shape(), other.shape());
            matches!(courses, (Shape::Rises, Shape::Falls) | (Shape::Falls, Shape::Rises))
                && are_comparable(experiment, trend.first_cell, other.first_cell)
        };
        let steps = self.all_at(experiment, trend.first_cell).into_iter();
        let of_steps = steps.flat_map(|comparison| self.reversals(experiment, comparison, false));
        of_steps.chain(self.trends.iter().filter(is_opposed).map(|other| other.first_cell)).collect()
    }

    /// The step of a comparison in words: "rule 8 to rule 8.1".
    pub fn step_label(&self, experiment: &Experiment, comparison: &Comparison) -> String {
        [comparison.from, comparison.to].map(|index| experiment.labels(index, &[self.axis])).join(" to ")
    }
}

/// On a numeric axis, a step from each value to the next. On any other, a step between every two values.
fn steps_along(experiment: &Experiment, axis: Axis) -> Vec<AxisStep> {
    let count = experiment.len(axis);
    if experiment.is_numeric(axis) {
        (1..count).map(|to| AxisStep { from: to - 1, to }).collect()
    } else {
        (0..count).array_combinations().map(|[from, to]| AxisStep { from, to }).collect()
    }
}

/// Whether the `other` cell bears on what is said about the cell at `index`. Between unequal players the first one's
/// win rate shows mostly who is stronger, so only the same pair and equal pairs do.
fn are_comparable(experiment: &Experiment, index: usize, other: usize) -> bool {
    let [first, second] =
        Seat::BOTH.map(|seat| &experiment.policies[seat as usize][experiment.place(other, Axis::Policy(seat))]);
    experiment.pair_in(other) == experiment.pair_in(index) || first == second
}
