//! One run from start to end: play, save, analyse, draw.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Plan;
use super::folder::{Addition, Contents, Folder, Journal, Opened, add_up_shards, identity};
use super::output::folder_in_results;
use crate::chart::Look;
use crate::context::Context;
use crate::engine::{Engine, Next, Played, Receiver, Runner, Shard, Tally, add_exact_figures};
use crate::error::{Error, Result};
use crate::experiment::warnings;
use crate::files;
use crate::policy::{EvaluatorKind, Experts};
use crate::report;
use crate::study::Results;
use crate::text::counted;

/// A run that is over sooner than this needs no advice on how to speed it up.
const SLOW: Duration = Duration::from_secs(1);

/// Where a run goes and how it is played. Only other experts change a figure.
pub struct Job<'a> {
    pub out: PathBuf,
    pub force: bool,
    /// How the charts and the report look, if they are wanted.
    pub look: Option<&'a Look>,
    pub engine: Engine,
    /// A new run takes these before any others.
    pub experts: Experts,
    pub context: &'a Context,
}

/// What becomes of the look of a run that the folder already holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldLook {
    Keep,
    /// The job's look takes its place.
    Replace,
}

impl Job<'_> {
    fn runner(&self) -> Runner<'_> {
        Runner { context: self.context, engine: self.engine }
    }

    /// The runs in the folder, or none if `force` replaces them. It fails if the run may not be written there.
    fn contents_to_keep(&self, plan: Plan<'_>) -> Result<Contents> {
        let contents = Contents::admitting(&self.out, plan, self.force)?;
        Ok(if self.force { Contents::default() } else { contents })
    }

    /// Fails, before anything is written, if the run cannot be carried out. Returns what it would go on from.
    pub fn check(&self, plan: Plan<'_>) -> Result<Played> {
        let experiment = plan.experiment;
        let other_way = if experiment.drama_judge() == Some(EvaluatorKind::Solver) {
            "without `drama` and optimal, nothing is solved"
        } else {
            "the other policies play any size"
        };
        self.runner().check(experiment).map_err(|error| error.or_else_try(other_way))?;
        let contents = self.contents_to_keep(plan)?;
        contents.check_holds_no_strategy(&self.out, experiment)?;
        if !contents.holds_any_run() {
            warnings::check_names(experiment)?;
        }
        let played = contents.preview(&self.out, plan);
        if played.tallies.iter().any(|tally| tally.games() < played.goal()) {
            plan.check_room(&self.out)?;
        }
        Ok(played)
    }

    /// Plays what the folder lacks of the run, and writes the results.
    pub fn run(&self, plan: Plan<'_>, old_look: OldLook) -> Result<Results> {
        // Nothing shows whether a strategy's saved games were played by the same function, so none is built on.
        let starts_afresh = self.force || plan.experiment.strategies().next().is_some();
        let Opened { mut folder, mut played, is_finished } =
            Folder::open(&self.out, plan, starts_afresh, self.context)?;
        let kept_look = folder.look_of(plan).filter(|_| old_look == OldLook::Keep);
        let look = self.look.map(|look| kept_look.as_ref().unwrap_or(look));
        // A shard has no charts: its merge draws them.
        let look = look.filter(|_| plan.shard == Shard::WHOLE);
        if is_finished {
            self.context.note("The folder holds this run already, so nothing is played.");
            return self.refresh(&mut folder, played, look, old_look);
        }
        played.experts = self.experts.clone();
        folder.provide_experts(&mut played, self.force)?;
        let mut journal = Journal::new(&self.out, &played)?;
        let outcome = self.play(&mut played, &mut journal);
        // After a failed write the games on disk may lag behind the tallies, which must then not be saved.
        if !matches!(outcome, Err(Error::Io { .. })) {
            journal.save(&played)?;
        }
        outcome?;
        drop(journal);
        self.publish(&mut folder, played, look, &[])
    }

    /// Joins finished shards into the run that one machine would have played.
    pub fn merge(&self, folders: &[PathBuf]) -> Result<Results> {
        if let Some(folder) = folders.iter().find(|folder| files::is_same(folder, &self.out)) {
            let cause = format!("{} is both a shard and the --out folder", folder.display());
            return Err(Error::invalid(cause, "choose another --out"));
        }
        let mut played = add_up_shards(folders, self.context)?;
        let plan = Plan { experiment: &played.experiment, shard: Shard::WHOLE };
        plan.check_room(&self.out)?;
        self.contents_to_keep(plan)?.check_keeps_extras(&self.out, plan)?;
        let Opened { mut folder, played: stored, is_finished } =
            Folder::open(&self.out, plan, self.force, self.context)?;
        if is_finished {
            return self.refresh(&mut folder, stored, self.look, OldLook::Replace);
        }
        played.experiment = stored.experiment;
        played.exact = stored.exact;
        add_exact_figures(&mut played, self.context, |_, _| Ok(()))?;
        self.publish(&mut folder, played, self.look, folders)
    }

    fn play(&self, played: &mut Played, journal: &mut Journal) -> Result<()> {
        let saved: u64 = played.tallies.iter().map(Tally::games).sum();
        if saved > 0 {
            self.context.note(&format!("Going on from the {} saved in the folder.", counted(saved, "game")));
        }
        let remainder = played.remainder();
        let mut saver = Saver { played, journal, context: self.context, started: Instant::now(), has_warned: false };
        self.runner().play(remainder, &mut saver)?;
        if played.experiment.extras.exact {
            journal.save(played)?;
        }
        add_exact_figures(played, self.context, |played, index| {
            journal.amend(index);
            journal.save_if_due(played)
        })
    }

    /// Writes every file of a run that has just been played, in place of whatever the folder held.
    fn publish(
        &self,
        folder: &mut Folder<'_>,
        played: Played,
        look: Option<&Look>,
        shards: &[PathBuf],
    ) -> Result<Results> {
        let _task = self.context.task("Writing the results", 0);
        folder.stage_records(&played, shards)?;
        let results = Results::of(played);
        folder.stage_tables(&results, |_| true)?;
        if let Some(look) = look {
            folder.stage_documents(&report::of_run(&results, look, self.context)?)?;
        }
        folder.publish_run(&results, look)?;
        Ok(results)
    }

    /// Gives a finished run the files that it lacks, and new charts if they are to look different.
    fn refresh(
        &self,
        folder: &mut Folder<'_>,
        mut played: Played,
        look: Option<&Look>,
        old_look: OldLook,
    ) -> Result<Results> {
        folder.restore_experts(&mut played)?;
        let _task = self.context.task("Writing the results", 0);
        let results = Results::of(played);
        folder.stage_tables(&results, |file| !folder.has(file))?;
        let mut addition = Addition::Restored;
        let keeps_pictures = old_look == OldLook::Keep && folder.was_drawn();
        match look {
            Some(look) if !keeps_pictures && !folder.has_look(look) => {
                if folder.was_drawn() {
                    self.context.note(
                        "Drawing the charts and the report again, with the title, theme and size of this command.",
                    );
                }
                folder.stage_documents(&report::of_run(&results, look, self.context)?)?;
                addition = Addition::Drawn(look);
            }
            Some(look) if folder.lacks_pictures() => {
                let mut documents = report::of_run(&results, look, self.context)?;
                documents.retain(|document| !folder.has(&document.path));
                folder.stage_documents(&documents)?;
            }
            _ => {}
        }
        folder.publish_addition(addition)?;
        folder.warn_of_changed_files(look.is_some());
        Ok(results)
    }
}

