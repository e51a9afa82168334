//! What a figure does over the whole range of a numeric option.

use std::ops::Range;

use itertools::Itertools;

use crate::experiment::{Axis, Experiment};
use crate::stats::{Difference, Estimate, LEVEL, holm, may_all_be, p_of_no_change};

/// Fewer values have no course beyond their one step.
const MIN_VALUES: usize = 3;
/// With fewer games a cell, the standard errors are too rough for the tests.
const MIN_GAMES: u64 = 200;
/// A course is steady if the slope of every step is within this share of that between its ends.
const STEADY_WITHIN: f64 = 0.25;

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
    p_holm: f64,
    /// What that must be below for the trend to be told.
    level: f64,
}

/// The most that the tests support about the shape of a trend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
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
    pub(super) fn all_along(
        experiment: &Experiment,
        axis: Axis,
        estimates: &[Option<Estimate>],
        level: f64,
    ) -> Vec<Self> {
        let places = 0..experiment.len(axis);
        if !experiment.is_numeric(axis) || places.len() < MIN_VALUES || experiment.games < MIN_GAMES {
            return Vec::new();
        }
        let numbers = places.clone().map(|place| experiment.number(axis, place)).collect_vec();
        let starting_at = |first_cell| {
            let figures = places.clone().map(|place| estimates[experiment.moved(first_cell, axis, place)]);
            let figures: Vec<Estimate> = figures.collect::<Option<_>>()?;
            Some(Self {
                first_cell,
                numbers: numbers.clone(),
                p_holm: p_of_no_change(&numbers, &figures),
                level,
                figures,
            })
        };
        let first_cells = (0..estimates.len()).filter(|&index| experiment.place(index, axis) == 0);
        let mut trends = first_cells.filter_map(starting_at).collect_vec();
        holm(trends.iter_mut().map(|trend| &mut trend.p_holm).collect());
        trends
    }

    /// Whether it changes by more than chance and the faults of any expert could cause.
    pub fn is_real(&self) -> bool {
        self.p_holm < self.level
    }

    /// Whether it would pass if its family were the only one.
    pub fn is_a_hint(&self) -> bool {
        self.p_holm < LEVEL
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

    pub fn shape(&self) -> Shape {
        if !self.is_real() {
            return Shape::Level;
        }
        let last = self.last_place();
        let [lowest, highest] = self.extremes();
        let stands_out = |place, tries| [0, last].into_iter().all(|end| self.differ(end, place, tries));
        // A bend that is only likely is not told, but it does rule out a plain rise or fall.
        let is_plain = self.differ(0, last, 1) && !stands_out(lowest, 1) && !stands_out(highest, 1);
        let count = self.figures.len();
        match (stands_out(lowest, count), stands_out(highest, count)) {
            (true, false) => Shape::Dips(lowest),
            (false, true) => Shape::Peaks(highest),
            _ if is_plain && self.figures[last].value > self.figures[0].value => Shape::Rises,
            _ if is_plain => Shape::Falls,
            _ => Shape::Uneven,
        }
    }

    /// The change for each unit of the axis, if that is about the same all along.
    pub fn steady_slope(&self) -> Option<Estimate> {
        let last = self.last_place();
        let change = Difference::between(self.figures[0], self.figures[last]).estimate;
        let slope = change.times(1.0 / (self.numbers[last] - self.numbers[0]));
        let is_near_slope = |place: usize| {
            let rise = self.figures[place + 1].value - self.figures[place].value;
            let own_slope = rise / (self.numbers[place + 1] - self.numbers[place]);
            (own_slope - slope.value).abs() <= STEADY_WITHIN * slope.value.abs()
        };
        (0..last).all(is_near_slope).then_some(slope)
    }

    /// For a rate that is off a half to one side only, and then cannot be told from it up to the end: the place where
    /// it is furthest off, and the place from which it cannot be told.
    pub fn fading(&self) -> Option<[usize; 2]> {
        let count = self.figures.len();
        let is_even = |figures: &[Estimate], level| may_all_be(figures, 0.5, level);
        let starts_even_end =
            |&place: &usize| is_even(&self.figures[place..=place], LEVEL) && is_even(&self.figures[place..], LEVEL);
        let even_from = (0..=count - MIN_VALUES).find(starts_even_end).filter(|_| self.is_real())?;

        let lead = |&place: &usize| self.figures[place].value - 0.5;
        let uneven = (0..even_from).filter(|&place| !is_even(&self.figures[place..=place], LEVEL / count as f64));
        let furthest = uneven.max_by(|a, b| lead(a).abs().total_cmp(&lead(b).abs()))?;

        // Any sign of an edge for the other side rules it out, be it at one place or over those before the furthest.
        let favours_the_other = |places: Range<usize>| {
            places.clone().map(|place| lead(&place)).sum::<f64>() * lead(&furthest) < 0.0
                && !is_even(&self.figures[places], LEVEL)
        };
        let mut stretches = (0..even_from).flat_map(|place| [place..place + 1, 0..place.min(furthest)]);
        (!stretches.any(favours_the_other)).then_some([furthest, even_from])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rates in percent, each from 100,000 games.
    fn trend(rates: &[f64]) -> Trend {
        let numbers = (1..).map(f64::from).take(rates.len()).collect_vec();
        let figures = rates.iter().map(|rate| Estimate::wilson(rate / 100.0, 1e5)).collect_vec();
        Trend { first_cell: 0, p_holm: p_of_no_change(&numbers, &figures), level: LEVEL, numbers, figures }
    }

    #[test]
    fn a_course_is_no_more_than_the_tests_support() {
        for (rates, course) in [
            ([50.1, 49.9, 50.2, 50.0], Shape::Level),
            ([50.0, 51.0, 52.1, 52.0], Shape::Rises),
            ([53.0, 51.0, 50.0, 50.1], Shape::Falls),
            ([50.0, 53.0, 52.0, 51.0], Shape::Peaks(1)),
            ([50.0, 49.5, 47.0, 51.0], Shape::Dips(2)),
            ([50.0, 53.0, 47.0, 50.0], Shape::Uneven),
            ([49.0, 50.9, 50.6, 50.4], Shape::Uneven),
        ] {
            assert_eq!(trend(&rates).shape(), course, "{rates:?}");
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
        assert_eq!(trend(&[49.65, 51.5, 50.6, 50.1, 49.9, 50.0]).fading(), None);
        assert_eq!(trend(&[49.8, 49.8, 49.8, 51.5, 50.1, 49.9, 50.0]).fading(), None);
        assert_eq!(trend(&[48.5, 51.5, 50.6, 50.1, 49.9, 50.0]).fading(), None);
        assert_eq!(trend(&[51.5, 51.0, 50.6, 50.25, 50.25, 50.25]).fading(), None);
    }
}
