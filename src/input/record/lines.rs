//! What each line of a record is: part of the heading, one or more throws, or the result.

use std::path::Path;

use super::columns::Columns;
use super::line_numbers::LineNumbers;
use super::{NotedThrow, Record, heading};
use crate::error::{Error, Result};
use crate::games::Seat;
use crate::input::refusal::quoted;
use crate::input::{dates, number_in_words, starts_with_digit};

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
const WINNING: [&str; 4] = ["wins", "won", "winner", "beats"];
const LOSING: [&str; 8] = ["resigns", "resigned", "concedes", "conceded", "loses", "lost", "gives", "gave"];
const ENDING: [&str; 9] = ["result", "score", "over", "end", "unfinished", "abandoned", "stopped", "draw", "adjourned"];
/// What may come between a player and a throw, or stand before the throw alone.
const THROWING: [&str; 6] = ["throws", "threw", "rolls", "rolled", "throw", "roll"];

impl Record {
    /// Any faults are kept, to be told together with those that only the rules can show.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        // A spreadsheet pads its rows with empty cells.
        let is_padding = |letter: char| letter.is_whitespace() || DELIMITERS.contains(&letter);
        let is_ruled = |line: &str| line.chars().all(|letter| is_padding(letter) || "-=_|+".contains(letter));
        let (line_numbers, lines): (Vec<usize>, Vec<&str>) =
            (1..).zip(text.lines()).filter(|(_, line)| !is_ruled(line)).unzip();
        let mut record = Self { path: path.to_owned(), numbers: LineNumbers::for_lines(&lines), ..Self::default() };
        for (place, (number, raw_line)) in line_numbers.into_iter().zip(&lines).enumerate() {
            let line = raw_line.trim_matches(is_padding).trim_matches('"');
            if let Err(error) = record.read_line(raw_line, line, number, &lines[place + 1..]) {
                record.faults.push(error.at(path, number));
                record.numbers.lose_count();
            }
        }
        if record.entries.is_empty() && record.faults.is_empty() {
            let fix = "write a throw a line, with the piece moved where there was a choice, as in '3 from 2'";
            return Err(Error::invalid(format!("{} has no throws", path.display()), fix));
        }
        Ok(record)
    }

    pub(super) fn add(&mut self, entry: NotedThrow) -> Result<()> {
        if let Some((closing_line, _)) = self.result.take() {
            let cause = format!("the game goes on, but line {closing_line} is read as its result");
            return Err(Error::invalid(cause, "give each game a file of its own, and begin a remark with '#'"));
        }
        self.entries.push(entry);
        Ok(())
    }

    /// The seat that a player's name stands for, or the word `first` or `second`.
    pub(super) fn seat_called(&self, name: &str) -> Option<Seat> {
        let name = name.trim().to_lowercase();
        let by_name = |seat: &Seat| self.names[*seat as usize].as_ref().is_some_and(|own| own.to_lowercase() == name);
        Seat::BOTH.into_iter().find(by_name).or(Seat::BOTH.into_iter().find(|seat| seat.name() == name))
    }

    /// The same for a name that is beside a throw. One that is new goes to the first seat that has none.
    pub(super) fn seat_for(&mut self, name: &str) -> Result<Seat> {
        if let Some(seat) = self.seat_called(name) {
            return Ok(seat);
        }
        let is_free = |seat: &Seat| self.names[*seat as usize].is_none();
        let seat = Seat::BOTH
            .into_iter()
            .find(is_free)
            .ok_or_else(|| Error::unknown("player", name.trim(), self.player_names()))?;
        self.name_player(seat, name.trim()).map(|()| seat)
    }

    /// A player's name or seat at the start of a text, and what follows it.
    fn after_name<'t>(&self, text: &'t str) -> Option<(Seat, &'t str)> {
        let names = Seat::BOTH
            .into_iter()
            .flat_map(|seat| [(seat, self.names[seat as usize].as_deref()), (seat, Some(seat.name()))]);
        let follows = |(seat, name): (Seat, Option<&str>)| {
            let (start, rest) = text.split_at_checked(name?.len())?;
            (start.to_lowercase() == name?.to_lowercase() && !rest.starts_with(char::is_alphanumeric))
                .then_some((seat, rest))
        };
        let (seat, rest) = names.filter_map(follows).min_by_key(|(_, rest)| rest.len())?;
        Some((seat, rest.trim_start_matches([':', ' ', '\t', ',', ';', '-'])))
    }

    fn read_line(&mut self, raw_line: &str, line: &str, number: usize, later_lines: &[&str]) -> Result<()> {
        let is_at_the_top = self.entries.is_empty();
        if is_at_the_top && self.columns.is_none() {
            self.columns = Columns::headed_by(raw_line, later_lines, self)?;
            if self.columns.is_some() {
                return Ok(());
            }
        }
        if line.starts_with('#') {
            let rule = heading::rule_in(line).filter(|_| is_at_the_top);
            self.rules_in_remarks.extend(rule.map(|rule| (number, rule)));
            return Ok(());
        }
        if let Some(winner) = self.winner_in(line).filter(|_| !is_at_the_top) {
            self.result = Some((number, winner.or(self.result.and_then(|(_, earlier)| earlier))));
            return Ok(());
        }
        if let Some(columns) = self.columns.take() {
            let outcome = columns.read_row(raw_line, number, self);
            self.columns = Some(columns);
            return outcome;
        }

        let is_dated =
            dates::has_full_date(line) || (is_at_the_top && !self.has_heading() && dates::begins_with_short_date(line));
        let is_setting = is_at_the_top && heading::is_setting(line, self);
        if !is_dated && !is_setting {
            let (own_number, unnumbered) = self.numbers.split(line)?;
            if own_number.is_some() && without_remark(unnumbered).is_empty() {
                return Ok(());
            }
            self.meet_player(unnumbered, later_lines)?;
            if let Some(throws) = self.throws_in(unnumbered) {
                self.numbers.follow(own_number)?;
                let mut entries =
                    throws.into_iter().map(|(seat, text)| NotedThrow { line: number, seat, text, position: None });
                return entries.try_for_each(|entry| self.add(entry));
            }
        }
        if is_at_the_top {
            return self.read_heading(line, number);
        }
        if is_dated && dates::is_date_or_time(without_remark(line)) {
            return Ok(());
        }
        Err(Error::invalid(
            format!("{} is not a throw", quoted(line)),
            "give the throw in digits and then the move, as in '3: 2 to 5' or 'Ana: 3 from 2'; begin a remark with '#'; \
             settings, such as 'first = Ana', go at the top",
        ))
    }

    /// Takes a word before a throw for a player's name, if it stands before another throw too.
    fn meet_player(&mut self, text: &str, later_lines: &[&str]) -> Result<()> {
        let name_in = |text: &str| {
            // In `Joan 3-1: 1/5` the colon comes after the throw.
            let before_colon =
                text.split_once(':').filter(|(name, _)| !name.contains('-') || !name.ends_with(char::is_numeric));
            let (name, rest) = before_colon.or_else(|| text.split_once([' ', '\t', ',', ';']))?;
            let is_a_name =
                name.starts_with(char::is_alphabetic) && !heading::is_label(name) && as_throw(name).is_none();
            (is_a_name && as_throw(rest).is_some() && !THROWING.contains(&name.to_lowercase().as_str()))
                .then(|| name.trim().to_owned())
        };
        let Some(name) = name_in(text).filter(|_| self.after_name(text).is_none()) else { return Ok(()) };
        let is_same = |line: &&str| {
            line.to_lowercase()
                .split_once(&name.to_lowercase())
                .is_some_and(|(_, rest)| as_throw(rest.trim_start_matches([':', ',', ';'])).is_some())
        };
        let follows_a_name = self.entries.last().is_some_and(|entry| entry.seat.is_some());
        if follows_a_name || (self.entries.is_empty() && later_lines.iter().any(is_same)) {
            self.seat_for(&name)?;
        }
        Ok(())
    }

    /// The throws of a line, each with its player if it names one. A named player's throw may be followed by the other's.
    fn throws_in(&self, text: &str) -> Option<Vec<(Option<Seat>, String)>> {
        let Some((seat, rest)) = self.after_name(text) else { return Some(vec![(None, as_throw(text)?)]) };
        let starts_of_words = rest.match_indices([' ', '\t', ';', ',', '|']).map(|(place, _)| place + 1);
        let mut starts = starts_of_words.take_while(|&start| !rest[..start].contains('#'));
        let is_named_throw =
            |&start: &usize| self.after_name(&rest[start..]).is_some_and(|(_, after)| as_throw(after).is_some());
        let Some(next) = starts.find(is_named_throw) else { return Some(vec![(Some(seat), as_throw(rest)?)]) };
        let (other, others_throw) = self.after_name(&rest[next..])?;
        Some(vec![(Some(seat), as_throw(&rest[..next])?), (Some(other), as_throw(others_throw)?)])
    }

    /// For a line that closes the game, the winner if it names one.
    fn winner_in(&self, line: &str) -> Option<Option<Seat>> {
        let line = without_remark(line);
        let named = self.after_name(line);
        if as_throw(named.map_or(line, |(_, rest)| rest)).is_some() || starts_with_digit(line) {
            return None;
        }
        let words = heading::words(line);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        let mut starts = line.match_indices(' ').map(|(place, _)| &line[place + 1..]);
        let player = named.or_else(|| starts.find_map(|rest| self.after_name(rest))).map(|(seat, _)| seat);
        let winner =
            player.filter(|_| has(&WINNING) != has(&LOSING)).map(|seat| if has(&LOSING) { seat.other() } else { seat });
        (has(&WINNING) || has(&LOSING) || has(&ENDING)).then_some(winner)
    }
}

pub fn without_remark(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// A text that begins with a throw, with that in digits and without any remark.
pub fn as_throw(text: &str) -> Option<String> {
    let text = without_remark(text);
    if let Some((throw, rest)) = text.strip_prefix(['(', '[']).and_then(|inner| inner.split_once([')', ']'])) {
        let is_a_throw = !throw.contains(char::is_alphabetic) && starts_with_digit(throw);
        return is_a_throw.then(|| format!("{throw} {}", rest.trim_start()));
    }
    if let Some(rest) = text.strip_prefix("none up") {
        // What it counts may follow, as in "none up (5)".
        return if rest.trim_start().starts_with('(') { as_throw(rest) } else { Some(format!("0{rest}")) };
    }
    let (first, rest) = text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
    let first = first.to_lowercase();
    if THROWING.contains(&first.as_str()) {
        let rest = rest.trim_start_matches([' ', ':']);
        return as_throw(rest.strip_prefix("a ").unwrap_or(rest));
    }
    match number_in_words(&first) {
        Some(number) => super::written_play::may_be_moves(rest).then(|| format!("{number}{rest}")),
        None => starts_with_digit(text).then(|| text.to_owned()),
    }
}
