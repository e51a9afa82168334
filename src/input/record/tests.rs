use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::games::{GameKind, Variant, with_game};
use crate::policy::SharedEvaluator;
use crate::policy::expert::Expert;
use crate::review::Review;
use crate::tabletop::record;
use crate::testing::{any_variant, is_refusal, random_game, seeded, with_any_opening};

/// The position that a record leads to, as the first player sees it.
fn read(text: &str) -> Result<String> {
    let mut record = Record::parse(text, Path::new("game.txt"))?;
    with_game!(&record.variant(|settings| Ok(settings.resolve_one()?.cell(0).variant))?, |game| {
        let transcript = record.transcript(&game, |_| "the board".to_owned())?;
        Ok(transcript.steps(&game).last().unwrap().after.seen_by(Seat::First).to_string())
    })
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = read(text).unwrap_err().to_string();
    assert!(error.contains(cause), "{text:?} gives: {error}");
}

#[test]
fn a_move_in_puluc_may_be_written_in_many_ways() {
    for third_line in ["3 from 2", "3 2", "3 2-5", "3: 2 to 5", "3;2;5", "3, 2→5", "3. 3 From 2", "First: 3 2  # bold"]
    {
        assert_eq!(read(&format!("2\n1\n{third_line}")).unwrap(), "0x4 5 | 0x4 1", "{third_line}");
    }
    for third_line in ["3 city", "3 0", "3 c", "3 enter", "3 city to 3"] {
        assert_eq!(read(&format!("2\n1\n{third_line}")).unwrap(), "0x3 2 3 | 0x4 1", "{third_line}");
    }
}

#[test]
fn a_play_in_buffa_may_be_written_in_many_ways() {
    let start = "game = buffa\npieces = 2\nstart = 3 10 | 0x2\n";
    for line in ["126 10-13 3-9", "1,2,6: 3/9, 10/11/13", "6-2-1 10-12 3-9 12-13", "1 2 6 3 to 9; 10 to 13"] {
        assert_eq!(read(&format!("{start}{line}")).unwrap(), "9 13 | 0x2", "{line}");
    }
}

#[test]
fn a_way_that_may_or_may_not_have_hit_must_be_spelt_out() {
    let start = "game = buffa\npieces = 1\ndice = 2\nstart = 10 | 14\n";
    assert_refused(&format!("{start}12 10-13"), "could be several plays");
    assert_eq!(read(&format!("{start}12 10-11-13")).unwrap(), "13 | 0");
    assert_eq!(read(&format!("{start}12 10-12-13")).unwrap(), "13 | 14");
}

#[test]
fn both_players_may_count_from_one_end() {
    let moves = "2\n1\n3 from 2\n";
    assert_eq!(read(&format!("{moves}2 from 1")).unwrap(), "0x4 5 | 0x4 3");
    assert_eq!(read(&format!("numbering = fixed\n{moves}2 9-7")).unwrap(), "0x4 5 | 0x4 3");
}

#[test]
fn a_title_names_and_a_spreadsheets_padding_are_understood() {
    let text = "Sunday: Ana against Ben;;\n;;\nRule: 8.1;;\nfirst = Ana\nsecond = Ben\n\nana: 2\nBEN: 1;;\n";
    assert_eq!(read(text).unwrap(), "0x4 2 | 0x4 1");
}

#[test]
fn a_rule_or_a_throw_is_never_taken_for_a_title() {
    for line in [
        "rule 8.1",
        "Rule 8.1, 2 pieces",
        "Sapper's game",
        "Ana v Ben (8.1)",
        "Ana v Ben (8,1)",
        "2 city 1930",
        "Ana 2 2026",
        "Ana: 2 city",
        "Ana 2",
        "(1) 2",
        "3.9.12",
        "1/3/26: 2",
        "2026-03-01 2",
    ] {
        assert_refused(&format!("{line}\n2"), "line 1");
    }
    for title in [
        "Game 1",
        "Ana against Ben",
        "2026-03-01, on the porch",
        "8.1.2026",
        "1/3/26",
        "12/27/26, on the porch",
        "8.1.26",
        "1/25/26.",
        "1/3/26 19:30",
        "Sat 2 May 2026",
        "2nd of May 2026",
        "May 2, 2026",
    ] {
        assert_eq!(read(&format!("{title}\n2")).unwrap(), "0x4 2 | 0x5", "{title}");
    }
}

