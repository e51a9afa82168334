//! The sticks or dice as they fell.

use super::messages::ThrownView;
use crate::chance::{Sticks, Stream, Throw};
use crate::games::puluc::{Puluc, ThrowWith};
use crate::games::{Game, GameKind, Seat};

impl ThrownView {
    /// `stream` is as it was before the throw, if the throw came from it.
    pub(super) fn new<G: Game>(game: &G, seat: Seat, throw: Throw, stream: Option<Stream>) -> Self {
        let casts = game.throws_per_cast();
        let falls: Vec<(Sticks, u8)> = match (sticks_of(game), stream) {
            (Some(sticks), Some(mut stream)) => (0..casts).map(|_| (sticks, sticks.fall(&mut stream))).collect(),
            _ => Vec::new(),
        };
        let faces = |&(sticks, fall): &(Sticks, u8)| (0..sticks.count).map(|stick| (fall >> stick) & 1 == 1).collect();
        Self {
            seat: seat as usize,
            text: throw.to_string().replace(',', ", "),
            sticks: falls.iter().map(faces).collect(),
            used: Vec::new(),
            dice: if falls.is_empty() { throw.numbers().rev().collect() } else { Vec::new() },
        }
    }
}

fn sticks_of<G: Game>(game: &G) -> Option<Sticks> {
    let variant = game.variant();
    let puluc: Puluc = (variant.kind() == GameKind::Puluc).then(|| variant.game())?;
    (puluc.options.throw_with == ThrowWith::Sticks).then(|| puluc.sticks())
}
