//! Reading what users have noted down themselves.

mod dates;
mod fields;
pub mod record;
mod refusal;
mod throws;

pub use throws::{Hidden, Observed, ReadingFlags, Thrower};

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// The number that a word in lower case spells, up to the highest throw.
fn number_in_words(word: &str) -> Option<u8> {
    let mut numbers = "zero one two three four five six seven eight nine ten eleven twelve".split(' ');
    numbers.position(|known| known == word).map(|number| number as u8)
}
