//! An option's value, for code that does not know the option's type.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use strum::VariantArray;

use crate::error::Error;
use crate::text::Thousandths;

/// One option's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A whole number, thousandths, or the place of a word in its list.
    Number(i32),
    /// The one spelling of a value that has a [`Notation`].
    Text(Arc<str>),
}

impl Value {
    /// The number of a value whose option is known to have numbers.
    pub fn number(&self) -> i32 {
        match self {
            Self::Number(number) => *number,
            Self::Text(text) => panic!("'{text}' is the value of an option without numbers"),
        }
    }

    /// The typed value of an option whose text has been checked.
    pub fn parsed<T: Notation>(&self) -> T {
        match self {
            Self::Text(text) => text.parse().expect("the text has been checked"),
            Self::Number(number) => panic!("{number} is the value of an option without a notation"),
        }
    }

    /// How far it lies from another value of the same option. All different texts are equally far apart.
    pub fn distance_from(&self, other: &Self) -> u32 {
        match (self, other) {
            (Self::Number(own), Self::Number(other)) => own.abs_diff(*other),
            _ => u32::from(self != other),
        }
    }
}

/// The type of an option's field, which can be turned into a [`Value`] and back.
pub trait OptionType: Copy {
    fn to_value(self) -> Value;

    fn from_value(value: &Value) -> Self;
}

/// The type of an option whose values are too many to list, such as a position. No spelling may hold a comma.
pub trait Notation: FromStr<Err = Error> + Display + Sized {
    /// The forms that a value can take, for help.
    const FORMS: &'static str;

    /// How a sentence or a legend refers to the value.
    fn label(&self) -> String;

    /// The rule that the value stands for, as a sentence.
    fn meaning(&self) -> String;

    /// The values from this one to `last`, if they make a range.
    fn up_to(&self, _last: &Self) -> Option<Vec<Self>> {
        None
    }
}

/// An enum's value is the place of its variant.
impl<T: VariantArray + Copy + PartialEq> OptionType for T {
    fn to_value(self) -> Value {
        let place = T::VARIANTS.iter().position(|&variant| variant == self);
        Value::Number(place.expect("the list holds every variant") as i32)
    }

    fn from_value(value: &Value) -> Self {
        T::VARIANTS[value.number() as usize]
    }
}

/// Implements [`OptionType`] for structs that hold one integer.
macro_rules! numeric_option_types {
    ($( $type:ty ),*) => {$(
        impl $crate::games::OptionType for $type {
            fn to_value(self) -> $crate::games::Value {
                $crate::games::Value::Number(self.0.into())
            }

            fn from_value(value: &$crate::games::Value) -> Self {
                Self(value.number().try_into().expect("the number is within its option's range"))
            }
        }
    )*};
}
pub(in crate::games) use numeric_option_types;

numeric_option_types!(Thousandths);