#[test]
fn lines_may_be_numbered_by_throw_or_by_round_and_ahead_of_the_game() {
    for text in ["1. 2\n2. 1\n3. 3 2", "1) 2\n1) 1\n2) 3 2", "1. 2\n1\n3. 3 2", "7. 2\n8. 1\n9. 3 2\n10.\n11)"] {
        assert_eq!(read(text).unwrap(), "0x4 5 | 0x4 1", "{text}");
    }
}

#[test]
fn the_number_of_a_line_is_never_taken_for_a_throw() {
    assert_eq!(read("pieces = 1\n1. 2\n2. 1\n3.\n4. # to come").unwrap(), "2 | 1");
    assert_refused("1.\n2.\n3.", "line 1: the 1 in '1.' could be a throw or the number of a line");
    assert_refused("1. 2\n2. 1\n3.2", "line 3: the 3 in '3.2' could be");
    assert_refused("1. 2\n2. 1\n3:", "line 3: the 3 in '3:' could be");
}

#[test]
fn a_skipped_number_shows_that_a_throw_was_lost() {
    assert_refused("1. 2\n3. 1", "line 2: this line has number 3, where 2 would come next");
    assert_refused("1. 2\n1. 1\n2. 3 2\n2.\n3. 1", "line 5: the game goes on, but number 2 has no throw");
    assert_refused("turn,throw,move\n1.,2,\n3.,1,", "line 3: this line has number 3, where 2 would come next");
}

#[test]
fn a_count_repeats_a_move_and_is_no_point() {
    let start = "game = buffa\npieces = 4\nstart = 2 4x2 6 | 0x4\n";
    for line in ["224 4-6(2) 6-10", "224 4/6 x2, 6/10"] {
        assert_eq!(read(&format!("{start}{line}")).unwrap(), "2 6x2 10 | 0x4", "{line}");
    }
    assert_refused(&format!("{start}224 4-6x2 6-10"), "cannot play");
}

#[test]
fn home_is_where_a_piece_goes_and_a_lone_end_names_its_move() {
    let start = "pieces = 2\nstart = 0 8 | 0x2\n";
    assert_eq!(read(&format!("{start}2 home")).unwrap(), "0x2 | 0x2");
    assert_eq!(read(&format!("{start}2 to 2")).unwrap(), "2 8 | 0x2");
}

#[test]
fn a_capture_that_is_noted_must_have_happened() {
    assert_eq!(read("2\n5\n3 from 2 takes").unwrap(), "0x4 5+1 | 0x4");
    assert_eq!(read("2\n5\n3 captures").unwrap(), "0x4 5+1 | 0x4");
    assert_refused("2\n3\n3 captures", "cannot play 'captures'");
    assert_refused("2\n3\n3 from 2 captures", "cannot play 'from 2 captures'");
}

#[test]
fn a_fault_is_refused_with_its_line() {
    assert_refused("2\n1\n3 from 4", "line 3: the first player cannot play 'from 4' with a throw of 3\nthe board");
    assert_refused("2\n1\n3 from 4", "city to 3\n    2 to 5");
    assert_refused("2\n1\n3", "line 3: the first player has a choice");
    assert_refused("2\n1\n3 pass", "cannot play 'pass'");
    assert_refused("2\n1\n3 to 2", "cannot play 'to 2'");
    assert_refused("2\n7", "line 2: '7' does not begin with a possible throw");
    assert_refused("first = Ana\nAna: 2\nAna: 1", "line 3: it is the turn of the second player");
    assert_refused("rul: 8.1\n2", "did you mean 'rule'?");
    assert_refused("rule = 9\n2", "line 1");
    assert_refused("format = 2\n2", "needs a newer puluc");
    assert_refused("2\nrule = 8.1", "go at the top");
    assert_refused("pieces = 1\nstart = 9+1 | -\n1\n2", "line 4: the game is over");
}

fn names_in(text: &str) -> [String; 2] {
    Record::parse(text, Path::new("game.txt")).unwrap().player_names()
}

