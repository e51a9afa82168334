//! Whatever watches the games of the scalar engine.

use super::Tally;
use super::detail::Observer;
use super::detail::drama::DramaObserver;
use super::luck::LuckCounter;
use crate::games::{Game, Outcome, State, Step, Transcript};

pub struct Watchers<'a, G: Game> {
    pub detail: Option<Observer<'a, G>>,
    /// These two go through a game again once it has been played. They ask for win chances, beside which that is cheap.
    pub drama: Option<DramaObserver<'a, G>>,
    pub luck: Option<LuckCounter<'a, G>>,
    pub transcript: Transcript,
}

impl<G: Game> Watchers<'_, G> {
    pub fn start_game(&mut self) {
        self.transcript.0.clear();
        if let Some(detail) = &mut self.detail {
            detail.start_game();
        }
    }

    #[inline(always)]
    pub fn follow(&mut self, step: &Step<G>) {
        if let Some(detail) = &mut self.detail {
            detail.follow(step);
        }
        if self.drama.is_some() || self.luck.is_some() {
            self.transcript.0.push(step.event);
        }
    }

    pub fn end_game(&mut self, outcome: Outcome, end: &State<G>) {
        if let Some(detail) = &mut self.detail {
            detail.end_game(outcome, end);
        }
        if let (Some(drama), Some(winner)) = (&mut self.drama, outcome.winner) {
            drama.measure(&self.transcript, winner);
        }
        if let Some(luck) = &mut self.luck {
            luck.count(&self.transcript, outcome);
        }
    }

    /// Puts what they have seen in the tally of the same games.
    pub fn finish(self, tally: &mut Tally) {
        tally.detail = self.detail.map(Observer::finish).unwrap_or_default();
        tally.luck_free = self.luck.map(|luck| luck.results).unwrap_or_default();
        if let Some(drama) = self.drama {
            tally.detail += &drama.finish();
        }
    }
}
