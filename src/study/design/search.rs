//! The search, which spends its training and its games on the variants that may qualify.
//!
//! 1. *Sifting.* Where the players or the judge of drama are costly to make, every variant is first played without them.
//! 2. *Racing.* The variants that are left get the real players, and rounds of more and more games.
//! 3. *The final.* Those that have not clearly failed are measured on fresh games.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use super::sample::{Sample, Table};
use super::{Brief, Candidate, Criterion, Meets, Stage};
use crate::context::Context;
use crate::engine::{Engine, Runner};
use crate::error::Result;
use crate::experiment::Cell;
use crate::games::{Game, with_game_type};
use crate::policy::{Experts, Knowledge, Method, PolicyName};
use crate::stats::{Difference, Unit};

/// A few games come first, because games that never end are slow to play.
const TRIAL_GAMES: u64 = 100;
/// The rounds after those bring a variant's games to these parts of the final's.
const ROUNDS: [u64; 2] = [25, 5];
/// A variant is dropped only if it fails with its 95% intervals this many times as wide: at 4.5 standard errors.
const STRICTNESS: f64 = 2.3;
/// The allowance for the apprentices' error is at least this many times the largest that the search comes upon.
const SAFETY: f64 = 1.5;
/// So many variants reach the final even if all fail, to show the nearest.
const MIN_FINALISTS: usize = 3;

impl Brief {
    /// A candidate for each variant, the best first.
    pub fn search(&self, context: &Context) -> Result<Vec<Candidate>> {
        Runner { context, engine: Engine::Auto }.check(&self.space)?;
        let search = Search { brief: self, context, experts: Experts::default() };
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

struct Search<'a> {
    brief: &'a Brief,
    context: &'a Context,
    /// The fully trained ones so far.
    experts: Experts,
}

/// One variant on its way through the search.
struct Entrant {
    cell: Cell,
    sifted: Option<Candidate>,
    raced: Option<Candidate>,
}

impl<'a> Search<'a> {
    fn run<G: Game>(mut self) -> Result<Vec<Candidate>> {
        let cells = self.brief.space.cells().unique_by(|cell| cell.variant.clone());
        let mut entrants = cells.map(|cell| Entrant { cell, sifted: None, raced: None }).collect_vec();
        self.sift::<G>(&mut entrants)?;

        // What the race shows of the apprentices' errors may let more variants in.
        loop {
            let doubts = self.doubts_about_apprentices(&entrants);
            let is_admitted = |entrant: &&mut Entrant| {
                let fails = |sifted: &Candidate| sifted.unfinished == 0 && self.clearly_fails(sifted, &doubts);
                entrant.raced.is_none() && !entrant.sifted.as_ref().is_some_and(fails)
            };
            let admitted = entrants.iter_mut().filter(is_admitted).collect_vec();
            if admitted.is_empty() {
                return self.finish::<G>(entrants, &doubts);
            }
            self.race::<G>(admitted)?;
        }
    }

    fn sift<G: Game>(&self, entrants: &mut [Entrant]) -> Result<()> {
        let space = &self.brief.space;
        let needs_apprentices = self.brief.players().iter().any(|name| name.needs_expert() || name.needs_solution());
        let rule_sets = entrants.iter().map(|entrant| entrant.cell.variant.without_opening()).unique().collect_vec();
        let can_tell = self.brief.wishes.iter().any(|wish| !wish.criterion.is_of_drama());
        if !(needs_apprentices || space.extras.drama) || rule_sets.len() <= MIN_FINALISTS || !can_tell {
            return Ok(());
        }
        let mut apprentices = Experts::apprentices();
        if needs_apprentices {
            apprentices.add(rule_sets, self.context)?;
        }
        let mut table =
            Table { players: self.brief.players().map(stand_in), drama_judge: None, ..self.table::<G>(&apprentices) };
        let stage = if needs_apprentices { Stage::Apprentices } else { Stage::Search };
        let task = self.context.task("Sifting the variants", entrants.len() as u64);
        for entrant in entrants {
            // More games cost less than an expert, but help only if the figures as they stand would drop it.
            let will_stay = |candidate: &Candidate| widened(candidate, 0.0, &[]).meets(&self.brief.wishes) != Meets::No;
            entrant.sifted = self.play_rounds(&mut table, &entrant.cell, stage, will_stay)?;
            task.advance(1);
        }
        Ok(())
    }

    fn race<G: Game>(&mut self, entrants: Vec<&mut Entrant>) -> Result<()> {
        self.train(entrants.iter().map(|entrant| &entrant.cell))?;
        let mut table = self.table::<G>(&self.experts);
        let task = self.context.task("Racing the variants", entrants.len() as u64);
        for entrant in entrants {
            // More games are unlikely to drop one whose figures are all within the wishes.
            let will_stay = |candidate: &Candidate| self.brief.miss(candidate) <= 0.0;
            entrant.raced = self.play_rounds(&mut table, &entrant.cell, Stage::Search, will_stay)?;
            task.advance(1);
        }
        Ok(())
    }

    /// Plays more and more games of a variant, until it clearly fails or it `will_stay` in the search.
    fn play_rounds<G: Game>(
        &self,
        table: &mut Table<'_, G>,
        cell: &Cell,
        stage: Stage,
        will_stay: impl Fn(&Candidate) -> bool,
    ) -> Result<Option<Candidate>> {
        let mut sample = Sample::default();
        let mut latest = None;
        for (round, places) in self.rounds().into_iter().enumerate() {
            table.play(cell, places, &mut sample)?;
            let candidate = latest.insert(self.candidate(cell, stage, &sample));
            let is_settled = round > 0 && (self.clearly_fails(candidate, &[]) || will_stay(candidate));
            if is_settled || candidate.unfinished > 0 {
                break;
            }
        }
        Ok(latest)
    }

