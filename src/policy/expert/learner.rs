//! A network that is being trained, by gradient descent on its errors.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::learnable::Input;
use super::network::{Hidden, Network, ONE, PerUnit, UNITS};
use super::search::SHORTLIST;
use super::self_play::Round;
use crate::chance::Stream;

/// The extra binary places that a weight has during training, where most steps are far smaller than its last digit.
const EXTRA_BITS: u32 = 16;
const EXTRA_SCALE: f32 = (1 << EXTRA_BITS) as f32;
/// The weights of an input start at random, a little above zero on average so that most units start switched on.
const FIRST_INPUT_MEAN: f32 = 0.003;
const FIRST_INPUT_SPREAD: f32 = 0.015;
/// Those of an output start at this size, with signs that take turns.
const FIRST_OUTPUT_WEIGHT: f32 = 0.3;
/// Every example moves the weights of an output, so they move this much more slowly than those of an input.
const OUTPUT_SHARE_OF_RATE: f32 = 0.1;

/// Every multiple of this step is taken without rounding.
pub const FINEST_STEP: f32 = 1.0 / (OUTPUT_SHARE_OF_RATE * EXTRA_SCALE);

/// An error that all the plays of a throw share changes no choice. The rest of an error counts this many times more.
const WEIGHT_OF_RANKING: f32 = 4.0;

/// Where rates are evened out, an input that this share of the examples has keeps the rate of the plan.
const USUAL_SHARE: f32 = 0.02;
/// Other inputs get from so much of that rate to so much.
const RATE_FACTORS: [f32; 2] = [0.1, 3.0];

/// A row with the extra places.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct FineWeights([i32; UNITS]);

impl FineWeights {
    fn from_fn(mut weight_of: impl FnMut(usize) -> f32) -> Self {
        Self(std::array::from_fn(|unit| (weight_of(unit) * ONE * EXTRA_SCALE) as i32))
    }

    /// A row times a number.
    #[inline(always)]
    fn product(row: &PerUnit, factor: f32) -> Self {
        let factor = (factor * EXTRA_SCALE) as i32;
        let mut product = Self::default();
        for (fine, &weight) in product.0.iter_mut().zip(&row.0) {
            *fine = i32::from(weight).wrapping_mul(factor);
        }
        product
    }

    /// Adds `step`, and returns the row that the sum rounds to.
    #[inline(always)]
    fn add(&mut self, step: &Self) -> PerUnit {
        for (fine, change) in self.0.iter_mut().zip(&step.0) {
            *fine = fine.wrapping_add(*change);
        }
        self.rounded()
    }

    #[inline(always)]
    fn rounded(&self) -> PerUnit {
        const HALF: i32 = 1 << (EXTRA_BITS - 1);
        let mut row = PerUnit::default();
        for (weight, fine) in row.0.iter_mut().zip(&self.0) {
            *weight = (fine.wrapping_add(HALF) >> EXTRA_BITS) as i16;
        }
        row
    }
}

pub struct Learner {
    /// Always the fine weights, rounded.
    network: Network,
    inputs: Vec<FineWeights>,
    outputs: Vec<FineWeights>,
    /// By input, the steps in which it took part, and one more if the network knew it at the start.
    times_met: Vec<u64>,
    steps: u64,
    /// Whether rare inputs learn faster than common ones.
    pub evens_rates: bool,
}

impl Learner {
    /// A network that knows nothing.
    pub fn new(input_count: usize, stage_count: usize, stream: &mut Stream) -> Self {
        // A signed word over its largest size is a number from -1 to 1.
        let mut at_random =
            |_| FIRST_INPUT_MEAN + FIRST_INPUT_SPREAD * (stream.word().cast_signed() as f32 / i32::MAX as f32);
        let inputs: Vec<FineWeights> = (0..input_count).map(|_| FineWeights::from_fn(&mut at_random)).collect();
        let output =
            FineWeights::from_fn(|unit| if unit % 2 == 0 { FIRST_OUTPUT_WEIGHT } else { -FIRST_OUTPUT_WEIGHT });
        let outputs = vec![output; stage_count];
        let rounded = |rows: &[FineWeights]| rows.iter().map(FineWeights::rounded).collect();
        let network = Network { inputs: rounded(&inputs), outputs: rounded(&outputs) };
        Self { network, inputs, outputs, times_met: vec![0; input_count], steps: 0, evens_rates: false }
    }

    /// A network that goes on from what another knows.
    pub fn starting_from(network: Network) -> Self {
        let fine = |rows: &[PerUnit]| rows.iter().map(|row| FineWeights::product(row, 1.0)).collect();
        let times_met = vec![1; network.inputs.len()];
        Self {
            inputs: fine(&network.inputs),
            outputs: fine(&network.outputs),
            times_met,
            steps: 0,
            evens_rates: false,
            network,
        }
    }

    #[inline(always)]
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Moves the chances that the network gives a group of examples toward their targets.
    #[inline(always)]
    pub fn learn(&mut self, round: &Round, group: Range<usize>, rate: f32) {
        let examples = &round.examples[group];
        let mut judged = ArrayVec::<(Hidden, f32), { SHORTLIST + 1 }>::new();
        let mut sum_of_errors = 0.0;
        for example in examples {
            let hidden = self.network.sum_of(round.inputs_of(example)).hidden();
            let error = example.target - self.network.chance(&hidden, example.stage, example.first_log_odds);
            sum_of_errors += example.sign() * error;
            judged.push((hidden, error));
        }
        let shared_error = sum_of_errors / examples.len() as f32;
        for (example, (hidden, error)) in examples.iter().zip(&judged) {
            let own_error = error - example.sign() * shared_error;
            self.step(round.inputs_of(example), example.stage, hidden, rate * (error + WEIGHT_OF_RANKING * own_error));
        }
    }

    /// Raises the chance of one position, or lowers it if `step` is below zero.
    #[inline(always)]
    pub fn step(&mut self, inputs: &[Input], stage: u8, hidden: &Hidden, step: f32) {
        // A unit that is switched off passes no change on to its inputs.
        let stage = usize::from(stage);
        let mut influence = self.network.outputs[stage];
        for unit in 0..UNITS {
            influence.0[unit] = if hidden.0[unit] > 0 { influence.0[unit] } else { 0 };
        }
        let mut input_step = FineWeights::product(&influence, step);
        self.steps += 1;
        for input in inputs.iter().map(|input| usize::from(input.0)) {
            self.times_met[input] += 1;
            if self.evens_rates {
                let share = self.times_met[input] as f32 / self.steps as f32;
                let [least, most] = RATE_FACTORS;
                input_step = FineWeights::product(&influence, step * (USUAL_SHARE / share).sqrt().clamp(least, most));
            }
            self.network.inputs[input] = self.inputs[input].add(&input_step);
        }
        let output_step = FineWeights::product(&hidden.activated(), step * OUTPUT_SHARE_OF_RATE);
        self.network.outputs[stage] = self.outputs[stage].add(&output_step);
    }

    /// The network, in which an input that no example had counts for nothing.
    pub fn finish(mut self) -> Network {
        for (row, times_met) in self.network.inputs.iter_mut().zip(self.times_met) {
            if times_met == 0 {
                *row = PerUnit::default();
            }
        }
        self.network
    }
}
