//! Carrying out an experiment for a user of the library, with no run folder.

use super::add_exact_figures;
use crate::context::Context;
use crate::engine::{Engine, Played, Runner, Shard, Tally};
use crate::error::Result;
use crate::experiment::{Cell, Experiment};

impl Experiment {
    /// Plays every cell on all cores, and writes nothing.
    ///
    /// What `detail`, `per_game` and `exact` add is in [`Tally::measure`], [`Tally::outcomes`] and [`Cell::exact`].
    ///
    /// # Errors
    ///
    /// If `optimal` is asked of a variant that is too large to solve, or a policy of your own chooses a move that is
    /// not legal.
    pub fn run(&self) -> Result<Vec<(Cell, Tally)>> {
        self.run_with(&Context::new())
    }

    /// As [`Experiment::run`], with the threads, memory, cache and listener of a context.
    ///
    /// # Errors
    ///
    /// As [`Experiment::run`], or if the context is cancelled.
    pub fn run_with(&self, context: &Context) -> Result<Vec<(Cell, Tally)>> {
        context.on_threads(|| {
            let mut played = Played::nothing(self.clone(), Shard::WHOLE);
            played.tallies = Runner { context, engine: Engine::Auto }.tallies(self)?;
            add_exact_figures(&mut played, context, |_, _| Ok(()))?;
            let cells = self.cells().zip(played.exact).map(|(cell, exact)| Cell { exact, ..cell });
            Ok(cells.zip(played.tallies).collect())
        })
    }
}
