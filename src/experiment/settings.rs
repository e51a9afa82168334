//! What the user asked for, as text. Flags and experiment files both arrive here.

use std::path::PathBuf;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::games::GameKind;

/// The keys that are not rule options.
const KEYS: [&str; 12] = [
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
    "per_game",
    "exact",
];

/// One key with its value or values.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub items: Vec<String>,
    /// The file and line, unless it came from a flag.
    pub origin: Option<(PathBuf, usize)>,
}

impl Entry {
    /// The items as one list, as a flag would give them.
    pub fn text(&self) -> String {
        self.items.join(",")
    }

    /// Does `work`, and gives any error this entry's line.
    pub fn read<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        work(self).map_err(|error| match &self.origin {
            Some((path, line)) => error.at(path, *line),
            None => error,
        })
    }
}

/// An experiment that has not been checked yet.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(super) entries: Vec<Entry>,
    /// The user's chains, each under its name.
    pub(super) chains: Vec<Entry>,
    /// The user's presets: each one's name, and its options.
    pub(super) presets: Vec<(Entry, Vec<Entry>)>,
}

impl Settings {
    /// Every key that some game accepts.
    pub(super) fn keys() -> impl Iterator<Item = &'static str> {
        KEYS.into_iter().chain(Self::option_keys())
    }

    pub fn option_keys() -> impl Iterator<Item = &'static str> {
        GameKind::ALL.into_iter().flat_map(GameKind::specs).map(|spec| spec.name).unique()
    }

    pub(super) fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Sets a key from a flag, in place of anything that a file said.
    pub fn set(&mut self, key: &str, text: impl ToString) {
        let replaced = |entry: &Entry| {
            entry.key == key
                || (key == "policies" && entry.origin.is_some() && ["first", "second"].contains(&entry.key.as_str()))
        };
        self.entries.retain(|entry| !replaced(entry));
        self.entries.push(Entry { key: key.to_owned(), items: vec![text.to_string()], origin: None });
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
        Ok(self.read(key, parse)?.unwrap_or(false))
    }
}
