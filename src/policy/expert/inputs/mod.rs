//! What the expert is told about a position of each game.

mod bearing_off;
mod buffa;
pub(super) mod puluc;

use super::learnable::{Input, TrainingPlan};

impl TrainingPlan {
    /// The plan for a game in which it is cheap to try every throw.
    pub(super) fn without_luck(examples: u64) -> Self {
        Self {
            examples,
            examples_kept: 30_000,
            repeats: 3,
            learning_rate: 0.25,
            lambda: 0.5,
            removes_luck: true,
            random_plays: 5,
            rivals: 0,
        }
    }
}

/// The inputs of one kind, numbered like the cells of an array with `N` dimensions.
#[derive(Clone, Copy)]
struct InputRange<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> InputRange<N> {
    const fn first(sizes: [usize; N]) -> Self {
        Self { first: 0, sizes }
    }

    /// The family whose inputs follow these.
    const fn then<const M: usize>(self, sizes: [usize; M]) -> InputRange<M> {
        InputRange { first: self.end(), sizes }
    }

    /// The number after that of its last input.
    const fn end(self) -> usize {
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

    #[inline(always)]
    fn at(self, places: [u8; N]) -> Input {
        let mut offset = 0;
        for (place, size) in places.into_iter().zip(self.sizes) {
            debug_assert!(usize::from(place) < size, "{places:?} is beyond {:?}", self.sizes);
            offset = offset * size + usize::from(place);
        }
        Input((self.first + offset) as u16)
    }
}

/// The two sides of a position, as the first place of an input.
const THROWER: u8 = 0;
const WAITER: u8 = 1;
const SIDES: usize = 2;
/// A number of pieces runs from 0 to 15.
const COUNTS: usize = 16;
