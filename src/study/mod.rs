//! A file or folder for each question: comparisons, odds, advice, the coach, the claims, replays, reviews and designs.
//! Each gives figures. Putting them into words and pictures is left to `report/`.

mod advice;
pub mod claims;
mod coach;
mod comparisons;
pub mod design;
mod exact;
mod figure;
mod in_memory;
mod margins;
mod odds;
mod replay;
mod results;
mod review;
#[cfg(feature = "cli")]
mod sticks;
mod strength;
#[cfg(test)]
mod tests;
mod trends;

pub use advice::{Advice, Adviser, Basis, MAX_PLAYED_OUT, MAX_PLAYOUT_TURNS, Source, Standing};
pub use claims::{Claim, Claims, Evidence};
pub use coach::{Coach, Lesson};
pub use comparisons::{Comparison, Family};
pub use exact::{Depth, SolvedCell, add_exact_figures, check_cells, solve_cells};
pub use figure::Figure;
pub use margins::Margins;
#[cfg(feature = "cli")]
pub use margins::measure_margins;
pub use odds::{Odds, OddsRow, Subject};
pub use replay::{Pick, PlayedThrow, Replay, Turn, WinChances};
pub use results::{Matchup, Results};
pub use review::{Review, ReviewedThrow};
#[cfg(feature = "cli")]
pub use sticks::{Agreement, OneStick, SticksTest};
pub use strength::{DEEPER, Strength, train_and_measure};
pub use trends::{Shape, Trend};
