//! From the lines of a text file to a grid.

use itertools::Itertools;

use super::cell::{self, GridCell};
use super::grid::{Grid, GridRow};
use crate::input::fields::{self, SEPARATORS};
use crate::input::refusal::Refusal;

pub fn split(text: &str) -> Result<Grid, Refusal> {
    let mut lines = Vec::new();
    let mut remarks = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let kept = without_remark(line);
        if kept.len() < line.len() {
            remarks.push(number);
        }
        if !kept.trim().is_empty() && !is_ruled_line(kept) {
            lines.push((number, kept));
        }
    }

    let kept = lines.iter().map(|&(_, line)| line).collect_vec();
    let separator = fields::separator(&kept);
    // With a line end on both sides, every line gives a record, and every open quote takes in a line end.
    let mut text = format!("\n{}\n", kept.join("\n"));
    if separator == ' ' {
        // A run of spaces is one separator, and at either end of a line it is none.
        text = text.split('\n').map(|line| line.split(' ').filter(|word| !word.is_empty()).join(" ")).join("\n");
    }
    let mut rows = Vec::new();
    for ((number, line), record) in lines.into_iter().zip(fields::split(&text, separator)) {
        if record.as_slice().contains('\n') {
            let fix = "close the quote, and keep each row on one line";
            return Err(Refusal::new(number, "a field in quotes runs past the end of the line", fix));
        }
        // Quotes that follow a space are left in the field.
        let fields = record.iter().map(|field| field.trim().trim_matches('"'));
        let cells = if separator == ' ' { cells_between_spaces(fields) } else { fields.map(GridCell::new).collect() };
        let cells = cells.into_iter().enumerate().filter(|(_, cell)| !cell.is_blank()).collect();
        rows.push(GridRow { line: number, text: line.trim().to_owned(), cells });
    }
    Ok(Grid { split_at_spaces: separator == ' ', ..Grid::new(rows, &remarks)? })
}

/// A `#` begins a remark at the start of a line or after a value, but not in `#,throw`, `Throw #`, `game #2` or `#N/A`.
fn without_remark(line: &str) -> &str {
    let mut in_quotes = false;
    for (place, character) in line.char_indices() {
        in_quotes ^= character == '"';
        if character != '#' || in_quotes {
            continue;
        }
        let before = line[..place].trim_end_matches(' ');
        let after = &line[place + 1..];
        let begins_remark = if before.is_empty() {
            let is_heading = after.starts_with([',', ';', '\t']) && !after.contains(char::is_numeric);
            !is_heading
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

/// Where spaces separate the fields, groups of tally marks stay together.
fn cells_between_spaces<'f>(fields: impl Iterator<Item = &'f str>) -> Vec<GridCell> {
    let mut cells = Vec::new();
    for (is_marks, mut words) in &fields.chunk_by(|word| !word.is_empty() && cell::is_marks(word)) {
        if is_marks {
            cells.push(GridCell::new(&words.join(" ")));
        } else {
            cells.extend(words.map(GridCell::new));
        }
    }
    cells
}
