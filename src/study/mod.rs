//! A file or folder for each question: comparisons, odds, advice, the coach, the claims, replays, reviews and designs.
//! Each gives figures. Putting them into words and pictures is left to `report/`.

#[cfg(feature = "cli")]
mod advice;
#[cfg(feature = "cli")]
mod bias;
#[cfg(feature = "cli")]
pub mod claims;
#[cfg(feature = "cli")]
mod coach;
#[cfg(feature = "cli")]
mod comparisons;
#[cfg(feature = "cli")]
pub mod design;
mod exact;
#[cfg(feature = "cli")]
mod figure;
mod in_memory;
#[cfg(feature = "cli")]
mod loss;
#[cfg(feature = "cli")]
mod margins;
#[cfg(feature = "cli")]
mod matches;
#[cfg(feature = "cli")]
mod odds;
#[cfg(feature = "cli")]
mod replay;
#[cfg(feature = "cli")]
mod results;
mod review;
#[cfg(feature = "cli")]
mod score;
#[cfg(feature = "cli")]
mod solved_cells;
#[cfg(feature = "cli")]
mod sticks;
#[cfg(feature = "cli")]
mod strength;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod trends;
mod turns;

#[cfg(feature = "cli")]
pub use advice::{Advice, Adviser, Basis, Counsel, MAX_PLAYED_OUT, MAX_PLAYOUT_TURNS, MAX_PLAYOUTS, Source, Standing};
#[cfg(feature = "cli")]
pub use bias::GameFigures;
#[cfg(feature = "cli")]
pub use claims::{Claim, Claims, Evidence};
#[cfg(feature = "cli")]
pub use coach::{Coach, Lesson};
#[cfg(feature = "cli")]
pub use comparisons::{Comparison, Family};
pub use exact::add_exact_figures;
#[cfg(feature = "cli")]
pub use figure::Figure;
#[cfg(feature = "cli")]
pub use loss::{ROLLOUTS_A_HALF, TURNS_A_ROLLOUT};
#[cfg(feature = "cli")]
pub use margins::{Margins, measure_margins};
#[cfg(feature = "cli")]
pub use matches::{Match, play_match};
#[cfg(feature = "cli")]
pub use odds::{Odds, OddsRow, Subject};
#[cfg(feature = "cli")]
pub use replay::{Pick, Replay};
#[cfg(feature = "cli")]
pub use results::{Matchup, Results};
pub use review::{Review, ReviewedThrow};
#[cfg(feature = "cli")]
pub use score::{Mistake, Score};
#[cfg(feature = "cli")]
pub use solved_cells::{Depth, SolvedCell, check_cells, solve_cells};
#[cfg(feature = "cli")]
pub use sticks::{Agreement, OneStick, SticksTest};
#[cfg(feature = "cli")]
pub use strength::{DEEPER, Strength, train_and_measure};
#[cfg(feature = "cli")]
pub use trends::{Shape, Trend};
#[cfg(feature = "cli")]
pub use turns::PlayedThrow;
pub use turns::{Turn, WinChances};
