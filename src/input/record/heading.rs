//! The lines above a record's first throw: its settings, and its title with any date.

use itertools::Itertools;
use strum::VariantArray;

use super::Record;
use super::lines::{DELIMITERS, as_throw};
use crate::error::{Error, Result};
use crate::experiment::Settings;
use crate::games::{GameKind, Numbering, Seat, Transcript};
use crate::input::refusal::quoted;
use crate::input::{dates, number_in_words, starts_with_digit};

const OWN_KEYS: [&str; 6] = ["format", "numbering", "first", "second", "game", "preset"];
/// What a title may begin with, and give a number or a value.
const LABELS: [&str; 13] =
    ["game", "round", "match", "table", "turn", "move", "date", "time", "place", "event", "title", "note", "players"];
const MAX_NAME_CHARACTERS: usize = 60;

fn known_keys() -> impl Iterator<Item = &'static str> {
    OWN_KEYS.into_iter().chain(Settings::option_keys())
}

fn is_known(key: &str) -> bool {
    known_keys().any(|known| known == key)
}

fn as_key(text: &str) -> String {
    text.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Whether a word names a setting, or something about the game that is no player.
pub fn is_label(word: &str) -> bool {
    is_known(&as_key(word)) || LABELS.contains(&as_key(word).as_str())
}

/// The runs of letters and digits in lower case. A number keeps its decimals.
pub fn words(text: &str) -> Vec<String> {
    let parts = text.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter));
    parts.map(|part| part.trim_matches('.').to_lowercase()).filter(|part| !part.is_empty()).collect()
}

fn key_and_value(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(['=', ':']).or(line.split_once(DELIMITERS))?;
    Some((as_key(key), value.trim().trim_matches('"')))
}

/// `first: 2` is the first player's throw, and `first: Ana` a name.
pub fn is_setting(line: &str, record: &Record) -> bool {
    let is_throw =
        |key: &str, value: &str| !line.contains('=') && record.seat_called(key).is_some() && as_throw(value).is_some();
    key_and_value(line).is_some_and(|(key, value)| is_known(&key) && !is_throw(&key, value))
}

/// A remark begins at a `#` that follows a space, unless a number follows it, as in `Team #1`.
fn without_remark(line: &str) -> &str {
    let begins_remark = |&(place, _): &(usize, &str)| {
        let ends_a_number = line[..place].ends_with(|last: char| last.is_ascii_digit());
        (line[..place].ends_with(char::is_whitespace) || ends_a_number)
            && !line[place + 1..].starts_with(char::is_numeric)
    };
    line.match_indices('#').find(begins_remark).map_or(line, |(place, _)| line[..place].trim_end())
}

/// The pieces of a line that has several settings, as in `first = Red; rule = 8.1`.
fn each_setting(line: &str) -> Vec<&str> {
    let begins_setting = |text: &str| text.split_once(['=', ':']).is_some_and(|(key, _)| is_known(&as_key(key)));
    let mut starts = vec![0];
    for (place, _) in line.match_indices([' ', ',', ';', '\t']).take(100) {
        let has_value = line[starts[starts.len() - 1]..place]
            .split_once(['=', ':'])
            .is_some_and(|(_, value)| !value.trim().is_empty());
        starts.extend((has_value && begins_setting(&line[place + 1..])).then_some(place + 1));
    }
    let pieces = starts.into_iter().chain([line.len()]).tuple_windows().map(|(start, end)| &line[start..end]);
    pieces.map(|piece| piece.trim_matches([' ', ',', ';', '\t'])).collect()
}

impl Record {
    pub(super) fn has_heading(&self) -> bool {
        !self.keys_set.is_empty() || self.title.is_some()
    }

    pub(super) fn read_heading(&mut self, line: &str, number: usize) -> Result<()> {
        let line = without_remark(line);
        let may_be_meant = |key: &str| known_keys().any(|known| strsim::damerau_levenshtein(known, key) <= 1);
        match key_and_value(line) {
            Some((key, _)) if is_known(&key) => {
                for (key, value) in each_setting(line).into_iter().filter_map(key_and_value) {
                    if self.keys_set.contains(&key) {
                        return Err(Error::invalid(format!("'{key}' is set twice"), "leave out one of the two"));
                    }
                    self.keys_set.push(key.clone());
                    self.set(&key, value, number)?;
                }
                Ok(())
            }
            Some((key, _)) if !LABELS.contains(&key.as_str()) && (line.contains('=') || may_be_meant(&key)) => {
                Err(Error::unknown("setting", &key, known_keys()))
            }
            _ if names_a_rule(line) || says_who_began(line) || may_be_a_throw(line) => Err(Error::invalid(
                format!("{} could be a setting, a throw or a title", quoted(line)),
                match rule_in(line) {
                    Some((key, value)) => {
                        format!("write '{key} = {value}' on a line of its own, and '#' before a title")
                    }
                    None => "write settings like 'rule = 8.1', 'first = Ana' and 'second = Ben', a throw like 'Ana: 3 \
                             from 2' with each name always spelt alike, and '#' before a title"
                        .to_owned(),
                },
            )),
            _ => {
                self.title = Some(self.title.take().into_iter().chain([line.to_owned()]).join(", "));
                Ok(())
            }
        }
    }

