//! Finding one's way about a sweep: the values on its axes, and the cells that are one step or one seating away.

use itertools::Itertools;

use super::{Axis, Experiment};
use crate::error::{Error, Result};
use crate::games::{Handicap, OptionType, Seat, Spec, Value};
use crate::order::Order;

impl Experiment {
    /// The pair of policies that plays in the cell at `index`.
    pub(crate) fn pair_in(&self, index: usize) -> usize {
        index % self.pair_count()
    }

    /// The index of the cell that differs from the one at `index` only by having `place` on `axis`.
    pub(crate) fn moved(&self, index: usize, axis: Axis, place: usize) -> usize {
        let stride = self.stride(axis);
        let at_first_place = index - self.place(index, axis) * stride;
        at_first_place + place * stride
    }

    /// The axes of rules that have more than one value. The policies are never among them.
    pub(crate) fn swept(&self) -> Vec<Axis> {
        self.axes().filter(|&axis| self.len(axis) > 1 && !matches!(axis, Axis::Policy(_))).collect()
    }

    /// The description of the option, if the axis is one.
    pub(crate) fn spec(&self, axis: Axis) -> Option<&'static Spec> {
        match axis {
            Axis::Option(option) => Some(&self.kind.specs()[option]),
            _ => None,
        }
    }

    /// The description of the option, if the axis is one whose values are numbers.
    pub(crate) fn numeric_spec(&self, axis: Axis) -> Option<&'static Spec> {
        self.spec(axis).filter(|spec| spec.is_numeric())
    }

    pub(crate) fn is_numeric(&self, axis: Axis) -> bool {
        self.numeric_spec(axis).is_some()
    }

    /// The axis that a user means by the name of its column or of its flag.
    pub(crate) fn axis_named(&self, name: &str) -> Result<Axis> {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let found = self.axes().find(|&axis| wanted == self.name(axis) || wanted == self.key(axis));
        found.ok_or_else(|| Error::unknown("column", name, self.axes().map(|axis| self.name(axis))))
    }

    /// An axis's key in a file, which is also its short heading in a table.
    pub(crate) fn key(&self, axis: Axis) -> &'static str {
        match axis {
            Axis::Policy(seat) => Seat::name(seat),
            _ => self.name(axis),
        }
    }

    /// The name of an axis's column in the tables.
    pub(crate) fn name(&self, axis: Axis) -> &'static str {
        match axis {
            Axis::Preset => "preset",
            Axis::Option(option) => self.kind.specs()[option].name,
            Axis::Policy(Seat::First) => "first_policy",
            Axis::Policy(Seat::Second) => "second_policy",
        }
    }

    /// One of an axis's values, as its column spells it.
    pub(crate) fn value(&self, axis: Axis, place: usize) -> String {
        match axis {
            Axis::Preset => self.presets[place].name.clone(),
            Axis::Option(option) => self.kind.specs()[option].write(self.option_value(option, place)),
            Axis::Policy(seat) => self.policies_in(seat)[place].to_string(),
        }
    }

    pub(crate) fn values(&self, axis: Axis) -> impl Iterator<Item = String> {
        (0..self.len(axis)).map(move |place| self.value(axis, place))
    }

    /// The value that the cell at `index` has on an axis.
    pub(crate) fn value_in(&self, index: usize, axis: Axis) -> String {
        self.value(axis, self.place(index, axis))
    }

    /// Whether the axis is an option that nobody set, and on which the presets differ.
    pub(crate) fn is_left_to_presets(&self, axis: Axis) -> bool {
        let Axis::Option(option) = axis else { return false };
        let mut values_in_presets = self.presets.iter().map(|preset| preset.variant.get(option));
        self.options[option].is_empty() && !values_in_presets.all_equal()
    }

    /// Where one of an axis's values falls along the bottom of a chart.
    pub(crate) fn number(&self, axis: Axis, place: usize) -> f64 {
        match (axis, self.numeric_spec(axis)) {
            (Axis::Option(option), Some(spec)) => spec.number(self.option_value(option, place)),
            _ => place as f64,
        }
    }

    /// One of an option's values. An option that nobody set has its value in the first preset.
    pub(crate) fn option_value(&self, option: usize, place: usize) -> &Value {
        self.options[option].get(place).unwrap_or_else(|| self.presets[0].variant.get(option))
    }

    /// The options that have a column.
    pub(crate) fn listed_options(&self) -> impl Iterator<Item = (usize, &'static Spec)> {
        self.kind.specs().iter().enumerate().filter(|&(option, spec)| spec.is_always_listed || self.uses(option))
    }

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
        Ok(places.into_iter().unique().in_order())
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

    pub(crate) fn handicap_axis(&self) -> Axis {
        Axis::Option(self.kind.handicap_option())
    }

    pub(crate) fn handicap_in(&self, index: usize) -> Handicap {
        let option = self.kind.handicap_option();
        let of_preset = self.presets[self.place(index, Axis::Preset)].variant.get(option);
        Handicap::from_value(self.options[option].get(self.place(index, self.handicap_axis())).unwrap_or(of_preset))
    }

    /// The cell in which the same two policies have each other's seats, if the run has it.
    pub(crate) fn other_seating(&self, index: usize) -> Option<usize> {
        self.with_handicap_reversed(self.with_policies_swapped(index)?)
    }

    /// The cell whose seats have each other's policies. Any handicap stays with its seat.
    pub(crate) fn with_policies_swapped(&self, index: usize) -> Option<usize> {
        let mut swapped = index;
        for seat in Seat::BOTH {
            let name = &self.policies_in(seat.other())[self.place(index, Axis::Policy(seat.other()))];
            let place = self.policies_in(seat).iter().position(|other| other == name)?;
            swapped = self.moved(swapped, Axis::Policy(seat), place);
        }
        Some(swapped)
    }

    /// The cell with the same rules and the opposite handicap, which the sweep or another preset may give.
    pub(super) fn with_handicap_reversed(&self, index: usize) -> Option<usize> {
        if self.handicap_in(index) == Handicap::NONE {
            return Some(index);
        }
        let wanted = self.cell(index).variant.with_seats_swapped();
        let along = |axis| (0..self.len(axis)).map(move |place| self.moved(index, axis, place));
        along(self.handicap_axis()).chain(along(Axis::Preset)).find(|&other| self.cell(other).variant == wanted)
    }
}
