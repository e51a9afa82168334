//! The measures that only Buffa de Baldrac has.

use super::{Counter, Measure, Share};
use crate::games::buffa::{Buffa, BuffaOptions, MaxMove};
use crate::games::{Event, Move, Phase, Step, Variant};

const DICE_UNPLAYED: Measure =
    Measure::share("dice_unplayed", "Dice left unplayed", "dice").saying("{} of dice are left unplayed");

pub const MEASURES: &[Measure] = &[DICE_UNPLAYED];

/// Follows one game at a time, step by step.
pub struct Follower {
    options: BuffaOptions,
    played_this_turn: u32,
    unplayed: Share,
}

impl Follower {
    pub fn new(game: Buffa) -> Self {
        Self { options: game.options, played_this_turn: 0, unplayed: Share::default() }
    }

    pub fn with_max_move_switched(&self) -> Variant {
        let max_move = if self.options.max_move == MaxMove::On { MaxMove::Off } else { MaxMove::On };
        Variant::of(&BuffaOptions { max_move, ..self.options })
    }

    pub fn start_game(&mut self) {
        self.unplayed = Share::default();
    }

    #[inline(always)]
    pub fn follow(&mut self, step: &Step<Buffa>) {
        self.played_this_turn += u32::from(matches!(step.event, Event::Move(Move::Step { .. })));
        if step.ends_turn() {
            let played = std::mem::take(&mut self.played_this_turn);
            // The dice that a win makes needless are not counted at all.
            let dice = if step.after.phase() == Phase::Won { played } else { self.options.dice.0.into() };
            self.unplayed.chances += dice;
            self.unplayed.hits += dice - played;
        }
    }

    pub fn add_to(&self, counter: &mut Counter) {
        counter.add_share(&DICE_UNPLAYED, self.unplayed);
    }
}
