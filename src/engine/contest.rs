//! Two policies at a game, ready to play any of their numbered games.

use std::ops::RangeInclusive;

use super::detail::Observer;
use super::detail::drama::DramaObserver;
use super::luck::{LuckCounter, LuckFree};
use super::recorder::LiveCounts;
use super::vector::Kernel;
use super::watchers::Watchers;
use super::{Assignment, Batch, Driver, Engine, Numbers, Recorder, Tally, scalar};
#[cfg(feature = "cli")]
use crate::chance::GameNumber;
use crate::chance::{Seed, StreamKey};
use crate::context::{Cancel, Context};
use crate::error::Result;
use crate::experiment::{Cell, DEFAULT_MAX_TURNS, Experiment, Extras, stream_key};
#[cfg(feature = "cli")]
use crate::games::Outcome;
use crate::games::{Game, Seat, State, Transcript};
use crate::policy::{Chain, Evaluators, Method, Player, Policy, PolicyName, SharedEvaluator, Strategy};

type Seated<'a, G> = Box<dyn Policy<G> + Send + 'a>;

/// A game, its two players, the key of their streams, and what to record of their games.
pub struct Contest<'a, G: Game> {
    pub game: G,
    /// By seat.
    pub(super) policies: [Seated<'a, G>; 2],
    pub(super) key: StreamKey,
    /// Where play begins, unless at the start of the game.
    resumed_from: Option<State<G>>,
    pub max_turns: u32,
    pub extras: Extras,
    /// What gives the win chances of `--drama`, if that is measured.
    pub drama: Option<SharedEvaluator<G>>,
    /// What gives the luck of each throw, if that is to be taken out of the results.
    pub luck: Option<SharedEvaluator<G>>,
    pub engine: Engine,
}

impl<'a, G: Game> Contest<'a, G> {
    fn new(game: &G, policies: [Seated<'a, G>; 2], seed: Seed) -> Self {
        Self {
            game: game.clone(),
            key: stream_key(seed, &game.variant(), policies.each_ref().map(|policy| policy.name())),
            policies,
            resumed_from: None,
            max_turns: DEFAULT_MAX_TURNS,
            extras: Extras::default(),
            drama: None,
            luck: None,
            engine: Engine::default(),
        }
    }

    /// The games that a run with this seed plays between two built-in policies, given by seat.
    #[cfg(feature = "cli")]
    pub fn between(game: &G, players: [Player<G>; 2], seed: Seed) -> Self {
        Self::new(game, players.map(|player| Box::new(player) as Seated<'a, G>), seed)
    }

    /// The games of one cell of an experiment.
    pub fn of_cell(experiment: &'a Experiment, cell: &Cell, evaluators: &mut Evaluators<'_, G>) -> Result<Self> {
        let game: G = cell.variant.game();
        let mut seat = |name: &PolicyName| -> Result<Seated<'a, G>> {
            Ok(match &name.method {
                Method::Own(own) => Box::new(experiment.own_policy::<G>(own)),
                _ => Box::new(Player::prepare(&game, name, evaluators)?),
            })
        };
        let policies = [seat(&cell.policies[0])?, seat(&cell.policies[1])?];
        let contest = Self::new(&game, policies, experiment.seed);
        Ok(Self { max_turns: experiment.max_turns, extras: experiment.extras, ..contest })
    }

    /// Games that go on from `state`, on streams of their own. They cannot be measured in detail.
    #[cfg(feature = "cli")]
    pub fn resumed(self, state: State<G>, key: StreamKey) -> Self {
        Self { resumed_from: Some(state), key, ..self }
    }

    pub(super) fn start(&self) -> State<G> {
        self.resumed_from.unwrap_or_else(|| self.game.start().into())
    }

    /// The two players, unless one is a user's own policy or strategy.
    fn built_in(&self) -> Option<[&Player<G>; 2]> {
        let players = [self.policies[0].as_built_in()?, self.policies[1].as_built_in()?];
        self.strategies().next().is_none().then_some(players)
    }

    /// Each seat that has a strategy, with its player.
    pub(super) fn strategies(&self) -> impl Iterator<Item = (Seat, &Player<G>, &Strategy)> {
        Seat::BOTH.into_iter().filter_map(|seat| {
            let player = self.policies[seat as usize].as_built_in()?;
            Some((seat, player, player.name.as_strategy()?))
        })
    }

    /// The two chains, unless a player is something else or the games are watched.
    fn plain_chains(&self) -> Option<[&Chain<G>; 2]> {
        let [first, second] = self.built_in().filter(|_| !self.is_watched())?;
        Some([first.as_chain()?, second.as_chain()?])
    }

    fn is_watched(&self) -> bool {
        self.extras.detail || self.drama.is_some() || self.luck.is_some()
    }

    pub(super) fn kernel(&self) -> Option<Kernel<'_>> {
        let players = self.built_in().filter(|_| self.resumed_from.is_none() && self.luck.is_none())?;
        Kernel::new(&self.game, players, self.extras.detail, self.drama.as_ref(), self.engine)
    }

    /// Whether a single game may take a noticeable time.
    fn may_be_slow(&self) -> bool {
        self.built_in().is_none_or(|players| players.into_iter().any(Player::searches))
    }

    /// From the fewest games that are worth handing to a thread, to a number that takes it a moment.
    pub(super) fn batch_sizes(&self) -> RangeInclusive<u64> {
        let built_in = || self.policies.iter().filter_map(|policy| policy.as_built_in());
        let weighs_positions = self.drama.is_some() || built_in().any(|player| player.name.needs_expert());
        if self.strategies().next().is_some() {
            // The last few games of a batch take as many calls of the function as all the others.
            256..=32_768
        } else if built_in().any(Player::searches) {
            2..=2
        } else if self.luck.is_some() {
            1..=16
        } else if self.kernel().is_some() {
            if weighs_positions { 64..=4096 } else { 64..=32_768 }
        } else if self.may_be_slow() || weighs_positions {
            1..=256
        } else {
            64..=1024
        }
    }

    fn watchers(&self) -> Watchers<'_, G> {
        Watchers {
            detail: self.extras.detail.then(|| Observer::new(&self.game)),
            drama: self.drama.as_ref().map(|evaluator| DramaObserver::new(&self.game, evaluator)),
            luck: self.luck.as_ref().map(|evaluator| LuckCounter {
                game: &self.game,
                evaluator,
                start: self.start(),
                results: LuckFree::default(),
            }),
            transcript: Transcript::default(),
        }
    }

