//! What a reader who has never heard of the game needs, in order to follow a report's headlines.

use itertools::Itertools;

use crate::experiment::{Axis, Experiment};
use crate::games::{GameKind, Value};
use crate::policy::PolicyName;
use crate::rulebook;
use crate::text::{self, counted};

/// What the game is, and where the figures come from.
pub fn the_game(experiment: &Experiment) -> String {
    let game = match experiment.kind {
        GameKind::Puluc => {
            "Puluc is a Maya board game for two. The players throw sticks to move their pieces along a road, and the \
             winner is the first to capture all of the other's and carry them off."
        }
        GameKind::Buffa => {
            "Buffa de Baldrac is a relative of backgammon, from a Castilian book of 1283. Two players throw dice to \
             race their pieces round the board, and the winner is the first to bring them all off."
        }
    };
    let games = counted(experiment.games * experiment.cell_count() as u64, "game");
    format!("{game} This report is on {games} between computer players.")
}

/// The rules that a headline knows by a number or a name, and who the players are.
pub fn the_terms(experiment: &Experiment) -> String {
    let mut sentences = Vec::new();
    for (option, spec) in experiment.listed_options() {
        let values = experiment.values_played(option);
        let meaning = |value: &Value| rulebook::plain_label(spec, value);
        if spec.name == "rule" {
            sentences.push("The rules have the numbers that a modern account of the game gives them.".to_owned());
            sentences.extend(values.iter().map(|value| format!("Under {}, {}.", spec.label(value), meaning(value))));
        } else if values.len() > 1 && !experiment.is_left_to_presets(Axis::Option(option)) {
            let unclear = values.iter().filter(|value| meaning(value) != spec.label(value));
            sentences.extend(unclear.map(|value| format!("With {}, {}.", spec.label(value), meaning(value))));
        }
    }
    for preset in &experiment.presets {
        let origin = rulebook::origin_of_preset(&preset.name);
        sentences.extend(origin.map(|origin| format!("{} are {origin}.", text::capital(&preset.label))));
    }
    sentences.extend(experiment.players().map(who_is).unique());
    if experiment.extras.drama {
        sentences.push("A game is all but decided once the winner's chance stays at 95% or more.".to_owned());
    }
    sentences.join(" ")
}

fn who_is(player: &PolicyName) -> String {
    let what = match player.noise.share() {
        _ if player.is_random() => "picks any legal move",
        _ if !player.is_fitted() => {
            return "“Rules and players”, below, says how each player chooses its moves.".to_owned();
        }
        0.0 if player.needs_solution() => "never makes a mistake",
        0.0 => "has learnt the game by playing it",
        share => &format!("plays well, but makes {:.0}% of its choices at random", 100.0 * share),
    };
    format!("The player “{player}” {what}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms_of(settings: &str) -> String {
        the_terms(&Experiment::from_toml(settings).unwrap())
    }

    #[test]
    fn every_rule_that_has_a_number_or_a_name_is_explained() {
        let terms = terms_of("preset = ['modern', 'sapper']\nlap = ['home', 'wrap']");
        for explained in ["Under rule 8, a piece", "Under rule 8.1, a piece", "Karl Sapper", "round and round the road"]
        {
            assert!(terms.contains(explained), "{terms}");
        }
        assert!(!terms_of("game = 'buffa'").contains("Under"));
    }

    #[test]
    fn each_player_is_introduced_and_fixed_habits_only_once() {
        let terms = terms_of("policies = ['casual', 'optimal', 'runner', 'hunter']");
        assert!(terms.contains("“casual” plays well, but makes 25% of its choices at random"), "{terms}");
        assert!(terms.contains("“optimal” never makes a mistake"), "{terms}");
        assert_eq!(terms.matches("Rules and players").count(), 1);
    }
}
