//! Whatever goes through each game again once it has been played.

use super::Tally;
use super::detail::Observer;
use super::detail::drama::DramaObserver;
use super::luck::LuckCounter;
use crate::games::{Game, Outcome, Transcript};

pub struct Watchers<'a, G: Game> {
    pub detail: Option<Observer<'a, G>>,
    pub drama: Option<DramaObserver<'a, G>>,
    pub luck: Option<LuckCounter<'a, G>>,
}

impl<G: Game> Watchers<'_, G> {
    /// Whether games need a transcript.
    pub fn any(&self) -> bool {
        self.detail.is_some() || self.drama.is_some() || self.luck.is_some()
    }

    pub fn watch(&mut self, transcript: &Transcript, outcome: Outcome) {
        if let Some(luck) = &mut self.luck {
            luck.count(transcript, outcome);
        }
        let Some(winner) = outcome.winner else { return };
        if let Some(detail) = &mut self.detail {
            detail.measure(transcript);
        }
        if let Some(drama) = &mut self.drama {
            drama.measure(transcript, winner);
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
