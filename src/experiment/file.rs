//! Experiment files, read and written.

use std::path::Path;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::settings::{Entry, Settings};
use super::{Axis, Experiment};
use crate::error::{Error, Result};
use crate::games::Seat;
use crate::text;

/// The version of the format.
const SCHEMA: u64 = 1;
const MAX_BYTES: u64 = 1_000_000;

/// A file being read.
struct Source<'a> {
    path: &'a Path,
    /// Where each line after the first starts.
    line_starts: Vec<usize>,
}

type Item<'a> = (Entry, &'a DeValue<'a>);

impl Source<'_> {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    /// A table's keys in the order of their lines. Case is ignored, so two spellings of one key are an error.
    fn items<'a>(&self, table: &'a DeTable<'a>, spell: impl Fn(String) -> String) -> Result<Vec<Item<'a>>> {
        let item = |(key, value): (&Spanned<_>, &'a Spanned<DeValue<'a>>)| {
            let origin = Some((self.path.to_owned(), self.line(key.span().start)));
            let key: &std::borrow::Cow<'_, str> = key.get_ref();
            (Entry { key: spell(key.trim().to_lowercase()), items: Vec::new(), origin }, value.get_ref())
        };
        let items: Vec<Item<'a>> = table.iter().sorted_by_key(|(key, _)| key.span().start).map(item).collect();
        match items.iter().duplicates_by(|(entry, _)| &entry.key).next() {
            Some((entry, _)) => {
                entry.read(|entry| Err(Error::invalid(format!("'{}' is given twice", entry.key), "keep one of them")))
            }
            None => Ok(items),
        }
    }

    fn section<'a>(&self, (entry, value): &Item<'a>, spell: impl Fn(String) -> String) -> Result<Vec<Item<'a>>> {
        let fix =
            "write [chains] or [presets.NAME] on a line, with its keys below it; 'preset' chooses the presets to play";
        let table = entry.read(|entry| {
            value.as_table().ok_or_else(|| Error::invalid(format!("'{}' is not a table", entry.key), fix))
        })?;
        self.items(table, spell)
    }
}

fn as_key(name: String) -> String {
    name.replace('-', "_")
}

/// An entry with its value or list of values, each as it was typed.
fn filled((entry, value): Item<'_>) -> Result<Entry> {
    let scalar = |value: &DeValue<'_>| match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string().trim_start_matches('+').to_owned()),
        DeValue::Float(number) => Some(number.as_str().replace('+', "")),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    };
    let items = match value {
        DeValue::Array(items) => items.iter().map(|item| scalar(item.get_ref())).collect(),
        _ => scalar(value).map(|item| vec![item]),
    };
    let fix = "give a value, a list such as [3, 5, 7], or a range in quotes such as \"5..25\"";
    let refuse = |entry: &Entry| Error::invalid(format!("'{}' has no value that can be used", entry.key), fix);
    let items = entry.read(|entry| items.filter(|items| !items.is_empty()).ok_or_else(|| refuse(entry)))?;
    Ok(Entry { items, ..entry })
}

impl Settings {
    pub fn from_file(path: &Path) -> Result<Self> {
        Self::parse(&text::read_file(path, MAX_BYTES)?, path)
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let source = Source { path, line_starts: text.match_indices('\n').map(|(end, _)| end + 1).collect() };
        let table = DeTable::parse(text).map_err(|error| {
            let line = source.line(error.span().map_or(0, |span| span.start));
            let typed: String = text.lines().nth(line - 1).unwrap_or_default().trim().chars().take(80).collect();
            let fix = "write key = value, with words and ranges in straight quotes (track = \"5..25\"), lists in brackets, \
                       decimals with a point, and # before a title or comment";
            Error::invalid(format!("cannot read '{typed}': {}", error.message().trim()), fix).at(path, line)
        })?;
        let mut settings = Self::default();
        let items = source.items(table.get_ref(), as_key)?;
        // A later format may have keys that this one lacks, and its version is the better thing to report.
        for item in items.into_iter().sorted_by_key(|(entry, _)| entry.key != "schema") {
            match item.0.key.clone().as_str() {
                "chains" => {
                    settings.chains = source.section(&item, |name| name)?.into_iter().map(filled).try_collect()?
                }
                "presets" => {
                    for preset in source.section(&item, |name| name)? {
                        let options = source.section(&preset, as_key)?.into_iter().map(filled).try_collect()?;
                        settings.presets.push((preset.0, options));
                    }
                }
                "schema" => filled(item)?.read(|entry| check_schema(&entry.text()))?,
                key if Self::keys().any(|known| known == key) => settings.entries.push(filled(item)?),
                key => {
                    return item.0.read(|_| Err(Error::unknown("key", key, Self::keys().chain(["chains", "presets"]))));
                }
            }
        }
        Ok(settings)
    }
}

