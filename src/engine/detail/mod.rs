//! What a game feels like: the measures of `--detail` and `--drama`.

mod buffa;
mod common;
pub mod drama;
mod measure;
mod puluc;
mod sums;
#[cfg(test)]
mod tests;

pub use common::in_end_game;
pub use measure::Measure;
pub use sums::Detail;

use self::sums::Counter;
use crate::games::{Game, GameKind, Transcript, Variant, with_game, with_game_type};

/// The measures that comparisons and claims refer to.
pub mod measures {
    pub use super::common::{COMEBACKS, LEAD_CHANGES, NAIL_BITERS};
    pub use super::drama::{DECIDED_SHARE, FAVOURITE_CHANGES, LARGEST_SWING, WINNERS_LOWEST_CHANCE};
    pub use super::puluc::{CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS, LADEN_LOST};
}

/// The measures that only one game has.
trait OwnMeasures {
    fn measures() -> &'static [Measure]
    where
        Self: Sized;

    /// Counts them over one finished game.
    fn count(&self, transcript: &Transcript, counter: &mut Counter);

    /// The same game with the maximum-move rule switched: on if it is not on, and otherwise off.
    fn with_max_move_switched(&self) -> Variant;
}

impl Measure {
    /// Every measure of `--detail` that a game has.
    pub fn all(kind: GameKind) -> Vec<&'static Self> {
        common::MEASURES.iter().chain(with_game_type!(kind, |G| G::measures())).collect()
    }
}

/// Measures finished games.
pub struct Observer<'a, G> {
    game: &'a G,
    switched: G,
    own_measures: Box<dyn OwnMeasures>,
    counter: Counter,
}

impl<'a, G: Game> Observer<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let own_measures = with_game!(&game.variant(), |game| Box::new(game) as Box<dyn OwnMeasures>);
        let switched = own_measures.with_max_move_switched().game();
        Self { game, switched, own_measures, counter: Counter::default() }
    }

    pub fn measure(&mut self, transcript: &Transcript) {
        common::count(self.game, &self.switched, transcript, &mut self.counter);
        self.own_measures.count(transcript, &mut self.counter);
        self.counter.end_game();
    }

    pub fn finish(self) -> Detail {
        self.counter.finish()
    }
}
