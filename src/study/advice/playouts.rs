//! Win chances from games that the expert plays out against itself.

use super::{Candidate, Source, Thrown};
use crate::chance::{Seed, StreamKey};
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Tally};
use crate::error::Result;
use crate::games::{Game, GameKind, Seat};
use crate::policy::{EvaluatorKind, Evaluators, Player};
use crate::stats::Estimate;

/// Only so many plays of a throw are played out. Three dice often have hundreds.
pub const MAX_PLAYED_OUT: usize = 8;
const MIN_PLAYOUTS_A_MOVE: u64 = 20;
const MAX_PLAYOUTS_A_MOVE: u64 = 5000;
/// A playout still going after this many turns counts as half a win.
pub const MAX_PLAYOUT_TURNS: u32 = 10_000;

/// The playouts for each move, unless the user gives a number. All the moves together take some seconds.
pub(super) fn usual_number<G: Game>(game: &G, all_thrown: &[Thrown<G>]) -> u64 {
    let in_all = match game.variant().kind() {
        GameKind::Puluc => 40_000,
        GameKind::Buffa => 1600,
    };
    let moves: usize = all_thrown.iter().map(|thrown| thrown.candidates.len().min(MAX_PLAYED_OUT)).sum();
    (in_all / moves as u64 / 10 * 10).clamp(MIN_PLAYOUTS_A_MOVE, MAX_PLAYOUTS_A_MOVE)
}

/// Gives the first few candidates of each throw the chances of so many playouts `each`. Returns the share of those
/// that were unfinished.
pub(super) fn play<G: Game>(
    game: &G,
    all_thrown: &mut [Thrown<G>],
    each: u64,
    seed: Seed,
    evaluators: &mut Evaluators<'_, G>,
    context: &Context,
) -> Result<f64> {
    let expert = Player::named(game, "expert", evaluators)?;
    let luck = evaluators.get(game, EvaluatorKind::Expert)?;
    let shortlists = all_thrown.iter_mut().flat_map(|thrown| thrown.candidates.iter_mut().take(MAX_PLAYED_OUT));
    let shortlisted: Vec<&mut Candidate<G>> = shortlists.collect();

    let mut assignments = Vec::new();
    for candidate in &shortlisted {
        let end = candidate.end;
        let subject = format!("advise;{};{};{}", game.variant().key(), end.seen_by(Seat::First), end.seat());
        let key = StreamKey::new(seed, &subject).counting_from_zero();
        let mut contest = Contest::between(game, [expert.clone(), expert.clone()], seed).resumed(end, key);
        contest.max_turns = MAX_PLAYOUT_TURNS;
        contest.luck = Some(luck.clone());
        assignments.push(Assignment::new(contest, 0..if candidate.wins() { 0 } else { each }));
    }
    let driver = Driver::new(context, shortlisted.len() as u64 * each).reporting("Playing out");
    let tallies = driver.tallies(assignments)?;
    for (candidate, tally) in shortlisted.into_iter().zip(&tallies) {
        let certain_win = Estimate::between(1.0, [1.0, 1.0]);
        candidate.win_chance = tally.luck_free.win_chance(Seat::First).unwrap_or(certain_win).within_0_and_1();
        candidate.source = Source::Playouts;
    }

    for thrown in all_thrown {
        bring_the_rest_into_line(&mut thrown.candidates);
    }
    let played: u64 = tallies.iter().map(Tally::games).sum();
    let unfinished: u64 = tallies.iter().map(Tally::unfinished).sum();
    Ok(unfinished as f64 / played.max(1) as f64)
}

/// The expert errs much alike about all the plays of one throw. So those that were not played out are moved by as
/// much as the playouts moved the others, on average.
fn bring_the_rest_into_line<G: Game>(candidates: &mut [Candidate<G>]) {
    let Some((played_out, rest)) = candidates.split_at_mut_checked(MAX_PLAYED_OUT) else { return };
    let shifts = played_out.iter().map(|candidate| candidate.win_chance.value - candidate.at_first_sight);
    let mean_shift = shifts.sum::<f64>() / played_out.len() as f64;
    for candidate in rest {
        candidate.win_chance = candidate.win_chance.plus(mean_shift).within_0_and_1();
    }
}
