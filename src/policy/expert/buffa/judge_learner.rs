//! A judge that is being trained, by Adam: each weight moves by the running mean of its gradient, over the root of the
//! running mean of that gradient's square.

use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use super::gradient::{FineRow, Gradient};
use super::judge::{FIRST_UNITS, Judge, ROWS, ROWS_A_STAGE, Row, SECOND_UNITS};
use super::reader::{INPUTS, ladders};
use super::sparring::{Boards, Example};
use crate::chance::Stream;
use crate::policy::expert::network::ONE;

/// A batch is always cut into so many parts, so that the sums are the same on any number of threads.
const PARTS: usize = 2;
/// The share of each running mean that the latest batch makes up.
const SHARE_OF_MEAN: f32 = 0.1;
const SHARE_OF_SQUARE: f32 = 0.01;
/// About the gradient of one example. A weight that few examples have moves less than the full rate.
const LEAST_ROOT: f32 = 0.003;
/// Keeps a running mean from fading into the numbers below the normal ones, which processors are slow with.
const TINY: f32 = 1e-20;
/// No weight grows beyond this, so that each fits its integer with room for a sum of many smaller ones.
const MAX_WEIGHT: f32 = 4.0;
/// Every example moves the rows of its stage, so they move this much more slowly than those of an input.
const STAGE_SHARE_OF_RATE: f32 = 0.5;

/// A judge that knows nothing.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn untrained(stream: &mut Stream) -> Judge {
    // A signed word over its largest size is a number from -1 to 1.
    let mut at_random = |spread: f32| (spread * ONE * (stream.word().cast_signed() as f32 / i32::MAX as f32)) as i16;
    let mut rows = vec![Row([0; FIRST_UNITS]); ROWS];
    for ladder in ladders() {
        // A little above zero on average, so that most units start switched on.
        rows[ladder].fill(Row(std::array::from_fn(|_| 2 + at_random(0.06))));
    }
    for stage in rows[INPUTS..].chunks_mut(ROWS_A_STAGE) {
        stage[..SECOND_UNITS].fill_with(|| Row(std::array::from_fn(|_| at_random(0.15))));
        for unit in 0..SECOND_UNITS {
            stage[SECOND_UNITS].0[unit] = (ONE * if unit % 2 == 0 { 0.3 } else { -0.3 }) as i16;
            stage[SECOND_UNITS].0[SECOND_UNITS + unit] = (ONE * 0.1) as i16;
        }
    }
    Judge { rows }
}

/// Rows each of which is learnt as a step up from the one before.
struct Ladder {
    rows: Range<usize>,
    share_of_rate: f32,
    rungs: Vec<Rung>,
}

#[derive(Clone)]
struct Rung {
    weights: FineRow,
    rounded: Row,
    /// These three are of the step from the rung below.
    gradient: FineRow,
    mean: FineRow,
    square: FineRow,
}

pub struct JudgeLearner {
    ladders: Vec<Ladder>,
    gradients: [Gradient; PARTS],
}

impl JudgeLearner {
    pub fn starting_from(judge: &Judge) -> Self {
        let rung = |&rounded: &Row| {
            let zero = FineRow::ZERO;
            Rung { weights: FineRow::of(&rounded.0), rounded, gradient: zero, mean: zero, square: zero }
        };
        let ladder = |rows: Range<usize>| Ladder {
            // The top of a ladder moves with every step below it.
            share_of_rate: if rows.start < INPUTS { 1.0 / (rows.len() as f32).sqrt() } else { STAGE_SHARE_OF_RATE },
            rungs: judge.rows[rows.clone()].iter().map(rung).collect(),
            rows,
        };
        let ladders = ladders().chain((INPUTS..ROWS).map(|row| row..row + 1)).map(ladder).collect();
        Self { ladders, gradients: std::array::from_fn(|_| Gradient::new()) }
    }

    /// Moves the judge that it started from one step toward a batch of examples.
    pub fn learn(&mut self, judge: &mut Judge, boards: &Boards, batch: &[Example], rate: f32) {
        let parts = batch.par_chunks(batch.len().div_ceil(PARTS));
        self.gradients.par_iter_mut().zip(parts).for_each(|(gradient, part)| gradient.measure(judge, boards, part));
        self.ladders.par_iter_mut().with_min_len(16).for_each(|ladder| climb(ladder, &self.gradients, rate));
        for ladder in &self.ladders {
            for (row, rung) in judge.rows[ladder.rows.clone()].iter_mut().zip(&ladder.rungs) {
                *row = rung.rounded;
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn climb(ladder: &mut Ladder, gradients: &[Gradient; PARTS], rate: f32) {
    // A step takes part in every example of its own rung or a higher one.
    let mut from_above = FineRow::ZERO;
    let mut rungs_met = 0;
    for (place, rung) in ladder.rungs.iter_mut().enumerate().rev() {
        for row in gradients.iter().filter_map(|gradient| gradient.row(ladder.rows.start + place)) {
            from_above.add(row, 1.0);
            rungs_met = rungs_met.max(place + 1);
        }
        if rungs_met > 0 {
            rung.gradient = from_above;
        }
    }
    if rungs_met == 0 {
        return;
    }

    let rate = rate * ladder.share_of_rate;
    let mut change = FineRow::ZERO;
    for (place, rung) in ladder.rungs.iter_mut().enumerate() {
        if place < rungs_met {
            for unit in 0..FIRST_UNITS {
                let gradient = rung.gradient.0[unit];
                rung.mean.0[unit] += SHARE_OF_MEAN * (gradient - rung.mean.0[unit]) + TINY;
                rung.square.0[unit] += SHARE_OF_SQUARE * (gradient * gradient - rung.square.0[unit]) + TINY;
                change.0[unit] += rate * rung.mean.0[unit] / (rung.square.0[unit].sqrt() + LEAST_ROOT);
            }
        }
        for unit in 0..FIRST_UNITS {
            let weight = (rung.weights.0[unit] + change.0[unit]).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            rung.weights.0[unit] = weight;
            rung.rounded.0[unit] = rounded(weight * ONE);
        }
    }
}

/// The nearest whole number. A cast would check the range of each number by itself, and take no vector instruction.
#[inline(always)]
fn rounded(number: f32) -> i16 {
    /// In a sum with this, the last binary place is worth 1, and the low bits are those of the other term.
    const SHIFT: f32 = (3 << 22) as f32;
    (number + SHIFT).to_bits() as i16
}