    fn finish<G: Game>(mut self, entrants: Vec<Entrant>, doubts: &[(Criterion, f64)]) -> Result<Vec<Candidate>> {
        let so_far = entrants.into_iter().filter_map(|entrant| entrant.raced.or(entrant.sifted));
        let (mut finalists, mut dropped): (Vec<_>, Vec<_>) =
            so_far.partition(|candidate| candidate.unfinished == 0 && !self.clearly_fails(candidate, doubts));
        dropped.sort_by(|a, b| {
            (a.unfinished > 0).cmp(&(b.unfinished > 0)).then(self.brief.miss(a).total_cmp(&self.brief.miss(b)))
        });
        let nearest = dropped.iter().take_while(|candidate| candidate.unfinished == 0).count();
        finalists.extend(dropped.drain(..nearest.min(MIN_FINALISTS.saturating_sub(finalists.len()))));

        self.train(finalists.iter().map(|candidate| &candidate.cell))?;
        let mut table = self.table::<G>(&self.experts);
        let task = self.context.task("Measuring the finalists", finalists.len() as u64);
        let mut candidates = Vec::new();
        // In the order of the sweep, the handicaps of one set of rules share its solved table.
        for Candidate { cell, .. } in finalists.iter().sorted_by_key(|candidate| candidate.cell.number) {
            let mut sample = Sample::default();
            table.play(cell, 0..self.brief.space.games, &mut sample)?;
            candidates.push(self.candidate(cell, Stage::Final, &sample));
            task.advance(1);
        }
        candidates.extend(dropped.iter().map(|candidate| widened(candidate, 1.0, doubts)));
        candidates.sort_by(|one, other| self.brief.by_merit(one, other));
        Ok(candidates)
    }

    /// The places of each round's games. They follow those of the final, which are the games of a run with this seed.
    fn rounds(&self) -> Vec<Range<u64>> {
        let games = self.brief.space.games;
        let totals = [0, TRIAL_GAMES].into_iter().chain(ROUNDS.map(|part| (games / part).max(2 * TRIAL_GAMES)));
        totals.dedup().tuple_windows().map(|(from, to)| games + from..games + to).collect()
    }

    /// Trains the experts that these cells need, side by side.
    fn train<'c>(&mut self, cells: impl Iterator<Item = &'c Cell>) -> Result<()> {
        if self.brief.space.needs_experts() {
            self.experts.add(cells.map(|cell| cell.variant.clone()), self.context)?;
        }
        Ok(())
    }

    fn table<G: Game>(&self, experts: &Experts) -> Table<'a, G> {
        Table {
            space: &self.brief.space,
            players: self.brief.players().map(PolicyName::clone),
            drama_judge: self.brief.space.drama_judge(),
            knowledge: Knowledge::with_experts(experts.clone(), self.context),
            context: self.context,
        }
    }

    fn candidate(&self, cell: &Cell, stage: Stage, sample: &Sample) -> Candidate {
        let pooled = &sample.pooled;
        let figure = |criterion: Criterion| Some((criterion, criterion.estimate(sample, self.brief.pace)?));
        let figures = self.brief.criteria().into_iter().filter_map(figure).collect();
        Candidate { cell: cell.clone(), stage, games: pooled.games(), unfinished: pooled.unfinished(), figures }
    }

    fn clearly_fails(&self, candidate: &Candidate, doubts: &[(Criterion, f64)]) -> bool {
        widened(candidate, STRICTNESS, doubts).meets(&self.brief.wishes) == Meets::No
    }

    /// For each figure, how many times its usual error of apprentices to allow. It is more than once if a variant that
    /// both have played shows the need.
    fn doubts_about_apprentices(&self, entrants: &[Entrant]) -> Vec<(Criterion, f64)> {
        let error_seen = |criterion: Criterion, entrant: &Entrant| {
            let sifted = entrant.sifted.as_ref().filter(|sifted| sifted.unfinished == 0)?.figure(criterion)?;
            let raced = entrant.raced.as_ref().filter(|raced| raced.unfinished == 0)?.figure(criterion)?;
            let [low, high] = Difference::between(sifted, raced).estimate.interval?;
            Some(low.max(-high) / criterion.error_of_apprentices(&entrant.cell.variant, sifted.value)?)
        };
        let doubt = |criterion| {
            let errors = entrants.iter().filter_map(|entrant| error_seen(criterion, entrant));
            (criterion, errors.map(|error| SAFETY * error).fold(1.0, f64::max))
        };
        self.brief.criteria().into_iter().map(doubt).collect()
    }
}

/// The candidate with its intervals so many times as wide, and allowing for the error of any apprentices.
fn widened(candidate: &Candidate, factor: f64, doubts: &[(Criterion, f64)]) -> Candidate {
    let mut widened = candidate.clone();
    for (criterion, figure) in &mut widened.figures {
        let doubt = doubts.iter().find(|(other, _)| other == criterion).map_or(1.0, |&(_, doubt)| doubt);
        let error = criterion
            .error_of_apprentices(&candidate.cell.variant, figure.value)
            .filter(|_| candidate.stage == Stage::Apprentices);
        *figure = figure.widened(factor, doubt * error.unwrap_or(0.0));
        if criterion.unit() == Unit::Percent {
            *figure = figure.within_0_and_1();
        }
    }
    widened
}

/// The policy that plays in place of another while there are only apprentices.
fn stand_in(name: &PolicyName) -> PolicyName {
    let mut stand_in = name.clone();
    if name.needs_solution() {
        stand_in.method = Method::Expert { depth: 1 };
    }
    stand_in
}
