//! Where the expert of a variant of Puluc comes from.

use std::sync::Arc;

use super::file::StoredExpert;
use super::general::{Scope, fold};
use super::inputs::puluc::{MAX_SHORT_TRACK, PulucEncoder, general};
use super::learnable::{Encoder, Learnable, TrainingPlan};
use super::network::Network;
use super::shipped;
use super::training::{EDITION, Trainer};
use super::weighing::{Weigher, Weighing};
use crate::error::Result;
use crate::games::puluc::{Lap, Puluc, PulucOptions, ThrowMode};
use crate::games::{GameKind, Rules};

impl Learnable for Puluc {
    const WORTH_OF_LEAD: f32 = 0.004;
    const TRAINER_VERSION: u32 = 2;

    fn expert_key(&self) -> String {
        Scope::of(self).map_or_else(|| self.variant().without_opening().key(), Scope::key)
    }

    fn nearest_shipped(&self) -> Arc<StoredExpert> {
        let PulucOptions { track, rule, lap, .. } = PulucOptions::bannerlord();
        let is_like_bannerlord = (self.options.track, self.options.rule, self.options.lap) == (track, rule, lap);
        if is_like_bannerlord { shipped::bannerlord() } else { shipped::puluc(Scope::nearest(self)) }
    }

    fn training_examples(&self) -> u64 {
        let track = u64::from(self.options.track.0);
        let pieces = u64::from(self.options.pieces.0);
        let mut examples = 2000 * track * pieces * pieces.min(5);
        if track > MAX_SHORT_TRACK.into() && pieces <= 4 {
            // The pairs of spaces grow with the square of the track.
            examples = examples * track / 9;
        }
        if self.options.throw_mode == ThrowMode::Two {
            examples *= 2;
        }
        // No general network knows turned pieces.
        let for_bouncing = if self.options.lap == Lap::Bounce { 3 } else { 1 };
        for_bouncing * examples.clamp(20_000, 1_600_000)
    }

    fn train(&self, examples: u64, trainer: Trainer<'_>) -> Result<StoredExpert> {
        let start = network_of(&self.nearest_shipped(), self);
        Ok(stored(self.expert_key(), &trainer.train(self, TrainingPlan::usual(examples), start)?))
    }

    fn weighing(&self, stored: &StoredExpert) -> Box<dyn Weighing<Self>> {
        Box::new((Weigher::of_puluc(self, stored.edition), network_of(stored, self)))
    }
}

/// A network that has just been trained.
pub fn stored(key: String, network: &Network) -> StoredExpert {
    StoredExpert::new(key, Puluc::TRAINER_VERSION, EDITION, network.rows())
}

/// The network for one board, of an expert that is either some variant's own or a general one.
pub fn network_of(stored: &StoredExpert, game: &Puluc) -> Network {
    if stored.variant.starts_with(&GameKind::Puluc.defaults().key()) {
        return Network::from_rows(&mut stored.rows(), PulucEncoder::INPUTS, PulucEncoder::STAGES);
    }
    fold(&Network::from_rows(&mut stored.rows(), general::INPUTS, PulucEncoder::STAGES), game)
}
