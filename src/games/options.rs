//! The table that describes a game's options. Flags, file keys, columns, help and chart labels all follow from it.

use std::fmt::Debug;

use itertools::Itertools;

use super::{GameKind, Space, Spaces};
use crate::error::{Error, Result};
use crate::text::{Thousandths, counted};

/// The number of spaces between the two ends of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track(pub u8);

impl Track {
    pub(crate) fn spaces(self) -> Spaces {
        Spaces::below(Space(self.0 + 1)) & !Spaces::HOME
    }
}

/// The number of pieces that each player starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces(pub u8);

/// One option's value: a whole number, thousandths, or the place of a word in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u16);

impl Value {
    pub(crate) fn small(self) -> u8 {
        self.0 as u8
    }

    pub(crate) fn among<T: Copy, const N: usize>(self, choices: [T; N]) -> T {
        choices[usize::from(self.0)]
    }
}

/// One game's typed options.
pub trait Options: Copy + Debug + Default + Send + Sync {
    const KIND: GameKind;
    /// The options, in the order of their columns.
    const SPECS: &'static [Spec];
    /// The first is the default.
    const PRESETS: &'static [Preset];

    fn values(&self) -> Vec<Value>;

    /// From one value for each spec, each within its domain.
    fn from_values(values: &[Value]) -> Self;
}

/// A named set of values that differ from the defaults.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    /// How a sentence refers to it.
    pub label: &'static str,
    pub settings: &'static [(&'static str, &'static str)],
}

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
}

#[derive(Debug, PartialEq, Eq)]
pub enum Domain {
    /// A count of `unit`s, which is given in the singular and the plural.
    Whole {
        least: u16,
        most: u16,
        unit: [&'static str; 2],
    },
    /// A chance, in thousandths.
    Chance {
        least: u16,
        most: u16,
    },
    Words(&'static [Choice]),
}

/// One value of an option that takes words.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its name, then any other spellings.
    pub names: &'static [&'static str],
    /// How a sentence or a legend refers to it.
    pub label: &'static str,
    /// The rule in full.
    pub meaning: &'static str,
}

impl Choice {
    pub const fn new(names: &'static [&'static str], label: &'static str, meaning: &'static str) -> Self {
        Self { names, label, meaning }
    }
}

impl Spec {
    pub const fn words(
        name: &'static str,
        title: &'static str,
        help: &'static str,
        choices: &'static [Choice],
    ) -> Self {
        Self { name, title, help, domain: Domain::Words(choices) }
    }

    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn is_numeric(&self) -> bool {
        !matches!(self.domain, Domain::Words(_))
    }

    /// The value as flags, files and columns spell it.
    pub fn write(&self, value: Value) -> String {
        match self.domain {
            Domain::Whole { .. } => value.0.to_string(),
            Domain::Chance { .. } => Thousandths(value.0).to_string(),
            Domain::Words(choices) => choices[usize::from(value.0)].names[0].to_owned(),
        }
    }

    /// Where the value falls on an axis.
    pub fn number(&self, value: Value) -> f64 {
        if matches!(self.domain, Domain::Chance { .. }) { Thousandths(value.0).to_f64() } else { value.0.into() }
    }

    /// The value in words: "9 spaces", "rule 8.1".
    pub fn label(&self, value: Value) -> String {
        match self.domain {
            Domain::Whole { unit, .. } => format!("{} {}", value.0, unit[usize::from(value.0 != 1)]),
            Domain::Chance { .. } => format!("sticks at {}", self.write(value)),
            Domain::Words(choices) => choices[usize::from(value.0)].label.to_owned(),
        }
    }

    /// The rule that the value stands for, as a sentence.
    pub fn meaning(&self, value: Value) -> String {
        match self.domain {
            Domain::Words(choices) => choices[usize::from(value.0)].meaning.to_owned(),
            _ => format!("{}: {}.", crate::text::capital(self.help), self.write(value)),
        }
    }

    /// The values allowed, for help and errors.
    pub fn allowed(&self) -> String {
        match self.domain {
            Domain::Whole { least, most, .. } => format!("{least} to {most}"),
            Domain::Chance { least, most } => format!("{} to {}", Thousandths(least), Thousandths(most)),
            Domain::Words(choices) => choices.iter().map(|choice| choice.names[0]).join(", "),
        }
    }

