//! The figures of a cell that can be compared and charted.

use crate::engine::{Measure, Tally, measures};
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::stats::{Estimate, Unit};

/// One number that every cell has.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// The name of its column, by which users also ask for it.
    pub name: &'static str,
    /// What it is, in the middle of a sentence.
    pub title: &'static str,
    /// A sentence that gives a value of it, which takes the place of `{}`.
    pub sentence: &'static str,
    pub unit: Unit,
    /// What it counts, for the axis of a chart.
    pub label: &'static str,
    /// What a difference in it counts.
    pub noun: &'static str,
    /// Works it out from a cell's tally.
    pub of: fn(&Tally) -> Option<Estimate>,
}

/// What a difference between two rates counts.
const PERCENTAGE_POINTS: &str = "percentage points";

impl Figure {
    pub const FIRST_WIN_RATE: Self = Self {
        name: "first_win_rate",
        title: "the first player's win rate",
        sentence: "the first player wins {} of games",
        unit: Unit::Percent,
        label: "games won by the first player",
        noun: PERCENTAGE_POINTS,
        of: |tally| tally.share_of_finished(Seat::First),
    };

    /// The wins of the stronger of two fitted players, or of one against `random`. A tally has only one seating of
    /// them, so only [`Results::estimate`](super::Results::estimate) can give it.
    pub const SKILL: Self = Self {
        name: "skill",
        title: "the stronger player's win rate",
        sentence: "the stronger player wins {} of games",
        label: "games won",
        of: |_| None,
        ..Self::FIRST_WIN_RATE
    };

    pub const TURNS: Self = Self {
        name: "turns_mean",
        title: "the mean length of a game",
        sentence: "the average game lasts {} turns",
        unit: Unit::Plain,
        label: "turns, both players",
        noun: "turns",
        of: Tally::turns_mean,
    };

    pub const THROWS: Self = Self {
        name: "throws_mean",
        title: "the mean number of throws",
        sentence: "the average game takes {} throws",
        unit: Unit::Plain,
        label: "throws, both players",
        noun: "throws",
        of: |tally| tally.throws.mean(),
    };

    /// The measures of tension, which need `--detail`.
    pub const TENSION: [Self; 3] = [
        Self {
            title: "the mean number of lead changes",
            label: "lead changes a game",
            noun: "lead changes",
            of: |tally| tally.detail.estimate(&measures::LEAD_CHANGES),
            ..Self::of_measure(&measures::LEAD_CHANGES, Unit::Plain)
        },
        Self {
            title: "the share of games won from behind",
            label: "games won from behind",
            of: |tally| tally.detail.estimate(&measures::COMEBACKS),
            ..Self::of_measure(&measures::COMEBACKS, Unit::Percent)
        },
        Self {
            title: "the share of games lost by one piece",
            label: "games lost by one piece",
            of: |tally| tally.detail.estimate(&measures::NAIL_BITERS),
            ..Self::of_measure(&measures::NAIL_BITERS, Unit::Percent)
        },
    ];

    /// The measures that rest on the win chance, which need `--drama`.
    pub const DRAMA: [Self; 4] = [
        Self {
            title: "the winner's lowest chance",
            label: "the winner's lowest chance, on average",
            of: |tally| tally.detail.estimate(&measures::WINNERS_LOWEST_CHANCE),
            ..Self::of_measure(&measures::WINNERS_LOWEST_CHANCE, Unit::Percent)
        },
        Self {
            title: "the mean number of changes of favourite",
            label: "changes of favourite a game",
            noun: "changes of favourite",
            of: |tally| tally.detail.estimate(&measures::FAVOURITE_CHANGES),
            ..Self::of_measure(&measures::FAVOURITE_CHANGES, Unit::Plain)
        },
        Self {
            title: "the share of turns played once the game is all but decided",
            label: "turns played once the game is all but decided",
            of: |tally| tally.detail.estimate(&measures::DECIDED_SHARE),
            ..Self::of_measure(&measures::DECIDED_SHARE, Unit::Percent)
        },
        Self {
            title: "the largest swing of a game",
            label: "percentage points in one turn",
            of: |tally| tally.detail.estimate(&measures::LARGEST_SWING),
            ..Self::of_measure(&measures::LARGEST_SWING, Unit::Points)
        },
    ];

