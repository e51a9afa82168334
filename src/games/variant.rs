//! A game and one value for each of its options, for code that does not care which game it is.

use std::fmt;

use itertools::Itertools;

use super::{Handicap, OptionType, Options, Preset, Rules, Spec, Value, opening};
use crate::error::{Error, Result};
use crate::order::Order;
use crate::text;

/// The games. A new one is added here and in `with_game_type!`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameKind {
    #[default]
    Puluc,
    Buffa,
}

/// Evaluates `$body` with `$game` bound to the typed game that a [`Variant`] describes.
macro_rules! with_game {
    ($variant:expr, |$game:ident| $body:expr) => {{
        let variant: &$crate::games::Variant = $variant;
        $crate::games::with_game_type!(variant.kind(), |TypedGame| {
            let $game = variant.game::<TypedGame>();
            $body
        })
    }};
}
pub(crate) use with_game;

/// Evaluates `$body` with `$type` standing for the game of a [`GameKind`].
macro_rules! with_game_type {
    ($kind:expr, |$type:ident| $body:expr) => {
        match $kind {
            $crate::games::GameKind::Puluc => {
                type $type = $crate::games::puluc::Puluc;
                $body
            }
            $crate::games::GameKind::Buffa => {
                type $type = $crate::games::buffa::Buffa;
                $body
            }
        }
    };
}
pub(crate) use with_game_type;

/// The facts about a game that no option changes.
pub struct About {
    pub name: &'static str,
    pub title: &'static str,
    /// The first is the default.
    pub presets: &'static [Preset],
    /// The rules that no option changes, a sentence each.
    pub rules: &'static [&'static str],
    /// The games a cell, unless the user says otherwise.
    pub default_games: u64,
}

impl GameKind {
    pub const ALL: [Self; 2] = [Self::Puluc, Self::Buffa];

    pub fn about(self) -> &'static About {
        with_game_type!(self, |TypedGame| &TypedGame::ABOUT)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|kind| kind.about().name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| Error::unknown("game", text, Self::ALL))
    }

    pub fn specs(self) -> &'static [Spec] {
        with_game_type!(self, |TypedGame| <TypedGame as Rules>::Options::specs())
    }

    /// The place of the option called `name` among [`GameKind::specs`].
    pub fn option(self, name: &str) -> Option<usize> {
        self.specs().iter().position(|spec| spec.name == name)
    }

    pub fn handicap_option(self) -> usize {
        self.option(Handicap::KEY).expect("every game has a handicap")
    }

    /// The option that can make another meaningless, if there is one.
    pub fn replacement_of(self, option: usize) -> Option<usize> {
        self.option(self.specs()[option].replaced_by?)
    }

    pub fn defaults(self) -> Variant {
        Variant { kind: self, values: self.specs().iter().map(|spec| spec.default.clone()).collect() }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.about().name)
    }
}

/// One value for every rule option of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    kind: GameKind,
    values: Vec<Value>,
}

impl Variant {
    pub fn of<O: Options>(options: &O) -> Self {
        Self { kind: O::KIND, values: options.values() }
    }

    /// Fails unless every value is within its range, and they all go together.
    pub(crate) fn check(&self) -> Result<()> {
        self.settings().try_for_each(|(spec, value)| spec.check(value))?;
        match (0..self.values.len()).find(|&option| self.is_replaced(option) && !self.is_default(option)) {
            Some(option) => Err(self.clash_with_replacement(option)),
            None => with_game!(self, |game| opening::check(&game)),
        }
    }

    fn is_default(&self, option: usize) -> bool {
        self.values[option] == self.kind.specs()[option].default
    }

    /// Whether an option means nothing here, as the number of sticks does where a die is thrown.
    pub fn is_replaced(&self, option: usize) -> bool {
        self.kind.replacement_of(option).is_some_and(|replacement| !self.is_default(replacement))
    }

    /// The error for asking for an option that is replaced here.
    pub fn clash_with_replacement(&self, option: usize) -> Error {
        let specs = self.kind.specs();
        let name = specs[option].name;
        let replacement = self.kind.replacement_of(option).expect("the option is replaced");
        let spec = &specs[replacement];
        Error::invalid(
            format!("`{name}` has no meaning with `{} = {}`", spec.name, spec.write(self.get(replacement))),
            "leave out one of the two; a preset for each set of rules lets one run compare them",
        )
    }

