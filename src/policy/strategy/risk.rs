//! The risk of a move, in each game.

use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::games::{Game, Rules, Spaces, State};
use crate::policy::expert::buffa::shots::{OUTCOMES, Throws};

/// Telling how likely a piece is to be captured where a move leaves it.
pub trait Risk: Sized {
    /// For each legal move of each state, the odds that the enemy's next throw can land on the moved piece.
    fn risks_of(&self, states: &[State<Self>]) -> Vec<f64>
    where
        Self: Game;
}

impl Risk for Puluc {
    fn risks_of(&self, states: &[State<Self>]) -> Vec<f64> {
        // Odds that are equal must be the same number, in whatever order their throws were added.
        const STEPS: f64 = (1u64 << 40) as f64;
        let rounded = |risk: f64| (risk * STEPS + 0.5) as i64 as f64 / STEPS;
        let mut risks = Vec::new();
        for state in states {
            risks.extend(self.risks(state).into_iter().map(rounded));
        }
        risks
    }
}

impl Risk for Buffa {
    fn risks_of(&self, states: &[State<Self>]) -> Vec<f64> {
        let (throws, board) = (Throws::of(self), self.board());
        let risk_of = |state: &State<Self>, candidate| {
            let mut after = *state;
            let landing = self.play_in_line(&mut after, candidate).lands_on;
            let (own, enemy) = (after.side(state.seat()), after.side(state.seat().other()));
            let Some(lone) = landing.filter(|&point| own.lone().contains(point)) else { return 0.0 };
            let landings = throws.landings(enemy, self.track & !board.mirrored(own.two_or_more()));
            f64::from(throws.hitting(&landings, Spaces::only(board.opposite(lone)))) / f64::from(OUTCOMES)
        };
        states.iter().flat_map(|state| state.moves().iter().map(|candidate| risk_of(state, candidate))).collect()
    }
}
