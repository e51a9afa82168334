//! Looking several throws ahead with the expert's judgement.

use arrayvec::ArrayVec;

use super::weighing::{BestPlay, Opinion, Visit, Weighing};
use crate::context::Cancel;
use crate::games::{Game, PackedPlay, Phase, State};

/// The search follows only so many plays of each throw. Three dice often have hundreds.
pub const SHORTLIST: usize = 6;

pub struct Search<'a, G: Game> {
    pub weighing: &'a dyn Weighing<G>,
    pub cancel: &'a Cancel,
}

/// A play that the search will follow.
pub struct Candidate<G: Game> {
    play: PackedPlay,
    pub end: State<G>,
    /// At first sight.
    merit: f32,
}

/// Of the plays that `weigh_plays` visits, those that look best at first sight, each to a position of its own.
pub fn shortlist<G: Game>(weigh_plays: impl FnOnce(Visit<'_, G>)) -> ArrayVec<Candidate<G>, SHORTLIST> {
    let mut shortlist = ArrayVec::<Candidate<G>, SHORTLIST>::new();
    weigh_plays(&mut |play, end, opinion| {
        let merit = opinion.merit();
        let place = shortlist.partition_point(|other| other.merit >= merit);
        if place < SHORTLIST && shortlist.iter().all(|other| other.end.sides != end.sides) {
            shortlist.truncate(SHORTLIST - 1);
            shortlist.insert(place, Candidate { play, end: *end, merit });
        }
    });
    shortlist
}

impl<G: Game> Search<'_, G> {
    /// The best play over `depth` throws, the present one included. The state must await a choice.
    pub fn best_play(&self, state: &State<G>, depth: u8) -> BestPlay {
        if depth == 1 || self.cancel.is_requested() {
            return self.weighing.best_play(state);
        }
        let mut best = BestPlay::none_yet();
        for Candidate { play, end, .. } in shortlist(|visit| self.weighing.weigh_plays(state, visit)) {
            best.consider(play, self.look_ahead(&end, depth - 1).turned(end.seat(), state.seat()));
        }
        best
    }

    /// The opinion of the player who is to throw or has won, after `depth` more throws played at their best.
    fn look_ahead(&self, state: &State<G>, depth: u8) -> Opinion {
        if depth == 0 || state.phase() == Phase::Won {
            return self.weighing.opinion(state, state.seat());
        }
        let game = self.weighing.game();
        let mut mean = Opinion::NOTHING;
        for &(throw, odds) in game.throws() {
            let mut thrown = *state;
            game.receive(&mut thrown, throw);
            let opinion = match thrown.phase() {
                Phase::Choice => self.best_play(&thrown, depth).opinion,
                _ => self.look_ahead(&thrown, depth - 1).turned(thrown.seat(), state.seat()),
            };
            mean.chance += odds as f32 * opinion.chance;
            mean.worth += odds as f32 * opinion.worth;
            mean.delay += odds as f32 * opinion.delay;
        }
        mean
    }
}
