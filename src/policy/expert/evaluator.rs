//! Judging positions with a network, and finding the best way to play a throw.

use std::hash::{BuildHasher, Hash, Hasher};
use std::hint::select_unpredictable;

use foldhash::fast::FixedState;
use multiversion::multiversion;

use super::network::{Hidden, Network};
use crate::games::{Game, PackedPlay, Phase, Reader, Seat, State, for_each_play};

/// What the expert thinks of a position, for one seat.
#[derive(Clone, Copy, Debug)]
pub struct Opinion {
    pub chance: f32,
    /// What it chooses by: the chance, and a little for being nearer to the finish.
    pub worth: f32,
}

impl Opinion {
    /// The same opinion for `seat`, if it is that of `holder`.
    #[inline(always)]
    pub fn turned(self, holder: Seat, seat: Seat) -> Self {
        if holder == seat { self } else { Self { chance: 1.0 - self.chance, worth: 1.0 - self.worth } }
    }
}

/// The best way to play a throw that has been found so far. Of several that are worth the same, it is the first.
#[derive(Clone, Copy)]
pub struct BestPlay {
    pub play: PackedPlay,
    /// The mover's, once the throw has been played.
    pub opinion: Opinion,
}

impl BestPlay {
    #[inline(always)]
    pub fn none_yet() -> Self {
        Self { play: PackedPlay::default(), opinion: Opinion { chance: 0.0, worth: f32::NEG_INFINITY } }
    }

    #[inline(always)]
    pub fn consider(&mut self, play: PackedPlay, opinion: Opinion) {
        let is_better = opinion.worth > self.opinion.worth;
        self.play = select_unpredictable(is_better, play, self.play);
        self.opinion = select_unpredictable(is_better, opinion, self.opinion);
    }
}

/// A variant and its reader. The network is apart from them, since training changes it.
pub struct Evaluator<G: Game> {
    pub game: G,
    pub reader: G::Reader,
}

impl<G: Game> Evaluator<G> {
    pub fn new(game: &G) -> Self {
        Self { game: game.clone(), reader: game.reader() }
    }

    /// The opinion for `seat` of any state. A throw that is still to be played is played at its best.
    #[inline(always)]
    pub fn opinion(&self, network: &Network, state: &State<G>, seat: Seat) -> Opinion {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn form<G: Game>(evaluator: &Evaluator<G>, network: &Network, state: &State<G>) -> Opinion {
            evaluator.at_first_sight(network, state)
        }
        let opinion = match state.phase() {
            Phase::Choice => self.best_play(network, state).opinion,
            Phase::Throw | Phase::Won => form(self, network, state),
        };
        opinion.turned(state.seat(), seat)
    }

    /// The state must await a choice.
    #[inline(always)]
    pub fn best_play(&self, network: &Network, state: &State<G>) -> BestPlay {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn find<G: Game>(evaluator: &Evaluator<G>, network: &Network, state: &State<G>) -> BestPlay {
            let mut best = BestPlay::none_yet();
            let mut seen = Seen::default();
            for_each_play(
                &evaluator.game,
                state,
                #[inline(always)]
                |play, end| {
                    if G::MAX_MOVES_A_THROW == 1 || seen.is_new(end) {
                        best.consider(play, evaluator.at_first_sight(network, end).turned(end.seat(), state.seat()));
                    }
                },
            );
            best
        }
        find(self, network, state)
    }

    /// The opinion of the player who is to throw, or has won.
    #[inline(always)]
    fn at_first_sight(&self, network: &Network, state: &State<G>) -> Opinion {
        if state.phase() == Phase::Won {
            return Opinion { chance: 1.0, worth: 1.0 + G::WORTH_OF_LEAD };
        }
        let mut hidden = Hidden::default();
        let reading = self.reader.read(
            &self.game,
            state,
            #[inline(always)]
            |input| network.add_input(&mut hidden, input),
        );
        let chance = network.chance(&hidden, reading.stage, G::LOG_ODDS_OF_LEAD * reading.lead);
        let chance = reading.foregone.unwrap_or(chance);
        Opinion { chance, worth: chance + G::WORTH_OF_LEAD * reading.lead }
    }
}

/// The hashes of some of the positions that one throw has led to. A piece that takes two dice gets to the same point in
/// either order, and about a third of all plays are such repeats.
struct Seen([u64; 128]);

impl Default for Seen {
    #[inline(always)]
    fn default() -> Self {
        Self([0; 128])
    }
}

impl Seen {
    #[inline(always)]
    fn is_new<G: Game>(&mut self, end: &State<G>) -> bool {
        let mut hasher = FixedState::default().build_hasher();
        end.own().hash(&mut hasher);
        end.enemy().hash(&mut hasher);
        let hash = hasher.finish();
        let place = hash as usize % self.0.len();
        std::mem::replace(&mut self.0[place], hash) != hash
    }
}
