//! One option as users meet it: its name, its values, and how they are read and written.

use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::{EnumMessage, VariantArray};

use crate::error::{Error, Result};
use crate::text::{self, Quantity, Thousandths};

/// One option's value: a whole number, thousandths, or the place of a word in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u16);

/// One option.
#[derive(Debug, PartialEq, Eq)]
pub struct Spec {
    /// Its column and file key.
    pub name: &'static str,
    /// What it is called in a title.
    pub title: &'static str,
    /// What it means: a line of help, and an axis label.
    pub help: &'static str,
    pub domain: Domain,
    /// Whether the odds of a single throw depend on it.
    pub changes_odds: bool,
}

/// The values that an option can have.
#[derive(Debug, PartialEq, Eq)]
pub enum Domain {
    /// A number of things, which are named in the singular and the plural.
    Count {
        range: RangeInclusive<u16>,
        one: &'static str,
        many: &'static str,
    },
    /// A chance, in thousandths.
    Chance {
        range: RangeInclusive<u16>,
    },
    Words(Vec<Choice>),
}

/// One value of an option that takes words.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// How it is written.
    name: &'static str,
    /// Every way in which it may be typed.
    spellings: &'static [&'static str],
    /// How a sentence or a legend refers to it.
    label: &'static str,
    /// The rule in full.
    meaning: String,
}

impl Domain {
    pub fn count(range: RangeInclusive<u16>, one: &'static str, many: &'static str) -> Self {
        Self::Count { range, one, many }
    }

    /// The variants of an enum. Of each, the first `serialize` is its name and any others are accepted too,
    /// `message` is its label, and the doc comment is the rule as readers of a report see it.
    pub fn words<T: VariantArray + EnumMessage>() -> Self {
        let choice = |variant: &T| Choice {
            name: variant.get_serializations()[0],
            spellings: variant.get_serializations(),
            label: variant.get_message().expect("every word has a label"),
            meaning: variant.get_documentation().expect("every word has a doc comment").split_whitespace().join(" "),
        };
        Self::Words(T::VARIANTS.iter().map(choice).collect())
    }

    /// Every value lies in this range, and everything in it is a value.
    pub fn range(&self) -> RangeInclusive<u16> {
        match self {
            Self::Count { range, .. } | Self::Chance { range } => range.clone(),
            Self::Words(choices) => 0..=choices.len() as u16 - 1,
        }
    }
}

