//! Experiments, their cells, and the parallel runner.

mod cell;
mod experiment;
mod file;
mod fixture;
mod resolve;
mod runner;
mod settings;
#[cfg(test)]
mod tests;
mod wording;

pub use cell::{Cell, CellNumber};
pub use experiment::{Axis, Experiment, Extras, NamedRules};
pub use fixture::{Fixture, MAX_TURNS, Tables, play};
pub use resolve::MOST_GAMES;
pub use runner::{Delivery, Runner};
pub use settings::Settings;
