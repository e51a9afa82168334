//! Splitting a chart into panels, series or rows by some of a sweep's axes.

use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::report::chart::Ink;

/// The two axes that choose a pair of policies.
pub const SEATS: [Axis; 2] = [Axis::Policy(Seat::First), Axis::Policy(Seat::Second)];

/// Some axes, and the combinations of their values that a chart shows: a panel, a series or a row for each.
#[derive(Clone, Debug)]
pub struct Facet {
    pub axes: Vec<Axis>,
    combinations: Vec<Combination>,
}

/// One value on each of a facet's axes.
#[derive(Clone, Debug)]
struct Combination {
    ink: Ink,
    /// In the order of the facet's axes.
    places: Vec<usize>,
}

impl Combination {
    fn plain(places: Vec<usize>) -> Self {
        Self { ink: Ink::Plain, places }
    }
}

/// The cell that stands for one of a facet's combinations.
pub struct FacetCell {
    pub index: usize,
    /// Its values on the facet's axes, such as "9 spaces, rule 8". It is empty if the facet has no axes.
    pub label: String,
    pub ink: Ink,
}

impl Facet {
    /// The facet that splits nothing: it has no axes, and one combination.
    pub fn none() -> Self {
        Self { axes: Vec::new(), combinations: vec![Combination::plain(Vec::new())] }
    }

    /// Every value of one axis.
    pub fn of(experiment: &Experiment, axis: Axis) -> Self {
        let combinations = (0..experiment.len(axis)).map(|place| Combination::plain(vec![place])).collect();
        Self { axes: vec![axis], combinations }
    }

    /// Some pairs of policies, each given by its offset among a variant's cells. A run with one pair is not split.
    pub fn pairs(experiment: &Experiment, pairs: impl IntoIterator<Item = usize>) -> Self {
        if experiment.pair_count() <= 1 {
            return Self::none();
        }
        let combinations = pairs.into_iter().map(|pair| Combination::plain(places_of_pair(experiment, pair))).collect();
        Self { axes: SEATS.to_vec(), combinations }
    }

    pub fn combination_count(&self) -> usize {
        self.combinations.len()
    }

    /// Keeps only the first `count` combinations.
    pub fn truncate(&mut self, count: usize) {
        self.combinations.truncate(count);
    }

    /// Keeps only the combinations with one of these pairs of policies, if the facet splits by pair first.
    pub fn retain_pairs(&mut self, experiment: &Experiment, pairs: &[usize]) {
        if !self.axes.starts_with(&SEATS) {
            return;
        }
        self.combinations.retain(|combination| {
            pairs.iter().any(|&pair| combination.places.starts_with(&places_of_pair(experiment, pair)))
        });
    }

    /// Each of this facet's combinations with each of the other's. The result is not coloured.
    pub fn times(&self, other: &Self) -> Self {
        let mut combinations = Vec::new();
        for outer in &self.combinations {
            for inner in &other.combinations {
                combinations.push(Combination::plain([outer.places.as_slice(), &inner.places].concat()));
            }
        }
        Self { axes: [self.axes.as_slice(), &other.axes].concat(), combinations }
    }

    /// Splits by each of `axes` in turn, passing over any that has one value or would give too many combinations.
    pub fn split_further(
        mut self,
        experiment: &Experiment,
        axes: impl IntoIterator<Item = Axis>,
        max_combinations: usize,
    ) -> Self {
        for axis in axes {
            let value_count = experiment.len(axis);
            if value_count > 1 && self.combination_count() * value_count <= max_combinations {
                self = self.times(&Self::of(experiment, axis));
            }
        }
        self
    }

    /// Gives each combination a colour of its own, unless the facet splits nothing.
    pub fn coloured(mut self) -> Self {
        if !self.axes.is_empty() {
            for (number, combination) in self.combinations.iter_mut().enumerate() {
                combination.ink = Ink::Series(number);
            }
        }
        self
    }

    /// For each combination, the cell that has it and is otherwise like the cell at `base_index`.
    pub fn cells(&self, experiment: &Experiment, base_index: usize) -> Vec<FacetCell> {
        let mut cells = Vec::new();
        for combination in &self.combinations {
            let mut index = base_index;
            for (&axis, &place) in self.axes.iter().zip(&combination.places) {
                index = experiment.moved(index, axis, place);
            }
            cells.push(FacetCell { index, label: experiment.labels(index, &self.axes), ink: combination.ink });
        }
        cells
    }
}

/// The places that a pair of policies has on the two [`SEATS`].
fn places_of_pair(experiment: &Experiment, pair: usize) -> Vec<usize> {
    SEATS.map(|seat| experiment.place(pair, seat)).to_vec()
}
