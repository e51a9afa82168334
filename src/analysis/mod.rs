//! What tallies and solved tables mean.

mod advice;
mod claims;
mod coach;
mod comparisons;
mod exact;
mod figure;
mod findings;
mod observed;
mod odds;
mod results;
mod story;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Adviser, Basis};
pub use claims::{Claim, Claims};
pub use coach::{Coach, Lesson};
pub use comparisons::{Comparison, Family};
pub use exact::{Exact, Examiner, Solved};
pub use figure::Figure;
pub use findings::findings;
pub use observed::Observed;
pub use odds::{Odds, Subject};
pub use results::Results;
pub use story::{Pick, Turn};
