//! One field of a file, and the kind of thing that it holds.

use arrayvec::ArrayVec;

use super::Thrower;
use super::words::{self, Spelled};
use crate::input::dates;

/// What people type for one stroke of a tally.
const STROKES: [char; 9] = ['|', '/', '\\', 'I', 'l', 'x', 'X', '✓', '✔'];
/// A whole gate of five strokes, as one character.
const GATES: [char; 2] = ['卌', '𝍸'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Number,
    /// A number with a stop or a bracket after it, as the number of a line has, or the end of a sentence.
    Ordinal,
    Marks,
    /// A throw in words.
    Spelled,
    /// The face of a stick in words.
    Face,
    /// Several single digits, as in `6-2-1`.
    Dice,
    DateOrTime,
    /// A decimal or a percentage.
    Share,
    Words,
    /// Something that stands where a number was meant: `3x`, `-3`, `n/a`, `#DIV/0!`.
    Mistake,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub kind: Kind,
}

impl<'a> Cell<'a> {
    pub const BLANK: Self = Self { text: "", kind: Kind::Blank };

    pub fn new(text: &'a str) -> Self {
        let text = text.trim();
        let text = text.strip_suffix(" times").filter(|number| whole(number).is_some()).unwrap_or(text);
        Self { text, kind: kind_of(text) }
    }

    /// Whether it is, or was meant to be, a throw, a count or a face.
    pub fn may_be_data(self) -> bool {
        !matches!(self.kind, Kind::Blank | Kind::DateOrTime | Kind::Share | Kind::Words)
    }

    pub fn number(self) -> Option<u64> {
        matches!(self.kind, Kind::Number | Kind::Ordinal).then(|| whole(self.text.trim_end_matches(['.', ')'])))?
    }

    pub fn count(self) -> Option<u64> {
        if self.kind == Kind::Marks { count_marks(self.text) } else { self.number() }
    }

    /// The throw as it is written, which is 0 for no stick up.
    pub fn throw(self, thrower: &Thrower) -> Option<u8> {
        let throw = match (self.kind == Kind::Spelled).then(|| words::spelled_throw(self.text)).flatten() {
            None => u8::try_from(self.number()?).ok()?,
            Some(Spelled::Number(number)) => number,
            Some(Spelled::SticksUp(up)) => thrower.sticks.filter(|sticks| up <= sticks.count).and(Some(up))?,
            Some(Spelled::AllUp) => thrower.sticks?.count,
        };
        (thrower.values.contains(&throw) || (throw == 0 && thrower.sticks.is_some())).then_some(throw)
    }

    /// The same, or all the dice of one throw.
    pub fn throws(self, thrower: &Thrower) -> Option<ArrayVec<u8, 3>> {
        let digits = self.text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
        let holds_dice = thrower.together > 1
            && matches!(self.kind, Kind::Number | Kind::Dice)
            && digits.clone().count() == thrower.together
            && digits.clone().all(|die| thrower.values.contains(&die));
        if holds_dice { Some(digits.collect()) } else { self.throw(thrower).map(|throw| [throw].into_iter().collect()) }
    }

    /// Whether a single stick lay face up, if the cell says so.
    pub fn face_up(self) -> Option<bool> {
        match self.number() {
            Some(number) => (number <= 1).then_some(number == 1),
            None => words::face_up(self.text),
        }
    }
}

fn kind_of(text: &str) -> Kind {
    let is_die = |part: &str| part.len() == 1 && is_digits(part);
    if text.is_empty() {
        Kind::Blank
    } else if whole(text).is_some() {
        Kind::Number
    } else if text.strip_suffix(['.', ')']).and_then(whole).is_some() {
        Kind::Ordinal
    } else if is_marks(text) {
        Kind::Marks
    } else if words::spelled_throw(text).is_some() {
        Kind::Spelled
    } else if words::face_up(text).is_some() {
        Kind::Face
    } else if text.split(['-', ' ', '+']).all(is_die) {
        Kind::Dice
    } else if dates::is_date_or_time(text) {
        Kind::DateOrTime
    } else if is_share(text) {
        Kind::Share
    } else if is_mistake(text) {
        Kind::Mistake
    } else {
        Kind::Words
    }
}

/// A whole number, written as `2500`, `2500.0`, or with any one mark between its thousands.
pub fn whole(field: &str) -> Option<u64> {
    let bare = match field.rsplit_once(['.', ',']) {
        Some((before, "0" | "00")) => before,
        _ => field,
    };
    let Some(mark) = bare.chars().find(|each| !each.is_ascii_digit()) else { return bare.parse().ok() };
    let (first, rest) = bare.split_once(mark)?;
    let is_grouped = ",. '’_\u{a0}\u{202f}\u{2009}".contains(mark)
        && is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.split(mark).all(|group| is_digits(group) && group.len() == 3);
    if is_grouped { bare.replace(mark, "").parse().ok() } else { None }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

pub fn is_marks(text: &str) -> bool {
    text.chars().all(|each| each == ' ' || STROKES.contains(&each) || GATES.contains(&each))
}

/// Every group but the last must be whole fives: in `|||| ||` the first group may or may not stand for five.
fn count_marks(text: &str) -> Option<u64> {
    let mut total: u64 = 0;
    for group in text.split_whitespace() {
        if !total.is_multiple_of(5) {
            return None;
        }
        total += group.chars().map(|mark| if GATES.contains(&mark) { 5 } else { 1 }).sum::<u64>();
    }
    Some(total)
}

fn is_share(text: &str) -> bool {
    let is_decimal = |text: &str| text.split_once(['.', ',']).is_some_and(|(a, b)| is_digits(a) && is_digits(b));
    match text.strip_suffix('%') {
        Some(number) => is_digits(number.trim()) || is_decimal(number.trim()),
        None => is_decimal(text),
    }
}

/// A phrase may begin with a number, as "100 throws" does. Anything else that begins with one was meant to be one.
fn is_mistake(text: &str) -> bool {
    let starts_with_digit = text.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit());
    let has_letters = text.contains(char::is_alphabetic);
    let is_phrase = has_letters && text.contains(' ');
    let is_odd_number = !has_letters && text.contains(char::is_numeric);
    starts_with_digit && !is_phrase || is_odd_number || is_spreadsheet_error(text) || words::means_missing(text)
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    text == "#N/A" || text.starts_with('#') && text.ends_with(['!', '?']) && !text.contains(char::is_lowercase)
}