    /// Plays these games on the calling thread, with the fastest engine that can.
    pub(super) fn play_batch(&self, numbers: Numbers, live: &LiveCounts, cancel: &Cancel) -> Result<Tally> {
        let batch = Batch { key: self.key, numbers, max_turns: self.max_turns };
        let mut recorder = Recorder::new(self.extras.per_game, self.may_be_slow(), live, cancel);
        if let Some(kernel) = self.kernel() {
            kernel.play(&batch, &mut recorder);
        } else if let Some(chains) = self.plain_chains() {
            scalar::play_chains(&self.game, &self.start(), chains, &batch, &mut recorder);
        } else if let Some(players) = self.built_in() {
            scalar::play_any(&self.game, &self.start(), players, self.watchers(), &batch, &mut recorder);
        } else {
            let mut watchers = self.watchers();
            let faces = self.play_at_table(batch.numbers, self.is_watched(), cancel, &mut |game| {
                let outcome = game.playout.outcome();
                watchers.start_game();
                game.transcript.steps_from(&self.game, self.start()).for_each(|step| watchers.follow(&step));
                watchers.end_game(outcome, game.playout.state());
                recorder.record(game.number, outcome);
                recorder.report_if_due();
            })?;
            recorder.tally.faces = faces;
            watchers.finish(&mut recorder.tally);
        }
        recorder.finish()
    }

    /// Plays the first so many games on the calling thread alone.
    #[cfg(feature = "cli")]
    pub fn play_here(&self, games: u64, context: &Context) -> Result<Tally> {
        let numbers = Numbers { shard: super::Shard::WHOLE, places: 0..games };
        self.play_batch(numbers, &LiveCounts::default(), context.cancellation())
    }

    /// Plays one game alone, and keeps every throw and move.
    #[cfg(feature = "cli")]
    pub fn replay(&self, number: GameNumber, context: &Context) -> Result<(Transcript, Outcome)> {
        let mut played = Default::default();
        self.play_at_table(std::iter::once(number), true, context.cancellation(), &mut |game| {
            played = (game.transcript, game.playout.outcome());
        })?;
        Ok(played)
    }
}

/// Plays games between any two policies on all cores. A game still going after 100,000 turns is unfinished.
///
/// Between built-in policies these are the games that `puluc run` plays with the same seed. An [`Experiment`] also
/// takes a [`Context`]. [`Policy`] has an example.
///
/// # Errors
///
/// If a [`Player`] has solved or learnt other rules, or a policy chooses a move that is not legal.
pub fn play<G: Game>(game: &G, first: &dyn Policy<G>, second: &dyn Policy<G>, games: u64, seed: Seed) -> Result<Tally> {
    for player in [first, second].into_iter().filter_map(|policy| policy.as_built_in()) {
        player.check_suits(game)?;
    }
    let contest = Contest::new(game, [Box::new(first), Box::new(second)], seed);
    Driver::new(&Context::new(), games).tally(Assignment::new(contest, 0..games))
}
