//! Dense numberings of positions.

mod buffa;
mod puluc;
mod slots;
mod subsets;

pub use slots::{Index, Layer, Solvable};

/// The pieces that each side still has in the game.
#[derive(Clone, Copy, PartialEq, Eq)]
struct PiecesLeft {
    own: u8,
    enemy: u8,
}

/// The pieces left in each layer, from the fewest to the most. The players take turns to throw, so a layer that has
/// two pieces against one also has one against two.
fn pieces_by_layer(pieces: u8) -> Vec<Vec<PiecesLeft>> {
    let mut layers = Vec::new();
    for more in 1..=pieces {
        for fewer in 1..more {
            layers.push(vec![PiecesLeft { own: more, enemy: fewer }, PiecesLeft { own: fewer, enemy: more }]);
        }
        layers.push(vec![PiecesLeft { own: more, enemy: more }]);
    }
    layers
}
