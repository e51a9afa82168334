//! An experiment as the file, or the command, that gives it again.

use itertools::Itertools;

use super::reading::SCHEMA;
use super::{Axis, Experiment, NamedRules};
use crate::text;

/// Names hold no quote, backslash or control character, so this needs no escapes.
fn quoted(text: &str) -> String {
    format!("\"{text}\"")
}

/// The experiment as a file, with nothing left to a default.
pub fn to_toml(experiment: &Experiment) -> String {
    let mut lines = vec![format!("schema = {SCHEMA}"), format!("game = \"{}\"", experiment.kind)];
    for axis in experiment.axes().filter(|&axis| needs_key(experiment, axis)) {
        lines.push(format!("{} = {}", experiment.key(axis), toml_value(experiment, axis)));
    }
    lines.push(format!("games = {}", experiment.games));
    lines.push(format!("seed = {}", experiment.seed));
    lines.push(format!("max_turns = {}", experiment.max_turns));
    lines.extend(experiment.extras.by_key().map(|(key, is_on)| format!("{key} = {is_on}")));
    if !experiment.named_players.is_empty() {
        lines.push("\n[players]".to_owned());
    }
    for player in &experiment.named_players {
        lines.push(format!("{} = {}", quoted(&player.to_string()), quoted(&player.definition())));
    }
    for preset in own_presets(experiment) {
        lines.push(format!("\n[presets.{}]", quoted(&preset.name)));
        for (spec, value) in preset.variant.changes() {
            lines.push(format!("{} = {}", spec.name, quoted(&spec.write(value))));
        }
    }
    lines.join("\n") + "\n"
}

/// Whether the file has a line for an axis.
fn needs_key(experiment: &Experiment, axis: Axis) -> bool {
    let Axis::Option(option) = axis else { return true };
    if experiment.is_always_replaced(option) {
        return false;
    }
    let is_listed = experiment.listed_options().any(|(listed, _)| listed == option);
    // An option that is not listed may still have to be set back to its default, from a preset's value.
    (is_listed && !experiment.is_left_to_presets(axis)) || needs_flag(experiment, axis)
}

/// The command that plays this experiment. One with names of the user's own needs its file.
pub fn command(experiment: &Experiment) -> String {
    if !experiment.named_players.is_empty() || own_presets(experiment).next().is_some() {
        return "puluc run experiment.toml".to_owned();
    }
    let mut command = format!("puluc run --game {}", experiment.kind);
    for axis in experiment.axes().filter(|&axis| needs_flag(experiment, axis)) {
        command += &text::flag(experiment.key(axis), &flag_value(experiment, axis));
    }
    command +=
        &format!(" --games {} --seed {} --max-turns {}", experiment.games, experiment.seed, experiment.max_turns);
    for (key, _) in experiment.extras.by_key().into_iter().filter(|&(_, is_on)| is_on) {
        command += &format!(" --{}", key.replace('_', "-"));
    }
    command
}

fn toml_value(experiment: &Experiment, axis: Axis) -> String {
    let mut values =
        experiment.values(axis).map(|value| if experiment.is_numeric(axis) { value } else { quoted(&value) });
    let list = values.join(", ");
    if experiment.len(axis) > 1 { format!("[{list}]") } else { list }
}

/// A range for four or more whole numbers in a row, and otherwise a list.
fn flag_value(experiment: &Experiment, axis: Axis) -> String {
    let values = experiment.values(axis).collect_vec();
    let numbers: Option<Vec<i32>> = values.iter().map(|value| value.parse().ok()).collect();
    match numbers.as_deref() {
        Some(all @ [first, _, _, .., last]) if all.windows(2).all(|pair| pair[0] + 1 == pair[1]) => {
            format!("{first}..{last}")
        }
        _ => values.join(","),
    }
}

/// Whether leaving the axis's flag out would give other values.
fn needs_flag(experiment: &Experiment, axis: Axis) -> bool {
    match axis {
        Axis::Preset => {
            experiment.presets.len() > 1 || experiment.presets[0].name != experiment.kind.about().presets[0].name
        }
        Axis::Option(option) => {
            let of_presets = experiment.presets.iter().map(|preset| preset.variant.get(option));
            of_presets.cartesian_product(&experiment.options[option]).any(|(of_preset, asked)| of_preset != asked)
        }
        Axis::Policy(_) => true,
    }
}

fn own_presets(experiment: &Experiment) -> impl Iterator<Item = &NamedRules> {
    let is_built_in = |name: &str| experiment.kind.about().presets.iter().any(|preset| preset.name == name);
    experiment.presets.iter().filter(move |preset| !is_built_in(&preset.name))
}
