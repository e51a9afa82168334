//! The time that solving takes, judged by the same rules with fewer pieces.

use std::time::Duration;

use itertools::Itertools;

use super::{sum_by_sample, timed};
use crate::context::Context;
use crate::engine::{Played, Shard};
use crate::error::Result;
use crate::experiment::Cell;
use crate::games::{Game, Variant};
use crate::policy::{EvaluatorKind, Player, exact};
use crate::solve::{is_cached, is_too_large_beside_run, solve_with};

const MAX_SAMPLED: usize = 4;
/// The slots that a second of probing can be expected to solve.
const SLOTS_A_SECOND: f64 = 250_000.0;
/// Time grows a little faster than the table, which falls out of the processor's cache and needs more sweeps.
const GROWTH: f64 = 1.15;

pub fn seconds<G: Game>(played: &Played, budget: Duration, context: &Context) -> Result<f64> {
    let experiment = &played.experiment;
    let is_unplayed = |cell: &Cell| played.tallies[cell.number.index()].games() < played.goal();
    let solver_judges = experiment.drama_judge() == Some(EvaluatorKind::Solver);
    let waiting = experiment.cells().filter(|cell| (cell.needs_solution() || solver_judges) && is_unplayed(cell));
    let unsolved = waiting
        .map(|cell| cell.variant.without_opening())
        .dedup()
        .filter(|variant| !is_cached(variant, context))
        .collect_vec();
    let tables = seconds_for_all::<G>(unsolved, budget, context, |game, trial| solve_with(game, trial).map(drop))?;

    let mut unevaluated = Vec::new();
    if experiment.extras.exact && played.shard == Shard::WHOLE {
        let lacking = experiment.cells().filter(|cell| played.exact[cell.number.index()].is_none());
        unevaluated = lacking
            .filter(|cell| cell.policies.iter().all(|name| name.check_predictable().is_ok()))
            .map(|cell| cell.variant.without_opening())
            .filter(|variant| !is_too_large_beside_run(&variant.game::<G>()))
            .collect();
    }
    let pairs = seconds_for_all::<G>(unevaluated, budget, context, |game, trial| {
        let careful = Player::new(game, "careful")?;
        let random = Player::new(game, "random")?;
        exact(game, &careful, &random, trial).map(drop)
    })?;
    Ok(tables + pairs)
}

/// The seconds that `work` takes for all these variants. A few large ones take nearly all of it, so the size of each
/// is counted, and only the time for a unit of size is sampled.
fn seconds_for_all<G: Game>(
    variants: Vec<Variant>,
    budget: Duration,
    context: &Context,
    work: impl Fn(&G, &Context) -> Result<()>,
) -> Result<f64> {
    let mut total_size = 0.0;
    for (repeats, variant) in variants.iter().dedup_with_count() {
        total_size += repeats as f64 * size(&variant.game::<G>())?;
    }
    let sum_of_rates = sum_by_sample(&variants, MAX_SAMPLED, budget, |variant, budget| {
        let game: G = with_fewer_pieces::<G>(variant, SLOTS_A_SECOND * budget.as_secs_f64())?;
        let (seconds, _) = timed(budget, context, |trial| work(&game, trial))?;
        Ok(seconds / size(&game)?)
    })?;
    Ok(total_size * sum_of_rates / variants.len().max(1) as f64)
}

/// A number that the time to solve is in proportion to.
fn size<G: Game>(game: &G) -> Result<f64> {
    Ok(game.slot_count()?.powf(GROWTH))
}

/// The variant with as many of its pieces as keep it within so many slots, and at least one.
fn with_fewer_pieces<G: Game>(variant: &Variant, max_slots: f64) -> Result<G> {
    let mut game: G = variant.game();
    while game.pieces().0 > 1 && game.slot_count()? > max_slots {
        game = variant.clone().with("pieces", &(game.pieces().0 - 1).to_string())?.game();
    }
    Ok(game)
}
