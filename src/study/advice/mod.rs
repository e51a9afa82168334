//! What each way to play a throw is worth.

mod playouts;
mod ranking;

pub use self::playouts::{MAX_PLAYED_OUT, MAX_PLAYOUT_TURNS};
use crate::chance::{Seed, Throw};
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Path, Phase, Play, Position, Seat, State, plays};
use crate::order::Order;
use crate::policy::{EvaluatorKind, Evaluators, SharedEvaluator};
use crate::solve::{Purpose, check_size};
use crate::stats::Estimate;
use crate::text;

/// One way to play a throw.
#[derive(Clone, Debug)]
pub struct Advice {
    pub throw: Throw,
    pub play: String,
    pub paths: Vec<Path>,
    /// Still seen by the mover.
    pub position: String,
    /// Whether the turn goes on from there.
    pub throws_again: bool,
    pub win_chance: Estimate,
    pub source: Source,
    /// How far it falls short of the way with the highest chance, which itself has nothing here.
    pub gives_away: Option<Estimate>,
    /// One more than the number of better ways, so ways that are equal or cannot be told apart share a rank.
    pub rank: u32,
    pub standing: Standing,
}

/// How a play compares with the others of its throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It ends the game.
    Wins,
    /// Another play ends the game, and this one has the same chance.
    EqualToWin,
    /// There is no other.
    Forced,
    /// It is better than every other.
    Best,
    /// It is one of several that share the highest chance, or that the playouts cannot tell apart.
    EqualBest,
    Worse,
}

/// Where the win chance of one play comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Solver,
    Playouts,
    /// The expert's judgement alone, for a play that is forced, or too far down its list to be played out.
    Expert,
}

/// Where the win chances come from.
#[derive(Clone, Debug)]
pub enum Basis {
    Solved {
        error_bound: f64,
    },
    /// The expert's judgement, since no throw leaves a choice.
    Judged,
    /// Of the expert against itself, so many for each move.
    Playouts {
        each: u64,
        too_large: bool,
        /// The share of all the playouts that reached [`MAX_PLAYOUT_TURNS`].
        unfinished: f64,
    },
}

/// The advice on one position.
pub struct Counsel<G: Game> {
    pub game: G,
    pub position: Position<G>,
    /// If the advice is for only one.
    pub throw: Option<Throw>,
    /// For each throw, its plays from best to worst.
    pub advice: Vec<Advice>,
    pub basis: Basis,
    /// The mover's win chance before the throw: the solver's, or else the expert's judgement.
    pub own_chance: f64,
}

/// What advice is wanted.
pub struct Question<G: Game> {
    position: Position<G>,
    throw: Option<Throw>,
    /// If given, playouts are used even where the variant could be solved.
    playouts: Option<u64>,
    seed: Seed,
}

/// The most that a user may ask for.
const MAX_PLAYOUTS: u64 = 1_000_000_000;
/// Below this chance no win is sure, and nobody need work out how long it takes.
const ALL_BUT_SURE: f64 = 0.999;

/// A position after one throw, and the ways to play it.
struct Thrown<G: Game> {
    throw: Throw,
    state: State<G>,
    /// From the best to the worst at first sight.
    candidates: Vec<Candidate<G>>,
}

/// A play with the state that it leads to, and the mover's chance there.
struct Candidate<G: Game> {
    play: Play,
    end: State<G>,
    /// The chance as the solver or the expert gives it, which no seed changes.
    at_first_sight: f64,
    /// Where the solver knows that the mover cannot lose. Otherwise they are infinite.
    turns_to_win: f64,
    win_chance: Estimate,
    source: Source,
}

impl<G: Game> Candidate<G> {
    fn wins(&self) -> bool {
        self.end.phase() == Phase::Won
    }
}

fn after_throw<G: Game>(game: &G, position: Position<G>, throw: Throw) -> State<G> {
    let mut state = State::from(position);
    game.receive(&mut state, throw);
    state
}

impl<G: Game> Thrown<G> {
    fn new(game: &G, position: Position<G>, throw: Throw, evaluator: &SharedEvaluator<G>) -> Self {
        let state = after_throw(game, position, throw);
        let source = if evaluator.kind() == EvaluatorKind::Solver { Source::Solver } else { Source::Expert };
        let mut candidates = Vec::new();
        for (play, end) in plays(game, &state) {
            let at_first_sight = evaluator.chance_of(&end, Seat::First);
            candidates.push(Candidate {
                play,
                end,
                at_first_sight,
                turns_to_win: f64::INFINITY,
                win_chance: Estimate::exact(at_first_sight),
                source,
            });
        }
        Self { throw, state, candidates: candidates.highest_first(|candidate| candidate.at_first_sight) }
    }
}

impl<G: Game> Question<G> {
    /// Without a position it is about the start, and without a throw about every throw.
    pub fn read(
        game: &G,
        position: Option<&str>,
        throw: Option<&str>,
        playouts: Option<&str>,
        seed: Seed,
    ) -> Result<Self> {
        Ok(Self {
            position: position.map_or(Ok(game.start()), |text| game.position(text))?,
            throw: throw.map(|text| game.throw(text)).transpose()?,
            playouts: playouts.map(|text| text::count("playouts", text, 1..=MAX_PLAYOUTS)).transpose()?,
            seed,
        })
    }

    pub fn answer(&self, game: &G, evaluators: &mut Evaluators<'_, G>, context: &Context) -> Result<Counsel<G>> {
        let Self { position, throw, .. } = *self;
        let all_throws = game.throws().iter().map(|&(throw, _)| throw);
        let throws: Vec<Throw> = all_throws.filter(|&each| throw.is_none_or(|wanted| each == wanted)).collect();
        let is_forced = throws.iter().all(|&throw| plays(game, &after_throw(game, position, throw)).len() == 1);
        if is_forced {
            context.note("There is no choice: the play is forced.");
        }
        let evaluator = match self.playouts {
            Some(_) => evaluators.get(game, EvaluatorKind::Expert)?,
            None if is_forced => evaluators.best_if_quick(game)?,
            None => evaluators.best(game)?,
        };
        let mut all_thrown: Vec<_> =
            throws.iter().map(|&throw| Thrown::new(game, position, throw, &evaluator)).collect();
        let basis = match evaluator.as_solution() {
            Some(solution) => {
                let candidates = all_thrown.iter_mut().flat_map(|thrown| &mut thrown.candidates);
                for candidate in candidates.filter(|candidate| candidate.at_first_sight > ALL_BUT_SURE) {
                    if let Some(finishes) = evaluators.finishes(game)? {
                        candidate.turns_to_win = finishes.to_win(solution, &candidate.end, Seat::First);
                    }
                }
                Basis::Solved { error_bound: solution.error_bound() }
            }
            None if is_forced && self.playouts.is_none() => Basis::Judged,
            None => {
                let each = self.playouts.unwrap_or_else(|| playouts::usual_number(game, &all_thrown));
                let unfinished = playouts::play(game, &mut all_thrown, each, self.seed, evaluators, context)?;
                let too_large = self.playouts.is_none() || check_size(game, Purpose::BestPlay, context).is_err();
                Basis::Playouts { each, too_large, unfinished }
            }
        };
        let of_throw = |&(throw, odds): &(Throw, f64)| {
            odds * evaluator.chance_of(&after_throw(game, position, throw), Seat::First)
        };
        let own_chance = game.throws().iter().map(of_throw).sum();
        let advice = all_thrown.into_iter().flat_map(|thrown| ranking::rank(game, thrown)).collect();
        Ok(Counsel { game: game.clone(), position, throw, advice, basis, own_chance })
    }
}
