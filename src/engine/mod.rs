//! Playing games in bulk: batches, shards, tallies, one parallel driver, the scalar loop and the vector kernel.

mod contest;
mod detail;
mod driver;
mod exact;
mod in_memory;
mod luck;
mod recorder;
mod runner;
mod scalar;
mod shard;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod vector;
mod watchers;

pub use contest::{Contest, play};
pub use detail::{Detail, Measure};
#[cfg(feature = "cli")]
pub use detail::{in_end_game, measures};
pub use driver::{Assignment, Driver, Next, Receiver};
#[cfg(feature = "cli")]
pub use exact::{add_exact_figures, check_predictable, evaluate_cell};
pub use runner::{Played, Runner};
pub use shard::{Numbers, Shard};
pub use tally::Tally;

use self::recorder::Recorder;
use crate::chance::StreamKey;

/// Which code plays the games. Every engine gives the same games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Engine {
    /// The fastest that the processor and the variant allow
    #[default]
    Auto,
    /// One game at a time
    Scalar,
    /// As `auto`, with no instructions beyond AVX2
    Avx2,
}

/// Games of one cell that one thread plays in one go.
#[derive(Clone, Debug)]
struct Batch {
    key: StreamKey,
    numbers: Numbers,
    max_turns: u32,
}
