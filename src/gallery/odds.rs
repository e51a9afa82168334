//! The chart of the odds of the throws.

use itertools::Itertools;

use crate::chart::{Chart, Gauge, OddsBars, Thrown, write_odds};
use crate::games::puluc::{Puluc, ThrowWith};
use crate::games::{GameKind, Variant};
use crate::stats::Unit;
use crate::study::{Odds, Subject};
use crate::text::{self, capital, grouped};

/// Where the counts beside the odds came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Counted {
    Simulated,
    Observed,
}

pub(super) fn bars(variant: &Variant, odds: Odds, counted: Counted) -> OddsBars {
    let gauge = Gauge::from_zero(&format!("share of {}", odds.subject.plural()), Unit::Percent);
    OddsBars { gauge, thrown: thrown(variant, odds.subject), odds, source: counted.to_string() }
}

/// What the pictures of some odds show.
pub fn thrown(variant: &Variant, subject: Subject) -> Thrown {
    if variant.kind() == GameKind::Buffa {
        return if subject == Subject::Sums { Thrown::Other } else { Thrown::SixSidedDie };
    }
    let game = variant.game::<Puluc>();
    match game.options.throw_with {
        ThrowWith::Sticks => Thrown::Sticks(game.sticks()),
        ThrowWith::Die(6) => Thrown::SixSidedDie,
        ThrowWith::Die(_) | ThrowWith::Odds(_) => Thrown::Other,
    }
}

/// What the exact odds show: "The likeliest throw is 2, with odds of 3/8".
pub(super) fn headline(odds: &Odds) -> String {
    let likeliest = odds.rows.iter().max_set_by(|a, b| a.odds.to_f64().total_cmp(&b.odds.to_f64()));
    let chance = write_odds(likeliest[0].odds);
    let values = text::list(likeliest.iter().map(|row| row.value));
    if likeliest.len() == odds.rows.len() {
        format!("Every number is equally likely, with odds of {chance}")
    } else if likeliest.len() == 1 {
        format!("The likeliest {} is {values}, with odds of {chance}", odds.subject.noun())
    } else {
        format!("The likeliest {} are {values}, with odds of {chance} each", odds.subject.plural())
    }
}

/// Real throws are headed by their verdict, and simulated ones by the odds themselves.
pub fn of_odds(variant: &Variant, odds: &Odds, counted: Counted, footer: String) -> Chart {
    let things = odds.subject.plural();
    let rules = variant.describe(|option| {
        let spec = &variant.kind().specs()[option];
        spec.changes_odds && (spec.thing_counted().is_some() || *variant.get(option) != spec.default)
    });
    let total = grouped(odds.total());
    let title = match counted {
        Counted::Simulated => headline(odds),
        Counted::Observed if odds.fit().rejects() => format!("These {total} real {things} do not fit the exact odds"),
        Counted::Observed => format!("These {total} real {things} show no clear departure from the exact odds"),
    };
    let name = if odds.subject == Subject::Sums { "odds-sums" } else { "odds" };
    let subtitle = format!("{} {things} beside their exact odds. {rules}", capital(&counted.to_string()));
    Chart::new(name, title, subtitle, footer, bars(variant, odds.clone(), counted))
}
