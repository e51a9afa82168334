//! The figures of a cell that can be compared and charted.

use std::sync::LazyLock;

use crate::engine::{Measure, Tally, measures};
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::games::{GameKind, Seat};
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
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Tally(fn(&Tally) -> Option<Estimate>),
    Measure(&'static Measure),
    /// The two cells in which the same policies meet.
    Matchup,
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
        source: Source::Tally(|tally| tally.share_of_finished(Seat::First)),
    };

    /// The wins of a cell's first policy against its second, over both seatings. The findings give it where it shows skill.
    pub const SKILL: Self = Self {
        name: "skill",
        title: "the stronger player's win rate",
        sentence: "the stronger player wins {} of games",
        label: "games won",
        source: Source::Matchup,
        ..Self::FIRST_WIN_RATE
    };

    pub const TURNS: Self = Self {
        name: "turns_mean",
        title: "the mean length of a game",
        sentence: "the average game lasts {} turns",
        unit: Unit::Plain,
        label: "turns, both players",
        noun: "turns",
        source: Source::Tally(Tally::turns_mean),
    };

    pub const THROWS: Self = Self {
        name: "throws_mean",
        title: "the mean number of throws",
        sentence: "the average game takes {} throws",
        unit: Unit::Plain,
        label: "throws, both players",
        noun: "throws",
        source: Source::Tally(|tally| tally.throws.mean()),
    };

    pub const COMEBACKS: Self =
        Self::called("the share of games won from behind", "games won from behind", &measures::COMEBACKS);

    /// The measures of tension, which need `--detail`.
    pub const TENSION: [Self; 3] = [
        Self {
            noun: "lead changes",
            ..Self::called("the mean number of lead changes", "lead changes a game", &measures::LEAD_CHANGES)
        },
        Self::COMEBACKS,
        Self::called("the share of games lost by one piece", "games lost by one piece", &measures::NAIL_BITERS),
    ];

    pub const FAVOURITE_CHANGES: Self = Self {
        noun: "changes of favourite",
        ..Self::called(
            "the mean number of changes of favourite",
            "changes of favourite a game",
            &measures::FAVOURITE_CHANGES,
        )
    };

    /// The measures that rest on the win chance, which need `--drama`.
    pub const DRAMA: [Self; 4] = [
        Self::called(
            "the winner's lowest chance",
            "the winner's lowest chance, on average",
            &measures::WINNERS_LOWEST_CHANCE,
        ),
        Self::FAVOURITE_CHANGES,
        Self::called(
            "the share of turns played once the game is all but decided",
            "turns played once the game is all but decided",
            &measures::DECIDED_SHARE,
        ),
        Self::called("the largest swing of a game", "percentage points in one turn", &measures::LARGEST_SWING),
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
            source: Source::Tally(Tally::moves_mean),
        },
        Self {
            name: "captures_mean",
            title: "the mean number of captures",
            sentence: "the average game has {} captures",
            unit: Unit::Plain,
            label: "captures a game",
            noun: "captures",
            source: Source::Tally(Tally::captures_mean),
        },
        Self {
            name: "unfinished",
            title: "the share of games left unfinished",
            sentence: "{} of games are left unfinished",
            unit: Unit::Percent,
            label: "games unfinished",
            noun: PERCENTAGE_POINTS,
            source: Source::Tally(|tally| Estimate::share(tally.unfinished(), tally.games())),
        },
        Self {
            name: "turns_sd",
            title: "the standard deviation of length",
            sentence: "lengths have a standard deviation of {} turns",
            source: Source::Tally(|tally| tally.lengths.moments().deviation().map(Estimate::exact)),
            ..Self::TURNS
        },
        Self {
            name: "turns_min",
            title: "the shortest game",
            sentence: "the shortest game lasted {} turns",
            source: Source::Tally(|tally| tally.lengths.percentile(0).map(|turns| Estimate::exact(turns.into()))),
            ..Self::TURNS
        },
        Self {
            name: "turns_median",
            title: "the median length of a game",
            sentence: "half of all games end within {} turns",
            source: Source::Tally(|tally| tally.lengths.quantile(50)),
            ..Self::TURNS
        },
        Self {
            name: "turns_p90",
            title: "the length that nine games in ten stay within",
            sentence: "nine games in ten end within {} turns",
            source: Source::Tally(|tally| tally.lengths.quantile(90)),
            ..Self::TURNS
        },
        Self {
            name: "turns_p99",
            title: "the length that 99 games in 100 stay within",
            sentence: "99 games in 100 end within {} turns",
            source: Source::Tally(|tally| tally.lengths.quantile(99)),
            ..Self::TURNS
        },
        Self {
            name: "turns_max",
            title: "the longest game",
            sentence: "the longest game lasted {} turns",
            source: Source::Tally(|tally| tally.lengths.percentile(100).map(|turns| Estimate::exact(turns.into()))),
            ..Self::TURNS
        },
    ];

    /// A measure with a title and a label of its own.
    const fn called(title: &'static str, label: &'static str, measure: &'static Measure) -> Self {
        let Measure { name, sentence, .. } = *measure;
        let noun = if matches!(measure.unit(), Unit::Plain) { "" } else { PERCENTAGE_POINTS };
        Self { name, title, sentence, unit: measure.unit(), label, noun, source: Source::Measure(measure) }
    }

    /// Any measure. One that is not listed above gets its words from its declaration.
    pub fn of_measure(measure: &Measure) -> Self {
        static OF_MEASURES: LazyLock<Vec<Figure>> = LazyLock::new(|| {
            let figure =
                |each: &'static Measure| Figure::called(each.title_in_sentence().leak(), each.label().leak(), each);
            Figure::all().chain(GameKind::ALL.into_iter().flat_map(Measure::with_drama).map(figure)).collect()
        });
        *OF_MEASURES.iter().find(|figure| figure.name == measure.name).expect("every measure is listed")
    }

    /// Its value in one cell, unless it is of a matchup. That takes [`Results::estimate`](super::Results::estimate).
    pub fn in_tally(self, tally: &Tally) -> Option<Estimate> {
        match self.source {
            Source::Tally(of) => of(tally),
            Source::Measure(measure) => tally.detail.estimate(measure),
            Source::Matchup => None,
        }
    }

    /// Whether it rests on win chances, which the solver or the expert gives.
    pub fn needs_a_judge(self) -> bool {
        Measure::of_drama(GameKind::Puluc).iter().any(|measure| measure.name == self.name)
    }

    pub fn is_a_win_rate(self) -> bool {
        self == Self::FIRST_WIN_RATE || self == Self::SKILL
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
