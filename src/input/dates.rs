//! Telling dates and times from throws and moves.

use itertools::Itertools;

const MONTHS: &str = "january february march april may june july august september october november december \
                      jan feb mar apr jun jul aug sep sept oct nov dec";
const OTHER_WORDS_OF_DATES: &str = "t z am pm utc st nd rd th mon tue wed thu fri sat sun";

/// Whether a word in lower case is the name of a month, in full or cut short.
pub fn is_month(word: &str) -> bool {
    MONTHS.split(' ').contains(word)
}

/// Whether the whole text is digits joined as in `10:15`, `2026-03-01` or `1.3.26`, or beside the name of a month.
pub fn is_date_or_time(text: &str) -> bool {
    let joints = |marks: &[u8]| {
        let joins = |three: &&[u8]| three[0].is_ascii_digit() && marks.contains(&three[1]) && three[2].is_ascii_digit();
        text.as_bytes().windows(3).filter(joins).count()
    };
    let text = text.to_lowercase();
    let mut words = text.split(|each: char| !each.is_alphabetic()).filter(|word| !word.is_empty());
    let has_month = words.clone().any(is_month) && text.contains(|each: char| each.is_ascii_digit());
    words.all(|word| is_month(word) || OTHER_WORDS_OF_DATES.split(' ').contains(word))
        && (has_month || joints(b":") >= 1 || joints(b"-/.") >= 2)
}

/// No throw or space has four digits, so a year tells `1.3.2026` and `1 March 2026` from a throw and its move.
pub fn has_full_date(line: &str) -> bool {
    let is_a_year = |part: &str| part.len() == 4 && part.parse::<u16>().is_ok();
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let line = line.to_lowercase();
    let mut words = line.split(|letter: char| !letter.is_alphanumeric());
    let names_a_month = words.clone().any(|word| word.get(..3).is_some_and(is_month));
    first_word.split(['-', '/', '.']).any(is_a_year) || (names_a_month && words.any(is_a_year))
}

/// As in `1/3/26` or `1.3.26`. With stops, three numbers that add up may be a throw and its move, like `3.9.12`.
pub fn begins_with_short_date(line: &str) -> bool {
    let first_word = line.split([' ', '\t', ',', ':']).next().unwrap_or_default().trim_end_matches('.');
    let numbers = first_word.split(['/', '.']).map(|part| part.parse::<u8>().ok()).collect_tuple();
    let Some((Some(day @ 1..=31), Some(month @ 1..=31), Some(year @ 10..=99))) = numbers else { return false };
    first_word.contains('/') || day + month != year
}
