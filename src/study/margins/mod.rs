//! How far the faults of an expert may move a figure from what best play would give.
//!
//! `measuring.rs` makes the table in `margins.csv`. It has a row for each figure, and a column for each [`Group`] of
//! variants and each [`Pairing`].

mod measuring;

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::VariantArray;

pub use self::measuring::measure_margins;
use super::Figure;
use crate::experiment::{Cell, Experiment};
use crate::games::{GameKind, Variant};
use crate::order::Order;
use crate::policy::expert::{Boards, scope_of};
use crate::policy::{EvaluatorKind, PolicyName};
use crate::stats::{Estimate, Unit};

/// By the name of a figure, its row.
static TABLE: LazyLock<HashMap<&str, Vec<f64>>> =
    LazyLock::new(|| rows().map(|(name, row)| (name, without_zeros(row))).collect());

/// As they were measured.
fn rows() -> impl Iterator<Item = (&'static str, Vec<f64>)> {
    include_str!("margins.csv").lines().skip(1).map(|line| {
        let (name, numbers) = line.split_once(',').expect("a row has a name");
        (name, numbers.split(',').map(|number| number.parse().expect("a row has numbers")).collect())
    })
}

/// A zero says that the faults were lost in the chance of the measuring games, and not that there are none. The median
/// of the row's other margins stands in for it.
fn without_zeros(row: Vec<f64>) -> Vec<f64> {
    let measured = row.iter().copied().filter(|&margin| margin > 0.0).lowest_first(|&margin| margin);
    let median = measured.get(measured.len() / 2).copied().unwrap_or(0.0);
    row.into_iter().map(|margin| if margin > 0.0 { margin } else { median }).collect()
}

/// Variants whose experts are about equally good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum Group {
    #[strum(to_string = "{0}")]
    Shipped(Boards),
    /// The variants of Puluc whose experts are trained for them.
    HouseRules,
    Buffa,
}

impl Group {
    /// In the order of the table's columns.
    fn all() -> impl Iterator<Item = Self> {
        Boards::VARIANTS.iter().copied().map(Self::Shipped).chain([Self::HouseRules, Self::Buffa])
    }

    fn of(variant: &Variant) -> Self {
        match (scope_of(variant), variant.kind()) {
            (Some(scope), _) => Self::Shipped(scope.boards),
            (None, GameKind::Puluc) => Self::HouseRules,
            (None, GameKind::Buffa) => Self::Buffa,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Pairing {
    /// The expert against itself, where the faults of the two sides partly cancel.
    Equal,
    /// The expert against `random`.
    Unequal,
}

/// The margins of one cell's figures.
#[derive(Clone, Copy, Debug)]
pub struct Margins {
    group: Group,
    /// There is none if no expert plays.
    pairing: Option<Pairing>,
    expert_judges: bool,
}

impl Margins {
    /// By cell.
    pub fn of_cells(experiment: &Experiment) -> Vec<Self> {
        let expert_judges = experiment.drama_judge() == Some(EvaluatorKind::Expert);
        let of_cell = |Cell { variant, policies, .. }: Cell| {
            let is_level = policies[0] == policies[1] && !variant.has_opening();
            let pairing = if is_level { Pairing::Equal } else { Pairing::Unequal };
            let expert_plays = policies.iter().any(|name: &PolicyName| name.needs_expert() && name.is_fitted());
            Self { group: Group::of(&variant), pairing: expert_plays.then_some(pairing), expert_judges }
        };
        experiment.cells().map(of_cell).collect()
    }

    /// Those of a variant with the expert on both sides.
    pub fn between_experts(variant: &Variant) -> Self {
        let pairing = if variant.has_opening() { Pairing::Unequal } else { Pairing::Equal };
        Self { group: Group::of(variant), pairing: Some(pairing), expert_judges: false }
    }

    /// The cell's estimate of a figure, given its margin.
    pub fn applied(self, figure: Figure, estimate: Estimate) -> Estimate {
        let pairing = self.pairing.or_else(|| (self.expert_judges && figure.needs_a_judge()).then_some(Pairing::Equal));
        let (Some(pairing), Some(row)) = (pairing, TABLE.get(figure.name)) else { return estimate };
        let place = Group::all().position(|group| group == self.group).expect("every group is listed");
        let [equal, unequal] = row.as_chunks::<2>().0[place];
        // Most unequal pairs lie between the two that were measured.
        let share = if pairing == Pairing::Equal { equal } else { equal.max(unequal) };
        estimate.with_margin(share * scale(figure.unit, estimate.value))
    }
}

/// What a margin of the table is a share of: a mean itself, or for a rate 1 at a half and less toward either end.
fn scale(unit: Unit, value: f64) -> f64 {
    if unit == Unit::Percent { 2.0 * (value * (1.0 - value)).max(0.0).sqrt() } else { value.abs() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn margin_of(figure: Figure, settings: &str) -> f64 {
        let margins = Margins::of_cells(&Experiment::from_toml(settings).unwrap());
        margins[0].applied(figure, Estimate::exact(0.5)).margin
    }

    #[test]
    fn every_figure_that_runs_compare_has_a_margin_in_every_group() {
        let main = [Figure::FIRST_WIN_RATE, Figure::TURNS, Figure::THROWS];
        for figure in main.into_iter().chain(Figure::TENSION).chain(Figure::DRAMA) {
            assert_eq!(TABLE[figure.name].len(), Group::all().count() * Pairing::VARIANTS.len(), "{}", figure.name);
            assert!(TABLE[figure.name].iter().all(|&margin| margin > 0.0), "{}", figure.name);
        }
    }

    #[test]
    fn only_what_an_expert_plays_or_judges_has_a_margin() {
        assert!(margin_of(Figure::TURNS, "policies = 'casual'") > 0.0);
        assert_eq!(margin_of(Figure::TURNS, "policies = 'optimal'"), 0.0);
        let judged = "track = 20\npolicies = 'careful'\ndrama = true";
        assert_eq!(margin_of(Figure::TURNS, judged), 0.0);
        assert!(margin_of(Figure::DRAMA[0], judged) > 0.0);
    }
}
