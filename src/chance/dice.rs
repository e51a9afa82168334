//! Six-sided dice.

use itertools::iproduct;

use super::{Fraction, Stream, Throw};

/// Two or three dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: u8,
}

impl Dice {
    /// Throws each die, with 0 for a third that is not there. They are the first digits of one word in base 6.
    #[inline]
    pub fn throw(self, stream: &mut Stream) -> [u8; 3] {
        let mut fraction = stream.word();
        let mut die = || {
            let scaled = u64::from(fraction) * 6;
            fraction = scaled as u32;
            (scaled >> 32) as u8 + 1
        };
        [die(), die(), if self.count == 3 { die() } else { 0 }]
    }

    fn falls(self) -> impl Iterator<Item = Throw> {
        let third = if self.count == 3 { 1..=6 } else { 0..=0 };
        iproduct!(1..=6, 1..=6, third).map(|dice| Throw::dice(dice.into()))
    }

    /// The exact odds of each throw, whatever the order of its dice.
    pub fn odds(self) -> Vec<(Throw, Fraction)> {
        Fraction::tabulate(self.falls().map(|throw| (throw, 1)))
    }

    /// The exact odds of each number on a single die.
    pub fn face_odds(self) -> Vec<(u8, Fraction)> {
        Fraction::tabulate(self.falls().flat_map(Throw::numbers).map(|number| (number, 1)))
    }
}
