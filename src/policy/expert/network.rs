//! The expert's judgement: a network with one hidden layer.
//!
//! Each input that holds adds its weights to the hidden units. The units that are above zero, weighed for the stage
//! of the game, add up to the logarithm of the odds. All of that is done in integers, so it is the same on every
//! processor in whatever order the compiler adds.

use bytemuck::cast;

use super::learnable::Input;
use super::register::Register;

/// The hidden units. One weight for each fills a line of the processor's cache.
pub const UNITS: usize = 32;
/// The weight that stands for 1.
pub const ONE: f32 = 1024.0;

/// One number for each hidden unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct PerUnit(pub [i16; UNITS]);

/// The sum of the rows of the inputs that hold.
pub type Hidden = PerUnit;

impl PerUnit {
    /// With zero for each unit that is below it.
    #[inline(always)]
    pub fn activated(mut self) -> Self {
        for unit in &mut self.0 {
            *unit = (*unit).max(0);
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// By input.
    pub inputs: Vec<PerUnit>,
    /// By stage.
    pub outputs: Vec<PerUnit>,
}

impl Network {
    /// One whose weights are all zero.
    pub fn blank(input_count: usize, stage_count: usize) -> Self {
        Self { inputs: vec![PerUnit::default(); input_count], outputs: vec![PerUnit::default(); stage_count] }
    }

    /// Takes the rows that [`Network::rows`] gives.
    pub fn from_rows(rows: &mut impl Iterator<Item = PerUnit>, input_count: usize, stage_count: usize) -> Self {
        Self { inputs: rows.take(input_count).collect(), outputs: rows.take(stage_count).collect() }
    }

    pub fn rows(&self) -> impl Iterator<Item = PerUnit> {
        self.inputs.iter().chain(&self.outputs).copied()
    }

    /// The sum of no input.
    #[inline(always)]
    pub fn empty_sum(&self) -> Sum<'_> {
        Sum { rows: &self.inputs, halves: Default::default() }
    }

    #[inline(always)]
    pub fn sum_of(&self, inputs: &[Input]) -> Sum<'_> {
        let mut sum = self.empty_sum();
        for &input in inputs {
            sum.add(input);
        }
        sum
    }

    /// The win chance of the player to throw. The network corrects `first_log_odds`, a guess that needs no learning.
    #[inline(always)]
    pub fn chance(&self, hidden: &Hidden, stage: u8, first_log_odds: f32) -> f32 {
        let sum = dot(&hidden.activated().0, &self.outputs[usize::from(stage)].0);
        chance_from_log_odds(sum as f32 / (ONE * ONE) + first_log_odds)
    }
}

#[inline(always)]
pub fn dot<const N: usize>(units: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut sum = 0i32;
    for (&unit, &weight) in units.iter().zip(weights) {
        sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
    }
    sum
}

/// The hidden units, while inputs are being added to them.
#[derive(Clone, Copy)]
pub struct Sum<'a> {
    rows: &'a [PerUnit],
    halves: [Register; 2],
}

impl Sum<'_> {
    #[inline(always)]
    pub fn hidden(self) -> Hidden {
        PerUnit(cast::<[[i16; UNITS / 2]; 2], _>([self.halves[0].numbers(), self.halves[1].numbers()]))
    }

    /// The units that are above zero, each times its weight.
    #[inline(always)]
    pub fn weighed_by(self, weights: &PerUnit) -> i32 {
        let weights: [[i16; UNITS / 2]; 2] = cast(weights.0);
        let products = |half: usize| {
            let units = self.halves[half].zip::<i16, { UNITS / 2 }>(Register::default(), i16::max);
            units.products(Register::of(weights[half]))
        };
        let (low, high) = (products(0), products(1));
        (0..4).fold(0, |sum: i32, place| sum.wrapping_add(low[place].wrapping_add(high[place])))
    }

    #[inline(always)]
    pub fn combine(&mut self, row: &PerUnit, combine: impl Fn(i16, i16) -> i16) {
        let weights: [[i16; UNITS / 2]; 2] = cast(row.0);
        for (half, weights) in self.halves.iter_mut().zip(weights) {
            *half = half.zip::<i16, { UNITS / 2 }>(Register::of(weights), &combine);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, input: Input) {
        self.combine(&self.rows[usize::from(input.0)], i16::wrapping_add);
    }

    #[inline(always)]
    pub fn remove(&mut self, input: Input) {
        self.combine(&self.rows[usize::from(input.0)], i16::wrapping_sub);
    }
}

/// Close to the logistic curve, but without `exp`, which is not the same on every processor.
#[inline(always)]
pub fn chance_from_log_odds(log_odds: f32) -> f32 {
    // (1 + x/16)^8 over (1 - x/16)^8 is about e^x. The bounds keep both parts positive.
    let sixteenth = log_odds.clamp(-14.0, 14.0) / 16.0;
    let eighth_power = |base: f32| {
        let square = base * base;
        let fourth = square * square;
        fourth * fourth
    };
    let in_favour = eighth_power(1.0 + sixteenth);
    let against = eighth_power(1.0 - sixteenth);
    in_favour / (in_favour + against)
}
