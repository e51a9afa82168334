//! Which charts there are, and what goes into each.
//!
//! `catalogue.rs` names the charts that suit a run, and `run_charts.rs` picks those that it draws unasked.
//! A [`Gallery`] makes each with a method in the file for its kind:
//! `sweeps.rs`, `differences.rs`, `tables.rs` or `distributions.rs`. `headlines.rs` and `captions.rs` find the words.
//! The charts of the other commands are in `claims.rs`, `odds.rs` and `swings.rs`.

mod captions;
mod catalogue;
mod claims;
mod differences;
mod distributions;
mod facet;
mod headlines;
mod labels;
mod layout;
mod odds;
mod request;
mod run_charts;
mod sweeps;
mod swings;
mod tables;
#[cfg(test)]
mod tests;
mod view;
mod wording;

pub use self::claims::of_claim;
pub use self::layout::Gallery;
pub use self::odds::{Counted, of_odds, thrown};
pub use self::request::Wishes;
pub use self::run_charts::{RunCharts, of_run};
pub use self::swings::of_swings;
