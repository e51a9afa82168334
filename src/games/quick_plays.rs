//! The ways to play one throw, listed quickly: nothing is allocated, and few positions come twice.

use super::{Distance, Game, Move, Moves, Phase, Space, Spaces, State};

/// A move in 12 bits, of which some are always set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedMove(pub u16);

impl PackedMove {
    pub const BITS: u32 = 12;
    const STOP: Self = Self(1 << 11);

    #[inline(always)]
    pub fn of(chosen: Move) -> Self {
        match chosen {
            // A space takes six bits, and a distance five.
            Move::Step { from, distance } => Self((u16::from(from.0) << 5) | u16::from(distance.0)),
            Move::Stop => Self::STOP,
        }
    }

    #[inline(always)]
    pub fn unpack(self) -> Move {
        if self == Self::STOP {
            return Move::Stop;
        }
        Move::Step { from: Space((self.0 >> 5) as u8), distance: Distance(self.0 as u8 & 0b1_1111) }
    }
}

/// The moves of a play in one word, the first lowest, so that the better of two can be kept without a branch.
#[derive(Clone, Copy, Debug, Default)]
pub struct PackedPlay(u64);

impl PackedPlay {
    #[inline(always)]
    fn of(moves: &[Move]) -> Self {
        Self(moves.iter().rev().fold(0, |later, &chosen| (later << 16) | u64::from(PackedMove::of(chosen).0)))
    }

    #[inline(always)]
    pub fn first(self) -> Move {
        PackedMove(self.0 as u16).unpack()
    }

    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let packed = [0, 16, 32].map(|shift| (self.0 >> shift) as u16);
        packed.into_iter().take_while(|&bits| bits != 0).map(|bits| PackedMove(bits).unpack())
    }
}

/// Calls `visit` with plays that between them reach every position, in the order of their moves. The state must await
/// a choice.
///
/// Two moves that are both legal now lead to the same position in either order, so only one order is followed.
#[inline(always)]
pub fn for_each_play<G: Game>(game: &G, state: &State<G>, mut visit: impl FnMut(PackedPlay, &State<G>)) {
    if G::MAX_MOVES_A_THROW == 1 {
        let distance = state.moves.distances[0];
        for from in state.moves.starts[0] {
            let only = Move::Step { from, distance };
            let mut end = *state;
            game.play(&mut end, only);
            visit(PackedPlay::of(&[only]), &end);
        }
        return;
    }
    // The levels are written out, since recursion would keep them from being compiled in line.
    let mut first_moves = Untried::new(state, Tried::default());
    while let Some(first) = first_moves.next() {
        let mut after_one = *state;
        game.play(&mut after_one, first);
        if after_one.phase != Phase::Choice {
            visit(PackedPlay::of(&[first]), &after_one);
        }
        let mut second_moves = Untried::new(&after_one, first_moves.tried);
        while let Some(second) = second_moves.next() {
            let mut after_two = after_one;
            game.play(&mut after_two, second);
            if after_two.phase != Phase::Choice {
                visit(PackedPlay::of(&[first, second]), &after_two);
            }
            for third in Untried::new(&after_two, second_moves.tried) {
                let mut end = after_two;
                game.play(&mut end, third);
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
