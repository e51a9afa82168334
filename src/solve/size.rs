//! Whether a variant is small enough to solve.

use super::{cache, count_positions, edges};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::Game;
use crate::text::{bytes, grouped};

/// A solved table holds one payoff for each slot.
const BYTES_A_SLOT_TO_LOAD: f64 = 4.0;
/// Solving takes two bounds and a place for each slot, and the order of the largest layer.
pub(super) const BYTES_A_SLOT_TO_SOLVE: f64 = 16.0;
/// Evaluating a pair takes two seats for each slot, and some edges for each throw in one layer at a time.
const BYTES_A_THROW_TO_EVALUATE: f64 = 48.0;

/// What exact figures are wanted for. Work that nobody asked for by name has a limit on its size, so that it
/// never takes long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The table of best play, asked for.
    BestPlay,
    /// The table of best play, as an extra to a replay or to the claims.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    BestPlayIfQuick,
    /// The figures of a pair of policies, asked for.
    Pair,
    /// The figures of a pair, beside each cell of a run.
    PairBesideRun,
    /// The figures of a pair, in place of a simulation that would do.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    PairIfQuick,
}

const MAX_SLOTS_FOR_QUICK_TABLE: u64 = 10_000_000;
const MAX_SLOTS_FOR_QUICK_PAIR: u64 = 500_000;
const MAX_POSITIONS_BESIDE_RUN: u64 = 10_000_000;
/// A table has fewer than this many slots for each position that play can reach.
const MAX_SLOTS_A_POSITION: f64 = 4.0;

/// Fails with [`Error::TooLarge`] unless the variant is small enough for the purpose. A table that is in the cache
/// need only fit in memory.
pub fn check_size<G: Game>(game: &G, purpose: Purpose, context: &Context) -> Result<()> {
    let slots = game.slot_count()?;
    let wants_table = matches!(purpose, Purpose::BestPlay | Purpose::BestPlayIfQuick);
    if wants_table && cache::holds(&game.variant(), context) {
        return memory_left(game, BYTES_A_SLOT_TO_LOAD, context).map(drop);
    }
    let over = |limit: u64, counted: &str| format!("more than the limit of {} {counted}", grouped(limit));
    let slots_over = |limit: u64| (slots > limit as f64).then(|| over(limit, "table slots"));
    let excess = match purpose {
        Purpose::BestPlay | Purpose::Pair => None,
        _ if game.has_many_plays() => Some("so many plays that it takes minutes to solve".to_owned()),
        Purpose::BestPlayIfQuick => slots_over(MAX_SLOTS_FOR_QUICK_TABLE),
        Purpose::PairIfQuick => slots_over(MAX_SLOTS_FOR_QUICK_PAIR),
        Purpose::PairBesideRun => {
            has_too_many_positions(game, context)?.then(|| over(MAX_POSITIONS_BESIDE_RUN, "positions"))
        }
    };
    if let Some(excess) = excess {
        let cause = format!("{} has {excess}", game.variant());
        return Err(Error::too_large(cause, "solve it by itself, which has no such limit"));
    }
    let bytes_a_slot =
        if wants_table { BYTES_A_SLOT_TO_SOLVE } else { BYTES_A_THROW_TO_EVALUATE * game.throws().len() as f64 };
    memory_left(game, bytes_a_slot, context).map(drop)
}

/// Some slots hold positions that play never reaches, so a variant near the limit has to be counted.
fn has_too_many_positions<G: Game>(game: &G, context: &Context) -> Result<bool> {
    if game.slot_count()? <= MAX_POSITIONS_BESIDE_RUN as f64 {
        Ok(false)
    } else if is_too_large_beside_run(game) {
        Ok(true)
    } else {
        Ok(count_positions(game, context)? > MAX_POSITIONS_BESIDE_RUN)
    }
}

/// Whether [`Purpose::PairBesideRun`] will be refused, as far as that can be told without counting positions.
pub fn is_too_large_beside_run<G: Game>(game: &G) -> bool {
    !game.is_quicker_than(MAX_SLOTS_A_POSITION * MAX_POSITIONS_BESIDE_RUN as f64)
}

/// The bytes that are left beside a table, unless it does not fit.
pub(super) fn memory_left<G: Game>(game: &G, bytes_a_slot: f64, context: &Context) -> Result<f64> {
    let slots = game.slot_count()?;
    let needed = slots * bytes_a_slot;
    let memory = context.memory() as f64;
    let (limit, fix) = if slots >= f64::from(edges::MAX_SLOTS) {
        (format!("the limit is {} slots", grouped(edges::MAX_SLOTS)), "try fewer `pieces` or a shorter `track`")
    } else if needed > memory {
        (format!("the `memory` limit is {}", bytes(memory)), "try fewer `pieces`, a shorter `track` or more `memory`")
    } else {
        return Ok(memory - needed);
    };
    let count = if slots < 1e15 { grouped(slots as u64) } else { format!("about {slots:.1e}") };
    Err(Error::too_large(
        format!("{} takes a table of {count} slots and needs {}, but {limit}", game.variant(), bytes(needed)),
        fix,
    ))
}
