//! The work that is left of a run, and the smaller work that stands for each kind of it.

use std::sync::Arc;

use itertools::Itertools;

use super::timing::{Probe, counts_up_to};
use crate::chance::{GameNumber, StreamKey};
use crate::context::Context;
use crate::engine::{Contest, Engine, Played, Shard};
use crate::error::Result;
use crate::experiment::{Cell, Experiment};
use crate::games::{Game, State, Variant, plays};
use crate::policy::expert::{Expert, SHORTLIST, TRAINING_SEED, Trainer, expert_key, is_ready};
use crate::policy::{EvaluatorKind, Evaluators, Method, Noise, Player, PolicyName, SharedEvaluator, exact};
use crate::solve::{is_cached, is_too_large_beside_run, solve_with};

const MAX_SAMPLED_CELLS: usize = 24;
const MAX_SAMPLED_VARIANTS: usize = 4;
const MAX_SAMPLED_CHOICES: usize = 16;
/// A solve takes a little more than its share of time as its table grows, since it needs more sweeps.
const GROWTH: f64 = 1.15;

/// On one thread.
pub fn playing<G: Game>(played: &Played, engine: Engine, probe: Probe<'_>) -> Result<f64> {
    let cells = played.experiment.cells().filter(|cell| played.games_left(cell) > 0).collect_vec();
    let mean = probe.mean(&cells, MAX_SAMPLED_CELLS, |cell, probe| {
        Ok(played.games_left(cell) as f64 * one_game::<G>(&played.experiment, cell, engine, probe)?)
    })?;
    Ok(mean * cells.len() as f64)
}

/// One game of a deep search may take hours, so `careful` plays in its place, and its choices are timed apart. A shipped
/// expert plays for whoever needs long work first: it takes as long as the variant's own, and about as long as a solved table.
fn one_game<G: Game>(experiment: &Experiment, cell: &Cell, engine: Engine, probe: Probe<'_>) -> Result<f64> {
    let game: G = cell.variant.game();
    let has_expert = is_ready(&cell.variant.without_opening(), probe.context);
    let shipped: SharedEvaluator<G> = Arc::new(Expert::nearest_shipped(&game));
    let mut evaluators = Evaluators::new(probe.context);
    let [first, second] = cell.policies.each_ref().map(|name| {
        if name.searches() {
            Player::new(&game, "careful")
        } else if name.is_chain() || (name.needs_expert() && has_expert) {
            Player::prepare(&game, name, &mut evaluators)
        } else {
            Player::with_evaluator(PolicyName::of(Method::Expert { depth: 1 }, name.noise), Some(shipped.clone()))
        }
    });
    let engine = if cell.needs_solution() { Engine::Scalar } else { engine };
    let mut contest = Contest::between(&game, [first?, second?], experiment.seed);
    (contest.max_turns, contest.extras, contest.engine) = (experiment.max_turns, experiment.extras, engine);
    contest.drama = experiment.extras.drama.then(|| shipped.clone());
    let mut seconds =
        probe.seconds_a_unit(counts_up_to(1, experiment.games), |games, trial| contest.play_here(games, trial))?;

    // A stand-in may wander where the real player would not.
    contest.max_turns = contest.max_turns.min(2000);
    for (seat, name) in cell.policies.iter().enumerate().filter(|(_, name)| name.searches()) {
        let (transcript, _) = contest.replay(GameNumber(1), probe.context)?;
        let is_its_choice = |state: &State<G>| state.seat() as usize == seat && state.moves().len() > 1;
        let choices = transcript.steps(&game).map(|step| step.after).filter(is_its_choice).collect_vec();
        let mean = probe
            .mean(&choices, MAX_SAMPLED_CHOICES, |state, probe| one_choice(&shipped, &name.method, state, probe))?;
        seconds += mean * choices.len() as f64 * (1.0 - name.noise.share());
    }
    Ok(seconds)
}

