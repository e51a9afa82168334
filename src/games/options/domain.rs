//! The values that an option can have, and the words for them.

use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::{EnumMessage, VariantArray};

use super::{Notation, Value};
use crate::error::{Error, Result};

/// The values that an option can have.
#[derive(Debug)]
pub enum Domain {
    /// A number of things, which are named in the singular and the plural.
    Count {
        range: RangeInclusive<i32>,
        one: &'static str,
        many: &'static str,
    },
    /// A whole number that takes more than a noun to put in words.
    Number {
        range: RangeInclusive<i32>,
        wording: fn(i32) -> Wording,
    },
    /// A chance, in thousandths.
    Chance {
        range: RangeInclusive<i32>,
    },
    Words(Vec<Choice>),
    /// The values of a type that has a [`Notation`].
    Text {
        forms: &'static str,
        /// Reads one value, or a range of them.
        read: fn(&str) -> Result<Vec<Value>>,
        wording: fn(&Value) -> Wording,
    },
}

/// One value in words.
#[derive(Clone, Debug)]
pub struct Wording {
    /// How a sentence or a legend refers to it.
    pub label: String,
    /// The rule in full.
    pub meaning: String,
}

/// One value of an option that takes words.
#[derive(Debug)]
pub struct Choice {
    /// How it is written.
    pub name: &'static str,
    /// Every way in which it may be typed.
    pub spellings: &'static [&'static str],
    pub wording: Wording,
}

impl Domain {
    pub fn count(range: RangeInclusive<i32>, one: &'static str, many: &'static str) -> Self {
        Self::Count { range, one, many }
    }

    /// The variants of an enum. Of each, the first `serialize` is its name and any others are accepted too,
    /// `message` is its label, and the doc comment is the rule as readers of a report see it.
    pub fn words<T: VariantArray + EnumMessage>() -> Self {
        let choice = |variant: &T| {
            let label = variant.get_message().expect("every word has a label");
            let doc_comment = variant.get_documentation().expect("every word has a doc comment");
            Choice {
                name: variant.get_serializations()[0],
                spellings: variant.get_serializations(),
                wording: Wording { label: label.to_owned(), meaning: doc_comment.split_whitespace().join(" ") },
            }
        };
        Self::Words(T::VARIANTS.iter().map(choice).collect())
    }

    pub fn text<T: Notation>() -> Self {
        let wording = |value: &Value| {
            let typed: T = value.parsed();
            Wording { label: typed.label(), meaning: typed.meaning() }
        };
        Self::Text { forms: T::FORMS, read: read_text::<T>, wording }
    }

    /// The numbers of the values, unless they are texts.
    pub fn range(&self) -> Option<RangeInclusive<i32>> {
        match self {
            Self::Count { range, .. } | Self::Number { range, .. } | Self::Chance { range } => Some(range.clone()),
            Self::Words(choices) => Some(0..=choices.len() as i32 - 1),
            Self::Text { .. } => None,
        }
    }
}

fn read_text<T: Notation>(text: &str) -> Result<Vec<Value>> {
    let typed = match text.split_once("..") {
        None => vec![text.parse()?],
        Some((first, last)) => first.parse::<T>()?.up_to(&last.parse()?).ok_or_else(|| {
            Error::invalid(format!("'{text}' is not a rising range"), "list the values, with commas between them")
        })?,
    };
    Ok(typed.iter().map(|each| Value::Text(each.to_string().into())).collect())
}
