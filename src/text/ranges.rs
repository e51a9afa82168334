//! Lists and ranges of numbers: `3,5,7`, `5..25`, `5..=25` and `0.4..0.6:0.05`. Both ends of a range count.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::count;
use crate::error::{Error, Result};

/// Something that is counted in whole units, such as spaces, games or thousandths.
pub trait Quantity {
    fn name(&self) -> &str;

    /// Reads one number, and checks its limits.
    fn read(&self, text: &str) -> Result<i128>;

    /// Reads a step, which need not be within the limits.
    fn read_step(&self, text: &str) -> Option<i128>;

    fn spell(&self, number: i128) -> String;

    /// A step to suggest, if the unit is too fine to be the step of a range that gives none.
    fn example_of_needed_step(&self) -> Option<&str> {
        None
    }
}

/// The numbers in a list of numbers and ranges, in the order given. They are made one by one, so a vast range is
/// no danger until it is collected.
pub fn numbers_in_list(quantity: &dyn Quantity, text: &str) -> Result<impl Iterator<Item = i128> + use<>> {
    let ranges: Vec<_> = text.split(',').map(|item| numbers_in_range(quantity, item.trim())).try_collect()?;
    Ok(ranges.into_iter().flatten())
}

/// Reads a range, or a single number as a range of one.
fn numbers_in_range(quantity: &dyn Quantity, item: &str) -> Result<impl Iterator<Item = i128> + use<>> {
    let Some((first, rest)) = item.split_once("..") else {
        let only = quantity.read(item)?;
        return Ok(in_steps(only, only, 1));
    };
    let (last, step) = match rest.split_once(':') {
        Some((last, step)) => (last, Some(step.trim())),
        None => (rest, None),
    };
    let first = quantity.read(first)?;
    let last = quantity.read(last.strip_prefix('=').unwrap_or(last))?;
    let rising = format!("{}..{}", quantity.spell(first.min(last)), quantity.spell(first.max(last)));
    let refusal = |fault: &str, fix| Error::invalid(format!("the {} range '{item}' {fault}", quantity.name()), fix);
    if first > last {
        return Err(refusal("runs backwards", format!("write it as {rising}")));
    }
    let step = match (step, quantity.example_of_needed_step()) {
        (None, None) => 1,
        (None, Some(example)) => return Err(refusal("has no step", format!("write it like {rising}:{example}"))),
        (Some(step), _) => quantity.read_step(step).filter(|&step| step > 0).ok_or_else(|| {
            let fix = format!("give a step above 0 that is a multiple of {}", quantity.spell(1));
            refusal("has a step that cannot be used", fix)
        })?,
    };
    Ok(in_steps(first, last, step))
}

fn in_steps(first: i128, last: i128, step: i128) -> impl Iterator<Item = i128> {
    let onward = std::iter::successors(Some(first), move |number| number.checked_add(step));
    onward.take_while(move |&number| number <= last)
}

/// A quantity that may run into the thousands, and is typed as [`count`] reads it.
pub struct LargeCount {
    pub name: &'static str,
    pub limits: RangeInclusive<u64>,
}

impl LargeCount {
    /// As [`numbers_in_list`], but refuses `10,500` and `1,5M`: such a comma may as well belong to one number.
    pub fn numbers_in_list(&self, text: &str) -> Result<impl Iterator<Item = u64> + use<>> {
        if text.trim().split("..").flat_map(|part| part.split(':')).any(may_be_one_number) {
            return Err(Error::invalid(
                format!("{} '{text}' could be one number or a list", self.name),
                "write one number without commas, like 10500 or 1.5M; in a list put a space after each comma: \"100, 200\"",
            ));
        }
        Ok(numbers_in_list(self, text)?.map(|number| number as u64))
    }
}

/// Whether the commas in a text could all belong to one number.
fn may_be_one_number(text: &str) -> bool {
    let groups: Vec<&str> = text.trim_start_matches('=').split(',').collect();
    let [first, rest @ ..] = &groups[..] else { return false };
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    let is_plain = |group: &str| digits(group) == group.len();
    // As in 10,500 and 10,500k.
    let has_thousands = is_plain(first) && first.len() <= 3 && rest.iter().all(|group| digits(group) == 3);
    // As in 1,5M.
    let has_decimals =
        is_plain(first) && first.len() <= 2 && matches!(rest, [only] if digits(only) > 0 && !is_plain(only));
    // As in 1,00,000, which nobody means as a list.
    let has_padding = rest.iter().any(|group| group.starts_with('0') && digits(group) > 1);
    !rest.is_empty() && (has_thousands || has_decimals || has_padding)
}

impl Quantity for LargeCount {
    fn name(&self) -> &str {
        self.name
    }

    fn read(&self, text: &str) -> Result<i128> {
        count(self.name, text, self.limits.clone()).map(i128::from)
    }

    fn read_step(&self, text: &str) -> Option<i128> {
        count(self.name, text, 0..=u64::MAX).ok().map(i128::from)
    }

    fn spell(&self, number: i128) -> String {
        number.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> Result<Vec<u64>> {
        Ok(LargeCount { name: "games", limits: 0..=u64::MAX }.numbers_in_list(text)?.collect())
    }

    #[test]
    fn lists_and_ranges_mix() {
        assert_eq!(read("1,2").unwrap(), [1, 2]);
        assert_eq!(read("1..=3").unwrap(), [1, 2, 3]);
        assert_eq!(read("7, 1k..5k:2k").unwrap(), [7, 1000, 3000, 5000]);
        assert_eq!(read("7,42,123").unwrap(), [7, 42, 123]);
        assert_eq!(read("100, 200").unwrap(), [100, 200]);
        assert_eq!(read("500,1k,100k").unwrap(), [500, 1000, 100_000]);
    }

    #[test]
    fn a_comma_that_may_belong_to_one_number_is_refused() {
        for text in ["1,000", "10,500", "1,000,000", "1,00,000", "1,5M", "2,5e6", "1..1,000", "1000,000"] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains("could be one number or a list"), "{text} gave {error}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_range_holds_what_counting_gives(first in 0..500u64, length in 0..500u64, step in 1..40usize, sign in "=?") {
            let last = first + length;
            let counted = (first..=last).step_by(step).collect_vec();
            prop_assert_eq!(read(&format!("{first}..{sign}{last}:{step}"))?, counted);
        }
    }
}
