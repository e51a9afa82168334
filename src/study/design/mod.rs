//! Finding the variants of a sweep that meet some wishes.
//!
//! A [`Brief`] is the question. `search.rs` answers it with a [`Candidate`] for each variant, from the games that
//! `sample.rs` plays.

mod criterion;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod wish;

use itertools::Itertools;

pub use self::criterion::Criterion;
pub use self::wish::Wish;
use crate::error::{Error, Result};
use crate::experiment::{Cell, Experiment, Extras};
use crate::games::{GameKind, Handicap};
use crate::policy::PolicyName;
use crate::stats::Estimate;

/// How long a throw and its play take at the table. It is an assumption, and no measurement.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub seconds: f64,
}

impl Pace {
    pub fn usual(kind: GameKind) -> Self {
        match kind {
            GameKind::Puluc => Self { seconds: 10.0 },
            GameKind::Buffa => Self { seconds: 20.0 },
        }
    }

    pub fn parse(text: &str) -> Result<Self> {
        const MAX_SECONDS: f64 = 600.0;
        let seconds = text.trim().parse().ok().filter(|seconds| (0.1..=MAX_SECONDS).contains(seconds));
        let fix = format!("give the seconds that a throw and its move take, from 0.1 to {MAX_SECONDS}, such as 7.5");
        seconds
            .map(|seconds| Self { seconds })
            .ok_or_else(|| Error::invalid(format!("--seconds '{text}' cannot be used"), fix))
    }

    fn minutes(self, throws: Estimate) -> Estimate {
        throws.times(self.seconds / 60.0)
    }
}

/// What is wanted, and where to look for it.
pub struct Brief {
    /// It has one cell for each variant, in which the first-named player goes first and gives any handicap.
    pub space: Experiment,
    pub wishes: Vec<Wish>,
    pub pace: Pace,
}

impl Brief {
    /// Fails if a wish cannot be measured in this space.
    pub fn new(space: Experiment, wishes: &[String], pace: Pace) -> Result<Self> {
        let wishes: Vec<Wish> = wishes.iter().map(|text| Wish::parse(space.kind, text)).try_collect()?;
        if let Some(twice) = wishes.iter().map(|wish| wish.criterion.name()).duplicates().next() {
            return Err(Error::invalid(format!("there are two wishes about {twice}"), "give one range for it"));
        }
        let mut brief = Self { space, wishes, pace };
        brief.space.extras = Extras {
            detail: brief.has_wish_about(Criterion::Choice),
            drama: brief.wishes.iter().any(|wish| wish.criterion.is_of_drama()),
            ..Extras::default()
        };
        if brief.has_wish_about(Criterion::Upset) && !brief.has_upsets() {
            return Err(Error::invalid(
                "upset cannot be measured between equal players without a handicap, since each wins half",
                "name two different players, as in --players expert,novice, or give a --handicap",
            ));
        }
        Ok(brief)
    }

    /// The first-named player, and the second.
    pub fn players(&self) -> [&PolicyName; 2] {
        self.space.policies.each_ref().map(|policies| &policies[0])
    }

    pub fn has_equal_players(&self) -> bool {
        self.players().iter().map(|player| player.spelling()).all_equal()
    }

    /// Whether the two players differ, by their policies or by a handicap.
    pub fn has_upsets(&self) -> bool {
        !self.has_equal_players() || self.space.uses_option_named(Handicap::KEY)
    }

    pub fn has_wish_about(&self, criterion: Criterion) -> bool {
        self.wishes.iter().any(|wish| wish.criterion == criterion)
    }

    /// What is measured: the figures that every game gives, and those that are wished for.
    pub fn criteria(&self) -> Vec<Criterion> {
        let always = [Criterion::Minutes, Criterion::LongGame, Criterion::Turns, Criterion::First];
        let upset = self.has_upsets().then_some(Criterion::Upset);
        let wished = self.wishes.iter().map(|wish| wish.criterion);
        always.into_iter().chain(upset).chain(wished).unique_by(|criterion| criterion.name()).collect()
    }
}

/// Whether a variant meets a wish, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Meets {
    Yes,
    Unsure,
    No,
}

/// The games that a candidate's figures come from, the most trustworthy first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    /// Fresh games, which had no part in the search.
    Final,
    /// The games that showed it to fail.
    Search,
}

/// A variant with what was found out about it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub cell: Cell,
    pub stage: Stage,
    /// Over both seatings.
    pub games: u64,
    pub unfinished: u64,
    figures: Vec<(Criterion, Estimate)>,
}

impl Candidate {
    pub fn figure(&self, wanted: Criterion) -> Option<Estimate> {
        self.figures.iter().find(|&&(criterion, _)| criterion == wanted).map(|&(_, figure)| figure)
    }

    pub fn meets_wish(&self, wish: &Wish) -> Meets {
        self.figure(wish.criterion).map_or(Meets::Unsure, |figure| wish.is_met_by(figure))
    }

    /// A variant whose games may not end is no answer to any wish.
    pub fn meets(&self, wishes: &[Wish]) -> Meets {
        if self.unfinished > 0 {
            return Meets::No;
        }
        wishes.iter().map(|wish| self.meets_wish(wish)).max().unwrap_or(Meets::Yes)
    }
}
