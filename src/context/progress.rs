//! What long work tells its listener.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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

pub(super) type Listener = dyn Fn(Update<'_>) + Send + Sync;

pub(super) fn report(listener: Option<&Listener>, update: Update<'_>) {
    if let Some(listener) = listener {
        listener(update);
    }
}

/// A stretch of work that reports its progress. It ends when it is dropped.
pub struct Task<'a> {
    listener: Option<&'a Listener>,
    id: TaskId,
    label: String,
    done: AtomicU64,
    total: u64,
}

impl<'a> Task<'a> {
    pub(super) fn begin(listener: Option<&'a Listener>, label: String, total: u64) -> Self {
        static TASKS_BEGUN: AtomicU64 = AtomicU64::new(0);
        let task =
            Self { listener, id: TaskId(TASKS_BEGUN.fetch_add(1, Relaxed)), label, done: AtomicU64::new(0), total };
        task.report(0);
        task
    }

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
        report(self.listener, Update::Progress { task: self.id, label: &self.label, done, total: self.total });
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        report(self.listener, Update::Ended(self.id));
    }
}