impl Spec {
    /// An option that still lacks its name, which `declare_options!` takes from the field.
    pub fn new(title: &'static str, help: &'static str, domain: Domain) -> Self {
        Self { name: "", title, help, domain, changes_odds: false }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Marks an option of the sticks or dice, which `puluc odds` takes too.
    pub fn changing_odds(self) -> Self {
        Self { changes_odds: true, ..self }
    }

    pub fn is_numeric(&self) -> bool {
        !matches!(self.domain, Domain::Words(_))
    }

    fn is_chance(&self) -> bool {
        matches!(self.domain, Domain::Chance { .. })
    }

    /// The value as flags, files and columns spell it.
    pub fn write(&self, value: Value) -> String {
        match &self.domain {
            Domain::Count { .. } => value.0.to_string(),
            Domain::Chance { .. } => Thousandths(value.0).to_string(),
            Domain::Words(choices) => choices[usize::from(value.0)].name.to_owned(),
        }
    }

    /// Where the value falls on an axis.
    pub fn number(&self, value: Value) -> f64 {
        if self.is_chance() { Thousandths(value.0).to_f64() } else { value.0.into() }
    }

    /// The value in words: "9 spaces", "rule 8.1".
    pub fn label(&self, value: Value) -> String {
        match &self.domain {
            Domain::Count { one, .. } if value.0 == 1 => format!("1 {one}"),
            Domain::Count { many, .. } => format!("{} {many}", value.0),
            Domain::Chance { .. } => format!("sticks at {}", self.write(value)),
            Domain::Words(choices) => choices[usize::from(value.0)].label.to_owned(),
        }
    }

    /// The rule that the value stands for, as a sentence.
    pub fn meaning(&self, value: Value) -> String {
        match &self.domain {
            Domain::Words(choices) => choices[usize::from(value.0)].meaning.clone(),
            _ => format!("{}: {}.", text::capital(self.help), self.write(value)),
        }
    }

    /// The values allowed, for help and errors.
    pub fn allowed(&self) -> String {
        if let Domain::Words(choices) = &self.domain {
            return choices.iter().map(|choice| choice.name).join(", ");
        }
        let (lowest, highest) = self.domain.range().into_inner();
        format!("{} to {}", self.write(Value(lowest)), self.write(Value(highest)))
    }

    /// Fails unless the value is in the option's range.
    pub fn check(&self, value: Value) -> Result<Value> {
        if self.domain.range().contains(&value.0) {
            Ok(value)
        } else {
            Err(self.refusal(&self.write(value), "is out of range"))
        }
    }

    /// Reads one value.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let text = text.trim();
        let Domain::Words(choices) = &self.domain else {
            return self.check(Value(self.parse_number(text)?));
        };
        let matches = |choice: &Choice| choice.spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(text));
        match choices.iter().position(matches) {
            Some(place) => Ok(Value(place as u16)),
            None => {
                Err(Error::unknown(&format!("{} value", self.name), text, choices.iter().map(|choice| choice.name)))
            }
        }
    }

    /// Reads a list of values and ranges. Repeats count once; numbers are sorted and words keep their order.
    pub fn parse_list(&self, text: &str) -> Result<Vec<Value>> {
        let values: Result<Vec<Value>> = if self.is_numeric() {
            text::numbers_in_list(self, text)
                .map(|numbers| numbers.unique().sorted().map(|n| Value(n as u16)).collect())
        } else {
            text.split(',').map(|word| self.parse(word)).process_results(|words| words.unique().collect())
        };
        values.map_err(|error| self.decimal_comma(text).unwrap_or(error))
    }

    /// A number in this option's units, not yet checked against its range.
    fn parse_number(&self, text: &str) -> Result<u16> {
        let number = if self.is_chance() { Thousandths::parse(text).map(|chance| chance.0) } else { text.parse().ok() };
        number.ok_or_else(|| {
            let fault = if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
                "is out of range"
            } else if self.is_chance() {
                "is not a plain decimal of up to three places"
            } else {
                "is not a whole number"
            };
            self.refusal(text, fault)
        })
    }

    fn refusal(&self, text: &str, fault: &str) -> Error {
        let decimals = if self.is_chance() { ", in at most three decimals" } else { "" };
        let fix = format!("{} runs from {}{decimals}", self.name, self.allowed());
        Error::invalid(format!("{} '{text}' {fault}", self.name), fix)
    }

    /// The error for `0,6` or `8,1`, where a point in place of a comma would give an allowed value.
    fn decimal_comma(&self, text: &str) -> Option<Error> {
        let items: Vec<&str> = text.split(',').map(str::trim).collect();
        let meant = items.windows(2).map(|pair| pair.join(".")).find(|joined| self.parse(joined).is_ok())?;
        let values = text::counted(items.len(), "value");
        Some(Error::invalid(
            format!("{} '{text}' reads as a list of {values}, not all of them allowed", self.name),
            format!("did you mean {meant}? Decimals take a point; commas separate values"),
        ))
    }
}

impl Quantity for Spec {
    fn name(&self) -> &str {
        self.name
    }

    fn read(&self, text: &str) -> Result<u64> {
        Ok(self.parse(text)?.0.into())
    }

    fn read_step(&self, text: &str) -> Option<u64> {
        self.parse_number(text).ok().map(u64::from)
    }

    fn spell(&self, number: u64) -> String {
        self.write(Value(number as u16))
    }

    fn example_of_needed_step(&self) -> Option<&str> {
        self.is_chance().then_some("0.05")
    }
}

#[cfg(test)]
mod tests {
    use crate::games::{GameKind, Rules, Value, with_game};

    #[test]
    fn every_value_of_every_option_survives_text_and_the_typed_options() {
        for kind in GameKind::ALL {
            for (option, spec) in kind.specs().iter().enumerate() {
                for value in spec.domain.range().map(Value) {
                    assert_eq!(spec.parse(&spec.write(value)).unwrap(), value, "{}", spec.name);
                    let mut variant = kind.defaults();
                    variant.set(option, value);
                    assert_eq!(with_game!(&variant, |game| game.variant()), variant);
                }
            }
        }
    }
}
