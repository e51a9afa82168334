//! What is thrown: the sticks, or under a house rule a die.

use std::fmt;
use std::str::FromStr;

use crate::chance::{MAX_SIDES, Weights};
use crate::error::{Error, Result};
use crate::games::{Notation, OptionType, Value};

/// What is thrown. It reads and prints as `sticks`, `d6` or `odds:26:37:24:7:6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThrowWith {
    /// The sticks, as their own options describe them.
    Sticks,
    /// A fair die with so many sides, from 2 to 12.
    Die(u8),
    /// Anything that gives the throws 1, 2, 3 and so on with these weights.
    Odds(Weights),
}

impl ThrowWith {
    /// The weights of the throws, unless they come from sticks.
    pub(crate) fn weights(self) -> Option<Weights> {
        match self {
            Self::Sticks => None,
            Self::Die(sides) => Some(Weights::equal(sides)),
            Self::Odds(weights) => Some(weights),
        }
    }
}

impl FromStr for ThrowWith {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = |fault: &str, fix: &str| Error::invalid(format!("`throw_with` '{text}' {fault}"), fix);
        let plain = text.trim().to_lowercase();
        if plain == "sticks" {
            return Ok(Self::Sticks);
        }
        if let Some(list) = plain.strip_prefix("odds:") {
            let weights: Result<Vec<u64>, _> = list.split(':').map(|weight| weight.trim().parse()).collect();
            let fix = "give whole numbers from 0 up with colons between them, as in odds:26:37:24:7:6";
            let weights = weights.map_err(|_| refusal("has a weight that cannot be read", fix))?;
            return Weights::new(&weights).map(Self::Odds);
        }
        match plain.strip_prefix('d').map(str::parse::<u64>) {
            Some(Ok(sides)) if (2..=MAX_SIDES.into()).contains(&sides) => Ok(Self::Die(sides as u8)),
            Some(Ok(_)) => Err(refusal("is out of range", "a die has from 2 to 12 sides: d2 to d12")),
            _ => Err(refusal("cannot be read", &format!("give {}", Self::FORMS))),
        }
    }
}

impl fmt::Display for ThrowWith {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sticks => f.write_str("sticks"),
            Self::Die(sides) => write!(f, "d{sides}"),
            Self::Odds(weights) => write!(f, "odds:{weights}"),
        }
    }
}

impl Notation for ThrowWith {
    const FORMS: &'static str =
        "sticks, a die from d2 to d12, or weights for the throws from 1 up, as in odds:26:37:24:7:6";

    fn label(&self) -> String {
        match self {
            Self::Sticks => "sticks".to_owned(),
            Self::Die(sides @ (8 | 11)) => format!("an {sides}-sided die"),
            Self::Die(sides) => format!("a {sides}-sided die"),
            Self::Odds(weights) => format!("odds of {weights}"),
        }
    }

    fn meaning(&self) -> String {
        match self {
            Self::Sticks => "The players throw sticks.".to_owned(),
            Self::Die(_) => format!("House rule: the players throw {} in place of the sticks.", self.label()),
            Self::Odds(weights) => {
                format!(
                    "House rule: in place of the sticks' own odds, the throws from 1 up come in the proportions {weights}."
                )
            }
        }
    }

    fn up_to(&self, last: &Self) -> Option<Vec<Self>> {
        match (*self, *last) {
            (Self::Die(fewest), Self::Die(most)) if fewest <= most => Some((fewest..=most).map(Self::Die).collect()),
            _ => None,
        }
    }
}

impl OptionType for ThrowWith {
    fn to_value(self) -> Value {
        Value::Text(self.to_string().into())
    }

    fn from_value(value: &Value) -> Self {
        value.parsed()
    }
}
