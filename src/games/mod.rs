//! The rules and nothing else: positions, moves, options, notation and words, with a folder for each game.

pub mod buffa;
pub mod puluc;

mod board;
mod game;
mod moves;
mod notation;
mod numbering;
mod opening;
mod options;
mod packed;
mod paths;
mod playout;
mod plays;
mod spaces;
mod state;
#[cfg(test)]
mod tests;
mod transcript;
mod variant;
mod words;

pub use board::{Board, Pile, Side};
pub use game::{Game, Rules};
pub use moves::{Effect, Move, Moves, Play};
pub use numbering::{Numbering, describe_play};
pub use opening::{Handicap, Start};
pub use options::{Domain, Notation, OptionType, Options, Pieces, Preset, Spec, Track, Value, Wording};
pub use packed::{PackedMove, PackedPlay};
pub use paths::{Path, paths};
pub use playout::{MAX_THROWS_A_GAME, Outcome, Playout};
#[cfg(feature = "cli")]
pub use plays::all_plays;
pub use plays::{Orders, for_each_end, for_each_play, plays};
pub use spaces::{Distance, Space, Spaces};
pub use state::{Phase, Position, Seat, State};
pub use transcript::{Event, Step, Transcript};
pub use variant::{About, GameKind, Variant};
pub(crate) use variant::{with_game, with_game_type};
pub use words::{Prefer, Preference, Word, WordSpec};
