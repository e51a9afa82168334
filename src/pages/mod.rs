//! The pages that are no report: the card to print, and the page to play on.

pub mod card;
pub mod play;
