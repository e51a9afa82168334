//! Rough win chances, for searchers to use where they stop looking ahead.

mod buffa;
mod puluc;

/// Turns a lead of any size into a chance strictly between 0 and 1, which keeps rising however large the lead.
#[inline]
fn lead_to_chance(lead: f64) -> f64 {
    // An S-shaped curve made from a square root, which unlike `exp` is the same on every processor.
    0.5 + 0.5 * lead / (4.0 + lead * lead).sqrt()
}
