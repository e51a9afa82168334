//! What a figure does over the whole range of a numeric option.

use itertools::Itertools;

use crate::experiment::{Axis, Experiment};
use crate::stats::{Difference, Estimate, LEVEL, holm, may_all_be, p_of_no_change};

/// Fewer values have no course beyond their one step.
const MIN_VALUES: usize = 3;
/// With fewer games a cell, the standard errors are too rough for the tests.
const MIN_GAMES: u64 = 200;
/// A course is steady if it stays this near to the line between its ends, as a share of the change between them.
const STEADY_WITHIN: f64 = 0.08;

/// One figure at every value of a numeric axis, with all else the same.
#[derive(Clone, Debug)]
pub struct Trend {
    /// The cell with the axis's first value.
    pub first_cell: usize,
    /// The axis's values, rising.
    numbers: Vec<f64>,
    /// By place on the axis.
    pub figures: Vec<Estimate>,
    /// The p-value of any change, adjusted by Holm's method for the other trends of this axis and figure.
    pub p_holm: f64,
}

/// The most that the tests support about the shape of a trend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// No change beyond chance.
    Level,
    Rises,
    Falls,
    /// At this place it is above both ends.
    Peaks(usize),
    /// At this place it is below both ends.
    Dips(usize),
    /// It changes, in none of those ways or in more than one.
    Uneven,
}

impl Trend {
    /// The trends along an axis, from each cell's figure. Where a cell has none there is no trend.
    pub(super) fn all_along(experiment: &Experiment, axis: Axis, estimates: &[Option<Estimate>]) -> Vec<Self> {
        let places = 0..experiment.len(axis);
        if !experiment.is_numeric(axis) || places.len() < MIN_VALUES || experiment.games < MIN_GAMES {
            return Vec::new();
        }
        let numbers = places.clone().map(|place| experiment.number(axis, place)).collect_vec();
        let starting_at = |first_cell| {
            let figures = places.clone().map(|place| estimates[experiment.moved(first_cell, axis, place)]);
            let figures: Vec<Estimate> = figures.collect::<Option<_>>()?;
            Some(Self { first_cell, numbers: numbers.clone(), p_holm: p_of_no_change(&numbers, &figures), figures })
        };
        let first_cells = (0..estimates.len()).filter(|&index| experiment.place(index, axis) == 0);
        let mut trends = first_cells.filter_map(starting_at).collect_vec();
        holm(trends.iter_mut().map(|trend| &mut trend.p_holm).collect());
        trends
    }

    pub fn last_place(&self) -> usize {
        self.figures.len() - 1
    }

    /// The places of the lowest figure and of the highest.
    pub fn extremes(&self) -> [usize; 2] {
        let places = self.figures.iter().position_minmax_by(|a, b| a.value.total_cmp(&b.value));
        places.into_option().unwrap_or_default().into()
    }

    /// Whether two places differ by more than chance, when they were picked from so many tries.
    fn differ(&self, from: usize, to: usize, tries: usize) -> bool {
        Difference::between(self.figures[from], self.figures[to]).p.is_some_and(|p| p * (tries as f64) < LEVEL)
    }

    pub fn course(&self) -> Course {
        if self.p_holm >= LEVEL {
            return Course::Level;
        }
        let last = self.last_place();
        let [lowest, highest] = self.extremes();
        let stands_out = |place| [0, last].into_iter().all(|end| self.differ(end, place, self.figures.len()));
        match (stands_out(lowest), stands_out(highest)) {
            (true, false) => Course::Dips(lowest),
            (false, true) => Course::Peaks(highest),
            (false, false) if self.differ(0, last, 1) && self.change() > 0.0 => Course::Rises,
            (false, false) if self.differ(0, last, 1) => Course::Falls,
            _ => Course::Uneven,
        }
    }

    /// From the first figure to the last.
    fn change(&self) -> f64 {
        self.figures[self.last_place()].value - self.figures[0].value
    }

    /// The change for each unit of the axis, if that is about the same all along.
    pub fn steady_slope(&self) -> Option<Estimate> {
        let last = self.last_place();
        let change = Difference::between(self.figures[0], self.figures[last]).estimate;
        let slope = change.times(1.0 / (self.numbers[last] - self.numbers[0]));
        let is_near_line = |(number, figure): (&f64, &Estimate)| {
            let on_line = self.figures[0].value + slope.value * (number - self.numbers[0]);
            (figure.value - on_line).abs() <= STEADY_WITHIN * change.value.abs()
        };
        self.numbers.iter().zip(&self.figures).all(is_near_line).then_some(slope)
    }

    /// For a rate that is off a half to one side only, and then cannot be told from it up to the end: the place where
    /// it is furthest off, and the place from which it cannot be told.
    pub fn fading(&self) -> Option<[usize; 2]> {
        let count = self.figures.len();
        let is_even = |figures: &[Estimate], level| may_all_be(figures, 0.5, level);
        let starts_even_end =
            |&place: &usize| is_even(&self.figures[place..=place], LEVEL) && is_even(&self.figures[place..], LEVEL);
        let even_from = (0..=count - MIN_VALUES).find(starts_even_end).filter(|_| self.p_holm < LEVEL)?;

        let lead = |&place: &usize| self.figures[place].value - 0.5;
        let uneven = (0..even_from).filter(|&place| !is_even(&self.figures[place..=place], LEVEL / count as f64));
        let furthest = uneven.clone().max_by(|a, b| lead(a).abs().total_cmp(&lead(b).abs()))?;
        uneven.map(|place| lead(&place) > 0.0).all_equal().then_some([furthest, even_from])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rates in percent, each from 100,000 games.
    fn trend(rates: &[f64]) -> Trend {
        let numbers = (1..).map(f64::from).take(rates.len()).collect_vec();
        let figures = rates.iter().map(|rate| Estimate::wilson(rate / 100.0, 1e5)).collect_vec();
        Trend { first_cell: 0, p_holm: p_of_no_change(&numbers, &figures), numbers, figures }
    }

    #[test]
    fn a_course_is_no_more_than_the_tests_support() {
        for (rates, course) in [
            ([50.1, 49.9, 50.2, 50.0], Course::Level),
            ([50.0, 51.0, 52.1, 52.0], Course::Rises),
            ([53.0, 51.0, 50.0, 50.1], Course::Falls),
            ([50.0, 53.0, 52.0, 51.0], Course::Peaks(1)),
            ([50.0, 49.5, 47.0, 51.0], Course::Dips(2)),
            ([50.0, 53.0, 47.0, 50.0], Course::Uneven),
        ] {
            assert_eq!(trend(&rates).course(), course, "{rates:?}");
        }
    }

    #[test]
    fn only_a_straight_course_has_a_steady_slope() {
        assert!((trend(&[40.0, 42.1, 43.9, 46.0]).steady_slope().unwrap().value - 0.02).abs() < 1e-9);
        assert_eq!(trend(&[40.0, 44.0, 45.5, 46.0]).steady_slope(), None);
    }

    #[test]
    fn an_edge_fades_only_if_it_was_one_sides_and_is_gone() {
        assert_eq!(trend(&[50.8, 51.5, 50.6, 50.1, 49.9, 50.0]).fading(), Some([1, 3]));
        assert_eq!(trend(&[48.5, 51.5, 50.6, 50.1, 49.9, 50.0]).fading(), None);
        assert_eq!(trend(&[51.5, 51.0, 50.6, 50.25, 50.25, 50.25]).fading(), None);
    }
}
