//! Handicaps and starting positions.

use crate::games::buffa::Buffa;
use crate::games::puluc::{Puluc, PulucOptions};
use crate::games::{Game, Handicap, Seat};
use crate::testing::game;

#[test]
fn in_puluc_the_giver_of_a_handicap_has_fewer_pieces() {
    assert_eq!(game::<Puluc>("handicap=2").start().to_string(), "0x3 | 0x5");
    assert_eq!(game::<Puluc>("handicap=-1").start().to_string(), "0x5 | 0x4");
}

#[test]
fn in_buffa_the_receiver_of_a_handicap_has_pieces_borne_off() {
    assert_eq!(game::<Buffa>("handicap=2").start().to_string(), "0x15 | 0x13");
    assert_eq!(game::<Buffa>("handicap=-1").start().to_string(), "0x14 | 0x15");
}

#[test]
fn in_both_games_the_receiver_begins_with_the_handicap_scored() {
    fn scores<G: Game>(game: &G) -> [u8; 2] {
        Seat::BOTH.map(|seat| game.score(&game.start().into(), seat))
    }
    assert_eq!(scores(&game::<Puluc>("handicap=2")), [0, 2]);
    assert_eq!(scores(&game::<Buffa>("handicap=2")), [0, 2]);
}

fn from_start(start: &str, handicap: i8) -> crate::Result<Puluc> {
    Puluc::new(PulucOptions { start: start.parse()?, handicap: Handicap(handicap), ..PulucOptions::default() })
}

#[test]
fn play_begins_at_the_start_that_is_given_however_it_is_typed() {
    assert_eq!(from_start("2 0X3|6+1  0x4", 0).unwrap().start().to_string(), "0x3 2 | 0x4 6+1");
    assert_eq!(from_start("Usual", 0).unwrap().start().to_string(), "0x5 | 0x5");
}

#[test]
fn an_opening_that_cannot_be_played_is_refused_with_the_cause() {
    let refusals = [
        ("usual", 5, "would win the game before it begins"),
        ("usual", -5, "give one from -4 to 4"),
        ("usual", i8::MIN, "out of range"),
        ("0 | -", 0, "the game is over"),
        ("12 | 0", 0, "beyond the track"),
        ("0x2 | 0", 1, "both say where play begins"),
    ];
    for (start, handicap, cause) in refusals {
        let error = from_start(start, handicap).unwrap_err().to_string();
        assert!(error.contains(cause), "{start} with {handicap}: {error}");
    }
}