/// A deep search is judged from shallower ones, by the number of positions that each visits.
fn one_choice<G: Game>(
    expert: &SharedEvaluator<G>,
    method: &Method,
    state: &State<G>,
    probe: Probe<'_>,
) -> Result<f64> {
    let game = expert.game();
    let deepening = |last: u8, max_plays: usize, method_of: fn(u8) -> Method| {
        let branches = (game.throws().len() * plays(game, state).len().min(max_plays)) as f64;
        (1..=last).map(|depth| (method_of(depth), branches.powi(depth.into()))).collect_vec()
    };
    let versions = match *method {
        Method::Expert { depth } => deepening(depth, SHORTLIST, |depth| Method::Expert { depth }),
        Method::Expectimax { depth } => deepening(depth, usize::MAX, |depth| Method::Expectimax { depth }),
        Method::Mcts { playouts } => counts_up_to(64, playouts.into())
            .map(|(playouts, size)| (Method::Mcts { playouts: playouts as u32 }, size))
            .collect(),
        Method::Optimal | Method::Chain(_) | Method::Own(_) | Method::Strategy(_) => Vec::new(),
    };
    let real_size = versions.last().map_or(0.0, |&(_, size)| size);
    let rate = probe.seconds_a_unit(versions, |method, trial| {
        let player = Player::with_evaluator(PolicyName::of(method, Noise::NONE), Some(expert.clone()))?;
        let mut stream = StreamKey::new(TRAINING_SEED, "probe").stream(GameNumber(1));
        Ok(player.choose_unless(trial.cancellation(), game, state, &mut stream))
    })?;
    Ok(rate * real_size)
}

/// The tables for `optimal` and `--drama`, and the figures of `--exact`.
pub fn solving<G: Game>(played: &Played, probe: Probe<'_>) -> Result<f64> {
    let experiment = &played.experiment;
    let solver_judges = experiment.drama_judge() == Some(EvaluatorKind::Solver);
    let waiting =
        experiment.cells().filter(|cell| (cell.needs_solution() || solver_judges) && played.games_left(cell) > 0);
    let unsolved = waiting.map(|cell| cell.variant.without_opening()).dedup();
    let unsolved = unsolved.filter(|variant| !is_cached(variant, probe.context));
    let tables = with_fewer_pieces(unsolved, probe, |game: G, trial| solve_with(&game, trial))?;

    let wants_exact = experiment.extras.exact && played.shard == Shard::WHOLE;
    let unevaluated = (experiment.cells().filter(|cell| wants_exact && played.exact[cell.number.index()].is_none()))
        .filter(|cell| cell.policies.iter().all(|name| name.check_predictable().is_ok()))
        .map(|cell| cell.variant.without_opening())
        .filter(|variant| !is_too_large_beside_run(&variant.game::<G>()));
    let pairs = with_fewer_pieces(unevaluated, probe, |game: G, trial| {
        exact(&game, &Player::new(&game, "careful")?, &Player::new(&game, "random")?, trial)
    })?;
    Ok(tables + pairs)
}

/// The seconds that `work` takes for all these variants. A few large ones take nearly all of it, so the size of each
/// is counted, and only the time for a unit of size is sampled.
fn with_fewer_pieces<G: Game, R>(
    variants: impl Iterator<Item = Variant>,
    probe: Probe<'_>,
    work: impl Fn(G, &Context) -> Result<R>,
) -> Result<f64> {
    let variants = variants.collect_vec();
    let size = |game: &G| game.slot_count().map_or(0.0, |slots| slots.powf(GROWTH));
    let rate = probe.mean(&variants, MAX_SAMPLED_VARIANTS, |variant, probe| {
        let games = (1..=variant.game::<G>().pieces().0).map(|pieces| variant.with_pieces(pieces).game::<G>());
        probe.seconds_a_unit(games.map(|game| (game.clone(), size(&game))), &work)
    })?;
    Ok(rate * variants.iter().map(|variant| size(&variant.game())).sum::<f64>())
}

/// Each expert is trained on one of the `threads`.
pub fn training<G: Game>(played: &Played, threads: f64, probe: Probe<'_>) -> Result<f64> {
    // A run with games has its experts in its folder.
    let is_new = played.tallies.iter().all(|tally| tally.games() == 0);
    let mut untrained = played.experiment.variants_needing_experts();
    untrained.retain(|variant| is_new && !is_ready(variant, probe.context));
    let untrained = untrained.into_iter().unique_by(expert_key).collect_vec();
    let mean = probe.mean(&untrained, MAX_SAMPLED_VARIANTS, |variant, probe| {
        let game: G = variant.game();
        let rate = probe.seconds_a_unit(counts_up_to(2000, game.training_examples()), |examples, trial| {
            let trainer = Trainer { seed: TRAINING_SEED, cancel: trial.cancellation(), advance: &|_| () };
            game.train(examples, trainer)
        })?;
        Ok(rate * game.training_examples() as f64)
    })?;
    Ok(mean * (untrained.len() as f64 / threads).ceil())
}
