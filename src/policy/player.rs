//! The built-in policies, ready to play.

use std::sync::Arc;

use super::expert::Expert;
use super::{Chain, Evaluators, Method, Noise, Policy, PolicyName, UserNames, expectimax, mcts};
use crate::chance::Stream;
use crate::context::{Cancel, Context};
use crate::error::{Error, Result};
use crate::games::{Game, Move, Moves, Play, State, plays};
use crate::solve::{Exact, Finishes, Predictable, Solution, evaluate_pair};

/// Searched values this close are equal.
const TIE: f64 = 1e-12;

/// A built-in policy: a chain of preference words, a searcher, the expert or best play, with or without noise.
#[derive(Clone, Debug)]
pub struct Player<G: Game> {
    spelling: String,
    judge: Judge<G>,
    /// The whole policy if there is no judge; otherwise its noise, and the words that settle its ties.
    chain: Chain<G>,
}

/// What draws up a shortlist of the legal moves, before the chain chooses from it.
#[derive(Clone, Debug)]
enum Judge<G: Game> {
    None,
    Solved(BestPlay<G>),
    Expert { expert: Arc<Expert<G>>, depth: u8 },
    Expectimax { depth: u8 },
    Mcts { playouts: u32, rollout: Chain<G> },
}

#[derive(Clone, Debug)]
struct BestPlay<G: Game> {
    solution: Arc<Solution<G>>,
    finishes: Option<Arc<Finishes>>,
}

impl<G: Game> BestPlay<G> {
    fn moves(&self, state: &State<G>) -> Moves {
        let best = self.solution.best_moves(state);
        self.finishes.as_ref().map_or(best, |finishes| finishes.quickest(&self.solution, state, best))
    }
}

/// A player in the terms of the vector engine.
pub struct LanePlayer<'a, G: Game> {
    /// Its noise and, unless it is the expert, its preferences.
    pub chain: &'a Chain<G>,
    pub expert: Option<&'a Expert<G>>,
}

impl<G: Game> Player<G> {
    /// The policy that `name` stands for on the command line, such as `careful`, `score+front@0.1` or
    /// `expectimax:2`. For `optimal` this solves the game, and for `expert`, `casual` and `novice` it trains the
    /// expert, unless one is shipped. Such a player suits no other rules, but any handicap or start.
    ///
    /// # Errors
    ///
    /// If the name cannot be read, or `optimal` is asked of a variant that is too large to solve.
    pub fn new(game: &G, name: &str) -> Result<Self> {
        Self::new_with(game, name, &Context::new())
    }

    /// As [`Player::new`], with a context for the solving or training.
    ///
    /// # Errors
    ///
    /// As [`Player::new`], or if the context is cancelled.
    pub fn new_with(game: &G, name: &str, context: &Context) -> Result<Self> {
        Self::named(game, name, &mut Evaluators::new(context))
    }

    pub(crate) fn named(game: &G, name: &str, evaluators: &mut Evaluators<'_, G>) -> Result<Self> {
        Self::prepare(game, &PolicyName::parse(game.variant().kind(), name, &UserNames::default())?, evaluators)
    }

    pub(crate) fn prepare(game: &G, name: &PolicyName, evaluators: &mut Evaluators<'_, G>) -> Result<Self> {
        let (judge, chain) = match name.method {
            Method::Chain(ref spelling) => (Judge::None, Chain::parse(spelling)?),
            Method::Optimal => {
                let best_play = BestPlay { solution: evaluators.solution(game)?, finishes: evaluators.finishes(game)? };
                (Judge::Solved(best_play), Chain::finisher())
            }
            Method::Expert { depth } => {
                (Judge::Expert { expert: evaluators.expert(game)?, depth }, Chain::new(Vec::new()))
            }
            Method::Expectimax { depth } => (Judge::Expectimax { depth }, Chain::finisher()),
            Method::Mcts { playouts } => (Judge::Mcts { playouts, rollout: Chain::careful() }, Chain::finisher()),
            Method::Own(_) => return Err(name.has_no_exact_figures()),
        };
        Ok(Self { spelling: name.spelling(), judge, chain: Chain { noise: name.noise, ..chain } })
    }

    pub(crate) fn from_chain(chain: Chain<G>) -> Self {
        Self { spelling: chain.to_string(), judge: Judge::None, chain }
    }

    /// The expert with so much noise, made without the means to solve or train anything.
    pub(crate) fn from_expert(expert: Arc<Expert<G>>, noise: Noise) -> Self {
        let chain = Chain { noise, ..Chain::new(Vec::new()) };
        Self { spelling: format!("expert{noise}"), judge: Judge::Expert { expert, depth: 1 }, chain }
    }

    pub(crate) fn as_chain(&self) -> Option<&Chain<G>> {
        matches!(self.judge, Judge::None).then_some(&self.chain)
    }

