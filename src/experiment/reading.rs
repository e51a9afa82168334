//! Reading experiment files.

use std::path::Path;

use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::settings::{Entry, Given, Origin, Settings, UserPreset};
use crate::error::{Error, Result};
use crate::order::Order;

/// The latest version of the format. Every earlier one is still read.
pub const SCHEMA: u64 = 4;

impl Settings {
    /// Reads the text of an experiment file. `path` is only for errors.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let source = Source::new(text, path);
        let table = DeTable::parse(text).map_err(|error| source.syntax_error(&error))?;
        // A later format may have keys that this one lacks, and its version is the better thing to report.
        let items = source.items(table.get_ref(), Keys::OfSettings)?.in_order_of(|item| item.key != "schema");
        let mut settings = Self::default();
        for item in items {
            match item.key.as_str() {
                "schema" => item.entry()?.read(|entry| check_schema(&entry.text(), SCHEMA))?,
                // `chains` is the heading that schema 1 has.
                "players" | "chains" => settings.players.extend(source.entries(&item, Keys::OfUsersNames)?),
                "presets" => {
                    for preset in source.section(&item, Keys::OfUsersNames)? {
                        let options = source.entries(&preset, Keys::OfSettings)?;
                        settings.presets.push(UserPreset { name: preset.key, origin: preset.origin, options });
                    }
                }
                key if Self::keys().any(|known| known == key) => settings.entries.push(item.entry()?),
                key => {
                    let known = Self::keys().chain(["players", "chains", "presets"]);
                    return Err(item.origin.locate(Error::unknown("key", key, known)));
                }
            }
        }
        Ok(settings)
    }
}

fn check_schema(text: &str, newest: u64) -> Result<()> {
    if text.parse().is_ok_and(|schema| (1..=newest).contains(&schema)) {
        return Ok(());
    }
    let cause = format!("schema {text} is not known to this version, which reads up to schema {newest}");
    Err(Error::invalid(cause, "install a newer puluc"))
}

/// What the keys of a table are. Either kind is read in lower case.
#[derive(Clone, Copy)]
enum Keys {
    /// In these, `-` and `_` are the same.
    OfSettings,
    OfUsersNames,
}

/// A key of the file with its value.
struct Item<'a> {
    key: String,
    value: &'a DeValue<'a>,
    origin: Origin,
}

impl Item<'_> {
    /// The key with its value or list of values, each as it was typed.
    fn entry(&self) -> Result<Entry> {
        let values: Option<Vec<String>> = match self.value {
            DeValue::Array(values) => values.iter().map(|value| as_typed(value.get_ref())).collect(),
            value => as_typed(value).map(|text| vec![text]),
        };
        match values {
            Some(values) if !values.is_empty() => {
                Ok(Entry { key: self.key.clone(), given: Given::Texts(values), origin: self.origin.clone() })
            }
            _ => Err(self.origin.locate(Error::invalid(
                format!("'{}' has no value that can be used", self.key),
                "give a value, a list such as [3, 5, 7], or a range in quotes such as \"5..25\"",
            ))),
        }
    }
}

/// The text of a single value. A decimal never goes through a float, so `8.1` stays `8.1`.
fn as_typed(value: &DeValue<'_>) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string().trim_start_matches('+').to_owned()),
        DeValue::Float(number) => Some(number.as_str().replace('+', "")),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    }
}

/// A file being read.
struct Source<'a> {
    text: &'a str,
    path: &'a Path,
    /// Where each line after the first starts.
    line_starts: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str, path: &'a Path) -> Self {
        Self { text, path, line_starts: text.match_indices('\n').map(|(end, _)| end + 1).collect() }
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let line = self.line_of(error.span().map_or(0, |span| span.start));
        let typed = self.text.lines().nth(line - 1).unwrap_or_default().trim();
        let fix = "write key = value, with words and ranges in straight quotes (track = \"5..25\"), lists in brackets, \
                   decimals with a point, and # before a title or comment";
        Error::invalid(format!("cannot read '{typed:.80}': {}", error.message().trim()), fix).at(self.path, line)
    }

    /// A table's keys in the order of their lines. Two spellings of one key are an error.
    fn items<'t>(&self, table: &'t DeTable<'t>, keys: Keys) -> Result<Vec<Item<'t>>> {
        let mut items = Vec::new();
        for (key, value) in table.iter().in_order_of(|(key, _)| key.span().start) {
            let origin = Origin::File { path: self.path.to_owned(), line: self.line_of(key.span().start) };
            let lower_case = key.get_ref().trim().to_lowercase();
            let key = match keys {
                Keys::OfSettings => lower_case.replace('-', "_"),
                Keys::OfUsersNames => lower_case,
            };
            items.push(Item { key, value: value.get_ref(), origin });
        }
        if let Some(item) = items.iter().duplicates_by(|item| &item.key).next() {
            let error = Error::invalid(format!("'{}' is given twice", item.key), "keep one of them");
            return Err(item.origin.locate(error));
        }
        Ok(items)
    }

    /// The keys under a heading such as `[players]`.
    fn section<'t>(&self, heading: &Item<'t>, keys: Keys) -> Result<Vec<Item<'t>>> {
        let Some(table) = heading.value.as_table() else {
            return Err(heading.origin.locate(Error::invalid(
                format!("'{}' is not a table", heading.key),
                "write [players] or [presets.NAME] on a line, with its keys below it; 'preset' chooses the presets to play",
            )));
        };
        self.items(table, keys)
    }

    fn entries(&self, heading: &Item<'_>, keys: Keys) -> Result<Vec<Entry>> {
        self.section(heading, keys)?.iter().map(Item::entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_schema_is_still_read_once_there_is_a_newer() {
        assert!(check_schema("1", 2).is_ok());
        assert!(check_schema("3", 2).is_err());
    }
}
