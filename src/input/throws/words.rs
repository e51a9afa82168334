//! Every word that the reader knows. Each list is in lower case, with spaces between its words.

use itertools::Itertools;

use crate::input::dates::is_month;
use crate::input::number_in_words;

const THROW: &str = "throw value result roll score outcome die dice face wurf ergebnis tirada valor resultado";
const COUNT: &str = "count counts times frequency freq tally tallies occurrences often many quantity qty anzahl \
                     häufigkeit veces frecuencia";
const MAYBE_COUNT: &str = "n number num total totals sum amount observed throws rolls";
const DERIVED: &str = "percent percentage pct share proportion relative cumulative cum running expected prozent \
                       porcentaje";
const SERIAL: &str = "trial attempt index id row date time timestamp datum fecha";
const NUMBERING: &str = "no nr number num";
const LABEL: &str = "player thrower game round turn session set day page sheet week test run group team pupil class";
const STICK: &str = "stick kernel stab palo";
const TOTAL: &str = "total totals sum grand summe gesamt suma totale";
const MEAN: &str = "mean average avg mittelwert durchschnitt media promedio";
const ABOUT_THE_THROWS: &str = "sticks kernels players throws count total sum mean average avg median mode minimum \
                                maximum highest lowest range common example captures";
const MISSING: &str = "nan na n/a null inf infinity";
const FACE_UP: &str = "up u yes y true heads";
const FACE_DOWN: &str = "down d no n false tails";
/// After one of these, or before one of the next, a small number is not a throw.
const BEFORE_OTHER_NUMBER: &str = "to of stick sticks players part table no experiment series batch";
const AFTER_OTHER_NUMBER: &str = "to sticks kernels throws rolls players games maize wooden";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The runs of letters in a text, in lower case.
pub fn of(text: &str) -> Vec<String> {
    text.split(|each: char| !each.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The runs of letters and digits in a text, in lower case. A range such as `1-5` stays whole.
fn tokens(text: &str) -> Vec<String> {
    let parts = text.split(|each: char| !each.is_alphanumeric() && !"-./".contains(each));
    parts.map(|part| part.trim_matches(['-', '.', '/']).to_lowercase()).filter(|part| !part.is_empty()).collect()
}

/// What the heading of a column says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Throw,
    /// "Throw no.": the serial number if another column holds the throws.
    ThrowNumber,
    Count,
    /// "n" or "total", which may also head a serial number or a running sum.
    MaybeCount,
    /// Percentages, running totals or expected counts: worked out, and not counted.
    Derived,
    /// What tells one row of a log from the next: its number, date or time.
    Serial,
    /// Who threw, or in which game.
    Label,
    Stick,
    Unknown,
}

impl Heading {
    pub fn of(text: &str) -> Self {
        let words = of(text);
        let has = |list: &str| words.iter().any(|word| is_in(list, word));
        if has(DERIVED) || text.contains('%') {
            Self::Derived
        } else if has(COUNT) {
            Self::Count
        } else if has(SERIAL) && !has("result value outcome") || text == "#" {
            Self::Serial
        } else if has(THROW) && (has(NUMBERING) || text.contains('#')) {
            Self::ThrowNumber
        } else if has(THROW) && !has("up down") {
            Self::Throw
        } else if has(STICK) {
            Self::Stick
        } else if has(LABEL) {
            Self::Label
        } else if has(MAYBE_COUNT) && !has("up") {
            Self::MaybeCount
        } else {
            Self::Unknown
        }
    }

    /// Whether a row with this heading in it is surely a header.
    pub fn names_data(self) -> bool {
        matches!(self, Self::Throw | Self::ThrowNumber | Self::Count | Self::Stick)
    }
}

/// A throw in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelled {
    Number(u8),
    SticksUp(u8),
    AllUp,
}

/// Reads "three", "none", "none (5)", "2 up", "no sticks up", "all down" and the like.
pub fn spelled_throw(text: &str) -> Option<Spelled> {
    let number = |word: &str| match word {
        "none" => Some(0),
        _ => number_in_words(word),
    };
    let tokens = tokens(text);
    let telling = tokens.iter().map(String::as_str).filter(|word| !is_in("stick sticks face faces", word));
    match telling.collect_vec()[..] {
        [word] if tokens.len() == 1 => number(word).map(Spelled::Number),
        ["no", "up"] | ["all", "down"] => Some(Spelled::SticksUp(0)),
        ["none", value] if text.ends_with(')') => value.parse().ok().map(Spelled::Number),
        ["all", "up"] => Some(Spelled::AllUp),
        [word, "up"] | ["all", word, "up"] => number(word).or_else(|| word.parse().ok()).map(Spelled::SticksUp),
        _ => None,
    }
}

pub fn face_up(text: &str) -> Option<bool> {
    let text = text.to_lowercase();
    if is_in(FACE_UP, &text) { Some(true) } else { is_in(FACE_DOWN, &text).then_some(false) }
}

pub fn means_missing(text: &str) -> bool {
    is_in(MISSING, &text.to_lowercase())
}

/// Whether the first word of a row says that it is the mean of those above it.
pub fn is_mean(row: &str) -> bool {
    begins_with(MEAN, row)
}

/// Whether the first word of a row, or all its words, say that it is the total of those above it.
pub fn is_total(row: &str) -> bool {
    let words = of(row).join(" ");
    ["total", "throws total", "throws in total", "throws in all"].contains(&words.as_str())
        || (row.starts_with(char::is_alphabetic) && ["all", "all throws"].contains(&words.as_str()))
        || begins_with(TOTAL, row)
}

fn begins_with(list: &str, text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && is_in(list, &of(text)[0])
}

/// Whether a heading, over numbers that rise by one, says that they number the rows.
pub fn numbers_rows(heading: &str) -> bool {
    matches!(&of(heading)[..], [word] if is_in(NUMBERING, word) || word == "n")
}

/// Whether a label such as "Game", "Sticks" or "Median" makes the number beside it something other than a throw.
pub fn labels_other_number(text: &str) -> bool {
    let is_known = |word: &String| is_in(LABEL, word) || is_in(ABOUT_THE_THROWS, word);
    !text.contains(char::is_numeric) && of(text).iter().any(is_known)
}

/// What a column that reads like throws holds instead, if its heading says so.
pub fn other_than_throws(heading: &str, dice_together: usize) -> Option<&'static str> {
    let words = of(heading);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    match Heading::of(heading) {
        _ if dice_together > 1 && words.iter().any(|word| is_in(TOTAL, word)) => Some("sums of dice"),
        _ if has("up") => None,
        Heading::Throw => None,
        _ if has("down") => Some("the sticks that lie face down"),
        Heading::Stick => Some("the number of each stick"),
        _ => None,
    }
}

/// Whether a text has a number up to `highest` that its neighbours do not explain, as they do in "game 2" or "4 sticks".
pub fn may_hold_throw(text: &str, highest: u8) -> bool {
    let tokens = tokens(&text.replace('#', " no "));
    let explains_next = |word: &String| is_in(LABEL, word) || is_in(BEFORE_OTHER_NUMBER, word) || is_month(word);
    let explains_previous = |word: &String| is_in(AFTER_OTHER_NUMBER, word) || is_month(word);
    tokens.iter().enumerate().any(|(place, token)| {
        token
            .parse()
            .ok()
            .or_else(|| number_in_words(token).filter(|_| tokens.len() <= 2))
            .is_some_and(|number: u8| number <= highest)
            && !tokens[..place].last().is_some_and(explains_next)
            && !tokens.get(place + 1).is_some_and(explains_previous)
    })
}
