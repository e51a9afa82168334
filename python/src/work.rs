//! Long work, done with the interpreter released.
//!
//! The work has threads of its own. Whatever they need of Python, they send to the calling thread: so a strategy is
//! never called twice at once, its exceptions and Ctrl-C arise where the user made the call, and a debugger finds them.

use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use puluc::scripting::{self, Candidates, Function, for_python};
use puluc::{Context, Error, TaskId, Update};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::moves::Moves;

/// How often progress is shown, and Ctrl-C is looked for.
const TICK: Duration = Duration::from_millis(100);

/// The package's `Monitor`: what the work may use, and whom it tells of its progress.
#[derive(FromPyObject)]
pub struct Monitor<'py> {
    threads: Option<String>,
    memory: Option<String>,
    show: Bound<'py, PyAny>,
    note: Bound<'py, PyAny>,
    warn: Bound<'py, PyAny>,
}

enum Errand {
    Rate { function: Arc<Py<PyAny>>, moves: Arc<dyn Candidates>, reply: mpsc::Sender<Vec<f64>> },
    Note(String),
    Warning(String),
    Done,
}

/// A task under way: its label, how far it has come and where it ends.
type Progress = (String, u64, u64);

pub struct Work {
    sender: mpsc::Sender<Errand>,
    errands: mpsc::Receiver<Errand>,
}

/// Tells the calling thread that the work is over, even if it ends in a panic.
struct Farewell(mpsc::Sender<Errand>);

impl Drop for Farewell {
    fn drop(&mut self) {
        _ = self.0.send(Errand::Done);
    }
}

impl Work {
    pub fn new() -> Self {
        let (sender, errands) = mpsc::channel();
        Self { sender, errands }
    }

    /// A strategy that this work may use. `function` takes [`Moves`], and returns the bytes of its numbers.
    pub fn strategy(&self, function: Py<PyAny>, games_at_once: usize) -> Function {
        let (sender, function) = (self.sender.clone(), Arc::new(function));
        let rate = move |moves| {
            let (reply, answer) = mpsc::channel();
            _ = sender.send(Errand::Rate { function: function.clone(), moves, reply });
            answer.recv().map_err(|_| Error::Interrupted)
        };
        Function { rate: Arc::new(rate), games_at_once }
    }

    /// Does `job`. The first exception in Python cancels it, and is raised once it has stopped.
    pub fn finish<T: Send>(
        self,
        monitor: &Monitor<'_>,
        job: impl FnOnce(&Context) -> puluc::Result<T> + Send,
    ) -> PyResult<T> {
        let py = monitor.show.py();
        let tasks = Arc::new(Mutex::new(Vec::new()));
        let context = scripting::context(monitor.threads.as_deref(), monitor.memory.as_deref()).map_err(exception)?;
        let context = &context.with_listener(listener(self.sender.clone(), tasks.clone()));
        let farewell = Farewell(self.sender);
        let errands = Mutex::new(self.errands);
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let _farewell = farewell;
                job(context)
            });
            let served = serve(monitor, &errands, &tasks);
            if served.is_err() {
                context.cancel();
            }
            // This also drops every errand that is still waiting, and so frees the threads that sent them.
            drop(errands);
            let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
            served.and(result.map_err(exception))
        })
    }
}

/// Runs the errands until the work is over.
fn serve(
    monitor: &Monitor<'_>,
    errands: &Mutex<mpsc::Receiver<Errand>>,
    tasks: &Mutex<Vec<(TaskId, Progress)>>,
) -> PyResult<()> {
    let py = monitor.show.py();
    let mut last_shown = Instant::now();
    loop {
        match py.detach(|| errands.lock().expect("only this thread takes it").recv_timeout(TICK)) {
            Ok(Errand::Done) => return Ok(()),
            Ok(Errand::Note(text)) => _ = monitor.note.call1((text,))?,
            Ok(Errand::Warning(text)) => _ = monitor.warn.call1((text,))?,
            Ok(Errand::Rate { function, moves, reply }) => {
                let returned = function.bind(py).call1((Moves(moves),))?;
                let (numbers, _) = returned.extract::<&[u8]>()?.as_chunks();
                _ = reply.send(numbers.iter().copied().map(f64::from_ne_bytes).collect());
            }
            Err(_) => {}
        }
        py.check_signals()?;
        if last_shown.elapsed() >= TICK {
            last_shown = Instant::now();
            let innermost = tasks.lock().expect("no listener panics").last().map(|(_, progress)| progress.clone());
            monitor.show.call1((innermost,))?;
        }
    }
}

fn listener(
    sender: mpsc::Sender<Errand>,
    tasks: Arc<Mutex<Vec<(TaskId, Progress)>>>,
) -> impl Fn(Update<'_>) + Send + Sync {
    move |update| {
        let mut tasks = tasks.lock().expect("no listener panics");
        match update {
            Update::Note(text) => _ = sender.send(Errand::Note(for_python(text))),
            Update::Warning(text) => _ = sender.send(Errand::Warning(for_python(text))),
            Update::Progress { task, label, done, total, .. } => match tasks.iter_mut().find(|(id, _)| *id == task) {
                Some((_, progress)) => progress.1 = done,
                None => tasks.push((task, (label.to_owned(), done, total))),
            },
            Update::Ended(task) => tasks.retain(|(id, _)| *id != task),
            _ => {}
        }
    }
}
