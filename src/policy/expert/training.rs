//! Learning a variant by self-play, with temporal differences.
//!
//! The expert plays a round of games against itself, learns from positions drawn at random from its latest rounds, and
//! plays the next round. One thread does all of it, from a stream that depends on the variant alone, so a variant always
//! gives the same expert.

use std::collections::VecDeque;

use multiversion::multiversion;

use super::evaluator::Evaluator;
use super::learner::Learner;
use super::network::Network;
use super::self_play::{Round, SelfPlay, THROWS_A_ROUND};
use crate::chance::{GameNumber, Seed, Stream, StreamKey};
use crate::context::Cancel;
use crate::error::Result;
use crate::games::{Course, Game, Reader};

/// Raise it whenever a variant would give another expert. The cache then starts afresh, and run folders keep theirs.
pub const TRAINER_VERSION: u32 = 1;

/// How much training an expert gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schooling {
    #[default]
    Full,
    /// Enough for an apprentice, whose games are much like the expert's. None of its figures is an answer.
    Brief,
}

impl Schooling {
    pub fn course<G: Game>(self, game: &G) -> Course {
        const TIMES_SHORTER: u64 = 32;
        const MIN_THROWS: u64 = 30_000;
        let full = game.course();
        match self {
            Self::Full => full,
            Self::Brief => Course { throws: (full.throws / TIMES_SHORTER).max(MIN_THROWS).min(full.throws), ..full },
        }
    }
}

/// Trains the network of a variant. `advance` hears of the throws as they are played.
pub fn train<G: Game>(game: &G, schooling: Schooling, cancel: &Cancel, advance: &dyn Fn(u64)) -> Result<Network> {
    let course = schooling.course(game);
    let evaluator = Evaluator::new(game);
    let mut stream = StreamKey::new(Seed(1), &format!("train;{}", game.variant().key())).stream(GameNumber(1));
    let mut learner = Learner::new(G::Reader::INPUTS, G::Reader::STAGES, &mut stream);
    let mut rounds = VecDeque::new();
    let mut throws_left = course.throws;
    while throws_left > 0 {
        cancel.check()?;
        let round = SelfPlay { evaluator: &evaluator, network: learner.network(), course, stream: &mut stream }.round();
        let throws = round.examples.len();
        rounds.push_front(round);
        rounds.truncate(1 + course.throws_kept as usize / THROWS_A_ROUND);

        // The rate falls to nothing, so that the weights settle.
        let rate = course.learning_rate * (throws_left as f32 / course.throws as f32);
        // While there are few examples, each would be learnt by heart if it came up as often as it will later.
        let steps = throws * course.repeats.min(rounds.len());
        learn(&mut learner, &rounds, steps, rate, &mut stream);

        let done = throws_left.min(throws as u64);
        throws_left -= done;
        advance(done);
    }
    Ok(learner.finish())
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn learn(learner: &mut Learner, rounds: &VecDeque<Round>, steps: usize, rate: f32, stream: &mut Stream) {
    for _ in 0..steps {
        let round = &rounds[stream.pick(rounds.len())];
        let example = &round.examples[stream.pick(round.examples.len())];
        learner.learn(round.inputs_of(example), example.stage, example.first_log_odds, example.target, rate);
    }
}
