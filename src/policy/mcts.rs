//! Monte Carlo tree search, with a branch for each throw that comes up.

use super::Chain;
use crate::chance::{Faces, GameNumber, Stream, StreamKey, Throw};
use crate::context::Cancel;
use crate::games::{Game, Phase, Playout, Seat, State, plays};

/// A node keeps this many ways to play its throw: those that the game's guess likes best.
const WIDTH: usize = 8;
/// The guess counts as this many playouts.
const PRIOR: f64 = 10.0;
/// How much the search favours what it has seldom tried.
const CURIOSITY: f64 = 0.25;
/// A playout stops after this many turns, and the guess stands in for the rest of the game.
const HORIZON: u32 = 12;
/// A branch grows nodes of its own after this many playouts, and only until the tree has `MAX_NODES`.
const RIPE: u32 = 16;
const MAX_NODES: usize = 20_000;

pub struct Search<'a, G: Game> {
    pub game: &'a G,
    /// How both sides move beyond the tree.
    pub rollout: &'a Chain<G>,
    pub key: StreamKey,
    pub cancel: &'a Cancel,
}

/// A choice among ways to play one throw.
struct Node<G: Game> {
    seat: Seat,
    branches: Vec<Branch<G>>,
}

struct Branch<G: Game> {
    /// Its place among the ways from which the node was made.
    way: usize,
    end: State<G>,
    visits: u32,
    /// For the node's seat, the prior included.
    wins: f64,
    replies: Vec<(Throw, Node<G>)>,
}

impl<G: Game> Branch<G> {
    fn mean(&self) -> f64 {
        self.wins / (f64::from(self.visits) + PRIOR)
    }
}

impl<G: Game> Search<'_, G> {
    /// What each way to play the current throw is worth to `seat`. A way that was dropped or is little tried gets 0.
    pub fn weigh(&self, seat: Seat, ends: &[State<G>], playouts: u32) -> Vec<f64> {
        if ends.iter().any(|end| end.phase() == Phase::Won) {
            return ends.iter().map(|end| f64::from(end.phase() == Phase::Won)).collect();
        }
        let (mut root, mut room) = (self.node(seat, ends.iter().copied()), MAX_NODES);
        for _ in (0..playouts).take_while(|_| !self.cancel.is_requested()) {
            let branch = select(&mut root);
            // The nth playout of every way has the same throws, so luck cancels out of their differences.
            self.descend(branch, seat, self.key.stream(GameNumber(branch.visits.into())), &mut room);
        }
        let most = root.branches.iter().map(|branch| branch.visits).max().unwrap_or(0);
        let mut values = vec![0.0; ends.len()];
        root.branches
            .iter()
            .filter(|branch| 2 * branch.visits >= most)
            .for_each(|branch| values[branch.way] = branch.mean());
        values
    }

    fn node(&self, seat: Seat, ends: impl Iterator<Item = State<G>>) -> Node<G> {
        let branch =
            |(way, end)| Branch { way, end, visits: 0, wins: PRIOR * self.guess(&end, seat), replies: Vec::new() };
        let mut branches: Vec<Branch<G>> = ends.enumerate().map(branch).collect();
        branches.sort_by(|a, b| b.wins.total_cmp(&a.wins));
        branches.truncate(WIDTH);
        branches.shrink_to_fit();
        Node { seat, branches }
    }

    fn guess(&self, state: &State<G>, seat: Seat) -> f64 {
        state.chance_of(seat, || self.game.guess(state))
    }

    /// Plays once from a branch, and returns the result for `seat`.
    fn descend(&self, branch: &mut Branch<G>, seat: Seat, mut stream: Stream, room: &mut usize) -> f64 {
        let mut faces = [Faces::default(); 2];
        let result =
            if branch.visits < RIPE || branch.end.phase() == Phase::Won || (*room == 0 && branch.replies.is_empty()) {
                let mut playout = Playout::new(self.game, branch.end, stream, &mut faces);
                if branch.end.phase() != Phase::Won {
                    playout.play(HORIZON, |state, stream| Some(self.rollout.choose(self.game, state, stream)), |_| ());
                }
                self.guess(playout.state(), seat)
            } else {
                let throw = self.game.cast(&mut stream, &mut faces[0]);
                let place = branch.replies.iter().position(|(seen, _)| *seen == throw).unwrap_or_else(|| {
                    let mut thrown = branch.end;
                    self.game.receive(&mut thrown, throw);
                    let ends = plays(self.game, &thrown).into_iter().map(|(_, end)| end);
                    branch.replies.push((throw, self.node(branch.end.seat(), ends)));
                    *room = room.saturating_sub(1);
                    branch.replies.len() - 1
                });
                let node = &mut branch.replies[place].1;
                let mover = node.seat;
                let result = self.descend(select(node), mover, stream, room);
                if mover == seat { result } else { 1.0 - result }
            };
        branch.visits += 1;
        branch.wins += result;
        result
    }
}

/// The branch most worth a playout. Square roots are the same on every processor, which logarithms are not.
fn select<G: Game>(node: &mut Node<G>) -> &mut Branch<G> {
    let total = f64::from(node.branches.iter().map(|branch| branch.visits).sum::<u32>() + 1);
    let urgency =
        |branch: &Branch<G>| branch.mean() + CURIOSITY * (total.sqrt().sqrt() / f64::from(branch.visits + 1)).sqrt();
    node.branches
        .iter_mut()
        .min_by(|a, b| urgency(b).total_cmp(&urgency(a)))
        .expect("a throw can be played in some way")
}