#[test]
fn a_game_is_read_as_people_write_it() {
    let games = [
        "Ana beats Ben again\n3 March 2026\nfirst = Ana\nsecond = Ben\n2 in\n1 in\n3 from 2\nBen resigns",
        "first = Ana\nsecond = Ben\nAna\tBen\n2\t1\n3 from 2",
        "Round | Ana | Ben\n------|-----|----\n1 | 2 in | 1 in\n2 | 3 2-5 |\nAna wins 5-3",
        "Ana: 2\nBen: 1\nAna: 3 from 2\nunfinished",
        "Ana threw a 2, new piece in\nBen threw a 1, enters\nAna threw a 3, moves from 2 to 5",
        "first = Ana, second = Ben\n1. Ana: 2   Ben: 1\n2. Ana: 3 2",
        "player,throw,move\nAna,2,city\nBen,1,\nAna,3,from 2",
        "first = Ana; second = Ben\ntwo\none\nthree from 2",
        "first: Ana\nsecond: Ben\n1.2\n2.1\n3.3 from 2",
        "Date: 3 March 2026\nTurn 1: Ana 2\nTurn 2: Ben 1\nTurn 3: Ana 3 from 2",
    ];
    for text in games {
        assert_eq!(read(text).map_err(|error| error.to_string()), Ok("0x4 5 | 0x4 1".to_owned()), "{text}");
        assert_eq!(names_in(text), ["Ana", "Ben"], "{text}");
    }
}

#[test]
fn a_player_a_setting_and_a_name_are_never_dropped() {
    assert_refused(
        "first = Red\nsecond = Blue\nwho,throw,move\nRed,2,city\nRed,3,city",
        "line 5: it is the turn of Blue",
    );
    assert_refused("first = Red\nsecond = Blue\nBlue\tRed\n2\t1", "it is the turn of Red");
    assert_eq!(read("first = Red; pieces = 2\n2").unwrap(), "0 2 | 0x2");
    assert_refused("first = Red, rule 8.1\n2", "cannot be a player's name");
    let teams = "first = Team #1\nsecond = Team #2 # the guests\nTeam #1: 2\nTeam #2: 1 # at last";
    assert_eq!(names_in(teams), ["Team #1", "Team #2"]);
    assert_eq!(read(teams).unwrap(), "0x4 2 | 0x4 1");
    assert_refused("Ana threw two\n1", "line 1");
    assert_refused("exact arrival\n1", "line 1");
}

#[test]
fn a_hit_must_be_where_it_is_marked() {
    let start = "game = buffa\ntrack = 12\npieces = 2\ndice = 2\nstart = 1 6 | 3 4\n";
    assert_eq!(read(&format!("{start}32 6-9* 1-3")).unwrap(), "3 9 | 0 3");
    assert_refused(&format!("{start}32 6-9 1-3*"), "cannot play");
    assert_refused(&format!("{start}32 1-3 hits 6-9"), "cannot play");
}

#[test]
fn a_pass_may_be_spelt_out_where_nothing_more_can_move() {
    let start = "game = buffa\ntrack = 12\npieces = 2\ndice = 2\nstart = 7 11 | 7x2\n";
    assert_eq!(read(&format!("{start}53: 7/12 pass")).unwrap(), "11 12 | 7x2");
    assert_eq!(read("game = buffa\nstart = 0x15 | 24x15\n111 cannot move").unwrap(), "0x15 | 24x15");
    assert_refused("2\n1\n3 cannot move", "cannot play 'cannot move'");
}

#[test]
fn a_result_closes_the_game_and_must_agree_with_it() {
    let won = "pieces = 1\nstart = 9+1 | -\nfirst = Ana\nsecond = Ben\n1\n";
    assert!(read(&format!("{won}Ana wins")).is_ok());
    assert_refused(&format!("{won}Winner: Ben"), "line 6: by the moves, Ana has won");
    assert_refused("2\nwe lost a stick\n1", "line 3: the game goes on, but line 2 is read as its result");
}

#[test]
fn every_fault_that_can_be_found_is_told_at_once() {
    let error = read("2\n1\n3 from 4\nlunch\n7\n2\n9").unwrap_err().to_string();
    for part in
        ["there are 4 faults", "line 3: the first player cannot", "line 4: 'lunch'", "line 5: '7'", "line 7: '9'"]
    {
        assert!(error.contains(part), "{error}");
    }
    assert_refused("rule = 9\n2\nlunch", "there are 2 faults");
}

