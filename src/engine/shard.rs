//! Dealing a cell's games out to several machines.

use std::fmt;
use std::ops::Range;

use crate::chance::GameNumber;
#[cfg(feature = "cli")]
use crate::error::{Error, Result};

/// One of several equal shares of every cell. Blocks of game numbers are dealt to the shards in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };
    /// The games in a block. Stored shards depend on it.
    const BLOCK: u64 = 16;
    #[cfg(feature = "cli")]
    const MAX_SHARDS: u64 = 100_000;

    #[cfg(feature = "cli")]
    pub fn parse(text: &str) -> Result<Self> {
        let read = |(number, of): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        text.split_once('/').and_then(read).filter(|shard| shard.is_sound()).ok_or_else(|| {
            Error::invalid(
                format!("'{text}' is not a shard"),
                "write K/N, such as 2/8, with K from 1 to N and N at most 100,000",
            )
        })
    }

    #[cfg(feature = "cli")]
    pub fn is_sound(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= Self::MAX_SHARDS
    }

    /// How many of a cell's first `games` are this shard's.
    pub fn share(self, games: u64) -> u64 {
        // In each round every shard is dealt one block. The last round may stop part of the way.
        let round = Self::BLOCK * self.of;
        let dealt_before_own_block = (self.number - 1) * Self::BLOCK;
        let in_last_round = (games % round).saturating_sub(dealt_before_own_block).min(Self::BLOCK);
        games / round * Self::BLOCK + in_last_round
    }

    /// The game that this shard plays after `played` others.
    #[inline]
    pub fn game(self, played: u64) -> GameNumber {
        let block = played / Self::BLOCK * self.of + self.number - 1;
        GameNumber(block * Self::BLOCK + played % Self::BLOCK + 1)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// A stretch of a shard's games.
#[derive(Clone, Debug)]
pub struct Numbers {
    pub shard: Shard,
    /// Counted from 0 within the shard.
    pub places: Range<u64>,
}

impl Numbers {
    /// The same games, in stretches of at most `size`.
    pub fn in_batches_of(self, size: u64) -> impl Iterator<Item = Self> {
        let Self { shard, places } = self;
        let end = places.end;
        places
            .step_by(size as usize)
            .map(move |start| Self { shard, places: start..end.min(start.saturating_add(size)) })
    }
}

impl Iterator for Numbers {
    type Item = GameNumber;

    #[inline]
    fn next(&mut self) -> Option<GameNumber> {
        self.places.next().map(|played| self.shard.game(played))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_shards_of_a_cell_hold_each_of_its_games_once() {
        for (of, games) in (1..6).cartesian_product(0..200) {
            let shards = (1..=of).map(|number| Shard { number, of });
            let dealt = shards.flat_map(|shard| Numbers { shard, places: 0..shard.share(games) });
            assert!(dealt.sorted().eq((1..=games).map(GameNumber)), "{games} games in {of} shards");
        }
    }
}
