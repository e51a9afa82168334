//! A sweep: the product of some values for each axis.

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use super::{Cell, CellNumber, Settings};
use crate::chance::Seed;
use crate::engine::{Runner, Shard, Tally};
use crate::error::{Error, Result};
use crate::games::{GameKind, Seat, Spec, Value, Variant};
use crate::policy::{PolicyName, UserChains};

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

/// A sweep over rules and policies, checked and ready to play.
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
    pub(crate) policies: [Vec<PolicyName>; 2],
    pub(crate) chains: UserChains,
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

    /// Plays every cell on all cores, and writes nothing.
    ///
    /// # Errors
    ///
    /// If `optimal` is asked of a variant that is too large to solve.
    pub fn run(&self) -> Result<Vec<(Cell, Tally)>> {
        Ok(self.cells().zip(Runner::default().tallies(self)?).collect())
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
        Cell { number: CellNumber::at(index), preset: preset.name.clone(), variant, policies }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(|index| self.cell(index))
    }

    /// The first cell of each variant.
    pub(crate) fn variants(&self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).step_by(self.pair_count()).map(|index| self.cell(index))
    }

    /// The cells of one variant. They follow each other.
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
        let found = self
            .axes()
            .find(|&axis| [wanted.clone(), format!("{wanted}_policy")].contains(&self.name(axis).to_owned()));
        found.ok_or_else(|| Error::unknown("column", name, self.axes().map(|axis| self.name(axis))))
    }

    /// An axis's column.
    pub(crate) fn name(&self, axis: Axis) -> &'static str {
        match axis {
            Axis::Preset => "preset",
            Axis::Option(option) => self.kind.specs()[option].name,
            Axis::Policy(seat) => ["first_policy", "second_policy"][seat as usize],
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

    /// A hash of the cells, the seed, the limit of turns and the shard. Default folders are named for it.
    pub(crate) fn identity(&self, shard: Shard) -> u64 {
        let mut hash = Xxh3::new();
        hash.update(format!("{};{};{shard}", self.seed, self.max_turns).as_bytes());
        self.variants().for_each(|cell| hash.update(format!("\n{};{}", cell.preset, cell.variant.key()).as_bytes()));
        for names in &self.policies {
            hash.update(
                format!("\n{}", names.iter().map(|name| format!("{name}={}", name.spelling())).format(",")).as_bytes(),
            );
        }
        hash.digest()
    }
}
