//! Two policies at a game, ready to play any of their numbered games.

use std::ops::RangeInclusive;

use super::detail::Observer;
use super::detail::drama::DramaObserver;
use super::luck::{LuckCounter, LuckFree};
use super::recorder::LiveCounts;
use super::vector::Kernel;
use super::watchers::Watchers;
use super::{Assignment, Batch, Driver, Engine, Numbers, Recorder, Shard, Tally, scalar};
use crate::chance::{Faces, GameNumber, Seed, Stream, StreamKey};
use crate::context::{Cancel, Context};
use crate::error::{Error, Result};
use crate::experiment::{Cell, DEFAULT_MAX_TURNS, Experiment, Extras, stream_key};
use crate::games::{Game, Move, Outcome, Playout, State, Transcript};
use crate::policy::{Chain, Evaluators, Forecaster, Method, Player, Policy, PolicyName};

/// Who sits in one seat.
enum Contestant<'a, G: Game> {
    BuiltIn(Player<G>),
    /// Written by a user of the library, so its moves are checked.
    Own(&'a dyn Policy<G>),
}

impl<G: Game> Contestant<'_, G> {
    fn name(&self) -> String {
        match self {
            Self::BuiltIn(player) => player.name(),
            Self::Own(policy) => policy.name(),
        }
    }

    fn built_in(&self) -> Option<&Player<G>> {
        match self {
            Self::BuiltIn(player) => Some(player),
            Self::Own(_) => None,
        }
    }
}

/// A game, its two players, the key of their streams, and what to record of their games.
pub struct Contest<'a, G: Game> {
    pub game: G,
    /// By seat.
    contestants: [Contestant<'a, G>; 2],
    key: StreamKey,
    /// Where play begins, unless at the start of the game.
    resumed_from: Option<State<G>>,
    pub max_turns: u32,
    pub extras: Extras,
    /// What gives the win chances of `--drama`, if that is measured.
    pub drama: Option<Forecaster<G>>,
    /// What gives the luck of each throw, if that is to be taken out of the results.
    pub luck: Option<Forecaster<G>>,
    pub engine: Engine,
}

impl<'a, G: Game> Contest<'a, G> {
    fn new(game: &G, contestants: [Contestant<'a, G>; 2], seed: Seed) -> Self {
        Self {
            game: game.clone(),
            key: stream_key(seed, &game.variant(), contestants.each_ref().map(Contestant::name)),
            contestants,
            resumed_from: None,
            max_turns: DEFAULT_MAX_TURNS,
            extras: Extras::default(),
            drama: None,
            luck: None,
            engine: Engine::default(),
        }
    }

    /// The games that a run with this seed plays between two built-in policies, given by seat.
    pub fn between(game: &G, players: [Player<G>; 2], seed: Seed) -> Self {
        Self::new(game, players.map(Contestant::BuiltIn), seed)
    }

    /// The games of one cell of an experiment.
    pub fn of_cell(experiment: &'a Experiment, cell: &Cell, evaluators: &mut Evaluators<'_, G>) -> Result<Self> {
        let game: G = cell.variant.game();
        let mut seat = |name: &PolicyName| match &name.method {
            Method::Own(own) => Ok(Contestant::Own(experiment.own_policy(own))),
            _ => Player::prepare(&game, name, evaluators).map(Contestant::BuiltIn),
        };
        let contestants = [seat(&cell.policies[0])?, seat(&cell.policies[1])?];
        let contest = Self::new(&game, contestants, experiment.seed);
        Ok(Self { max_turns: experiment.max_turns, extras: experiment.extras, ..contest })
    }

    /// Games that go on from `state`, on streams of their own. They cannot be measured in detail.
    pub fn resumed(self, state: State<G>, key: StreamKey) -> Self {
        Self { resumed_from: Some(state), key, ..self }
    }

    fn start(&self) -> State<G> {
        self.resumed_from.unwrap_or_else(|| self.game.start().into())
    }

    /// The two chains, unless a player is something else or the games need win chances.
    fn plain_chains(&self) -> Option<[&Chain<G>; 2]> {
        let [first, second] = self.contestants.each_ref().map(|contestant| contestant.built_in()?.as_chain());
        if self.drama.is_some() || self.luck.is_some() { None } else { Some([first?, second?]) }
    }

    pub(super) fn kernel(&self) -> Option<Kernel<'_>> {
        if self.resumed_from.is_some() || self.luck.is_some() {
            return None;
        }
        let [first, second] = self.contestants.each_ref().map(Contestant::built_in);
        Kernel::new(&self.game, [first?, second?], self.extras.detail, self.drama.as_ref(), self.engine)
    }

    /// Whether a single game may take a noticeable time.
    pub(super) fn may_be_slow(&self) -> bool {
        self.contestants.iter().any(|contestant| contestant.built_in().is_none_or(Player::searches))
    }

