//! Differences between cells that are one step apart.

use itertools::Itertools;

use super::{Figure, Trend};
use crate::engine::Tally;
use crate::experiment::{Axis, Experiment};
use crate::stats::{Difference, Estimate, LEVEL, holm};

/// A change from one of an axis's values to another, each given by its place on the axis.
#[derive(Clone, Copy, Debug)]
pub struct Step {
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
}

impl Comparison {
    /// Compares two cells, given the estimates of all cells. The p-value is not yet adjusted.
    fn unadjusted(from: usize, to: usize, estimates: &[Option<Estimate>]) -> Self {
        let difference = match (estimates[from], estimates[to]) {
            (Some(before), Some(after)) => Some(Difference::between(before, after)),
            _ => None,
        };
        Self {
            from,
            to,
            from_estimate: estimates[from].map(|estimate| estimate.value),
            to_estimate: estimates[to].map(|estimate| estimate.value),
            difference: difference.map(|difference| difference.estimate),
            p_holm: difference.and_then(|difference| difference.p),
        }
    }

    /// The difference, if it is too large to put down to chance.
    pub fn real(&self) -> Option<Estimate> {
        if self.p_holm? < LEVEL { self.difference } else { None }
    }
}

/// Every comparison of one figure along one axis. Their p-values are adjusted together.
#[derive(Clone, Debug)]
pub struct Family {
    pub axis: Axis,
    pub figure: Figure,
    /// The changes along the axis that are compared. A step's number is its position in this list.
    pub steps: Vec<Step>,
    /// In rising order of `from`, then of `to`.
    pub comparisons: Vec<Comparison>,
    /// The tests over the whole axis, where it allows them.
    pub trends: Vec<Trend>,
}

impl Family {
    pub(super) fn of(experiment: &Experiment, tallies: &[Tally], axis: Axis, figure: Figure) -> Self {
        // Unfinished games would bias a figure, so a cell that has any is not compared.
        let estimate = |tally: &Tally| if tally.unfinished() == 0 { (figure.of)(tally) } else { None };
        let estimates = tallies.iter().map(estimate).collect_vec();
        let steps = steps_along(experiment, axis);
        let mut comparisons = Vec::new();
        for from in 0..estimates.len() {
            let place = experiment.place(from, axis);
            for step in steps.iter().filter(|step| step.from == place) {
                let to = experiment.moved(from, axis, step.to);
                comparisons.push(Comparison::unadjusted(from, to, &estimates));
            }
        }
        let p_values = comparisons.iter_mut().filter_map(|comparison| comparison.p_holm.as_mut()).collect();
        holm(p_values);
        Self { axis, figure, steps, comparisons, trends: Trend::all_along(experiment, axis, &estimates) }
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

    /// One step in words: "rule 8 to rule 8.1".
    pub fn step_label(&self, experiment: &Experiment, step_number: usize) -> String {
        let step = self.steps[step_number];
        format!("{} to {}", experiment.label(self.axis, step.from), experiment.label(self.axis, step.to))
    }
}

/// On a numeric axis, a step from each value to the next. On any other, a step between every two values.
fn steps_along(experiment: &Experiment, axis: Axis) -> Vec<Step> {
    let count = experiment.len(axis);
    if experiment.is_numeric(axis) {
        (1..count).map(|to| Step { from: to - 1, to }).collect()
    } else {
        (0..count).array_combinations().map(|[from, to]| Step { from, to }).collect()
    }
}
