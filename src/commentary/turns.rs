//! A turn in words.

use itertools::Itertools;

use crate::games::Game;
use crate::review::{PlayedThrow, Turn};
use crate::text::counted;

/// "throws 2: city to 2".
pub fn in_words(throws: &[PlayedThrow]) -> String {
    throws.iter().map(|played| format!("throws {}: {}", played.throw, played.play)).join("; then ")
}

/// The same for a title, which has no room for a turn that earns throw after throw.
pub fn in_few_words<G: Game>(turn: &Turn<G>) -> String {
    const MAX_THROWS_TOLD: usize = 3;
    match turn.throws.split_at_checked(MAX_THROWS_TOLD) {
        Some((told, rest)) if !rest.is_empty() => {
            format!("{}; and {}", in_words(told), counted(rest.len(), "more throw"))
        }
        _ => in_words(&turn.throws),
    }
}
