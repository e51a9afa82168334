//! The built-in policies, ready to play.

use std::sync::Arc;

use super::{Chain, Method, Noise, Policy, PolicyName, UserChains, expectimax, mcts};
use crate::chance::Stream;
use crate::error::Result;
use crate::games::{Game, Move, Moves, Play, State, plays};
use crate::solve::{Solution, solve};

/// Searched values this close are equal.
const TIE: f64 = 1e-12;

/// A built-in policy: a chain of preference words, a searcher or best play, with or without noise.
#[derive(Clone, Debug)]
pub struct Player<G: Game> {
    spelling: String,
    judge: Judge<G>,
    /// The whole policy if there is no judge; otherwise its noise, and the words that settle its ties.
    chain: Chain<G>,
}

#[derive(Clone, Debug)]
enum Judge<G: Game> {
    None,
    Table(Arc<Solution<G>>),
    Expectimax { depth: u8 },
    Mcts { playouts: u32, rollout: Chain<G> },
}

impl<G: Game> Player<G> {
    /// The policy that `name` stands for on the command line, such as `careful`, `score+front@0.1` or
    /// `expectimax:2`. For `optimal` this solves the game, and the player suits no other variant.
    ///
    /// # Errors
    ///
    /// If the name cannot be read, or `optimal` is asked of a variant that is too large to solve.
    pub fn new(game: &G, name: &str) -> Result<Self> {
        Self::prepare(&PolicyName::parse(game.variant().kind(), name, &UserChains::new())?, || {
            solve(game).map(Arc::new)
        })
    }

    /// `table` is called only for `optimal`.
    pub(crate) fn prepare(name: &PolicyName, table: impl FnOnce() -> Result<Arc<Solution<G>>>) -> Result<Self> {
        let (judge, chain) = match name.method {
            Method::Chain(ref spelling) => (Judge::None, Chain::parse(spelling)?),
            Method::Optimal => (Judge::Table(table()?), Chain::finisher()),
            Method::Expectimax { depth } => (Judge::Expectimax { depth }, Chain::finisher()),
            Method::Mcts { playouts } => (Judge::Mcts { playouts, rollout: Chain::careful() }, Chain::finisher()),
        };
        Ok(Self { spelling: name.spelling(), judge, chain: Chain { noise: name.noise, ..chain } })
    }

    pub(crate) fn from_chain(chain: Chain<G>) -> Self {
        Self { spelling: chain.to_string(), judge: Judge::None, chain }
    }

    pub(crate) fn as_chain(&self) -> Option<&Chain<G>> {
        matches!(self.judge, Judge::None).then_some(&self.chain)
    }

    pub(crate) fn searches(&self) -> bool {
        matches!(self.judge, Judge::Expectimax { .. } | Judge::Mcts { .. })
    }

    pub(crate) fn noise(&self) -> Noise {
        self.chain.noise
    }

    /// The moves among which a chain or best play picks when its noise does not strike.
    #[inline(always)]
    pub(crate) fn favourites(&self, game: &G, state: &State<G>) -> Moves {
        let moves = match &self.judge {
            Judge::Table(solution) if state.moves().len() > 1 => solution.best_moves(state),
            _ => state.moves(),
        };
        self.chain.narrow(game, state, moves)
    }

    /// The moves that begin the plays which `weigh` values most.
    fn searched(game: &G, state: &State<G>, weigh: impl FnOnce(&[State<G>]) -> Vec<f64>) -> Moves {
        let (plays, ends): (Vec<Play>, Vec<State<G>>) = plays(game, state).into_iter().unzip();
        let values = if ends.len() > 1 { weigh(&ends) } else { vec![0.0] };
        let best = values.iter().fold(f64::NEG_INFINITY, |best, value| value.max(best));
        let openings: Vec<Move> =
            plays.iter().zip(values).filter(|(_, value)| *value >= best - TIE).map(|(play, _)| play[0]).collect();
        state.moves().by_rank(|rank| openings.contains(&state.moves().at_rank(rank)))
    }
}

impl<G: Game> Policy<G> for Player<G> {
    #[inline(always)]
    fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        self.chain.choose_from(
            game,
            state,
            stream,
            #[inline(always)]
            |stream| match &self.judge {
                _ if state.moves().len() == 1 => state.moves(),
                Judge::None => state.moves(),
                Judge::Table(solution) => solution.best_moves(state),
                Judge::Expectimax { depth } => {
                    Self::searched(game, state, |ends| expectimax::weigh(game, state.seat(), ends, *depth))
                }
                Judge::Mcts { playouts, rollout } => {
                    let search = mcts::Search { game, rollout, key: stream.branch() };
                    Self::searched(game, state, |ends| search.weigh(state.seat(), ends, *playouts))
                }
            },
        )
    }

    fn name(&self) -> String {
        self.spelling.clone()
    }
}