    /// From the fewest games that are worth handing to a thread, to a number that takes it a moment.
    pub(super) fn batch_sizes(&self) -> RangeInclusive<u64> {
        let built_in = || self.contestants.iter().filter_map(Contestant::built_in);
        if built_in().any(Player::searches) {
            2..=2
        } else if self.luck.is_some() {
            1..=16
        } else if self.kernel().is_some() {
            if self.drama.is_some() || built_in().any(Player::is_expert) { 64..=4096 } else { 64..=32_768 }
        } else if self.may_be_slow() || built_in().any(Player::is_expert) || self.drama.is_some() {
            1..=256
        } else {
            64..=1024
        }
    }

    /// The move of whoever is to choose. There is none once the work is cancelled, or if a user's policy chooses
    /// one that is not legal, which is then told in `failure`.
    #[inline(always)]
    fn choose(
        &self,
        state: &State<G>,
        stream: &mut Stream,
        cancel: &Cancel,
        failure: &mut Option<Error>,
    ) -> Option<Move> {
        match &self.contestants[state.seat() as usize] {
            // Only a search takes so long that a cancellation cannot wait for the end of the game.
            Contestant::BuiltIn(player) if player.searches() && cancel.is_requested() => None,
            Contestant::BuiltIn(player) => Some(player.choose_unless(cancel, &self.game, state, stream)),
            Contestant::Own(_) if cancel.is_requested() => None,
            Contestant::Own(policy) => {
                let chosen = policy.choose(&self.game, state, stream);
                if !state.moves().contains(chosen) {
                    *failure = Some(illegal_choice(*policy, state, chosen));
                    return None;
                }
                Some(chosen)
            }
        }
    }

    fn watchers(&self) -> Watchers<'_, G> {
        Watchers {
            detail: self.extras.detail.then(|| Observer::new(&self.game)),
            drama: self.drama.as_ref().map(|forecaster| DramaObserver::new(&self.game, forecaster)),
            luck: self.luck.as_ref().map(|forecaster| LuckCounter {
                game: &self.game,
                forecaster,
                start: self.start(),
                results: LuckFree::default(),
            }),
            transcript: Transcript::default(),
        }
    }

    /// Plays these games on the calling thread, with the fastest engine that can.
    pub(super) fn play_batch(&self, numbers: Numbers, recorder: &mut Recorder<'_>) -> Result<()> {
        let batch = Batch { key: self.key, numbers, max_turns: self.max_turns };
        let mut failure = None;
        if let Some(kernel) = self.kernel() {
            kernel.play(&batch, recorder);
        } else if let Some(chains) = self.plain_chains().filter(|_| !self.extras.detail) {
            scalar::play_chains(&self.game, &self.start(), chains, &batch, recorder);
        } else {
            let cancel = recorder.cancel;
            scalar::play_any(
                &self.game,
                &self.start(),
                #[inline(always)]
                |state, stream| self.choose(state, stream, cancel, &mut failure),
                self.watchers(),
                &batch,
                recorder,
            );
        }
        failure.map_or(Ok(()), Err)
    }

    /// Plays the first so many games on the calling thread alone.
    pub fn play_here(&self, games: u64, context: &Context) -> Result<Tally> {
        let live = LiveCounts::default();
        let mut recorder = Recorder::new(self.extras.per_game, &live, context.cancellation());
        self.play_batch(Numbers { shard: Shard::WHOLE, places: 0..games }, &mut recorder)?;
        recorder.finish()
    }

    /// Plays one game alone, and keeps every throw and move.
    pub fn replay(&self, number: GameNumber, context: &Context) -> Result<(Transcript, Outcome)> {
        let mut transcript = Transcript::default();
        let mut faces = [Faces::default(); 2];
        let mut failure = None;
        let outcome = Playout::new(&self.game, self.start(), self.key.stream(number), &mut faces).play(
            self.max_turns,
            |state, stream| self.choose(state, stream, context.cancellation(), &mut failure),
            |step| transcript.0.push(step.event),
        );
        context.check_cancelled()?;
        failure.map_or(Ok((transcript, outcome)), Err)
    }
}

#[cold]
fn illegal_choice<G: Game>(policy: &dyn Policy<G>, state: &State<G>, chosen: Move) -> Error {
    let position = state.seen_by(state.seat());
    Error::invalid(
        format!("the {} policy, {}, chose {chosen:?} in '{position}'", state.seat(), policy.name()),
        "a policy must return one of State::moves",
    )
}

/// Plays games between any two policies on all cores. A game still going after 100,000 turns is unfinished.
///
/// Between built-in policies these are the games that `puluc run` plays with the same seed, though an
/// [`Experiment`] plays them faster, and takes a [`Context`]. [`Policy`] has an example.
///
/// # Errors
///
/// If a policy chooses a move that is not legal.
pub fn play<G: Game>(game: &G, first: &dyn Policy<G>, second: &dyn Policy<G>, games: u64, seed: Seed) -> Result<Tally> {
    let contest = Contest::new(game, [first, second].map(Contestant::Own), seed);
    Driver::new(&Context::new(), games).tally(Assignment::new(contest, 0..games))
}
