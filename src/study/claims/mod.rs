//! Tests of what players say about Puluc. Each has a measure and a threshold, and its verdict follows from them.

mod chance;
mod length;
mod tension;

use std::fmt;

use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Tally};
use crate::error::Result;
use crate::experiment::Extras;
use crate::games::puluc::Puluc;
use crate::games::{Game, Seat, Variant};
use crate::policy::{Knowledge, Player};
use crate::solve::{Purpose, check_size};
use crate::stats::{Difference, Estimate, LEVEL, Unit};

const MAX_TURNS: u32 = 10_000;
/// This many games are played ahead of the rest. One unfinished game spoils a figure, and such games are slow to play,
/// so it pays to find out early.
const TRIAL_GAMES: u64 = 200;
/// The name of the policy of best play.
const OPTIMAL: &str = "optimal";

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
        let Some(passed) = tests.into_iter().collect::<Option<Vec<bool>>>() else { return Self::Untestable };
        if !passed.contains(&false) {
            Self::Holds
        } else if passed.contains(&true) {
            Self::Partly
        } else {
            Self::DoesNotHold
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
    /// What the figures count, for the axis of a chart.
    pub label: &'static str,
    /// The thresholds, which a chart draws as lines.
    pub marks: &'static [f64],
}

/// One figure that bears on a claim.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The heading that it stands under.
    pub group: String,
    pub label: String,
    /// There is none where games went unfinished.
    pub estimate: Option<Estimate>,
}

impl Evidence {
    fn new(group: impl ToString, label: impl ToString, estimate: Option<Estimate>) -> Self {
        Self { group: group.to_string(), label: label.to_string(), estimate }
    }
}

/// A claim that has been tested.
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
    /// Present if the variant is small enough to solve quickly.
    best_play: Option<BestPlay>,
}

struct BestPlay {
    player: Player<Puluc>,
    first_win_chance: f64,
    error_bound: f64,
}

impl BestPlay {
    /// Solves the game, or tells the user why that is left out.
    fn if_quick(game: &Puluc, context: &Context) -> Result<Option<Self>> {
        if let Err(reason) = check_size(game, Purpose::BestPlayIfQuick, context) {
            context.note(&format!("Best play is left out: {}.", reason.cause()));
            return Ok(None);
        }
        let mut knowledge = Knowledge::new(context);
        let solution = knowledge.solution(game)?;
        Ok(Some(Self {
            player: Player::named(game, OPTIMAL, &mut knowledge)?,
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

    /// The policies that stand for the levels of play, weakest first.
    fn levels(&self) -> Vec<&'static str> {
        let mut levels = vec!["random", "careful"];
        if self.best_play.is_some() {
            levels.push(OPTIMAL);
        }
        levels
    }

    /// The tally of one policy on both sides, unless some game went unfinished.
    fn self_play(&self, variant: &Variant, policy: &str) -> Result<Option<Tally>> {
        self.play(variant, policy, policy, Extras::default())
    }

    /// As [`Claims::self_play`], and records the measures of `--detail`.
    fn self_play_in_detail(&self, variant: &Variant, policy: &str) -> Result<Option<Tally>> {
        self.play(variant, policy, policy, Extras { detail: true, ..Extras::default() })
    }

    /// One policy's win rate against another over both seatings, unless some game went unfinished.
    fn matchup(&self, variant: &Variant, policy: &str, opponent: &str) -> Result<Option<Estimate>> {
        let going_first = self.play(variant, policy, opponent, Extras::default())?;
        let going_second = self.play(variant, opponent, policy, Extras::default())?;
        let first_rate = going_first.and_then(|tally| tally.win_rate(Seat::First));
        let second_rate = going_second.and_then(|tally| tally.win_rate(Seat::Second));
        Ok(first_rate.zip(second_rate).map(|(first, second)| first.mean_with(second)))
    }

    /// The tally of two policies, unless some game went unfinished.
    fn play(&self, variant: &Variant, first: &str, second: &str, extras: Extras) -> Result<Option<Tally>> {
        let game: Puluc = variant.game();
        let players = [self.player(variant, &game, first)?, self.player(variant, &game, second)?];
        let trial_games = TRIAL_GAMES.min(self.games);
        let mut tally = Tally::default();
        for batch in [0..trial_games, trial_games..self.games] {
            let mut contest = Contest::between(&game, players.clone(), self.seed);
            contest.max_turns = MAX_TURNS;
            contest.extras = extras;
            tally += &Driver::new(self.context, batch.end - batch.start).tally(Assignment::new(contest, batch))?;
            if tally.unfinished() > 0 {
                return Ok(None);
            }
        }
        Ok(Some(tally))
    }

    /// Best play in the variant under test is already solved, and is not solved again.
    fn player(&self, variant: &Variant, game: &Puluc, policy: &str) -> Result<Player<Puluc>> {
        match &self.best_play {
            Some(best_play) if policy == OPTIMAL && *variant == self.variant => Ok(best_play.player.clone()),
            _ => Player::new_with(game, policy, self.context),
        }
    }
}

/// Whether one figure is above another by more than chance. `None` if either is missing.
fn exceeds(higher: Option<Estimate>, lower: Option<Estimate>) -> Option<bool> {
    let difference = Difference::between(lower?, higher?);
    Some(difference.estimate.value > 0.0 && difference.p.is_some_and(|p| p < LEVEL))
}

/// Whether a rate's whole interval is above a half. `None` if the rate is missing.
fn above_half(rate: Option<Estimate>) -> Option<bool> {
    let [low, _] = rate?.ends();
    Some(low > 0.5)
}
