//! An experiment's axes and rules in words, and the cells that titles and sentences speak of when not all can be shown.

use std::ops::Range;

use itertools::Itertools;

use super::{Axis, Experiment};
use crate::games::{MAX_THROWS_A_GAME, Seat};
use crate::order::Order;
use crate::policy::PolicyName;
use crate::text::counted;

impl Experiment {
    /// What an axis is called: "track length".
    pub(crate) fn title(&self, axis: Axis) -> &'static str {
        match axis {
            Axis::Preset => "rule set",
            Axis::Option(option) => self.kind.specs()[option].title,
            Axis::Policy(Seat::First) => "first player's policy",
            Axis::Policy(Seat::Second) => "second player's policy",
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
        let has_both_seats = Seat::BOTH.iter().all(|&seat| axes.contains(&Axis::Policy(seat)));
        let mut labels = Vec::new();
        for &axis in axes {
            match axis {
                // The two policies share one label, such as "careful on both sides".
                Axis::Policy(Seat::First) if has_both_seats => labels.push(self.cell(index).pairing()),
                Axis::Policy(Seat::Second) if has_both_seats => {}
                _ => labels.push(self.label(axis, self.place(index, axis))),
            }
        }
        labels.join(", ")
    }

    /// A cell's rules, leaving out whatever changes along the `varied` axes: "Puluc, 5 pieces, rule 8".
    pub(crate) fn rules(&self, index: usize, varied: &[Axis]) -> String {
        let variant = self.cell(index).variant;
        variant.describe(|option| {
            let axis = Axis::Option(option);
            let varies_with_preset = varied.contains(&Axis::Preset) && self.is_left_to_presets(axis);
            if varied.contains(&axis) || varies_with_preset {
                return false;
            }
            let is_swept = self.len(axis) > 1;
            variant.is_notable(option) || is_swept
        })
    }

    /// A cell's rules and policies, leaving out whatever changes along the `varied` axes.
    pub(crate) fn conditions(&self, index: usize, varied: &[Axis]) -> String {
        let seats = Seat::BOTH.map(Axis::Policy);
        let fixed_seats = seats.into_iter().filter(|seat| !varied.contains(seat)).collect_vec();
        let rules = self.rules(index, varied);
        let policies = self.labels(index, &fixed_seats);
        [rules, policies].iter().filter(|part| !part.is_empty()).join("; ")
    }

    /// The rules of a cell's matchup, leaving out whatever changes along the `varied` axes. Its handicap is told as
    /// that of a policy, and not of a seat.
    pub(crate) fn rules_of_matchup(&self, index: usize, varied: &[Axis]) -> String {
        let axis = self.handicap_axis();
        let rules = self.rules(index, &[varied, &[axis]].concat());
        let is_varied = varied.contains(&axis) || (varied.contains(&Axis::Preset) && self.is_left_to_presets(axis));
        match self.handicap_in(index).in_words(["the policy whose wins are shown", "the other policy"]) {
            Some(handicap) if !is_varied => format!("{rules}; in either seat, {handicap}"),
            _ => rules,
        }
    }

    /// Where a game is given up: "100,000 turns".
    pub(crate) fn limit_on_games(&self) -> String {
        let turns = counted(self.max_turns, "turn");
        if self.uses_option_named("again") {
            format!("{turns} or {}", counted(MAX_THROWS_A_GAME, "throw"))
        } else {
            turns
        }
    }

    /// The index of the first cell of the reference variant, which stands in for the others when not all can be shown.
    ///
    /// It has the first preset, and on each option the value nearest to that preset's own.
    pub(crate) fn reference(&self) -> usize {
        let preset = &self.presets[0].variant;
        let mut index = 0;
        for (option, values) in self.options.iter().enumerate() {
            let usual = preset.get(option);
            if let Some(nearest) = values.iter().position_min_by_key(|value| value.distance_from(usual)) {
                index = self.moved(index, Axis::Option(option), nearest);
            }
        }
        index
    }

    /// The indexes of all the cells of the reference variant.
    pub(crate) fn reference_cells(&self) -> Range<usize> {
        let first = self.reference();
        first..first + self.pair_count()
    }

    /// The cell that a short summary speaks of: that of the strongest fitted player, or else the likeliest to stand for
    /// sensible play.
    pub(crate) fn main_cell(&self) -> usize {
        const CANDIDATES: usize = 3;
        let cells = self.featured_pairs(CANDIDATES).into_iter().map(|pair| self.reference() + pair).collect_vec();
        let fitted = cells.iter().filter(|&&index| self.cell(index).is_between_fitted_players());
        let strongest_fitted = fitted.min_by_key(|&&index| self.cell(index).policies[0].noise);
        let most_sensible = cells.iter().max_by_key(|&&index| {
            let policies = self.cell(index).policies;
            (policies.iter().all(|name| name.to_string() == "careful"), !policies.iter().any(PolicyName::is_random))
        });
        *strongest_fitted.or(most_sensible).expect("some cell is featured")
    }

    /// Every pair of policies if there are at most `max_pairs`, and otherwise the featured ones.
    pub(crate) fn pairs_to_show(&self, max_pairs: usize) -> Vec<usize> {
        if self.pair_count() <= max_pairs { (0..self.pair_count()).collect() } else { self.featured_pairs(max_pairs) }
    }

    /// Up to `max_pairs` pairs of policies: those with the same policy on both sides, or if there are none the first.
    /// Where there are too many, fitted players are kept before others.
    pub(crate) fn featured_pairs(&self, max_pairs: usize) -> Vec<usize> {
        let pairs = self.policies_in(Seat::First).iter().cartesian_product(self.policies_in(Seat::Second));
        let equal_pairs = pairs.positions(|(first, second)| first == second);
        let fitted_first = equal_pairs.in_order_of(|&pair| !self.cell(pair).is_between_fitted_players());
        let equal_pairs = fitted_first.into_iter().take(max_pairs).in_order();
        if equal_pairs.is_empty() { (0..self.pair_count()).take(max_pairs).collect() } else { equal_pairs }
    }
}
