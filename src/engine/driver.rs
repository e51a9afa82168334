//! The one place where games are spread over threads.
//!
//! The calling thread cuts the work into batches, hands them to the pool in order, and passes their tallies on in
//! the same order. So what has been received of a cell is always its first so many games, and the number in its
//! tally is all that resuming needs to know.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::recorder::LiveCounts;
use super::{Contest, Numbers, Shard, Tally};
use crate::context::{Cancel, Context, Task};
use crate::error::Result;
use crate::games::Game;

/// How many batches for each thread may be handed out and not yet received. Finished ones hold their tallies while
/// they wait, and those are large when every game is kept.
const BATCHES_AHEAD: u64 = 64;
const BATCHES_AHEAD_PER_GAME: u64 = 3;
/// Small jobs are cut into at least this many batches for each thread, unless that makes them tiny.
const MIN_BATCHES_A_THREAD: u64 = 4;
/// The longest that the calling thread waits before it looks for a cancellation and reports progress.
const PATIENCE: Duration = Duration::from_millis(100);

/// Some games of one contest.
pub struct Assignment<'a, G: Game> {
    /// What the receiver knows them by, such as the place of their cell.
    pub index: usize,
    pub contest: Contest<'a, G>,
    pub numbers: Numbers,
}

impl<'a, G: Game> Assignment<'a, G> {
    /// The games at these places, counted from 0.
    pub fn new(contest: Contest<'a, G>, places: Range<u64>) -> Self {
        Self { index: 0, contest, numbers: Numbers { shard: Shard::WHOLE, places } }
    }
}

/// Whether a receiver wants more batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    GoOn,
    Stop,
}

/// Takes the tallies of batches, in order and on the calling thread.
pub trait Receiver {
    fn receive(&mut self, index: usize, tally: Tally) -> Result<Next>;

    /// Called several times a second, whether or not a batch has come. It is told how many games have reached the
    /// limit of turns so far.
    fn tick(&mut self, _unfinished: u64) -> Result<()> {
        Ok(())
    }

    /// Called when every batch so far has been received, and no tick will come for a long while.
    fn before_pause(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Adds each batch to the tally at its index.
impl Receiver for Vec<Tally> {
    fn receive(&mut self, index: usize, tally: Tally) -> Result<Next> {
        self[index] += &tally;
        Ok(Next::GoOn)
    }
}

/// Plays assignments on a context's threads, under one line of progress.
pub struct Driver<'a> {
    context: &'a Context,
    total_games: u64,
    task: Option<Task<'a>>,
    live: LiveCounts,
}

impl<'a> Driver<'a> {
    /// A driver for about so many games in all, which reports no progress.
    pub fn new(context: &'a Context, total_games: u64) -> Self {
        Self { context, total_games, task: None, live: LiveCounts::default() }
    }

    /// Reports the games played, as a task.
    pub fn reporting(self, label: impl Into<String>) -> Self {
        Self { task: Some(self.context.task(label, self.total_games)), ..self }
    }

    /// The tally of one assignment.
    pub fn tally<G: Game>(&self, assignment: Assignment<'_, G>) -> Result<Tally> {
        Ok(self.tallies(vec![assignment])?.remove(0))
    }

    /// The tally of each assignment.
    pub fn tallies<G: Game>(&self, assignments: Vec<Assignment<'_, G>>) -> Result<Vec<Tally>> {
        let mut tallies = vec![Tally::default(); assignments.len()];
        let numbered = assignments.into_iter().enumerate().map(|(index, each)| Ok(Assignment { index, ..each }));
        self.play(numbered, &mut tallies)?;
        Ok(tallies)
    }

    /// Plays until every game is received, the receiver has had enough, or something fails. A panic on another
    /// thread goes on from here.
    pub fn play<'c, G: Game>(
        &self,
        assignments: impl Iterator<Item = Result<Assignment<'c, G>>>,
        receiver: &mut dyn Receiver,
    ) -> Result<Next> {
        let threads = self.context.thread_count() as u64;
        let fair_share = self.total_games.div_ceil(MIN_BATCHES_A_THREAD * threads);
        let cancel = &Cancel::within(self.context.cancellation());
        let live = &self.live;
        let (sender, arrivals) = mpsc::channel();
        self.context.in_scope(|scope| {
            let mut queue = Queue { driver: self, cancel, arrivals, early: BTreeMap::new(), sent: 0, received: 0 };
            for assignment in assignments {
                let Assignment { index, contest, numbers } = assignment?;
                let ahead = threads * if contest.extras.per_game { BATCHES_AHEAD_PER_GAME } else { BATCHES_AHEAD };
                let sizes = contest.batch_sizes();
                let batch_size = fair_share.clamp(*sizes.start(), *sizes.end());
                let contest = Arc::new(contest);
                for numbers in numbers.in_batches_of(batch_size) {
                    if queue.receive_until(ahead - 1, receiver)? == Next::Stop {
                        return Ok(Next::Stop);
                    }
                    let ticket = queue.sent;
                    queue.sent += 1;
                    let contest = contest.clone();
                    let sender = sender.clone();
                    scope.spawn_fifo(move |_| {
                        let play = || cancel.check().and_then(|()| contest.play_batch(numbers, live, cancel));
                        let result = panic::catch_unwind(AssertUnwindSafe(play));
                        // If nobody listens any more, the batch is not wanted.
                        let _ = sender.send(Finished { ticket, index, result });
                    });
                }
            }
            queue.receive_until(0, receiver)
        })
    }
}

/// A batch that has ended, in a tally, an error or a panic.
struct Finished {
    /// Its place in the order of batches.
    ticket: u64,
    index: usize,
    result: std::thread::Result<Result<Tally>>,
}

/// The batches that have been handed out and not yet received.
struct Queue<'a> {
    driver: &'a Driver<'a>,
    /// Stops those batches.
    cancel: &'a Cancel,
    arrivals: mpsc::Receiver<Finished>,
    /// Those that ended before their turn, by ticket, each with its index.
    early: BTreeMap<u64, (usize, Result<Tally>)>,
    sent: u64,
    received: u64,
}

impl Queue<'_> {
    /// Passes tallies on until at most `outstanding` batches are left.
    fn receive_until(&mut self, outstanding: u64, receiver: &mut dyn Receiver) -> Result<Next> {
        while self.sent - self.received > outstanding {
            if let Some(Finished { ticket, index, result }) = self.wait() {
                let result = result.unwrap_or_else(|payload| panic::resume_unwind(payload));
                self.early.insert(ticket, (index, result));
            }
            while let Some((index, result)) = self.early.remove(&self.received) {
                self.received += 1;
                if receiver.receive(index, result?)? == Next::Stop {
                    return Ok(Next::Stop);
                }
            }
            if let Some(task) = &self.driver.task {
                task.set_done(self.driver.live.games.load(Relaxed));
            }
            self.cancel.check()?;
            receiver.tick(self.driver.live.unfinished.load(Relaxed))?;
        }
        Ok(Next::GoOn)
    }

    /// The next batch to end, unless that takes a while. A calling thread that belongs to the pool plays batches
    /// itself in the meantime: it may be the only thread that there is.
    fn wait(&self) -> Option<Finished> {
        if let Ok(arrival) = self.arrivals.try_recv() {
            return Some(arrival);
        }
        if self.driver.context.do_own_job() {
            return self.arrivals.try_recv().ok();
        }
        self.arrivals.recv_timeout(PATIENCE).ok()
    }
}

impl Drop for Queue<'_> {
    /// However the driver ends, it must wait for the batches under way. This makes that wait short.
    fn drop(&mut self) {
        self.cancel.request();
    }
}
