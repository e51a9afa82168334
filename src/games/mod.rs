//! What the games have in common, and a folder for each.

pub mod buffa;
pub mod puluc;

mod game;
mod moves;
mod notation;
mod options;
mod play;
mod spaces;
mod state;
#[cfg(test)]
mod tests;
mod transcript;
mod variant;

pub use game::{Board, Game, Index, Layer, Pile, Rules, Side, squash};
pub use moves::{Effect, Move, Moves, Play};
pub use options::{Domain, OptionType, Options, Pieces, Preset, Spec, Track, Value};
pub use play::{Table, describe_play, for_each_end, plays};
pub use spaces::{Distance, Space, Spaces};
pub use state::{Phase, Position, Seat, State};
pub use transcript::{Event, Step, Transcript};
pub(crate) use variant::with_game;
pub use variant::{About, GameKind, Variant};