    /// The same variant with every replaced option at its default, so that equal rules have one key.
    pub fn tidied(mut self) -> Self {
        for (option, spec) in self.kind.specs().iter().enumerate() {
            if self.is_replaced(option) {
                self.set(option, spec.default.clone());
            }
        }
        self
    }

    /// The same rules from the usual start.
    pub fn without_opening(&self) -> Self {
        let of_rules =
            |(spec, value): (&Spec, &Value)| if spec.is_of_the_opening { &spec.default } else { value }.clone();
        Self { kind: self.kind, values: self.settings().map(of_rules).collect() }
    }

    /// Whether play begins anywhere but at the usual start.
    pub fn has_opening(&self) -> bool {
        self.changes().any(|(spec, _)| spec.is_of_the_opening)
    }

    pub fn handicap(&self) -> Handicap {
        Handicap::from_value(self.get(self.kind.handicap_option()))
    }

    /// The variant in which the same player gives the handicap from the other seat.
    pub fn with_seats_swapped(&self) -> Self {
        let mut swapped = self.clone();
        swapped.set(self.kind.handicap_option(), self.handicap().reversed().to_value());
        swapped
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The typed game, which must be of this variant's kind.
    pub fn game<G: Rules>(&self) -> G {
        assert_eq!(self.kind, G::Options::KIND);
        G::with_options(G::Options::from_values(&self.values))
    }

    pub fn get(&self, option: usize) -> &Value {
        &self.values[option]
    }

    pub fn set(&mut self, option: usize, value: Value) {
        self.values[option] = value;
    }

    /// The same variant with one option set from its name and its spelling.
    pub fn with(mut self, name: &str, text: &str) -> Result<Self> {
        let specs = self.kind.specs();
        let option =
            self.kind.option(name).ok_or_else(|| Error::unknown("option", name, specs.iter().map(|spec| spec.name)))?;
        self.set(option, specs[option].parse(text)?);
        Ok(self)
    }

    #[cfg(feature = "cli")]
    pub fn with_pieces(&self, pieces: u8) -> Self {
        let mut changed = self.clone();
        changed.set(self.kind.option("pieces").expect("every game has pieces"), super::Pieces(pieces).to_value());
        changed
    }

    pub fn settings(&self) -> impl Iterator<Item = (&'static Spec, &Value)> {
        self.kind.specs().iter().zip(&self.values)
    }

    /// The settings that are not the defaults.
    pub fn changes(&self) -> impl Iterator<Item = (&'static Spec, &Value)> {
        self.settings().filter(|&(spec, value)| *value != spec.default)
    }

    /// The text that keys streams and cached tables. It leaves defaults out, so a new option changes no old key.
    pub fn key(&self) -> String {
        let changes =
            self.changes().map(|(spec, value)| format!(";{}={}", spec.name, spec.write(value))).in_order().into_iter();
        format!("game={}{}", self.kind, changes.format(""))
    }

    /// Why games under these rules may never end, if they may.
    pub fn why_endless(&self) -> Option<&'static str> {
        with_game!(self, |game| game.why_endless())
    }

    /// The flags that select this variant, each after a space.
    pub fn flags(&self) -> String {
        let game = (self.kind != GameKind::default()).then(|| format!(" --game {}", self.kind));
        game.into_iter().chain(self.changes().map(|(spec, value)| text::flag(spec.name, &spec.write(value)))).collect()
    }

    /// Whether a description names an option even when nobody asks: the first few, and any that is not at its default.
    pub fn is_notable(&self, option: usize) -> bool {
        const ALWAYS_NAMED: usize = 3;
        option < ALWAYS_NAMED || !self.is_default(option)
    }

    /// "Puluc, 9 spaces, 5 pieces, rule 8", naming the options for which `is_shown` holds.
    pub fn describe(&self, is_shown: impl Fn(usize) -> bool) -> String {
        let mut text = self.kind.about().title.to_owned();
        for (option, (spec, value)) in self.settings().enumerate() {
            if is_shown(option) && !self.is_replaced(option) {
                text += &format!(", {}", spec.label(value));
            }
        }
        text
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.describe(|option| self.is_notable(option)))
    }
}
