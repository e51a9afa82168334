//! Every measure of `--detail`, on games whose every throw and move is written out.

use itertools::Itertools;

use crate::engine::detail::Observer;
use crate::engine::{Detail, Measure};
use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::games::{Event, Game, Outcome, Phase, State, Transcript};
use crate::testing::game;
use crate::testing::move_from;

/// A whole game, given as each throw with the starts of its moves.
pub(super) fn written_out<G: Game>(game: &G, script: &[(&str, &[u8])]) -> Transcript {
    let (mut state, mut transcript) = (State::from(game.start()), Transcript::default());
    for &(throw, starts) in script {
        let throw = game.throw(throw).unwrap();
        game.receive(&mut state, throw);
        transcript.0.push(Event::Throw(throw));
        for &from in starts {
            let chosen = move_from(&state, from);
            game.play(&mut state, chosen);
            transcript.0.push(Event::Move(chosen));
        }
    }
    assert_eq!(state.phase(), Phase::Won);
    transcript
}

/// Measures a game that is written out. The result words one measure as "class: hits/chances".
fn measured<G: Game>(game: &G, script: &[(&str, &[u8])]) -> impl Fn(&str) -> String + use<G> {
    let mut observer = Observer::new(game);
    let steps = written_out(game, script).steps(game).collect_vec();
    observer.start_game();
    for step in &steps {
        observer.follow(step);
    }
    let end = steps.last().unwrap().after;
    let turns = steps.iter().filter(|step| step.ends_turn()).count() as u32;
    let captures = steps.iter().filter(|step| step.effect.captures).count() as u32;
    observer.end_game(Outcome { winner: Some(end.seat()), turns, captures, ..Outcome::default() }, &end);
    let (detail, measures): (Detail, _) = (observer.finish(), Measure::all(game.variant().kind()));
    move |name| {
        let measure = measures.iter().find(|measure| measure.name == name).unwrap();
        let class = |class| measure.class_name(class).map(|name| name + ": ").unwrap_or_default();
        detail
            .classes(measure)
            .map(|(which, sums)| format!("{}{}/{}", class(which), sums.hits.sum, sums.chances.sum))
            .join(", ")
    }
}

#[test]
fn a_game_won_from_behind() {
    let script: &[(&str, &[u8])] = &[
        ("4", &[0]),
        ("4", &[0]),
        ("2", &[4]), // First captures from two away.
        ("4", &[0]), // Second rescues, four spaces from being scored.
        ("1", &[0]),
        ("4", &[4]),
        ("2", &[1]),
        ("3", &[8]), // Second scores with a step to spare, and leads.
        ("2", &[3]),
        ("3", &[0]),
        ("2", &[5]),
        ("1", &[0]),
        ("2", &[7]), // First holds both enemy pieces.
        ("1", &[]),
        ("5", &[9]),
    ];
    let measure = measured(&game::<Puluc>("pieces=2"), script);
    assert_eq!(measure("legal_moves"), "none: 1/15, one: 12/15, several: 2/15");
    assert_eq!(measure("max_move_changes"), "1/15");
    assert_eq!(measure("captures"), "4/1");
    assert_eq!(measure("rescues"), "1/1");
    assert_eq!(measure("loser_score"), "0: 0/1, 1: 1/1");
    assert_eq!(["lead_changes", "comebacks", "nail_biters"].map(&measure), ["1/1"; 3]);
    assert_eq!(measure("laden_lost"), "1: 0/1, 2: 0/1, 3: 0/1, 4: 1/1, 6: 0/1");
    assert_eq!(measure("captured_next_turn"), "1: 0/1, 2: 3/3, 3: 0/1, 4: 1/1, 5: 0/2, 6: 0/2, 7: 0/1");
}

#[test]
fn a_game_led_from_start_to_end() {
    let throws = ["5", "1", "2", "5", "1", "2", "5", "1", "2", "1", "2"];
    let measure = measured(&game::<Puluc>("track=2 pieces=3 rule=8.1-instant"), &throws.map(|throw| (throw, &[0][..])));
    assert_eq!(measure("end_game"), "5/11");
    assert_eq!(["early_laps", "end_game_laps"].map(&measure), ["2/4", "1/3"]);
    assert_eq!(["lead_changes", "comebacks", "nail_biters"].map(&measure), ["0/1"; 3]);
}

#[test]
fn dice_that_a_win_makes_needless_are_not_unplayed() {
    let script: &[(&str, &[u8])] =
        &[("6,6", &[0, 6]), ("2,3", &[0, 3]), ("2,3", &[]), ("2,2", &[5, 7]), ("1,5", &[12])];
    let measure = measured(&game::<Buffa>("track=12 pieces=1 dice=2"), script);
    assert_eq!(measure("dice_unplayed"), "2/9");
    assert_eq!(measure("legal_moves"), "none: 1/5, one: 3/5, several: 1/5");
}
