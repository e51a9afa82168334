//! Differences between cells that are one step apart.

use itertools::Itertools;

use super::{Figure, Results};
use crate::experiment::{Axis, Experiment};
use crate::stats::{Difference, Estimate, LEVEL, holm};

/// One figure in two cells that differ on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub from: usize,
    pub to: usize,
    /// From and to. A cell with unfinished games has none.
    pub estimates: [Option<f64>; 2],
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
pub struct Family {
    pub axis: Axis,
    pub figure: Figure,
    /// In rising order of `from`, then of `to`.
    pub comparisons: Vec<Comparison>,
}

impl Family {
    /// Every family of a run, each made when it is asked for.
    pub fn all(results: &Results) -> impl Iterator<Item = Self> {
        let along = move |axis| results.compared(axis).into_iter().map(move |figure| Self::of(results, axis, figure));
        results.experiment.swept().into_iter().flat_map(along)
    }

    pub fn of(results: &Results, axis: Axis, figure: Figure) -> Self {
        let experiment = &results.experiment;
        let estimates =
            results.tallies.iter().map(|tally| (figure.of)(tally).filter(|_| tally.unfinished() == 0)).collect_vec();
        let steps = Self::steps(experiment, axis);
        let mut comparisons = Vec::new();
        for from in 0..estimates.len() {
            let place = experiment.place(from, axis);
            for to in steps.iter().filter(|step| step[0] == place).map(|step| experiment.moved(from, axis, step[1])) {
                let difference = estimates[from].zip(estimates[to]).map(|(from, to)| Difference::between(from, to));
                let p_holm = difference.and_then(|difference| difference.p);
                let estimates = [from, to].map(|index| estimates[index].map(|estimate| estimate.value));
                comparisons.push(Comparison {
                    from,
                    to,
                    estimates,
                    difference: difference.map(|difference| difference.estimate),
                    p_holm,
                });
            }
        }
        holm(comparisons.iter_mut().filter_map(|comparison| comparison.p_holm.as_mut()).collect());
        Self { axis, figure, comparisons }
    }

    /// The places on an axis that are compared: each number with the next, and every pair of words.
    pub fn steps(experiment: &Experiment, axis: Axis) -> Vec<[usize; 2]> {
        let count = experiment.len(axis);
        let reach = if experiment.is_numeric(axis) { 1 } else { count };
        (0..count).flat_map(|from| (from + 1..count.min(from + 1 + reach)).map(move |to| [from, to])).collect()
    }

    /// The comparison over `step`, with every other axis as in the cell at `index`.
    pub fn at(&self, experiment: &Experiment, index: usize, step: [usize; 2]) -> &Comparison {
        let cells = step.map(|place| experiment.moved(index, self.axis, place));
        &self.comparisons[self.comparisons.partition_point(|comparison| [comparison.from, comparison.to] < cells)]
    }
}
