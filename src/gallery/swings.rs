//! The chart of how one game swung.

use crate::chart::{Chart, Gauge, Swings};
use crate::commentary;
use crate::commentary::turns::in_few_words;
use crate::games::{Game, Seat};
use crate::order::Order;
use crate::policy::EvaluatorKind;
use crate::review::{Turn, WinChances};
use crate::text::capital;

/// A game with more captures would be hidden under their markers.
const MAX_CAPTURES_MARKED: usize = 100;
/// Longer names would not fit in the key, and give way to the seats.
const MAX_CHARACTERS_IN_KEY: usize = 20;

pub fn of_swings<G: Game>(
    name: &str,
    turns: &[Turn<G>],
    chances: &WinChances,
    names: Option<&[String; 2]>,
    conditions: &str,
    footer: &str,
) -> Chart {
    let fits = |names: &&[String; 2]| names.iter().all(|name| name.chars().count() <= MAX_CHARACTERS_IN_KEY);
    let names = names.filter(fits).cloned().unwrap_or_else(|| Seat::BOTH.map(|seat| format!("the {seat} player")));
    let first = &names[Seat::First as usize];
    let label = match chances.judged_by {
        EvaluatorKind::Solver => format!("{first}'s chance to win under best play"),
        EvaluatorKind::Expert => format!("{first}'s win chance, in the expert's view"),
    };
    let change = |number: usize| {
        let [before, after] = [number - 1, number].map(|turn| commentary::chance(chances.by_turn[turn]));
        format!("from {before} to {after}")
    };
    let describe = |number: usize| {
        let turn = &turns[number - 1];
        let what = format!("{} {}", names[turn.seat as usize], in_few_words(turn));
        (number, format!("Turn {number}: {what}. {}'s chance goes {}.", capital(first), change(number)))
    };

    let turning_points = chances.turning_points();
    let title = match turning_points.first() {
        Some(&number) => {
            format!("The game swung most on turn {number}, when {first}'s chance went {}", change(number))
        }
        None => "No single turn swung this game by much".to_owned(),
    };

    let mut footer = footer.to_owned();
    let mut captures: Vec<_> =
        (1..).zip(turns).filter(|(_, turn)| turn.captures).map(|(number, turn)| (number, turn.seat)).collect();
    if captures.len() > MAX_CAPTURES_MARKED {
        captures.clear();
        footer += " The captures are too many to mark.";
    }
    let swings = Swings {
        gauge: Gauge::win_rate(&label),
        chances: chances.by_turn.clone(),
        captures,
        names: names.clone(),
        turning_points: turning_points.in_order().into_iter().map(describe).collect(),
    };
    Chart::new(name, title, conditions.to_owned(), footer, swings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Throw;
    use crate::chart::Look;
    use crate::games::puluc::Puluc;
    use crate::review::PlayedThrow;
    use crate::testing::game;

    #[test]
    fn the_curve_fits_a_phone_when_both_players_capture() {
        let capture = |seat| Turn::<Puluc> {
            seat,
            throws: vec![PlayedThrow { throw: Throw::single(2), play: "captures".to_owned() }],
            paths: Vec::new(),
            captures: true,
            after: game::<Puluc>("").start().into(),
        };
        let turns = [Seat::First, Seat::Second, Seat::First].map(capture);
        for judged_by in [EvaluatorKind::Solver, EvaluatorKind::Expert] {
            let chances = WinChances { by_turn: vec![0.5, 0.7, 0.3, 0.0], judged_by };
            let chart = of_swings("curve", &turns, &chances, None, "", "");
            assert_eq!(chart.narrow(&Look::default()).least_pixels, None, "{judged_by:?}");
        }
    }
}