    pub(crate) fn check(&self, value: Value) -> Result<Value> {
        match self.domain {
            Domain::Whole { least, most, .. } | Domain::Chance { least, most }
                if !(least..=most).contains(&value.0) =>
            {
                Err(self.refuse(&self.write(value), "is out of range"))
            }
            _ => Ok(value),
        }
    }

    fn refuse(&self, text: &str, fault: &str) -> Error {
        let places = if matches!(self.domain, Domain::Chance { .. }) { ", in at most three decimals" } else { "" };
        Error::invalid(
            format!("{} '{text}' {fault}", self.name),
            format!("{} runs from {}{places}", self.name, self.allowed()),
        )
    }

    /// A number in this option's units, not yet checked against its range.
    fn amount(&self, text: &str) -> Result<u16> {
        let (amount, fault) = match self.domain {
            Domain::Chance { .. } => {
                (Thousandths::parse(text).map(|chance| chance.0), "is not a plain decimal of up to three places")
            }
            _ => (text.parse().ok(), "is not a whole number"),
        };
        let digits = !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
        amount.ok_or_else(|| self.refuse(text, if digits { "is out of range" } else { fault }))
    }

    /// Reads one value.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let text = text.trim();
        let Domain::Words(choices) = self.domain else {
            return self.check(Value(self.amount(text)?));
        };
        let place = choices.iter().position(|choice| choice.names.iter().any(|name| name.eq_ignore_ascii_case(text)));
        let names = choices.iter().map(|choice| choice.names[0]);
        place
            .map(|place| Value(place as u16))
            .ok_or_else(|| Error::unknown(&format!("{} value", self.name), text, names))
    }

    /// Reads a list of values and ranges. Repeats count once; numbers are sorted and words keep their order.
    pub fn parse_list(&self, text: &str) -> Result<Vec<Value>> {
        let mut values: Vec<Value> = Vec::new();
        for item in text.split(',') {
            let more = self.parse_range(item.trim()).map_err(|error| self.decimal_comma(text).unwrap_or(error))?;
            values = values.into_iter().chain(more).unique().collect();
        }
        if self.is_numeric() {
            values.sort();
        }
        Ok(values)
    }

    fn parse_range(&self, item: &str) -> Result<Vec<Value>> {
        let Some((from, rest)) = item.split_once("..").filter(|_| self.is_numeric()) else {
            return Ok(vec![self.parse(item)?]);
        };
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step.trim())));
        let (from, to) = (self.parse(from)?, self.parse(to.trim_start_matches('='))?);
        let refuse =
            |fault: &str, fix: String| Err(Error::invalid(format!("the {} range '{item}' {fault}", self.name), fix));
        let range = format!("{}..{}", self.write(from.min(to)), self.write(from.max(to)));
        if from > to {
            return refuse("runs backwards", format!("write it as {range}"));
        }
        let step = match (step, &self.domain) {
            (None, Domain::Chance { .. }) => return refuse("has no step", format!("write it like {range}:0.05")),
            (None, _) => 1,
            (Some(step), _) => match self.amount(step) {
                Ok(step @ 1..) => step,
                _ => {
                    return refuse(
                        "has a step that cannot be used",
                        format!("the step is a multiple of {}, the limit", self.write(Value(1))),
                    );
                }
            },
        };
        Ok((from.0..=to.0).step_by(step.into()).map(Value).collect())
    }

    /// The error for `0,6` or `8,1`, where a point in place of a comma would make the list sound.
    fn decimal_comma(&self, text: &str) -> Option<Error> {
        let items: Vec<&str> = text.split(',').map(str::trim).collect();
        let meant = items.windows(2).map(|pair| pair.join(".")).find(|joined| self.parse(joined).is_ok())?;
        let cause = format!(
            "{} '{text}' reads as a list of {}, not all of them allowed",
            self.name,
            counted(items.len(), "value")
        );
        Some(Error::invalid(cause, format!("did you mean {meant}? Decimals take a point; commas separate values")))
    }
}
