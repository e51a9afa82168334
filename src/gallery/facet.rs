//! Splitting a chart into lines or rows by some of a sweep's axes.

use crate::experiment::{Axis, Experiment};
use crate::games::Seat;

/// The two axes that choose a pair of policies.
pub const SEATS: [Axis; 2] = [Axis::Policy(Seat::First), Axis::Policy(Seat::Second)];

/// Some axes, and the combinations of their values that a chart shows.
#[derive(Clone, Debug)]
pub struct Facet {
    pub axes: Vec<Axis>,
    /// Each is a place on every one of the axes.
    combinations: Vec<Vec<usize>>,
}

impl Facet {
    /// The facet that splits nothing: it has no axes, and one combination.
    pub fn none() -> Self {
        Self { axes: Vec::new(), combinations: vec![Vec::new()] }
    }

    /// Every value of one axis.
    pub fn of(experiment: &Experiment, axis: Axis) -> Self {
        Self { axes: vec![axis], combinations: (0..experiment.len(axis)).map(|place| vec![place]).collect() }
    }

    /// Some pairs of policies, each given by its offset among a variant's cells.
    pub fn pairs(experiment: &Experiment, pairs: &[usize]) -> Self {
        let places = |&pair: &usize| SEATS.map(|seat| experiment.place(pair, seat)).to_vec();
        Self { axes: SEATS.to_vec(), combinations: pairs.iter().map(places).collect() }
    }

    pub fn len(&self) -> usize {
        self.combinations.len()
    }

    /// The first few combinations, among which is that of the cell at `index`.
    pub fn at_most(mut self, count: usize, experiment: &Experiment, index: usize) -> Self {
        if let Some(own) = self.position_of(experiment, index).filter(|&own| own >= count) {
            self.combinations.swap(own, count - 1);
        }
        self.combinations.truncate(count);
        self
    }

    /// Which of the combinations the cell at `index` has, if any.
    pub fn position_of(&self, experiment: &Experiment, index: usize) -> Option<usize> {
        let places: Vec<usize> = self.axes.iter().map(|&axis| experiment.place(index, axis)).collect();
        self.combinations.iter().position(|combination| *combination == places)
    }

    /// Each of this facet's combinations with each of the other's.
    pub fn times(&self, other: &Self) -> Self {
        let mut combinations = Vec::new();
        for outer in &self.combinations {
            for inner in &other.combinations {
                combinations.push([outer.as_slice(), inner].concat());
            }
        }
        Self { axes: [self.axes.as_slice(), &other.axes].concat(), combinations }
    }

    /// For each combination, the index of the cell that has it and is otherwise like the cell at `base`.
    pub fn cells(&self, experiment: &Experiment, base: usize) -> Vec<usize> {
        let cell_with = |places: &Vec<usize>| {
            self.axes.iter().zip(places).fold(base, |index, (&axis, &place)| experiment.moved(index, axis, place))
        };
        self.combinations.iter().map(cell_with).collect()
    }
}
