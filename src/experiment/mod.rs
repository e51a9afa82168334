//! What to play: settings, experiment files, sweeps and their cells.

mod cell;
mod file;
mod resolve;
mod settings;
mod sweep;
#[cfg(test)]
mod tests;
mod wording;

pub use cell::{Cell, CellNumber, stream_key};
pub use resolve::{MAX_GAMES, MAX_SEED};
pub use settings::Settings;
pub use sweep::{Axis, Experiment, Extras, NamedRules};
