//! An experiment as the file, or the command, that gives it again.

use itertools::Itertools;

use super::reading::SCHEMA;
use super::{Axis, Experiment, NamedRules};
use crate::games::Seat;
use crate::text;

/// Names hold no quote, backslash or control character, so this needs no escapes.
fn quoted(text: &str) -> String {
    format!("\"{text}\"")
}

impl Experiment {
    /// The experiment as a file, with nothing left to a default.
    pub(crate) fn to_toml(&self) -> String {
        let mut lines = vec![format!("schema = {SCHEMA}"), format!("game = \"{}\"", self.kind)];
        for axis in self.axes().filter(|&axis| self.needs_key(axis)) {
            lines.push(format!("{} = {}", self.key(axis), self.toml_value(axis)));
        }
        lines.push(format!("games = {}", self.games));
        lines.push(format!("seed = {}", self.seed));
        lines.push(format!("max_turns = {}", self.max_turns));
        lines.extend(self.extras.by_key().map(|(key, is_on)| format!("{key} = {is_on}")));
        if !self.named_players.is_empty() {
            lines.push("\n[players]".to_owned());
        }
        for player in &self.named_players {
            lines.push(format!("{} = {}", quoted(&player.to_string()), quoted(&player.definition())));
        }
        for preset in self.own_presets() {
            lines.push(format!("\n[presets.{}]", quoted(&preset.name)));
            for (spec, value) in preset.variant.changes() {
                lines.push(format!("{} = {}", spec.name, quoted(&spec.write(value))));
            }
        }
        lines.join("\n") + "\n"
    }

    /// Whether the file has a line for an axis.
    fn needs_key(&self, axis: Axis) -> bool {
        let Axis::Option(option) = axis else { return true };
        if self.is_always_replaced(option) {
            return false;
        }
        let is_listed = self.listed_options().any(|(listed, _)| listed == option);
        // An option that is not listed may still have to be set back to its default, from a preset's value.
        (is_listed && !self.is_left_to_presets(axis)) || self.needs_flag(axis)
    }

    /// The command that plays this experiment. One with names of the user's own needs its file.
    pub(crate) fn command(&self) -> String {
        if !self.named_players.is_empty() || self.has_own_presets() {
            return "puluc run experiment.toml".to_owned();
        }
        let mut command = format!("puluc run --game {}", self.kind);
        for axis in self.axes().filter(|&axis| self.needs_flag(axis)) {
            command += &text::flag(self.key(axis), &self.flag_value(axis));
        }
        command += &format!(" --games {} --seed {} --max-turns {}", self.games, self.seed, self.max_turns);
        for (key, _) in self.extras.by_key().into_iter().filter(|&(_, is_on)| is_on) {
            command += &format!(" --{}", key.replace('_', "-"));
        }
        command
    }

    /// An axis's key in a file, which is also its short heading in a table.
    pub(crate) fn key(&self, axis: Axis) -> &'static str {
        match axis {
            Axis::Policy(seat) => Seat::name(seat),
            _ => self.name(axis),
        }
    }

    fn toml_value(&self, axis: Axis) -> String {
        let mut values = self.values(axis).map(|value| if self.is_numeric(axis) { value } else { quoted(&value) });
        let list = values.join(", ");
        if self.len(axis) > 1 { format!("[{list}]") } else { list }
    }

    /// A range for four or more whole numbers in a row, and otherwise a list.
    fn flag_value(&self, axis: Axis) -> String {
        let values = self.values(axis).collect_vec();
        let numbers: Option<Vec<i32>> = values.iter().map(|value| value.parse().ok()).collect();
        match numbers.as_deref() {
            Some(all @ [first, _, _, .., last]) if all.windows(2).all(|pair| pair[0] + 1 == pair[1]) => {
                format!("{first}..{last}")
            }
            _ => values.join(","),
        }
    }

    /// Whether leaving the axis's flag out would give other values.
    fn needs_flag(&self, axis: Axis) -> bool {
        match axis {
            Axis::Preset => self.presets.len() > 1 || self.presets[0].name != self.kind.about().presets[0].name,
            Axis::Option(option) => {
                let of_presets = self.presets.iter().map(|preset| preset.variant.get(option));
                of_presets.cartesian_product(&self.options[option]).any(|(of_preset, asked)| of_preset != asked)
            }
            Axis::Policy(_) => true,
        }
    }

    pub(crate) fn has_own_presets(&self) -> bool {
        self.own_presets().next().is_some()
    }

    fn own_presets(&self) -> impl Iterator<Item = &NamedRules> {
        let is_built_in = |name: &str| self.kind.about().presets.iter().any(|preset| preset.name == name);
        self.presets.iter().filter(move |preset| !is_built_in(&preset.name))
    }
}
