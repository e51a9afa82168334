//! What a throw shows, and how often.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The highest number that a die may show.
pub const MAX_SIDES: u8 = 12;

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
        // Sorts the three numbers without a branch.
        let high = a.max(b);
        let low = a.min(b);
        let largest = high.max(c);
        let middle = high.min(low.max(c));
        let smallest = low.min(c);
        Self([largest, middle, smallest])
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
    /// Writes the numbers smallest first: `1,2,6`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.numbers().rev().join(","))
    }
}

/// How often each value came up, in single throws of the sticks or single dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>", into = "Vec<u64>")]
pub struct Faces([u64; MAX_SIDES as usize + 1]);

impl From<Faces> for Vec<u64> {
    fn from(Faces(counts): Faces) -> Self {
        let needed = counts.iter().rposition(|&times| times > 0).map_or(0, |highest| highest + 1);
        counts[..needed].to_vec()
    }
}

impl TryFrom<Vec<u64>> for Faces {
    type Error = &'static str;

    fn try_from(stored: Vec<u64>) -> Result<Self, Self::Error> {
        let mut faces = Self::default();
        faces.0.get_mut(..stored.len()).ok_or("there are counts of impossible throws")?.copy_from_slice(&stored);
        Ok(faces)
    }
}

impl Faces {
    /// Records that a value came up `times` more times.
    #[inline]
    pub fn add(&mut self, value: u8, times: u64) {
        self.0[usize::from(value)] += times;
    }

    /// How often a value came up.
    pub fn times(&self, value: u8) -> u64 {
        self.0[usize::from(value)]
    }
}

impl AddAssign<&Self> for Faces {
    fn add_assign(&mut self, other: &Self) {
        for (times, other_times) in self.0.iter_mut().zip(other.0) {
            *times += other_times;
        }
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
        let divisor = num_integer::gcd(numerator, denominator);
        Self { numerator: numerator / divisor, denominator: denominator / divisor }
    }

    /// The odds of each value, in rising order of value.
    /// Each case is a value and a weight, and the weights of equal values add up.
    pub fn tabulate<T: Ord>(cases: impl Iterator<Item = (T, u128)>) -> Vec<(T, Self)> {
        let mut weights = BTreeMap::new();
        for (value, weight) in cases {
            *weights.entry(value).or_insert(0) += weight;
        }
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
