//! The win chance of every position under best play.

mod cache;
mod edges;
mod graph;
mod index;
mod iteration;
pub mod pair;
mod reachable;
mod solution;
mod sweep;

pub use cache::Cache;
pub use graph::Graph;
pub use reachable::count_positions;
pub use solution::Solution;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::error::{Error, Result};
use crate::games::Game;
use crate::progress::Progress;
use crate::text::{bytes, grouped};

/// Solves a variant, in up to half of the memory that the process may use. Nothing is cached.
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
/// If the variant will not fit in memory.
pub fn solve<G: Game>(game: &G) -> Result<Solution<G>> {
    Solver::default().solve(game)
}

/// What a solve may use.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// In bytes. The default is half of what the process may use.
    pub memory: Option<u64>,
    pub cache: Option<Cache>,
    pub progress: Progress,
}

impl Solver {
    /// Two bounds and a place for every slot, and the order of the largest layer.
    const BYTES_A_SLOT: f64 = 16.0;
    /// Moves are stored up to this size. The rest are found again in each sweep.
    const MAX_STORED_MOVES: f64 = 1.5e9;

    pub fn memory(&self) -> f64 {
        self.memory.unwrap_or_else(|| usable_memory() / 2) as f64
    }

    /// The number of slots, unless at `bytes_a_slot` they will not fit. `instead` adds to the advice.
    pub fn admit<G: Game>(&self, game: &G, bytes_a_slot: f64, instead: &str) -> Result<f64> {
        let (slots, memory) = (game.slot_count()?, self.memory());
        let fits = slots * bytes_a_slot <= memory;
        if fits && slots < f64::from(edges::MAX_SLOTS) {
            return Ok(slots);
        }
        let count = if slots < 1e15 { grouped(slots as u64) } else { format!("about {slots:.1e}") };
        let limit = if fits {
            format!("the limit is {} positions", grouped(edges::MAX_SLOTS))
        } else {
            format!("the --memory limit is {}", bytes(memory))
        };
        let cause =
            format!("{} has {count} positions and needs {}, but {limit}", game.variant(), bytes(slots * bytes_a_slot));
        Err(Error::too_large(
            cause,
            format!("try {instead}fewer --pieces, a shorter --track or more --memory; 'puluc run' plays any size"),
        ))
    }

    /// Fails if the variant cannot be solved here.
    pub fn check<G: Game>(&self, game: &G) -> Result<f64> {
        self.admit(game, Self::BYTES_A_SLOT, "")
    }

    pub fn has_cached<G: Game>(&self, game: &G) -> bool {
        self.cache.as_ref().is_some_and(|cache| cache.path(&game.variant()).exists())
    }

    /// The table, from the cache if it is there.
    pub fn solve<G: Game>(&self, game: &G) -> Result<Solution<G>> {
        let slots = self.check(game)?;
        let cached = self.cache.as_ref().and_then(|cache| cache.load(&game.variant(), slots as usize, &self.progress));
        let index = game.index();
        let table = match cached {
            Some(table) => table,
            None => {
                let spare = (self.memory() - slots * Self::BYTES_A_SLOT).min(Self::MAX_STORED_MOVES);
                let mut graph = Graph::new(game, &index);
                let spare = (spare as usize).saturating_sub(graph.list_edges(spare as usize / 4, &self.progress)?);
                // Inside the pool, the many small steps of a sweep need not wake another thread.
                let (payoffs, error_bound) = rayon::scope(|_| iteration::solve(&graph, spare, &self.progress))?;
                let positions = count_positions(&graph, &self.progress)?;
                let table = solution::Table { payoffs, error_bound, positions };
                self.cache.iter().for_each(|cache| cache.store(&game.variant(), &table, &self.progress));
                table
            }
        };
        if table.error_bound > 1e-6 {
            let (variant, bound) = (game.variant(), table.error_bound);
            self.progress.warn(&format!(
                "play can last so long in {variant} that some win chances are known only to within {bound:.1e}"
            ));
        }
        Ok(Solution::new(game.clone(), index, table))
    }
}

/// The least of the machine's memory, the control group's limit and the limit on address space.
fn usable_memory() -> u64 {
    static USABLE: std::sync::OnceLock<u64> = std::sync::OnceLock::new();
    *USABLE.get_or_init(|| {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()))
                .ok();
        let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
        let groups = read("/proc/self/cgroup");
        let group = std::path::Path::new(groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or_default());
        let nested = group
            .ancestors()
            .filter_map(|group| read(&format!("/sys/fs/cgroup{}/memory.max", group.display())).trim().parse().ok());
        let limits = read("/proc/self/limits");
        let address_space = limits
            .lines()
            .find_map(|line| line.strip_prefix("Max address space")?.split_whitespace().next()?.parse().ok());
        let known = nested
            .chain(address_space)
            .chain(system.as_ref().and_then(System::cgroup_limits).map(|limits| limits.total_memory));
        known
            .chain(system.map(|system| system.total_memory()))
            .filter(|&limit| limit > 0)
            .min()
            .unwrap_or(4_000_000_000)
    })
}
