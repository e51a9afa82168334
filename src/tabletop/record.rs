//! Writing a game down, as `puluc review` reads it.

use std::fmt::Write;

use crate::games::{Game, Transcript};
use crate::review::Review;

pub fn write<G: Game>(review: &Review<G>, [first, second]: &[String; 2]) -> String {
    let variant = review.game.variant();
    let mut text = format!("format = {}\ngame = {}\n", Transcript::FORMAT, variant.kind());
    for (spec, value) in variant.changes() {
        _ = writeln!(text, "{} = {}", spec.name, spec.write(value));
    }
    _ = writeln!(text, "numbering = {}\nfirst = {first}\nsecond = {second}\n", review.numbering);
    for throw in &review.throws {
        let name = [first, second][throw.seat as usize];
        _ = writeln!(text, "{name}: {} {}", throw.throw, review.describe(throw, &throw.play));
    }
    text
}
