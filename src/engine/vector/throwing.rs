//! A throw in every lane: `Puluc::cast`.

use super::bits::{Bits, LANES, PerLane};
use super::lanes::Lanes;
use super::streams::Streams;
use crate::chance::{Counting, Faces, MAX_SIDES, Sticks, WeightedDie, threshold};
use crate::games::puluc::Puluc;

/// What is thrown.
pub enum Thrower {
    /// Each stick is a bit of one word, whose top 24 bits then pick the move.
    FairSticks(Sticks),
    /// Each stick takes a word, and is face up below the threshold.
    UnevenSticks { sticks: Sticks, threshold: u32 },
    /// The thresholds are those of a [`WeightedDie`], and then the largest number.
    Die { thresholds: [u32; MAX_SIDES as usize - 1], highest: u32 },
}

impl Thrower {
    pub fn of(game: &Puluc) -> Self {
        let sticks = game.sticks();
        if let Some(WeightedDie { thresholds }) = &game.die {
            let padded = std::array::from_fn(|place| thresholds.get(place).copied().unwrap_or(u32::MAX));
            Self::Die { thresholds: padded, highest: thresholds.len() as u32 + 1 }
        } else if sticks.face_up == Sticks::STANDARD.face_up {
            Self::FairSticks(sticks)
        } else {
            Self::UnevenSticks { sticks, threshold: threshold(sticks.face_up.0.into(), 1000) }
        }
    }

    pub fn highest(&self) -> u8 {
        match *self {
            Self::FairSticks(sticks) | Self::UnevenSticks { sticks, .. } => sticks.value(0),
            Self::Die { highest, .. } => highest as u8,
        }
    }
}

impl<B: Bits> Lanes<B> {
    /// Throws once, into `distance`. A lane that is not playing gets 0.
    #[inline(always)]
    pub fn throw(&mut self, thrower: &Thrower, streams: &mut Streams, can_draw_ahead: bool) {
        match *thrower {
            Thrower::FairSticks(sticks) => {
                if can_draw_ahead {
                    streams.draw_words_ahead();
                } else {
                    streams.draw_words(|lane| self.playing[lane]);
                }
                let words = streams.latest();
                let bits_of_sticks = 0xFF >> (8 - sticks.count);
                self.read_sticks(sticks, |_, lane| B::narrowed((words.low[lane] & bits_of_sticks).size().into()));
            }
            Thrower::UnevenSticks { sticks, threshold } => {
                self.distance = [B::ZERO; LANES];
                for _ in 0..sticks.count {
                    for lane in 0..LANES {
                        let is_up = streams.draw(lane, self.playing[lane]) < threshold;
                        self.distance[lane].count(B::mask(is_up));
                    }
                }
                self.read_sticks(sticks, |lanes, lane| lanes.distance[lane]);
            }
            Thrower::Die { thresholds, highest } => {
                for lane in 0..LANES {
                    let word = streams.draw(lane, self.playing[lane]);
                    let mut number = 1u32;
                    for threshold in thresholds {
                        number.count(u32::mask(word >= threshold));
                    }
                    self.distance[lane] = B::narrowed(number.min(highest).into()) & self.playing[lane];
                }
            }
        }
    }

    /// As [`Sticks::value`].
    #[inline(always)]
    fn read_sticks(&mut self, sticks: Sticks, face_up: impl Fn(&Self, usize) -> B) {
        let count = B::from(sticks.count);
        let counts_alike = match sticks.counting {
            Counting::Faces => B::ZERO,
            Counting::Alike => !B::ZERO,
        };
        for lane in 0..LANES {
            let up = face_up(self, lane);
            let down = count.minus(up) & counts_alike;
            let value = if up == B::ZERO { count.plus(B::ONE) } else { up.is_below(down).choose(down, up) };
            self.distance[lane] = value & self.playing[lane];
        }
    }
}

/// The latest throws of one seat. Counting many rows of them at once is quicker than counting each.
pub struct ThrowLog {
    rows: [PerLane<u8>; Self::ROWS],
    filled: usize,
    highest: u8,
}

impl ThrowLog {
    const ROWS: usize = 30;

    pub fn new(thrower: &Thrower) -> Self {
        Self { rows: [[0; LANES]; Self::ROWS], filled: 0, highest: thrower.highest() }
    }

    #[inline(always)]
    pub fn has_room_for(&self, rows: usize) -> bool {
        self.filled + rows <= Self::ROWS
    }

    #[inline(always)]
    pub fn add<B: Bits>(&mut self, throws: &PerLane<B>) {
        for (logged, throw) in self.rows[self.filled].iter_mut().zip(throws) {
            *logged = throw.widened() as u8;
        }
        self.filled += 1;
    }

    #[inline(always)]
    pub fn empty_into(&mut self, faces: &mut Faces) {
        for value in 1..=self.highest {
            let mut times: PerLane<u8> = [0; LANES];
            for row in &self.rows[..self.filled] {
                for lane in 0..LANES {
                    times[lane] = times[lane].wrapping_add(u8::from(row[lane] == value));
                }
            }
            faces.add(value, times.into_iter().map(u32::from).fold(0, u32::wrapping_add).into());
        }
        self.filled = 0;
    }
}
