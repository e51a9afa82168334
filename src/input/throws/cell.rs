//! One field of a file, and the kind of thing that it holds.

use super::words::{self, Spelled};
use crate::chance::Sticks;
use crate::input::dates;

/// What people type for one stroke of a tally.
const STROKES: [char; 5] = ['|', '/', '\\', 'I', 'l'];
/// A whole gate of five strokes, as one character.
const GATES: [char; 2] = ['卌', '𝍸'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Blank,
    Number(u64),
    /// The number of a line, as in `3.` or `3)`.
    Ordinal,
    /// Tally marks, and how many.
    Marks(u64),
    /// A throw in words.
    Spelled(Spelled),
    DateOrTime,
    /// A decimal or a percentage.
    Share,
    Words,
    /// Something that stands where a number was meant: `3x`, `-3`, `n/a`, `#DIV/0!`.
    Mistake,
}

#[derive(Clone, Debug)]
pub struct GridCell {
    pub text: String,
    pub kind: CellKind,
}

pub static BLANK: GridCell = GridCell { text: String::new(), kind: CellKind::Blank };

impl GridCell {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self { text: text.to_owned(), kind: kind_of(text) }
    }

    pub fn is_blank(&self) -> bool {
        self.kind == CellKind::Blank
    }

    /// Whether it is, or was meant to be, a throw or a count.
    pub fn is_value(&self) -> bool {
        matches!(
            self.kind,
            CellKind::Number(_) | CellKind::Ordinal | CellKind::Marks(_) | CellKind::Spelled(_) | CellKind::Mistake
        )
    }

    pub fn number(&self) -> Option<u64> {
        if let CellKind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// The throw as it is written, which is 0 for no stick up.
    pub fn throw(&self, sticks: Sticks) -> Option<u8> {
        let throw = match self.kind {
            CellKind::Number(number) => u8::try_from(number).ok()?,
            CellKind::Spelled(Spelled::Number(number)) => number,
            CellKind::Spelled(Spelled::SticksUp(up)) if up <= sticks.count => up,
            CellKind::Spelled(Spelled::AllUp) => sticks.count,
            _ => return None,
        };
        (throw == 0 || (0..=sticks.count).any(|up| sticks.value(up) == throw)).then_some(throw)
    }

    /// Whether a single stick lay face up, if the cell says so.
    pub fn face_up(&self) -> Option<bool> {
        match self.kind {
            CellKind::Number(0) => Some(false),
            CellKind::Number(1) => Some(true),
            CellKind::Words => words::face_up(&self.text),
            _ => None,
        }
    }
}

fn kind_of(text: &str) -> CellKind {
    if text.is_empty() {
        CellKind::Blank
    } else if let Some(number) = whole(text) {
        CellKind::Number(number)
    } else if text.strip_suffix(['.', ')']).and_then(whole).is_some() {
        CellKind::Ordinal
    } else if is_marks(text) {
        count_marks(text).map_or(CellKind::Mistake, CellKind::Marks)
    } else if let Some(throw) = words::spelled_throw(text) {
        CellKind::Spelled(throw)
    } else if dates::is_date_or_time(text) {
        CellKind::DateOrTime
    } else if is_share(text) {
        CellKind::Share
    } else if is_mistake(text) {
        CellKind::Mistake
    } else {
        CellKind::Words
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

pub fn is_digits(text: &str) -> bool {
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
    let is_odd_number = !has_letters && text.contains(char::is_numeric) && !text.starts_with('(');
    starts_with_digit && !is_phrase || is_odd_number || is_spreadsheet_error(text) || words::means_missing(text)
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    text == "#N/A" || text.starts_with('#') && text.ends_with(['!', '?']) && !text.contains(char::is_lowercase)
}
