//! A dense numbering of the positions of Buffa de Baldrac with one or two pieces.

use itertools::Itertools;

use super::subsets;
use crate::error::{Error, Result};
use crate::games;
use crate::games::buffa::side::Side;
use crate::games::buffa::{Buffa, BuffaOptions};
use crate::games::{Layer, Position, Rules, Solvable, Space, Spaces, State};

const MAX_PIECES: u8 = 2;

/// The ways to put a side's pieces in hand and on the points.
fn ways(track: u8, pieces: u8) -> u32 {
    subsets::count(track + pieces, pieces) as u32
}

/// The number of slots. Those in which both sides stand on one point stay empty.
fn slot_count(options: &BuffaOptions) -> Result<f64> {
    if options.pieces.0 > MAX_PIECES {
        let cause =
            format!("Buffa de Baldrac with {} pieces is beyond the solver's limit of {MAX_PIECES}", options.pieces.0);
        return Err(Error::too_large(cause, "try `pieces = 2`"));
    }
    Ok(f64::from((1..=options.pieces.0).map(|pieces| ways(options.track.0, pieces)).sum::<u32>()).powi(2))
}

impl Solvable for Buffa {
    type Index = Index;

    fn slot_count(&self) -> Result<f64> {
        slot_count(&self.options)
    }

    fn index(&self) -> Index {
        Index::new(self)
    }
}

pub struct Index {
    game: Buffa,
    /// The pieces that each side has left, with the first slot of those positions.
    classes: Vec<([u8; 2], u32)>,
    layers: Vec<Layer>,
}

impl Index {
    fn new(game: &Buffa) -> Self {
        let mut index = Self { game: game.clone(), classes: Vec::new(), layers: Vec::new() };
        let mut next = 0;
        for (more, fewer) in (1..=game.options.pieces.0).flat_map(|more| (1..=more).map(move |fewer| (more, fewer))) {
            let start = next;
            for pieces in [[more, fewer], [fewer, more]].into_iter().dedup() {
                index.classes.push((pieces, next));
                next += index.ways(pieces[0]) * index.ways(pieces[1]);
            }
            index.layers.push(start..next);
        }
        index
    }

    fn ways(&self, pieces: u8) -> u32 {
        ways(self.game.options.track.0, pieces)
    }
}

/// Pieces may share a point. Moving each up by the number before it makes them a set.
#[inline(always)]
fn rank(side: &Side) -> u32 {
    let points = side.counts().flat_map(|(point, count)| std::iter::repeat_n(point.0, count.into()));
    subsets::rank(points.zip(0..).map(|(point, before)| point + before))
}

fn unrank(rank: u32, pieces: u8) -> Side {
    let mut side = Side::default();
    subsets::unrank(rank, pieces)
        .zip(0..)
        .for_each(|(member, before)| side.add(Spaces::only(Space(member.0 - before))));
    side
}

impl games::Index<Buffa> for Index {
    fn layers(&self) -> &[Layer] {
        &self.layers
    }

    #[inline(always)]
    fn slot(&self, state: &State<Buffa>) -> u32 {
        let pieces = [state.own().count_on(Spaces::ALL), state.enemy().count_on(Spaces::ALL)];
        let (_, first) = self.classes.iter().find(|class| class.0 == pieces).expect("both sides have a piece left");
        first + rank(state.own()) * self.ways(pieces[1]) + rank(state.enemy())
    }

    fn state(&self, slot: u32) -> Option<State<Buffa>> {
        let &(pieces, first) = self.classes.iter().rfind(|class| class.1 <= slot)?;
        let (number, base) = (slot - first, self.ways(pieces[1]));
        let (own, enemy) = (unrank(number / base, pieces[0]), unrank(number % base, pieces[1]));
        (own.occupied() & self.game.board().mirrored(enemy.occupied()))
            .is_empty()
            .then(|| Position { own, enemy }.into())
    }

    fn advancement(&self, state: &State<Buffa>) -> u16 {
        state.own().counts().chain(state.enemy().counts()).map(|(point, count)| u16::from(point.0 * count)).sum()
    }
}
