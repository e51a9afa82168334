//! Simulate and solve two old dice games: the Maya game Puluc and the medieval tables game Buffa de Baldrac.
//!
//! | To | Use |
//! |---|---|
//! | set the rules | [`Puluc`] with the options in [`mod@puluc`], or [`Buffa`] with those in [`buffa`] |
//! | read a position, look at the board and make moves | the [`Game`] trait and [`State`] |
//! | play a sweep of rules and policies | [`Experiment`], from a file's text or from [`ExperimentBuilder`] |
//! | try a policy of your own | [`Policy`], in an experiment or with [`play`] |
//! | get win chances and ranked moves under best play | [`solve()`] and [`Solution`] |
//! | get exact figures for a pair of policies | [`exact`] |
//! | set threads, memory and a cache, follow progress, or cancel | [`Context`] |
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
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `system` | The cache of solved tables and trained experts, and asking the system how much memory there is. Without it a solve may use 2 GB. |
//! | `cli` | The `puluc` command, with its run folders, charts and reports. It turns `system` on. |
//!
//! Both are on by default. Without them the library needs no files, signals, terminal, fonts or threads, and builds
//! for `wasm32-unknown-unknown`.

mod abilities;
mod cache;
mod chance;
#[cfg(feature = "cli")]
mod chart;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod commentary;
mod context;
#[cfg(feature = "cli")]
mod document;
mod engine;
mod error;
mod experiment;
#[cfg(feature = "system")]
mod files;
#[cfg(feature = "cli")]
mod findings;
#[cfg(feature = "cli")]
mod gallery;
mod games;
#[cfg(feature = "cli")]
mod input;
mod order;
#[cfg(feature = "cli")]
mod pages;
mod policy;
#[cfg(feature = "cli")]
mod report;
mod review;
#[cfg(feature = "cli")]
mod rulebook;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod scripting;
mod solve;
mod stats;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "cli")]
mod tables;
#[doc(hidden)]
pub mod tabletop;
#[cfg(test)]
mod testing;
mod text;

pub use chance::{Seed, Stream, Throw};
pub use context::{Context, TaskId, Update};
pub use engine::{Tally, play};
pub use error::{Error, Result};
pub use experiment::{Cell, Experiment, ExperimentBuilder};
pub use games::buffa::{self, Buffa};
pub use games::puluc::{self, Puluc};
pub use games::{
    Distance, Effect, Game, Handicap, Move, Moves, Outcome, Phase, Pieces, Pile, Position, Seat, Space, Start, State,
    Track,
};
pub use policy::{Player, Policy, exact};
pub use solve::{Exact, Means, RankedMove, Solution, solve, solve_with};
pub use stats::Estimate;

/// The example on the library's page in the manual runs with the other documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
