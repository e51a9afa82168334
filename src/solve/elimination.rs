//! Solves a Markov chain by taking its states out one at a time, after Grassmann, Taksar and Heyman.
//!
//! The chance of leaving a state is found by adding up the ways to leave, never as 1 less the chance of staying. With
//! no subtraction, the answers are as accurate for a chain that takes 1e15 steps to leave as for one that takes ten.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;
use std::ops::{Add, Div, Mul};

use crate::context::Context;
use crate::error::Result;

/// The most links that an elimination may hold. It keeps the memory to about 200 MB.
pub const MAX_LINKS: usize = 3_000_000;

/// A number that is never negative.
pub trait Chance: Copy + PartialEq + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    const ZERO: Self;
}

impl Chance for f64 {
    const ZERO: Self = 0.0;
}

/// The chance of a step to another state, or from one.
#[derive(Clone, Copy)]
struct Link<C> {
    state: usize,
    chance: C,
}

/// The ways out of one state. A step back to the state itself changes nothing, and is left out.
#[derive(Clone)]
struct WaysOut<C> {
    /// In the order of their states.
    links: Vec<Link<C>>,
    /// The chance of leaving the chain.
    exit: C,
}

/// A chain whose states are numbered from 0.
pub struct MarkovChain<C> {
    rows: Vec<WaysOut<C>>,
    /// For each state, those that lead to it. Eliminated states stay in these lists.
    sources: Vec<Vec<usize>>,
    /// For each state, how many of its sources are not yet eliminated.
    sources_left: Vec<usize>,
    link_count: usize,
}

impl<C: Chance> MarkovChain<C> {
    pub fn new(states: usize) -> Self {
        Self {
            rows: vec![WaysOut { links: Vec::new(), exit: C::ZERO }; states],
            sources: vec![Vec::new(); states],
            sources_left: vec![0; states],
            link_count: 0,
        }
    }

    pub fn add_exit(&mut self, from: usize, chance: C) {
        self.rows[from].exit = self.rows[from].exit + chance;
    }

    pub fn add_step(&mut self, from: usize, to: usize, chance: C) {
        if from == to {
            return;
        }
        let links = &mut self.rows[from].links;
        match links.binary_search_by_key(&to, |link| link.state) {
            Ok(place) => links[place].chance = links[place].chance + chance,
            Err(place) => {
                links.insert(place, Link { state: to, chance });
                self.note_new_link(from, to);
            }
        }
    }

    fn note_new_link(&mut self, from: usize, to: usize) {
        self.sources[to].push(from);
        self.sources_left[to] += 1;
        self.link_count += 1;
    }

    /// Takes out every state. Gives nothing if that would handle more than `max_work` links or hold more than
    /// [`MAX_LINKS`], or if some state has no way out.
    pub fn eliminate(mut self, max_work: u64, context: &Context) -> Result<Option<Eliminated<C>>> {
        let states = self.rows.len();
        let mut is_eliminated = vec![false; states];
        let mut queue: BinaryHeap<_> = (0..states).map(|state| Reverse((self.cost(state), state))).collect();
        let mut steps = Vec::with_capacity(states);
        let mut work = 0;
        while let Some(Reverse((cost, state))) = queue.pop() {
            // A state is queued again whenever its cost changes, which leaves its older entries out of date.
            if is_eliminated[state] || cost != self.cost(state) {
                continue;
            }
            context.check_cancelled()?;
            is_eliminated[state] = true;
            let Some(step) = self.take_out(state, &is_eliminated, &mut work) else { return Ok(None) };
            if work > max_work || self.link_count > MAX_LINKS {
                return Ok(None);
            }
            for neighbour in step.inward.iter().chain(&step.onward) {
                queue.push(Reverse((self.cost(neighbour.state), neighbour.state)));
            }
            steps.push(step);
        }
        Ok(Some(Eliminated { steps, work }))
    }

    /// The most links that taking a state out can add. Taking the cheapest first keeps the chain sparse.
    fn cost(&self, state: usize) -> u64 {
        self.sources_left[state] as u64 * self.rows[state].links.len() as u64
    }

