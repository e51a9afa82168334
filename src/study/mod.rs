//! A file or folder for each question: comparisons, odds, advice, the coach, the claims, replays and designs.
//! Each gives figures. Putting them into words and pictures is left to `report/`.

mod advice;
mod bias;
pub mod claims;
mod coach;
mod comparisons;
pub mod design;
mod figure;
mod loss;
mod margins;
mod matches;
mod odds;
mod replay;
mod results;
mod score;
mod solved_cells;
mod sticks;
mod strength;
#[cfg(test)]
mod tests;
mod trends;

pub use advice::{Advice, Basis, Counsel, MAX_PLAYED_OUT, MAX_PLAYOUT_TURNS, Question, Source, Standing};
pub use bias::GameFigures;
pub use claims::{Claim, Claims, Evidence};
pub use coach::{Coach, Lesson};
pub use comparisons::{Comparison, Family};
pub use figure::Figure;
pub use loss::{ROLLOUTS_A_HALF, TURNS_A_ROLLOUT};
pub use margins::{Margins, measure_margins};
pub use matches::{Match, play_match};
pub use odds::{Odds, OddsRow, Subject};
pub use replay::{Pick, Replay};
pub use results::{Matchup, Results};
pub use score::{Mistake, Score};
pub use solved_cells::{Depth, SolvedCell, check_cells, solve_cells};
pub use sticks::{Agreement, OneStick, SticksTest};
pub use strength::{DEEPER, Strength, train_and_measure};
pub use trends::{Shape, Trend};
