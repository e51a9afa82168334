//! Playing games in bulk.

mod batch;
pub mod detail;
mod fixture;
mod ledger;
mod runner;
mod shard;
mod tally;
pub mod vector;

pub use batch::{Batch, Engine};
pub use detail::{Detail, Kind, Measure, Notes, in_end_game};
pub use fixture::{Fixture, MAX_TURNS, Tables, play};
pub use ledger::{Ledger, Pulse};
pub use runner::{Delivery, Runner};
pub use shard::{Numbers, Shard};
pub use tally::{Outcome, Tally};

/// The measures of `--detail` that other folders refer to.
pub mod measures {
    pub use super::detail::puluc::{CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS};
    pub use super::detail::{COMEBACKS, LEAD_CHANGES, NAIL_BITERS};
}
