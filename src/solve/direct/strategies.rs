//! A way to play every throw of a layer, for both sides, and how to improve on it.
//!
//! The values here are only candidates for [`LayerGame::proved_bounds`]. Two changes to the game make them pass:
//!
//! - With each throw, a tiny chance leaks away to an outcome worse than a loss. Every value then rises a little on
//!   average in the real game, by more than rounding can hide.
//! - That would make endless play a loss, so in some nodes the hero may settle for the worth of endless play instead of
//!   playing on. The offer is withdrawn wherever the moves do not bear it out.
//!
//! Where an enemy who is ahead could stall for ever, no offer stands and the leak makes stalling look like a win. The
//! values are then too low, and the bounds stay wide.

use super::fixed::Fixed;
use super::layer_game::{Drift, LayerGame, Role, Way};
use crate::solve::elimination::{Chance, MarkovChain};

/// About 1e-30. It lowers the bounds noticeably only if a game can be made to last 1e22 throws.
const LEAK: Fixed = Fixed::halved(100);
/// A smaller gain may be mere rounding. Over all the throws of a node, such gains add up to less than the leak takes.
const MIN_GAIN: Fixed = Fixed::halved(109);

/// Whether the hero may settle in a node, and does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
    None,
    Declined,
    Taken,
}

pub struct Strategies<'a> {
    game: &'a LayerGame,
    /// By node, and then by throw.
    chosen: Vec<Vec<Way>>,
    offers: Vec<Offer>,
    /// What the hero gets by settling.
    settlement: Fixed,
}

impl<'a> Strategies<'a> {
    /// Both sides play as if `values` were right.
    pub fn new(game: &'a LayerGame, values: &[Fixed]) -> Self {
        let best_ways = |node| (0..game.odds.len()).map(|throw| game.best_way(node, throw, values)).collect();
        let chosen = (0..game.node_count()).map(best_ways).collect();
        Self { game, chosen, offers: vec![Offer::None; game.node_count()], settlement: Fixed::ZERO }
    }

    /// The chain that play follows, and what each node gains at once by the ways that leave it.
    pub fn chain(&self) -> (MarkovChain<Fixed>, Vec<Fixed>) {
        let mut chain = MarkovChain::new(self.chosen.len());
        let mut rewards = vec![Fixed::ZERO; self.chosen.len()];
        for (node, ways) in self.chosen.iter().enumerate() {
            if self.offers[node] == Offer::Taken {
                chain.add_exit(node, Fixed::ONE);
                rewards[node] = self.settlement;
                continue;
            }
            chain.add_exit(node, LEAK);
            for (&way, &odds) in ways.iter().zip(&self.game.odds) {
                match way {
                    Way::Node(next) => chain.add_step(node, next, odds),
                    Way::Out(payoff) => {
                        chain.add_exit(node, odds);
                        rewards[node] = rewards[node] + odds * Fixed::from_payoff(payoff);
                    }
                }
            }
        }
        (chain, rewards)
    }

    /// Changes one side's choices to the best under `values`. Returns whether any changed.
    pub fn improve(&mut self, side: Role, values: &[Fixed]) -> bool {
        let mut changed = side == Role::Hero && self.weigh_offers(values);
        for node in (0..self.chosen.len()).filter(|&node| Role::of(node) == side) {
            for (throw, chosen) in self.chosen[node].iter_mut().enumerate() {
                let best = self.game.best_way(node, throw, values);
                let old_value = chosen.value(values);
                let new_value = best.value(values);
                let gain = new_value.max(old_value) - new_value.min(old_value);
                if self.game.odds[throw] * gain > MIN_GAIN {
                    *chosen = best;
                    changed = true;
                }
            }
        }
        changed
    }

    /// Has the hero settle where playing on is worth less. Returns whether anything changed.
    fn weigh_offers(&mut self, values: &[Fixed]) -> bool {
        let mut changed = false;
        for (node, offer) in self.offers.iter_mut().enumerate() {
            if *offer == Offer::Declined && values[node] < self.settlement {
                *offer = Offer::Taken;
                changed = true;
            } else if *offer == Offer::Taken {
                let Drift { rise, fall } = self.game.drift(node, values);
                if rise > fall + LEAK {
                    *offer = Offer::Declined;
                    changed = true;
                }
            }
        }
        changed
    }

    /// Lets the hero settle for `payoff` in those of the `hopeful` nodes among which play can stay for ever. Returns
    /// whether there are any.
    pub fn offer(&mut self, payoff: i32, mut hopeful: Vec<bool>) -> bool {
        let mut changed = true;
        while changed {
            changed = false;
            for node in 0..hopeful.len() {
                let stays = |way: &Way| matches!(*way, Way::Node(next) if hopeful[next]);
                if hopeful[node] && !self.game.throws(node).iter().all(|ways| ways.iter().any(stays)) {
                    hopeful[node] = false;
                    changed = true;
                }
            }
        }
        self.settlement = Fixed::from_payoff(payoff);
        self.offers = hopeful.iter().map(|&is_hopeful| if is_hopeful { Offer::Taken } else { Offer::None }).collect();
        hopeful.contains(&true)
    }

    /// Withdraws the offers that are worth more than playing on, and those that rested on them. Returns whether there
    /// were any.
    pub fn withdraw_unfounded_offers(&mut self, mut values: Vec<Fixed>) -> bool {
        let mut withdrew = false;
        loop {
            let mut changed = false;
            for (node, offer) in self.offers.iter_mut().enumerate().filter(|(_, offer)| **offer == Offer::Taken) {
                let Drift { rise, fall } = self.game.drift(node, &values);
                if fall > rise {
                    values[node] = values[node] - (fall - rise).min(values[node]);
                    *offer = Offer::None;
                    changed = true;
                }
            }
            if !changed {
                return withdrew;
            }
            withdrew = true;
        }
    }
}
