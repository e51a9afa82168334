//! What a reader who has never heard of the game needs, in order to follow a report or a review.

use itertools::Itertools;

use crate::experiment::{Axis, Experiment};
use crate::games::{GameKind, Value, Variant};
use crate::policy::PolicyName;
use crate::rulebook;
use crate::text::{self, counted};

fn what_it_is(kind: GameKind) -> &'static str {
    match kind {
        GameKind::Puluc => {
            "Puluc is a Maya board game for two, traditionally played with sticks for dice. Each player moves pieces \
             out of a city and along a road, and tries to capture all of the other's."
        }
        GameKind::Buffa => {
            "Buffa de Baldrac is a relative of backgammon, from a Castilian book of 1283. Two players throw dice to \
             race their pieces round the board, and the winner is the first to bring them all off."
        }
    }
}

/// What the game is, and where the figures come from.
pub fn the_game(experiment: &Experiment) -> String {
    let games = counted(experiment.games * experiment.cell_count() as u64, "game");
    let mut text = format!("{} This report is on {games} between computer players.", what_it_is(experiment.kind));
    if experiment.pair_count() > 1 {
        let players = experiment.cell(experiment.main_cell()).pairing();
        text += &format!(" Where a figure names no players, it is for {players}.");
    }
    text
}

/// What the game is, and the rules by which one game was played.
pub fn the_variant(variant: &Variant) -> String {
    format!("{} The rules here: {}.", what_it_is(variant.kind()), notable_rules(variant, |_| true))
}

/// Those for which `is_told` holds, in plain words.
fn notable_rules(variant: &Variant, is_told: impl Fn(usize) -> bool) -> String {
    let notable = rulebook::notable_settings(variant).filter(|&(option, _)| is_told(option));
    let mut in_words = notable.map(|(_, (spec, value))| match rulebook::plain_label(spec, value) {
        meaning if spec.name == "rule" => format!("{meaning} ({})", spec.label(value)),
        meaning => meaning,
    });
    in_words.join("; ")
}

/// The rules that a headline knows by a number or a name, and who the players are.
pub fn the_terms(experiment: &Experiment) -> String {
    let mut sentences = Vec::new();
    for (option, spec) in experiment.listed_options() {
        if experiment.is_left_to_presets(Axis::Option(option)) {
            continue;
        }
        let values = experiment.values_played(option);
        let meaning = |value: &Value| rulebook::plain_label(spec, value);
        if spec.name == "rule" {
            sentences.extend(values.iter().map(|value| format!("Under {}, {}.", spec.label(value), meaning(value))));
            sentences.push("The numbering is that of a modern account of the game.".to_owned());
        } else if values.len() > 1 {
            let unclear = values.iter().filter(|value| meaning(value) != spec.label(value));
            sentences.extend(unclear.map(|value| format!("With {}, {}.", spec.label(value), meaning(value))));
        }
    }
    for preset in &experiment.presets {
        let is_played_unchanged = || experiment.variants().any(|variant| variant == preset.variant);
        let origin = rulebook::origin_of_preset(&preset.name).filter(|_| is_played_unchanged());
        sentences.extend(origin.map(|origin| format!("{} are {origin}.", text::capital(&preset.label))));
    }
    sentences.extend(experiment.players().filter_map(who_is).unique());
    if experiment.players().any(|player| who_is(player).is_none()) {
        sentences.push("“Rules and players”, below, has more on the players.".to_owned());
    }
    if experiment.extras.drama {
        sentences.push("A game is all but decided once the winner's chance stays at 95% or more.".to_owned());
    }
    sentences.join(" ")
}

/// What sets each preset apart from the others, if there are several.
pub fn the_sets_of_rules(experiment: &Experiment) -> Vec<String> {
    let described = experiment.presets.iter().filter_map(|preset| {
        let own = notable_rules(&preset.variant, |option| experiment.is_left_to_presets(Axis::Option(option)));
        (!own.is_empty()).then(|| format!("{}: {own}.", text::capital(&preset.label)))
    });
    described.collect()
}

/// Nothing for a player that takes more than a few words to describe.
fn who_is(player: &PolicyName) -> Option<String> {
    let what = match player.noise.share() {
        _ if player.is_random() => "picks any legal move",
        _ if !player.is_fitted() => return None,
        0.0 if player.needs_solution() => "never makes a mistake",
        0.0 => "has learnt the game by playing it",
        _ => &format!("makes {} of its choices at random, and the rest well", player.noise.as_percentage()),
    };
    Some(format!("The player “{player}” {what}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms_of(settings: &str) -> String {
        the_terms(&Experiment::from_toml(settings).unwrap())
    }

    #[test]
    fn every_rule_that_has_a_number_or_a_name_is_explained() {
        let terms = terms_of("preset = 'sapper'\nrule = [8, 8.1]\nlap = ['home', 'wrap']");
        for explained in ["Under rule 8, a piece", "Under rule 8.1, a piece", "Karl Sapper", "round and round the road"]
        {
            assert!(terms.contains(explained), "{terms}");
        }
        assert!(!terms_of("game = 'buffa'").contains("Under"));
    }

    #[test]
    fn each_player_is_introduced_and_fixed_habits_only_once() {
        let terms = terms_of("policies = ['casual', 'optimal', 'runner', 'hunter']");
        assert!(terms.contains("“casual” makes 25% of its choices at random"), "{terms}");
        assert!(terms.contains("“optimal” never makes a mistake"), "{terms}");
        assert_eq!(terms.matches("Rules and players").count(), 1);
        assert!(terms_of("policies = 'expert@0.004'").contains("makes 0.4% of its choices"));
    }

    #[test]
    fn each_preset_is_told_by_what_sets_it_apart_in_this_run() {
        let sets_of = |settings| the_sets_of_rules(&Experiment::from_toml(settings).unwrap());
        let sets = sets_of("preset = ['modern', 'bannerlord']");
        assert!(sets[0].starts_with("The modern rules: 9 spaces; 5 pieces; a piece that"), "{sets:?}");
        assert!(sets[1].starts_with("Bannerlord's rules: 11 spaces; 6 pieces; a piece that"), "{sets:?}");
        assert!(!sets_of("preset = ['modern', 'bannerlord']\ntrack = 7").concat().contains("spaces"));
        assert!(sets_of("preset = 'bannerlord'").is_empty());
    }

    #[test]
    fn the_players_behind_the_first_headline_are_named_before_it() {
        let opening = the_game(&Experiment::from_toml("policies = ['novice', 'expert']").unwrap());
        assert!(opening.ends_with("it is for expert on both sides."), "{opening}");
    }

    #[test]
    fn changed_rules_are_not_credited_to_the_source_of_their_preset() {
        assert!(!terms_of("preset = 'sapper'\nlap = 'home'").contains("Karl Sapper"));
    }
}
