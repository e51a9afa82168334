//! Judging positions with a network, and finding the best way to play a throw.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::inputs::puluc::PulucEncoder;
use super::learnable::{DirectInputs, Edition, Encoder};
use super::network::{Hidden, Network};
use crate::games::puluc::Puluc;
use crate::games::{Game, PackedPlay, Phase, Seat, State};
use crate::policy::evaluator::Extremes;

/// What the expert thinks of a position, for one seat.
#[derive(Clone, Copy, Debug)]
pub struct Opinion {
    pub chance: f32,
    /// The chance, and a little for being nearer to the finish.
    pub worth: f32,
    /// What the turns that are still to come cost, which is the same for both seats.
    pub delay: f32,
}

impl Opinion {
    pub const NOTHING: Self = Self { chance: 0.0, worth: 0.0, delay: 0.0 };

    /// That of the player who is to throw, or has won.
    #[inline(always)]
    fn formed<G: Game>(network: &Network, hidden: &Hidden, direct: DirectInputs) -> Self {
        let chance = network.chance(hidden, direct.stage, direct.first_log_odds);
        let chance = direct.foregone.unwrap_or(chance);
        Self { chance, worth: chance + G::WORTH_OF_LEAD * direct.lead, delay: 0.0 }
    }

    /// What the expert chooses by.
    #[inline(always)]
    pub fn merit(self) -> f32 {
        self.worth - self.delay
    }

    /// The same opinion for `seat`, if it is that of `holder`.
    #[inline(always)]
    pub fn turned(self, holder: Seat, seat: Seat) -> Self {
        if holder == seat { self } else { Self { chance: 1.0 - self.chance, worth: 1.0 - self.worth, ..self } }
    }
}

/// An expert's judgement at first sight.
pub trait Weighing<G: Game>: Send + Sync {
    fn game(&self) -> &G;

    /// The opinion for `seat` of any state. A throw that is still to be played is played at its best.
    fn opinion(&self, state: &State<G>, seat: Seat) -> Opinion;

    /// The state must await a choice.
    fn best_play(&self, state: &State<G>) -> BestPlay;

    /// Calls `visit` with each play among which it would choose, the state that it leads to, and the mover's opinion of
    /// that. The state must await a choice.
    fn weigh_plays(&self, state: &State<G>, visit: Visit<'_, G>);

    /// The state must await a choice.
    fn extremes(&self, state: &State<G>) -> Extremes;
}

/// One small network, with what reads positions for it.
impl<G: Game, E: Encoder<G>> Weighing<G> for (Weigher<G, E>, Network) {
    fn game(&self) -> &G {
        &self.0.game
    }

    fn opinion(&self, state: &State<G>, seat: Seat) -> Opinion {
        self.0.opinion(&self.1, state, seat)
    }

    fn best_play(&self, state: &State<G>) -> BestPlay {
        self.0.best_play(&self.1, state)
    }

    fn weigh_plays(&self, state: &State<G>, visit: Visit<'_, G>) {
        self.0.weigh_plays(&self.1, state, visit);
    }

    fn extremes(&self, state: &State<G>) -> Extremes {
        let mut extremes = Extremes::NONE;
        self.weigh_plays(state, &mut |_, _, opinion| extremes.include(opinion.chance.into()));
        extremes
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
        Self { play: PackedPlay::default(), opinion: Opinion { worth: f32::NEG_INFINITY, ..Opinion::NOTHING } }
    }

    #[inline(always)]
    pub fn consider(&mut self, play: PackedPlay, opinion: Opinion) {
        let is_better = opinion.merit() > self.opinion.merit();
        self.play = select_unpredictable(is_better, play, self.play);
        self.opinion = select_unpredictable(is_better, opinion, self.opinion);
    }
}

/// A variant and its encoder, which do the [`Weighing`] for a small network. That is apart, since training changes it.
pub struct Weigher<G, E> {
    pub game: G,
    pub encoder: E,
}

impl Weigher<Puluc, PulucEncoder> {
    pub fn of_puluc(game: &Puluc, edition: Edition) -> Self {
        Self { game: game.clone(), encoder: PulucEncoder::new(game, edition) }
    }
}

impl<G: Game, E: Encoder<G>> Weigher<G, E> {
    #[inline(always)]
    pub fn opinion(&self, network: &Network, state: &State<G>, seat: Seat) -> Opinion {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn form<G: Game, E: Encoder<G>>(weigher: &Weigher<G, E>, network: &Network, state: &State<G>) -> Opinion {
            let mut sum = network.empty_sum();
            let direct = weigher.encoder.read_into(&weigher.game, state, &mut sum);
            Opinion::formed::<G>(network, &sum.hidden(), direct)
        }
        let opinion = match state.phase() {
            Phase::Choice => self.best_play(network, state).opinion,
            Phase::Throw | Phase::Won => form(self, network, state),
        };
        opinion.turned(state.seat(), seat)
    }

    #[inline(always)]
    pub fn best_play(&self, network: &Network, state: &State<G>) -> BestPlay {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn find<G: Game, E: Encoder<G>>(weigher: &Weigher<G, E>, network: &Network, state: &State<G>) -> BestPlay {
            let mut best = BestPlay::none_yet();
            weigher.weigh(
                network,
                state,
                #[inline(always)]
                |play, _, opinion| best.consider(play, opinion),
            );
            best
        }
        find(self, network, state)
    }

    pub fn weigh_plays(&self, network: &Network, state: &State<G>, visit: Visit<'_, G>) {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn each<G: Game, E: Encoder<G>>(
            weigher: &Weigher<G, E>,
            network: &Network,
            state: &State<G>,
            visit: Visit<'_, G>,
        ) {
            weigher.weigh(network, state, visit);
        }
        each(self, network, state, visit);
    }

    #[inline(always)]
    fn weigh(&self, network: &Network, state: &State<G>, mut visit: impl FnMut(PackedPlay, &State<G>, Opinion)) {
        self.encoder.read_plays(
            &self.game,
            state,
            network.empty_sum(),
            #[inline(always)]
            |play, end, sum, direct| {
                visit(play, end, Opinion::formed::<G>(network, &sum.hidden(), direct).turned(end.seat(), state.seat()));
            },
        );
    }
}

pub type Visit<'a, G> = &'a mut dyn FnMut(PackedPlay, &State<G>, Opinion);