    /// There is none for best play or a searcher.
    pub(crate) fn in_lanes(&self) -> Option<LanePlayer<'_, G>> {
        match &self.judge {
            Judge::None => Some(LanePlayer { chain: &self.chain, expert: None }),
            Judge::Expert { expert, depth: 1 } => Some(LanePlayer { chain: &self.chain, expert: Some(expert) }),
            Judge::Solved(_) | Judge::Expert { .. } | Judge::Expectimax { .. } | Judge::Mcts { .. } => None,
        }
    }

    pub(crate) fn searches(&self) -> bool {
        match self.judge {
            Judge::Expectimax { .. } | Judge::Mcts { .. } => true,
            Judge::Expert { depth, .. } => depth > 1,
            Judge::None | Judge::Solved(_) => false,
        }
    }

    pub(crate) fn is_expert(&self) -> bool {
        matches!(self.judge, Judge::Expert { .. })
    }

    /// Chooses a move. A search that is cancelled returns soon with some legal move, which must not be counted.
    #[inline(always)]
    pub(crate) fn choose_unless(&self, cancel: &Cancel, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        self.chain.choose_from(
            game,
            state,
            stream,
            #[inline(always)]
            |stream| match &self.judge {
                _ if state.moves().len() == 1 => state.moves(),
                Judge::None => state.moves(),
                Judge::Solved(best_play) => best_play.moves(state),
                Judge::Expert { expert, depth } => Moves::only(expert.choose(state, *depth, cancel)),
                Judge::Expectimax { depth } => {
                    best_openings(game, state, |ends| expectimax::weigh(game, state.seat(), ends, *depth, cancel))
                }
                Judge::Mcts { playouts, rollout } => {
                    let search = mcts::Search { game, rollout, key: stream.branch(), cancel };
                    best_openings(game, state, |ends| search.weigh(state.seat(), ends, *playouts))
                }
            },
        )
    }

    /// Fails unless the player's choices in this game can be foreseen.
    fn check_predictable(&self, game: &G) -> Result<()> {
        if self.searches() {
            return Err(super::name::unpredictable(&self.spelling, "a searcher"));
        }
        let made_for = match &self.judge {
            Judge::Solved(best_play) => best_play.solution.game().variant(),
            Judge::Expert { expert, .. } => expert.game().variant(),
            _ => return Ok(()),
        };
        if made_for != game.variant().without_opening() {
            let cause = format!("{} was made for {made_for}, not for {}", self.spelling, game.variant());
            return Err(Error::invalid(cause, "make a player for this game"));
        }
        Ok(())
    }
}

/// The moves that begin the plays whose ends `weigh` values most.
fn best_openings<G: Game>(game: &G, state: &State<G>, weigh: impl FnOnce(&[State<G>]) -> Vec<f64>) -> Moves {
    let (plays, ends): (Vec<Play>, Vec<State<G>>) = plays(game, state).into_iter().unzip();
    let values = if ends.len() > 1 { weigh(&ends) } else { vec![0.0] };
    let best = values.iter().fold(f64::NEG_INFINITY, |best, value| value.max(best));
    let best_plays = plays.iter().zip(values).filter(|(_, value)| *value >= best - TIE);
    let openings: Vec<Move> = best_plays.map(|(play, _)| play[0]).collect();
    let legal = state.moves();
    legal.by_rank(|rank| openings.contains(&legal.at_rank(rank)))
}

impl<G: Game> Policy<G> for Player<G> {
    #[inline(always)]
    fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        self.choose_unless(&Cancel::default(), game, state, stream)
    }

    fn name(&self) -> String {
        self.spelling.clone()
    }
}

impl<G: Game> Predictable<G> for Player<G> {
    #[inline(always)]
    fn favourites(&self, game: &G, state: &State<G>) -> Moves {
        let shortlist = match &self.judge {
            Judge::Solved(best_play) if state.moves().len() > 1 => best_play.moves(state),
            Judge::Expert { expert, .. } if state.moves().len() > 1 => {
                Moves::only(expert.choose(state, 1, &Cancel::default()))
            }
            Judge::Solved(_) | Judge::Expert { .. } | Judge::None => state.moves(),
            Judge::Expectimax { .. } | Judge::Mcts { .. } => unreachable!("searchers are refused before this"),
        };
        self.chain.narrow(game, state, shortlist)
    }

    fn random_share(&self) -> f64 {
        self.chain.noise.share()
    }
}

/// Works out how two players fare against each other, without playing a game. Each is a chain, `expert` or
/// `optimal`, with or without noise.
///
/// ```
/// use puluc::puluc::PulucOptions;
/// use puluc::{Context, Pieces, Player, Puluc, Seat};
///
/// let mut options = PulucOptions::default();
/// options.pieces = Pieces(2);
/// let game = Puluc::new(options)?;
/// let careful = Player::new(&game, "careful")?;
/// let random = Player::new(&game, "random")?;
/// let figures = puluc::exact(&game, &careful, &random, &Context::new())?;
/// assert!(figures.win_chance(Seat::First) > 0.6);
/// assert!(figures.means().unwrap().turns > 10.0);
/// # Ok::<(), puluc::Error>(())
/// ```
///
/// # Errors
///
/// If a player is a searcher or was made for another variant, the variant is too large, or the context is cancelled.
pub fn exact<G: Game>(game: &G, first: &Player<G>, second: &Player<G>, context: &Context) -> Result<Exact> {
    first.check_predictable(game)?;
    second.check_predictable(game)?;
    context.on_threads(|| evaluate_pair(game, [first, second], context))
}
