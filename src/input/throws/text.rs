//! From a text file to a sheet.

use std::path::Path;

use itertools::Itertools;

use super::cell::{self, Cell};
use super::sheet::Sheet;
use super::words;
use crate::error::Result;
use crate::input::fields::{self, SEPARATORS};

/// The separator is judged from so much of the start of a file.
const LINES_SAMPLED: usize = 1000;
/// Cutting a line into its fields takes many times its size.
const MAX_LINE_BYTES: usize = 200_000;

pub fn split(text: &str, path: &Path) -> Result<Sheet> {
    let mut sheet = Sheet::new(path);
    if let Some(place) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        let cause = format!("the line is longer than {}", crate::text::bytes(MAX_LINE_BYTES as f64));
        return Err(sheet.refuse(place + 1, cause, "break it into several lines"));
    }
    let sample = text.lines().map(without_remark).filter(|line| !line.trim().is_empty() && !is_ruled_line(line));
    let separator = fields::separator(&sample.take(LINES_SAMPLED).collect_vec());
    sheet.is_split_at_spaces = separator == ' ';

    // Every line is kept, so that each has its number.
    let mut kept = String::with_capacity(text.len() + 1);
    for (number, line) in (1..).zip(text.lines()) {
        let before_remark = without_remark(line);
        sheet.remarks.extend((before_remark.len() < line.len()).then_some(number));
        match separator {
            _ if is_ruled_line(before_remark) => {}
            ' ' => kept += &between_spaces(before_remark),
            _ => kept += before_remark,
        }
        kept.push('\n');
    }

    let (mut line, mut counted_to) = (1, 0);
    for record in fields::split(&kept, separator) {
        // A record's position is that of any empty lines before it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = kept.len() - kept[start..].trim_start_matches('\n').len();
        line += kept[counted_to..start].matches('\n').count();
        counted_to = start;
        for (column, field) in record.iter().enumerate() {
            let mut later_parts = field.lines().skip(1).flat_map(|later| later.split(separator));
            if later_parts.any(|part| Cell::new(part.trim_matches('"')).may_be_data()) {
                let cause = "a field in quotes runs past the end of the line, and takes in what could be data";
                return Err(sheet.refuse(line, cause, "close the quote, or keep the field on one line"));
            }
            // Quotes that follow a space are left in the field.
            sheet.push(line, column, Cell::new(field.trim().trim_matches('"')));
        }
    }
    Ok(sheet)
}

/// A `#` begins a remark at the start of a line or after a value, but not in `#,throw`, `Throw #`, `game #2` or `#N/A`.
fn without_remark(line: &str) -> &str {
    let mut in_quotes = false;
    for (place, character) in line.char_indices() {
        in_quotes ^= character == '"';
        if character != '#' || in_quotes {
            continue;
        }
        let (before, after) = (line[..place].trim_end_matches(' '), &line[place + 1..]);
        let begins_remark = if before.is_empty() {
            !after.starts_with([',', ';', '\t']) || after.contains(char::is_numeric)
        } else {
            before.ends_with(|last: char| last.is_ascii_digit() || last == '|') && !after.starts_with(char::is_numeric)
        };
        if begins_remark {
            let first_word = line[place..].split(SEPARATORS).next().unwrap_or_default();
            return if cell::is_spreadsheet_error(first_word) { line } else { before };
        }
    }
    line
}

/// A line such as `-----` or `|---|---|`, or the fence around a block of Markdown.
fn is_ruled_line(line: &str) -> bool {
    let is_fence = line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    is_fence || (line.contains("---") || line.contains("===")) && line.chars().all(|each| "-=+|: ".contains(each))
}

/// With one space between the fields. A label, a throw in words and groups of tally marks each stay together, in quotes.
fn between_spaces(line: &str) -> String {
    if let Some((label, list)) = fields::split_label(line) {
        return format!("\"{label}\" {}", between_spaces(list));
    }
    let words = line.split(' ').filter(|word| !word.is_empty()).map(str::to_owned).collect_vec();
    // Only a tally begins with a throw in words: elsewhere "1 up" may be a number and the face of a stick.
    let is_a_tally = words.iter().any(|word| word.len() > 2 && cell::is_marks(word));
    let words = words.into_iter().coalesce(|first, second| {
        if is_a_tally && !cell::is_marks(&second) && words::spelled_throw(&format!("{first} {second}")).is_some() {
            Ok(format!("\"{first} {second}\""))
        } else {
            Err((first, second))
        }
    });
    let runs = words.chunk_by(|word| cell::is_marks(word));
    let fields = runs.into_iter().map(|(are_marks, mut words)| match words.join(" ") {
        marks if are_marks => format!("\"{marks}\""),
        others => others,
    });
    fields.collect_vec().join(" ")
}
