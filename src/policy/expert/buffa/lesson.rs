//! One stretch of training, on all threads.
//!
//! The expert plays a round of games, learns from positions drawn at random from its latest rounds, and plays the next
//! round. The work is always cut in the same way, so the same start gives the same networks on any number of threads.

use std::collections::VecDeque;

use multiversion::multiversion;
use rayon::prelude::*;

use super::judge_learner::JudgeLearner;
use super::scout::Choice;
use super::sparring::{Boards, Example, Examples, Opponents, Sparring};
use super::weigher::Networks;
use crate::chance::GameNumber;
use crate::error::Result;
use crate::games::buffa::Buffa;
use crate::policy::expert::learnable::Learnable;
use crate::policy::expert::learner::Learner;
use crate::policy::expert::training::Trainer;

/// A round has so many parts, which are played side by side. Each gives about a batch of examples.
const PARTS_A_ROUND: u64 = 16;
/// How often an example is learnt from, on average.
const REPEATS: usize = 2;
/// Examples are drawn from so many of the latest rounds.
const ROUNDS_KEPT: usize = 16;

/// The scout learns from one throw at a time, by plain gradient descent, and so needs a rate of its own.
const SCOUT_RATE_A_JUDGES: f32 = 30.0;
/// Below this its steps would be lost in rounding.
const LEAST_SCOUT_RATE: f32 = 0.008;
/// The rate rises from nothing over so many steps, while the running means of the gradient are still rough.
const WARMING_STEPS: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// Its place in a course, which decides its throws.
    pub number: u32,
    /// How many positions of its own games the judge learns from.
    pub examples: u64,
    /// How many of them make one step.
    pub batch: usize,
    /// How far a step moves the judge's weights, at the start and at the end.
    pub rates: [f32; 2],
    /// How much of a later error counts against a position, for each turn between them.
    pub lambda: f32,
    /// Of 100 positions, so many come with the position that another good play would have led to.
    pub rivals: u32,
}

impl Lesson {
    /// The one lesson that fits the shipped expert to another board.
    pub fn brief(examples: u64) -> Self {
        Self { number: 0, examples, batch: 256, rates: [0.001, 0.0], lambda: 0.3, rivals: 100 }
    }

    pub fn teach(
        self,
        game: &Buffa,
        mut networks: Networks,
        opponents: Opponents<'_>,
        trainer: Trainer<'_>,
    ) -> Result<Networks> {
        let mut stream = trainer.stream(&format!("{};lesson={}", game.expert_key(), self.number));
        let boards = &Boards::of(game);
        let mut judge_learner = JudgeLearner::starting_from(&networks.judge);
        let mut scout_learner = Learner::starting_from(networks.scout.clone());
        let mut rounds: VecDeque<Vec<Example>> = VecDeque::new();
        let (mut done, mut steps_taken) = (0, 0);
        while done < self.examples {
            trainer.cancel.check()?;
            let key = stream.branch();
            let play_part = |part: u64| {
                let Self { lambda, rivals, .. } = self;
                let stream = key.stream(GameNumber(part));
                Sparring { boards, networks: &networks, opponents, lambda, rivals, stream }.play(self.batch)
            };
            let parts: Vec<Examples> = (0..PARTS_A_ROUND).into_par_iter().map(play_part).collect();
            rounds.push_front(parts.iter().flat_map(|part| &part.for_judge).copied().collect());
            rounds.truncate(ROUNDS_KEPT);

            let [first_rate, last_rate] = self.rates;
            let rate = first_rate + (last_rate - first_rate) * (done as f32 / self.examples as f32);
            // While there are few examples, each would be learnt by heart if it came up as often as it will later.
            let steps = rounds[0].len() * REPEATS.min(rounds.len()) / self.batch;
            let teach_judge = || {
                for _ in 0..steps {
                    steps_taken += 1;
                    let rate = rate * (steps_taken as f32 / WARMING_STEPS).min(1.0);
                    let mut draw = |_| {
                        let round = &rounds[stream.pick(rounds.len())];
                        round[stream.pick(round.len())]
                    };
                    let batch: Vec<Example> = (0..self.batch).map(&mut draw).collect();
                    judge_learner.learn(&mut networks.judge, boards, &batch, rate);
                }
            };
            let scout_rate = LEAST_SCOUT_RATE + SCOUT_RATE_A_JUDGES * rate;
            rayon::join(teach_judge, || {
                parts.iter().for_each(|part| teach_scout(&mut scout_learner, &part.for_scout, scout_rate));
            });
            networks.scout.clone_from(scout_learner.network());

            let played = (rounds[0].len() as u64).min(self.examples - done);
            done += played;
            (trainer.advance)(played);
        }
        Ok(networks)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn teach_scout(learner: &mut Learner, choices: &[Choice], rate: f32) {
    for choice in choices {
        choice.teach(learner, rate);
    }
}
