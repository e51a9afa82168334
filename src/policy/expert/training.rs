//! Learning by self-play, with temporal differences.
//!
//! The expert plays a round of games against itself, learns from positions drawn at random from its latest rounds, and
//! plays the next round. One thread does all of it, from a stream that depends on the variant alone, so a variant always
//! gives the same expert.

use std::collections::VecDeque;

use multiversion::multiversion;

use super::learnable::{Edition, TrainingPlan};
use super::learner::Learner;
use super::network::Network;
use super::self_play::{EXAMPLES_A_ROUND, Round, SelfPlay};
use super::weighing::Weigher;
use crate::chance::{GameNumber, Seed, Stream, StreamKey};
use crate::context::Cancel;
use crate::error::Result;
use crate::games::Rules;
use crate::games::puluc::Puluc;

/// How every network that is trained here reads positions.
pub const EDITION: Edition = Edition::Second;
/// About so many of the latest examples are kept to learn from.
const EXAMPLES_KEPT: usize = 30_000;
/// How often an example is learnt from, on average.
const REPEATS: usize = 3;
/// The seed of the experts that play. Others serve to measure how much of a figure is a network's own.
pub const TRAINING_SEED: Seed = Seed(1);

/// One training, with what watches it.
#[derive(Clone, Copy)]
pub struct Trainer<'a> {
    pub seed: Seed,
    pub cancel: &'a Cancel,
    /// Hears of the examples as they are learnt.
    pub advance: &'a dyn Fn(u64),
}

impl Trainer<'_> {
    /// Trains the network of one variant of Puluc, from what another network knows.
    pub(super) fn train(self, game: &Puluc, plan: TrainingPlan, start: Network) -> Result<Network> {
        let mut stream = self.stream(&game.variant().key());
        let learner = Learner::starting_from(start);
        let weigher = &Weigher::of_puluc(game, EDITION);
        self.follow_plan(learner, plan, &mut stream, |network, stream| {
            SelfPlay { weigher, network, plan, teacher: None, stream }.round()
        })
    }

    /// The stream for the network with this key.
    pub(super) fn stream(self, key: &str) -> Stream {
        StreamKey::new(self.seed, &format!("train;{key}")).stream(GameNumber(1))
    }

    /// Takes turns at playing a round with the network as it stands, and at learning.
    pub(super) fn follow_plan(
        self,
        mut learner: Learner,
        plan: TrainingPlan,
        stream: &mut Stream,
        mut play_round: impl FnMut(&Network, &mut Stream) -> Round,
    ) -> Result<Network> {
        let mut rounds = VecDeque::new();
        let mut examples_left = plan.examples;
        while examples_left > 0 {
            self.cancel.check()?;
            let round = play_round(learner.network(), stream);
            let done = examples_left.min(round.examples.len() as u64);
            let groups = round.groups.len();
            rounds.push_front(round);
            rounds.truncate(1 + EXAMPLES_KEPT / EXAMPLES_A_ROUND);

            // The rate falls to nothing, so that the weights settle.
            let rate = plan.learning_rate * (examples_left as f32 / plan.examples as f32);
            // While there are few examples, each would be learnt by heart if it came up as often as it will later.
            let steps = groups * REPEATS.min(rounds.len());
            learn(&mut learner, &rounds, steps, rate, stream);

            examples_left -= done;
            (self.advance)(done);
        }
        Ok(learner.finish())
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn learn(learner: &mut Learner, rounds: &VecDeque<Round>, steps: usize, rate: f32, stream: &mut Stream) {
    for _ in 0..steps {
        let round = &rounds[stream.pick(rounds.len())];
        learner.learn(round, round.groups[stream.pick(round.groups.len())].clone(), rate);
    }
}
