//! A solved variant, and what it says about positions and moves.

use std::fmt;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::bounds::WIN;
use super::index::Index;
use crate::error::{Error, Result};
use crate::games::{Game, Move, Moves, Phase, Position, Seat, State, for_each_end};
use crate::order::Order;

/// Moves within this of the best win chance are equally good.
pub const TIE: f64 = 1e-7;
/// Fifteen pieces with three dice each, and stopping.
const MAX_MOVES: usize = 46;

/// The numbers of a solution, as the cache keeps them.
pub struct SolvedTable {
    /// For each slot, what the player to throw can expect: [`WIN`] is a sure win, and its negative a sure loss.
    pub payoffs: Vec<i32>,
    pub error_bound: f64,
    pub positions: u64,
}

/// A legal move, and what it is worth under best play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub candidate: Move,
    /// The mover's chance to win after making it.
    pub win_chance: f64,
}

/// The win chance of every position of one variant under best play. A game that never ends is half a win.
pub struct Solution<G: Game> {
    game: G,
    index: G::Index,
    table: SolvedTable,
}

impl<G: Game> Solution<G> {
    pub(super) fn new(game: G, index: G::Index, table: SolvedTable) -> Self {
        Self { game, index, table }
    }

    /// The win chance of the player to move, at the start of a turn. In the middle of one, use
    /// [`Solution::win_chance_in`].
    ///
    /// # Errors
    ///
    /// If the position cannot stand in the variant that was solved.
    pub fn win_chance(&self, position: Position<G>) -> Result<f64> {
        Ok(self.chance_of(&position.checked(&self.game)?.into(), Seat::First))
    }

    /// The win chance of `seat` at any point of a game: before a throw, be it the second of a turn, before a
    /// move, or at the end.
    ///
    /// # Errors
    ///
    /// If the state's position cannot stand in the variant that was solved. A state does not know its rules, so one
    /// that was played under others is not always noticed: use the game that was solved.
    pub fn win_chance_in(&self, state: &State<G>, seat: Seat) -> Result<f64> {
        self.check(state)?;
        if state.phase() != Phase::Choice {
            return Ok(self.chance_of(state, seat));
        }
        let best = self.ranked_moves(state)?[0].win_chance;
        Ok(if seat == state.seat() { best } else { 1.0 - best })
    }

    /// The legal moves from best to worst. There are none unless the state awaits a choice. A move that leaves dice to play is worth
    /// the best way to play them.
    ///
    /// ```
    /// use puluc::puluc::PulucOptions;
    /// use puluc::{Game, Pieces, Puluc, State};
    ///
    /// let mut options = PulucOptions::default();
    /// options.pieces = Pieces(3);
    /// let game = Puluc::new(options)?;
    /// let mut state = State::from(game.position("0 2 | 0 6+1")?);
    /// game.receive(&mut state, game.throw("2")?);
    /// let best = puluc::solve(&game)?.ranked_moves(&state)?[0];
    /// assert_eq!(game.effect(&state, best.candidate).rescues, 1);
    /// # Ok::<(), puluc::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the state's position cannot stand in the variant that was solved. A state does not know its rules, so one
    /// that was played under others is not always noticed: use the game that was solved.
    pub fn ranked_moves(&self, state: &State<G>) -> Result<Vec<RankedMove>> {
        self.check(state)?;
        let mut ranked = Vec::new();
        for candidate in state.moves().iter() {
            let mut next = *state;
            self.game.play(&mut next, candidate);
            let ranked_move = RankedMove { candidate, win_chance: self.win_chance_in(&next, state.seat())? };
            // The sort keeps the order of equals, so a win stays ahead of a move that only makes sure of one.
            ranked.insert(if next.phase() == Phase::Won { 0 } else { ranked.len() }, ranked_move);
        }
        Ok(ranked.highest_first(|each| each.win_chance))
    }

    /// Fails if a state belongs to another variant, in a way that would lead to a wrong slot or to none.
    fn check(&self, state: &State<G>) -> Result<()> {
        if state.phase() == Phase::Won {
            return Ok(());
        }
        let position = state.seen_by(state.seat());
        let mut belongs = position.checked(&self.game)? == position;
        if belongs && state.phase() == Phase::Throw {
            let slot = self.index.slot(state);
            belongs = slot < self.index.won_slot()
                && self.index.state(slot).is_some_and(|in_slot| in_slot.turn == state.turn);
        }
        if belongs {
            return Ok(());
        }
        let cause = format!("this state of '{position}' cannot come about in {}", self.game.variant());
        Err(Error::invalid(cause, "play the game with the options that were solved"))
    }

    /// The game that was solved, which has the usual start.
    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// No win chance in the table is further than this from the truth.
    pub fn error_bound(&self) -> f64 {
        self.table.error_bound
    }

    /// The number of positions that play can reach from the usual start, seen by the side to move.
    pub fn positions(&self) -> u64 {
        self.table.positions
    }

    /// The win chance of `seat` in a state that awaits a throw or is over.
    #[inline(always)]
    pub(crate) fn chance_of(&self, state: &State<G>, seat: Seat) -> f64 {
        state.chance_of(
            seat,
            #[inline(always)]
            || self.chance_in_slot(self.index.slot(state)),
        )
    }

    /// The win chance of the player to throw.
    #[inline(always)]
    pub(super) fn chance_in_slot(&self, slot: u32) -> f64 {
        0.5 + f64::from(self.table.payoffs[slot as usize]) * (0.5 / f64::from(WIN))
    }

    pub(super) fn index(&self) -> &G::Index {
        &self.index
    }

    /// The legal moves that are as good as the best.
    pub(crate) fn best_moves(&self, state: &State<G>) -> Moves {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn best<G: Game>(solution: &Solution<G>, state: &State<G>) -> Moves {
            let mut chances = ArrayVec::<f64, MAX_MOVES>::new();
            for candidate in state.moves().iter() {
                let mut next = *state;
                solution.game.play_in_line(&mut next, candidate);
                let mut chance = 0.0;
                for_each_end(
                    &solution.game,
                    &next,
                    #[inline(always)]
                    |end| chance = solution.chance_of(end, state.seat()).max(chance),
                );
                chances.push(chance);
            }
            let best = chances.iter().fold(0.0, |best, chance| chance.max(best));
            state.moves().by_rank(|rank| chances[rank] >= best - TIE)
        }
        best(self, state)
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("game", &self.game)
            .field("positions", &self.table.positions)
            .finish_non_exhaustive()
    }
}
