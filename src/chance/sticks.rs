//! Two-sided throwing sticks.

use strum::{EnumMessage, VariantArray};

use super::{Fraction, Stream};
use crate::text::Thousandths;

/// How the sticks are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Counting {
    /// The throw is the number of sticks face up; none counts one more than there are sticks.
    #[strum(serialize = "faces", message = "counting faces")]
    #[default]
    Faces,
    /// The throw is the larger of the face-up and face-down counts; none face up counts one more than there are sticks.
    #[strum(serialize = "alike", message = "counting alike")]
    Alike,
}

/// A handful of like sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sticks {
    pub count: u8,
    pub counting: Counting,
    pub face_up: Thousandths,
}

impl Sticks {
    const FAIR: Thousandths = Thousandths(500);
    pub const STANDARD: Self = Self { count: 4, counting: Counting::Faces, face_up: Self::FAIR };

    /// What the throw counts when `up` sticks land face up.
    #[inline]
    pub fn value(self, up: u8) -> u8 {
        match self.counting {
            _ if up == 0 => self.count + 1,
            Counting::Faces => up,
            Counting::Alike => up.max(self.count - up),
        }
    }

    /// Throws each stick, and gives a bit for each that is face up. A fair one takes a bit, any other a word.
    #[inline]
    pub fn fall(self, stream: &mut Stream) -> u8 {
        if self.face_up == Self::FAIR {
            stream.byte() & (0xFF >> (8 - self.count))
        } else {
            (0..self.count).map(|stick| u8::from(stream.chance(self.face_up)) << stick).sum()
        }
    }

    #[inline]
    pub fn throw(self, stream: &mut Stream) -> u8 {
        self.value(self.fall(stream).count_ones() as u8)
    }

    /// The exact odds of each value, from every way that the sticks can fall.
    pub fn odds(self) -> Vec<(u8, Fraction)> {
        let (up, down) = (u128::from(self.face_up.0), u128::from(1000 - self.face_up.0));
        Fraction::tabulate((0u32..1 << self.count).map(|fall| {
            let ups = fall.count_ones();
            (self.value(ups as u8), up.pow(ups) * down.pow(u32::from(self.count) - ups))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(sticks: Sticks) -> Vec<String> {
        sticks.odds().iter().map(|(value, odds)| format!("{value}: {odds}")).collect()
    }

    #[test]
    fn four_fair_sticks_have_the_known_odds() {
        assert_eq!(odds(Sticks::STANDARD), ["1: 1/4", "2: 3/8", "3: 1/4", "4: 1/16", "5: 1/16"]);
    }

    #[test]
    fn counting_alike_never_throws_a_one() {
        let sticks = Sticks { counting: Counting::Alike, ..Sticks::STANDARD };
        assert_eq!(odds(sticks), ["2: 3/8", "3: 1/2", "4: 1/16", "5: 1/16"]);
    }

    #[test]
    fn uneven_sticks_have_exact_odds_too() {
        let sticks = Sticks { count: 2, face_up: Thousandths(600), ..Sticks::STANDARD };
        assert_eq!(odds(sticks), ["1: 12/25", "2: 9/25", "3: 4/25"]);
    }
}
