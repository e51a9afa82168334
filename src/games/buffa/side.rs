//! One player's pieces.

use crate::games;
use crate::games::{Pile, Space, Spaces};

/// The count on each point, as a binary number with one word for each digit. Point 0 is the hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side([u64; 4]);

impl Side {
    #[inline(always)]
    pub fn occupied(&self) -> Spaces {
        Spaces(self.0[0]) | self.stacked()
    }

    /// The points with two pieces or more.
    #[inline(always)]
    pub fn stacked(&self) -> Spaces {
        Spaces(self.0[1] | self.0[2] | self.0[3])
    }

    /// The points with three pieces or more.
    #[inline(always)]
    pub fn crowded(&self) -> Spaces {
        Spaces(self.0[0] & self.0[1] | self.0[2] | self.0[3])
    }

    /// The points with exactly one piece.
    #[inline(always)]
    pub fn lone(&self) -> Spaces {
        Spaces(self.0[0]) & !self.stacked()
    }

    #[inline(always)]
    pub fn count_on(&self, points: Spaces) -> u8 {
        (0..4).map(|digit| (Spaces(self.0[digit]) & points).size() << digit).sum()
    }

    /// Puts one more piece on each of `points`.
    #[inline(always)]
    pub fn add(&mut self, points: Spaces) {
        let mut carry = points.0;
        for digit in &mut self.0 {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// Takes one piece from each of `points`.
    #[inline(always)]
    pub fn remove(&mut self, points: Spaces) {
        let mut borrow = points.0;
        for digit in &mut self.0 {
            (*digit, borrow) = (*digit ^ borrow, !*digit & borrow);
        }
    }

    /// Each occupied point with its count, in rising order.
    #[inline]
    pub fn counts(&self) -> impl Iterator<Item = (Space, u8)> {
        self.occupied()
            .map(|point| (point, (0..4).map(|digit| (self.0[digit] >> point.0 & 1) << digit).sum::<u64>() as u8))
    }
}

impl games::Side for Side {
    fn from_piles(piles: &[Pile], _: &[Pile]) -> Self {
        Self(
            [0, 1, 2, 3].map(|digit| piles.iter().map(|pile| u64::from(pile.count >> digit & 1) << pile.space.0).sum()),
        )
    }

    fn piles(&self) -> impl Iterator<Item = Pile> {
        self.counts().map(|(space, count)| Pile { space, count, ..Pile::default() })
    }
}
