//! Making some choices at random: the `@0.1` of a policy's name.

use std::fmt;

use crate::chance::{Stream, threshold};
use crate::error::{Error, Result};
use crate::text;

/// The share of choices that a policy makes at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Noise {
    millionths: u32,
}

impl Noise {
    pub const NONE: Self = Self { millionths: 0 };
    pub const CASUAL: Self = Self { millionths: 250_000 };
    pub const NOVICE: Self = Self { millionths: 600_000 };
    const MILLION: u32 = 1_000_000;

    /// Reads a decimal from 0 to 1.
    pub fn parse(text: &str) -> Result<Self> {
        match text::count("noise", &format!("{text}e6"), 0..=Self::MILLION.into()) {
            Ok(millionths) => Ok(Self { millionths: millionths as u32 }),
            Err(_) => Err(Error::invalid(
                format!("'@{text}' is not a share of choices"),
                "give a decimal from 0 to 1 with up to six places, such as @0.1",
            )),
        }
    }

    pub fn share(self) -> f64 {
        f64::from(self.millionths) / f64::from(Self::MILLION)
    }

    /// Exactly, as in "12.5%".
    #[cfg(feature = "cli")]
    pub fn as_percentage(self) -> String {
        format!("{}%", f64::from(self.millionths) / f64::from(Self::MILLION / 100))
    }

    /// A choice is made at random when a random word falls below this. Without noise no word is drawn.
    #[inline]
    pub fn threshold(self) -> Option<u32> {
        (self != Self::NONE).then(|| threshold(self.millionths, Self::MILLION))
    }

    /// Whether the next choice among several moves is made at random.
    #[inline]
    pub fn makes_choice_random(self, stream: &mut Stream) -> bool {
        self.threshold().is_some_and(|threshold| stream.word() < threshold)
    }
}

impl fmt::Display for Noise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE { Ok(()) } else { write!(f, "@{}", self.share()) }
    }
}