    fn set(&mut self, key: &str, value: &str, line: usize) -> Result<()> {
        match key {
            "format" if value == Transcript::FORMAT.to_string() => {}
            "format" => {
                let fix = format!("this release reads format {}; a later one needs a newer puluc", Transcript::FORMAT);
                return Err(Error::invalid(format!("the record is in format '{value}'"), fix));
            }
            "numbering" => {
                let known = Numbering::VARIANTS.iter().find(|known| known.to_string().eq_ignore_ascii_case(value));
                self.numbering = *known.ok_or_else(|| Error::unknown("numbering", value, Numbering::VARIANTS))?;
            }
            "first" => self.name_player(Seat::First, value)?,
            "second" => self.name_player(Seat::Second, value)?,
            _ => self.rules.set_from_file(key, value.split('#').next().unwrap_or_default().trim(), &self.path, line),
        }
        Ok(())
    }

    pub(super) fn name_player(&mut self, seat: Seat, name: &str) -> Result<()> {
        let is_usable = (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count())
            && !name
                .contains(|letter: char| letter.is_control() || matches!(letter, ':' | '=' | '\u{fffe}' | '\u{ffff}'))
            && !(name.contains(DELIMITERS) && names_a_rule(name))
            && self.names.iter().flatten().all(|other| other.to_lowercase() != name.to_lowercase());
        if !is_usable {
            let fix = format!(
                "give each player another name, of up to {MAX_NAME_CHARACTERS} characters and no ':' or '=', and each \
                 setting a line of its own"
            );
            return Err(Error::invalid(format!("{} cannot be a player's name", quoted(name)), fix));
        }
        self.names[seat as usize] = Some(name.to_owned());
        Ok(())
    }
}

/// Whether it has an option with a value, or a word that names rules by itself.
fn names_a_rule(line: &str) -> bool {
    const RULES_BY_THEMSELVES: [&str; 7] = ["8.1", "numbering", "preset", "sapper", "bannerlord", "spaces", "rules"];
    words_of_rules(line).iter().any(|word| RULES_BY_THEMSELVES.contains(&word.as_str())) || rule_in(line).is_some()
}

/// An option that stands beside a value that it could have, as in `rule 8.1` or `two pieces`, and that value.
pub fn rule_in(line: &str) -> Option<(String, String)> {
    let as_setting = |key: &str, word: &str| {
        let value = number_in_words(word).map_or(word.to_owned(), |number| number.to_string());
        let is_number = starts_with_digit(&value);
        let takes = |kind: &GameKind| {
            kind.option(key).is_some() && (kind.defaults().with(key, &value).is_ok() || (is_number && key != "again"))
        };
        GameKind::ALL.iter().any(takes).then(|| (key.to_owned(), value))
    };
    words_of_rules(line).iter().tuple_windows().find_map(|(one, next)| as_setting(one, next).or(as_setting(next, one)))
}

fn words_of_rules(line: &str) -> Vec<String> {
    words(&line.replace("8,1", "8.1").replace('-', "_").to_lowercase().replace("max move", "max_move"))
}

/// As `Ben went first` and `Ana starts` do.
fn says_who_began(line: &str) -> bool {
    const BEGINNING: [&str; 6] = ["first", "second", "starts", "started", "begins", "began"];
    words(line).last().is_some_and(|last| BEGINNING.contains(&last.as_str()))
}

/// As `Ana 2`, `Ana threw two` and `1/3/26: 2` may be.
fn may_be_a_throw(line: &str) -> bool {
    let has_a_throw_after_a_date = line.split_whitespace().next_tuple().is_some_and(|(first, second)| {
        starts_with_digit(first)
            && first.matches(['/', '.', '-']).count() >= 2
            && second.chars().all(|digit| digit.is_ascii_digit())
    });
    let is_dated = (dates::has_full_date(line) || dates::begins_with_short_date(line)) && !has_a_throw_after_a_date;
    let words = words(&line.replace('.', " "));
    let is_labelled = words
        .first()
        .is_some_and(|first| LABELS.contains(&first.as_str()) && !["turn", "move"].contains(&first.as_str()));
    let is_small = |word: &String| word.parse::<u16>().is_ok_and(|number| number < 1000);
    let after_a_name = line.split_once([' ', ':']).is_some_and(|(_, rest)| as_throw(rest).is_some());
    (words.iter().take(2).any(is_small) || after_a_name) && !is_labelled && !is_dated
}