fn assert_reads_back<G: Game>(game: &G, seed: u64, numbering: Numbering) {
    const MAX_EVENTS: usize = 150;
    let Transcript(mut events) = random_game(game, seed);
    if let Some(cut) = events.iter().skip(MAX_EVENTS).position(|event| matches!(event, Event::Throw(_))) {
        events.truncate(MAX_EVENTS + cut);
    }
    let played = Transcript(events);
    let evaluator: SharedEvaluator<G> = std::sync::Arc::new(Expert::nearest_shipped(game));
    let text = record::write(&Review::of(game, &played, numbering, &evaluator), &["Ana", "Ben"].map(str::to_owned));

    let mut record = Record::parse(&text, Path::new("game.txt")).unwrap();
    assert_eq!(record.rules.resolve_one().unwrap().cell(0).variant, game.variant());
    assert_eq!(record.transcript(game, |_| String::new()).unwrap().0, played.0, "{text}");
}

fn variants() -> impl Strategy<Value = Variant> {
    with_any_opening(prop_oneof![4 => any_variant(GameKind::Puluc), 1 => any_variant(GameKind::Buffa)])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_game_that_is_written_down_reads_back_the_same(variant in variants(), seed: u64, is_fixed: bool) {
        let numbering = if is_fixed { Numbering::Fixed } else { Numbering::Own };
        with_game!(&variant, |game| assert_reads_back(&game, seed, numbering));
    }

    #[test]
    fn any_text_is_read_or_refused(
        text in "(game = buffa\n|throw,move\n)?(([0-9]{1,3}|from|to|off|city|stop|é|[-,;:.=\")]) ?|\n){0,25}",
    ) {
        if let Err(error) = read(&text) {
            prop_assert!(is_refusal(&error));
        }
    }
}

#[test]
fn a_table_may_give_the_two_ends_of_a_move_in_columns() {
    let start = "Player,Throw,From,To\nAna,3,city,3\nBen,2,city,2\n";
    assert_eq!(read(&format!("{start}Ana,2,3,5")).unwrap(), "0x4 5 | 0x4 2");
    assert_refused(&format!("{start}Ana,2,city,4"), "cannot play 'city to 4'");
}

#[test]
fn a_title_that_says_who_began_is_not_passed_over() {
    assert_refused("Ben went first\nAna,Ben\n3,2\n2 from 3,1 city", "could be a setting");
}

#[test]
fn moves_may_be_told_in_plain_words() {
    let puluc = "Ana 5\nBen 2\nAna 1 brought on a new piece\nBen: 3 from 2 to 5 takes Ana";
    assert_eq!(read(puluc).unwrap(), read("5\n2\n1 city\n3 from 2").unwrap());
    let buffa = "game = buffa\ntrack = 12\npieces = 2\ndice = 2\n";
    let told = "Joan 3-1: enter 3, enter 1\nMarc 5-2: enter 5, enter 2\nJoan 4-2: 1/5 3/5";
    let terse = "31 0-3 0-1\n52 0-5 0-2\n42 1/5 3/5";
    assert_eq!(read(&format!("{buffa}{told}")).unwrap(), read(&format!("{buffa}{terse}")).unwrap());
}

#[test]
fn a_game_may_be_told_in_sentences() {
    let told = "pieces = 2\nMaria threw a 3 and brought a piece on to space 3.\nTom threw 2, entered on 2.\n\
                Maria threw a 1 and moved from 3 to 4.\nTom threw a 4, moved 2 to 6 and captured her piece.\n\
                Maria threw 2 and brought her second piece on.\nTom threw a 1 and entered his other piece.";
    assert_eq!(read(told).unwrap(), read("pieces = 2\n3\n2\n1 from 3\n4 from 2\n2\n1 city").unwrap());
    assert_refused("Maria against Tom, two pieces each\n3", "write 'pieces = 2'");
    assert_refused("3\n2\n1 wandered off", "cannot be read as the moves of one throw");
}

