//! Picking some of the values of a sweep that has been played.

use itertools::Itertools;

use super::{Axis, Experiment};
use crate::error::{Error, Result};

impl Experiment {
    /// The places of the values that a list names, in rising order. Each of its items must name at least one.
    pub(crate) fn places_listed(&self, axis: Axis, list: &str) -> Result<Vec<usize>> {
        let key = self.key(axis);
        if self.is_left_to_presets(axis) {
            return Err(Error::invalid(format!("in this run {key} goes with the preset"), "filter by preset instead"));
        }
        let mut places = Vec::new();
        for item in list.split(',').map(str::trim) {
            let meant = self.places_meant(axis, item)?;
            if meant.is_empty() {
                let fix = format!("choose among {}", self.values(axis).join(", "));
                return Err(Error::invalid(format!("there are no games with {key} '{item}'"), fix));
            }
            places.extend(meant);
        }
        Ok(places.into_iter().unique().sorted().collect())
    }

    /// The places of the values that one spelling or one range stands for.
    pub(crate) fn places_meant(&self, axis: Axis, text: &str) -> Result<Vec<usize>> {
        if let Some(place) = (0..self.len(axis)).find(|&place| self.label(axis, place).eq_ignore_ascii_case(text)) {
            return Ok(vec![place]);
        }
        let Axis::Option(option) = axis else {
            return Ok(self.values(axis).positions(|value| value.to_lowercase() == text.to_lowercase()).collect());
        };
        let meant = self.kind.specs()[option].parse_list(text)?;
        Ok((0..self.len(axis)).filter(|&place| meant.contains(self.option_value(option, place))).collect())
    }

    /// Drops all of an axis's values but those at some places, which are in rising order.
    pub(crate) fn keep(&mut self, axis: Axis, places: &[usize]) {
        fn keep<T: Clone>(values: &mut Vec<T>, places: &[usize]) {
            *values = places.iter().filter_map(|&place| values.get(place).cloned()).collect();
        }
        match axis {
            Axis::Preset => keep(&mut self.presets, places),
            Axis::Option(option) => keep(&mut self.options[option], places),
            Axis::Policy(seat) => keep(&mut self.policies[seat as usize], places),
        }
    }
}
