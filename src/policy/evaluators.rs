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
use crate::solve::{Finishes, Solution, solve_with};
#[cfg(feature = "cli")]
use crate::solve::{Purpose, check_size};

/// Hands out solutions and experts, and makes each only when it is first wanted.
pub struct Evaluators<'a, G: Game> {
    context: &'a Context,
    experts: Experts,
    searchers: Searchers,
    pub last: Kept<G>,
}

/// What [`Evaluators`] have made last. The cells of a variant follow each other, so one of each is enough.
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
        Self { context, experts, searchers, last: Kept { solution: None, expert: None, finishes: None } }
    }

    pub fn solution(&mut self, game: &G) -> Result<Arc<Solution<G>>> {
        if let Some(last) = &self.last.solution
            && last.game().variant() == game.variant().without_opening()
        {
            return Ok(last.clone());
        }
        // The old table is freed before the new one takes its memory.
        self.last.solution = None;
        Ok(self.last.solution.insert(Arc::new(solve_with(game, self.context)?)).clone())
    }

    /// What makes best play hurry in a game that it has won, if these searchers do.
    pub fn finishes(&mut self, game: &G) -> Result<Option<Arc<Finishes>>> {
        if self.searchers == Searchers::First {
            return Ok(None);
        }
        let rules = game.variant().without_opening();
        if self.last.finishes.as_ref().is_none_or(|(last, _)| *last != rules) {
            let finishes = Finishes::of(&*self.solution(game)?, self.context)?;
            self.last.finishes = Some((rules, Arc::new(finishes)));
        }
        Ok(self.last.finishes.as_ref().map(|(_, finishes)| finishes.clone()))
    }

    pub fn expert(&mut self, game: &G) -> Result<Arc<Expert<G>>> {
        if let Some(last) = &self.last.expert
            && last.game().variant() == game.variant().without_opening()
        {
            return Ok(last.clone());
        }
        let expert = Arc::new(self.experts.get(game, self.context)?);
        Ok(self.last.expert.insert(expert).clone())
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
