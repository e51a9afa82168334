//! Cuts a record into its title, its settings and its entries.

use std::path::Path;

use itertools::Itertools;
use strum::VariantArray;

use super::line_numbers::LineNumbers;
use super::{NotedThrow, Record};
use crate::error::{Error, Result};
use crate::experiment::Settings;
use crate::games::{Numbering, Seat, Transcript};
use crate::input::{dates, fields};

const OWN_KEYS: [&str; 4] = ["format", "numbering", "first", "second"];
const DELIMITERS: [char; 3] = [',', ';', '\t'];
const MAX_NAME_CHARACTERS: usize = 60;

impl Record {
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let mut record = Self { path: path.to_owned(), ..Self::default() };
        let mut keys_seen = Vec::new();
        let mut numbers = LineNumbers::default();
        let mut table: Option<TableHeader> = None;
        for (number, raw_line) in (1..).zip(text.lines()) {
            let without_comment = raw_line.split('#').next().unwrap_or_default();
            // A spreadsheet pads its rows with empty cells.
            let line =
                without_comment.trim_matches(|letter: char| letter.is_whitespace() || DELIMITERS.contains(&letter));
            if line.is_empty() {
                continue;
            }
            let read = if let Some(table) = &table {
                record.read_row(table, raw_line, number, &mut numbers)
            } else if let Some(header) = TableHeader::of(raw_line) {
                table = Some(header);
                Ok(())
            } else {
                record.read_line(line.trim_matches('"'), number, &mut keys_seen, &mut numbers)
            };
            read.map_err(|error| error.at(path, number))?;
        }
        if record.entries.is_empty() {
            let fix = "write a throw a line, with the piece moved where there was a choice, as in '3 from 2'";
            return Err(Error::invalid(format!("{} has no throws", path.display()), fix));
        }
        Ok(record)
    }

    fn read_line(
        &mut self,
        line: &str,
        number: usize,
        keys_seen: &mut Vec<String>,
        numbers: &mut LineNumbers,
    ) -> Result<()> {
        let (own_number, unnumbered) = numbers.split(line)?;
        if own_number.is_some() && unnumbered.is_empty() {
            return Ok(());
        }
        let (seat, throw) = match unnumbered.split_once(':') {
            Some((name, rest)) if self.seat_called(name).is_some() && starts_with_digit(rest) => {
                (self.seat_called(name), rest)
            }
            _ => (None, unnumbered),
        };
        let is_at_the_top = self.entries.is_empty();
        let may_be_the_title = is_at_the_top && keys_seen.is_empty() && self.title.is_none();
        let is_dated = dates::has_full_date(line) || (may_be_the_title && dates::begins_with_short_date(line));
        if starts_with_digit(throw) && !is_dated {
            numbers.follow(own_number)?;
            self.entries.push(NotedThrow { line: number, seat, text: throw.trim().to_owned(), position: None });
            return Ok(());
        }

        let setting = line.split_once('=').or(line.split_once(':')).or(line.split_once(DELIMITERS));
        let setting = setting
            .map(|(key, value)| (key.trim().to_lowercase().replace(['-', ' '], "_"), value.trim().trim_matches('"')));
        let known_keys = || OWN_KEYS.into_iter().chain(["game", "preset"]).chain(Settings::option_keys());
        let may_be_meant = |key: &str| known_keys().any(|known| strsim::damerau_levenshtein(known, key) <= 1);
        match setting {
            Some((key, value)) if is_at_the_top && known_keys().any(|known| known == key) => {
                if keys_seen.contains(&key) {
                    return Err(Error::invalid(format!("'{key}' is set twice"), "leave out one of the two"));
                }
                self.set(&key, value, number)?;
                keys_seen.push(key);
                Ok(())
            }
            Some((key, _)) if is_at_the_top && (line.contains('=') || may_be_meant(&key)) => {
                Err(Error::unknown("setting", &key, known_keys()))
            }
            _ if is_at_the_top && may_bear_on_the_game(line) => Err(Error::invalid(
                format!("'{line}' could be a setting, a throw or a title"),
                "write a setting like 'rule = 8.1', name a player first with 'first = Ana', or put '#' before a title",
            )),
            _ if may_be_the_title => {
                self.title = Some(line.to_owned());
                Ok(())
            }
            _ => Err(Error::invalid(
                format!("'{line}' is not a throw"),
                "begin it with the throw, or with '#' if it is a remark; settings, such as 'first = Ana', go at the top",
            )),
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
            "first" | "second" => {
                let is_usable = (1..=MAX_NAME_CHARACTERS).contains(&value.chars().count())
                    && !value.contains(|letter: char| {
                        letter.is_control() || matches!(letter, ':' | '\u{fffe}' | '\u{ffff}')
                    })
                    && self.names.iter().flatten().all(|other| other.to_lowercase() != value.to_lowercase());
                if !is_usable {
                    let fix =
                        format!("give each player another name, of up to {MAX_NAME_CHARACTERS} characters and no ':'");
                    return Err(Error::invalid(format!("'{value}' cannot be a player's name"), fix));
                }
                self.names[usize::from(key == "second")] = Some(value.to_owned());
            }
            _ => self.rules.set_from_file(key, value, &self.path, line),
        }
        Ok(())
    }

    /// The seat that a player's name stands for, or the word `first` or `second`.
    fn seat_called(&self, name: &str) -> Option<Seat> {
        let name = name.trim().to_lowercase();
        let by_name = |seat: &Seat| self.names[*seat as usize].as_ref().is_some_and(|own| own.to_lowercase() == name);
        Seat::BOTH.into_iter().find(by_name).or(Seat::BOTH.into_iter().find(|seat| seat.name() == name))
    }

    /// A row of `puluc replay` is a whole turn, whose throws are joined by "then".
    fn read_row(&mut self, table: &TableHeader, row: &str, number: usize, numbers: &mut LineNumbers) -> Result<()> {
        let cells = cells(row, table.separator);
        let cell = |name: &str| {
            let place = table.columns.iter().position(|column| column == name)?;
            cells.get(place).filter(|cell| !cell.is_empty()).cloned()
        };
        let throws =
            cell("throw").ok_or_else(|| Error::invalid("the row has no throw", "fill it in, or remove the row"))?;
        numbers.follow(cell("turn").and_then(|turn| turn.trim_end_matches('.').parse().ok()))?;
        let moves = cell("move").unwrap_or_default();
        let throws = throws.split("then").collect_vec();
        let mut plays = moves.splitn(throws.len(), "then");
        let seat = cell("seat")
            .map(|name| self.seat_called(&name).ok_or_else(|| Error::unknown("seat", &name, Seat::BOTH)))
            .transpose()?;
        for (place, throw) in throws.iter().enumerate() {
            let text = format!("{} {}", throw.trim(), plays.next().unwrap_or_default());
            let position = cell("position").filter(|_| place + 1 == throws.len());
            self.entries.push(NotedThrow { line: number, seat, text, position });
        }
        Ok(())
    }
}

