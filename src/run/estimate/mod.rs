//! How long a run will take, judged by timing small samples of its work on this machine.

mod timing;
mod work;

use std::fmt;
use std::time::Duration;

use self::timing::Probe;
use crate::context::Context;
use crate::engine::{Engine, Played};
use crate::error::Result;
use crate::games::{Game, with_game_type};
use crate::text::duration;

/// A probe that is too short to trust, and enough to show that a run is not a long one.
const GLANCE: Duration = Duration::from_millis(10);
/// A probe that is good to within a factor of about two.
const PROBE: Duration = Duration::from_millis(500);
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
        let games_left = |run: &Played| run.experiment.cells().map(|cell| run.games_left(&cell)).sum::<u64>();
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
        let probe = Probe { budget, context };
        Ok(Self {
            playing: work::playing::<G>(played, engine, probe)? / threads + writing,
            solving: work::solving::<G>(played, probe)?,
            training: work::training::<G>(played, threads, probe)?,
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
