//! Carrying out an experiment for a user of the library, with no run folder.

use super::exact::add_exact_figures;
use super::{Engine, Played, Runner, Tally};
use crate::chance::GameNumber;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::{Cell, Experiment};
use crate::games::Outcome;
use crate::text::bytes;

impl Experiment {
    /// Plays every cell on all cores, and writes nothing.
    ///
    /// What `detail`, `drama`, `per_game` and `exact` add is in [`Tally::measure`], [`Tally::outcomes`] and
    /// [`Cell::exact`].
    ///
    /// # Errors
    ///
    /// If `optimal` is asked of a variant that is too large to solve, the games of `per_game` would not fit in memory,
    /// or a policy of your own chooses a move that is not legal.
    pub fn run(&self) -> Result<Vec<(Cell, Tally)>> {
        self.run_with(&Context::new())
    }

    /// As [`Experiment::run`], with the threads, memory, cache and listener of a context.
    ///
    /// # Errors
    ///
    /// As [`Experiment::run`], or if the context is cancelled.
    pub fn run_with(&self, context: &Context) -> Result<Vec<(Cell, Tally)>> {
        let played = self.play_in_memory(context)?;
        let cells = self.cells().zip(played.exact).map(|(cell, exact)| Cell { exact, ..cell });
        Ok(cells.zip(played.tallies).collect())
    }

    pub(crate) fn play_in_memory(&self, context: &Context) -> Result<Played> {
        self.check_room_for_outcomes(context)?;
        let mut played = Runner { context, engine: Engine::Auto }.play_all(self)?;
        add_exact_figures(&mut played, context, |_, _| Ok(()))?;
        Ok(played)
    }

    fn check_room_for_outcomes(&self, context: &Context) -> Result<()> {
        let needed = self.cell_count() as f64 * self.games as f64 * size_of::<(GameNumber, Outcome)>() as f64;
        let memory = context.memory() as f64;
        if self.extras.per_game && needed > memory {
            let cause =
                format!("keeping every game needs {}, but the `memory` limit is {}", bytes(needed), bytes(memory));
            return Err(Error::too_large(cause, "leave out `per_game`, play fewer `games` or allow more `memory`"));
        }
        Ok(())
    }
}
