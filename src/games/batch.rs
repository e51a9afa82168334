//! A batch of games: which they are, and where their results go.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use multiversion::multiversion;

use super::{Chain, Game, Move, Outcome, State, Table, Tally, Transcript};
use crate::chance::{Faces, GameNumber, Stream, StreamKey};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::stats::Histogram;

/// Which code plays the games. Every engine gives the same games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that the processor and the variant allow.
    #[default]
    Auto,
    /// One game at a time.
    Scalar,
    /// As `auto`, with no instructions beyond AVX2.
    Avx2,
}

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
    const MOST: u64 = 100_000;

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

    pub fn is_sound(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= Self::MOST
    }

    /// How many of a cell's first `games` are this shard's.
    pub fn share(self, games: u64) -> u64 {
        let round = Self::BLOCK * self.of;
        games / round * Self::BLOCK + (games % round).saturating_sub((self.number - 1) * Self::BLOCK).min(Self::BLOCK)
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

impl Iterator for Numbers {
    type Item = GameNumber;

    #[inline]
    fn next(&mut self) -> Option<GameNumber> {
        self.places.next().map(|played| self.shard.game(played))
    }
}

/// Games of one cell that one thread plays in one go.
#[derive(Clone, Debug)]
pub struct Batch {
    pub key: StreamKey,
    pub numbers: Numbers,
    pub max_turns: u32,
}

impl Batch {
    /// The scalar loop, for two chains.
    pub fn play_chains<G: Game>(&self, game: &G, chains: [&Chain<G>; 2], ledger: &mut Ledger) {
        // A copy of the loop is compiled for processors that count bits in one instruction.
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn play<G: Game>(batch: &Batch, game: &G, chains: [&Chain<G>; 2], ledger: &mut Ledger) {
            for number in batch.numbers.clone() {
                let mut table = Table::new(game, batch.key.stream(number), &mut ledger.tally.faces);
                let outcome = table.play(
                    batch.max_turns,
                    #[inline(always)]
                    |state, stream| Some(chains[state.seat as usize].choose(game, state, stream)),
                    |_| (),
                );
                ledger.record(number, outcome);
                if ledger.should_stop() {
                    return;
                }
            }
        }
        play(self, game, chains, ledger);
    }

    /// The scalar loop, for any way of choosing. With `detail`, each finished game is measured too.
    pub fn play_with<G: Game>(
        &self,
        game: &G,
        detail: bool,
        ledger: &mut Ledger,
        choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
    ) {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn play<G: Game>(
            batch: &Batch,
            game: &G,
            detail: bool,
            ledger: &mut Ledger,
            choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
        ) {
            batch.play_each(game, detail, ledger, choose);
        }
        play(self, game, detail, ledger, choose);
    }

    #[inline(always)]
    fn play_each<G: Game>(
        &self,
        game: &G,
        detail: bool,
        ledger: &mut Ledger,
        mut choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
    ) {
        let mut transcript = Transcript::default();
        let mut observer = detail.then(|| super::detail::Observer::new(game));
        let pulse = ledger.pulse;
        for number in self.numbers.clone() {
            transcript.0.clear();
            let mut table = Table::new(game, self.key.stream(number), &mut ledger.tally.faces);
            let outcome = table.play(
                self.max_turns,
                #[inline(always)]
                |state, stream| if pulse.stopping() { None } else { choose(state, stream) },
                |event| {
                    if detail {
                        transcript.0.push(event)
                    }
                },
            );
            if let Some(observer) = observer.as_mut().filter(|_| outcome.winner.is_some()) {
                observer.measure(&transcript);
            }
            ledger.record(number, outcome);
            if ledger.should_stop() {
                return;
            }
        }
        ledger.tally.detail = observer.map(super::detail::Observer::finish).unwrap_or_default();
    }
}

/// What the players tell the progress bar while they work, and how they are told to give up.
#[derive(Debug, Default)]
pub struct Pulse {
    pub games: AtomicU64,
    pub unfinished: AtomicU64,
    pub abandoned: AtomicBool,
}

impl Pulse {
    #[inline]
    pub fn stopping(&self) -> bool {
        interrupt::requested() || self.abandoned.load(Relaxed)
    }
}

/// Collects a batch's outcomes, in any order.
pub struct Ledger<'a> {
    tally: Tally,
    /// Games by their turns. Nearly all are short, and an array is the quickest place to count those.
    short: Vec<u64>,
    long: BTreeMap<u32, u64>,
    outcomes: Option<Vec<(GameNumber, Outcome)>>,
    pulse: &'a Pulse,
    /// The games and unfinished games that the pulse knows of, and the turns played since.
    told: [u64; 2],
    untold_turns: u64,
}

impl<'a> Ledger<'a> {
    const SHORT: usize = 2048;
    const TURNS_A_BEAT: u64 = 1 << 20;

    pub fn new(pulse: &'a Pulse, per_game: bool) -> Self {
        let (short, outcomes) = (vec![0; Self::SHORT], per_game.then(Vec::new));
        Self { tally: Tally::default(), short, long: BTreeMap::new(), outcomes, pulse, told: [0; 2], untold_turns: 0 }
    }

    #[inline(always)]
    pub fn record(&mut self, number: GameNumber, outcome: Outcome) {
        self.untold_turns += u64::from(outcome.turns);
        if let Some(outcomes) = &mut self.outcomes {
            outcomes.push((number, outcome));
        }
        let Some(winner) = outcome.winner else {
            self.tally.unfinished += 1;
            return;
        };
        self.tally.wins[winner as usize] += 1;
        self.tally.throws.add(outcome.throws, 1);
        self.tally.moves.add(outcome.moves, 1);
        self.tally.captures.add(outcome.captures, 1);
        match self.short.get_mut(outcome.turns as usize) {
            Some(games) => *games += 1,
            None => *self.long.entry(outcome.turns).or_default() += 1,
        }
    }

    /// The counts of throws, by seat.
    pub fn faces(&mut self) -> &mut [Faces; 2] {
        &mut self.tally.faces
    }

    /// Reports progress now and then, and says whether to abandon the batch.
    #[inline]
    pub fn should_stop(&mut self) -> bool {
        if self.untold_turns >= Self::TURNS_A_BEAT {
            self.beat();
        }
        self.pulse.stopping()
    }

    fn beat(&mut self) {
        let now = [self.tally.games(), self.tally.unfinished];
        self.pulse.games.fetch_add(now[0] - self.told[0], Relaxed);
        self.pulse.unfinished.fetch_add(now[1] - self.told[1], Relaxed);
        (self.told, self.untold_turns) = (now, 0);
    }

    /// The tally and, if asked for, each game in order. Nothing, if the batch may have been cut short.
    pub fn close(mut self) -> Option<(Tally, Vec<(GameNumber, Outcome)>)> {
        self.beat();
        self.tally.lengths = Histogram::from_sorted((0..).zip(self.short).chain(self.long));
        let mut outcomes = self.outcomes.unwrap_or_default();
        outcomes.sort_unstable_by_key(|&(number, _)| number);
        (!self.pulse.stopping()).then_some((self.tally, outcomes))
    }
}
