//! Judging the time of long work from smaller work of the same kind.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::context::Context;
use crate::error::{Error, Result};

/// A trial that takes this many times its budget is broken off.
const OVERRUN: u32 = 10;

/// Some time to spend on trials.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub budget: Duration,
    pub context: &'a Context,
}

impl Probe<'_> {
    /// The mean of `seconds_of` over a few of the items, which share the budget. They are spread so that they fall in
    /// step with no pattern in the list.
    pub fn mean<T>(self, items: &[T], most: usize, seconds_of: impl Fn(&T, Self) -> Result<f64>) -> Result<f64> {
        const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
        let count = items.len().min(most);
        let mut mean = 0.0;
        for step in 0..count {
            let spread = ((step as f64 * GOLDEN_RATIO).fract() * items.len() as f64) as usize;
            let item = &items[if count == items.len() { step } else { spread }];
            mean += seconds_of(item, Self { budget: self.budget / count as u32, ..self })? / count as f64;
        }
        Ok(mean)
    }

    /// The seconds for a unit of work. It tries ever larger `versions`, each with its size in those units, while the
    /// next may still fit the budget.
    pub fn seconds_a_unit<T, R>(
        self,
        versions: impl IntoIterator<Item = (T, f64)>,
        work: impl Fn(T, &Context) -> Result<R>,
    ) -> Result<f64> {
        let mut rate = 0.0;
        for (version, size) in versions {
            if rate * size > self.budget.as_secs_f64() {
                break;
            }
            rate = self.time(|trial| work(version, trial).map(drop))? / size;
        }
        Ok(rate)
    }

    /// The seconds that `work` takes, or at least takes if it is broken off.
    fn time(self, work: impl FnOnce(&Context) -> Result<()>) -> Result<f64> {
        let trial = &self.context.for_trial();
        let (result, seconds) = std::thread::scope(|scope| {
            let (_is_running, wait) = mpsc::channel::<()>();
            scope.spawn(move || {
                if wait.recv_timeout(self.budget * OVERRUN) == Err(mpsc::RecvTimeoutError::Timeout) {
                    trial.cancel();
                }
            });
            let start = Instant::now();
            (work(trial), start.elapsed().as_secs_f64())
        });
        self.context.check_cancelled()?;
        match result {
            // The real work will meet any refusal again, and report it properly.
            Ok(()) | Err(Error::Interrupted | Error::TooLarge { .. }) => Ok(seconds),
            Err(error) => Err(error),
        }
    }
}

/// Counts that grow fourfold up to `last`, each with itself as its size.
pub fn counts_up_to(first: u64, last: u64) -> impl Iterator<Item = (u64, f64)> {
    let counts =
        std::iter::successors(Some(first.min(last)), move |&count| (count < last).then(|| last.min(4 * count)));
    counts.map(|count| (count, count as f64))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_sample_meets_every_pair_of_policies_however_many_there_are() {
        let probe = Probe { budget: Duration::ZERO, context: &Context::new() };
        let met = RefCell::new(Vec::new());
        let note = |&cell: &usize, _: Probe<'_>| {
            met.borrow_mut().push(cell);
            Ok(48.0)
        };
        assert_eq!(probe.mean(&(0..48_000).collect_vec(), 48, note).unwrap(), 48.0);
        for pairs in [2, 4, 9] {
            assert_eq!(met.borrow().iter().map(|cell| cell % pairs).unique().count(), pairs);
        }
    }

    #[test]
    fn counts_end_at_the_real_one() {
        assert_eq!(counts_up_to(1, 20).map(|(count, _)| count).collect_vec(), [1, 4, 16, 20]);
    }
}
