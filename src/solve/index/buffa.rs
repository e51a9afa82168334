//! A dense numbering of the positions of Buffa de Baldrac with up to three pieces.

use super::{Layer, PiecesLeft, Solvable, pieces_by_layer, subsets};
use crate::error::{Error, Result};
use crate::games::buffa::Buffa;
use crate::games::buffa::side::Side;
use crate::games::{Position, Rules, Space, Spaces, State};

const MAX_PIECES: u8 = 3;
/// With three pieces a position has hundreds of plays, so the time runs out long before the memory.
const MAX_TRACK_WITH_MAX_PIECES: u8 = 14;

/// The number of ways to put a side's pieces in hand and on the points.
fn placements(track: u8, pieces: u8) -> u32 {
    subsets::count(track + pieces, pieces) as u32
}

impl Solvable for Buffa {
    type Index = Index;

    /// The slots in which both sides stand on one point stay empty.
    fn slot_count(&self) -> Result<f64> {
        let pieces = self.options.pieces.0;
        if pieces > MAX_PIECES {
            let cause = format!("Buffa de Baldrac with {pieces} pieces is beyond the solver's limit of {MAX_PIECES}");
            return Err(Error::too_large(cause, "try `pieces = 2`"));
        }
        let track = self.options.track.0;
        if pieces == MAX_PIECES && track > MAX_TRACK_WITH_MAX_PIECES {
            let cause = format!(
                "Buffa de Baldrac with {pieces} pieces on {track} points is beyond the solver's limit of \
                 {MAX_TRACK_WITH_MAX_PIECES} points"
            );
            return Err(Error::too_large(cause, "try `track = 12` or `pieces = 2`"));
        }
        let for_one_side: u32 = (1..=pieces).map(|left| placements(track, left)).sum();
        Ok(f64::from(for_one_side).powi(2))
    }

    fn has_many_plays(&self) -> bool {
        self.options.pieces.0 >= MAX_PIECES
    }

    fn index(&self) -> Index {
        Index::new(self)
    }
}

/// The positions in which the sides have the same pieces left. Their slots follow one another.
struct Class {
    pieces: PiecesLeft,
    first_slot: u32,
}

pub struct Index {
    game: Buffa,
    /// In the order of their slots.
    classes: Vec<Class>,
    layers: Vec<Layer>,
}

impl Index {
    fn new(game: &Buffa) -> Self {
        let mut index = Self { game: game.clone(), classes: Vec::new(), layers: Vec::new() };
        let mut next_slot = 0;
        for layer in pieces_by_layer(game.options.pieces.0) {
            let layer_start = next_slot;
            for pieces in layer {
                index.classes.push(Class { pieces, first_slot: next_slot });
                next_slot += index.placements(pieces.own) * index.placements(pieces.enemy);
            }
            index.layers.push(layer_start..next_slot);
        }
        index
    }

    fn placements(&self, pieces: u8) -> u32 {
        placements(self.game.options.track.0, pieces)
    }
}

/// The number of a side among the placements of as many pieces.
///
/// Pieces may share a point, so their points are not a set. Adding to each point the number of pieces before it makes
/// them one: the points 4, 4, 7 become 4, 5, 9.
#[inline(always)]
fn rank(side: &Side) -> u32 {
    let points = side.counts().flat_map(|(point, count)| std::iter::repeat_n(point.0, count.into()));
    let members = points.zip(0..).map(|(point, pieces_before)| point + pieces_before);
    subsets::rank(members)
}

/// The side with so many pieces that has this [`rank`].
fn unrank(rank: u32, pieces: u8) -> Side {
    let mut side = Side::default();
    for (member, pieces_before) in subsets::unrank(rank, pieces).zip(0..) {
        let point = Space(member.0 - pieces_before);
        side.add(Spaces::only(point));
    }
    side
}

impl super::Index<Buffa> for Index {
    fn layers(&self) -> &[Layer] {
        &self.layers
    }

    #[inline(always)]
    fn slot(&self, state: &State<Buffa>) -> u32 {
        let pieces = PiecesLeft { own: state.own().count_on(Spaces::ALL), enemy: state.enemy().count_on(Spaces::ALL) };
        let class = self.classes.iter().find(|class| class.pieces == pieces).expect("both sides have a piece left");
        class.first_slot + rank(state.own()) * self.placements(pieces.enemy) + rank(state.enemy())
    }

    fn state(&self, slot: u32) -> Option<State<Buffa>> {
        let class = self.classes.iter().rfind(|class| class.first_slot <= slot)?;
        let number = slot - class.first_slot;
        let enemy_placements = self.placements(class.pieces.enemy);
        let own = unrank(number / enemy_placements, class.pieces.own);
        let enemy = unrank(number % enemy_placements, class.pieces.enemy);
        let shared_points = own.occupied() & self.game.board().mirrored(enemy.occupied());
        if !shared_points.is_empty() {
            return None;
        }
        Some(Position { own, enemy }.into())
    }

    /// The pips that both sides have moved.
    fn advancement(&self, state: &State<Buffa>) -> u16 {
        let counts = state.own().counts().chain(state.enemy().counts());
        counts.map(|(point, count)| u16::from(point.0 * count)).sum()
    }
}
