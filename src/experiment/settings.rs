//! What the user asked for. Flags, experiment files and the builder all arrive here.

#[cfg(feature = "cli")]
use std::path::Path;
use std::path::PathBuf;

use itertools::Itertools;

use super::OwnPolicy;
use crate::error::{Error, Result};
use crate::games::{GameKind, Value};
use crate::policy::Strategy;

/// The keys that are not rule options.
const KEYS: [&str; 13] = [
    "schema",
    "game",
    "preset",
    "policies",
    "first",
    "second",
    "games",
    "seed",
    "max_turns",
    "detail",
    "drama",
    "per_game",
    "exact",
];

/// Where a setting was given.
#[derive(Clone, Debug)]
pub enum Origin {
    /// As a flag, or in code.
    Direct,
    File {
        path: PathBuf,
        line: usize,
    },
}

impl Origin {
    /// Gives an error the file and line, if there are any.
    pub fn locate(&self, error: Error) -> Error {
        match self {
            Self::Direct => error,
            Self::File { path, line } => error.at(path, *line),
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File { .. })
    }
}

/// What a key was set to. The builder's values are typed already.
#[derive(Clone, Debug)]
pub enum Given {
    Texts(Vec<String>),
    Option(Value),
    Count(u64),
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Strategy(Strategy),
    On,
}

/// One key with its value or values.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub given: Given,
    pub origin: Origin,
}

impl Entry {
    fn direct(key: &str, given: Given) -> Self {
        Self { key: key.to_owned(), given, origin: Origin::Direct }
    }

    #[cfg(feature = "cli")]
    fn of_script(key: &str, values: Vec<String>) -> Result<Self> {
        if values.is_empty() {
            return Err(Error::invalid(format!("`{key}` has no value"), "give at least one, or leave it out"));
        }
        Ok(Self::direct(key, Given::Texts(values)))
    }

    /// The values as they were typed, if they were.
    pub fn texts(&self) -> &[String] {
        if let Given::Texts(texts) = &self.given { texts } else { &[] }
    }

    /// The values as one list, as a flag would give them.
    pub fn text(&self) -> String {
        self.texts().join(",")
    }

    /// Does `work`, and gives any error this entry's line.
    pub fn read<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        work(self).map_err(|error| self.origin.locate(error))
    }
}

/// A `[presets.NAME]` of an experiment file.
#[derive(Clone, Debug)]
pub struct UserPreset {
    pub name: String,
    pub origin: Origin,
    pub options: Vec<Entry>,
}

/// An experiment that has not been checked yet.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(super) entries: Vec<Entry>,
    /// The policies that the user has named, each under its name.
    pub(super) players: Vec<Entry>,
    pub(super) presets: Vec<UserPreset>,
    pub(super) own_policies: Vec<OwnPolicy>,
}

impl Settings {
    /// Every key that some game accepts.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        KEYS.into_iter().chain(Self::option_keys())
    }

    /// The names of the rule options of every game.
    pub fn option_keys() -> impl Iterator<Item = &'static str> {
        GameKind::ALL.into_iter().flat_map(GameKind::specs).map(|spec| spec.name).unique()
    }

    pub(super) fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Sets a key from a flag, in place of anything that a file said.
    pub fn set(&mut self, key: &str, text: impl ToString) {
        self.give(key, Given::Texts(vec![text.to_string()]));
    }

    pub(super) fn give(&mut self, key: &str, given: Given) {
        // A file's 'first' and 'second' give way to 'policies' too.
        let is_seat_from_file = |entry: &Entry| entry.origin.is_file() && ["first", "second"].contains(&&*entry.key);
        self.entries.retain(|entry| entry.key != key && !(key == "policies" && is_seat_from_file(entry)));
        self.entries.push(Entry::direct(key, given));
    }

    /// Sets a key from a line of a file, which its errors then name.
    #[cfg(feature = "cli")]
    pub fn set_from_file(&mut self, key: &str, text: &str, path: &Path, line: usize) {
        let origin = Origin::File { path: path.to_owned(), line };
        self.entries.push(Entry { key: key.to_owned(), given: Given::Texts(vec![text.to_owned()]), origin });
    }

    /// Sets a key that a script has named, and that may be unknown.
    #[cfg(feature = "cli")]
    pub fn set_checked(&mut self, key: &str, values: Vec<String>) -> Result<()> {
        if !Self::keys().any(|known| known == key) {
            return Err(Error::unknown("setting", key, Self::keys().filter(|&key| key != "schema")));
        }
        self.entries.push(Entry::of_script(key, values)?);
        Ok(())
    }

    /// Gives a name to a policy, as a line under `[players]` does.
    #[cfg(feature = "cli")]
    pub fn add_player(&mut self, name: &str, spelling: String) {
        self.players.push(Entry::direct(&name.to_lowercase(), Given::Texts(vec![spelling])));
    }

    #[cfg(feature = "cli")]
    pub fn add_strategy(&mut self, strategy: Strategy) {
        self.players.push(Entry::direct(&strategy.name.to_lowercase(), Given::Strategy(strategy)));
    }

    /// Defines a preset, as `[presets.NAME]` does.
    #[cfg(feature = "cli")]
    pub fn add_preset(&mut self, name: &str, options: Vec<(String, Vec<String>)>) -> Result<()> {
        let options = options.into_iter().map(|(key, values)| Entry::of_script(&key, values)).try_collect()?;
        self.presets.push(UserPreset { name: name.to_lowercase(), origin: Origin::Direct, options });
        Ok(())
    }

    /// The same settings with a key set.
    #[must_use]
    pub fn with(mut self, key: &str, text: impl ToString) -> Self {
        self.set(key, text);
        self
    }

    /// What `parse` makes of a key's value, if the key is there.
    pub(super) fn read<T>(&self, key: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.read(|entry| parse(&entry.text()))).transpose()
    }

    pub(super) fn switch(&self, key: &str) -> Result<bool> {
        let parse = |text: &str| match text.trim().to_lowercase().as_str() {
            "true" | "on" | "yes" => Ok(true),
            "false" | "off" | "no" => Ok(false),
            _ => Err(Error::unknown(&format!("{key} value"), text, ["true", "false"])),
        };
        match self.get(key) {
            Some(Entry { given: Given::On, .. }) => Ok(true),
            _ => Ok(self.read(key, parse)?.unwrap_or(false)),
        }
    }
}
