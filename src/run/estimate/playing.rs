//! The time that the games take.
//!
//! Chains are timed as they are. One game of a deep search may take hours, and best play and the expert need long work
//! first, so a quick stand-in plays their games, and their choices are costed apart.

use std::hint::black_box;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{sample, sum_by_sample, timed};
use crate::chance::{GameNumber, StreamKey};
use crate::context::{Cancel, Context};
use crate::engine::{Contest, Engine, Played};
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, Move, Phase, Seat, State, for_each_end};
use crate::policy::expert::{Expert, SHORTLIST};
use crate::policy::{Forecaster, Method, Player, Policy, PolicyName};

const MAX_SAMPLED_CELLS: usize = 48;
const MAX_SAMPLED_SEARCHING_CELLS: usize = 6;
const MAX_SAMPLED_CHOICES: usize = 64;
/// The stand-ins play so many games, to find the choices that a searcher meets.
const STAND_IN_GAMES: u64 = 8;
/// Deeper searches than these are costed from these.
const TIMED_DEPTH: u8 = 2;
const TIMED_PLAYOUTS: u32 = 200;
/// A turn of `optimal` costs about so many turns of `careful` on the scalar engine; see docs/speed.md.
const OPTIMAL_TO_CAREFUL: f64 = 2.5;

pub fn seconds_of_one_thread<G: Game>(
    played: &Played,
    engine: Engine,
    budget: Duration,
    context: &Context,
) -> Result<f64> {
    let experiment = &played.experiment;
    let games_left = |cell: &Cell| played.goal().saturating_sub(played.tallies[cell.number.index()].games()) as f64;
    let unfinished = experiment.cells().filter(|cell| games_left(cell) > 0.0).collect_vec();
    let quick = sum_by_sample(&unfinished, MAX_SAMPLED_CELLS, budget, |cell, budget| {
        Ok(games_left(cell) * game_without_searching::<G>(experiment, cell, engine, budget, context)?)
    })?;
    let weighs_moves = |name: &PolicyName| name.searches() || name.needs_expert();
    let searching = unfinished.into_iter().filter(|cell| cell.policies.iter().any(weighs_moves)).collect_vec();
    let searches = sum_by_sample(&searching, MAX_SAMPLED_SEARCHING_CELLS, budget, |cell, budget| {
        Ok(games_left(cell) * searches_of_a_game::<G>(experiment, cell, budget, context)?)
    })?;
    Ok(quick + searches)
}

/// The cell's contest, with `careful` in place of whatever is no chain.
fn with_stand_ins<G: Game>(experiment: &Experiment, cell: &Cell) -> Result<Contest<'static, G>> {
    let game: G = cell.variant.game();
    let player = |name: &PolicyName| {
        if name.is_chain() { Player::new(&game, &name.spelling()) } else { Player::new(&game, "careful") }
    };
    let mut contest =
        Contest::between(&game, [player(&cell.policies[0])?, player(&cell.policies[1])?], experiment.seed);
    contest.max_turns = experiment.max_turns;
    contest.extras = experiment.extras;
    // Looking a chance up in a solved table takes about as long as the expert's judgement.
    contest.drama = experiment.extras.drama.then(|| Forecaster::Expert(Expert::untrained(&game).into()));
    Ok(contest)
}

/// The seconds of one game, leaving out any searching.
fn game_without_searching<G: Game>(
    experiment: &Experiment,
    cell: &Cell,
    engine: Engine,
    budget: Duration,
    context: &Context,
) -> Result<f64> {
    let mut contest = with_stand_ins::<G>(experiment, cell)?;
    contest.engine = if cell.policies.iter().all(PolicyName::is_chain) { engine } else { Engine::Scalar };
    let factor = if cell.needs_solution() { OPTIMAL_TO_CAREFUL } else { 1.0 };
    // Ever more games are timed, up to the number that the run plays, so that the cost of starting counts as it should.
    let mut games = 1;
    loop {
        let (seconds, _) = timed(budget, context, |trial| contest.play_here(games, trial))?;
        if games >= experiment.games || 4.0 * seconds > budget.as_secs_f64() {
            return Ok(factor * seconds / games as f64);
        }
        games = experiment.games.min(4 * games);
    }
}