    /// Replaces every step to a state by steps to where it leads.
    fn take_out(&mut self, state: usize, is_eliminated: &[bool], work: &mut u64) -> Option<RemovedState<C>> {
        let mut onward = take(&mut self.rows[state].links);
        let leaving = onward.iter().fold(self.rows[state].exit, |sum, link| sum + link.chance);
        if leaving == C::ZERO {
            return None;
        }
        let exit_share = self.rows[state].exit / leaving;
        for link in &mut onward {
            link.chance = link.chance / leaving;
            self.sources_left[link.state] -= 1;
        }

        let mut inward = Vec::new();
        for source in take(&mut self.sources[state]).into_iter().filter(|&source| !is_eliminated[source]) {
            let links = &mut self.rows[source].links;
            *work += (links.len() + onward.len()) as u64;
            let place = links.partition_point(|link| link.state < state);
            let chance = links.remove(place).chance;
            self.add_exit(source, chance * exit_share);
            self.add_steps(source, chance, &onward);
            inward.push(Link { state: source, chance });
        }
        Some(RemovedState { state, leaving, inward, onward })
    }

    /// Adds `weight` times each of `steps` to a row, in one pass over it.
    fn add_steps(&mut self, from: usize, weight: C, steps: &[Link<C>]) {
        let mut links = take(&mut self.rows[from].links);
        let old_count = links.len();
        let mut place = 0;
        for step in steps.iter().filter(|step| step.state != from) {
            while place < old_count && links[place].state < step.state {
                place += 1;
            }
            let chance = weight * step.chance;
            if place < old_count && links[place].state == step.state {
                links[place].chance = links[place].chance + chance;
            } else if chance != C::ZERO {
                links.push(Link { state: step.state, chance });
                self.note_new_link(from, step.state);
            }
        }
        if links.len() > old_count {
            links.sort_by_key(|link| link.state);
        }
        self.rows[from].links = links;
    }
}

/// A state as it stood when it was taken out. Its links are to and from the states that were taken out later.
struct RemovedState<C> {
    state: usize,
    /// The chance of going anywhere else.
    leaving: C,
    inward: Vec<Link<C>>,
    /// Each as a share of `leaving`.
    onward: Vec<Link<C>>,
}

/// A chain with every state taken out, which can now answer questions quickly.
pub struct Eliminated<C> {
    steps: Vec<RemovedState<C>>,
    /// The links that were handled.
    pub work: u64,
}

impl<C: Chance> Eliminated<C> {
    /// What is collected on average from each state until the chain is left, if each visit to a state gives its reward.
    pub fn values(&self, rewards: Vec<C>) -> Vec<C> {
        let mut values = rewards;
        for step in &self.steps {
            let value = values[step.state] / step.leaving;
            values[step.state] = value;
            for link in &step.inward {
                values[link.state] = values[link.state] + link.chance * value;
            }
        }
        for step in self.steps.iter().rev() {
            values[step.state] = values[step.state] + weighted_sum(&step.onward, &values);
        }
        values
    }

    /// How often each state is visited on average, given the chance of starting in each.
    pub fn visits(&self, starts: Vec<C>) -> Vec<C> {
        let mut visits = starts;
        for step in &self.steps {
            for link in &step.onward {
                visits[link.state] = visits[link.state] + link.chance * visits[step.state];
            }
        }
        for step in self.steps.iter().rev() {
            visits[step.state] = (visits[step.state] + weighted_sum(&step.inward, &visits)) / step.leaving;
        }
        visits
    }
}

fn weighted_sum<C: Chance>(links: &[Link<C>], by_state: &[C]) -> C {
    links.iter().fold(C::ZERO, |sum, link| sum + link.chance * by_state[link.state])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three states in a ring. The first leaves with the chance `rare`, and the last with three times that.
    fn ring(rare: f64) -> MarkovChain<f64> {
        let mut chain = MarkovChain::new(3);
        for (state, exit) in [rare, 0.0, 3.0 * rare].into_iter().enumerate() {
            chain.add_exit(state, exit);
            chain.add_step(state, (state + 1) % 3, 1.0 - exit);
        }
        chain
    }

    #[test]
    fn an_exit_too_rare_to_subtract_from_one_still_counts() {
        let eliminated = ring(1e-30).eliminate(u64::MAX, &Context::new()).unwrap().unwrap();
        let leaves_from_first = eliminated.values(vec![1e-30, 0.0, 0.0])[1];
        assert!((leaves_from_first - 0.25).abs() < 1e-15);
        let laps = eliminated.visits(vec![1.0, 0.0, 0.0])[1];
        assert!((laps / 2.5e29 - 1.0).abs() < 1e-15);
    }

    #[test]
    fn a_chain_with_no_way_out_has_no_answer() {
        assert!(ring(0.0).eliminate(u64::MAX, &Context::new()).unwrap().is_none());
    }

    #[test]
    fn elimination_keeps_to_its_limit_of_work() {
        assert!(ring(0.1).eliminate(1, &Context::new()).unwrap().is_none());
    }
}
