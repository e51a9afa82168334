//! The built-in policies, ready to play.

use std::sync::Arc;

use itertools::Itertools;

use super::best_play::BestPlay;
use super::evaluator::best_openings;
use super::expert::Expert;
use super::guess::QuickGuess;
use super::{Chain, Evaluator, Evaluators, Method, Policy, PolicyName, SharedEvaluator, UserNames, mcts};
use crate::chance::Stream;
use crate::context::{Cancel, Context};
use crate::error::{Error, Result};
use crate::games::{Game, Move, Moves, State};
use crate::solve::{Exact, Foreseen, Predictable, evaluate_pair};

/// A built-in policy: a chain of preference words, a searcher, the expert or best play, with or without noise.
#[derive(Clone, Debug)]
pub struct Player<G: Game> {
    pub(crate) name: PolicyName,
    /// The solver or the expert, if it plays by one.
    evaluator: Option<SharedEvaluator<G>>,
    /// The whole policy if that is a chain. Otherwise its noise, and the words that settle its ties.
    chain: Chain<G>,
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
        let evaluator: Option<SharedEvaluator<G>> = match name.method {
            Method::Optimal => {
                Some(Arc::new(BestPlay { solution: evaluators.solution(game)?, finishes: evaluators.finishes(game)? }))
            }
            Method::Expert { .. } => Some(evaluators.expert(game)?),
            Method::Chain(_) | Method::Expectimax { .. } | Method::Mcts { .. } => None,
            Method::Strategy(ref strategy) => strategy.function().map(|_| None)?,
            Method::Own(_) => return Err(name.has_no_exact_figures()),
        };
        Self::with_evaluator(name.clone(), evaluator)
    }

    pub(crate) fn with_evaluator(name: PolicyName, evaluator: Option<SharedEvaluator<G>>) -> Result<Self> {
        let words = match &name.method {
            Method::Chain(spelling) => Chain::parse(spelling)?,
            Method::Expert { .. } | Method::Strategy(_) => Chain::new(Vec::new()),
            _ => Chain::finisher(),
        };
        Ok(Self { chain: Chain { noise: name.noise, ..words }, name, evaluator })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn from_chain(chain: Chain<G>) -> Self {
        let words = Chain::<G>::new(chain.preferences.clone());
        Self { name: PolicyName::of(Method::Chain(words.to_string()), chain.noise), evaluator: None, chain }
    }

    pub(crate) fn as_chain(&self) -> Option<&Chain<G>> {
        self.name.is_chain().then_some(&self.chain)
    }

    /// There is none for best play or a searcher.
    pub(crate) fn in_lanes(&self) -> Option<LanePlayer<'_, G>> {
        let expert = self.evaluator.as_ref().and_then(|evaluator| evaluator.as_expert());
        let can_play = self.name.is_chain() || (expert.is_some() && !self.searches());
        can_play.then_some(LanePlayer { chain: &self.chain, expert })
    }

    /// Picks one of a strategy's favourites, unless noise makes it a random move. A player with a strategy cannot choose
    /// by itself: a table of games asks the strategy, and then calls this.
    #[inline(always)]
    pub(crate) fn settle(&self, game: &G, state: &State<G>, stream: &mut Stream, favourites: Moves) -> Move {
        self.chain.choose_from(game, state, stream, |_| favourites)
    }

    pub(crate) fn searches(&self) -> bool {
        self.name.searches()
    }

    /// Chooses a move. A search that is cancelled returns soon with some legal move, which must not be counted.
    #[inline(always)]
    pub(crate) fn choose_unless(&self, cancel: &Cancel, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        self.chain.choose_from(
            game,
            state,
            stream,
            #[inline(always)]
            |stream| match self.name.method {
                Method::Mcts { playouts } if state.moves().len() > 1 => {
                    let evaluator = &QuickGuess(game);
                    let search = mcts::Search { evaluator, rollout: &Chain::careful(), key: stream.branch(), cancel };
                    best_openings(game, state, |ends| search.weigh(state.seat(), ends, playouts))
                }
                _ => self.shortlist(game, state, cancel),
            },
        )
    }

    /// The moves among which the chain chooses.
    #[inline(always)]
    fn shortlist(&self, game: &G, state: &State<G>, cancel: &Cancel) -> Moves {
        match (&self.name.method, &self.evaluator) {
            _ if state.moves().len() == 1 => state.moves(),
            (&Method::Expectimax { depth }, _) => QuickGuess(game).best_moves(state, depth, cancel),
            (&Method::Expert { depth }, Some(expert)) => expert.best_moves(state, depth, cancel),
            (_, Some(solver)) => solver.best_moves(state, 1, cancel),
            (_, None) => state.moves(),
        }
    }

    /// Fails if the player has solved or learnt other rules than those of `game`.
    pub(crate) fn check_suits(&self, game: &G) -> Result<()> {
        let made_for = self.evaluator.as_ref().map(|evaluator| evaluator.game().variant());
        match made_for.filter(|made_for| *made_for != game.variant().without_opening()) {
            Some(made_for) => Err(Error::invalid(
                format!("{} was made for {made_for}, not for {}", self.name, game.variant()),
                "make a player for this game",
            )),
            None => Ok(()),
        }
    }
}

impl<G: Game> Policy<G> for Player<G> {
    #[inline(always)]
    fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        self.choose_unless(&Cancel::default(), game, state, stream)
    }

    fn name(&self) -> String {
        self.name.spelling()
    }

    fn as_built_in(&self) -> Option<&Self> {
        Some(self)
    }
}

impl<G: Game> Predictable<G> for Player<G> {
    fn foresee(&self, game: &G, starts: impl Iterator<Item = State<G>>) -> Result<Foreseen<G>> {
        let Some(strategy) = self.name.as_strategy() else { return Ok(Foreseen::default()) };
        let at_once = strategy.function()?.games_at_once;
        Foreseen::asking(game, starts, self.random_share() > 0.0, |states| {
            states.chunks(at_once).map(|states| strategy.favourites(game, states.to_vec())).flatten_ok().collect()
        })
    }

    #[inline(always)]
    fn favourites(&self, game: &G, state: &State<G>, foreseen: &Foreseen<G>) -> Moves {
        if self.name.as_strategy().is_some() {
            return foreseen.favourites(state);
        }
        self.chain.narrow(game, state, self.shortlist(game, state, &Cancel::default()))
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
    for player in [first, second] {
        player.name.check_predictable()?;
        player.check_suits(game)?;
    }
    evaluate_pair(game, [first, second], context)
}
