//! What long work may use, where it reports, and how it is stopped.

mod cancel;
#[cfg(feature = "system")]
mod memory;
mod progress;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

pub use cancel::Cancel;
pub use progress::{Task, TaskId, Update};

use self::progress::{Listener, report};
use crate::error::{Error, Result};

#[cfg(feature = "cli")]
pub const MAX_THREADS: u64 = 1024;
#[cfg(feature = "cli")]
pub const USUAL_CACHE_LIMIT: &str = "2GB";
/// The memory that is assumed where the system does not tell.
const ASSUMED_MEMORY: u64 = 4_000_000_000;

/// What long work may use, where it reports, and how it is stopped. None of it changes a figure.
///
/// A new context uses every core and half of the memory, keeps no cache and reports nothing. Clones share one
/// cancellation, so a clone on another thread, or in the listener, can stop the work.
///
/// ```
/// use puluc::{Context, Error, Experiment, Update};
///
/// let context = Context::new().with_threads(2)?;
/// let stopper = context.clone();
/// let context = context.with_listener(move |update| {
///     if let Update::Progress { done: 100_000.., .. } = update {
///         stopper.cancel();
///     }
/// });
/// let endless = Experiment::from_toml("games = 1e12")?;
/// assert!(matches!(endless.run_with(&context), Err(Error::Interrupted)));
/// # Ok::<(), puluc::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Context {
    cancel: Arc<Cancel>,
    listener: Option<Arc<Listener>>,
    /// Without one, work runs on rayon's current pool.
    pool: Option<Arc<rayon::ThreadPool>>,
    memory: Option<u64>,
    cache: Option<CacheFolder>,
}

/// Where solved tables and trained experts are kept.
#[derive(Clone, Debug)]
pub struct CacheFolder {
    #[cfg_attr(not(feature = "system"), expect(dead_code))]
    pub path: PathBuf,
    /// In bytes.
    #[cfg_attr(not(feature = "system"), expect(dead_code))]
    pub limit: u64,
}

impl Context {
    /// The usual context.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on so many threads, or with 0 on one for each core.
    ///
    /// # Errors
    ///
    /// If the system will not start them.
    pub fn with_threads(self, threads: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Error::no_threads)?;
        Ok(Self { pool: Some(Arc::new(pool)), ..self })
    }

    /// Lets a solve use so many bytes. A variant that needs more is refused before work starts.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Keeps solved tables and trained experts in a folder, which the command can share. Above `limit` bytes, those
    /// that have gone longest unused are removed.
    #[cfg(feature = "system")]
    #[must_use]
    pub fn with_cache(self, folder: impl Into<PathBuf>, limit: u64) -> Self {
        Self { cache: Some(CacheFolder { path: folder.into(), limit }), ..self }
    }

    /// Without a folder, it takes the one that this system keeps for the user's caches.
    #[cfg(feature = "cli")]
    pub(crate) fn with_cache_or_usual(self, folder: Option<std::ffi::OsString>, limit: u64) -> Self {
        let usual = || Some(directories::ProjectDirs::from("", "", "puluc")?.cache_dir().to_owned());
        let path = folder.filter(|folder| !folder.is_empty()).map(PathBuf::from).or_else(usual);
        Self { cache: path.map(|path| CacheFolder { path, limit }), ..self }
    }

    /// Reports progress, notes and warnings to `listener`, which may be called from any thread.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(Update<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Makes all work under this context and its clones end soon with [`Error::Interrupted`], now and later.
    pub fn cancel(&self) {
        self.cancel.request();
    }

    #[cfg(feature = "system")]
    pub(crate) fn note(&self, text: &str) {
        report(self.listener.as_deref(), Update::Note(text));
    }

    pub(crate) fn warn(&self, text: &str) {
        report(self.listener.as_deref(), Update::Warning(text));
    }

    /// Begins a task of `total` steps, or with 0 one of unknown length.
    pub(crate) fn task(&self, label: impl Into<String>, total: u64) -> Task<'_> {
        Task::begin(self.listener.as_deref(), label.into(), total)
    }

    /// A context for a trial of some work: it reports nothing, caches nothing, and can be cancelled by itself.
    #[cfg(feature = "cli")]
    pub(crate) fn for_trial(&self) -> Self {
        Self { cancel: Arc::new(Cancel::within(&self.cancel)), listener: None, cache: None, ..self.clone() }
    }

    pub(crate) fn cancellation(&self) -> &Arc<Cancel> {
        &self.cancel
    }

    /// Whether this context, or a clone of it, has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_requested()
    }

    /// Fails if the work has been cancelled. Work that is cut short must be thrown away, never counted.
    pub(crate) fn check_cancelled(&self) -> Result<()> {
        self.cancel.check()
    }

    /// Does `work` with its parallel parts on this context's threads.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// What `work` makes of each item, on this context's threads. The items are begun in their order.
    pub(crate) fn map_on_threads<T: Sync, R: Send + Sync>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let made: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
        self.share_out(items.len(), &|place| work(&items[place]).map(|result| _ = made[place].set(result)))?;
        Ok(made.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    /// This has no type parameter, so that rayon's large code is compiled once.
    fn share_out(&self, count: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
        self.on_threads(|| {
            (0..count).par_bridge().try_for_each(|place| self.check_cancelled().and_then(|()| work(place)))
        })
    }

    /// Calls `work` on this thread, with a scope that hands jobs to this context's threads in order.
    pub(crate) fn in_scope<'s, T>(&self, work: impl FnOnce(&rayon::ScopeFifo<'s>) -> T) -> T {
        match &self.pool {
            Some(pool) => pool.in_place_scope_fifo(work),
            None => rayon::in_place_scope_fifo(work),
        }
    }

    /// If this thread is one of the context's, does a job that it has handed out itself. Returns whether it did.
    pub(crate) fn do_own_job(&self) -> bool {
        let result = match &self.pool {
            Some(pool) => pool.yield_local(),
            None => rayon::yield_local(),
        };
        result == Some(rayon::Yield::Executed)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.pool.as_ref().map_or_else(rayon::current_num_threads, |pool| pool.current_num_threads())
    }

    /// The bytes that a solve may use.
    pub(crate) fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(|| usable_memory().unwrap_or(ASSUMED_MEMORY) / 2)
    }

    #[cfg(feature = "system")]
    pub(crate) fn cache(&self) -> Option<&CacheFolder> {
        self.cache.as_ref()
    }
}

#[cfg(feature = "system")]
use memory::usable_memory;

#[cfg(not(feature = "system"))]
fn usable_memory() -> Option<u64> {
    None
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("cancelled", &self.is_cancelled())
            .field("memory", &self.memory)
            .field("cache", &self.cache)
            .finish_non_exhaustive()
    }
}
