//! A random stream in every lane. Each gives the very words that its game's `Stream` would.

use super::bits::{Bits, LANES, PerLane};
use crate::chance::GameNumber;
use crate::engine::{Batch, Numbers};

/// Where every throw takes exactly one word, so many are drawn at a time.
pub const WORDS_AHEAD: usize = 6;

/// A random word for each lane, in halves that suit narrow lanes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Words {
    pub high: PerLane<u16>,
    pub low: PerLane<u16>,
}

#[repr(C, align(64))]
pub struct Streams {
    /// The state of each game's xoshiro128++ generator.
    generator: [PerLane<u32>; 4],
    words: [Words; WORDS_AHEAD],
    /// The place of the latest among `words`.
    latest: usize,
}

/// One step of xoshiro128++, whose authors call the four words of its state s0 to s3. Returns the word and the new state.
#[inline(always)]
fn step([s0, s1, s2, s3]: [u32; 4]) -> (u32, [u32; 4]) {
    let word = s0.wrapping_add(s3).rotate_left(7).wrapping_add(s0);
    (word, [s0 ^ s3 ^ s1, s1 ^ s2 ^ s0, s2 ^ s0 ^ (s1 << 9), (s3 ^ s1).rotate_left(11)])
}

impl Streams {
    #[inline(always)]
    pub fn new() -> Self {
        let words = [Words { high: [0; LANES], low: [0; LANES] }; WORDS_AHEAD];
        Self { generator: [[0; LANES]; 4], words, latest: WORDS_AHEAD - 1 }
    }

    #[inline(always)]
    fn state(&self, lane: usize) -> [u32; 4] {
        [self.generator[0][lane], self.generator[1][lane], self.generator[2][lane], self.generator[3][lane]]
    }

    #[inline(always)]
    pub fn set_state(&mut self, lane: usize, state: [u32; 4]) {
        for (row, part) in self.generator.iter_mut().zip(state) {
            row[lane] = part;
        }
    }

    /// A lane's next word. Its generator moves on only where the mask `wanted` is set.
    ///
    /// That mask should owe something to a stored one. Given a bare comparison, the compiler uses masked stores, which
    /// are several times slower on AMD's processors with AVX2.
    #[inline(always)]
    pub fn draw<B: Bits>(&mut self, lane: usize, wanted: B) -> u32 {
        let (word, next_state) = step(self.state(lane));
        let wanted = wanted.to_word_mask();
        for (row, next) in self.generator.iter_mut().zip(next_state) {
            row[lane] = wanted.choose(next, row[lane]);
        }
        word
    }

    /// Draws the latest word, in the lanes whose mask is set.
    #[inline(always)]
    pub fn draw_words<B: Bits>(&mut self, wanted: impl Fn(usize) -> B) {
        self.latest = 0;
        for lane in 0..LANES {
            let word = self.draw(lane, wanted(lane));
            self.keep(0, lane, word);
        }
    }

    /// The same in every lane, and quicker. No other draw may be mixed with these, and games may start only after a
    /// multiple of [`WORDS_AHEAD`] of them.
    #[inline(always)]
    pub fn draw_words_ahead(&mut self) {
        self.latest = (self.latest + 1) % WORDS_AHEAD;
        if self.latest > 0 {
            return;
        }
        for lane in 0..LANES {
            let mut state = self.state(lane);
            for place in 0..WORDS_AHEAD {
                let word;
                (word, state) = step(state);
                self.keep(place, lane, word);
            }
            self.set_state(lane, state);
        }
    }

    #[inline(always)]
    fn keep(&mut self, place: usize, lane: usize, word: u32) {
        self.words[place].high[lane] = (word >> 16) as u16;
        self.words[place].low[lane] = word as u16;
    }

    #[inline(always)]
    pub fn latest(&self) -> &Words {
        &self.words[self.latest]
    }
}

/// The games of a batch that have not begun. Their streams are set up many at a time, which is quicker.
#[repr(C, align(64))]
pub struct Waiting<'a> {
    numbers: PerLane<u64>,
    states: [PerLane<u32>; 4],
    /// The places in those rows that have not been taken.
    ready: std::ops::Range<usize>,
    later: Numbers,
    batch: &'a Batch,
}

impl<'a> Waiting<'a> {
    pub fn new(batch: &'a Batch) -> Self {
        Self { numbers: [0; LANES], states: [[0; LANES]; 4], ready: 0..0, later: batch.numbers.clone(), batch }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ready.is_empty() && self.later.places.is_empty()
    }

    /// The next game, with the state of its generator.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(GameNumber, [u32; 4])> {
        if self.ready.is_empty() {
            self.set_up_more();
        }
        let place = self.ready.next()? % LANES;
        let [s0, s1, s2, s3] = &self.states;
        Some((GameNumber(self.numbers[place]), [s0[place], s1[place], s2[place], s3[place]]))
    }

    #[inline(always)]
    fn set_up_more(&mut self) {
        let Numbers { shard, places } = &mut self.later;
        let count = (places.end - places.start).min(LANES as u64);
        if count == 0 {
            return;
        }
        let key = self.batch.key;
        for place in 0..LANES {
            let number = shard.game(places.start.wrapping_add(place as u64));
            self.numbers[place] = number.0;
            for (row, part) in self.states.iter_mut().zip(key.state(number)) {
                row[place] = part;
            }
        }
        places.start += count;
        self.ready = 0..count as usize;
    }
}
