//! Plays the cells of an experiment.

use itertools::Itertools;

use super::{Assignment, Contest, Driver, Engine, Next, Numbers, Receiver, Shard, Tally};
use crate::context::Context;
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, with_game, with_game_type};
use crate::solve::{Exact, Purpose, Solutions, check_size};

/// An experiment, with what has been played and worked out of it so far.
#[derive(Clone, Debug)]
pub struct Played {
    pub experiment: Experiment,
    pub shard: Shard,
    /// By cell.
    pub tallies: Vec<Tally>,
    /// By cell.
    pub exact: Vec<Option<Exact>>,
}

impl Played {
    /// Before any game is played.
    pub fn nothing(experiment: Experiment, shard: Shard) -> Self {
        let cells = experiment.cell_count();
        Self { experiment, shard, tallies: vec![Tally::default(); cells], exact: vec![None; cells] }
    }

    /// The games that each cell has when the run is finished.
    pub fn goal(&self) -> u64 {
        self.shard.share(self.experiment.games)
    }
}

/// How to play an experiment. None of it changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Runner<'a> {
    pub context: &'a Context,
    pub engine: Engine,
}

impl Runner<'_> {
    /// Fails if the experiment asks for best play in a variant that cannot be solved here.
    pub fn check(&self, experiment: &Experiment) -> Result<()> {
        if !experiment.players().any(|name| name.needs_solution()) {
            return Ok(());
        }
        // The largest variants come last, and an error should name the largest.
        for cell in experiment.first_cell_of_each_variant().rev() {
            with_game!(&cell.variant, |game| check_size(&game, Purpose::BestPlay, self.context))?;
        }
        Ok(())
    }

    /// The tally of each cell of the whole experiment.
    pub fn tallies(&self, experiment: &Experiment) -> Result<Vec<Tally>> {
        self.check(experiment)?;
        let mut tallies = vec![Tally::default(); experiment.cell_count()];
        self.play(experiment, Shard::WHOLE, &vec![0; tallies.len()], &mut tallies)?;
        Ok(tallies)
    }

    /// Plays what each cell lacks beyond the games already `played`. Batches are received under their cell's place.
    pub fn play(
        &self,
        experiment: &Experiment,
        shard: Shard,
        played: &[u64],
        receiver: &mut impl Receiver,
    ) -> Result<()> {
        with_game_type!(experiment.kind, |G| self.play_as::<G>(experiment, shard, played, receiver))
    }

    fn play_as<G: Game>(
        &self,
        experiment: &Experiment,
        shard: Shard,
        played: &[u64],
        receiver: &mut impl Receiver,
    ) -> Result<()> {
        let goal = shard.share(experiment.games);
        let total = played.iter().map(|&played| goal.saturating_sub(played)).sum();
        let driver = Driver::new(self.context, total).reporting("Playing");
        let mut solutions = Solutions::<G>::new(self.context);
        let cells = played.iter().positions(|&played| played < goal).map(|index| experiment.cell(index));
        for stretch in stretches_between_solves(cells) {
            // A solve may be long, so everything before it is received and can be saved.
            if experiment.cell(stretch[0]).needs_solution() {
                receiver.before_pause()?;
            }
            let assignments = stretch.into_iter().map(|index| {
                let mut contest = Contest::of_cell(experiment, &experiment.cell(index), &mut solutions)?;
                contest.engine = self.engine;
                Ok(Assignment { index, contest, numbers: Numbers { shard, places: played[index]..goal } })
            });
            if driver.play(assignments, receiver)? == Next::Stop {
                break;
            }
        }
        Ok(())
    }
}

/// The places of the cells, cut before each cell that is the first of its variant to need a solution.
fn stretches_between_solves(cells: impl Iterator<Item = Cell>) -> Vec<Vec<usize>> {
    let mut stretches: Vec<Vec<usize>> = Vec::new();
    let mut last_solved = None;
    for cell in cells {
        let index = cell.number.index();
        let needs_solve = cell.needs_solution() && last_solved.as_ref() != Some(&cell.variant);
        match stretches.last_mut() {
            Some(stretch) if !needs_solve => stretch.push(index),
            _ => stretches.push(vec![index]),
        }
        if needs_solve {
            last_solved = Some(cell.variant);
        }
    }
    stretches
}
