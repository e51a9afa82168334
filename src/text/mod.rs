//! Reading what people type and writing what they read.

#[cfg(feature = "cli")]
mod decoding;
#[cfg(feature = "cli")]
mod duration;
mod numbers;
mod ranges;

#[cfg(feature = "cli")]
pub use decoding::read_file;
#[cfg(feature = "cli")]
pub use duration::duration;
#[cfg(feature = "cli")]
pub use numbers::size;
pub use numbers::{Thousandths, bytes, count, counted, grouped, with_noun, within};
pub use ranges::{LargeCount, Quantity, numbers_in_list};

/// Joins items as a sentence does: "a, b and c".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first few of many things: "1, 2, 3, 4, 5 and 20 more".
#[cfg(feature = "cli")]
pub fn first_few<T: ToString>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let more = items.count();
    if more > 0 {
        shown.push(format!("{} more", grouped(more as u64)));
    }
    list(shown)
}

/// A setting as a flag that can be pasted into a shell, with a space in front. Of all values only a position needs
/// quotes.
pub fn flag(key: &str, value: &str) -> String {
    let quote = if value.contains('|') { "\"" } else { "" };
    format!(" --{} {quote}{value}{quote}", key.replace('_', "-"))
}

/// The text with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}

/// Breaks text into lines at spaces, each line as long as `fits` allows. A word too long for a line is cut.
#[cfg(feature = "cli")]
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace() {
        if let Some(line) = lines.last_mut()
            && fits(&format!("{line} {word}"))
        {
            line.push(' ');
            line.push_str(word);
        } else {
            lines.extend(cut_to_fit(word, &fits));
        }
    }
    lines
}

/// A word as one line, or as several if it is too long for one.
#[cfg(feature = "cli")]
fn cut_to_fit(word: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for letter in word.chars() {
        if !line.is_empty() && !fits(&format!("{line}{letter}")) {
            // A policy such as capture+score+not-exposed is easiest to read if it breaks after a plus sign.
            let cut = match line.rfind('+') {
                Some(plus) => plus + 1,
                None => line.len(),
            };
            let carried_over = line.split_off(cut);
            lines.push(line);
            line = carried_over;
        }
        line.push(letter);
    }
    lines.push(line);
    lines
}
