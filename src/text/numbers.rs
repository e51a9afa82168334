//! Numbers as people type and read them.

use std::fmt;
use std::ops::RangeInclusive;

use bytesize::ByteSize;

use crate::error::{Error, Result};

/// The letters that may end a count, each with its power of ten. A billion is `g` or `b`.
const COUNT_SUFFIXES: [(char, usize); 4] = [('k', 3), ('m', 6), ('g', 9), ('b', 9)];

/// An exact decimal of at most three places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thousandths(pub u16);

impl Thousandths {
    /// Reads `0.55` or `.55`, with no detour through a float.
    pub fn parse(text: &str) -> Option<Self> {
        let thousandths = parse_scaled(text, 3)?;
        u16::try_from(thousandths).ok().map(Self)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl fmt::Display for Thousandths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// Reads a decimal and multiplies it by 10^`power`, if that gives a whole number: `2.5` with a power of 3 is 2500.
/// A number too large to hold becomes `u128::MAX`.
fn parse_scaled(text: &str, power: usize) -> Option<u128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > power {
        return None;
    }

    // Padding the fraction with zeros to `power` places moves the decimal point past its end.
    let digits = format!("{whole}{fraction:0<power$}");
    let mut number: u128 = 0;
    for character in digits.chars() {
        let digit = character.to_digit(10)?;
        number = number.saturating_mul(10).saturating_add(digit.into());
    }
    Some(number)
}

/// Reads a count written as `1000000`, `1_000_000`, `1e6`, `1M` or `1000k`, and checks its limits.
/// An error calls the count by `name`.
pub fn count(name: &str, text: &str, limits: RangeInclusive<u64>) -> Result<u64> {
    let Some(number) = parse_count(text) else {
        let allowed = allowed(name, &limits);
        let fix =
            format!("write it like 250, 250000, 250k or 2.5e5, with no commas or points between thousands; {allowed}");
        return Err(Error::invalid(format!("{name} '{text}' is not a whole number"), fix));
    };
    if point_may_group_thousands(text) {
        let in_thousands = number.saturating_mul(1000);
        let cause = format!("{name} '{text}' could mean {number} or {in_thousands}");
        return Err(Error::invalid(cause, "write the one that you mean, without the point"));
    }
    let out_of_range = || Error::invalid(format!("{name} '{text}' is out of range"), allowed(name, &limits));
    u64::try_from(number).ok().filter(|number| limits.contains(number)).ok_or_else(out_of_range)
}

/// Checks the limits of a count that is a number already.
pub fn within(name: &str, number: u64, limits: RangeInclusive<u64>) -> Result<u64> {
    let out_of_range = || Error::invalid(format!("{name} '{number}' is out of range"), allowed(name, &limits));
    limits.contains(&number).then_some(number).ok_or_else(out_of_range)
}

fn allowed(name: &str, limits: &RangeInclusive<u64>) -> String {
    format!("{name} runs from {} to {}", grouped(*limits.start()), grouped(*limits.end()))
}

/// In much of the world `100.000` is a hundred thousand. With a suffix, as in `1.500M`, the point is a decimal one.
fn point_may_group_thousands(text: &str) -> bool {
    let Some(whole) = text.trim().strip_suffix(".000") else { return false };
    whole.contains(|digit| matches!(digit, '1'..='9'))
}

fn parse_count(text: &str) -> Option<u128> {
    let text = text.trim().to_lowercase().replace('_', "");
    for (suffix, power) in COUNT_SUFFIXES {
        if let Some(digits) = text.strip_suffix(suffix) {
            return parse_scaled(digits, power);
        }
    }
    if let Some((digits, exponent)) = text.split_once('e') {
        let power: u8 = exponent.parse().ok()?;
        return parse_scaled(digits, power.into());
    }
    parse_scaled(&text, 0)
}

/// Reads a number of bytes written as `500MB`, `1.5G` or `4GiB`. A small number without a unit is refused.
/// An error names the flag `--name`.
#[cfg(feature = "cli")]
pub fn size(name: &str, text: &str) -> Result<u64> {
    /// Whoever types `10` hardly means ten bytes.
    const MIN_BYTES_WITHOUT_UNIT: u64 = 1_000_000;
    let has_unit = text.contains(char::is_alphabetic);
    let bytes = text.trim().parse().ok().map(|ByteSize(bytes)| bytes);
    bytes.filter(|bytes| has_unit || !(1..MIN_BYTES_WITHOUT_UNIT).contains(bytes)).ok_or_else(|| {
        Error::invalid(format!("--{name} '{text}' is not a size"), "write it with its unit, like 500MB, 1.5GB or 4GiB")
    })
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun: `1 game`, `2,000 games`.
pub fn counted(number: impl TryInto<u128>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number))
}

/// A number that is already written, with its noun if it has one: `1 turn`, `1.0 turns`, `2 turns`.
pub fn with_noun(number: &str, plural: &str) -> String {
    let is_one = matches!(number, "1" | "-1");
    let noun = if is_one { plural.strip_suffix('s').unwrap_or(plural) } else { plural };
    format!("{number} {noun}").trim_end().to_owned()
}

/// A size in decimal units, such as `3.4 GB`.
pub fn bytes(size: f64) -> String {
    if size < 1e18 {
        ByteSize(size as u64).display().si().to_string().replace(".0 ", " ")
    } else {
        "over 1,000 PB".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_a_million() {
        for text in ["1000000", "1_000_000", "1e6", "1M", "1m", "1000k", "0.001G", " 1.0E6 "] {
            assert_eq!(count("games", text, 1..=u64::MAX).unwrap(), 1_000_000, "{text}");
        }
    }

    #[test]
    fn a_count_is_never_rounded_or_wrapped() {
        for text in ["1.5", "1.0005k", "-1", "", ".", "k", "1e", "1e-3", "1,000", "18446744073709551617", "1e200"] {
            assert!(count("games", text, 0..=u64::MAX).is_err(), "{text}");
        }
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(Thousandths::parse(".55"), Some(Thousandths(550)));
        assert_eq!(Thousandths::parse("0.5000"), Some(Thousandths(500)));
        assert_eq!(Thousandths::parse("0.5001"), None);
        assert_eq!(Thousandths(550).to_string(), "0.55");
    }

    #[test]
    fn a_point_that_may_group_thousands_is_refused() {
        let error = count("games", "100.000", 0..=u64::MAX).unwrap_err().to_string();
        assert!(error.contains("games '100.000' could mean 100 or 100000"), "{error}");
        for text in ["1.000", " 25.000 ", "1000.000", "1.500", "1.000.000"] {
            assert!(count("games", text, 0..=u64::MAX).is_err(), "{text}");
        }
    }

    #[test]
    fn a_point_that_can_only_be_decimal_is_read() {
        for (text, number) in [("1.500M", 1_500_000), ("1.000k", 1000), ("2.000e3", 2000), ("100.0", 100), ("0.000", 0)]
        {
            assert_eq!(count("games", text, 0..=u64::MAX).unwrap(), number, "{text}");
        }
    }
}