#[test]
fn a_remark_that_gives_other_rules_is_pointed_out() {
    let record = Record::parse("# 2 pieces a player\n3", Path::new("game.txt")).unwrap();
    let usual = GameKind::Puluc.defaults();
    assert!(record.doubts_about(&usual).exactly_one().is_ok_and(|doubt| doubt.contains("'pieces = 2'")));
    assert_eq!(record.doubts_about(&usual.with("pieces", "2").unwrap()).count(), 0);
}

#[test]
fn a_move_back_to_the_city_is_never_taken_for_entering() {
    for rules in ["start = 0 8 | 0x2", "lap = bounce\nstart = 0 2r | 0x2"] {
        for line in ["4 back in the city", "4 back in", "4 back home", "4 back to the city"] {
            assert_eq!(read(&format!("pieces = 2\n{rules}\n{line}")).unwrap(), "0x2 | 0x2", "{line}");
        }
    }
}

#[test]
fn a_bounce_that_is_noted_must_have_happened() {
    let start = "pieces = 2\nlap = bounce\nstart = 3 8 | 0x2\n";
    for line in ["4 8 bounce", "4 8 bounced to 6", "4 8-6r", "4 bounces", "4 8 back to 6"] {
        assert_eq!(read(&format!("{start}{line}")).unwrap(), "3 6r | 0x2", "{line}");
    }
    for line in ["4 3 turns round", "4 3r"] {
        assert_refused(&format!("{start}{line}"), "cannot play");
    }
}

#[test]
fn every_line_with_unknown_words_is_listed_at_once() {
    assert_refused("2\n1\n3 sideways\n2 in\n1 upwards\n4 onwards", "there are 3 faults");
}

#[test]
fn stacks_scores_and_rescues_may_be_told_in_words() {
    let start = "start = 0x3 7+1 | 0x4\n";
    for line in ["3 stack 7 to off, scores 1 prisoner", "3 7-off +1", "3 moved the stack home"] {
        assert_eq!(read(&format!("{start}{line}")).unwrap(), "0x4 | 0x4", "{line}");
    }
    let rescue = "start = 0x4 | 0x4 7+1\n3 brought another one in, takes the stack and frees his man!";
    assert_eq!(read(rescue).unwrap(), "0x4 3+1 | 0x4");
}

#[test]
fn tables_may_count_the_sticks_and_rounds_may_have_their_throws_in_brackets() {
    let table = "Turn,Player,Sticks up,From,To\n1,Ana,0,city,5\n2,Ben,2,city,2";
    assert_eq!(read(table).unwrap(), "0x4 5 | 0x4 2");
    assert_refused(&table.replace("Sticks up", "Got"), "names no throw");
    let rounds = "    Ana        Ben\n1.  (5) in-5   (3) in-3\n2.  (3) 5-8    (2) in x2!";
    assert_eq!(read(rounds).unwrap(), "0x4 | 0x3 2+1 3");
}

#[test]
fn an_unknown_word_is_named() {
    assert_refused("2\n1\n3 from 2 sideways", "(not understood: 'sideways')");
    assert_refused("2\n1\n3 from 9\n2 in, grinning at 2 wildly", "(not understood: 'grinning' and 'wildly')");
}

#[test]
fn an_opponents_name_is_passed_over_only_where_it_cannot_begin_a_throw() {
    let start = "first = Ana\nsecond = Ben\nstart = 0x4 2 | 0x4 5\n";
    for line in ["3 moved 2 to 5 and took Ben's piece!", "3 2 to 5, took Ben!", "3 2 to 5 and took it back"] {
        assert_eq!(read(&format!("{start}{line}")).unwrap(), "0x4 5+1 | 0x4", "{line}");
    }
    assert_refused(&format!("{start}3 Ben 2"), "not understood: 'ben'");
}

#[test]
fn both_ends_of_the_road_and_no_stick_up_may_be_told_in_words() {
    for line in ["Ana threw none up (5), home to 5", "Ana threw none up, new piece"] {
        assert_eq!(read(&format!("first = Ana\n{line}")).unwrap(), "0x4 5 | 0x5", "{line}");
    }
    assert_eq!(read("start = 0x3 7+1 | 0x4\n3, 7 off the end, scores 1").unwrap(), "0x4 | 0x4");
}
