//! One random stream for each game. Every use of bits here is frozen: a seed keeps giving the same games.

use std::fmt;

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_128;

use crate::text::Thousandths;

/// The number that decides every throw of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Default for Seed {
    fn default() -> Self {
        Self(1)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game's number within its cell, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameNumber(pub u64);

/// What sets one cell's streams apart from every other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamKey([u64; 2]);

impl StreamKey {
    /// The key of the games that `subject` describes.
    pub fn new(seed: Seed, subject: &str) -> Self {
        let hash = xxh3_128(format!("seed={seed};{subject}").as_bytes());
        // With an odd second half, no game starts from the all-zero state.
        Self([hash as u64, (hash >> 64) as u64 | 1])
    }

    /// The key whose game 1 is this key's game 0, and so on.
    pub fn counting_from_zero(self) -> Self {
        let [first, second] = self.0;
        Self([first.wrapping_sub(1), second])
    }

    /// The generator's state at the start of a game. Each step can be undone, so no two numbers share one.
    #[inline]
    pub fn state(self, number: GameNumber) -> [u32; 4] {
        let seed = mix(self.0[0].wrapping_add(number.0));
        let high = mix(seed ^ self.0[1]);
        let low = mix(seed.wrapping_add(high));
        [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32]
    }

    /// The stream of one game.
    #[inline]
    pub fn stream(self, number: GameNumber) -> Stream {
        let seed = self.state(number).map(u32::to_le_bytes);
        let generator = Xoshiro128PlusPlus::from_seed(std::array::from_fn(|i| seed[i / 4][i % 4]));
        Stream { generator, spare: None }
    }
}

/// The SplitMix64 finaliser: a permutation in which every input bit moves every output bit.
#[inline]
fn mix(x: u64) -> u64 {
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

/// A word is below this with the chance `numerator / denominator`, to within 2^-32.
pub fn threshold(numerator: u32, denominator: u32) -> u32 {
    u32::try_from((u64::from(numerator) << 32) / u64::from(denominator)).unwrap_or(u32::MAX)
}

/// The random bits of one game. A policy that takes all its chance from here gives the same games for the same seed.
#[derive(Clone, Debug)]
pub struct Stream {
    generator: Xoshiro128PlusPlus,
    /// The top 24 bits of the last throw of fair sticks, kept for the choice that follows it.
    spare: Option<u32>,
}

impl Stream {
    /// Thirty-two fair bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.generator.next_u32()
    }

    /// Eight fair bits for a throw. The rest of their word serves the next [`Stream::pick`].
    #[inline]
    pub(crate) fn byte(&mut self) -> u8 {
        let word = self.word();
        self.spare = Some(word & !0xFF);
        word as u8
    }

    /// True with the given chance.
    #[inline]
    pub(crate) fn chance(&mut self, chance: Thousandths) -> bool {
        self.word() < threshold(chance.0.into(), 1000)
    }

    /// One of `0..count`, with equal chances.
    #[inline]
    pub fn pick(&mut self, count: usize) -> usize {
        let bits = self.spare.take().unwrap_or_else(|| self.word());
        ((u64::from(bits) * count as u64) >> 32) as usize
    }

    /// A key for streams of a searcher's own, so that its playouts never foresee the game's throws.
    pub(crate) fn branch(&mut self) -> StreamKey {
        let mut half = || u64::from(self.word()) << 32 | u64::from(self.word());
        StreamKey([half(), half() | 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For unrelated streams, each bit of each of the first words differs half of the time.
    fn assert_unrelated(pair: impl Fn(u64) -> [Stream; 2]) {
        const PAIRS: u64 = 20_000;
        let mut differences = [[0u32; 32]; 6];
        for [mut a, mut b] in (1..=PAIRS).map(pair) {
            for bits in &mut differences {
                let different = a.word() ^ b.word();
                (0..32).for_each(|bit| bits[bit] += different >> bit & 1);
            }
        }
        for &times in differences.as_flattened() {
            let z = (2.0 * f64::from(times) - PAIRS as f64) / (PAIRS as f64).sqrt();
            assert!(z.abs() < 4.5, "z = {z}");
        }
    }

    fn stream(seed: u64, subject: &str, number: u64) -> Stream {
        StreamKey::new(Seed(seed), subject).stream(GameNumber(number))
    }

    #[test]
    fn neighbouring_game_numbers_are_unrelated() {
        assert_unrelated(|n| [stream(1, "", n), stream(1, "", n + 1)]);
    }

    #[test]
    fn neighbouring_seeds_are_unrelated() {
        assert_unrelated(|n| [stream(n, "", 1), stream(n + 1, "", 1)]);
        assert_unrelated(|n| [stream(1, "", n + 1), stream(2, "", n)]);
    }

    #[test]
    fn neighbouring_cells_are_unrelated() {
        assert_unrelated(|n| [stream(1, "track=10", n), stream(1, "track=11", n)]);
    }
}
