//! Which cells make up the two seatings of a matchup. A handicap belongs to a player, and changes seats with it.

use itertools::Itertools;

use super::{Axis, Experiment};
use crate::games::{Handicap, OptionType, Seat};
use crate::text;

impl Experiment {
    pub(crate) fn handicap_axis(&self) -> Axis {
        Axis::Option(self.kind.handicap_option())
    }

    pub(crate) fn handicap_in(&self, index: usize) -> Handicap {
        let option = self.kind.handicap_option();
        let of_preset = self.presets[self.place(index, Axis::Preset)].variant.get(option);
        Handicap::from_value(self.options[option].get(self.place(index, self.handicap_axis())).unwrap_or(of_preset))
    }

    /// The cell in which the same two policies have each other's seats, if the run has it.
    pub(crate) fn other_seating(&self, index: usize) -> Option<usize> {
        self.with_handicap_reversed(self.with_policies_swapped(index)?)
    }

    /// The cell whose seats have each other's policies. Any handicap stays with its seat.
    pub(crate) fn with_policies_swapped(&self, index: usize) -> Option<usize> {
        let mut swapped = index;
        for seat in Seat::BOTH {
            let name = &self.policies_in(seat.other())[self.place(index, Axis::Policy(seat.other()))];
            let place = self.policies_in(seat).iter().position(|other| other == name)?;
            swapped = self.moved(swapped, Axis::Policy(seat), place);
        }
        Some(swapped)
    }

    /// The cell with the same rules and the opposite handicap, which the sweep or another preset may give.
    fn with_handicap_reversed(&self, index: usize) -> Option<usize> {
        if self.handicap_in(index) == Handicap::NONE {
            return Some(index);
        }
        let wanted = self.cell(index).variant.with_seats_swapped();
        let along = |axis| (0..self.len(axis)).map(move |place| self.moved(index, axis, place));
        along(self.handicap_axis()).chain(along(Axis::Preset)).find(|&other| self.cell(other).variant == wanted)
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

    /// The warning that two policies meet in both seatings, but some handicap has no matchup.
    pub(crate) fn warning_about_seatings(&self) -> Option<String> {
        let is_unequal = |&pair: &usize| !self.cell(pair).policies.iter().all_equal();
        (0..self.pair_count()).filter(is_unequal).find_map(|pair| self.with_policies_swapped(pair))?;

        let variants = (0..self.cell_count()).step_by(self.pair_count());
        let unpaired = variants.filter(|&index| self.with_handicap_reversed(index).is_none());
        let handicaps = unpaired.map(|index| self.handicap_in(index).0).unique().sorted().collect_vec();
        let played = self.values_played(self.kind.handicap_option()).into_iter().map(|value| value.number());
        let both_ways = played.flat_map(|handicap| [handicap, -handicap]).unique().sorted().join(",");
        (!handicaps.is_empty()).then(|| {
            format!(
                "a handicap of {} gets no matchup over both seatings, since the policy that gives it would have to give \
                 it from the other seat too; `handicap = {both_ways}` plays both",
                text::list(handicaps).replace(" and ", " or ")
            )
        })
    }
}
