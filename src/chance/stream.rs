//! One random stream for each game.
//!
//! A seed must give the same games in every release, so nothing here may change which bits are drawn or how they
//! are used.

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

/// The 128 bits from which the streams of one cell's games are derived. Each cell has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamKey {
    /// Added to a game's number.
    offset: u64,
    /// Mixed in afterwards. It is odd, and so not zero, which keeps every game from the all-zero state.
    salt: u64,
}

impl StreamKey {
    /// The key of the games that `subject` describes.
    pub fn new(seed: Seed, subject: &str) -> Self {
        let hash = xxh3_128(format!("seed={seed};{subject}").as_bytes());
        Self::from_bits(hash as u64, (hash >> 64) as u64)
    }

    /// The key whose game 1 is this key's game 0, and so on.
    #[cfg(feature = "cli")]
    pub fn counting_from_zero(self) -> Self {
        Self { offset: self.offset.wrapping_sub(1), ..self }
    }

    #[inline]
    fn from_bits(offset: u64, salt: u64) -> Self {
        Self { offset, salt: salt | 1 }
    }

    /// The generator's state at the start of a game.
    /// The number could be worked back from the state, so no two games of a cell start alike.
    #[inline]
    pub fn state(self, number: GameNumber) -> [u32; 4] {
        let mixed_number = mix(self.offset.wrapping_add(number.0));
        let high = mix(mixed_number ^ self.salt);
        let low = mix(mixed_number.wrapping_add(high));
        [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32]
    }

    /// The stream of one game.
    #[inline]
    pub fn stream(self, number: GameNumber) -> Stream {
        // The generator takes its four words of state as sixteen little-endian bytes.
        let words = self.state(number).map(u32::to_le_bytes);
        let bytes = std::array::from_fn(|index| words[index / 4][index % 4]);
        Stream { generator: Xoshiro128PlusPlus::from_seed(bytes), spare_bits: None }
    }
}

/// The SplitMix64 finaliser: a permutation in which every input bit moves every output bit.
#[inline]
fn mix(x: u64) -> u64 {
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

/// The number that a random word falls below with the chance `numerator / denominator`, to within 2^-32.
pub fn threshold(numerator: u32, denominator: u32) -> u32 {
    let scaled = (u64::from(numerator) << 32) / u64::from(denominator);
    // A chance of 1 would need 2^32, which does not fit.
    u32::try_from(scaled).unwrap_or(u32::MAX)
}

/// The random bits of one game. A policy that takes all its chance from here gives the same games for the same seed.
#[derive(Clone, Debug)]
pub struct Stream {
    generator: Xoshiro128PlusPlus,
    /// The top 24 bits of the word that the last [`Stream::byte`] came from, until [`Stream::pick`] uses them.
    spare_bits: Option<u32>,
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
        self.spare_bits = Some(word & !0xFF);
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
        let bits = self.spare_bits.take().unwrap_or_else(|| self.word());
        // The bits as a fraction of 1, times `count`, rounded down.
        ((u64::from(bits) * count as u64) >> 32) as usize
    }

    /// Draws a key for a search's playouts. With streams of their own, they cannot foresee the game's throws.
    pub(crate) fn branch(&mut self) -> StreamKey {
        let offset = self.double_word();
        let salt = self.double_word();
        StreamKey::from_bits(offset, salt)
    }

    /// Sixty-four fair bits.
    #[inline]
    fn double_word(&mut self) -> u64 {
        let high = u64::from(self.word());
        let low = u64::from(self.word());
        (high << 32) | low
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that each bit of the first few words differs between the streams in about half of many pairs.
    fn assert_unrelated(nth_pair: impl Fn(u64) -> [Stream; 2]) {
        const PAIRS: u64 = 20_000;
        const WORDS: usize = 6;
        let mut times_different = [[0u32; 32]; WORDS];
        for n in 1..=PAIRS {
            let [mut a, mut b] = nth_pair(n);
            for times_by_bit in &mut times_different {
                let different_bits = a.word() ^ b.word();
                for (bit, times) in times_by_bit.iter_mut().enumerate() {
                    *times += (different_bits >> bit) & 1;
                }
            }
        }
        for &times in times_different.as_flattened() {
            // How many standard errors the count lies from half of the pairs.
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
    }

    #[test]
    fn the_next_seed_does_not_repeat_the_games_shifted_by_one() {
        assert_unrelated(|n| [stream(1, "", n + 1), stream(2, "", n)]);
    }

    #[test]
    fn neighbouring_cells_are_unrelated() {
        assert_unrelated(|n| [stream(1, "track=10", n), stream(1, "track=11", n)]);
    }
}
