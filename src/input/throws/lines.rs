//! From the lines of a text file to a grid.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cell::{self, Cell};
use super::grid::{Grid, Row};
use super::refusal::Refusal;

/// Where two are used by equally many lines, the earlier one is the separator.
const SEPARATORS: [char; 7] = ['\t', ';', '|', ':', '=', ',', ' '];

pub fn split(text: &str) -> Result<Grid, Refusal> {
    let mut lines = Vec::new();
    let mut remarks = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let kept = without_remark(line);
        if kept.len() < line.len() {
            remarks.push(number);
        }
        if !is_ruled_line(kept) {
            lines.push((number, kept));
        }
    }

    let separator = separator(&lines.iter().map(|(_, line)| *line).collect_vec());
    let mut rows = Vec::new();
    for (number, line) in lines {
        if leaves_quote_open(line, separator) {
            let fix = "close the quote, and keep each row on one line";
            return Err(Refusal::new(number, "a field in quotes runs past the end of the line", fix));
        }
        let cells = fields(line, separator).into_iter().map(|field| Cell::new(&field)).enumerate();
        let cells = cells.filter(|(_, cell)| !cell.is_blank()).collect();
        rows.push(Row { line: number, text: line.trim().to_owned(), cells });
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

/// The separator that most lines use. Lines without words are the best witnesses, since a title may hold any mark.
fn separator(lines: &[&str]) -> char {
    let with_digits = lines.iter().copied().filter(|line| line.contains(|each: char| each.is_ascii_digit()));
    let (with_words, bare): (Vec<&str>, Vec<&str>) = with_digits.partition(|line| line.contains(char::is_alphabetic));
    if !bare.is_empty() {
        // In a bare list, only remarks and the header can show the separator.
        most_used(&bare, &SEPARATORS).or_else(|| most_used(lines, &['\t', ';', ','])).unwrap_or(',')
    } else if with_words.len() > 1 {
        most_used(&with_words, &SEPARATORS).unwrap_or(',')
    } else {
        most_used(lines, &SEPARATORS).unwrap_or(',')
    }
}

fn most_used(lines: &[&str], choices: &[char]) -> Option<char> {
    let uses = lines.iter().filter_map(|line| separator_of(line)).counts();
    choices.iter().copied().filter(|mark| uses.contains_key(mark)).min_by_key(|mark| Reverse(uses[mark]))
}

/// The separator that one line seems to use.
fn separator_of(line: &str) -> Option<char> {
    let outside_quotes = line.trim_matches(' ').split('"').step_by(2).join("_");
    SEPARATORS.into_iter().find(|&mark| {
        let Some((before, after)) = outside_quotes.split_once(mark) else { return false };
        let digits_after = after.bytes().take_while(u8::is_ascii_digit).count();
        let follows_digit = before.ends_with(|last: char| last.is_ascii_digit());
        match mark {
            // Bars with nothing after them, or with a comma before them, are tally marks.
            '|' => after.contains(char::is_alphanumeric) && !before.trim_end().ends_with(','),
            // `1:26` is a throw and its count, but `10:15,2` begins with a time.
            ':' => !(follows_digit && digits_after == 2 && outside_quotes.contains([',', ' '])),
            // In `1 2,500` the comma groups thousands.
            ',' => !(follows_digit && digits_after == 3 && before.contains(' ') && !before.contains(':')),
            _ => true,
        }
    })
}

fn leaves_quote_open(line: &str, separator: char) -> bool {
    let Some((before, _)) = line.rsplit_once('"') else { return false };
    let is_unpaired = !line.matches('"').count().is_multiple_of(2);
    is_unpaired && (before.is_empty() || before.ends_with(separator))
}

fn fields(line: &str, separator: char) -> Vec<String> {
    let unquoted = |field: &str| field.trim().trim_matches('"').to_owned();
    if separator == ' ' {
        let mut fields: Vec<String> = Vec::new();
        let mut follows_marks = false;
        for word in line.split(' ').filter(|word| !word.is_empty()) {
            let is_marks = cell::is_marks(word);
            match fields.last_mut() {
                Some(marks) if is_marks && follows_marks => marks.extend([" ", word]),
                _ => fields.push(unquoted(word)),
            }
            follows_marks = is_marks;
        }
        fields
    } else if line.contains('"') {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.has_headers(false).delimiter(separator as u8).from_reader(line.as_bytes());
        match reader.records().next() {
            Some(Ok(record)) => record.iter().map(unquoted).collect(),
            _ => vec![line.to_owned()],
        }
    } else {
        line.split(separator).map(str::to_owned).collect()
    }
}