    /// The figures that are charted only when a user asks for them.
    const ON_REQUEST: [Self; 9] = [
        Self {
            name: "moves_mean",
            title: "the mean number of moves",
            sentence: "the average game takes {} moves",
            unit: Unit::Plain,
            label: "moves, both players",
            noun: "moves",
            of: Tally::moves_mean,
        },
        Self {
            name: "captures_mean",
            title: "the mean number of captures",
            sentence: "the average game has {} captures",
            unit: Unit::Plain,
            label: "captures a game",
            noun: "captures",
            of: Tally::captures_mean,
        },
        Self {
            name: "unfinished",
            title: "the share of games left unfinished",
            sentence: "{} of games are left unfinished",
            unit: Unit::Percent,
            label: "games unfinished",
            noun: PERCENTAGE_POINTS,
            of: |tally| Estimate::share(tally.unfinished(), tally.games()),
        },
        Self {
            name: "turns_sd",
            title: "the standard deviation of length",
            sentence: "lengths have a standard deviation of {} turns",
            of: |tally| tally.lengths.moments().deviation().map(Estimate::exact),
            ..Self::TURNS
        },
        Self {
            name: "turns_min",
            title: "the shortest game",
            sentence: "the shortest game lasted {} turns",
            of: |tally| tally.lengths.percentile(0).map(|turns| Estimate::exact(turns.into())),
            ..Self::TURNS
        },
        Self {
            name: "turns_median",
            title: "the median length of a game",
            sentence: "half of all games end within {} turns",
            of: |tally| tally.lengths.quantile(50),
            ..Self::TURNS
        },
        Self {
            name: "turns_p90",
            title: "the length that nine games in ten stay within",
            sentence: "nine games in ten end within {} turns",
            of: |tally| tally.lengths.quantile(90),
            ..Self::TURNS
        },
        Self {
            name: "turns_p99",
            title: "the length that 99 games in 100 stay within",
            sentence: "99 games in 100 end within {} turns",
            of: |tally| tally.lengths.quantile(99),
            ..Self::TURNS
        },
        Self {
            name: "turns_max",
            title: "the longest game",
            sentence: "the longest game lasted {} turns",
            of: |tally| tally.lengths.percentile(100).map(|turns| Estimate::exact(turns.into())),
            ..Self::TURNS
        },
    ];

    /// What a figure takes from the measure that it stands for. Each adds its own title, label and `of`.
    const fn of_measure(measure: &Measure, unit: Unit) -> Self {
        let Measure { name, sentence, .. } = *measure;
        Self { name, sentence, unit, title: "", label: "", noun: PERCENTAGE_POINTS, of: |_| None }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let of_every_run = [Self::FIRST_WIN_RATE, Self::TURNS, Self::THROWS];
        of_every_run.into_iter().chain(Self::TENSION).chain(Self::DRAMA).chain(Self::ON_REQUEST)
    }

    pub fn is_of_tension(self) -> bool {
        Self::TENSION.contains(&self) || Self::DRAMA.contains(&self)
    }

    /// Whether it is the mean length of a game, in turns or in throws.
    pub fn is_length(self) -> bool {
        self == Self::TURNS || self == Self::THROWS
    }

    pub fn is_recorded_in(self, experiment: &Experiment) -> bool {
        let extras = experiment.extras;
        (extras.detail || !Self::TENSION.contains(&self)) && (extras.drama || !Self::DRAMA.contains(&self))
    }

    /// What a difference counts, in a sentence that has the title. There is nothing if the title has said it already.
    pub fn noun_after_title(self) -> &'static str {
        if self.title.ends_with(self.noun) { "" } else { self.noun }
    }

    /// The same for a value of the figure itself. A percentage needs no noun.
    pub fn noun_of_value(self) -> &'static str {
        if self.unit == Unit::Percent { "" } else { self.noun_after_title() }
    }

    /// The figures that are compared along an axis.
    pub fn compared_along(experiment: &Experiment, axis: Axis) -> Vec<Self> {
        let mut figures = vec![Self::FIRST_WIN_RATE, Self::TURNS];
        // Where the number of throws in a turn can change, turns alone would mislead about length.
        if matches!(experiment.name(axis), "preset" | "throw_mode") || experiment.uses_option_named("again") {
            figures.push(Self::THROWS);
        }
        figures.extend(Self::all().filter(|figure| figure.is_of_tension() && figure.is_recorded_in(experiment)));
        figures
    }

    /// The figure that a user means by `name`, in any case and with hyphens or underscores.
    pub fn named(name: &str) -> Result<Self> {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let found = Self::all().find(|figure| figure.name == wanted);
        found.ok_or_else(|| Error::unknown("figure", name, Self::all().map(|figure| figure.name)))
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
