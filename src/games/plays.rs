//! The ways to play one throw.

use itertools::Itertools;

use super::{Distance, Game, Move, Moves, PackedPlay, Phase, Play, Space, Spaces, State};

/// Two moves that are both legal now lead to the same position in either order. This says which orders are listed.
#[derive(Clone, Copy)]
pub enum Orders {
    All,
    /// Enough to reach every position, though a few still come twice.
    Few,
}

impl Orders {
    /// The moves that need not follow the one in hand, given those that were tried before it.
    #[inline(always)]
    fn passing_over(self, tried: Tried) -> Tried {
        match self {
            Self::All => Tried::default(),
            Self::Few => tried,
        }
    }
}

/// The ways to finish playing the current throw, each with the state it leads to. Of several
/// ways to the same position, the first in the order of moves stands for all. A pass is one empty play.
pub fn plays<G: Game>(game: &G, state: &State<G>) -> Vec<(Play, State<G>)> {
    all_plays(game, state).into_iter().unique_by(|(_, end)| end.sides).collect()
}

/// The same with every order of moves, even where several lead to one position.
pub fn all_plays<G: Game>(game: &G, state: &State<G>) -> Vec<(Play, State<G>)> {
    if state.phase != Phase::Choice {
        return vec![(Play::new(), *state)];
    }
    let mut found = Vec::new();
    for_each_play(game, state, Orders::All, |play, end| found.push((play.moves().collect(), *end)));
    found
}

/// Calls `visit` with every state in which the current throw can end. A few may come twice.
#[inline(always)]
pub fn for_each_end<G: Game>(game: &G, state: &State<G>, mut visit: impl FnMut(&State<G>)) {
    if state.phase != Phase::Choice {
        return visit(state);
    }
    for_each_play(
        game,
        state,
        Orders::Few,
        #[inline(always)]
        |_, end| visit(end),
    );
}

/// Calls `visit` with each play and the state that it leads to, in the order of their moves. The state must
/// await a choice. Nothing is allocated.
#[inline(always)]
pub fn for_each_play<G: Game>(
    game: &G,
    state: &State<G>,
    orders: Orders,
    mut visit: impl FnMut(PackedPlay, &State<G>),
) {
    if G::MAX_MOVES_A_THROW == 1 {
        let distance = state.moves.distances[0];
        for from in state.moves.starts[0] {
            let only = Move::Step { from, distance };
            let mut end = *state;
            game.play_in_line(&mut end, only);
            visit(PackedPlay::of(&[only]), &end);
        }
        return;
    }
    // The levels are written out, since recursion would keep them from being compiled in line.
    let mut first_moves = Untried::new(state, Tried::default());
    while let Some(first) = first_moves.next() {
        let mut after_one = *state;
        game.play_in_line(&mut after_one, first);
        if after_one.phase != Phase::Choice {
            visit(PackedPlay::of(&[first]), &after_one);
        }
        let mut second_moves = Untried::new(&after_one, orders.passing_over(first_moves.tried));
        while let Some(second) = second_moves.next() {
            let mut after_two = after_one;
            game.play_in_line(&mut after_two, second);
            if after_two.phase != Phase::Choice {
                visit(PackedPlay::of(&[first, second]), &after_two);
            }
            for third in Untried::new(&after_two, orders.passing_over(second_moves.tried)) {
                let mut end = after_two;
                game.play_in_line(&mut end, third);
                visit(PackedPlay::of(&[first, second, third]), &end);
            }
        }
    }
}

/// For each number on a die, the starts of the moves whose plays have all been visited.
type Tried = [Spaces; 7];

/// The legal moves of a state that have not been tried, in their order. Each counts as tried once the next is taken.
struct Untried {
    left: Moves,
    row: usize,
    tried: Tried,
    current: Option<(Space, Distance)>,
}

impl Untried {
    #[inline(always)]
    fn new<G: Game>(state: &State<G>, tried: Tried) -> Self {
        let legal = state.moves();
        let left = Moves { stop: legal.stop, ..legal.starting(|die| !tried[usize::from(die.0)]) };
        Self { left, row: 0, tried, current: None }
    }
}

impl Iterator for Untried {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if let Some((from, die)) = self.current {
            self.tried[usize::from(die.0)] |= Spaces::only(from);
        }
        while let Some(starts) = self.left.starts.get_mut(self.row) {
            if let Some(from) = starts.next() {
                let distance = self.left.distances[self.row];
                self.current = Some((from, distance));
                return Some(Move::Step { from, distance });
            }
            self.row += 1;
        }
        std::mem::take(&mut self.left.stop).then_some(Move::Stop)
    }
}
