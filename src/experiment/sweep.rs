//! A sweep: every combination of some rules and policies.
//!
//! - An *axis* is one thing that can vary: the preset, one rule option, or the policy in one seat. It has a list of
//!   values, often only one.
//! - A *place* is a position in that list, counted from 0.
//! - A *cell* takes one place on every axis, which makes it one variant with a policy for each player.
//! - A cell's *index* is its position among all cells, counted from 0. Users see a [`CellNumber`] in its stead.
//!
//! An index is like a number whose digits are the cell's places, with the last axis changing fastest. With
//! `--track 7,9 --first careful --second random,careful` the cells are:
//!
//! | Index | Track (place) | Second policy (place) |
//! |---|---|---|
//! | 0 | 7 (0) | random (0) |
//! | 1 | 7 (0) | careful (1) |
//! | 2 | 9 (1) | random (0) |
//! | 3 | 9 (1) | careful (1) |
//!
//! The policies are the last two axes, so the cells of one variant follow each other. A *pair* of policies is known by
//! its offset from the variant's first cell, which is also the index of its cell in the first variant.

use itertools::Itertools;

use super::{Cell, CellNumber, OwnPolicy};
use crate::chance::Seed;
use crate::games::{Game, GameKind, Seat, Value, Variant, with_game};
use crate::policy::{EvaluatorKind, Policy, PolicyName, Strategy};
use crate::solve::Solvable;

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
    pub drama: bool,
    pub per_game: bool,
    pub exact: bool,
}

#[cfg(feature = "cli")]
impl Extras {
    /// Each with its key in an experiment file.
    pub fn by_key(self) -> [(&'static str, bool); 4] {
        [("detail", self.detail), ("drama", self.drama), ("per_game", self.per_game), ("exact", self.exact)]
    }

    /// Those that either has.
    pub fn union(self, other: Self) -> Self {
        Self {
            detail: self.detail || other.detail,
            drama: self.drama || other.drama,
            per_game: self.per_game || other.per_game,
            exact: self.exact || other.exact,
        }
    }

    /// Those that are counted as the games are played. Exact figures can be added to old games, and these cannot.
    pub fn of_play(self) -> Self {
        Self { exact: false, ..self }
    }

    /// Whether these include all of the others.
    pub fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }
}

/// One thing that a sweep can vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Preset,
    /// A rule option, by its position among the game's specs.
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
    /// The policies that its file names, whether or not they play.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) named_players: Vec<PolicyName>,
    pub(crate) own_policies: Vec<OwnPolicy>,
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    pub(crate) max_turns: u32,
    pub(crate) extras: Extras,
}

impl Experiment {
    /// The user's policy of this name, which must be one of the experiment's.
    pub(crate) fn own_policy<G: Game>(&self, name: &str) -> &dyn Policy<G> {
        self.own_policies.iter().find(|own| own.name() == name).expect("the builder has checked its name").get()
    }

    /// Every axis, in the order in which the cells run through them: the last changes fastest.
    pub(crate) fn axes(&self) -> impl DoubleEndedIterator<Item = Axis> + use<> {
        let options = (0..self.options.len()).map(Axis::Option);
        let seats = Seat::BOTH.map(Axis::Policy);
        std::iter::once(Axis::Preset).chain(options).chain(seats)
    }

    /// How many values an axis has.
    pub(crate) fn len(&self, axis: Axis) -> usize {
        match axis {
            Axis::Preset => self.presets.len(),
            // An option that nobody set has one value, the one that the preset gives it.
            Axis::Option(option) => self.options[option].len().max(1),
            Axis::Policy(seat) => self.policies_in(seat).len(),
        }
    }

    /// The policies that play in one seat.
    pub(super) fn policies_in(&self, seat: Seat) -> &[PolicyName] {
        &self.policies[seat as usize]
    }

    /// The count saturates, so that a sweep that is far too large can still be measured against the limit.
    pub(crate) fn cell_count(&self) -> usize {
        self.axes().fold(1, |count, axis| count.saturating_mul(self.len(axis)))
    }

