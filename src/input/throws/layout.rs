//! Which column holds the throws, and which the counts.

use std::path::Path;

use itertools::Itertools;

use super::rows::{Row, Rows, whole};
use super::{MAX_TIMES, possible};
use crate::chance::Sticks;
use crate::error::{Error, Result};
use crate::text;

const THROW_WORDS: &[&str] = &["throw", "value", "result", "roll", "score", "outcome", "wurf", "tirada", "valor"];
const COUNT_WORDS: &[&str] =
    &["count", "counts", "times", "frequency", "freq", "tally", "occurrences", "anzahl", "veces"];
const SERIAL_WORDS: &[&str] = &["trial", "attempt", "index", "id", "row", "date", "time"];
const FIX: &str = "give one throw a line, or a throw and its count on each line under the header 'throw,count'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    throw: usize,
    /// Without one, each row is one throw.
    pub count: Option<usize>,
    width: usize,
}

impl Layout {
    const TABLE: Self = Self { throw: 0, count: Some(1), width: 2 };
    const REVERSED: Self = Self { throw: 1, count: Some(0), width: 2 };
    const NUMBERED: Self = Self { throw: 1, count: None, width: 2 };
    const LIST: Self = Self { throw: 0, count: None, width: 1 };

    pub fn of(rows: &Rows, sticks: Sticks, path: &Path) -> Result<Self> {
        let Some(first) = rows.data.first() else { return Ok(Self::LIST) };
        let refuse = |cause: &str, fix: &str| Err(Error::invalid(cause, fix).at(path, first.line));
        let layout = match (rows.header.as_ref().and_then(|header| Self::named(header, &rows.data)), first.fields.len())
        {
            (Some(layout), _) => layout,
            (None, 1) => Self::LIST,
            (None, 2) => match Self::fitting(&rows.data, sticks)[..] {
                [only] => only,
                _ => {
                    let fix =
                        "add a header: 'throw,count' or 'count,throw' for a table, 'trial,throw' for numbered throws";
                    return refuse("the two columns can be read in two ways, since either could hold the throws", fix);
                }
            },
            (None, width) => {
                return refuse(&format!("there are {width} columns, and no header says which to read"), FIX);
            }
        };
        let doubtful = |row: &Row| {
            layout
                .count
                .and_then(|count| row.fields.get(count))
                .is_some_and(|count| count.split_once(['.', ',']).is_some_and(|(_, rest)| rest == "000"))
        };
        if rows.data.iter().all(doubtful) {
            return refuse(
                "the counts can be read in two ways, as thousands or with three decimals",
                "write them as plain digits",
            );
        }
        Ok(layout)
    }

    /// The layout that a header names.
    fn named(header: &Row, data: &[Row]) -> Option<Self> {
        let has = |field: &String, words: &[&str]| {
            field.to_lowercase().split(|each: char| !each.is_alphabetic()).any(|word| words.contains(&word))
        };
        let count = header.fields.iter().positions(|field| has(field, COUNT_WORDS)).at_most_one().ok()?;
        let throw = header
            .fields
            .iter()
            .positions(|field| has(field, THROW_WORDS))
            .filter(|&place| Some(place) != count)
            .exactly_one()
            .ok()?;
        let width = header.fields.len();
        let only_remarks =
            |row: &Row| row.fields.iter().enumerate().all(|(place, field)| (place == throw) != whole(field).is_none());
        let is_list = header.fields.iter().any(|field| has(field, SERIAL_WORDS)) || data.iter().all(only_remarks);
        (width > 1 && data[0].fields.len() <= width && (count.is_some() || is_list)).then_some(Self {
            throw,
            count,
            width,
        })
    }

    /// The readings of two unnamed columns that make sense. If none does, the likeliest, whose error then shows the line.
    fn fitting(data: &[Row], sticks: Sticks) -> Vec<Self> {
        let numbered = data
            .iter()
            .map(|row| whole(&row.fields[0]))
            .tuple_windows()
            .all(|(a, b)| a.is_some_and(|a| a.checked_add(1) == b));
        let fits = |layout: &Self| {
            let throws: Result<Vec<u8>> = data.iter().map(|row| Ok(layout.read(row, sticks)?.0)).collect();
            throws.is_ok_and(|throws| if layout.count.is_some() { throws.iter().all_unique() } else { numbered })
        };
        let fitting = [Self::TABLE, Self::REVERSED, Self::NUMBERED].into_iter().filter(fits).collect_vec();
        let likeliest = if numbered && data.len() > 10 { Self::NUMBERED } else { Self::TABLE };
        if fitting.is_empty() { vec![likeliest] } else { fitting }
    }

    /// How the columns were read, unless it goes without saying.
    pub fn note(self, rows: &Rows) -> Option<String> {
        let counts =
            self.count.map_or(", one a row".to_owned(), |count| format!(" and the counts from column {}", count + 1));
        let unusual = ![Self::LIST, Self::TABLE].contains(&self) && !rows.data.is_empty();
        unusual.then(|| format!("The throws are read from column {}{counts}; no other column is used.", self.throw + 1))
    }

    /// A row's throw, which may be 0, and the times that it came up.
    pub fn read(self, row: &Row, sticks: Sticks) -> Result<(u8, u64)> {
        if row.fields.len() > self.width {
            let cause = format!("there are {} fields, where the rows before have {}", row.fields.len(), self.width);
            return Err(Error::invalid(cause, format!("{FIX}; a count with a comma in it needs quotes")));
        }
        let field = |place: usize| row.fields.get(place).map_or("", String::as_str);
        let throw = whole(field(self.throw)).and_then(|throw| u8::try_from(throw).ok());
        let Some(throw) = throw.filter(|&throw| throw == 0 || (0..=sticks.count).any(|up| sticks.value(up) == throw))
        else {
            let fix = format!(
                "these sticks throw {} (see --sticks and --counting); a title or remark can start with #",
                text::list(possible(sticks))
            );
            return Err(Error::invalid(format!("'{}' cannot be a throw", field(self.throw)), fix));
        };
        let Some(count) = self.count.map(field) else { return Ok((throw, 1)) };
        let refuse = || {
            Error::invalid(
                format!("'{count}' is not a count"),
                "give the times that the throw came up: a whole number from 0 to 10^12",
            )
        };
        Ok((throw, whole(count).filter(|&times| times <= MAX_TIMES).ok_or_else(refuse)?))
    }
}
