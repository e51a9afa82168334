//! What takes long to find out about a variant: its solution and its expert.

use std::sync::Arc;

use super::expert::{Expert, Experts};
use super::{Forecaster, JudgedBy};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::Game;
use crate::solve::{Purpose, Solution, Solutions, check_size};

/// Hands out solutions and experts, and makes each only when it is first wanted.
pub struct Knowledge<'a, G: Game> {
    context: &'a Context,
    solutions: Solutions<'a, G>,
    experts: Experts,
    /// The cells of a variant follow each other, so only one expert is kept ready to play.
    last_expert: Option<Arc<Expert<G>>>,
}

impl<'a, G: Game> Knowledge<'a, G> {
    pub fn new(context: &'a Context) -> Self {
        Self::with_experts(Experts::default(), context)
    }

    /// These experts come before any in the cache.
    pub fn with_experts(experts: Experts, context: &'a Context) -> Self {
        Self { context, solutions: Solutions::new(context), experts, last_expert: None }
    }

    pub fn solution(&mut self, game: &G) -> Result<Arc<Solution<G>>> {
        self.solutions.get(game)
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

    pub fn forecaster(&mut self, game: &G, judged_by: JudgedBy) -> Result<Forecaster<G>> {
        Ok(match judged_by {
            JudgedBy::Solver => Forecaster::Solver(self.solution(game)?),
            JudgedBy::Expert => Forecaster::Expert(self.expert(game)?),
        })
    }

    /// The solver if the variant is not too large to solve, and otherwise the expert.
    pub fn best_forecaster(&mut self, game: &G) -> Result<Forecaster<G>> {
        match self.forecaster(game, JudgedBy::Solver) {
            Err(Error::TooLarge { .. }) => self.forecaster(game, JudgedBy::Expert),
            solver => solver,
        }
    }

    /// The solver if the variant is quick to solve or in the cache, and otherwise the expert.
    pub fn best_quick_forecaster(&mut self, game: &G) -> Result<Forecaster<G>> {
        if check_size(game, Purpose::BestPlayIfQuick, self.context).is_ok() {
            return self.best_forecaster(game);
        }
        self.forecaster(game, JudgedBy::Expert)
    }
}