    /// How much a cell's index grows when its place on `axis` grows by one.
    pub(super) fn stride(&self, axis: Axis) -> usize {
        let later_axes = self.axes().rev().take_while(|&later| later != axis);
        later_axes.map(|later| self.len(later)).product()
    }

    /// Which of an axis's values the cell at `index` has.
    pub(crate) fn place(&self, index: usize, axis: Axis) -> usize {
        index / self.stride(axis) % self.len(axis)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        let preset = &self.presets[self.place(index, Axis::Preset)];
        let mut variant = preset.variant.clone();
        for (option, values) in self.options.iter().enumerate() {
            if !values.is_empty() {
                variant.set(option, values[self.place(index, Axis::Option(option))].clone());
            }
        }
        let policies = Seat::BOTH.map(|seat| self.policies_in(seat)[self.place(index, Axis::Policy(seat))].clone());
        Cell {
            number: CellNumber::at(index),
            preset: preset.name.clone(),
            variant: variant.tidied(),
            policies,
            exact: None,
        }
    }

    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.cell_count()).map(|index| self.cell(index))
    }

    pub(crate) fn first_cell_of_each_variant(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.cell_count()).step_by(self.pair_count()).map(|index| self.cell(index))
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = Variant> {
        self.first_cell_of_each_variant().map(|cell| cell.variant)
    }

    /// How many pairs of policies there are, and so how many cells each variant has.
    pub(crate) fn pair_count(&self) -> usize {
        self.policies_in(Seat::First).len() * self.policies_in(Seat::Second).len()
    }

    /// Every policy that plays, in either seat.
    pub(crate) fn players(&self) -> impl Iterator<Item = &PolicyName> {
        self.policies.iter().flatten().unique_by(ToString::to_string)
    }

    pub(crate) fn strategies(&self) -> impl Iterator<Item = &Strategy> {
        self.players().filter_map(PolicyName::as_strategy)
    }

    /// The variants whose experts take part, each from the usual start.
    pub(crate) fn variants_needing_experts(&self) -> Vec<Variant> {
        if !self.needs_experts() {
            return Vec::new();
        }
        self.variants().map(|variant| variant.without_opening()).dedup().collect()
    }

    /// Whether a player or the judge of drama is the expert.
    pub(crate) fn needs_experts(&self) -> bool {
        self.players().any(PolicyName::needs_expert) || self.drama_judge() == Some(EvaluatorKind::Expert)
    }

    /// What gives the win chances of `drama`, if that is measured. A sweep has one judge, so that no difference
    /// between its cells comes from a change of judge. It does not depend on the machine or the cache.
    pub(crate) fn drama_judge(&self) -> Option<EvaluatorKind> {
        /// Stored runs are labelled by this limit, so it must not change.
        const MAX_SLOTS_FOR_SOLVER: f64 = 5e6;
        let is_small = |variant: Variant| with_game!(&variant, |game| game.is_quicker_than(MAX_SLOTS_FOR_SOLVER));
        self.extras
            .drama
            .then(|| if self.variants().all(is_small) { EvaluatorKind::Solver } else { EvaluatorKind::Expert })
    }

    /// The values that were asked for on an option, or else those that the presets give it.
    pub(crate) fn values_played(&self, option: usize) -> Vec<&Value> {
        if self.options[option].is_empty() {
            self.presets.iter().map(|preset| preset.variant.get(option)).unique().collect()
        } else {
            self.options[option].iter().collect()
        }
    }

    /// Whether some cell has the option at another value than its default.
    pub(crate) fn uses(&self, option: usize) -> bool {
        self.values_played(option).into_iter().any(|value| *value != self.kind.specs()[option].default)
    }

    /// The same for an option that the game may not have.
    pub(crate) fn uses_option_named(&self, name: &str) -> bool {
        self.kind.option(name).is_some_and(|option| self.uses(option))
    }

    /// Whether an option is replaced in every cell, and so is no part of the rules played.
    pub(crate) fn is_always_replaced(&self, option: usize) -> bool {
        self.kind.replacement_of(option).is_some_and(|replacement| {
            !self.values_played(replacement).contains(&&self.kind.specs()[replacement].default)
        })
    }
}
