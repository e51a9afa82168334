//! Exact figures for any pair of chains or best play.

use serde::{Deserialize, Serialize};

use crate::chance::Seed;
use crate::engine::{Fixture, Tables};
use crate::error::{Error, Result};
use crate::experiment::Cell;
use crate::games::{Game, Seat, Variant};
use crate::policy::Method;
use crate::solve::pair::flow;
use crate::solve::{Graph, Solver, count_positions};
use crate::text::grouped;

/// How a pair of policies fares, with no limit of turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exact {
    /// By seat.
    pub wins: [f64; 2],
    pub never_ends: f64,
    /// The mean turns, moves and captures, unless play may never end.
    pub means: Option<[f64; 3]>,
}

/// A row of `puluc solve`.
#[derive(Clone, Copy, Debug)]
pub struct Solved {
    pub positions: u64,
    pub first_win_rate: f64,
    pub never_ends: Option<f64>,
    pub means: Option<[f64; 3]>,
    /// Of the solved table, if one was needed.
    pub error_bound: Option<f64>,
}

/// Works out cells one after another, and keeps what the cells of one variant share.
pub struct Examiner<'a, G: Game> {
    solver: &'a Solver,
    tables: Tables<'a, G>,
    counted: Option<(Variant, u64)>,
}

impl Exact {
    /// `--exact` covers variants of up to this many positions.
    pub const MAX_POSITIONS: u64 = 10_000_000;

    pub fn of<G: Game>(fixture: &Fixture<G>, solver: &Solver) -> Result<Self> {
        admit(&fixture.game, solver)?;
        flow::evaluate(fixture, &solver.progress)
    }
}

fn admit<G: Game>(game: &G, solver: &Solver) -> Result<f64> {
    // Two seats for each slot, and some edges for each throw; only one layer's are held at a time.
    solver.admit(game, 48.0 * game.throws().len() as f64, "--table-only (for best play on both sides), ")
}

/// Whether the table alone gives the cell's win rate. Where play may never end, it cannot tell wins from such games.
fn table_suffices<G: Game>(game: &G, cell: &Cell) -> bool {
    is_best_play(cell) && game.why_endless().is_none()
}

fn is_best_play(cell: &Cell) -> bool {
    cell.policies.iter().all(|name| name.method == Method::Optimal && name.noise.threshold().is_none())
}

fn refuse_searchers(cell: &Cell) -> Result<()> {
    cell.policies.iter().find(|name| name.searches()).map_or(Ok(()), |name| {
        Err(Error::invalid(
            format!("{name} is a searcher, which has no exact figures"),
            "play it with 'puluc run', or choose a chain or optimal",
        ))
    })
}

impl<'a, G: Game> Examiner<'a, G> {
    /// `_game` only names the kind of game.
    pub fn new(_game: &G, solver: &'a Solver) -> Self {
        Self { solver, tables: Tables::new(solver), counted: None }
    }

    /// Fails at once if [`Examiner::solve`] would not fit.
    pub fn check(&self, cell: &Cell, table_only: bool) -> Result<()> {
        refuse_searchers(cell)?;
        let game: G = cell.variant.game();
        if table_only && table_suffices(&game, cell) { self.solver.check(&game) } else { admit(&game, self.solver) }
            .map(drop)
    }

    pub fn solve(&mut self, cell: &Cell, table_only: bool) -> Result<Solved> {
        let fixture = Fixture::of(cell, Seed::default(), &mut self.tables)?;
        let game = &fixture.game;
        let table = cell
            .policies
            .iter()
            .any(|name| name.method == Method::Optimal)
            .then(|| self.tables.get(game))
            .transpose()?;
        let exact =
            (!(table_only && table_suffices(game, cell))).then(|| Exact::of(&fixture, self.solver)).transpose()?;
        let first_win_rate = match &table {
            Some(table) if is_best_play(cell) && exact.is_none_or(|exact| exact.never_ends == 0.0) => {
                table.win_chance(game.start())?
            }
            _ => exact.map_or(f64::NAN, |exact| exact.wins[Seat::First as usize]),
        };
        Ok(Solved {
            positions: table.as_ref().map_or_else(|| self.positions(game), |table| Ok(table.positions()))?,
            first_win_rate,
            never_ends: exact.map(|exact| exact.never_ends),
            means: exact.and_then(|exact| exact.means).filter(|_| !table_only),
            error_bound: table.map(|table| table.error_bound()),
        })
    }

    /// The figures for `--exact`, or an error that says why the cell has none.
    pub fn within_limit(&mut self, cell: &Cell) -> Result<Exact> {
        refuse_searchers(cell)?;
        let (game, limit) = (cell.variant.game::<G>(), Exact::MAX_POSITIONS);
        // A table has slots for positions that play never reaches, so one near the limit has to be counted.
        let slots = game.slot_count()?;
        if slots > 4.0 * limit as f64 || (slots > limit as f64 && self.positions(&game)? > limit) {
            let cause = format!("{} has more than the limit of {} positions", cell.variant, grouped(limit));
            return Err(Error::too_large(cause, "'puluc solve' takes larger variants"));
        }
        admit(&game, self.solver)?;
        Exact::of(&Fixture::of(cell, Seed::default(), &mut self.tables)?, self.solver)
    }

    fn positions(&mut self, game: &G) -> Result<u64> {
        let counted = match self.counted.take().filter(|(variant, _)| *variant == game.variant()) {
            Some(counted) => counted,
            None => (game.variant(), count_positions(&Graph::new(game, &game.index()), &self.solver.progress)?),
        };
        Ok(self.counted.insert(counted).1)
    }
}
