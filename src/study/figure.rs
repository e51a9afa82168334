//! The figures of a cell that can be compared and charted.

use crate::engine::{Tally, measures};
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::stats::{Estimate, Unit};

/// One number that every cell has.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Its column.
    pub name: &'static str,
    /// What it is, in the middle of a sentence.
    pub title: &'static str,
    pub unit: Unit,
    /// What it counts, for an axis.
    pub label: &'static str,
    /// What a difference in it counts.
    pub noun: &'static str,
    pub of: fn(&Tally) -> Option<Estimate>,
}

impl Figure {
    pub const FIRST_WIN_RATE: Self =
        Self::rate("first_win_rate", "the first player's win rate", "games won by the first player", |tally| {
            tally.win_rate(Seat::First)
        });
    pub const TURNS: Self = Self::length("turns_mean", "the mean length of a game", Tally::turns_mean);
    pub const THROWS: Self =
        Self::count("throws_mean", "the mean number of throws", "throws, both players", "throws", |tally| {
            tally.throws.mean()
        });

    /// The measures of tension, which need `--detail`.
    pub const TENSION: [Self; 3] = [
        Self::count(
            "lead_changes",
            "the mean number of lead changes",
            "lead changes a game",
            "lead changes",
            |tally| tally.detail.estimate(&measures::LEAD_CHANGES),
        ),
        Self::rate("comebacks", "the share of games won from behind", "games won from behind", |tally| {
            tally.detail.estimate(&measures::COMEBACKS)
        }),
        Self::rate("nail_biters", "the share of games lost by one piece", "games lost by one piece", |tally| {
            tally.detail.estimate(&measures::NAIL_BITERS)
        }),
    ];

    /// Those that are only charted on request.
    const OTHERS: [Self; 9] = [
        Self::count("moves_mean", "the mean number of moves", "moves, both players", "moves", Tally::moves_mean),
        Self::count(
            "captures_mean",
            "the mean number of captures",
            "captures a game",
            "captures",
            Tally::captures_mean,
        ),
        Self::rate("unfinished", "the share of games left unfinished", "games unfinished", |tally| {
            Estimate::share(tally.unfinished(), tally.games())
        }),
        Self::length("turns_sd", "the standard deviation of length", |tally| {
            tally.lengths.moments().deviation().map(Estimate::exact)
        }),
        Self::length("turns_min", "the shortest game", |tally| {
            tally.lengths.percentile(0).map(|turns| Estimate::exact(turns.into()))
        }),
        Self::length("turns_median", "the median length of a game", |tally| tally.lengths.quantile(50)),
        Self::length("turns_p90", "the length that nine games in ten stay within", |tally| tally.lengths.quantile(90)),
        Self::length("turns_p99", "the length that 99 games in 100 stay within", |tally| tally.lengths.quantile(99)),
        Self::length("turns_max", "the longest game", |tally| {
            tally.lengths.percentile(100).map(|turns| Estimate::exact(turns.into()))
        }),
    ];

    const fn rate(
        name: &'static str,
        title: &'static str,
        label: &'static str,
        of: fn(&Tally) -> Option<Estimate>,
    ) -> Self {
        Self { name, title, unit: Unit::Percent, label, noun: "percentage points", of }
    }

    const fn count(
        name: &'static str,
        title: &'static str,
        label: &'static str,
        noun: &'static str,
        of: fn(&Tally) -> Option<Estimate>,
    ) -> Self {
        Self { name, title, unit: Unit::Plain, label, noun, of }
    }

    const fn length(name: &'static str, title: &'static str, of: fn(&Tally) -> Option<Estimate>) -> Self {
        Self::count(name, title, "turns, both players", "turns", of)
    }

    /// The figures that are compared along an axis.
    pub fn compared_along(experiment: &Experiment, axis: Axis) -> Vec<Self> {
        let mut figures = vec![Self::FIRST_WIN_RATE, Self::TURNS];
        // Where a turn may hold more throws under one value than under another, turns alone would mislead.
        if matches!(experiment.name(axis), "preset" | "throw_mode") {
            figures.push(Self::THROWS);
        }
        if experiment.extras.detail {
            figures.extend(Self::TENSION);
        }
        figures
    }

    pub fn named(name: &str) -> Result<Self> {
        let all =
            || [Self::FIRST_WIN_RATE, Self::TURNS, Self::THROWS].into_iter().chain(Self::TENSION).chain(Self::OTHERS);
        let wanted = name.trim().to_lowercase().replace('-', "_");
        all()
            .find(|figure| figure.name == wanted)
            .ok_or_else(|| Error::unknown("figure", name, all().map(|figure| figure.name)))
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