/// Adds batches to a run as they come, and saves it now and then.
struct Saver<'a> {
    played: &'a mut Played,
    journal: &'a mut Journal,
    context: &'a Context,
    started: Instant,
    /// Of games that reach the limit of turns.
    has_warned: bool,
}

impl Receiver for Saver<'_> {
    fn receive(&mut self, index: usize, tally: Tally) -> Result<Next> {
        self.journal.add(self.played, index, tally)?;
        Ok(Next::GoOn)
    }

    fn tick(&mut self, unfinished: u64) -> Result<()> {
        if unfinished > 0 && !self.has_warned && self.started.elapsed() > SLOW {
            self.has_warned = true;
            let limit = self.played.experiment.limit_on_games();
            self.context
                .warn(&format!("games are reaching the limit of {limit}; if the run is slow, try a lower `max_turns`"));
        }
        self.journal.save_if_due(self.played)
    }

    fn before_pause(&mut self) -> Result<()> {
        self.journal.save(self.played)
    }
}

/// The folder that a run gets unless the user names one: `results/run-track-rule-3fa9c2`.
pub fn usual_folder(Plan { experiment, shard }: Plan<'_>) -> PathBuf {
    let swept: String = experiment.swept().into_iter().map(|axis| format!("-{}", experiment.name(axis))).collect();
    folder_in_results(&format!("run{swept}"), identity(experiment, shard))
}
