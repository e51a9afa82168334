//! The search, which spends its games on the variants that may qualify.
//!
//! 1. *Racing.* Each variant gets rounds of more and more games. Drama is costly to judge, so where it is wished for,
//!    a race without it comes first.
//! 2. *The final.* Those that have not clearly failed are measured on fresh games.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use super::sample::{Sample, Sampler};
use super::{Brief, Candidate, Criterion, Meets, Stage};
use crate::context::Context;
use crate::engine::{Engine, Runner};
use crate::error::Result;
use crate::experiment::Cell;
use crate::games::{Game, with_game_type};
use crate::order::Order;
use crate::policy::{Evaluators, Experts};
use crate::stats::Unit;

/// A few games come first, because games that never end are slow to play.
const TRIAL_GAMES: u64 = 100;
/// The rounds after those bring a variant's games to these parts of the final's.
const ROUNDS: [u64; 2] = [25, 5];
/// A variant is dropped only if it fails with its 95% intervals this many times as wide: at 4.5 standard errors.
const STRICTNESS: f64 = 2.3;
/// So many variants reach the final even if all fail, to show the nearest.
const MIN_FINALISTS: usize = 3;

impl Brief {
    /// A candidate for each variant, the best first.
    pub fn search(&self, context: &Context) -> Result<Vec<Candidate>> {
        Runner { context, engine: Engine::Auto }.check(&self.space)?;
        let mut experts = Experts::default();
        if self.players().iter().any(|player| player.needs_expert()) {
            experts.add(self.space.variants(), context)?;
        }
        let search = VariantSearch { brief: self, context, experts };
        with_game_type!(self.space.kind, |G| search.run::<G>())
    }

    fn by_merit(&self, one: &Candidate, other: &Candidate) -> Ordering {
        let class = |candidate: &Candidate| (candidate.meets(&self.wishes), candidate.unfinished > 0, candidate.stage);
        class(one).cmp(&class(other)).then_with(|| self.miss(one).total_cmp(&self.miss(other)))
    }

    /// By how much a candidate misses the wish that it is furthest from meeting.
    fn miss(&self, candidate: &Candidate) -> f64 {
        let misses = self.wishes.iter().filter_map(|wish| Some(wish.miss(candidate.figure(wish.criterion)?.value)));
        misses.max_by(f64::total_cmp).unwrap_or(f64::INFINITY)
    }
}

struct VariantSearch<'a> {
    brief: &'a Brief,
    context: &'a Context,
    experts: Experts,
}

impl<'a> VariantSearch<'a> {
    fn run<G: Game>(mut self) -> Result<Vec<Candidate>> {
        let mut cells = self.brief.space.cells().unique_by(|cell| cell.variant.clone()).collect_vec();
        let mut dropped = Vec::new();
        if self.brief.space.extras.drama && self.brief.wishes.iter().any(|wish| !wish.criterion.is_of_drama()) {
            let without_drama = Sampler { drama_judge: None, ..self.sampler::<G>() };
            let kept: Vec<Candidate>;
            (kept, dropped) = self.race(without_drama, &cells)?.into_iter().partition(|each| self.may_qualify(each));
            cells = kept.into_iter().map(|candidate| candidate.cell).collect();
        }
        self.add_experts(&cells)?;
        let raced = self.race(self.sampler::<G>(), &cells)?;
        self.finish::<G>(raced.into_iter().chain(dropped))
    }

    fn race<G: Game>(&self, mut sampler: Sampler<'_, G>, cells: &[Cell]) -> Result<Vec<Candidate>> {
        let task = self.context.task("Racing the variants", cells.len() as u64);
        cells.iter().map(|cell| self.play_rounds(&mut sampler, cell).inspect(|_| task.advance(1))).collect()
    }

