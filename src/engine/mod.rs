//! Playing games in bulk.

mod batch;
mod detail;
mod fixture;
mod ledger;
mod runner;
mod shard;
mod tally;
mod vector;

pub use crate::games::Outcome;
pub use batch::{Batch, Engine};
pub use detail::{Detail, Measure, MeasureKind, measures};
pub use fixture::{Fixture, MAX_TURNS, Tables, play};
pub use ledger::{Ledger, Pulse};
pub use runner::{Delivery, Runner};
pub use shard::{Numbers, Shard};
pub use tally::Tally;
