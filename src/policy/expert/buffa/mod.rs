//! The expert of Buffa de Baldrac.
//!
//! Three dice often have hundreds of plays. So a small network, the *scout*, scores them all, and a large one, the
//! *judge*, gives its opinion of the few that score best. One pair serves a board under all its rules.
//!
//! | File | Job |
//! |---|---|
//! | `reader.rs`, `shots.rs` | Turn a position into the judge's inputs. |
//! | `judge.rs` | Turns those into a win chance and the turns that are left. |
//! | `scout.rs` | Scores every play, from what each move changes. |
//! | `weigher.rs` | Puts the two together. |
//! | `sparring.rs` | Plays the games that give the examples. |
//! | `gradient.rs`, `judge_learner.rs` | Move the judge toward its examples. |
//! | `lesson.rs` | Takes turns at playing and learning. |
//! | `course.rs` | The lessons that make the shipped expert. |

#[cfg(feature = "cli")]
mod course;
mod gradient;
mod judge;
mod judge_learner;
mod lesson;
mod reader;
mod scout;
pub mod shots;
mod sparring;
#[cfg(test)]
mod tests;
mod weigher;

use std::sync::Arc;

#[cfg(feature = "cli")]
pub use self::course::Course;
use self::lesson::Lesson;
use self::reader::Reader;
use self::sparring::Opponents;
use self::weigher::{Fitted, Networks};
use super::file::StoredExpert;
use super::inputs::buffa::BuffaEncoder;
use super::learnable::{Edition, Encoder, Learnable};
use super::network::Network;
use super::shipped;
use super::training::Trainer;
use super::weighing::{Weigher, Weighing};
use crate::error::Result;
use crate::games::buffa::{Buffa, BuffaOptions};

impl Learnable for Buffa {
    const WORTH_OF_LEAD: f32 = 0.007;
    const TRAINER_VERSION: u32 = 3;

    fn expert_key(&self) -> String {
        let BuffaOptions { track, pieces, dice, .. } = self.options;
        format!("buffa_{}-points_{}-pieces_{}-dice", track.0, pieces.0, dice.0)
    }

    fn nearest_shipped(&self) -> Arc<StoredExpert> {
        shipped::buffa()
    }

    fn training_examples(&self) -> u64 {
        let pieces = u64::from(self.options.pieces.0);
        (5000 * u64::from(self.options.track.0) * pieces * pieces.min(3)).min(2_000_000)
    }

    fn train(&self, examples: u64, trainer: Trainer<'_>) -> Result<StoredExpert> {
        let start = Networks::of(&self.nearest_shipped());
        let opponents = Opponents::Partners(std::slice::from_ref(&start));
        Ok(Lesson::brief(examples).teach(self, start.clone(), opponents, trainer)?.stored(self))
    }

    fn weighing(&self, stored: &StoredExpert) -> Box<dyn Weighing<Self>> {
        if stored.edition == Edition::Third {
            return Box::new(Fitted { reader: Reader::new(self), networks: Networks::of(stored) });
        }
        let network = Network::from_rows(&mut stored.rows(), BuffaEncoder::INPUTS, BuffaEncoder::STAGES);
        Box::new((Weigher { game: self.clone(), encoder: BuffaEncoder::new(self) }, network))
    }
}
