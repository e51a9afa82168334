//! Finding the mark that separates the fields of a text file, and cutting its lines there.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

/// Where two are used by equally many lines, the earlier one is the separator.
pub const SEPARATORS: [char; 7] = ['\t', ';', '|', ':', '=', ',', ' '];

/// The fields of each line that is not empty. A field in quotes may run on over the ends of lines.
pub fn split(text: &str, separator: char) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let records = builder.from_reader(text.as_bytes()).into_records();
    records.map(|record| record.expect("text in memory can be cut at any ASCII mark"))
}

/// The separator that most lines use. Lines without words are the best witnesses, since a title may hold any mark.
pub fn separator(lines: &[&str]) -> char {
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

/// The two parts of a line like `Round 1: 3 2 4 3`, whose label is followed by a list of small numbers.
pub fn split_label(line: &str) -> Option<(&str, &str)> {
    const LONGER_THAN_ANY_DICE: usize = 4;
    let (label, list) = line.trim().split_once(':')?;
    let is_a_list = list.split_whitespace().count() >= LONGER_THAN_ANY_DICE
        && list.chars().all(|each| each == ' ' || each.is_ascii_digit());
    (is_a_list && label.starts_with(char::is_alphabetic) && !label.contains('"')).then_some((label, list))
}

/// The separator that one line seems to use.
fn separator_of(line: &str) -> Option<char> {
    let outside_quotes = line.trim_matches(' ').split('"').step_by(2).join("_");
    SEPARATORS.into_iter().find(|&mark| {
        let Some((before, after)) = outside_quotes.split_once(mark) else { return false };
        let digits_after = after.bytes().take_while(u8::is_ascii_digit).count();
        let follows_digit = before.ends_with(|last: char| last.is_ascii_digit());
        match mark {
            // Bars in a run, with nothing after them or with a comma before them are tally marks.
            '|' => {
                after.contains(char::is_alphanumeric) && !before.trim_end().ends_with(',') && !after.starts_with("||")
            }
            // `1:26` is a throw and its count, but `10:15,2` begins with a time.
            ':' => {
                !(follows_digit && digits_after == 2 && outside_quotes.contains([',', ' ']))
                    && split_label(line).is_none()
            }
            // In `1 2,500` the comma groups thousands.
            ',' => !(follows_digit && digits_after == 3 && before.contains(' ') && !before.contains(':')),
            _ => true,
        }
    })
}
