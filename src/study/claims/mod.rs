//! Tests of what players say about Puluc. Each has a measure and a threshold, and its verdict follows from them.

mod chance;
mod length;
mod tension;

use std::fmt;

use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Tally};
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Game, Seat, Variant};
use crate::policy::Player;
use crate::solve::{Purpose, Solutions, check_size};
use crate::stats::{Difference, Estimate, LEVEL, Unit};

const MAX_TURNS: u32 = 10_000;
/// So many games are played first. If any goes unfinished, the rest are not worth the wait.
const PILOT: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Partly,
    DoesNotHold,
    /// The rules leave nothing to measure: games do not end, or the thing never happens.
    Untestable,
}

impl Verdict {
    /// Holds if every test passes, and partly if some do. A test that could not be made is `None`.
    fn from_tests(tests: impl IntoIterator<Item = Option<bool>>) -> Self {
        match tests.into_iter().collect::<Option<Vec<bool>>>() {
            None => Self::Untestable,
            Some(tests) if !tests.contains(&false) => Self::Holds,
            Some(tests) if tests.contains(&true) => Self::Partly,
            Some(_) => Self::DoesNotHold,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Holds => "holds",
            Self::Partly => "partly",
            Self::DoesNotHold => "does not hold",
            Self::Untestable => "cannot be tested",
        })
    }
}

/// What is claimed, and how it is judged.
#[derive(Debug)]
pub struct Test {
    pub statement: &'static str,
    pub measure: &'static str,
    pub threshold: &'static str,
    pub unit: Unit,
    /// What the figures count, for an axis.
    pub label: &'static str,
    /// The thresholds, for a chart.
    pub marks: &'static [f64],
}

/// One figure that bears on a claim. There is none where games went unfinished.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub group: String,
    pub label: String,
    pub estimate: Option<Estimate>,
}

impl Evidence {
    fn new(group: impl ToString, label: impl ToString, estimate: Option<Estimate>) -> Self {
        Self { group: group.to_string(), label: label.to_string(), estimate }
    }
}

#[derive(Debug)]
pub struct Claim {
    pub test: &'static Test,
    pub evidence: Vec<Evidence>,
    pub verdict: Verdict,
}

/// Plays the games that the claims need.
pub struct Claims<'a> {
    variant: Variant,
    games: u64,
    seed: Seed,
    context: &'a Context,
    /// If the variant is small enough.
    best_play: Option<BestPlay>,
}

struct BestPlay {
    player: Player<Puluc>,
    first_win_chance: f64,
    error_bound: f64,
}

impl BestPlay {
    fn if_quick(game: &Puluc, context: &Context) -> Result<Option<Self>> {
        if let Err(reason) = check_size(game, Purpose::BestPlayIfQuick, context) {
            context.note(&format!("Best play is left out: {}.", reason.cause()));
            return Ok(None);
        }
        let mut solutions = Solutions::new(context);
        let solution = solutions.get(game)?;
        Ok(Some(Self {
            player: Player::named(game, "optimal", &mut solutions)?,
            first_win_chance: solution.win_chance(game.start())?,
            error_bound: solution.error_bound(),
        }))
    }
}

impl<'a> Claims<'a> {
    /// Tests the eight claims, in their order, under one variant of Puluc.
    pub fn test(variant: &Variant, games: u64, seed: Seed, context: &'a Context) -> Result<Vec<Claim>> {
        let best_play = BestPlay::if_quick(&variant.game(), context)?;
        let claims = Self { variant: variant.clone(), games, seed, context, best_play };
        let tests = [
            Self::odds,
            Self::twenty_to_thirty,
            Self::bigger_is_longer,
            Self::two_away,
            Self::all_luck,
            Self::nail_biters,
            Self::jousting,
            Self::going_first,
        ];
        let task = context.task("Testing claims", tests.len() as u64);
        let mut tested = Vec::new();
        for test in tests {
            tested.push(test(&claims)?);
            task.advance(1);
        }
        Ok(tested)
    }

    /// The levels of play, weakest first.
    fn levels(&self) -> Vec<&'static str> {
        ["random", "careful"].into_iter().chain(self.best_play.is_some().then_some("optimal")).collect()
    }

    /// The tally of two policies, unless some game went unfinished.
    fn play(&self, variant: &Variant, names: [&str; 2], detail: bool) -> Result<Option<Tally>> {
        let game: Puluc = variant.game();
        let player = |name: &str| match &self.best_play {
            Some(best_play) if name == "optimal" && *variant == self.variant => Ok(best_play.player.clone()),
            _ => Player::new_with(&game, name, self.context),
        };
        let players = [player(names[0])?, player(names[1])?];
        let pilot = PILOT.min(self.games);
        let mut tally = Tally::default();
        for places in [0..pilot, pilot..self.games] {
            let mut contest = Contest::between(&game, players.clone(), self.seed);
            contest.max_turns = MAX_TURNS;
            contest.extras.detail = detail;
            tally += &Driver::new(self.context, places.end - places.start).tally(Assignment::new(contest, places))?;
            if tally.unfinished() > 0 {
                return Ok(None);
            }
        }
        Ok(Some(tally))
    }

    /// One policy's win rate against another, over both seatings.
    fn matchup(&self, variant: &Variant, policy: &str, opponent: &str) -> Result<Option<Estimate>> {
        let first = self.play(variant, [policy, opponent], false)?.and_then(|tally| tally.win_rate(Seat::First));
        let second = self.play(variant, [opponent, policy], false)?.and_then(|tally| tally.win_rate(Seat::Second));
        Ok(first.zip(second).map(|(first, second)| first.mean_with(second)))
    }
}

/// Whether one figure is above another by more than chance.
fn exceeds(higher: Option<Estimate>, lower: Option<Estimate>) -> Option<bool> {
    let difference = Difference::between(lower?, higher?);
    Some(difference.estimate.value > 0.0 && difference.p.is_some_and(|p| p < LEVEL))
}

/// Whether a rate's whole interval is above a half.
fn above_half(rate: Option<Estimate>) -> Option<bool> {
    rate.map(|rate| rate.ends()[0] > 0.5)
}
