//! How long a run will take, judged by timing small samples of its work on this machine.

mod playing;
mod solving;
mod training;

use std::fmt;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::context::Context;
use crate::engine::{Engine, Played};
use crate::error::{Error, Result};
use crate::games::{Game, with_game_type};
use crate::text::duration;

/// A probe that is too short to trust, and enough to show that a run is not a long one.
const GLANCE: Duration = Duration::from_millis(10);
/// A probe that is good to within a factor of about two.
const PROBE: Duration = Duration::from_millis(500);
/// A sample that takes this many times its share of a probe is broken off.
const OVERRUN: u32 = 10;
/// A run that takes longer than so many seconds says so at its start.
const LONG_RUN: f64 = 600.0;
/// A glance is taken to be right to within this factor.
const GLANCE_MARGIN: f64 = 20.0;

/// Rough costs of writing, in seconds.
const A_CELL: f64 = 2e-4;
const A_ROW_OF_GAMES: f64 = 1e-7;

/// The seconds that what is left of a run should take.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeEstimate {
    /// Playing, and writing the tables.
    pub playing: f64,
    /// Solving for `optimal`, and working out `--exact`.
    pub solving: f64,
    /// Training the experts that the cache lacks.
    pub training: f64,
}

impl TimeEstimate {
    pub fn total(self) -> f64 {
        self.playing + self.solving + self.training
    }

    /// Probes for about a second, and gives an estimate for each run.
    pub fn of_each(runs: &[Played], engine: Engine, context: &Context) -> Result<Vec<Self>> {
        Self::probing_for(PROBE, runs, engine, context)
    }

    /// The estimate for all the runs together, if they are long. Short ones are known as such at a glance.
    pub fn if_long(runs: &[Played], engine: Engine, context: &Context) -> Result<Option<Self>> {
        let in_all = |budget| {
            let each = Self::probing_for(budget, runs, engine, context)?;
            let playing = each.iter().map(|run| run.playing).sum();
            let solving = each.iter().map(|run| run.solving).sum();
            Result::Ok(Self { playing, solving, training: each.iter().map(|run| run.training).sum() })
        };
        if in_all(GLANCE)?.total() * GLANCE_MARGIN < LONG_RUN {
            return Ok(None);
        }
        Ok(Some(in_all(PROBE)?).filter(|estimate| estimate.total() > LONG_RUN))
    }

    /// The runs of one command differ only in their seeds and numbers of games. So the one with the most games left
    /// is probed, and the others are scaled from it.
    fn probing_for(budget: Duration, runs: &[Played], engine: Engine, context: &Context) -> Result<Vec<Self>> {
        let games_left =
            |run: &Played| run.tallies.iter().map(|tally| run.goal().saturating_sub(tally.games())).sum::<u64>();
        let Some(longest) = runs.iter().max_by_key(|run| games_left(run)) else { return Ok(Vec::new()) };
        let probed = with_game_type!(longest.experiment.kind, |G| Self::probe::<G>(budget, longest, engine, context))?;
        let scaled = |(place, run): (usize, &Played)| Self {
            playing: probed.playing * games_left(run) as f64 / games_left(longest).max(1) as f64,
            // Later runs find their tables in the cache, but work out their own exact figures.
            solving: if place == 0 || run.experiment.extras.exact { probed.solving } else { 0.0 },
            training: if place == 0 { probed.training } else { 0.0 },
        };
        Ok(runs.iter().enumerate().map(scaled).collect())
    }

    fn probe<G: Game>(budget: Duration, played: &Played, engine: Engine, context: &Context) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = context.thread_count().min(cores) as f64;
        let cells = played.tallies.len() as f64;
        let mut writing = A_CELL * cells;
        if played.experiment.extras.per_game {
            writing += A_ROW_OF_GAMES * cells * played.goal() as f64;
        }
        Ok(Self {
            playing: playing::seconds_of_one_thread::<G>(played, engine, budget, context)? / threads + writing,
            solving: solving::seconds::<G>(played, budget, context)?,
            training: training::seconds::<G>(played, threads, budget, context)?,
        })
    }
}

impl fmt::Display for TimeEstimate {
    /// "about 3 hours, of which 20 minutes for solving".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WORTH_NAMING: f64 = 0.1;
        let (seconds, work) =
            if self.training > self.solving { (self.training, "training") } else { (self.solving, "solving") };
        let [total, part] = [self.total(), seconds].map(duration);
        if seconds < 1.0 || seconds < WORTH_NAMING * self.total() {
            write!(f, "about {total}")
        } else if part == total {
            write!(f, "about {total}, nearly all of it for {work}")
        } else {
            write!(f, "about {total}, of which {part} for {work}")
        }
    }
}

/// Up to `most` of the items, spread so that they fall in step with no pattern in the list.
fn sample<T>(items: &[T], most: usize) -> Vec<&T> {
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    if items.len() <= most {
        return items.iter().collect();
    }
    (0..most).map(|step| &items[((step as f64 * GOLDEN_RATIO).fract() * items.len() as f64) as usize]).collect()
}

/// The sum of `seconds_of` over all the items, judged by a sample. Each gets its share of the budget.
fn sum_by_sample<T>(
    items: &[T],
    most: usize,
    budget: Duration,
    mut seconds_of: impl FnMut(&T, Duration) -> Result<f64>,
) -> Result<f64> {
    let chosen = sample(items, most);
    let mut sum = 0.0;
    for &item in &chosen {
        sum += seconds_of(item, budget / chosen.len() as u32)?;
    }
    Ok(sum * items.len() as f64 / chosen.len().max(1) as f64)
}

/// The seconds that `work` takes, or at least takes if it overruns its budget by far and is broken off.
fn timed<T>(budget: Duration, context: &Context, work: impl FnOnce(&Context) -> Result<T>) -> Result<(f64, Option<T>)> {
    let trial = &context.for_trial();
    let (result, seconds) = std::thread::scope(|scope| {
        let (is_done, wait) = mpsc::channel::<()>();
        scope.spawn(move || {
            if wait.recv_timeout(budget * OVERRUN) == Err(mpsc::RecvTimeoutError::Timeout) {
                trial.cancel();
            }
        });
        let start = Instant::now();
        let result = work(trial);
        let seconds = start.elapsed().as_secs_f64();
        drop(is_done);
        (result, seconds)
    });
    context.check_cancelled()?;
    match result {
        Ok(value) => Ok((seconds, Some(value))),
        // The real work will meet any refusal again, and report it properly.
        Err(Error::Interrupted | Error::TooLarge { .. }) => Ok((seconds, None)),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_sample_meets_every_pair_of_policies_however_many_there_are() {
        let cells = (0..48_000).collect_vec();
        for pairs in [2, 4, 9] {
            assert_eq!(sample(&cells, 48).into_iter().map(|cell| cell % pairs).unique().count(), pairs);
        }
    }

    #[test]
    fn a_sum_is_scaled_up_from_its_sample() {
        assert_eq!(sum_by_sample(&[2.0; 1000], 10, PROBE, |&seconds, _| Ok(seconds)).unwrap(), 2000.0);
        assert_eq!(sum_by_sample(&[0.0; 0], 10, PROBE, |&seconds, _| Ok(seconds)).unwrap(), 0.0);
    }
}
