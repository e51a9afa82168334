//! The figures that can be wished for.

use super::Pace;
use super::sample::Sample;
use crate::engine::{Measure, measures};
use crate::error::{Error, Result};
use crate::games::{GameKind, Seat};
use crate::stats::{Estimate, Unit};

/// The percentile of the length of a long game.
const LONG_GAME: u64 = 90;
/// The class of [`measures::LEGAL_MOVES`] in which there are several.
const SEVERAL_MOVES: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Criterion {
    Minutes,
    /// The minutes that nine games in ten stay within.
    LongGame,
    Turns,
    /// The wins of whoever goes first.
    First,
    /// The wins of the second-named player.
    Upset,
    /// The share of throws that offer a choice.
    Choice,
    Drama(&'static Measure),
}

impl Criterion {
    fn all(kind: GameKind) -> impl Iterator<Item = Self> {
        let of_play = [Self::Minutes, Self::LongGame, Self::Turns, Self::First, Self::Upset, Self::Choice];
        of_play.into_iter().chain(Measure::of_drama(kind).into_iter().map(Self::Drama))
    }

    /// The criterion that a user means, in any case and with hyphens or underscores.
    pub(super) fn named(kind: GameKind, typed: &str) -> Result<Self> {
        let name = typed.trim().to_lowercase().replace('-', "_");
        let is_meant = |criterion: &Self| criterion.name() == name || (*criterion == Self::Choice && name == "choices");
        if let Some(criterion) = Self::all(kind).find(is_meant) {
            return Ok(criterion);
        }
        let names = || Self::all(kind).map(Self::name);
        if GameKind::ALL.into_iter().flat_map(Self::all).any(|criterion| is_meant(&criterion)) {
            let cause = format!("{name} cannot be measured in {}", kind.about().title);
            return Err(Error::invalid(cause, format!("its figures are {}", crate::text::list(names()))));
        }
        Err(Error::unknown("figure", typed.trim(), names()))
    }

    /// As a wish and its column spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minutes => "minutes",
            Self::LongGame => "minutes_p90",
            Self::Turns => "turns",
            Self::First => "first",
            Self::Upset => "upset",
            Self::Choice => "choice",
            Self::Drama(measure) => measure.name,
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Self::Minutes | Self::LongGame | Self::Turns => Unit::Plain,
            Self::First | Self::Upset | Self::Choice => Unit::Percent,
            Self::Drama(measure) => measure.unit(),
        }
    }

    pub fn is_of_drama(self) -> bool {
        matches!(self, Self::Drama(_))
    }

    pub(super) fn estimate(self, sample: &Sample, pace: Pace) -> Option<Estimate> {
        match self {
            Self::Minutes => Some(pace.minutes(sample.pooled.throws.mean()?)),
            Self::LongGame => Some(pace.minutes(sample.throws_a_game.quantile(LONG_GAME)?)),
            Self::Turns => sample.pooled.turns_mean(),
            Self::First => sample.win_rate([Seat::First, Seat::First]),
            // Where the two seatings are the same game, each player wins exactly half.
            Self::Upset if sample.has_one_seating() => Some(Estimate::exact(0.5)),
            Self::Upset => sample.win_rate([Seat::Second, Seat::First]),
            Self::Choice => sample.pooled.measure(measures::LEGAL_MOVES.name, SEVERAL_MOVES),
            Self::Drama(measure) => sample.pooled.detail.estimate(measure),
        }
    }
}
