//! What uneven sticks or an uneven die do to a game of Puluc.

use std::sync::Arc;

use super::Margins;
use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver};
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Seat, Variant};
use crate::policy::expert::Expert;
use crate::policy::{Method, Noise, Player, PolicyName};
use crate::stats::Estimate;
use crate::study::Figure;

/// As many games are played as hold about so many turns, which takes a moment.
const TURNS_IN_ALL: f64 = 2e6;
const TRIAL_GAMES: u64 = 100;
const MAX_TURNS: u32 = 10_000;

/// The games between two experts, who play as they would with the usual sticks.
pub struct GameFigures {
    pub turns: Estimate,
    pub first_win_rate: Estimate,
}

impl GameFigures {
    /// There is none if some game does not end.
    pub fn of(variant: &Variant, context: &Context) -> Result<Option<Self>> {
        let game: Puluc = variant.game();
        let name = PolicyName::of(Method::Expert { depth: 1 }, Noise::NONE);
        let expert = Player::with_evaluator(name, Some(Arc::new(Expert::nearest_shipped(&game))))?;
        let play = |games: u64| {
            let mut contest = Contest::between(&game, [expert.clone(), expert.clone()], Seed::default());
            contest.max_turns = MAX_TURNS;
            let tally = Driver::new(context, games).tally(Assignment::new(contest, 0..games));
            tally.map(|tally| Some(tally).filter(|tally| tally.unfinished() == 0))
        };
        let Some(rough_turns) = play(TRIAL_GAMES)?.and_then(|trial| trial.turns_mean()) else { return Ok(None) };
        let Some(tally) = play((TURNS_IN_ALL / rough_turns.value).min(100_000.0) as u64)? else { return Ok(None) };
        let margins = Margins::between_experts(variant);
        Ok(tally.turns_mean().zip(tally.win_rate(Seat::First)).map(|(turns, wins)| Self {
            turns: margins.applied(Figure::TURNS, turns),
            first_win_rate: margins.applied(Figure::FIRST_WIN_RATE, wins),
        }))
    }
}
