//! The time that training experts takes, judged by the first moments of it.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::sum_by_sample;
use crate::context::Context;
use crate::engine::Played;
use crate::error::Result;
use crate::games::{Game, Variant};
use crate::policy::expert::{TRAINING_SEED, Trainer, is_ready, train, training_examples};

const MAX_SAMPLED: usize = 8;

pub fn seconds<G: Game>(played: &Played, threads: f64, budget: Duration, context: &Context) -> Result<f64> {
    // A run with games has its experts in its folder.
    if played.tallies.iter().any(|tally| tally.games() > 0) {
        return Ok(0.0);
    }
    let needed = played.experiment.variants_needing_experts();
    let untrained = needed.into_iter().filter(|variant| !is_ready(variant, context)).collect_vec();
    let of_one_thread =
        sum_by_sample(&untrained, MAX_SAMPLED, budget, |variant, budget| one_training::<G>(variant, budget, context))?;
    // Each expert is trained on one thread.
    Ok(of_one_thread / threads.min(untrained.len() as f64).max(1.0))
}

fn one_training<G: Game>(variant: &Variant, budget: Duration, context: &Context) -> Result<f64> {
    let trial = context.for_trial();
    // The clock starts after the first round, which also has the cost of setting up.
    let start = OnceCell::new();
    let examples_timed = Cell::new(0);
    let count = |examples| match start.get() {
        None => _ = start.set(Instant::now()),
        Some(start) => {
            examples_timed.set(examples_timed.get() + examples);
            if start.elapsed() > budget {
                trial.cancel();
            }
        }
    };
    // Being broken off is how the trial usually ends.
    let _ = train(&variant.game::<G>(), Trainer { seed: TRAINING_SEED, cancel: trial.cancellation(), advance: &count });
    context.check_cancelled()?;
    let seconds = start.get().map_or(0.0, |start| start.elapsed().as_secs_f64());
    Ok(seconds * training_examples(variant) as f64 / examples_timed.get().max(1) as f64)
}
