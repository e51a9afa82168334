//! Which way each of the judge's weights should move, summed over some examples.

use multiversion::multiversion;

use super::judge::{FIRST_UNITS, Judge, LEAK, Outlook, ROWS, SECOND_UNITS, TURNS_A_UNIT, Thought, first_row_of};
use super::reader::Reading;
use super::sparring::{Boards, Example};
use crate::policy::expert::network::ONE;

/// An error in the turns that are left counts this much beside one in the win chance.
const WEIGHT_OF_TURNS: f32 = 0.1;
/// An error that two plays of one throw share changes no choice. The rest of an error counts this many times more.
const WEIGHT_OF_RANKING: f32 = 3.0;
/// A target is held to so many turns, since a game that never ends would drive it up without limit.
const MAX_TURNS: f32 = 500.0;

/// One number for each unit of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct FineRow(pub [f32; FIRST_UNITS]);

impl FineRow {
    pub const ZERO: Self = Self([0.0; FIRST_UNITS]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self, factor: f32) {
        for (sum, &term) in self.0.iter_mut().zip(&other.0) {
            *sum += factor * term;
        }
    }

    #[inline(always)]
    pub fn of(row: &[i16; FIRST_UNITS]) -> Self {
        let mut fine = Self::ZERO;
        for (fine, &weight) in fine.0.iter_mut().zip(row) {
            *fine = f32::from(weight) / ONE;
        }
        fine
    }
}

pub struct Gradient {
    /// By row of the judge. A row that no example had is left as it was.
    rows: Vec<FineRow>,
    is_met: Vec<bool>,
}

impl Gradient {
    pub fn new() -> Self {
        Self { rows: vec![FineRow::ZERO; ROWS], is_met: vec![false; ROWS] }
    }

    #[inline(always)]
    pub fn row(&self, number: usize) -> Option<&FineRow> {
        self.is_met[number].then(|| &self.rows[number])
    }

    #[inline(always)]
    fn row_mut(&mut self, number: usize) -> &mut FineRow {
        if !std::mem::replace(&mut self.is_met[number], true) {
            self.rows[number] = FineRow::ZERO;
        }
        &mut self.rows[number]
    }

    /// Makes it that of these examples.
    pub fn measure(&mut self, judge: &Judge, boards: &Boards, examples: &[Example]) {
        self.is_met.fill(false);
        add_examples(self, judge, boards, examples);
    }

    /// Passes the errors of the two outputs back through the layers.
    #[inline(always)]
    fn add(&mut self, judge: &Judge, reading: &Reading, thought: &Thought, error: Outlook) {
        let first_row = first_row_of(reading.stage);
        let outputs = FineRow::of(&judge.rows[first_row + SECOND_UNITS].0);
        let turns_error = WEIGHT_OF_TURNS / TURNS_A_UNIT * error.turns;
        let of_outputs = self.row_mut(first_row + SECOND_UNITS);
        let mut second_errors = [0.0; SECOND_UNITS];
        for (unit, &value) in thought.second.iter().enumerate() {
            of_outputs.0[unit] += error.chance * value;
            of_outputs.0[SECOND_UNITS + unit] += turns_error * value;
            let slope = if value > 0.0 { 1.0 } else { LEAK };
            second_errors[unit] =
                slope * (error.chance * outputs.0[unit] + turns_error * outputs.0[SECOND_UNITS + unit]);
        }

        let first = FineRow::of(&thought.first.0);
        let mut first_errors = FineRow::ZERO;
        for (unit, &error) in second_errors.iter().enumerate() {
            self.row_mut(first_row + unit).add(&first, error);
            first_errors.add(&FineRow::of(&judge.rows[first_row + unit].0), error);
        }
        for (error, &value) in first_errors.0.iter_mut().zip(&first.0) {
            *error = if value > 0.0 { *error } else { 0.0 };
        }
        for input in &reading.inputs {
            self.row_mut(input.0.into()).add(&first_errors, 1.0);
        }
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn add_examples(gradient: &mut Gradient, judge: &Judge, boards: &Boards, examples: &[Example]) {
    let mut judged = Vec::new();
    for example in examples {
        judged.clear();
        for target in example.rival.iter().chain([&example.played]) {
            let reading = boards.reader(example.rules).read(&target.thrower, &target.waiter);
            let thought = judge.think(&reading);
            let chance = target.outlook.chance - thought.outlook.chance;
            let turns = target.outlook.turns.min(MAX_TURNS) - thought.outlook.turns;
            judged.push((reading, thought, Outlook { chance, turns }));
        }
        let count = judged.len() as f32;
        let shared = judged.iter().map(|(_, _, error)| error.chance).sum::<f32>() / count;
        for (reading, thought, error) in &judged {
            let chance = error.chance / count + WEIGHT_OF_RANKING * (error.chance - shared);
            gradient.add(judge, reading, thought, Outlook { chance, turns: error.turns / count });
        }
    }
}
