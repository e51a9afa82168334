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

    /// The exact odds of each throw, whatever the order of its dice. All the 36 or 216 ways to fall are equally likely.
    pub fn odds(self) -> Vec<(Throw, Fraction)> {
        let third_die = if self.count == 3 { 1..=6 } else { 0..=0 };
        let falls = iproduct!(1..=6, 1..=6, third_die);
        Fraction::tabulate(falls.map(|(first, second, third)| (Throw::dice([first, second, third]), 1)))
    }
}
