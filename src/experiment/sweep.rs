//! A sweep: the product of some values for each axis.

use itertools::Itertools;

use super::builder::OwnPolicy;
use super::{Cell, CellNumber, Settings};
use crate::chance::Seed;
use crate::error::{Error, Result};
use crate::games::{GameKind, Seat, Spec, Value, Variant};
use crate::policy::{NamedChain, PolicyName};

/// A preset, built in or the user's own.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedRules {
    pub name: String,
    /// How a sentence refers to it.
    pub label: String,
    pub variant: Variant,
}

/// What a run records beyond its tallies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub detail: bool,
    pub per_game: bool,
    pub exact: bool,
}

/// One thing that a sweep can vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Preset,
    /// By its place among the game's specs.
    Option(usize),
    Policy(Seat),
}

/// A sweep over rules and policies, checked and ready to play. It comes from the text of an experiment file, or
/// from [`Experiment::builder`].
///
/// ```
/// use puluc::{Experiment, Seat};
///
/// let experiment = Experiment::from_toml("track = '7..9'\npolicies = 'careful'\ngames = '10k'")?;
/// for (cell, tally) in experiment.run()? {
///     let rate = tally.win_rate(Seat::First).unwrap();
///     assert!((0.45..0.55).contains(&rate.value), "{cell}");
/// }
/// # Ok::<(), puluc::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Experiment {
    pub(crate) kind: GameKind,
    pub(crate) presets: Vec<NamedRules>,
    /// For each option, the values that were asked for. With none, each preset gives its own.
    pub(crate) options: Vec<Vec<Value>>,
    /// By seat.
    pub(crate) policies: [Vec<PolicyName>; 2],
    pub(crate) chains: Vec<NamedChain>,
    pub(crate) own_policies: Vec<OwnPolicy>,
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    pub(crate) max_turns: u32,
    pub(crate) extras: Extras,
}

impl Experiment {
    /// Reads the text of an experiment file that has one seed and one number of games.
    ///
    /// # Errors
    ///
    /// If a key is unknown, a value is out of range, or the sweep is beyond a limit.
    pub fn from_toml(text: &str) -> Result<Self> {
        Settings::parse(text, "the experiment".as_ref())?.resolve_one()
    }

    /// Every axis, in the order in which the cells run through them: the last changes fastest.
    pub(crate) fn axes(&self) -> impl DoubleEndedIterator<Item = Axis> + use<> {
        std::iter::once(Axis::Preset)
            .chain((0..self.options.len()).map(Axis::Option))
            .chain(Seat::BOTH.map(Axis::Policy))
    }

    /// The presets and options that have more than one value.
    pub(crate) fn swept(&self) -> Vec<Axis> {
        self.axes().filter(|&axis| self.len(axis) > 1 && !matches!(axis, Axis::Policy(_))).collect()
    }

    /// How many values an axis has.
    pub(crate) fn len(&self, axis: Axis) -> usize {
        match axis {
            Axis::Preset => self.presets.len(),
            Axis::Option(option) => self.options[option].len().max(1),
            Axis::Policy(seat) => self.policies[seat as usize].len(),
        }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.axes().fold(1, |count, axis| count.saturating_mul(self.len(axis)))
    }

    /// How many cells lie between two that differ by one place on `axis`.
    fn stride(&self, axis: Axis) -> usize {
        self.axes().rev().take_while(|&later| later != axis).map(|later| self.len(later)).product()
    }

    /// Which of an axis's values the cell at `index` has.
    pub(crate) fn place(&self, index: usize, axis: Axis) -> usize {
        index / self.stride(axis) % self.len(axis)
    }

    /// The cell that differs from the one at `index` only by having `place` on `axis`.
    pub(crate) fn moved(&self, index: usize, axis: Axis, place: usize) -> usize {
        index + place * self.stride(axis) - self.place(index, axis) * self.stride(axis)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        let preset = &self.presets[self.place(index, Axis::Preset)];
        let mut variant = preset.variant.clone();
        for (option, values) in self.options.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            variant.set(option, values[self.place(index, Axis::Option(option))]);
        }
        let policies =
            Seat::BOTH.map(|seat| self.policies[seat as usize][self.place(index, Axis::Policy(seat))].clone());
        Cell { number: CellNumber::at(index), preset: preset.name.clone(), variant, policies, exact: None }
    }

    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.cell_count()).map(|index| self.cell(index))
    }

    pub(crate) fn first_cell_of_each_variant(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.cell_count()).step_by(self.pair_count()).map(|index| self.cell(index))
    }

    /// The pairs of policies, and so the cells of one variant. Those cells follow each other.
    pub(crate) fn pair_count(&self) -> usize {
        self.policies[0].len() * self.policies[1].len()
    }

    /// Every policy that plays, in either seat.
    pub(crate) fn players(&self) -> impl Iterator<Item = &PolicyName> {
        self.policies.iter().flatten().unique_by(ToString::to_string)
    }

    pub(crate) fn spec(&self, axis: Axis) -> Option<&'static Spec> {
        match axis {
            Axis::Option(option) => Some(&self.kind.specs()[option]),
            _ => None,
        }
    }

    pub(crate) fn is_numeric(&self, axis: Axis) -> bool {
        self.spec(axis).is_some_and(Spec::is_numeric)
    }

    pub(crate) fn axis_named(&self, name: &str) -> Result<Axis> {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let found = self.axes().find(|&axis| wanted == self.name(axis) || wanted == self.key(axis));
        found.ok_or_else(|| Error::unknown("column", name, self.axes().map(|axis| self.name(axis))))
    }

    /// An axis's column.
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
            Axis::Policy(seat) => self.policies[seat as usize][place].to_string(),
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
        self.options[option].is_empty() && !self.presets.iter().map(|preset| preset.variant.get(option)).all_equal()
    }

    /// Where one of an axis's values falls along the bottom of a chart.
    pub(crate) fn number(&self, axis: Axis, place: usize) -> f64 {
        match axis {
            Axis::Option(option) => self.kind.specs()[option].number(self.option_value(option, place)),
            _ => place as f64,
        }
    }

    pub(crate) fn option_value(&self, option: usize, place: usize) -> Value {
        self.options[option].get(place).copied().unwrap_or_else(|| self.presets[0].variant.get(option))
    }
}
