//! Tests of what players say about Puluc. Each has a measure and a threshold, and its verdict follows from them.

mod chance;
mod length;
mod tension;

use std::fmt;
use std::sync::Arc;

use crate::chance::Seed;
use crate::engine::{Fixture, Tally};
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{GameKind, Seat, Solvable, Variant};
use crate::policy::{Player, PolicyName, UserChains};
use crate::solve::{Solution, Solver};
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
        f.pad(["holds", "partly", "does not hold", "cannot be tested"][*self as usize])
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
    solver: &'a Solver,
    /// The solved table, if the variant is small enough.
    solution: Option<Arc<Solution<Puluc>>>,
}

impl<'a> Claims<'a> {
    /// Tests the eight claims, in their order, under one variant of Puluc.
    pub fn test(variant: &Variant, games: u64, seed: Seed, solver: &'a Solver) -> Result<Vec<Claim>> {
        let game: Puluc = variant.game();
        let small = game.slot_count()? <= super::Exact::MAX_POSITIONS as f64;
        let solution = small.then(|| solver.solve(&game).map(Arc::new)).transpose()?;
        let claims = Self { variant: variant.clone(), games, seed, solver, solution };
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
        let bar = solver.progress.bar(tests.len() as u64, "Testing claims");
        bar.wrap_iter(tests.iter()).map(|test| test(&claims)).collect()
    }

    /// The levels of play, weakest first.
    fn levels(&self) -> Vec<&'static str> {
        ["random", "careful"].into_iter().chain(self.solution.is_some().then_some("optimal")).collect()
    }

    /// The tally of two policies, unless some game went unfinished.
    fn play(&self, variant: &Variant, names: [&str; 2], detail: bool) -> Result<Option<Tally>> {
        let game: Puluc = variant.game();
        let table = || {
            self.solution
                .clone()
                .filter(|_| *variant == self.variant)
                .map_or_else(|| self.solver.solve(&game).map(Arc::new), Ok)
        };
        let [first, second] =
            names.map(|name| Player::prepare(&PolicyName::parse(GameKind::Puluc, name, &UserChains::new())?, table));
        let fixture = Fixture::between(&game, [first?, second?], self.seed);
        let mut tally = Tally::default();
        for places in [0..PILOT.min(self.games), PILOT.min(self.games)..self.games] {
            tally += &fixture.tally(places, MAX_TURNS, detail)?;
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
