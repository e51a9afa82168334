//! Where a batch's results go.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Outcome, Tally};
use crate::chance::{Faces, GameNumber};
use crate::interrupt;
use crate::stats::Histogram;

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
    pub(super) tally: Tally,
    /// Games by their turns. Nearly all are short, and an array is the quickest place to count those.
    short: Vec<u64>,
    long: BTreeMap<u32, u64>,
    outcomes: Option<Vec<(GameNumber, Outcome)>>,
    pub(super) pulse: &'a Pulse,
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
