//! What is allowed in an experiment, but would mislead whoever reads its results.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Axis, Experiment};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::Variant;
use crate::order::Order;
use crate::policy::PolicyName;
use crate::text::{self, counted};

/// What pandas reads as a missing value. Its other such words have signs, which no name has.
const MISSING_IN_PANDAS: [&str; 6] = ["nan", "null", "NaN", "NULL", "NA", "None"];
/// What pandas reads as a number, in any letter case.
const NUMBERS_IN_PANDAS: [&str; 2] = ["inf", "infinity"];

/// Warns of whatever in an experiment may not be what the user meant.
pub fn warn_about(experiment: &Experiment, context: &Context) {
    let about_names =
        [policies_with_several_names(experiment), presets_with_the_same_rules(experiment), misread_names(experiment)];
    for warning in about_names.concat() {
        context.warn(&warning);
    }
    // There is one warning for each reason why games may never end.
    let mut by_reason: BTreeMap<&str, Vec<Variant>> = BTreeMap::new();
    for variant in experiment.variants() {
        if let Some(reason) = variant.why_endless() {
            by_reason.entry(reason).or_default().push(variant);
        }
    }
    for (reason, variants) in by_reason {
        let others = match variants.len() - 1 {
            0 => String::new(),
            count => format!(" and {}", counted(count, "other variant")),
        };
        context.warn(&format!("games may never end in {}{others}: {reason}", variants[0]));
    }
}

/// Fails if a name would be misread in the files of a run. Only a run that is already stored may have one.
pub fn check_names(experiment: &Experiment) -> Result<()> {
    let Some(fault) = misread_names(experiment).into_iter().next() else { return Ok(()) };
    let (cause, fix) = fault.rsplit_once("; ").unwrap_or((&fault, ""));
    Err(Error::invalid(cause, fix))
}

fn misread_names(experiment: &Experiment) -> Vec<String> {
    let policies = experiment.players().map(|policy| pandas_warning("policy", &policy.to_string()));
    let presets = experiment.presets.iter().map(|preset| pandas_warning("preset", &preset.name));
    policies.chain(presets).flatten().chain(borrowed_names(experiment)).collect()
}

fn borrowed_names(experiment: &Experiment) -> Vec<String> {
    let borrowers =
        experiment.named_players.iter().filter(|player| PolicyName::gives_way(&player.to_string().to_lowercase()));
    let warn = |player: &PolicyName| {
        if player.as_strategy().is_some() {
            return format!("'{player}' is the name of a built-in policy; give the strategy another name");
        }
        let spelling = player.spelling();
        format!("'{player}' here is the file's own {spelling}, not the built-in policy; give it another name")
    };
    borrowers.map(warn).collect()
}

fn policies_with_several_names(experiment: &Experiment) -> Vec<String> {
    let by_spelling = experiment.players().map(|policy| (policy.plain_spelling(), policy.to_string()));
    let warn = |names| {
        format!("{names} are the same policy, so the results cannot show a real gap between them; use one name")
    };
    names_that_share_a_key(by_spelling).into_iter().map(warn).collect()
}

/// An option that the experiment sets overrides every preset, so presets that differ only there are the same too.
fn presets_with_the_same_rules(experiment: &Experiment) -> Vec<String> {
    let by_rules = (0..experiment.presets.len()).map(|place| {
        let cell = experiment.cell(experiment.moved(0, Axis::Preset, place));
        (cell.variant.key(), cell.preset)
    });
    let warn = |names| {
        format!(
            "the presets {names} have the same rules here, so they play the same games; keep one, or let them \
                 differ in an option that is not set for all"
        )
    };
    names_that_share_a_key(by_rules).into_iter().map(warn).collect()
}

/// The warning that two policies meet in both seatings, but some handicap has no matchup.
pub fn about_seatings(experiment: &Experiment) -> Option<String> {
    let is_unequal = |&pair: &usize| !experiment.cell(pair).policies.iter().all_equal();
    (0..experiment.pair_count()).filter(is_unequal).find_map(|pair| experiment.with_policies_swapped(pair))?;

    let variants = (0..experiment.cell_count()).step_by(experiment.pair_count());
    let unpaired = variants.filter(|&index| experiment.with_handicap_reversed(index).is_none());
    let handicaps = unpaired.map(|index| experiment.handicap_in(index).0).unique().in_order();
    let played = experiment.values_played(experiment.kind.handicap_option()).into_iter().map(|value| value.number());
    let both_ways = played.flat_map(|handicap| [handicap, -handicap]).unique().in_order().iter().join(",");
    (!handicaps.is_empty()).then(|| {
        format!(
            "a handicap of {} gets no matchup over both seatings, since the policy that gives it would have to give \
                 it from the other seat too; `handicap = {both_ways}` plays both",
            text::list(handicaps).replace(" and ", " or ")
        )
    })
}

/// From pairs of a key and a name, each group of several names with one key, written as "'a' and 'b'".
fn names_that_share_a_key(pairs: impl Iterator<Item = (String, String)>) -> Vec<String> {
    let groups = pairs.into_group_map().into_values().filter(|names| names.len() > 1);
    groups.map(|names| text::list(names.iter().map(|name| format!("'{name}'")))).in_order()
}

fn pandas_warning(noun: &str, name: &str) -> Option<String> {
    let reading = if MISSING_IN_PANDAS.contains(&name) {
        "a missing value"
    } else if NUMBERS_IN_PANDAS.contains(&name.to_lowercase().as_str()) {
        "a number"
    } else {
        return None;
    };
    Some(format!("pandas reads '{name}' in a CSV file as {reading}, not as text; give the {noun} another name"))
}
