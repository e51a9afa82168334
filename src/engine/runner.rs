//! Plays the cells of an experiment.

use itertools::Itertools;

use super::{Assignment, Contest, Driver, Engine, Next, Numbers, Receiver, Shard, Tally};
use crate::context::Context;
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, with_game, with_game_type};
use crate::policy::{EvaluatorKind, Evaluators, Experts, Searchers};
use crate::solve::{Exact, Purpose, check_size};

/// An experiment, with what has been played and worked out of it so far.
#[derive(Clone, Debug)]
pub struct Played {
    pub experiment: Experiment,
    pub shard: Shard,
    /// By cell.
    pub tallies: Vec<Tally>,
    /// By cell.
    pub exact: Vec<Option<Exact>>,
    /// Those that have played or judged its games.
    pub experts: Experts,
    pub searchers: Searchers,
}

impl Played {
    /// Before any game is played.
    pub fn nothing(experiment: Experiment, shard: Shard) -> Self {
        let cells = experiment.cell_count();
        Self {
            experiment,
            shard,
            tallies: vec![Tally::default(); cells],
            exact: vec![None; cells],
            experts: Experts::default(),
            searchers: Searchers::default(),
        }
    }

    /// The games that each cell has when the run is finished.
    #[cfg(feature = "cli")]
    pub fn goal(&self) -> u64 {
        self.shard.share(self.experiment.games)
    }

    #[cfg(feature = "cli")]
    pub fn games_left(&self, cell: &Cell) -> u64 {
        self.goal().saturating_sub(self.tallies[cell.number.index()].games())
    }

    /// Finds or trains every expert that the experiment needs and the run lacks.
    pub fn add_experts(&mut self, context: &Context) -> Result<()> {
        self.experts.add(self.experiment.variants_needing_experts(), context)
    }

    pub fn remainder(&self) -> Remainder {
        Remainder {
            experiment: self.experiment.clone(),
            shard: self.shard,
            played: self.tallies.iter().map(Tally::games).collect(),
            experts: self.experts.clone(),
            searchers: self.searchers,
        }
    }

    /// What its players and judges are made from.
    pub fn evaluators<'a, G: Game>(&self, context: &'a Context) -> Evaluators<'a, G> {
        Evaluators::of_run(self.experts.clone(), self.searchers, context)
    }
}

/// What it takes to play the games that a run lacks.
pub struct Remainder {
    experiment: Experiment,
    shard: Shard,
    /// By cell, the games that it has already.
    played: Vec<u64>,
    experts: Experts,
    searchers: Searchers,
}

/// How to play an experiment. None of it changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Runner<'a> {
    pub context: &'a Context,
    pub engine: Engine,
}

impl Runner<'_> {
    /// Fails if the experiment lacks the function of a strategy, or asks for best play in a variant that cannot be
    /// solved here.
    pub fn check(&self, experiment: &Experiment) -> Result<()> {
        experiment.strategies().try_for_each(|strategy| strategy.function().map(drop))?;
        let solver_judges = experiment.drama_judge() == Some(EvaluatorKind::Solver);
        if !solver_judges && !experiment.players().any(|name| name.needs_solution()) {
            return Ok(());
        }
        // The largest variants come last, and an error should name the largest.
        for cell in experiment.first_cell_of_each_variant().rev() {
            with_game!(&cell.variant, |game| check_size(&game, Purpose::BestPlay, self.context))?;
        }
        Ok(())
    }

    /// Plays the whole experiment.
    pub fn play_all(&self, experiment: &Experiment) -> Result<Played> {
        self.check(experiment)?;
        let mut played = Played::nothing(experiment.clone(), Shard::WHOLE);
        played.add_experts(self.context)?;
        let mut tallies = played.tallies.clone();
        self.play(played.remainder(), &mut tallies)?;
        Ok(Played { tallies, ..played })
    }

    /// Batches are received under their cell's place.
    pub fn play(&self, remainder: Remainder, receiver: &mut dyn Receiver) -> Result<()> {
        with_game_type!(remainder.experiment.kind, |G| self.play_as::<G>(remainder, receiver))
    }

    fn play_as<G: Game>(&self, remainder: Remainder, receiver: &mut dyn Receiver) -> Result<()> {
        let Remainder { ref experiment, shard, played, experts, searchers } = remainder;
        let goal = shard.share(experiment.games);
        let total = played.iter().map(|&played| goal.saturating_sub(played)).sum();
        let driver = Driver::new(self.context, total).reporting("Playing");
        let mut evaluators = Evaluators::<G>::of_run(experts, searchers, self.context);
        let cells = played.iter().positions(|&played| played < goal).map(|index| experiment.cell(index));
        let drama_judge = experiment.drama_judge();
        let needs_solution = |cell: &Cell| cell.needs_solution() || drama_judge == Some(EvaluatorKind::Solver);
        for stretch in stretches_between_solves(cells, needs_solution) {
            // A solve may be long, so everything before it is received and can be saved.
            if needs_solution(&experiment.cell(stretch[0])) {
                receiver.before_pause()?;
            }
            let assignments = stretch.into_iter().map(|index| {
                let mut contest = Contest::of_cell(experiment, &experiment.cell(index), &mut evaluators)?;
                contest.engine = self.engine;
                contest.drama = drama_judge.map(|judge| evaluators.get(&contest.game, judge)).transpose()?;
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
fn stretches_between_solves(
    cells: impl Iterator<Item = Cell>,
    needs_solution: impl Fn(&Cell) -> bool,
) -> Vec<Vec<usize>> {
    let mut stretches: Vec<Vec<usize>> = Vec::new();
    let mut last_solved = None;
    for cell in cells {
        let index = cell.number.index();
        let rules = cell.variant.without_opening();
        let needs_solve = needs_solution(&cell) && last_solved.as_ref() != Some(&rules);
        match stretches.last_mut() {
            Some(stretch) if !needs_solve => stretch.push(index),
            _ => stretches.push(vec![index]),
        }
        if needs_solve {
            last_solved = Some(rules);
        }
    }
    stretches
}
