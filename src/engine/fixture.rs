//! A cell made ready to play.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Batch, Engine, Ledger, Numbers, Outcome, Pulse, Shard, Tally};
use crate::chance::{Faces, GameNumber, Seed, Stream, StreamKey};
use crate::error::{Error, Result};
use crate::experiment::Cell;
use crate::experiment::stream_key;
use crate::games::{Game, Move, Playout, State, Transcript, Variant};
use crate::policy::{Player, Policy};
use crate::solve::{Solution, Solver};

/// The usual limit of turns.
pub const MAX_TURNS: u32 = 100_000;

/// Hands out solved tables, and remembers the last. The cells of a variant follow each other, so one is enough.
pub struct Tables<'a, G: Game> {
    solver: &'a Solver,
    last: Option<(Variant, Arc<Solution<G>>)>,
}

impl<'a, G: Game> Tables<'a, G> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, last: None }
    }

    pub fn get(&mut self, game: &G) -> Result<Arc<Solution<G>>> {
        let kept = match self.last.take().filter(|(variant, _)| *variant == game.variant()) {
            Some(kept) => kept,
            None => (game.variant(), Arc::new(self.solver.solve(game)?)),
        };
        Ok(self.last.insert(kept).1.clone())
    }
}

/// A game, its two players and the key of their streams.
pub struct Fixture<G: Game> {
    pub game: G,
    pub players: [Player<G>; 2],
    pub key: StreamKey,
}

impl<G: Game> Fixture<G> {
    pub fn of(cell: &Cell, seed: Seed, tables: &mut Tables<G>) -> Result<Self> {
        let game: G = cell.variant.game();
        let [first, second] = cell.policies.each_ref().map(|name| Player::prepare(name, || tables.get(&game)));
        Ok(Self { players: [first?, second?], key: cell.key(seed), game })
    }

    pub fn between(game: &G, players: [Player<G>; 2], seed: Seed) -> Self {
        Self {
            key: stream_key(seed, &game.variant(), players.each_ref().map(Policy::name)),
            game: game.clone(),
            players,
        }
    }

    /// A number of games that takes one thread some milliseconds.
    pub fn batch_size(&self, detail: bool, engine: Engine) -> u64 {
        if self.players.iter().any(Player::searches) {
            2
        } else if !detail && self.kernel(engine).is_some() {
            32_768
        } else {
            1024
        }
    }

    fn kernel(&self, engine: Engine) -> Option<super::vector::Kernel> {
        super::vector::Kernel::new(&self.game, [self.players[0].as_chain()?, self.players[1].as_chain()?], engine)
    }

    #[inline(always)]
    fn choose(&self, state: &State<G>, stream: &mut Stream) -> Move {
        self.players[state.seat() as usize].choose(&self.game, state, stream)
    }

    pub fn play(&self, batch: &Batch, detail: bool, engine: Engine, ledger: &mut Ledger) {
        match self.players.each_ref().map(Player::as_chain) {
            [Some(first), Some(second)] if !detail => match self.kernel(engine) {
                Some(kernel) => kernel.play(batch, ledger),
                None => batch.play_chains(&self.game, [first, second], ledger),
            },
            _ => batch.play_with(
                &self.game,
                detail,
                ledger,
                #[inline(always)]
                |state, stream| Some(self.choose(state, stream)),
            ),
        }
    }

    /// Plays the games at these places in the cell, on all threads.
    pub fn tally(&self, places: std::ops::Range<u64>, max_turns: u32, detail: bool) -> Result<Tally> {
        let play = |batch: &Batch, ledger: &mut Ledger| self.play(batch, detail, Engine::Auto, ledger);
        in_batches(self.key, places, self.batch_size(detail, Engine::Auto), max_turns, play)
    }

    /// Plays one game alone.
    pub fn replay(&self, number: GameNumber, max_turns: u32) -> Result<(Transcript, Outcome)> {
        let (mut transcript, mut faces) = (Transcript::default(), [Faces::default(); 2]);
        let mut playout = Playout::new(&self.game, self.key.stream(number), &mut faces);
        let choose = |state: &State<G>, stream: &mut Stream| {
            (!crate::interrupt::requested()).then(|| self.choose(state, stream))
        };
        let outcome = playout.play(max_turns, choose, |event| transcript.0.push(event));
        crate::interrupt::check().map(|()| (transcript, outcome))
    }
}

fn in_batches(
    key: StreamKey,
    places: std::ops::Range<u64>,
    size: u64,
    max_turns: u32,
    play: impl Fn(&Batch, &mut Ledger) + Sync,
) -> Result<Tally> {
    let pulse = Pulse::default();
    let one = |batch: u64| {
        let start = places.start + batch * size;
        let numbers = Numbers { shard: Shard::WHOLE, places: start..places.end.min(start.saturating_add(size)) };
        let mut ledger = Ledger::new(&pulse, false);
        play(&Batch { key, numbers, max_turns }, &mut ledger);
        ledger.close().map(|(tally, _)| tally).ok_or(Error::Interrupted)
    };
    (0..(places.end - places.start).div_ceil(size)).into_par_iter().map(one).try_reduce(
        Tally::default,
        |mut sum, tally| {
            sum += &tally;
            Ok(sum)
        },
    )
}

/// Plays games between any two policies on all cores. A game still going after 100,000 turns is unfinished.
///
/// Between built-in policies these are the games that `puluc run` plays with the same seed, though
/// [`Experiment`](crate::Experiment) plays them faster. [`Policy`] has an example.
///
/// # Errors
///
/// If a policy chooses a move that is not legal.
pub fn play<G: Game>(game: &G, first: &dyn Policy<G>, second: &dyn Policy<G>, games: u64, seed: Seed) -> Result<Tally> {
    let (policies, foul) = ([first, second], std::sync::OnceLock::new());
    let choose = |state: &State<G>, stream: &mut Stream| {
        let chosen = policies[state.seat() as usize].choose(game, state, stream);
        if !state.moves().contains(chosen) {
            foul.get_or_init(|| {
                format!("the {} policy chose {chosen:?} in '{}'", state.seat(), state.seen_by(state.seat()))
            });
        }
        foul.get().is_none().then_some(chosen)
    };
    let key = stream_key(seed, &game.variant(), policies.map(Policy::name));
    let tally = in_batches(key, 0..games, 256, MAX_TURNS, |batch, ledger| batch.play_with(game, false, ledger, choose));
    foul.into_inner().map_or(tally, |cause| Err(Error::invalid(cause, "a policy must return one of State::moves")))
}
