//! Records in columns: a table such as `puluc replay` prints, or a column for each player.

use itertools::Itertools;

use super::heading::is_label;
use super::lines::{as_throw, without_remark};
use super::{NotedThrow, Record};
use crate::error::{Error, Result};
use crate::games::Seat;
use crate::input::fields;
use crate::input::refusal::quoted;

/// A space stands for two or more of them.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];
const NUMBERS: [&str; 7] = ["turn", "round", "no", "no.", "nr", "number", "#"];
const PLAYERS: [&str; 6] = ["seat", "player", "who", "name", "side", "colour"];
const THROWS: [&str; 8] = ["throw", "threw", "thrown", "roll", "rolled", "dice", "sticks", "sticks up"];
const MOVES: [&str; 3] = ["move", "moves", "play"];
const FROM: [&str; 2] = ["from", "start"];
const TO: [&str; 3] = ["to", "end", "lands"];
const HITS: [&str; 4] = ["hit", "hits", "capture", "captures"];

pub struct Columns {
    separator: char,
    kind: Kind,
}

enum Kind {
    /// A row for each throw or turn, under these headings in lower case.
    Table(Vec<String>),
    /// A row for each round. The players' columns may follow one of numbers.
    Players { seats: [Seat; 2], first_column: usize },
}

fn cells(line: &str, separator: char) -> Vec<String> {
    if separator == ' ' {
        return line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(str::to_owned).collect();
    }
    let line = if separator == '|' { line.trim().trim_start_matches('|') } else { line };
    fields::split(line, separator).next().unwrap_or_default().iter().map(|cell| cell.trim().to_owned()).collect()
}

/// Whether a row begins with its number, as in `12.`, which needs no heading.
fn is_numbered(cells: &[String]) -> bool {
    cells.first().and_then(|first| first.strip_suffix(['.', ')'])).is_some_and(|number| number.parse::<u32>().is_ok())
}

impl Columns {
    /// Those that a line heads, if it is a header.
    pub fn headed_by(line: &str, later_lines: &[&str], record: &mut Record) -> Result<Option<Self>> {
        for separator in SEPARATORS {
            let names = cells(line, separator);
            let headings = names.iter().map(|name| name.to_lowercase()).collect_vec();
            let has = |list: &[&str]| headings.iter().any(|heading| list.contains(&heading.as_str()));
            let has_moves = has(&MOVES) || (has(&FROM) && has(&TO));
            let is_remark = line.starts_with('#') && headings[0] != "#";
            if has(&THROWS) && (has_moves || has(&PLAYERS)) && !is_remark {
                return Ok(Some(Self { separator, kind: Kind::Table(headings) }));
            }
            if has_moves && (has(&PLAYERS) || has(&NUMBERS)) && !is_remark {
                let fix = "head the column of the throws with 'throw'";
                return Err(Error::invalid(format!("{} is a header, but names no throw", quoted(line)), fix));
            }

            let first_column = usize::from(
                headings.first().is_some_and(|first| first.is_empty() || NUMBERS.contains(&first.as_str())),
            );
            let Some((left, right)) = names.iter().skip(first_column).filter(|name| !name.is_empty()).collect_tuple()
            else {
                continue;
            };
            let is_a_name = |name: &str| {
                record.seat_called(name).is_some()
                    || (name.starts_with(char::is_alphabetic) && !is_label(name) && !name.contains([':', '=']))
            };
            let is_known_pair = [left, right].into_iter().all(|name| record.seat_called(name).is_some());
            let has_two_throws = |row: &&str| {
                let cells = cells(row, separator);
                let first_column = first_column.max(is_numbered(&cells).into());
                cells
                    .get(first_column..first_column + 2)
                    .is_some_and(|pair| pair.iter().all(|cell| as_throw(cell).is_some()))
            };
            let next_row = later_lines.iter().find(|row| !without_remark(row).is_empty());
            if is_a_name(left)
                && is_a_name(right)
                && (is_known_pair || next_row.is_some_and(has_two_throws))
                && later_lines.iter().any(has_two_throws)
            {
                let seats = [record.seat_for(left)?, record.seat_for(right)?];
                return Ok(Some(Self { separator, kind: Kind::Players { seats, first_column } }));
            }
        }
        Ok(None)
    }

    pub fn read_row(&self, row: &str, line: usize, record: &mut Record) -> Result<()> {
        let cells = cells(row, self.separator);
        let (seats, first_column) = match &self.kind {
            Kind::Table(headings) => return read_turn(headings, &cells, line, record),
            &Kind::Players { seats, first_column } => (seats, first_column.max(is_numbered(&cells).into())),
        };
        let own_number = match first_column {
            0 => None,
            _ => cells.first().and_then(|number| number.trim_end_matches(['.', ')']).parse().ok()),
        };
        record.numbers.follow(own_number)?;
        let written = cells.iter().skip(first_column).take_while(|cell| !cell.starts_with('#')).enumerate();
        for (place, cell) in written.filter(|(_, cell)| !cell.is_empty()) {
            let (Some(&seat), Some(throw)) = (seats.get(place), as_throw(cell)) else {
                let fix = "give each player a column, begin each cell with its throw, and begin a remark with '#'";
                return Err(Error::invalid(format!("{} is no throw of either player", quoted(cell)), fix));
            };
            for throw in throw.split("then").map(str::trim) {
                record.add(NotedThrow { line, seat: Some(seat), text: throw.to_owned(), position: None })?;
            }
        }
        Ok(())
    }
}

/// A row of `puluc replay` is a whole turn, whose throws are joined by "then".
fn read_turn(headings: &[String], cells: &[String], line: usize, record: &mut Record) -> Result<()> {
    let cell = |names: &[&str]| {
        let place = headings.iter().position(|heading| names.contains(&heading.as_str()))?;
        cells.get(place).map(String::as_str).filter(|cell| !cell.is_empty())
    };
    if let Some(spare) = cells.iter().skip(headings.len()).find(|cell| !without_remark(cell).is_empty()) {
        let cause = format!("{} is under no heading", quoted(spare));
        return Err(Error::invalid(cause, "put a move with commas in quotes"));
    }
    let throws =
        cell(&THROWS).ok_or_else(|| Error::invalid("the row has no throw", "fill it in, or remove the row"))?;
    record.numbers.follow(cell(&NUMBERS).and_then(|turn| turn.trim_end_matches('.').parse().ok()))?;
    let seat = match cell(&PLAYERS) {
        Some(name) => Some(record.seat_for(name)?),
        None => cells.iter().find_map(|cell| record.seat_called(cell)),
    };
    let has_hit =
        cell(&HITS).is_some_and(|mark| !["no", "n", "0", "false", "-"].contains(&mark.to_lowercase().as_str()));
    let way = [cell(&MOVES).map(without_remark), cell(&FROM), cell(&TO).and(Some("to")), cell(&TO)];
    let moves = way.into_iter().chain([has_hit.then_some("hits")]).flatten().join(" ").to_lowercase();
    let throws = throws.to_lowercase();
    let throws = throws.split("then").collect_vec();
    let mut plays = moves.splitn(throws.len(), "then");
    for (place, throw) in throws.iter().enumerate() {
        let throw = as_throw(throw).unwrap_or_else(|| throw.to_string());
        let text = format!("{throw} {}", plays.next().unwrap_or_default());
        let position = cell(&["position"]).filter(|_| place + 1 == throws.len()).map(str::to_lowercase);
        record.add(NotedThrow { line, seat, text, position })?;
    }
    Ok(())
}
