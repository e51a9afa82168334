//! How good the expert of each variant is.

use super::loss::{Loss, LossMeter};
use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver};
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, Seat, with_game_type};
use crate::policy::{EvaluatorKind, Evaluators, Experts, Player, SharedEvaluator};
use crate::stats::Estimate;

/// A game still going after this many turns counts as half a win.
const MAX_TURNS: u32 = 10_000;
/// The loss is measured in one decision for each game against an opponent, up to so many.
const MAX_DECISIONS: u64 = 2000;
/// The expert's own deeper search.
pub const DEEPER: &str = "expert:2";

/// One variant's expert against each opponent.
pub struct Strength {
    /// The first of its variant.
    pub cell: Cell,
    /// Unless the variant is not quick to solve.
    pub against_optimal: Option<Estimate>,
    pub against_careful: Option<Estimate>,
    pub against_deeper: Option<Estimate>,
    pub loss: Loss,
    /// Of all those games.
    pub unfinished: u64,
}

/// Trains the experts of an experiment's variants, and has each play the experiment's number of games in each seat.
pub fn train_and_measure(experiment: &Experiment, context: &Context) -> Result<Vec<Strength>> {
    let mut experts = Experts::default();
    experts.add(experiment.variants(), context)?;
    with_game_type!(experiment.kind, |G| measure_all::<G>(experiment, experts, context))
}

fn measure_all<G: Game>(experiment: &Experiment, experts: Experts, context: &Context) -> Result<Vec<Strength>> {
    let mut evaluators = Evaluators::<G>::with_experts(experts, context);
    let task = context.task("Measuring", experiment.variants().count() as u64);
    let mut strengths = Vec::new();
    for cell in experiment.first_cell_of_each_variant() {
        let game: G = cell.variant.game();
        let mut trial = Trial {
            luck: evaluators.best_if_quick(&game)?,
            game,
            evaluators: &mut evaluators,
            games: experiment.games,
            seed: experiment.seed,
            context,
            unfinished: 0,
        };
        let is_solved = trial.luck.kind() == EvaluatorKind::Solver;
        let expert = &trial.evaluators.get(&trial.game, EvaluatorKind::Expert)?;
        let meter = LossMeter { game: &trial.game, expert, yardstick: &trial.luck, seed: experiment.seed };
        strengths.push(Strength {
            cell,
            loss: meter.measure(experiment.games.saturating_mul(2).min(MAX_DECISIONS), context)?,
            against_optimal: if is_solved { trial.win_rate_against("optimal")? } else { None },
            against_careful: trial.win_rate_against("careful")?,
            against_deeper: trial.win_rate_against(DEEPER)?,
            unfinished: trial.unfinished,
        });
        task.advance(1);
    }
    Ok(strengths)
}

/// The games of one variant's expert.
struct Trial<'a, 'k, G: Game> {
    game: G,
    /// What gives the luck of each throw.
    luck: SharedEvaluator<G>,
    evaluators: &'a mut Evaluators<'k, G>,
    games: u64,
    seed: Seed,
    context: &'a Context,
    unfinished: u64,
}

impl<G: Game> Trial<'_, '_, G> {
    /// Over both seatings, with the luck taken out.
    fn win_rate_against(&mut self, name: &str) -> Result<Option<Estimate>> {
        let expert = Player::named(&self.game, "expert", self.evaluators)?;
        let opponent = Player::named(&self.game, name, self.evaluators)?;
        let assignment = |players| {
            let mut contest = Contest::between(&self.game, players, self.seed);
            contest.max_turns = MAX_TURNS;
            contest.luck = Some(self.luck.clone());
            Assignment::new(contest, 0..self.games)
        };
        let assignments = vec![assignment([expert.clone(), opponent.clone()]), assignment([opponent, expert])];
        let driver = Driver::new(self.context, 2 * self.games).reporting(format!("Playing against {name}"));
        let tallies = driver.tallies(assignments)?;
        self.unfinished += tallies.iter().map(|tally| tally.unfinished()).sum::<u64>();

        let as_first = tallies[0].luck_free.win_chance(Seat::First);
        let as_second = tallies[1].luck_free.win_chance(Seat::Second);
        Ok(as_first.zip(as_second).map(|(first, second)| first.mean_with(second).within_0_and_1()))
    }
}
