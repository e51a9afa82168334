//! One player's pieces.

use std::hash::{Hash, Hasher};

use crate::games;
use crate::games::{Pile, Space, Spaces};

/// The binary digits that a count of up to 15 pieces needs.
const DIGITS: usize = 4;

/// The number of pieces on each point, in binary. Point 0 is the hand.
///
/// The four words hold the ones, twos, fours and eights of the counts, and bit p of each belongs to point p.
/// So one operation on the words answers a question about every point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side([u64; DIGITS]);

impl Hash for Side {
    /// Word by word, which is several times as quick as hashing the array's bytes.
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.0 {
            hasher.write_u64(word);
        }
    }
}

impl Side {
    /// The points with any piece.
    #[inline(always)]
    pub fn occupied(&self) -> Spaces {
        self.odd() | self.two_or_more()
    }

    /// A side that is still playing has a piece somewhere.
    #[inline(always)]
    pub fn rearmost(&self) -> Space {
        self.occupied().next().unwrap_or_default()
    }

    /// The points with exactly one piece.
    #[inline(always)]
    pub fn lone(&self) -> Spaces {
        self.odd() & !self.two_or_more()
    }

    /// The points with two pieces or more.
    #[inline(always)]
    pub fn two_or_more(&self) -> Spaces {
        let [_, twos, fours, eights] = self.0;
        Spaces(twos | fours | eights)
    }

    /// The points with three pieces or more.
    #[inline(always)]
    pub fn three_or_more(&self) -> Spaces {
        let [ones, twos, fours, eights] = self.0;
        Spaces((ones & twos) | fours | eights)
    }

    /// The points with an odd number of pieces.
    #[inline(always)]
    fn odd(&self) -> Spaces {
        Spaces(self.0[0])
    }

    /// The pieces on all of `points` together.
    #[inline(always)]
    pub fn count_on(&self, points: Spaces) -> u8 {
        (0..DIGITS).map(|digit| (Spaces(self.0[digit]) & points).size() << digit).sum()
    }

    /// The pieces on one point.
    #[inline(always)]
    pub fn count_at(&self, point: Space) -> u8 {
        // The digits are put side by side where the point's bit is, and then shifted down together.
        let bit = Spaces::only(point).0;
        let [ones, twos, fours, eights] = self.0.map(|word| word & bit);
        let count = (ones | (twos << 1) | (fours << 2) | (eights << 3)) >> point.0;
        count as u8
    }

    /// Puts one more piece on each of `points`.
    #[inline(always)]
    pub fn add(&mut self, points: Spaces) {
        // Binary addition, on every point at once.
        let mut carry = points.0;
        for word in &mut self.0 {
            let next_carry = *word & carry;
            *word ^= carry;
            carry = next_carry;
        }
    }

    /// Takes one piece from each of `points`.
    #[inline(always)]
    pub fn remove(&mut self, points: Spaces) {
        // Binary subtraction, on every point at once.
        let mut borrow = points.0;
        for word in &mut self.0 {
            let next_borrow = !*word & borrow;
            *word ^= borrow;
            borrow = next_borrow;
        }
    }

    /// Each occupied point with its count, in rising order.
    #[inline]
    pub fn counts(&self) -> impl Iterator<Item = (Space, u8)> {
        self.occupied().map(|point| (point, self.count_at(point)))
    }
}

impl games::Side for Side {
    fn from_piles(piles: &[Pile], _: &[Pile]) -> Self {
        let mut side = Self::default();
        for pile in piles {
            for (digit, word) in side.0.iter_mut().enumerate() {
                let bit = u64::from((pile.count >> digit) & 1);
                *word |= bit << pile.space.0;
            }
        }
        side
    }

    fn piles(&self) -> impl Iterator<Item = Pile> {
        self.counts().map(|(space, count)| Pile { space, count, ..Pile::default() })
    }
}
