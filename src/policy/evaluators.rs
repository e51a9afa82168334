//! Making a variant's evaluators, which may take a solve or a training.

use std::sync::Arc;

use super::best_play::BestPlay;
use super::expert::{Expert, Experts};
use super::{Evaluator, EvaluatorKind, Searchers, SharedEvaluator};
use crate::context::Context;
#[cfg(feature = "cli")]
use crate::error::Error;
use crate::error::Result;
use crate::games::{Game, Variant};
use crate::solve::{Finishes, Solution, Solutions};
#[cfg(feature = "cli")]
use crate::solve::{Purpose, check_size};

/// Hands out solutions and experts, and makes each only when it is first wanted.
pub struct Evaluators<'a, G: Game> {
    context: &'a Context,
    solutions: Solutions<'a, G>,
    experts: Experts,
    /// The cells of a variant follow each other, so only one expert is kept ready to play.
    last_expert: Option<Arc<Expert<G>>>,
    last_finishes: Option<(Variant, Arc<Finishes>)>,
    searchers: Searchers,
}

/// What [`Evaluators`] have made, for use under another context.
#[cfg(feature = "cli")]
#[derive(Clone, Default)]
pub struct Kept<G: Game> {
    solution: Option<Arc<Solution<G>>>,
    expert: Option<Arc<Expert<G>>>,
    finishes: Option<(Variant, Arc<Finishes>)>,
}

impl<'a, G: Game> Evaluators<'a, G> {
    pub fn new(context: &'a Context) -> Self {
        Self::with_experts(Experts::default(), context)
    }

    /// These experts come before any in the cache.
    pub fn with_experts(experts: Experts, context: &'a Context) -> Self {
        Self::of_run(experts, Searchers::default(), context)
    }

    /// That of a run, which keeps the experts and the searchers that it began with.
    pub fn of_run(experts: Experts, searchers: Searchers, context: &'a Context) -> Self {
        Self { context, solutions: Solutions::new(context), experts, last_expert: None, last_finishes: None, searchers }
    }

    /// Goes on from what earlier ones have made.
    #[cfg(feature = "cli")]
    pub fn keeping(Kept { solution, expert, finishes }: Kept<G>, context: &'a Context) -> Self {
        let solutions = Solutions { context, last: solution };
        Self { solutions, last_expert: expert, last_finishes: finishes, ..Self::new(context) }
    }

    #[cfg(feature = "cli")]
    pub fn into_kept(self) -> Kept<G> {
        Kept { solution: self.solutions.last, expert: self.last_expert, finishes: self.last_finishes }
    }

    pub fn solution(&mut self, game: &G) -> Result<Arc<Solution<G>>> {
        self.solutions.get(game)
    }

    /// What makes best play hurry in a game that it has won, if these searchers do.
    pub fn finishes(&mut self, game: &G) -> Result<Option<Arc<Finishes>>> {
        if self.searchers == Searchers::First {
            return Ok(None);
        }
        let rules = game.variant().without_opening();
        if self.last_finishes.as_ref().is_none_or(|(last, _)| *last != rules) {
            let finishes = Finishes::of(&*self.solution(game)?, self.context)?;
            self.last_finishes = Some((rules, Arc::new(finishes)));
        }
        Ok(self.last_finishes.as_ref().map(|(_, finishes)| finishes.clone()))
    }

    pub fn expert(&mut self, game: &G) -> Result<Arc<Expert<G>>> {
        if let Some(last) = &self.last_expert
            && last.game().variant() == game.variant().without_opening()
        {
            return Ok(last.clone());
        }
        let expert = Arc::new(self.experts.get(game, self.context)?);
        Ok(self.last_expert.insert(expert).clone())
    }

    pub fn get(&mut self, game: &G, kind: EvaluatorKind) -> Result<SharedEvaluator<G>> {
        Ok(match kind {
            EvaluatorKind::Solver => Arc::new(BestPlay { solution: self.solution(game)?, finishes: None }),
            EvaluatorKind::Expert => self.expert(game)?,
        })
    }

    /// The solver if the variant is not too large to solve, and otherwise the expert.
    #[cfg(feature = "cli")]
    pub fn best(&mut self, game: &G) -> Result<SharedEvaluator<G>> {
        match self.get(game, EvaluatorKind::Solver) {
            Err(Error::TooLarge { .. }) => self.get(game, EvaluatorKind::Expert),
            solver => solver,
        }
    }

    /// The solver if the variant is quick to solve or in the cache, and otherwise the expert.
    #[cfg(feature = "cli")]
    pub fn best_if_quick(&mut self, game: &G) -> Result<SharedEvaluator<G>> {
        if check_size(game, Purpose::BestPlayIfQuick, self.context).is_ok() {
            return self.best(game);
        }
        self.get(game, EvaluatorKind::Expert)
    }
}
