//! What the pieces of a side can reach with one throw, and which of them a stack sees coming.

use super::inputs::{ALL_ODDS, VIEW_SPACES};
use crate::games::Space;
use crate::games::puluc::rules::Headings;
use crate::games::puluc::side::Side;
use crate::games::puluc::{Lap, Puluc};
use crate::policy::expert::learnable::Edition;

/// Pieces that are further away than this are taken to be out of reach.
const RANGE: u8 = 12;
/// The sets of distances up to [`RANGE`].
const WINDOWS: usize = 1 << RANGE;

/// Where one side's pieces stand, by the way that they travel, in that side's numbers.
#[derive(Clone, Copy)]
pub struct Movers {
    /// Shifted up by [`RANGE`]. Pieces that wrap round are there a second time, one lap behind.
    forward: u64,
    backward: u64,
}

impl Movers {
    #[inline(always)]
    pub fn of(game: &Puluc, side: &Side) -> Self {
        let Headings { forward, backward, lapping } = game.headings(side);
        let wrapping = lapping.when(game.options.lap == Lap::Wrap);
        let a_lap_behind = ((wrapping & side.stacks).0 << RANGE) >> game.options.track.0;
        Self { forward: ((forward | lapping).0 << RANGE) | a_lap_behind, backward: backward.0 }
    }

    /// Those within view that travel forward to a space, the nearest in the highest bit.
    #[inline(always)]
    pub fn seen_from(self, space: Space) -> u8 {
        (self.forward_window(space) >> (RANGE - VIEW_SPACES)) as u8
    }

    /// Those within range that travel forward to a space, the nearest in the highest bit.
    #[inline(always)]
    fn forward_window(self, space: Space) -> usize {
        (self.forward >> space.0) as usize % WINDOWS
    }

    /// Those within range that travel backward to a space, the nearest in the lowest bit.
    #[inline(always)]
    fn backward_window(self, space: Space) -> usize {
        (self.backward >> (space.0 + 1)) as usize % WINDOWS
    }
}

/// For each window of [`Movers`], the odds in sixteenths that one of them lands on its space.
pub struct Reach {
    forward: Box<[u8; WINDOWS]>,
    backward: Box<[u8; WINDOWS]>,
}

impl Reach {
    pub fn new(game: &Puluc, edition: Edition) -> Self {
        let in_range = game.throws.iter().filter(|(throw, _)| throw.total() <= RANGE);
        let in_sixteenths = |odds: f64| match edition {
            Edition::First => odds * f64::from(ALL_ODDS),
            Edition::Second | Edition::Third => (odds * f64::from(ALL_ODDS)).round(),
        };
        let throws: Vec<(u8, f64)> = in_range.map(|&(throw, odds)| (throw.total(), in_sixteenths(odds))).collect();
        let by_window = |bit_of: fn(u8) -> u8| {
            Box::new(std::array::from_fn(|window| {
                let hits = throws.iter().filter(|&&(distance, _)| (window >> bit_of(distance)) & 1 == 1);
                hits.map(|(_, odds)| odds).sum::<f64>().ceil() as u8
            }))
        };
        Self { forward: by_window(|distance| RANGE - distance), backward: by_window(|distance| distance - 1) }
    }

    /// The odds that one of the movers lands on a space. Those of the two directions are simply added.
    #[inline(always)]
    pub fn odds(&self, movers: Movers, space: Space) -> u8 {
        self.forward[movers.forward_window(space)] + self.backward[movers.backward_window(space)]
    }
}
