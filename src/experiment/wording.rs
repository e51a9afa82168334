//! An experiment's axes and rules in words, for titles and sentences.

use itertools::Itertools;

use super::{Axis, Experiment};
use crate::games::Seat;

impl Experiment {
    /// What an axis is called: "track length".
    pub(crate) fn title(&self, axis: Axis) -> &'static str {
        match axis {
            Axis::Preset => "rule set",
            Axis::Option(option) => self.kind.specs()[option].title,
            Axis::Policy(seat) => ["first player's policy", "second player's policy"][seat as usize],
        }
    }

    /// One of an axis's values: "9 spaces".
    pub(crate) fn label(&self, axis: Axis, place: usize) -> String {
        match axis {
            Axis::Preset => self.presets[place].label.clone(),
            Axis::Option(option) => self.kind.specs()[option].label(self.option_value(option, place)),
            Axis::Policy(seat) => format!("{} {seat}", self.value(axis, place)),
        }
    }

    /// A cell's values on some axes: "9 spaces, rule 8".
    pub(crate) fn labels(&self, index: usize, axes: &[Axis]) -> String {
        let both = Seat::BOTH.iter().all(|&seat| axes.contains(&Axis::Policy(seat)));
        let label = |&axis: &Axis| match axis {
            Axis::Policy(Seat::First) if both => Some(self.cell(index).pairing()),
            Axis::Policy(Seat::Second) if both => None,
            _ => Some(self.label(axis, self.place(index, axis))),
        };
        axes.iter().filter_map(label).join(", ")
    }

    /// A cell's rules, leaving out whatever changes along the `free` axes: "Puluc, 5 pieces, rule 8".
    pub(crate) fn rules(&self, index: usize, free: &[Axis]) -> String {
        let varies = |option: usize| {
            let axis = Axis::Option(option);
            free.contains(&axis) || (free.contains(&Axis::Preset) && self.is_left_to_presets(axis))
        };
        let variant = self.cell(index).variant;
        variant.describe(|option| !varies(option) && (variant.is_notable(option) || self.options[option].len() > 1))
    }

    /// A cell's rules and policies, leaving out whatever changes along the `free` axes.
    pub(crate) fn conditions(&self, index: usize, free: &[Axis]) -> String {
        let seats: Vec<Axis> = Seat::BOTH.map(Axis::Policy).into_iter().filter(|axis| !free.contains(axis)).collect();
        [self.rules(index, free), self.labels(index, &seats)].iter().filter(|part| !part.is_empty()).join("; ")
    }

    /// The first cell of the variant nearest to the standard game, which stands in when not all can be shown.
    pub(crate) fn reference(&self) -> usize {
        let usual = &self.presets[0].variant;
        self.options.iter().enumerate().fold(0, |index, (option, values)| {
            let nearest = values.iter().position_min_by_key(|value| value.0.abs_diff(usual.get(option).0));
            self.moved(index, Axis::Option(option), nearest.unwrap_or(0))
        })
    }

    /// Every pair of policies if there are at most `most`, and otherwise the featured ones.
    pub(crate) fn pairs_to_show(&self, most: usize) -> Vec<usize> {
        if self.pair_count() <= most { (0..self.pair_count()).collect() } else { self.featured_pairs(most) }
    }

    /// Up to `most` of a variant's cells, as offsets from its first: those with one policy on both sides, if any.
    pub(crate) fn featured_pairs(&self, most: usize) -> Vec<usize> {
        let pairs = self.policies[0].iter().cartesian_product(&self.policies[1]);
        let mirrors: Vec<usize> = pairs.positions(|(first, second)| first == second).take(most).collect();
        if mirrors.is_empty() { (0..self.pair_count()).take(most).collect() } else { mirrors }
    }
}
