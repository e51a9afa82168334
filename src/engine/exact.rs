//! Exact figures beside the cells of a run.

use std::cell::LazyCell;

use itertools::Itertools;

use super::{Played, Shard};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::Cell;
use crate::games::{Game, with_game_type};
use crate::policy::{Evaluators, Player, PolicyName};
use crate::solve::{Exact, Purpose, check_size, evaluate_pair};
use crate::text::{counted, grouped};

/// If the experiment asks for them, gives exact figures to each cell that lacks them and is small enough, and warns
/// of the rest. `after_cell` hears of each cell that gains them. A shard leaves all this to the merge.
pub fn add_exact_figures(
    played: &mut Played,
    context: &Context,
    mut after_cell: impl FnMut(&Played, usize) -> Result<()>,
) -> Result<()> {
    if !played.experiment.extras.exact || played.shard != Shard::WHOLE {
        return Ok(());
    }
    let refusals = with_game_type!(played.experiment.kind, |G| add_to_cells::<G>(played, context, &mut after_cell))?;
    if let Some(first) = refusals.first() {
        context.warn(&format!(
            "the exact figures are left empty in {} of {}. In the first, {first}.",
            grouped(refusals.len() as u64),
            counted(played.exact.len(), "cell")
        ));
    }
    Ok(())
}

/// Returns why each cell that is left without exact figures has none.
fn add_to_cells<G: Game>(
    played: &mut Played,
    context: &Context,
    after_cell: &mut dyn FnMut(&Played, usize) -> Result<()>,
) -> Result<Vec<String>> {
    let lacking = played.exact.iter().positions(Option::is_none).collect_vec();
    let task = context.task("Exact figures", lacking.len() as u64);
    let mut evaluators = played.evaluators::<G>(context);
    let mut refusals = Vec::new();
    let experiment = played.experiment.clone();
    for (variant, indices) in &lacking.into_iter().chunk_by(|&index| experiment.cell(index).variant) {
        // This may mean counting positions, so it is done at most once for all the cells of a variant.
        let size_check = LazyCell::new(|| check_size(&variant.game::<G>(), Purpose::PairBesideRun, context));
        for index in indices {
            let cell = experiment.cell(index);
            let figures = check_predictable(&cell).and_then(|()| match &*size_check {
                Ok(()) => evaluate_cell(&cell, &mut evaluators, context),
                Err(error) => context.check_cancelled().and(Err(Error::too_large(error.cause(), "simulate it"))),
            });
            match figures {
                Ok(exact) => {
                    played.exact[index] = Some(exact);
                    after_cell(played, index)?;
                }
                Err(Error::TooLarge { cause, .. } | Error::Invalid { cause, .. }) => refusals.push(cause),
                Err(error) => return Err(error),
            }
            task.advance(1);
        }
    }
    Ok(refusals)
}

pub fn evaluate_cell<G: Game>(cell: &Cell, evaluators: &mut Evaluators<'_, G>, context: &Context) -> Result<Exact> {
    let game: G = cell.variant.game();
    let first = Player::prepare(&game, &cell.policies[0], evaluators)?;
    let second = Player::prepare(&game, &cell.policies[1], evaluators)?;
    evaluate_pair(&game, [&first, &second], context)
}

pub fn check_predictable(cell: &Cell) -> Result<()> {
    cell.policies.iter().try_for_each(PolicyName::check_predictable)
}