/// The header of a table with a row for each throw or turn.
struct TableHeader {
    separator: char,
    /// In lower case.
    columns: Vec<String>,
}

impl TableHeader {
    fn of(line: &str) -> Option<Self> {
        let split_at = |separator| Self { separator, columns: cells(line, separator) };
        let has = |header: &Self, name: &str| header.columns.iter().any(|column| column == name);
        DELIMITERS.into_iter().map(split_at).find(|header| has(header, "throw") && has(header, "move"))
    }
}

/// In lower case.
fn cells(line: &str, separator: char) -> Vec<String> {
    let row = fields::split(line, separator).next().unwrap_or_default();
    row.iter().map(|cell| cell.trim().to_lowercase()).collect()
}

fn starts_with_digit(text: &str) -> bool {
    text.trim_start().starts_with(|first: char| first.is_ascii_digit())
}

/// As in `1/3/26: 2`.
fn has_a_throw_after_a_date(line: &str) -> bool {
    let Some((first, second)) = line.split_whitespace().next_tuple() else { return false };
    let is_in_figures = starts_with_digit(first) && first.matches(['/', '.', '-']).count() >= 2;
    is_in_figures && second.chars().all(|letter| letter.is_ascii_digit())
}

/// Whether taking a line for a title might lose a rule or a throw, as with `rule 8.1` or `Ana 2`.
fn may_bear_on_the_game(line: &str) -> bool {
    const NUMBERED_THINGS: [&str; 4] = ["game", "round", "match", "table"];
    const OTHER_RULE_WORDS: [&str; 5] = ["numbering", "preset", "sapper", "spaces", "rules"];
    let is_dated =
        (dates::has_full_date(line) || dates::begins_with_short_date(line)) && !has_a_throw_after_a_date(line);
    let line = line.to_lowercase().replace('-', "_");
    let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let words = words.collect_vec();
    let mut numbers = line.split(|letter: char| !letter.is_ascii_digit() && letter != '.' && letter != ',');
    let names_a_rule = Settings::option_keys().chain(OTHER_RULE_WORDS).any(|key| words.contains(&key))
        || numbers.any(|number| matches!(number.trim_matches(['.', ',']), "8.1" | "8,1"));
    let has_a_throw = words.iter().take(2).any(|word| word.parse::<u16>().is_ok_and(|number| number < 1000));
    let is_numbered = words.first().is_some_and(|first| NUMBERED_THINGS.contains(first)) || is_dated;
    names_a_rule || (has_a_throw && !is_numbered)
}
