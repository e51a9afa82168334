//! Names, noise, the searchers and best play.

use super::{Chain, Evaluators, Experts, Player, Policy, PolicyName, Searchers, UserNames, exact};
use crate::chance::{GameNumber, Seed, Stream, StreamKey};
use crate::context::{Cancel, Context};
use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::games::{Game, GameKind, Move, Phase, State};
use crate::testing::{game, move_from, thrown};

fn stream(number: u64) -> Stream {
    StreamKey::new(Seed(1), "policy tests").stream(GameNumber(number))
}

/// How often in 4,000 tries a policy makes a move.
fn times_chosen<G: Game>(game: &G, name: &str, state: &State<G>, wanted: Move) -> usize {
    let player = Player::new(game, name).unwrap();
    (1..=4000).filter(|&number| player.choose(game, state, &mut stream(number)) == wanted).count()
}

#[test]
fn two_names_for_one_policy_have_one_spelling() {
    let bold = PolicyName::parse(GameKind::Puluc, "capture+score", &UserNames::default()).unwrap().called("bold");
    let names = UserNames { players: vec![bold], ..UserNames::default() };
    let spelling = |text| PolicyName::parse(GameKind::Puluc, text, &names).unwrap().spelling();
    for text in ["careful", " Hunter + safest ", "bold+safest", "random+careful@0"] {
        assert_eq!(spelling(text), "capture+score+safest", "{text}");
    }
    assert_eq!(spelling("Expert:1"), "expert");
    assert_eq!(spelling("novice"), "expert@0.6");
    assert_eq!(spelling("MCTS:1k@.50"), "mcts:1000@0.5");
}

#[test]
fn a_name_that_cannot_be_meant_is_refused_with_the_cause() {
    let refusals = [
        ("expert:0", "out of range"),
        ("casual@0.1", "'casual' is expert@0.25, and has noise already"),
        ("mcts", "'mcts' needs a number"),
        ("expectimax:7", "out of range"),
        ("careful@2", "not a share of choices"),
        ("not-safest", "has no opposite"),
        ("optimal+score", "unknown policy word 'optimal'"),
    ];
    for (text, cause) in refusals {
        let error = PolicyName::parse(GameKind::Puluc, text, &UserNames::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text} gave {error}");
    }
}

#[test]
fn noise_makes_its_share_of_choices_at_random() {
    let game = Puluc::default();
    let state = thrown(&game, "0x4 2 | 0x5", "1");
    let front = move_from(&state, 2);
    assert_eq!(times_chosen(&game, "front", &state, front), 4000);
    // Half of the choices are random, and half of those fall on the same move: 3,000 with a deviation of 27.
    assert!((2880..3120).contains(&times_chosen(&game, "front@0.5", &state, front)));
    assert!((1860..2140).contains(&times_chosen(&game, "front@1", &state, front)));
}

#[test]
fn a_player_and_its_chain_make_the_same_choice_with_the_same_bits() {
    let game = Puluc::default();
    let state = thrown(&game, "0x2 1 3 5 | 0x4 2", "3");
    let player = Player::new(&game, "not-enter@0.3").unwrap();
    let chain: &Chain<Puluc> = player.as_chain().unwrap();
    for number in 1..200 {
        let mut of_player = stream(number);
        let mut of_chain = stream(number);
        assert_eq!(player.choose(&game, &state, &mut of_player), chain.choose(&game, &state, &mut of_chain));
        assert_eq!(of_player.word(), of_chain.word());
    }
}

#[test]
fn searchers_and_best_play_take_a_win_at_once() {
    let game: Puluc = game("pieces=2");
    let state = thrown(&game, "0 8+1 | -", "5");
    for name in ["optimal", "expectimax:1", "expectimax:3", "mcts:20"] {
        assert_eq!(times_chosen(&game, name, &state, move_from(&state, 8)), 4000, "{name}");
    }
}

#[test]
fn a_searcher_in_buffa_plays_towards_a_win_that_takes_two_moves() {
    let game: Buffa = game("dice=2 pieces=2 max_move=off");
    let mut state = thrown(&game, "22 24 | 24", "1,3");
    let player = Player::new(&game, "expectimax:1").unwrap();
    while state.phase() == Phase::Choice {
        let chosen = player.choose(&game, &state, &mut stream(1));
        game.play(&mut state, chosen);
    }
    assert_eq!(state.phase(), Phase::Won);
}

#[test]
fn a_cancelled_search_returns_a_legal_move_without_searching() {
    let game = Buffa::default();
    let state = thrown(&game, "0x15 | 0x15", "1,2,3");
    let cancel = Cancel::default();
    cancel.request();
    for name in ["expectimax:3", "mcts:1000000"] {
        let chosen = Player::new(&game, name).unwrap().choose_unless(&cancel, &game, &state, &mut stream(1));
        assert!(state.moves().contains(chosen), "{name}");
    }
}

#[test]
fn best_play_hurries_in_a_game_that_it_has_won() {
    let game: Puluc = game("track=7 pieces=2 max_move=on counting=alike arrival=exact");
    let context = &Context::new();
    let turns = |name, searchers| {
        let player =
            Player::named(&game, name, &mut Evaluators::of_run(Experts::default(), searchers, context)).unwrap();
        exact(&game, &player, &player, context).unwrap().means().unwrap().turns
    };
    let [dawdling, hurrying] = [Searchers::First, Searchers::Second].map(|searchers| turns("optimal", searchers));
    let of_expert = turns("expert", Searchers::Second);
    assert!((31.0..31.2).contains(&dawdling), "stored runs of the first version must play on alike: {dawdling}");
    // Best play also prefers a safer capture with a longer way home, so its games are not the shortest.
    assert!(hurrying < 1.05 * of_expert, "{hurrying} turns, and the expert takes {of_expert}");
}
