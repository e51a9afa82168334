//! The words for what `study/` finds about a claim or a game. Tables, reports and the page to play on share them.

#[cfg(feature = "cli")]
pub mod claims;
mod review;
#[cfg(feature = "cli")]
pub mod turns;

#[cfg(feature = "cli")]
pub use review::points;
pub use review::{Commentary, MEANING_OF_POINTS, chance};
