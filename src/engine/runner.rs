//! Plays an experiment on every thread.
//!
//! The calling thread hands batches to the pool in order, and passes their results on in the same
//! order. So what has been played of a cell is always its first so many games, and the number in
//! its tally is all that resuming needs to know.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use indicatif::ProgressBar;

use super::{Batch, Engine, Fixture, Ledger, Numbers, Outcome, Pulse, Shard, Tables, Tally};
use crate::chance::GameNumber;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::games::{Game, with_game};
use crate::interrupt;
use crate::policy::Method;
use crate::solve::Solver;
use crate::text::grouped;

/// How to play. None of it changes a result.
#[derive(Clone, Debug, Default)]
pub struct Runner {
    /// The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    pub engine: Engine,
    /// For `optimal`. Its progress bars and notes serve the runner too.
    pub solver: Solver,
}

/// The results of one batch.
pub struct Delivery {
    /// The cell's place in the experiment.
    pub index: usize,
    pub tally: Tally,
    /// Each game in order, under `--per-game`.
    pub outcomes: Vec<(GameNumber, Outcome)>,
}

impl Runner {
    /// Fails if the experiment asks for best play in a variant that cannot be solved here.
    pub fn check(&self, experiment: &Experiment) -> Result<()> {
        if experiment.players().all(|name| name.method != Method::Optimal) {
            return Ok(());
        }
        // The largest variants come last.
        let variants: Vec<_> = experiment.variants().map(|cell| cell.variant).collect();
        variants.iter().rev().try_for_each(|variant| with_game!(variant, |game| self.solver.check(&game).map(drop)))
    }

    /// Plays the whole experiment.
    pub fn tallies(&self, experiment: &Experiment) -> Result<Vec<Tally>> {
        self.check(experiment)?;
        let mut tallies = vec![Tally::default(); experiment.cell_count()];
        self.play(experiment, Shard::WHOLE, &vec![0; tallies.len()], |delivery| {
            delivery.into_iter().for_each(|delivery| tallies[delivery.index] += &delivery.tally);
            Ok(())
        })?;
        Ok(tallies)
    }

    /// Plays what each cell lacks beyond the games already `played`. `receive` gets each batch in order,
    /// and is also called with nothing several times a second.
    pub fn play(
        &self,
        experiment: &Experiment,
        shard: Shard,
        played: &[u64],
        receive: impl FnMut(Option<Delivery>) -> Result<()>,
    ) -> Result<()> {
        with_game!(&experiment.kind.defaults(), |game| self.play_as(&game, experiment, shard, played, receive))
    }

    fn play_as<G: Game>(
        &self,
        _: &G,
        experiment: &Experiment,
        shard: Shard,
        played: &[u64],
        receive: impl FnMut(Option<Delivery>) -> Result<()>,
    ) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get)).build();
        let pool = pool.map_err(Error::no_threads)?;
        let (threads, extras) = (pool.current_num_threads() as u64, experiment.extras);
        let games = shard.share(experiment.games);
        let total: u64 = played.iter().map(|&played| games.saturating_sub(played)).sum();
        let (pulse, (sender, arrivals)) = (&Pulse::default(), mpsc::channel());
        let bar = self.solver.progress.bar(total, "Playing");
        let mut queue = Queue {
            runner: self,
            experiment,
            pulse,
            bar,
            arrivals,
            early: BTreeMap::new(),
            sent: 0,
            delivered: 0,
            warned: false,
            receive,
        };
        // Waiting batches hold their results, which are large only when each game is kept.
        let window = threads * if extras.per_game { 3 } else { 64 };
        let mut tables = Tables::<G>::new(&self.solver);
        pool.in_place_scope_fifo(|scope| {
            let mut dispatch = || {
                for (index, &played) in played.iter().enumerate().filter(|&(_, &played)| played < games) {
                    let cell = experiment.cell(index);
                    if cell.policies.iter().any(|name| name.method == Method::Optimal)
                        && index % experiment.pair_count() == 0
                    {
                        // A solve may be long. Let the cells before it be saved, and their table be freed.
                        queue.drain_to(0)?;
                    }
                    let fixture = Arc::new(Fixture::of(&cell, experiment.seed, &mut tables)?);
                    let size = fixture.batch_size(extras.detail, self.engine).min(total.div_ceil(4 * threads).max(64));
                    for start in (played..games).step_by(size as usize) {
                        queue.drain_to(window - 1)?;
                        let numbers = Numbers { shard, places: start..games.min(start + size) };
                        let batch = Batch { key: fixture.key, numbers, max_turns: experiment.max_turns };
                        let (fixture, sender, ticket) = (fixture.clone(), sender.clone(), queue.sent);
                        queue.sent += 1;
                        scope.spawn_fifo(move |_| {
                            let mut ledger = Ledger::new(pulse, extras.per_game);
                            if !pulse.stopping() {
                                fixture.play(&batch, extras.detail, self.engine, &mut ledger);
                            }
                            let delivery =
                                ledger.close().map(|(tally, outcomes)| (ticket, Delivery { index, tally, outcomes }));
                            delivery.into_iter().for_each(|delivery| drop(sender.send(delivery)));
                        });
                    }
                }
                queue.drain_to(0)
            };
            dispatch().inspect_err(|_| pulse.abandoned.store(true, Relaxed))
        })
    }
}

/// The batches that have been handed out and not yet passed on.
struct Queue<'a, R> {
    runner: &'a Runner,
    experiment: &'a Experiment,
    pulse: &'a Pulse,
    bar: ProgressBar,
    arrivals: mpsc::Receiver<(u64, Delivery)>,
    /// Those that finished before their turn, by ticket.
    early: BTreeMap<u64, Delivery>,
    sent: u64,
    delivered: u64,
    warned: bool,
    receive: R,
}

impl<R: FnMut(Option<Delivery>) -> Result<()>> Queue<'_, R> {
    /// Passes results on until at most `outstanding` batches are left.
    fn drain_to(&mut self, outstanding: u64) -> Result<()> {
        while self.sent - self.delivered > outstanding {
            self.early.extend(self.arrivals.recv_timeout(Duration::from_millis(100)));
            while let Some(delivery) = self.early.remove(&self.delivered) {
                self.delivered += 1;
                (self.receive)(Some(delivery))?;
            }
            interrupt::check()?;
            (self.receive)(None)?;
            self.show_progress();
        }
        Ok(())
    }

    fn show_progress(&mut self) {
        self.bar.set_position(self.pulse.games.load(Relaxed));
        if !self.warned && self.pulse.unfinished.load(Relaxed) > 0 && self.bar.elapsed() > Duration::from_secs(1) {
            self.warned = true;
            let limit = grouped(self.experiment.max_turns);
            self.runner.solver.progress.warn(&format!(
                "games are reaching the limit of {limit} turns; if the run is slow, try a lower --max-turns"
            ));
        }
    }
}
