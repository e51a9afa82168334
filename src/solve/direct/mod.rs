//! Best play in a layer where sweeps are too slow, by policy iteration.
//!
//! Both sides' choices are fixed, the chain that results is solved by elimination, and the choices are improved, until
//! none can be. Nothing rests on that having gone well: a bound is raised only to a value that has passed the proof in
//! `layer_game.rs`.

mod fixed;
mod layer_game;
mod strategies;
#[cfg(test)]
mod tests;

use self::fixed::Fixed;
use self::layer_game::{LayerGame, Role};
use self::strategies::Strategies;
use super::bounds::{Bounds, widest_gap};
use super::sweep::Sweeper;
use crate::context::Context;
use crate::error::Result;

/// A layer with more positions times throws is not attempted.
const MAX_THROWS: usize = 500_000;
/// The links that may be handled in one layer, and in one elimination. The first is some seconds of work.
const MAX_WORK: u64 = 1_000_000_000;
const MAX_WORK_A_ROUND: u64 = MAX_WORK / 16;
/// The rest of a round, counted as links for each throw of each node.
const WORK_A_THROW: u64 = 40;

/// Improving both sides at once is quicker, but may go round in circles. After this many rounds, the hero waits until
/// the enemy has found the best reply.
const HASTY_ROUNDS: usize = 12;
const MAX_ROUNDS: usize = 400;

/// Raises the bounds of the sweeper's layer until their widest gap is at most `goal`, or as far as the limits on work
/// allow. Returns that gap.
pub fn raise_bounds(sweeper: &Sweeper<'_>, bounds: &mut [Bounds], goal: i64) -> Result<i64> {
    let range = sweeper.range.clone();
    if range.len() <= MAX_THROWS / sweeper.throws.len() {
        let game = LayerGame::new(&sweeper.all_edges(), sweeper.throws, range.start, bounds);
        PolicyIteration {
            game: &game,
            layer: &mut bounds[range.clone()],
            goal,
            work_left: MAX_WORK,
            context: sweeper.context,
        }
        .run()?;
    }
    Ok(widest_gap(&bounds[range]))
}

struct PolicyIteration<'a> {
    game: &'a LayerGame,
    layer: &'a mut [Bounds],
    goal: i64,
    work_left: u64,
    context: &'a Context,
}

impl PolicyIteration<'_> {
    fn run(&mut self) -> Result<()> {
        let middles = self.layer.iter().flat_map(|bounds| [bounds.payoff(), -bounds.payoff()]);
        let mut strategies = Strategies::new(self.game, &middles.map(Fixed::from_payoff).collect::<Vec<_>>());
        self.improve(&mut strategies)?;

        // A gap that is left may be due to endless play. If the enemy can give that up for an even game, whose bound
        // is a little below even, only a payoff that is lower still can be proved.
        let below_even = i32::try_from(-self.goal).unwrap_or(0);
        for payoff in [0, below_even] {
            if self.is_done() {
                break;
            }
            let hopeful = self.layer.iter().flat_map(|bounds| [-bounds.enemy >= payoff, -bounds.own >= payoff]);
            if strategies.offer(payoff, hopeful.collect()) {
                self.improve(&mut strategies)?;
            }
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.work_left == 0 || widest_gap(self.layer) <= self.goal
    }

    /// Improves the strategies for as long as that is possible and needed, and keeps each bound proved on the way.
    fn improve(&mut self, strategies: &mut Strategies<'_>) -> Result<()> {
        for round in 0..MAX_ROUNDS {
            let Some(values) = self.evaluate(strategies)? else { break };
            if let Some(proved) = self.game.proved_bounds(&values) {
                for (bounds, proved) in self.layer.iter_mut().zip(proved) {
                    *bounds = bounds.raised_to(proved);
                }
            }
            if self.is_done() {
                break;
            }
            let mut changed = strategies.improve(Role::Enemy, &values);
            if !changed || round < HASTY_ROUNDS {
                changed |= strategies.improve(Role::Hero, &values);
            }
            if !changed && !strategies.withdraw_unfounded_offers(values) {
                break;
            }
        }
        Ok(())
    }

    /// What each node is worth to the hero under these strategies, unless that is too much work.
    fn evaluate(&mut self, strategies: &Strategies<'_>) -> Result<Option<Vec<Fixed>>> {
        let (chain, rewards) = strategies.chain();
        let Some(eliminated) = chain.eliminate(self.work_left.min(MAX_WORK_A_ROUND), self.context)? else {
            self.work_left = 0;
            return Ok(None);
        };
        let throws = (self.game.node_count() * self.game.odds.len()) as u64;
        self.work_left = self.work_left.saturating_sub(eliminated.work + throws * WORK_A_THROW);
        Ok(Some(eliminated.values(rewards)))
    }
}
