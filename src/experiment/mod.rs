//! What to play: settings, experiment files, sweeps and their cells.

mod builder;
mod cell;
mod names;
mod narrowing;
mod reading;
mod resolve;
mod seatings;
mod settings;
mod sweep;
#[cfg(test)]
mod tests;
mod warnings;
mod wording;
mod writing;

pub use builder::ExperimentBuilder;
pub use cell::{Cell, CellNumber, stream_key};
pub use resolve::{DEFAULT_MAX_TURNS, MAX_GAMES, MAX_SEED};
pub use settings::Settings;
pub use sweep::{Axis, Experiment, Extras, NamedRules};