fn check_schema(text: &str) -> Result<()> {
    let refuse = || {
        Error::invalid(
            format!("schema {text} is not known to this version, which reads schema {SCHEMA}"),
            "install a newer puluc",
        )
    };
    (text == SCHEMA.to_string()).then_some(()).ok_or_else(refuse)
}

fn quoted(text: &str) -> String {
    // Names hold no quote, backslash or control character, so this needs no escapes.
    format!("\"{text}\"")
}

impl Experiment {
    /// The experiment as a file that gives it again, with nothing left to a default.
    pub(crate) fn to_toml(&self) -> String {
        let mut text = format!("schema = {SCHEMA}\ngame = \"{}\"\n", self.kind);
        let mut line = |key: &str, value: String| text += &format!("{key} = {value}\n");
        for axis in self.axes() {
            if let Axis::Option(option) = axis
                && self.options[option].is_empty()
                && !self.presets.iter().map(|preset| preset.variant.get(option)).all_equal()
            {
                continue;
            }
            let numeric = self.is_numeric(axis);
            let mut values = (0..self.len(axis))
                .map(|place| self.value(axis, place))
                .map(|value| if numeric { value } else { quoted(&value) });
            let value = if self.len(axis) > 1 { format!("[{}]", values.join(", ")) } else { values.join("") };
            line(self.name(axis).trim_end_matches("_policy"), value);
        }
        line("games", self.games.to_string());
        line("seed", self.seed.to_string());
        line("max_turns", self.max_turns.to_string());
        line("detail", self.extras.detail.to_string());
        line("per_game", self.extras.per_game.to_string());
        line("exact", self.extras.exact.to_string());
        if !self.chains.is_empty() {
            text += "\n[chains]\n";
            text.extend(
                self.chains.iter().map(|(name, spelling)| format!("{} = {}\n", quoted(name), quoted(spelling))),
            );
        }
        for preset in self.own_presets() {
            text += &format!("\n[presets.{}]\n", quoted(&preset.name));
            text.extend(
                preset
                    .variant
                    .changes()
                    .map(|(spec, value)| format!("{} = {}\n", spec.name, quoted(&spec.write(value)))),
            );
        }
        text
    }

    fn own_presets(&self) -> impl Iterator<Item = &super::NamedRules> {
        self.presets
            .iter()
            .filter(|preset| self.kind.about().presets.iter().all(|built_in| built_in.name != preset.name))
    }

    /// The command that plays this experiment. One with names of the user's own needs its file.
    pub(crate) fn command(&self) -> String {
        if !self.chains.is_empty() || self.own_presets().next().is_some() {
            return "puluc run experiment.toml".to_owned();
        }
        let mut command = format!("puluc run --game {}", self.kind);
        for axis in self.axes() {
            let mut values = (0..self.len(axis)).map(|place| self.value(axis, place));
            let (first, last) = (self.value(axis, 0), self.value(axis, self.len(axis) - 1));
            let unbroken = matches!((first.parse::<usize>(), last.parse()), (Ok(first), Ok(last)) if first + 2 < last && first + self.len(axis) - 1 == last);
            let needed = match axis {
                Axis::Preset => self.presets.len() > 1 || first != self.kind.about().presets[0].name,
                Axis::Option(option) => self.options[option]
                    .iter()
                    .any(|&value| self.presets.iter().any(|preset| preset.variant.get(option) != value)),
                Axis::Policy(Seat::First | Seat::Second) => true,
            };
            if needed {
                let flag = self.name(axis).trim_end_matches("_policy").replace('_', "-");
                command +=
                    &format!(" --{flag} {}", if unbroken { format!("{first}..{last}") } else { values.join(",") });
            }
        }
        command += &format!(" --games {} --seed {} --max-turns {}", self.games, self.seed, self.max_turns);
        let switches =
            [(self.extras.detail, " --detail"), (self.extras.per_game, " --per-game"), (self.extras.exact, " --exact")];
        command.extend(switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)));
        command
    }
}
