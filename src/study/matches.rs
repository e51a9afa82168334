//! The expert against other experts of the same variant.

use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Tally};
use crate::error::Result;
use crate::games::{Game, Seat};
use crate::policy::{Evaluators, Experts, Player};
use crate::stats::Estimate;

/// Over both seatings.
pub struct Match {
    pub games: u64,
    /// Of the usual expert.
    pub win_rate: Option<Estimate>,
    pub turns: Option<f64>,
    pub unfinished: u64,
}

pub fn play_match<G: Game>(game: &G, other: Experts, games_a_seat: u64, context: &Context) -> Result<Match> {
    let usual = Player::new_with(game, "expert", context)?;
    let other = Player::named(game, "expert", &mut Evaluators::with_experts(other, context))?;
    // The two have one name, so each seating needs a seed of its own.
    let assignment = |players, seed| Assignment::new(Contest::between(game, players, Seed(seed)), 0..games_a_seat);
    let assignments = vec![assignment([usual.clone(), other.clone()], 1), assignment([other, usual], 2)];
    let games = 2 * games_a_seat;
    let tallies = Driver::new(context, games).reporting("Playing").tallies(assignments)?;
    let mean_turns = |tally: &Tally| tally.turns_mean().map(|turns| turns.value);
    Ok(Match {
        games,
        win_rate: Estimate::share(tallies[0].wins(Seat::First) + tallies[1].wins(Seat::Second), games),
        turns: mean_turns(&tallies[0]).zip(mean_turns(&tallies[1])).map(|(first, second)| first.midpoint(second)),
        unfinished: tallies.iter().map(Tally::unfinished).sum(),
    })
}
