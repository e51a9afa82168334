//! The measures that only Buffa de Baldrac has.

use super::{Counter, Measure, OwnMeasures};
use crate::games::buffa::{Buffa, BuffaOptions, MaxMove};
use crate::games::{Event, Move, Phase, Transcript, Variant};

const DICE_UNPLAYED: Measure = Measure::share("dice_unplayed", "Dice left unplayed", "dice");

impl OwnMeasures for Buffa {
    fn measures() -> &'static [Measure] {
        &[DICE_UNPLAYED]
    }

    fn count(&self, transcript: &Transcript, counter: &mut Counter) {
        let mut played = 0;
        for step in transcript.steps(self) {
            if let Event::Move(Move::Step { .. }) = step.event {
                played += 1;
            }
            if step.ends_turn() {
                // The dice that a win makes needless are not counted at all.
                let dice = if step.after.phase() == Phase::Won { played } else { self.options.dice.0 };
                for die in 0..dice {
                    counter.add(&DICE_UNPLAYED, die >= played);
                }
                played = 0;
            }
        }
    }

    fn with_max_move_switched(&self) -> Variant {
        let max_move = if self.options.max_move == MaxMove::On { MaxMove::Off } else { MaxMove::On };
        Variant::of(&BuffaOptions { max_move, ..self.options })
    }
}
