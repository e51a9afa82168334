//! Numbers as people type and read them.

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// An exact decimal of at most three places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thousandths(pub u16);

impl Thousandths {
    /// Reads `0.55` or `.55`, with no detour through a float.
    pub fn parse(text: &str) -> Option<Self> {
        scaled(text, 3).and_then(|n| u16::try_from(n).ok()).map(Self)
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

/// The decimal `text` times 10^`power`, if that is a whole number. Anything too large to hold saturates.
fn scaled(text: &str, power: usize) -> Option<u128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = std::iter::repeat_n(b'0', power.checked_sub(fraction.len())?);
    let all = whole.bytes().chain(fraction.bytes()).chain(zeros);
    Some(all.fold(0u128, |n, digit| n.saturating_mul(10).saturating_add(u128::from(digit - b'0'))))
}

/// Reads a count written as `1000000`, `1_000_000`, `1e6`, `1M` or `1000k`, and checks its limits.
pub fn count(name: &str, text: &str, limits: RangeInclusive<u64>) -> Result<u64> {
    let plain = text.trim().to_lowercase().replace('_', "");
    let suffixed = [('k', 3), ('m', 6), ('g', 9), ('b', 9)]
        .into_iter()
        .find_map(|(suffix, power)| Some((plain.strip_suffix(suffix)?, power)));
    let number = match (suffixed, plain.split_once('e')) {
        (Some((digits, power)), _) => scaled(digits, power),
        (None, Some((digits, power))) => power.parse::<u8>().ok().and_then(|power| scaled(digits, power.into())),
        (None, None) => scaled(&plain, 0),
    };
    let allowed = format!("{name} runs from {} to {}", grouped(*limits.start()), grouped(*limits.end()));
    let Some(number) = number else {
        let fix = format!("write it like 250, 250000, 250k or 2.5e5, without commas; {allowed}");
        return Err(Error::invalid(format!("{name} '{text}' is not a whole number"), fix));
    };
    u64::try_from(number)
        .ok()
        .filter(|number| limits.contains(number))
        .ok_or_else(|| Error::invalid(format!("{name} '{text}' is out of range"), allowed))
}

/// Reads a number of bytes written as `500MB`, `1.5G` or `4GiB`. A small bare number may be meant in any unit, and is refused.
pub fn size(name: &str, text: &str) -> Result<u64> {
    let plain = text.trim().to_lowercase();
    let (digits, unit) =
        plain.split_at(plain.find(|each: char| !each.is_ascii_digit() && each != '.').unwrap_or(plain.len()));
    let letter = unit.trim().trim_end_matches('b');
    let (letter, base) = letter.strip_suffix('i').map_or((letter, 1000u128), |letter| (letter, 1024));
    let power = ["", "k", "m", "g", "t"].into_iter().position(|known| known == letter);
    let bytes = scaled(digits, 3)
        .zip(power)
        .map(|(thousandths, power)| thousandths.saturating_mul(base.pow(power as u32)) / 1000);
    let refuse = || {
        Error::invalid(format!("--{name} '{text}' is not a size"), "write it with its unit, like 500MB, 1.5GB or 4GiB")
    };
    bytes
        .filter(|&bytes| bytes == 0 || !unit.is_empty() || bytes >= 1_000_000)
        .and_then(|bytes| bytes.try_into().ok())
        .ok_or_else(refuse)
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 game`, `2,000 games`.
pub fn counted(number: impl TryInto<u128>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A size in decimal units, such as `3.4 GB`.
pub fn bytes(mut size: f64) -> String {
    for unit in ["bytes", "kB", "MB", "GB", "TB", "PB"] {
        if size < 999.5 {
            return format!("{size:.*} {unit}", usize::from(size < 9.95 && unit != "bytes"));
        }
        size /= 1000.0;
    }
    "over 1,000 PB".to_owned()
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
}
