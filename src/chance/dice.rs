//! Six-sided dice.

use itertools::iproduct;

use super::{Fraction, Stream, Throw};

/// Two or three dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: u8,
}

impl Dice {
    /// Throws each die, with 0 for a third that is not there.
    ///
    /// One random word serves all the dice: it is read as a fraction of 1, and they are its first digits in base 6.
    #[inline]
    pub fn throw(self, stream: &mut Stream) -> [u8; 3] {
        let mut fraction = stream.word();
        let mut next_die = || {
            // Times 6, the next digit moves above the low 32 bits, which keep the rest of the fraction.
            let scaled = u64::from(fraction) * 6;
            fraction = scaled as u32;
            (scaled >> 32) as u8 + 1
        };
        let first = next_die();
        let second = next_die();
        let third = if self.count == 3 { next_die() } else { 0 };
        [first, second, third]
    }

    /// The throw for each of the 36 or 216 equally likely ways in which the dice can fall.
    fn outcomes(self) -> impl Iterator<Item = Throw> {
        let third_die = if self.count == 3 { 1..=6 } else { 0..=0 };
        iproduct!(1..=6, 1..=6, third_die).map(|(first, second, third)| Throw::dice([first, second, third]))
    }

    /// The exact odds of each throw, whatever the order of its dice.
    pub fn odds(self) -> Vec<(Throw, Fraction)> {
        Fraction::tabulate(self.outcomes().map(|throw| (throw, 1)))
    }

    /// The exact odds of each number on a single die.
    pub fn face_odds(self) -> Vec<(u8, Fraction)> {
        Fraction::tabulate(self.outcomes().flat_map(Throw::numbers).map(|number| (number, 1)))
    }
}
