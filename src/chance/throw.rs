//! What a throw shows, and how often.

use std::fmt;
use std::ops::AddAssign;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The numbers that a player has to move by: one in Puluc, one for each die in Buffa.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Throw([u8; 3]);

impl Throw {
    /// A throw of sticks.
    #[inline]
    pub(crate) const fn single(number: u8) -> Self {
        Self([number, 0, 0])
    }

    /// A throw of dice in any order, with 0 for a die that is not there.
    #[inline]
    pub(crate) fn dice([a, b, c]: [u8; 3]) -> Self {
        let (high, low) = (a.max(b), a.min(b));
        Self([high.max(c), high.min(low.max(c)), low.min(c)])
    }

    /// The numbers, largest first, then zeros.
    #[inline]
    pub(crate) fn padded(self) -> [u8; 3] {
        self.0
    }

    /// The numbers, largest first.
    #[inline]
    pub fn numbers(self) -> impl DoubleEndedIterator<Item = u8> {
        self.0.into_iter().filter(|&number| number > 0)
    }

    /// The sum of the numbers.
    #[inline]
    pub fn total(self) -> u8 {
        self.0.iter().sum()
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.numbers().rev().join(","))
    }
}

/// How often each value came up, in single throws of the sticks or single dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces([u64; 10]);

impl Faces {
    #[inline]
    pub fn add(&mut self, value: u8, times: u64) {
        self.0[usize::from(value)] += times;
    }

    pub fn times(&self, value: u8) -> u64 {
        self.0[usize::from(value)]
    }
}

impl AddAssign<&Self> for Faces {
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(times, more)| *times += more);
    }
}

/// Exact odds, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: u128,
    pub denominator: u128,
}

impl Fraction {
    pub fn new(numerator: u128, denominator: u128) -> Self {
        let common = num_integer::gcd(numerator, denominator);
        Self { numerator: numerator / common, denominator: denominator / common }
    }

    /// The odds of each value, in rising order, from every case with its value and its weight.
    pub fn tabulate<T: Ord>(cases: impl Iterator<Item = (T, u128)>) -> Vec<(T, Self)> {
        let mut weights = std::collections::BTreeMap::new();
        cases.for_each(|(value, weight)| *weights.entry(value).or_insert(0) += weight);
        let total = weights.values().sum();
        weights.into_iter().map(|(value, weight)| (value, Self::new(weight, total))).collect()
    }

    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}
