//! The judge: a network with two hidden layers.
//!
//! Each input that holds adds its row to the first layer. Each stage has a second layer of its own, from which come the
//! logarithm of the odds and the turns that are left. Long sums are done in integers and short ones in a fixed order, so
//! all is the same on every processor.

use std::hint::black_box;

use itertools::Itertools;

use super::reader::{INPUTS, Reading, STAGES};
use crate::policy::expert::network::{ONE, PerUnit, UNITS, chance_from_log_odds, dot};

pub const FIRST_UNITS: usize = 128;
pub const SECOND_UNITS: usize = 16;
/// A stage has a row for each unit of its second layer, and one with the weights of both outputs.
pub const ROWS_A_STAGE: usize = SECOND_UNITS + 1;
pub const ROWS: usize = INPUTS + STAGES * ROWS_A_STAGE;
/// A unit of the second layer passes on this share of a sum below zero, so that it never stops learning.
pub const LEAK: f32 = 0.125;
/// The turns that an output of 1 stands for.
pub const TURNS_A_UNIT: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; FIRST_UNITS]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judge {
    /// Those of the inputs, and then those of each stage.
    pub rows: Vec<Row>,
}

/// What one player may expect.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub chance: f32,
    /// Of both players, until the game ends.
    pub turns: f32,
}

impl Outlook {
    pub const WON: Self = Self { chance: 1.0, turns: 0.0 };

    /// That of the other player.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { chance: 1.0 - self.chance, ..self }
    }
}

/// The thrower's outlook, with the units that led to it.
pub struct Thought {
    pub first: Row,
    pub second: [f32; SECOND_UNITS],
    pub outlook: Outlook,
}

/// The number of a stage's first row.
#[inline(always)]
pub fn first_row_of(stage: u8) -> usize {
    INPUTS + usize::from(stage) * ROWS_A_STAGE
}

impl Judge {
    /// Takes the rows that [`Judge::short_rows`] gives.
    pub fn from_short_rows(short_rows: impl Iterator<Item = PerUnit>) -> Self {
        let weights = short_rows.flat_map(|row| row.0).take(ROWS * FIRST_UNITS).collect_vec();
        Self { rows: weights.as_chunks().0.iter().copied().map(Row).collect() }
    }

    /// Its rows cut to the length that a file takes.
    pub fn short_rows(&self) -> impl Iterator<Item = PerUnit> {
        self.rows.iter().flat_map(|row| row.0.as_chunks::<UNITS>().0).copied().map(PerUnit)
    }

    #[inline(always)]
    pub fn think(&self, reading: &Reading) -> Thought {
        // These are apart from the units, which `black_box` keeps in memory, so that they can stay in registers.
        let mut totals = [0_i16; FIRST_UNITS];
        for input in &reading.inputs {
            for (total, &weight) in totals.iter_mut().zip(&self.rows[usize::from(input.0)].0) {
                *total = total.wrapping_add(weight);
            }
        }
        let mut first = Row([0; FIRST_UNITS]);
        for (unit, &total) in first.0.iter_mut().zip(&totals) {
            *unit = total.max(0);
        }

        let rows = &self.rows[first_row_of(reading.stage)..][..ROWS_A_STAGE];
        // If the compiler knows that no unit is below zero, it passes over the instruction that is made for these sums.
        let units = black_box(&first.0);
        let mut sums = [0; SECOND_UNITS];
        for (sum, row) in sums.iter_mut().zip(rows) {
            *sum = dot(units, &row.0);
        }
        let mut second = [0.0; SECOND_UNITS];
        for (unit, sum) in second.iter_mut().zip(sums) {
            let sum = sum as f32 / (ONE * ONE);
            *unit = if sum > 0.0 { sum } else { LEAK * sum };
        }

        let (for_odds, for_turns) = rows[SECOND_UNITS].0.split_at(SECOND_UNITS);
        let chance = chance_from_log_odds(output(&second, for_odds) + reading.first_log_odds());
        Thought { first, second, outlook: Outlook { chance, turns: TURNS_A_UNIT * output(&second, for_turns) } }
    }
}

#[inline(always)]
fn output(second: &[f32; SECOND_UNITS], weights: &[i16]) -> f32 {
    // Four sums side by side, which fit one vector register.
    let mut sums = [0.0; 4];
    for unit in 0..SECOND_UNITS {
        sums[unit % 4] += second[unit] * f32::from(weights[unit]);
    }
    ((sums[0] + sums[2]) + (sums[1] + sums[3])) / ONE
}
