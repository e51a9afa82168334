//! What tallies and solved tables mean.

mod advice;
mod claims;
mod coach;
mod comparisons;
mod exact;
mod figure;
mod observed;
mod odds;
mod replay;
mod results;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Adviser, Basis};
pub use claims::{Claim, Claims};
pub use coach::{Coach, Lesson};
pub use comparisons::{Comparison, Family};
pub use exact::{Exact, Examiner, Solved};
pub use figure::Figure;
pub use observed::Observed;
pub use odds::{Odds, Subject};
pub use replay::{Pick, Turn};
pub use results::Results;
