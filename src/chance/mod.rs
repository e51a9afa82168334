//! Where chance comes from: random streams, sticks and dice.

mod dice;
mod sticks;
mod stream;
mod throw;
mod weighted_die;

pub use dice::Dice;
pub use sticks::{Counting, Sticks};
pub use stream::{GameNumber, Seed, Stream, StreamKey, threshold};
pub use throw::{Faces, Fraction, MAX_SIDES, Throw};
pub use weighted_die::{WeightedDie, Weights};
