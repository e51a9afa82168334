//! Simulate and solve two old dice games: the Maya game Puluc and the medieval tables game Buffa de Baldrac.
//!
//! | To | Use |
//! |---|---|
//! | set the rules | [`Puluc`] with the options in [`mod@puluc`], or [`Buffa`] with those in [`buffa`] |
//! | read a position and make moves | the [`Game`] trait |
//! | play a sweep of built-in policies | [`Experiment`] |
//! | try a policy of your own | [`Policy`] and [`play`] |
//! | get exact win chances | [`solve()`] |
//!
//! ```
//! use puluc::{Experiment, Seat};
//!
//! let experiment = Experiment::from_toml("rule = [8, 8.1]\npolicies = 'careful'\ngames = '100k'")?;
//! for (cell, tally) in experiment.run()? {
//!     let rate = tally.win_rate(Seat::First).unwrap();
//!     println!("{cell}: the first player wins {:.1}%", 100.0 * rate.value);
//! }
//! # Ok::<(), puluc::Error>(())
//! ```

mod chance;
#[doc(hidden)]
pub mod cli;
mod engine;
mod error;
mod experiment;
mod games;
mod interrupt;
mod policy;
mod progress;
mod report;
mod run;
mod solve;
mod stats;
mod study;
mod tables;
#[cfg(test)]
mod testing;
mod text;

pub use chance::{Seed, Stream, Throw};
pub use engine::{Tally, play};
pub use error::{Error, Result};
pub use experiment::{Cell, Experiment};
pub use games::buffa::{self, Buffa};
pub use games::puluc::{self, Puluc};
pub use games::{Distance, Effect, Game, Move, Moves, Phase, Pieces, Pile, Position, Seat, Space, State, Track};
pub use policy::{Player, Policy};
pub use solve::{Solution, solve};
pub use stats::Estimate;
