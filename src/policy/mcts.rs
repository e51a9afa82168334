//! Monte Carlo tree search, with a branch for each throw that comes up.

use super::{Chain, Evaluator};
use crate::chance::{Faces, GameNumber, Stream, StreamKey, Throw};
use crate::context::Cancel;
use crate::games::{Game, Phase, Playout, Seat, State, plays};

/// A node keeps this many ways to play its throw: those that the evaluator likes best.
const MAX_BRANCHES: usize = 8;
/// The guess counts as this many playouts.
const GUESS_WEIGHT: f64 = 10.0;
/// How much the search favours what it has seldom tried.
const EXPLORATION: f64 = 0.25;
/// A playout stops after this many turns, and the guess stands in for the rest of the game.
const PLAYOUT_TURNS: u32 = 12;
/// A branch grows nodes of its own after this many playouts.
const VISITS_BEFORE_GROWING: u32 = 16;
/// Once the tree has this many nodes, only the branches that already have some grow more.
const MAX_NODES: usize = 20_000;

pub struct Search<'a, G: Game> {
    pub evaluator: &'a dyn Evaluator<G>,
    /// How both sides move beyond the tree.
    pub rollout: &'a Chain<G>,
    /// Gives the playouts their streams.
    pub key: StreamKey,
    pub cancel: &'a Cancel,
}

/// A choice among ways to play one throw.
struct Node<G: Game> {
    seat: Seat,
    branches: Vec<Branch<G>>,
}

/// One way to play a throw.
struct Branch<G: Game> {
    /// Its place among the ways from which the node was made.
    way: usize,
    end: State<G>,
    visits: u32,
    /// The sum of the results for the node's seat, with the guess counted [`GUESS_WEIGHT`] times.
    wins: f64,
    /// One for each next throw that has come up.
    replies: Vec<Reply<G>>,
}

/// A throw that follows a branch, and the choice that it gives.
struct Reply<G: Game> {
    throw: Throw,
    node: Node<G>,
}

impl<G: Game> Node<G> {
    /// The branch most worth a playout, or the first of several.
    fn most_promising(&mut self) -> &mut Branch<G> {
        let visits: u32 = self.branches.iter().map(|branch| branch.visits).sum();
        // A fourth root stands in for the usual logarithm, which is not the same on every processor.
        let growth = f64::from(visits + 1).sqrt().sqrt();
        let promise = |branch: &Branch<G>| branch.mean() + EXPLORATION * (growth / f64::from(branch.visits + 1)).sqrt();
        // `max_by` would give the last of several.
        let best = self.branches.iter_mut().min_by(|a, b| promise(b).total_cmp(&promise(a)));
        best.expect("a throw can be played in some way")
    }
}

impl<G: Game> Branch<G> {
    fn mean(&self) -> f64 {
        self.wins / (f64::from(self.visits) + GUESS_WEIGHT)
    }
}

impl<G: Game> Search<'_, G> {
    /// What each way to play the current throw is worth to `seat`. A way gets 0 if it was dropped, or was tried less
    /// than half as often as another.
    pub fn weigh(&self, seat: Seat, ends: &[State<G>], playouts: u32) -> Vec<f64> {
        if ends.iter().any(|end| end.phase() == Phase::Won) {
            return ends.iter().map(|end| f64::from(end.phase() == Phase::Won)).collect();
        }

        let mut root = self.node(seat, ends.iter().copied());
        let mut nodes_left = MAX_NODES;
        for _ in 0..playouts {
            if self.cancel.is_requested() {
                break;
            }
            let branch = root.most_promising();
            // The nth playout of every way has the same throws, so luck cancels out of their differences.
            let stream = self.key.stream(GameNumber(branch.visits.into()));
            self.visit(branch, seat, stream, &mut nodes_left);
        }

        let most_visits = root.branches.iter().map(|branch| branch.visits).max().unwrap_or(0);
        let mut values = vec![0.0; ends.len()];
        for branch in &root.branches {
            if 2 * branch.visits >= most_visits {
                values[branch.way] = branch.mean();
            }
        }
        values
    }

    /// A node with a branch for each of the ends that look best to `seat`.
    fn node(&self, seat: Seat, ends: impl Iterator<Item = State<G>>) -> Node<G> {
        let new_branch = |(way, end)| {
            let wins = GUESS_WEIGHT * self.evaluator.chance_of(&end, seat);
            Branch { way, end, visits: 0, wins, replies: Vec::new() }
        };
        let mut branches: Vec<Branch<G>> = ends.enumerate().map(new_branch).collect();
        branches.sort_by(|a, b| b.wins.total_cmp(&a.wins));
        branches.truncate(MAX_BRANCHES);
        branches.shrink_to_fit();
        Node { seat, branches }
    }

    /// Plays once from a branch, adds the result for `seat` to it, and returns that result.
    fn visit(&self, branch: &mut Branch<G>, seat: Seat, mut stream: Stream, nodes_left: &mut usize) -> f64 {
        let is_leaf = branch.visits < VISITS_BEFORE_GROWING
            || branch.end.phase() == Phase::Won
            || (*nodes_left == 0 && branch.replies.is_empty());
        let result = if is_leaf {
            self.play_out(&branch.end, seat, stream)
        } else {
            let throw = self.evaluator.game().cast(&mut stream, &mut Faces::default());
            let node = self.reply_to(branch, throw, nodes_left);
            let mover = node.seat;
            let movers_result = self.visit(node.most_promising(), mover, stream, nodes_left);
            if mover == seat { movers_result } else { 1.0 - movers_result }
        };
        branch.visits += 1;
        branch.wins += result;
        result
    }

    /// Plays a few turns beyond the tree, and guesses the chance of `seat` from there.
    #[inline(always)]
    fn play_out(&self, start: &State<G>, seat: Seat, stream: Stream) -> f64 {
        let game = self.evaluator.game();
        let mut playout = Playout::new(game, *start, stream);
        if start.phase() != Phase::Won {
            let choose = |state: &State<G>, stream: &mut Stream| Some(self.rollout.choose(game, state, stream));
            playout.play(PLAYOUT_TURNS, &mut Default::default(), choose, |_| ());
        }
        self.evaluator.chance_of(playout.state(), seat)
    }

    /// The node for a throw that follows a branch. It is made when the throw first comes up.
    #[inline(always)]
    fn reply_to<'b>(&self, branch: &'b mut Branch<G>, throw: Throw, nodes_left: &mut usize) -> &'b mut Node<G> {
        if let Some(place) = branch.replies.iter().position(|reply| reply.throw == throw) {
            return &mut branch.replies[place].node;
        }
        let mut thrown = branch.end;
        self.evaluator.game().receive(&mut thrown, throw);
        let ends = plays(self.evaluator.game(), &thrown).into_iter().map(|(_, end)| end);
        let node = self.node(branch.end.seat(), ends);
        *nodes_left = nodes_left.saturating_sub(1);

        let place = branch.replies.len();
        branch.replies.push(Reply { throw, node });
        &mut branch.replies[place].node
    }
}
