//! How good the expert of each variant is.

use super::loss::LossMeter;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver};
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, Seat, with_game_type};
use crate::policy::{EvaluatorKind, Evaluators, Experts, Player};
use crate::stats::Estimate;

/// A game still going after this many turns counts as half a win.
const MAX_TURNS: u32 = 10_000;
/// The loss is measured in one decision for each game against an opponent, up to so many.
const MAX_DECISIONS: u64 = 2000;
/// The expert's own deeper search.
pub const DEEPER: &str = "expert:2";

/// One variant's expert against each opponent. Its win rates are over both seatings, with the luck taken out.
pub struct Strength {
    /// The first of its variant.
    pub cell: Cell,
    /// Unless the variant is not quick to solve.
    pub against_optimal: Option<Estimate>,
    pub against_careful: Option<Estimate>,
    pub against_deeper: Option<Estimate>,
    pub loss_a_decision: Option<Estimate>,
    /// The solver, or else the expert's rollouts.
    pub loss_against: EvaluatorKind,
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
        strengths.push(measure(experiment, cell, &mut evaluators, context)?);
        task.advance(1);
    }
    Ok(strengths)
}

fn measure<G: Game>(
    experiment: &Experiment,
    cell: Cell,
    evaluators: &mut Evaluators<'_, G>,
    context: &Context,
) -> Result<Strength> {
    let Experiment { games, seed, .. } = *experiment;
    let game: &G = &cell.variant.game();
    let yardstick = &evaluators.best_if_quick(game)?;
    let meter = LossMeter { game, expert: &evaluators.get(game, EvaluatorKind::Expert)?, yardstick, seed };
    let loss_a_decision = meter.measure(games.saturating_mul(2).min(MAX_DECISIONS), context)?;

    let mut unfinished = 0;
    let mut win_rate_against = |name: &str| -> Result<Option<Estimate>> {
        let expert = Player::named(game, "expert", evaluators)?;
        let opponent = Player::named(game, name, evaluators)?;
        let assignment = |players| {
            let mut contest = Contest::between(game, players, seed);
            contest.max_turns = MAX_TURNS;
            contest.luck = Some(yardstick.clone());
            Assignment::new(contest, 0..games)
        };
        let assignments = vec![assignment([expert.clone(), opponent.clone()]), assignment([opponent, expert])];
        let driver = Driver::new(context, 2 * games).reporting(format!("Playing against {name}"));
        let tallies = driver.tallies(assignments)?;
        unfinished += tallies[0].unfinished() + tallies[1].unfinished();

        let as_first = tallies[0].luck_free.win_chance(Seat::First);
        let as_second = tallies[1].luck_free.win_chance(Seat::Second);
        Ok(as_first.zip(as_second).map(|(first, second)| first.mean_with(second).within_0_and_1()))
    };
    Ok(Strength {
        cell,
        against_optimal: if yardstick.kind() == EvaluatorKind::Solver { win_rate_against("optimal")? } else { None },
        against_careful: win_rate_against("careful")?,
        against_deeper: win_rate_against(DEEPER)?,
        loss_a_decision,
        loss_against: yardstick.kind(),
        unfinished,
    })
}
