//! What `puluc solve` answers: the exact figures of each cell.

use crate::context::Context;
use crate::engine::{check_predictable, evaluate_cell};
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, Seat, with_game, with_game_type};
use crate::policy::{Evaluators, Experts, Noise, PolicyName};
use crate::solve::{Exact, Means, Purpose, Solution, check_size, count_positions};

/// `optimal` gets a warning if it does worse than best play by more than this, beyond the table's error.
const MAX_SHORTFALL: f64 = 1e-5;

/// How much to work out about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    WinChance,
    WithMeans,
}

/// A row of `puluc solve`.
#[derive(Clone, Debug)]
pub struct SolvedCell {
    pub cell: Cell,
    pub positions: u64,
    pub first_win_rate: f64,
    /// Unless the table alone was used.
    pub never_ends: Option<f64>,
    pub means: Option<Means>,
    /// Of the solved table, if one was needed.
    pub error_bound: Option<f64>,
}

/// Fails at once if [`solve_cells`] could not work out some cell.
pub fn check_cells(experiment: &Experiment, depth: Depth, context: &Context) -> Result<()> {
    // The largest variants come last, and an error should name the largest.
    for cell in experiment.cells().rev() {
        check_predictable(&cell)?;
        let purpose = if table_suffices(&cell, depth) { Purpose::BestPlay } else { Purpose::Pair };
        with_game!(&cell.variant, |game| check_size(&game, purpose, context))?;
    }
    Ok(())
}

/// Works out every cell.
pub fn solve_cells(experiment: &Experiment, depth: Depth, context: &Context) -> Result<Vec<SolvedCell>> {
    with_game_type!(experiment.kind, |G| solve_cells_of::<G>(experiment, depth, context))
}

fn solve_cells_of<G: Game>(experiment: &Experiment, depth: Depth, context: &Context) -> Result<Vec<SolvedCell>> {
    let mut experts = Experts::default();
    experts.add(experiment.variants_needing_experts(), context)?;
    let mut evaluators = Evaluators::<G>::with_experts(experts, context);
    let task = (experiment.cell_count() > 1).then(|| context.task("Cells", experiment.cell_count() as u64));
    let mut rows: Vec<SolvedCell> = Vec::new();
    for cell in experiment.cells() {
        let earlier = rows.last().filter(|row| row.cell.variant == cell.variant);
        rows.push(solve_cell(cell, depth, earlier.map(|row| row.positions), &mut evaluators, context)?);
        if let Some(task) = &task {
            task.advance(1);
        }
    }
    Ok(rows)
}

fn solve_cell<G: Game>(
    cell: Cell,
    depth: Depth,
    known_positions: Option<u64>,
    evaluators: &mut Evaluators<'_, G>,
    context: &Context,
) -> Result<SolvedCell> {
    let game: G = cell.variant.game();
    let solution = if cell.needs_solution() { Some(evaluators.solution(&game)?) } else { None };
    let exact = if table_suffices(&cell, depth) { None } else { Some(evaluate_cell(&cell, evaluators, context)?) };
    if let (Some(solution), Some(exact)) = (&solution, &exact) {
        warn_if_optimal_falls_short(&cell, solution, exact, context)?;
    }
    let always_ends = exact.is_none_or(|exact| exact.never_ends() == 0.0);
    // Where the table applies, its figure is the one with a proved bound.
    let first_win_rate = match &solution {
        Some(solution) if is_best_play(&cell) && always_ends => solution.win_chance(game.start())?,
        _ => exact.expect("only a table can stand in for the evaluation").win_chance(Seat::First),
    };
    let counted_by_solver = solution.as_ref().filter(|_| !cell.variant.has_opening());
    let positions = match known_positions.or(counted_by_solver.map(|solution| solution.positions())) {
        Some(positions) => positions,
        None => count_positions(&game, context)?,
    };
    Ok(SolvedCell {
        cell,
        positions,
        first_win_rate,
        never_ends: exact.map(|exact| exact.never_ends()),
        means: if depth == Depth::WithMeans { exact.and_then(|exact| exact.means()) } else { None },
        error_bound: solution.map(|solution| solution.error_bound()),
    })
}

/// `optimal` treats moves that are nearly as good as the best as equal. Over a very long game, what it gives away can
/// add up, and its figures are then not those of best play.
fn warn_if_optimal_falls_short<G: Game>(
    cell: &Cell,
    solution: &Solution<G>,
    exact: &Exact,
    context: &Context,
) -> Result<()> {
    let first_is_sure_of = solution.win_chance(cell.variant.game::<G>().start())?;
    for seat in Seat::BOTH.into_iter().filter(|&seat| is_optimal(&cell.policies[seat as usize])) {
        let sure_of = if seat == Seat::First { first_is_sure_of } else { 1.0 - first_is_sure_of };
        let gets = exact.win_chance(seat) + exact.never_ends() / 2.0;
        if sure_of - gets > MAX_SHORTFALL + solution.error_bound() {
            context.warn(&format!(
                "games last so long in {} that optimal, which treats nearly equal moves as equal, falls short of \
                 best play. As the {seat} player it gets {gets:.6} where best play is sure of {sure_of:.6}, counting \
                 an endless game as half a win. The means and the chance of never ending are those of optimal.",
                cell.variant
            ));
        }
    }
    Ok(())
}

fn is_best_play(cell: &Cell) -> bool {
    cell.policies.iter().all(is_optimal)
}

fn is_optimal(name: &PolicyName) -> bool {
    name.needs_solution() && name.noise == Noise::NONE
}

/// Whether the solved table alone answers. Where play may never end, it cannot tell wins from such games.
fn table_suffices(cell: &Cell, depth: Depth) -> bool {
    depth == Depth::WinChance && is_best_play(cell) && cell.variant.why_endless().is_none()
}
