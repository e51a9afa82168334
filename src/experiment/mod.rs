//! What to play: settings, experiment files, sweeps and their cells.
//!
//! `sweep.rs` has the [`Experiment`]. `axes.rs` and `wording.rs` add what reports ask of one, and `builder.rs` makes one.

#[cfg(feature = "cli")]
mod axes;
mod builder;
mod cell;
mod names;
mod own_policy;
mod reading;
mod resolve;
mod settings;
mod sweep;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
pub mod warnings;
#[cfg(feature = "cli")]
mod wording;
#[cfg(feature = "cli")]
pub mod writing;

pub use builder::ExperimentBuilder;
pub use cell::{Cell, CellNumber, stream_key};
pub use own_policy::OwnPolicy;
pub use resolve::DEFAULT_MAX_TURNS;
#[cfg(feature = "cli")]
pub use resolve::{MAX_GAMES, MAX_SEED};
pub use settings::Settings;
#[cfg(feature = "cli")]
pub use sweep::Axis;
pub use sweep::{Experiment, Extras, NamedRules};
