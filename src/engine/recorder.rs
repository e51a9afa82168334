//! Where the games of one batch are counted.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Tally;
use crate::chance::GameNumber;
use crate::context::Cancel;
use crate::error::Result;
use crate::games::Outcome;
use crate::stats::Histogram;

/// Games shorter than this are counted in an array, which is the quickest place. Nearly all are.
const SHORT_GAME: usize = 2048;
/// The live counts are brought up to date after so many turns.
const TURNS_BETWEEN_REPORTS: u64 = 1 << 20;

/// The games played so far by all threads, those of batches still under way included.
#[derive(Debug, Default)]
pub struct LiveCounts {
    pub games: AtomicU64,
    pub unfinished: AtomicU64,
}

/// Collects a batch's outcomes, in any order.
pub struct Recorder<'a> {
    pub(super) tally: Tally,
    /// How many games had each number of turns.
    short_games: Vec<u64>,
    long_games: BTreeMap<u32, u64>,
    keeps_outcomes: bool,
    pub(super) cancel: &'a Cancel,
    live: &'a LiveCounts,
    reported_games: u64,
    reported_unfinished: u64,
    unreported_turns: u64,
    turns_between_reports: u64,
}

impl<'a> Recorder<'a> {
    /// Slow games are reported one by one, since each is news.
    pub fn new(keeps_outcomes: bool, is_slow: bool, live: &'a LiveCounts, cancel: &'a Cancel) -> Self {
        Self {
            tally: Tally::default(),
            short_games: vec![0; SHORT_GAME],
            long_games: BTreeMap::new(),
            keeps_outcomes,
            cancel,
            live,
            reported_games: 0,
            reported_unfinished: 0,
            unreported_turns: 0,
            turns_between_reports: if is_slow { 0 } else { TURNS_BETWEEN_REPORTS },
        }
    }

    #[inline(always)]
    pub fn record(&mut self, number: GameNumber, outcome: Outcome) {
        self.unreported_turns += u64::from(outcome.turns);
        if self.keeps_outcomes {
            self.tally.outcomes.push((number, outcome));
        }
        let Some(winner) = outcome.winner else {
            self.tally.unfinished += 1;
            return;
        };
        self.tally.wins[winner as usize] += 1;
        self.tally.throws.add(outcome.throws, 1);
        self.tally.moves.add(outcome.moves, 1);
        self.tally.captures.add(outcome.captures, 1);
        match self.short_games.get_mut(outcome.turns as usize) {
            Some(games) => *games += 1,
            None => *self.long_games.entry(outcome.turns).or_default() += 1,
        }
    }

    /// Reports progress now and then, and says whether to abandon the batch.
    #[inline]
    pub fn should_stop(&mut self) -> bool {
        self.report_if_due();
        self.cancel.is_requested()
    }

    #[inline]
    pub fn report_if_due(&mut self) {
        if self.unreported_turns >= self.turns_between_reports {
            self.report();
        }
    }

    fn report(&mut self) {
        self.live.games.fetch_add(self.tally.games() - self.reported_games, Relaxed);
        self.live.unfinished.fetch_add(self.tally.unfinished - self.reported_unfinished, Relaxed);
        self.reported_games = self.tally.games();
        self.reported_unfinished = self.tally.unfinished;
        self.unreported_turns = 0;
    }

    /// The tally, unless the batch may have been cut short.
    pub fn finish(mut self) -> Result<Tally> {
        self.cancel.check()?;
        self.report();
        self.tally.lengths = Histogram::from_sorted((0..).zip(self.short_games).chain(self.long_games));
        self.tally.outcomes.sort_unstable_by_key(|&(number, _)| number);
        Ok(self.tally)
    }
}
