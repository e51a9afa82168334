//! One layer as a game of its own, and the test that proves bounds in it.
//!
//! The game is seen by one player, here called the hero. Each position makes two nodes: an even one in which the hero
//! throws, and an odd one in which the enemy does. What the hero is sure of in those two is the position's two bounds.

use std::cmp::Ordering;

use super::fixed::Fixed;
use crate::chance::Throw;
use crate::solve::bounds::{Bounds, WIN};
use crate::solve::edges::Edge;
use crate::solve::elimination::Chance;

const LOSS: Fixed = Fixed::from_payoff(-WIN);
const ENDLESS: Fixed = Fixed::from_payoff(0);

/// The odds of the throws are off by less than 2^-48 of themselves. By the Markov chain tree theorem, that changes a
/// win chance by no more than twice as much for each node, which is one unit of payoff for this many nodes.
const NODES_A_UNIT_OF_ERROR: usize = 1 << 15;

/// Who throws in a node, and so chooses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Hero,
    Enemy,
}

impl Role {
    pub fn of(node: usize) -> Self {
        if node.is_multiple_of(2) { Self::Hero } else { Self::Enemy }
    }
}

/// Where a way to play a throw leads.
#[derive(Clone, Copy)]
pub enum Way {
    Node(usize),
    /// Out of the layer, to a payoff of which the hero is sure.
    Out(i32),
}

impl Way {
    pub fn value(self, values: &[Fixed]) -> Fixed {
        match self {
            Self::Node(node) => values[node],
            Self::Out(payoff) => Fixed::from_payoff(payoff),
        }
    }
}

/// How one throw, played in the best way, changes the value of a node on average. Both parts are rounded against the
/// hero.
pub struct Drift {
    pub rise: Fixed,
    pub fall: Fixed,
}

pub struct LayerGame {
    /// Of each throw, rounded down.
    pub odds: Vec<Fixed>,
    /// By node, and then by throw.
    ways: Vec<Vec<Way>>,
}

impl LayerGame {
    /// `edges` are those of the layer's positions in turn, and lead to places in `bounds`. The layer's own places begin
    /// at `first_place`.
    pub fn new(edges: &[Edge], throws: &[(Throw, f64)], first_place: usize, bounds: &[Bounds]) -> Self {
        let by_throw: Vec<&[Edge]> = edges.split_inclusive(|edge| edge.ends_throw()).collect();
        let places = first_place..first_place + by_throw.len() / throws.len();
        let way = |edge: Edge, side: Role| {
            let place = edge.target() as usize;
            let enemy_throws_next = (side == Role::Enemy) != edge.changes_seat();
            if places.contains(&place) {
                Way::Node(2 * (place - first_place) + usize::from(enemy_throws_next))
            } else if enemy_throws_next {
                Way::Out(bounds[place].enemy)
            } else {
                Way::Out(bounds[place].own)
            }
        };
        let mut ways = Vec::new();
        for position in by_throw.chunks(throws.len()) {
            for side in [Role::Hero, Role::Enemy] {
                ways.extend(position.iter().map(|edges| edges.iter().map(|&edge| way(edge, side)).collect()));
            }
        }
        Self { odds: throws.iter().map(|&(_, odds)| Fixed::from_chance(odds)).collect(), ways }
    }

    pub fn node_count(&self) -> usize {
        self.ways.len() / self.odds.len()
    }

    /// The ways to play each throw in a node.
    pub fn throws(&self, node: usize) -> &[Vec<Way>] {
        &self.ways[node * self.odds.len()..][..self.odds.len()]
    }

    /// The way that the thrower likes best.
    pub fn best_way(&self, node: usize, throw: usize, values: &[Fixed]) -> Way {
        let ways = self.throws(node)[throw].iter().copied();
        let best = match Role::of(node) {
            Role::Hero => ways.max_by_key(|way| way.value(values)),
            Role::Enemy => ways.min_by_key(|way| way.value(values)),
        };
        best.expect("every throw has a way to play it")
    }

    pub fn drift(&self, node: usize, values: &[Fixed]) -> Drift {
        let before = values[node];
        let mut drift = Drift { rise: Fixed::ZERO, fall: Fixed::ZERO };
        for (throw, &odds) in self.odds.iter().enumerate() {
            let after = self.best_way(node, throw, values).value(values);
            match after.cmp(&before) {
                Ordering::Greater => drift.rise = drift.rise + odds * (after - before),
                Ordering::Less => drift.fall = drift.fall + (odds + Fixed::STEP) * (before - after) + Fixed::STEP,
                Ordering::Equal => {}
            }
        }
        drift
    }

    /// The bounds of each position, if it can be proved that the hero is sure of `values`. How they were found does
    /// not matter.
    ///
    /// If no node's value falls on average, whatever the enemy does, the hero can expect at least that value when play
    /// leaves the layer. If every value above that of endless play rises on average, play cannot return to such nodes
    /// for ever, so a game that never leaves also gives the hero what was promised.
    pub fn proved_bounds(&self, values: &[Fixed]) -> Option<Vec<Bounds>> {
        let values: Vec<Fixed> = values.iter().map(|&value| value.max(LOSS)).collect();
        let holds = |node: usize| {
            let Drift { rise, fall } = self.drift(node, &values);
            if values[node] > ENDLESS { rise > fall } else { rise >= fall }
        };
        if !(0..values.len()).all(holds) {
            return None;
        }
        let error_of_odds = values.len().div_ceil(NODES_A_UNIT_OF_ERROR) as i64;
        let payoff = |value: Fixed| (value.to_payoff() - error_of_odds).max(i64::from(-WIN)) as i32;
        let (positions, _) = values.as_chunks();
        Some(positions.iter().map(|&[own, enemy]| Bounds { own: payoff(own), enemy: payoff(enemy) }).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_play_proves_half_a_win_and_no_more() {
        let game = LayerGame { odds: vec![Fixed::ONE], ways: vec![vec![Way::Node(1)], vec![Way::Node(0)]] };
        let proves = |payoff| game.proved_bounds(&[Fixed::from_payoff(payoff); 2]).is_some();
        assert!(proves(0));
        assert!(!proves(1));
    }
}
