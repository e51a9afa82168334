//! What the games have in common, and a folder for each.

pub mod buffa;
pub mod puluc;

mod batch;
mod chain;
mod detail;
mod game;
mod ledger;
mod moves;
mod notation;
mod options;
mod play;
mod shard;
mod spaces;
mod state;
mod subsets;
mod tally;
#[cfg(test)]
mod tests;
mod transcript;
mod variant;

pub use batch::{Batch, Engine};
pub use chain::{Chain, Noise, Preference, Word, WordSpec};
pub use detail::{Detail, Kind, Measure, Notes, in_end_game};
pub use game::{Board, Game, Index, Layer, Pile, Rules, Side, squash};
pub use ledger::{Ledger, Pulse};
pub use moves::{Effect, Move, Moves, Play};
pub use options::{Choice, Domain, Options, Pieces, Preset, Spec, Track, Value};
pub use play::{Table, describe_play, for_each_end, plays};
pub use shard::{Numbers, Shard};
pub use spaces::{Distance, Space, Spaces};
pub use state::{Phase, Position, Seat, State};
pub use tally::{Outcome, Tally};
pub use transcript::{Event, Step, Transcript};
pub(crate) use variant::with_game;
pub use variant::{About, GameKind, Variant};

/// The measures of `--detail` that code outside the games refers to.
pub mod measures {
    pub use super::detail::{COMEBACKS, LEAD_CHANGES, NAIL_BITERS};
    pub(crate) use super::puluc::{CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS};
}