/// The seconds that both players spend searching in one game.
fn searches_of_a_game<G: Game>(
    experiment: &Experiment,
    cell: &Cell,
    budget: Duration,
    context: &Context,
) -> Result<f64> {
    /// A stand-in may wander where the searcher would not.
    const MAX_TURNS: u32 = 2000;
    let mut contest = with_stand_ins::<G>(experiment, cell)?;
    contest.max_turns = contest.max_turns.min(MAX_TURNS);
    let mut choices: Vec<State<G>> = Vec::new();
    for number in 1..=STAND_IN_GAMES {
        let (transcript, _) = contest.replay(GameNumber(number), context)?;
        choices.extend(transcript.steps(&contest.game).map(|step| step.after).filter(|state| state.moves().len() > 1));
    }
    let mut seconds = 0.0;
    for (seat, name) in Seat::BOTH.into_iter().zip(&cell.policies) {
        let own = choices.iter().filter(|state| state.seat() == seat).copied().collect_vec();
        let searched = own.len() as f64 / STAND_IN_GAMES as f64 * (1.0 - name.noise.share());
        seconds += searched * one_search(&contest.game, &name.method, &own, budget / 2)?;
    }
    Ok(seconds)
}

/// The mean seconds of a search in these states.
fn one_search<G: Game>(game: &G, method: &Method, states: &[State<G>], budget: Duration) -> Result<f64> {
    let states = sample(states, MAX_SAMPLED_CHOICES);
    let (shallower, factor) = match *method {
        _ if states.is_empty() => return Ok(0.0),
        Method::Chain(_) | Method::Optimal | Method::Own(_) => return Ok(0.0),
        Method::Expert { depth } => {
            let expert = Expert::untrained(game);
            let untimed_levels = i32::from(depth - 1);
            let followed = branching(game, &states).min((SHORTLIST * game.throws().len()) as f64);
            let one_choice = mean_seconds(&states, budget, |state| expert.choose(state, 1, &Cancel::default()));
            return Ok(followed.powi(untimed_levels) * one_choice);
        }
        Method::Expectimax { depth } => {
            let timed_depth = depth.min(TIMED_DEPTH);
            let untimed_levels = i32::from(depth - timed_depth);
            let factor = if untimed_levels > 0 { branching(game, &states).powi(untimed_levels) } else { 1.0 };
            (Method::Expectimax { depth: timed_depth }, factor)
        }
        Method::Mcts { playouts } => {
            let timed_playouts = playouts.min(TIMED_PLAYOUTS);
            (Method::Mcts { playouts: timed_playouts }, f64::from(playouts) / f64::from(timed_playouts))
        }
    };
    let player = Player::new(game, &shallower.to_string())?;
    let mut stream = StreamKey::new(Default::default(), "probe").stream(GameNumber(1));
    Ok(factor * mean_seconds(&states, budget, |state| player.choose(game, state, &mut stream)))
}

/// The mean seconds of a choice, over as many of the states as the budget allows.
fn mean_seconds<G: Game>(states: &[&State<G>], budget: Duration, mut choose: impl FnMut(&State<G>) -> Move) -> f64 {
    let start = Instant::now();
    let mut choices = 0;
    for state in states {
        black_box(choose(state));
        choices += 1;
        if start.elapsed() > budget {
            break;
        }
    }
    start.elapsed().as_secs_f64() / f64::from(choices)
}

/// By how much one more throw multiplies a search: the ways to play every throw, on average after these choices.
fn branching<G: Game>(game: &G, choices: &[&State<G>]) -> f64 {
    let mut positions = 0u32;
    let mut ways = 0u32;
    for choice in choices {
        let mut state = **choice;
        while let Some(first) = state.moves().iter().next() {
            game.play(&mut state, first);
        }
        if state.phase() == Phase::Won {
            continue;
        }
        positions += 1;
        for &(throw, _) in game.throws() {
            let mut thrown = state;
            game.receive(&mut thrown, throw);
            for_each_end(game, &thrown, |_| ways += 1);
        }
    }
    f64::from(ways.max(1)) / f64::from(positions.max(1))
}
