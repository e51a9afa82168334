//! What the expert is told about a position of each game.

pub(super) mod bearing_off;
pub(super) mod buffa;
pub(super) mod puluc;

use std::ops::Range;

use super::learnable::Input;

/// The inputs of one kind, numbered like the cells of an array with `N` dimensions.
#[derive(Clone, Copy)]
pub struct InputRange<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> InputRange<N> {
    pub const fn first(sizes: [usize; N]) -> Self {
        Self { first: 0, sizes }
    }

    /// The family whose inputs follow these.
    pub const fn then<const M: usize>(self, sizes: [usize; M]) -> InputRange<M> {
        InputRange { first: self.end(), sizes }
    }

    /// The number after that of its last input.
    pub const fn end(self) -> usize {
        let mut count = 1;
        let mut dimension = 0;
        while dimension < N {
            count *= self.sizes[dimension];
            dimension += 1;
        }
        self.first + count
    }

    /// Each input whose places are all below their limits, with those places.
    fn below(self, limits: [u8; N]) -> impl Iterator<Item = (Input, [u8; N])> {
        let count = limits.into_iter().map(usize::from).product();
        (0..count).map(move |mut number: usize| {
            let places = limits.map(|limit| {
                let place = number % usize::from(limit);
                number /= usize::from(limit);
                place as u8
            });
            (self.at(places), places)
        })
    }

    /// The runs of inputs that differ only in their last place.
    pub fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let length = self.sizes[N - 1];
        (self.first..self.end()).step_by(length).map(move |first| first..first + length)
    }

    /// A last place that is too large is read as the largest.
    #[inline(always)]
    pub fn at_most(self, mut places: [u8; N]) -> Input {
        places[N - 1] = places[N - 1].min(self.sizes[N - 1] as u8 - 1);
        self.at(places)
    }

    #[inline(always)]
    pub fn at(self, places: [u8; N]) -> Input {
        let mut offset = 0;
        for (place, size) in places.into_iter().zip(self.sizes) {
            debug_assert!(usize::from(place) < size, "{places:?} is beyond {:?}", self.sizes);
            offset = offset * size + usize::from(place);
        }
        Input((self.first + offset) as u16)
    }
}

/// The two sides of a position, as the first place of an input.
pub const THROWER: u8 = 0;
pub const WAITER: u8 = 1;
pub const SIDES: usize = 2;
/// A number of pieces runs from 0 to 15.
pub const COUNTS: usize = 16;
