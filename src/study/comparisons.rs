//! Differences between cells that are one step apart.

use itertools::Itertools;

use super::Figure;
use crate::engine::Tally;
use crate::experiment::{Axis, Experiment};
use crate::stats::{Difference, Estimate, LEVEL, holm};

/// One figure in two cells that differ on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The places of the two cells.
    pub from: usize,
    pub to: usize,
    /// The figure in each. A cell with unfinished games has none.
    pub from_estimate: Option<f64>,
    pub to_estimate: Option<f64>,
    /// To minus from.
    pub difference: Option<Estimate>,
    pub p_holm: Option<f64>,
}

impl Comparison {
    /// The difference, if it is too large to put down to chance.
    pub fn real(&self) -> Option<Estimate> {
        self.difference.filter(|_| self.p_holm.is_some_and(|p| p < LEVEL))
    }
}

/// Every comparison of one figure along one axis. Their p-values are adjusted together.
#[derive(Clone, Debug)]
pub struct Family {
    pub axis: Axis,
    pub figure: Figure,
    /// In rising order of `from`, then of `to`.
    pub comparisons: Vec<Comparison>,
}

impl Family {
    pub(super) fn of(experiment: &Experiment, tallies: &[Tally], axis: Axis, figure: Figure) -> Self {
        let estimate = |tally: &Tally| if tally.unfinished() == 0 { (figure.of)(tally) } else { None };
        let estimates = tallies.iter().map(estimate).collect_vec();
        let steps = Self::steps(experiment, axis);
        let mut comparisons = Vec::new();
        for from in 0..estimates.len() {
            let place = experiment.place(from, axis);
            for &[_, to_place] in steps.iter().filter(|&&[from_place, _]| from_place == place) {
                let to = experiment.moved(from, axis, to_place);
                let difference = estimates[from].zip(estimates[to]).map(|(from, to)| Difference::between(from, to));
                comparisons.push(Comparison {
                    from,
                    to,
                    from_estimate: estimates[from].map(|estimate| estimate.value),
                    to_estimate: estimates[to].map(|estimate| estimate.value),
                    difference: difference.map(|difference| difference.estimate),
                    p_holm: difference.and_then(|difference| difference.p),
                });
            }
        }
        holm(comparisons.iter_mut().filter_map(|comparison| comparison.p_holm.as_mut()).collect());
        Self { axis, figure, comparisons }
    }

    /// The places on an axis that are compared: each number with the next, and every pair of words.
    pub fn steps(experiment: &Experiment, axis: Axis) -> Vec<[usize; 2]> {
        let count = experiment.len(axis);
        if experiment.is_numeric(axis) {
            (1..count).map(|to| [to - 1, to]).collect()
        } else {
            (0..count).array_combinations().collect()
        }
    }

    /// The comparison over `step`, with every other axis as in the cell at `index`.
    pub fn at(&self, experiment: &Experiment, index: usize, step: [usize; 2]) -> &Comparison {
        let cells = step.map(|place| experiment.moved(index, self.axis, place));
        &self.comparisons[self.comparisons.partition_point(|comparison| [comparison.from, comparison.to] < cells)]
    }
}