    /// Plays more and more games of a variant, until it clearly fails or is likely to stay in the search.
    fn play_rounds<G: Game>(&self, sampler: &mut Sampler<'_, G>, cell: &Cell) -> Result<Candidate> {
        let mut sample = Sample::default();
        for (round, places) in self.rounds().into_iter().enumerate() {
            sampler.play(cell, places, &mut sample)?;
            let candidate = self.candidate(cell, Stage::Search, &sample);
            // More games are unlikely to drop one whose figures are all within the wishes.
            let is_settled = round > 0 && (!self.may_qualify(&candidate) || self.brief.miss(&candidate) <= 0.0);
            if is_settled || candidate.unfinished > 0 {
                break;
            }
        }
        Ok(self.candidate(cell, Stage::Search, &sample))
    }

    fn finish<G: Game>(mut self, raced: impl Iterator<Item = Candidate>) -> Result<Vec<Candidate>> {
        let (mut finalists, dropped): (Vec<_>, Vec<_>) = raced.partition(|candidate| self.may_qualify(candidate));
        let mut dropped = dropped.ordered_by(|one, other| self.brief.by_merit(one, other));
        let nearest = dropped.iter().take_while(|candidate| candidate.unfinished == 0).count();
        finalists.extend(dropped.drain(..nearest.min(MIN_FINALISTS.saturating_sub(finalists.len()))));

        self.add_experts(finalists.iter().map(|candidate| &candidate.cell))?;
        let mut sampler = self.sampler::<G>();
        let task = self.context.task("Measuring the finalists", finalists.len() as u64);
        let mut candidates = Vec::new();
        // In the order of the sweep, the handicaps of one set of rules share its solved table.
        for Candidate { cell, .. } in finalists.iter().in_order_of(|candidate| candidate.cell.number) {
            let mut sample = Sample::default();
            sampler.play(cell, 0..self.brief.space.games, &mut sample)?;
            candidates.push(self.candidate(cell, Stage::Final, &sample));
            task.advance(1);
        }
        Ok(candidates.into_iter().chain(dropped).ordered_by(|one, other| self.brief.by_merit(one, other)))
    }

    /// The places of each round's games. They follow those of the final, which are the games of a run with this seed.
    fn rounds(&self) -> Vec<Range<u64>> {
        let games = self.brief.space.games;
        let totals = [0, TRIAL_GAMES].into_iter().chain(ROUNDS.map(|part| (games / part).max(2 * TRIAL_GAMES)));
        totals.dedup().tuple_windows().map(|(from, to)| games + from..games + to).collect()
    }

    /// Adds the experts that judge the drama of these cells, if any do. Those that need it are trained side by side.
    fn add_experts<'c>(&mut self, cells: impl IntoIterator<Item = &'c Cell>) -> Result<()> {
        if self.brief.space.needs_experts() {
            self.experts.add(cells.into_iter().map(|cell| cell.variant.clone()), self.context)?;
        }
        Ok(())
    }

    fn sampler<G: Game>(&self) -> Sampler<'a, G> {
        let evaluators = Evaluators::with_experts(self.experts.clone(), self.context);
        Sampler { brief: self.brief, drama_judge: self.brief.space.drama_judge(), evaluators, context: self.context }
    }

    fn candidate(&self, cell: &Cell, stage: Stage, sample: &Sample) -> Candidate {
        let pooled = &sample.pooled;
        let figure = |criterion: Criterion| Some((criterion, criterion.estimate(sample, self.brief.pace)?));
        let figures = self.brief.criteria().into_iter().filter_map(figure).collect();
        Candidate { cell: cell.clone(), stage, games: pooled.games(), unfinished: pooled.unfinished(), figures }
    }

    /// Whether its games end, and it fails no wish with its intervals widened for the many looks that a search takes.
    fn may_qualify(&self, candidate: &Candidate) -> bool {
        let mut widened = candidate.clone();
        for (criterion, figure) in &mut widened.figures {
            *figure = figure.widened(STRICTNESS);
            if criterion.unit() == Unit::Percent {
                *figure = figure.within_0_and_1();
            }
        }
        widened.meets(&self.brief.wishes) != Meets::No
    }
}
