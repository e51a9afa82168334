//! Watches how fast the bounds of a layer close, to tell early when sweeps will not be enough.

use super::bounds::Bounds;
use super::decay::Decay;

/// The gaps of a layer at one moment.
#[derive(Clone, Copy)]
struct Gaps {
    widest: i64,
    total: i64,
}

/// Takes the gaps at the start, the middle and the end of a span of sweeps. Each span is twice as long as the last.
pub struct SweepPace {
    half_span: u64,
    sweeps_to_next_sample: u64,
    samples: Vec<Gaps>,
}

impl SweepPace {
    pub fn new(half_span: u64) -> Self {
        Self { half_span, sweeps_to_next_sample: half_span, samples: Vec::new() }
    }

    /// Begins the span again, after something other than a sweep has raised the bounds.
    pub fn restart(&mut self) {
        self.samples.clear();
    }

    /// Hears of a sweep, and gives a forecast if it ends a span.
    pub fn after_sweep(&mut self, layer: &[Bounds], widest: i64) -> Option<Forecast> {
        self.sweeps_to_next_sample -= 1;
        if self.sweeps_to_next_sample > 0 {
            return None;
        }
        self.samples.push(Gaps { widest, total: layer.iter().map(|bounds| bounds.gap()).sum() });
        let mut forecast = None;
        if let [start, middle, end] = self.samples[..] {
            let earlier_progress = (start.total - middle.total) as f64;
            let later_progress = (middle.total - end.total) as f64;
            forecast = Some(Forecast {
                widest_gap: end.widest as f64,
                gap: Decay::between(middle.widest as f64, end.widest as f64, self.half_span),
                progress: Decay::between(earlier_progress, later_progress, self.half_span),
            });
            self.samples = vec![end];
            self.half_span *= 2;
        }
        self.sweeps_to_next_sample = self.half_span;
        forecast
    }
}

/// Where the sweeps of a layer are heading.
pub struct Forecast {
    widest_gap: f64,
    gap: Decay,
    /// Of what a sweep adds to all the bounds together.
    progress: Decay,
}

impl Forecast {
    /// Whether the widest gap will still be above `gap` after so many more sweeps.
    ///
    /// That gap also stands still where play can be endless, until the search for such play closes it at a stroke. But
    /// then the progress of the sweeps dies away quickly, so they count as slow only if it does not.
    pub fn misses(&self, gap: i64, sweeps: usize) -> bool {
        let needed_share = gap as f64 / self.widest_gap;
        [self.gap, self.progress].iter().all(|decay| decay.share_left_after(sweeps as u64) > needed_share)
    }
}
