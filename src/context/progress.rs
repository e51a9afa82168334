//! What long work tells its listener.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Context;

/// One report from work under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Update<'a> {
    /// A task has begun or come further. One task may run within another.
    #[non_exhaustive]
    Progress {
        /// Which task it is.
        task: TaskId,
        /// What it does, such as "Playing".
        label: &'a str,
        /// How far it has come. For "Playing" the unit is a game.
        done: u64,
        /// Where it ends, or 0 if that is not known.
        total: u64,
    },
    /// A task is over, whether or not it came to its end.
    Ended(TaskId),
    /// Something that may be of interest.
    Note(&'a str),
    /// Something that bears on the results or needs attention.
    Warning(&'a str),
}

/// Tells a task from the others that one listener hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskId(u64);

pub(super) struct Listener {
    hear: Box<dyn Fn(Update<'_>) + Send + Sync>,
    tasks_begun: AtomicU64,
}

impl Listener {
    pub(super) fn new(hear: impl Fn(Update<'_>) + Send + Sync + 'static) -> Self {
        Self { hear: Box::new(hear), tasks_begun: AtomicU64::new(0) }
    }
}

impl Context {
    fn report(&self, update: Update<'_>) {
        if let Some(listener) = &self.listener {
            (listener.hear)(update);
        }
    }

    pub(crate) fn note(&self, text: &str) {
        self.report(Update::Note(text));
    }

    pub(crate) fn warn(&self, text: &str) {
        self.report(Update::Warning(text));
    }

    /// Begins a task of `total` steps, or with 0 one of unknown length.
    pub(crate) fn task(&self, label: impl Into<String>, total: u64) -> Task<'_> {
        let id = TaskId(self.listener.as_ref().map_or(0, |listener| listener.tasks_begun.fetch_add(1, Relaxed)));
        let task = Task { context: self, id, label: label.into(), done: AtomicU64::new(0), total };
        task.report(0);
        task
    }
}

/// A stretch of work that reports its progress. It ends when it is dropped.
pub struct Task<'a> {
    context: &'a Context,
    id: TaskId,
    label: String,
    done: AtomicU64,
    total: u64,
}

impl Task<'_> {
    pub fn advance(&self, steps: u64) {
        if steps > 0 {
            self.report(self.done.fetch_add(steps, Relaxed) + steps);
        }
    }

    pub fn set_done(&self, done: u64) {
        if self.done.swap(done, Relaxed) != done {
            self.report(done);
        }
    }

    fn report(&self, done: u64) {
        self.context.report(Update::Progress { task: self.id, label: &self.label, done, total: self.total });
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.context.report(Update::Ended(self.id));
    }
}
