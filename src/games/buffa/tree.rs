//! The plays of a throw as a tree of moves, down which a caller carries something of its own.
//!
//! A move never depends on a move from a higher point. So moves are made from rising points, with the larger die first
//! on one point, and each set of moves comes once.

use std::cell::Cell;

use super::rules::{NO_DIE, Unplayed, usage};
use super::{Buffa, MaxMove};
use crate::games::{Distance, Move, PackedPlay, Phase, Rules, Space, Spaces, State};

/// No throw has more plays in the tree. Each die starts from one of 15 points, or from where another die has landed.
pub const MAX_PLAYS: usize = 8192;

/// What one move does.
#[derive(Clone, Copy)]
pub struct Shift {
    pub from: Space,
    /// The point just past the board for a piece that bears off.
    pub to: Space,
    /// The mover's pieces on the two points before the move. Past the board, only those of this play count.
    pub pieces_on_from: u8,
    pub pieces_on_to: u8,
    pub hits: bool,
}

/// A legal play.
#[derive(Clone, Copy)]
pub struct Leaf<C> {
    pub play: PackedPlay,
    pub wins: bool,
    pub carried: C,
}

/// The beginning of a play.
struct Node<C> {
    occupied: Spaces,
    pieces_left: u8,
    unplayed: Unplayed,
    last_from: Space,
    last_die: Distance,
    length: u8,
    usage: u8,
    play: PackedPlay,
    carried: C,
}

impl<C: Copy> Node<C> {
    #[inline(always)]
    fn leaf(&self) -> Leaf<C> {
        Leaf { play: self.play, wins: self.pieces_left == 0, carried: self.carried }
    }
}

struct Tree<'a, F> {
    game: &'a Buffa,
    /// The mover's pieces by point, at the node that is being visited.
    counts: [Cell<u8>; 64],
    open: Spaces,
    lone_enemies: Spaces,
    /// What the maximum-move rule asks of a play.
    least_usage: u8,
    carry: F,
}

impl<F> Tree<'_, F> {
    #[inline(always)]
    fn for_each_child<C: Copy>(&self, node: &Node<C>, mut visit: impl FnMut(&Node<C>))
    where
        F: Fn(C, Shift) -> C,
    {
        for place in 0..usize::from(3 - node.length) {
            let die = node.unplayed.0[place];
            let lowest_start = Space(node.last_from.0 + u8::from(die > node.last_die));
            let starts = self.game.starts_among(node.occupied, self.open, die) & !Spaces::below(lowest_start);
            for from in starts.when(node.unplayed.is_distinct(place)) {
                let to = Space(from.0 + die.0).min(self.game.off());
                let [on_from, on_to] = [&self.counts[usize::from(from.0) % 64], &self.counts[usize::from(to.0) % 64]];
                let (pieces_on_from, pieces_on_to) = (on_from.get(), on_to.get());
                on_from.set(pieces_on_from - 1);
                on_to.set(pieces_on_to + 1);
                // Every piece that comes to a point does so before any leaves it, so only the first can hit.
                let hits = self.lone_enemies.contains(to) & (pieces_on_to == 0);
                let shift = Shift { from, to, pieces_on_from, pieces_on_to, hits };
                let left_empty = Spaces::only(from).when(pieces_on_from == 1);
                visit(&Node {
                    occupied: (node.occupied & !left_empty) | (Spaces::only(to) & self.game.track),
                    pieces_left: node.pieces_left - u8::from(to == self.game.off()),
                    unplayed: node.unplayed.without(die),
                    last_from: from,
                    last_die: die,
                    length: node.length + 1,
                    usage: node.usage + usage(die),
                    play: node.play.then(node.length, Move::Step { from, distance: die }),
                    carried: (self.carry)(node.carried, shift),
                });
                on_from.set(pieces_on_from);
                on_to.set(pieces_on_to);
            }
        }
    }

    /// Visits the play that ends at a node, if one may. Returns whether another move is possible.
    #[inline(always)]
    fn end_or_go_on<C: Copy>(&self, node: &Node<C>, visit: &mut impl FnMut(Leaf<C>)) -> bool {
        let can_play =
            |die: Distance| (die != NO_DIE) & !self.game.starts_among(node.occupied, self.open, die).is_empty();
        let [large, small, _] = node.unplayed.0;
        let can_move = can_play(large) | can_play(small);
        let mut leaf = node.leaf();
        let may_end = if can_move {
            leaf.play = leaf.play.then(node.length, Move::Stop);
            self.game.options.max_move == MaxMove::Optional
        } else {
            leaf.wins || node.usage >= self.least_usage
        };
        if may_end {
            visit(leaf);
        }
        can_move
    }
}

impl Buffa {
    /// Calls `visit` with each way to finish the throw of a state that awaits a choice. `carry` turns what is carried
    /// before a move into what is carried after it. Plays that differ only in how one piece takes its dice all come.
    #[inline(always)]
    pub(crate) fn carry_down_plays<C: Copy>(
        &self,
        state: &State<Self>,
        carried: C,
        carry: impl Fn(C, Shift) -> C,
        mut visit: impl FnMut(Leaf<C>),
    ) {
        let lone_enemies = self.board().mirrored(state.enemy().lone() & self.track);
        let counts = [const { Cell::new(0) }; 64];
        for (point, count) in state.own().counts() {
            counts[usize::from(point.0) % 64].set(count);
        }
        let tree = Tree {
            game: self,
            counts,
            open: state.turn.open,
            lone_enemies,
            least_usage: self.least_usage(state),
            carry,
        };
        let root = Node {
            occupied: state.own().occupied(),
            pieces_left: state.own().count_on(Spaces::ALL),
            unplayed: state.turn.unplayed,
            last_from: Space::HOME,
            last_die: state.turn.unplayed.largest(),
            length: 0,
            usage: 0,
            play: PackedPlay::default(),
            carried,
        };
        if state.moves.stop {
            visit(Leaf { play: PackedPlay::of(&[Move::Stop]), ..root.leaf() });
        }
        // The levels are written out, since recursion would keep them from being compiled in line.
        tree.for_each_child(
            &root,
            #[inline(always)]
            |after_one| {
                if tree.end_or_go_on(after_one, &mut visit) {
                    tree.for_each_child(
                        after_one,
                        #[inline(always)]
                        |after_two| {
                            if tree.end_or_go_on(after_two, &mut visit) {
                                tree.for_each_child(
                                    after_two,
                                    #[inline(always)]
                                    |after_three| visit(after_three.leaf()),
                                );
                            }
                        },
                    );
                }
            },
        );
    }

    /// Under the maximum-move rule, any legal move begins a play of the usage that all must have.
    #[inline(always)]
    fn least_usage(&self, state: &State<Self>) -> u8 {
        match state.moves.at_rank(0) {
            Move::Step { from, distance } if self.options.max_move == MaxMove::On => {
                let after = self.moved(*state.own(), from, distance);
                usage(distance) + self.best_usage_of_two(&after, state.turn.open, state.turn.unplayed.without(distance))
            }
            _ => 0,
        }
    }

    /// The state after a play that finishes the throw.
    #[inline(always)]
    pub(crate) fn after(&self, state: &State<Self>, play: PackedPlay) -> State<Self> {
        let mut end = *state;
        for chosen in play.moves() {
            if let Move::Step { from, distance } = chosen {
                self.move_piece(&mut end, from, distance);
            }
        }
        if end.own().occupied().is_empty() {
            end.phase = Phase::Won;
        } else {
            end.end_turn();
        }
        end
    }
}
