//! Exact figures: the win chance of every position under best play, and how any pair of policies fares.

mod bounds;
mod cache;
mod decay;
mod direct;
mod edges;
mod elimination;
mod finish;
mod graph;
mod index;
mod iteration;
mod pace;
mod pair;
mod reachable;
mod size;
mod solution;
mod sweep;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub use cache::holds as is_cached;
pub use finish::Finishes;
#[cfg(any(test, feature = "cli"))]
pub use index::Index;
pub use index::Solvable;
#[cfg(feature = "cli")]
pub use pair::evaluate_with_visits;
pub use pair::{Exact, Foreseen, Means, Predictable, evaluate_pair};
pub use reachable::count_positions;
#[cfg(feature = "cli")]
pub use size::is_too_large_beside_run;
pub use size::{Purpose, check_size};
pub use solution::{RankedMove, Solution, TIE};
pub use sweep::has_very_rare_throw;

use self::graph::Graph;
use self::iteration::USUAL_ERROR_BOUND;
use self::solution::SolvedTable;
use crate::context::Context;
use crate::error::Result;
use crate::games::Game;

/// Moves are stored up to this many bytes. The rest are found again in each sweep.
const MAX_STORED_MOVES: f64 = 1.5e9;

/// Solves a variant, in up to half of the memory that the process may use. Nothing is cached. The solution is the
/// same for any handicap or start.
///
/// ```
/// use puluc::puluc::PulucOptions;
/// use puluc::{Game, Pieces, Puluc};
///
/// let mut options = PulucOptions::default();
/// options.pieces = Pieces(2);
/// let game = Puluc::new(options)?;
/// let solution = puluc::solve(&game)?;
/// assert!(solution.error_bound() < 1e-7);
/// assert!(solution.win_chance(game.position("0x2 | 0")?)? > 0.5);
/// # Ok::<(), puluc::Error>(())
/// ```
///
/// # Errors
///
/// If the variant will not fit in memory, or its games last too long for the win chances to be found.
pub fn solve<G: Game>(game: &G) -> Result<Solution<G>> {
    solve_with(game, &Context::new())
}

/// As [`solve()`], with the threads, memory, cache and listener of a context.
///
/// # Errors
///
/// If the variant will not fit in memory, its games last too long for the win chances to be found, or the context
/// is cancelled.
pub fn solve_with<G: Game>(game: &G, context: &Context) -> Result<Solution<G>> {
    context.check_cancelled()?;
    let game = &game.without_opening();
    check_size(game, Purpose::BestPlay, context)?;
    let index = game.index();
    let table = match cache::load(&game.variant(), game.slot_count()? as usize, context) {
        Some(table) => table,
        None => {
            let table = context.on_threads(|| solve_afresh(Graph::new(game, &index), context))?;
            cache::store(&game.variant(), &table, context);
            table
        }
    };
    if table.error_bound > USUAL_ERROR_BOUND {
        context.warn(&format!(
            "play can last so long in {} that some win chances are known only to within {:.1e}",
            game.variant(),
            table.error_bound
        ));
    }
    Ok(Solution::new(game.clone(), index, table))
}

fn solve_afresh<G: Game>(mut graph: Graph<'_, G>, context: &Context) -> Result<SolvedTable> {
    // This also refuses a variant that was let in for its cached table, if that table has proved unfit.
    let spare = size::memory_left(graph.game, size::BYTES_A_SLOT_TO_SOLVE, context)?.min(MAX_STORED_MOVES) as usize;
    // A list of every move saves time in small variants. Most of the room is left for the moves of the layer in hand.
    let bytes_listed = graph.list_edges(spare / 4, context)?;
    // Inside the pool, the many small steps of a sweep need not wake another thread.
    let (payoffs, error_bound) =
        rayon::scope(|_| iteration::solve(&graph, spare.saturating_sub(bytes_listed), context))?;
    let positions = reachable::count_in(&graph, context)?;
    Ok(SolvedTable { payoffs, error_bound, positions })
}
