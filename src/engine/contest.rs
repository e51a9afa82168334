//! Two policies at a game, ready to play any of their numbered games.

use std::ops::RangeInclusive;

use super::detail::Observer;
use super::detail::drama::DramaObserver;
use super::luck::{LuckCounter, LuckFree};
use super::table::{IllegalMove, Table};
use super::vector::Kernel;
use super::watchers::Watchers;
use super::{Assignment, Batch, Driver, Engine, Numbers, Recorder, Tally, scalar};
use crate::chance::{GameNumber, Seed, StreamKey};
use crate::context::{Cancel, Context};
use crate::error::{Error, Result};
use crate::experiment::{Cell, DEFAULT_MAX_TURNS, Experiment, Extras, stream_key};
#[cfg(feature = "cli")]
use crate::games::Outcome;
use crate::games::{Game, Playout, State, Transcript};
use crate::policy::{Chain, Evaluators, Method, Player, Policy, PolicyName, SharedEvaluator};

/// The games that a table steps together.
const GAMES_A_TABLE: u64 = 64;

type Seated<'a, G> = Box<dyn Policy<G> + Send + 'a>;

/// A game, its two players, the key of their streams, and what to record of their games.
pub struct Contest<'a, G: Game> {
    pub game: G,
    /// By seat.
    policies: [Seated<'a, G>; 2],
    key: StreamKey,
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

    fn start(&self) -> State<G> {
        self.resumed_from.unwrap_or_else(|| self.game.start().into())
    }

    /// The two players, unless one is a user's own policy.
    fn built_in(&self) -> Option<[&Player<G>; 2]> {
        Some([self.policies[0].as_built_in()?, self.policies[1].as_built_in()?])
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
    pub(super) fn may_be_slow(&self) -> bool {
        self.built_in().is_none_or(|players| players.into_iter().any(Player::searches))
    }

    /// From the fewest games that are worth handing to a thread, to a number that takes it a moment.
    pub(super) fn batch_sizes(&self) -> RangeInclusive<u64> {
        let built_in = || self.policies.iter().filter_map(|policy| policy.as_built_in());
        let weighs_positions = self.drama.is_some() || built_in().any(Player::is_expert);
        if built_in().any(Player::searches) {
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
    pub(super) fn play_batch(&self, numbers: Numbers, recorder: &mut Recorder<'_>) -> Result<()> {
        let batch = Batch { key: self.key, numbers, max_turns: self.max_turns };
        let cancel = recorder.cancel;
        if let Some(kernel) = self.kernel() {
            kernel.play(&batch, recorder);
        } else if let Some(chains) = self.plain_chains() {
            scalar::play_chains(&self.game, &self.start(), chains, &batch, recorder);
        } else if let Some(players) = self.built_in() {
            scalar::play_any(&self.game, &self.start(), players, self.watchers(), &batch, recorder);
        } else {
            let mut watchers = self.watchers();
            for numbers in batch.numbers.in_batches_of(GAMES_A_TABLE) {
                let table = self.play_at_table(numbers.clone(), self.is_watched(), cancel)?;
                for (sum, faces) in recorder.faces().iter_mut().zip(&table.faces) {
                    *sum += faces;
                }
                for (number, (outcome, end, transcript)) in numbers.zip(table.results()) {
                    watchers.start_game();
                    transcript.steps_from(&self.game, self.start()).for_each(|step| watchers.follow(&step));
                    watchers.end_game(outcome, &end);
                    recorder.record(number, outcome);
                }
                if recorder.should_stop() {
                    break;
                }
            }
            watchers.finish(&mut recorder.tally);
        }
        Ok(())
    }

    /// Plays some games side by side, and checks every move.
    fn play_at_table(
        &self,
        numbers: impl Iterator<Item = GameNumber>,
        keeps_transcripts: bool,
        cancel: &Cancel,
    ) -> Result<Table<'_, G>> {
        let playouts = numbers.map(|number| Playout::new(&self.game, self.start(), self.key.stream(number)));
        let mut table = Table::new(playouts, self.max_turns, keeps_transcripts);
        loop {
            let mut moves = Vec::new();
            for (state, stream) in table.choices() {
                let policy = &self.policies[state.seat() as usize];
                moves.push(match policy.as_built_in() {
                    Some(player) => player.choose_unless(cancel, &self.game, state, stream),
                    None => policy.choose(&self.game, state, stream),
                });
                cancel.check()?;
            }
            if moves.is_empty() {
                return Ok(table);
            }
            table.play(&moves).map_err(|IllegalMove { state, chosen }| {
                let seat = state.seat();
                let name = self.policies[seat as usize].name();
                let cause = format!("the {seat} policy, {name}, chose {chosen:?} in '{}'", state.seen_by(seat));
                Error::invalid(cause, "a policy must return one of State::moves")
            })?;
        }
    }

    /// Plays the first so many games on the calling thread alone.
    #[cfg(feature = "cli")]
    pub fn play_here(&self, games: u64, context: &Context) -> Result<Tally> {
        let live = super::recorder::LiveCounts::default();
        let mut recorder = Recorder::new(self.extras.per_game, &live, context.cancellation());
        self.play_batch(Numbers { shard: super::Shard::WHOLE, places: 0..games }, &mut recorder)?;
        recorder.finish()
    }

    /// Plays one game alone, and keeps every throw and move.
    #[cfg(feature = "cli")]
    pub fn replay(&self, number: GameNumber, context: &Context) -> Result<(Transcript, Outcome)> {
        let table = self.play_at_table(std::iter::once(number), true, context.cancellation())?;
        let (outcome, _, transcript) = table.results().next().expect("the table has one game");
        Ok((transcript, outcome))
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
