//! Tests of what players say about Puluc. Each has a measure and a threshold, and its verdict follows from them.

mod chance;
mod end_games;
mod length;
mod tension;

use std::cell::RefCell;

pub use self::chance::SKILLED_WIN_RATE;
pub use self::length::{MAX_CLAIMED_MOVES, MIN_CLAIMED_MOVES};
use super::{Figure, Margins};
use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Tally};
use crate::error::Result;
use crate::experiment::Extras;
use crate::games::puluc::Puluc;
use crate::games::{Seat, Variant};
use crate::policy::{EvaluatorKind, Evaluators, Player, SharedEvaluator};
use crate::stats::{Difference, Estimate, LEVEL};

const MAX_TURNS: u32 = 10_000;
/// This many games are played ahead of the rest. One unfinished game spoils a figure, and such games are slow to play,
/// so it pays to find out early.
const TRIAL_GAMES: u64 = 200;

/// The most favourable comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Holds,
    Partly,
    #[strum(to_string = "does not hold")]
    DoesNotHold,
    /// The rules leave nothing to measure: games do not end, or the thing never happens.
    #[strum(to_string = "cannot be tested")]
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

/// Which claim. Its words are in `commentary/claims.rs`.
#[derive(Clone, Copy, Debug)]
pub enum ClaimKind {
    Odds,
    Luck,
    GoingFirst,
    TwentyToThirty,
    BiggerIsLonger,
    TwoAway,
    NailBiting,
    Jousting,
}

/// One figure that bears on a claim.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// Whether it is of another kind than the rest.
    pub is_aside: bool,
    /// The heading that it stands under.
    pub group: String,
    pub label: String,
    /// There is none where games went unfinished.
    pub estimate: Option<Estimate>,
}

impl Evidence {
    fn new(group: impl ToString, label: impl ToString, estimate: Option<Estimate>) -> Self {
        Self { is_aside: false, group: group.to_string(), label: label.to_string(), estimate }
    }
}

/// A claim that has been tested.
#[derive(Debug)]
pub struct Claim {
    pub kind: ClaimKind,
    pub evidence: Vec<Evidence>,
    pub verdict: Verdict,
}

/// Plays the games that the claims need.
pub struct Claims<'a> {
    variant: Variant,
    games: u64,
    seed: Seed,
    context: &'a Context,
    /// The solver if the variant is quick to solve, and otherwise the expert.
    evaluator: SharedEvaluator<Puluc>,
    evaluators: RefCell<Evaluators<'a, Puluc>>,
}

impl<'a> Claims<'a> {
    /// Tests the eight claims, in their order, under one variant of Puluc.
    pub fn test(variant: &Variant, games: u64, seed: Seed, context: &'a Context) -> Result<Vec<Claim>> {
        let mut evaluators = Evaluators::new(context);
        let evaluator = evaluators.best_if_quick(&variant.game())?;
        if evaluator.kind() == EvaluatorKind::Expert {
            context.note("This variant is not quick to solve, so the expert stands in for best play.");
        }
        let claims = Self { variant: variant.clone(), games, seed, context, evaluator, evaluators: evaluators.into() };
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
    fn levels(&self) -> [&'static str; 3] {
        ["random", "careful", self.best_policy()]
    }

    fn best_policy(&self) -> &'static str {
        self.evaluator.kind().policy()
    }

    /// A figure of one policy on both sides, with its margin if that is the expert.
    fn figure_of_self_play(&self, variant: &Variant, policy: &str, figure: Figure) -> Result<Option<Estimate>> {
        let estimate = self.play(variant, policy, policy, Extras::default())?.and_then(|tally| figure.in_tally(&tally));
        if policy != EvaluatorKind::Expert.policy() {
            return Ok(estimate);
        }
        Ok(estimate.map(|estimate| Margins::between_experts(variant).applied(figure, estimate)))
    }

    /// The tally of one policy on both sides with the measures of `--detail`, unless some game went unfinished.
    fn self_play_in_detail(&self, variant: &Variant, policy: &str) -> Result<Option<Tally>> {
        self.play(variant, policy, policy, Extras { detail: true, ..Extras::default() })
    }

    /// One policy's win rate against another over both seatings, unless some game went unfinished.
    fn matchup(&self, policy: &str, opponent: &str) -> Result<Option<Estimate>> {
        let going_first = self.play(&self.variant, policy, opponent, Extras::default())?;
        let going_second = self.play(&self.variant, opponent, policy, Extras::default())?;
        let first_rate = going_first.and_then(|tally| tally.win_rate(Seat::First));
        let second_rate = going_second.and_then(|tally| tally.win_rate(Seat::Second));
        Ok(first_rate.zip(second_rate).map(|(first, second)| first.mean_with(second)))
    }

    /// The tally of two policies, unless some game went unfinished.
    fn play(&self, variant: &Variant, first: &str, second: &str, extras: Extras) -> Result<Option<Tally>> {
        let game: Puluc = variant.game();
        let players = [self.player(&game, first)?, self.player(&game, second)?];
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

    fn player(&self, game: &Puluc, policy: &str) -> Result<Player<Puluc>> {
        Player::named(game, policy, &mut self.evaluators.borrow_mut())
    }
}

/// Whether one figure is above another by more than chance. `None` if either is missing.
fn exceeds(higher: Option<Estimate>, lower: Option<Estimate>) -> Option<bool> {
    let difference = Difference::between(lower?, higher?);
    Some(difference.estimate.value > 0.0 && difference.p.is_some_and(|p| p < LEVEL))
}

/// Whether a rate's whole interval is above a half. `None` if the rate is missing.
fn above_half(rate: Option<Estimate>) -> Option<bool> {
    let [low, _] = rate?.ends_with_margin();
    Some(low > 0.5)
}
