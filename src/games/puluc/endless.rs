//! Telling before play whether the games of a variant may never end.
//!
//! A few causes can be read off the options. The others come from how the throws, the track and the house rules fit
//! together, and are found by trying every line of the end game in which each side has one piece left.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use itertools::iproduct;

use super::rules::Turn;
use super::side::Side;
use super::{Arrival, Finish, Lap, MaxMove, Puluc, PulucOptions, Safe, ThrowMode};
use crate::games::{
    Distance, Game, Handicap, Phase, Pieces, Pile, Position, Rules, Side as _, Space, Spaces, Start, State,
    for_each_end,
};

/// On a track this long, throws of 1 and 2 can end a game from any position. A test checks that.
const ROOMY_TRACK: u8 = 5;

impl Puluc {
    pub(super) fn cause_of_endless_games(&self) -> Option<&'static str> {
        if let Some(cause) = self.plain_cause_of_endless_games() {
            return Some(cause);
        }
        if self.lets_a_side_hide() {
            return Some("with two throws a turn on so short a track, a side need never leave a piece on it");
        }
        if self.is_roomy() || !has_dead_end(self.options) {
            return None;
        }
        Some(if !has_dead_end(PulucOptions { arrival: Arrival::Any, ..self.options }) {
            "a captor can stop where no throw takes it exactly to the city"
        } else if !has_dead_end(PulucOptions { safe: Safe::None, ..self.options }) {
            "the sides can meet only on safe spaces"
        } else {
            "these throws can keep the last pieces from ever meeting"
        })
    }

    /// Whether a side that holds all the enemy's pieces is sure to score them.
    pub(crate) fn captors_always_arrive(&self) -> bool {
        let may_be_stranded = self.options.arrival == Arrival::Exact && !self.can_throw(1);
        !may_be_stranded && self.plain_cause_of_endless_games().is_none()
    }

    fn plain_cause_of_endless_games(&self) -> Option<&'static str> {
        let PulucOptions { track, lap, max_move, .. } = self.options;
        let smallest_throw = self.throws[0].0.total();
        if lap == Lap::Wrap && track.0 == 1 {
            Some("pieces wrap on a track of one space")
        } else if max_move == MaxMove::On && smallest_throw > 1 {
            Some("the maximum-move rule is on and no throw is a 1")
        } else if lap == Lap::Home && 2 * smallest_throw > track.0 + 1 {
            Some("the smallest throw keeps the sides from meeting")
        } else {
            None
        }
    }

    /// Whether a turn's first throw always enters a piece that its second can take off again.
    fn lets_a_side_hide(&self) -> bool {
        let PulucOptions { track, lap, throw_mode, .. } = self.options;
        let enters_and_leaves = self.highest_throw().0 <= track.0 && 2 * self.throws[0].0.total() > track.0;
        throw_mode == ThrowMode::Two && lap == Lap::Home && enters_and_leaves
    }

    fn is_roomy(&self) -> bool {
        self.options.track.0 >= ROOMY_TRACK && self.can_throw(1) && self.can_throw(2)
    }

    fn can_throw(&self, number: u8) -> bool {
        self.throws.iter().any(|(throw, _)| throw.total() == number)
    }

    /// The spaces on which a free piece can come to stand before it turns, its city included.
    fn stops(&self) -> Spaces {
        if self.options.start != Start::USUAL || self.options.max_move == MaxMove::On {
            return self.track | Spaces::HOME;
        }
        let mut stops = Spaces::HOME;
        let mut unexplored = vec![Space::HOME];
        while let Some(from) = unexplored.pop() {
            for (throw, _) in &self.throws {
                if let Some(to) = self.free_landing(from, Distance(throw.total()))
                    && !stops.contains(to)
                    && (self.options.lap != Lap::Bounce || to.0 == from.0 + throw.total())
                {
                    stops |= Spaces::only(to);
                    unexplored.push(to);
                }
            }
        }
        stops
    }
}

/// Whether the end game of one piece against one can get to where no throws lead to a win.
fn has_dead_end(options: PulucOptions) -> bool {
    let game = Puluc::with_options(options);
    if options.pieces == Pieces(1) {
        return !can_always_be_won(&game, vec![game.start().into()]);
    }
    // On a very short track a side can also be blocked, or forced to move, by its own second piece.
    if options.track.0 < ROOMY_TRACK {
        let pairs = PulucOptions { pieces: Pieces(2), handicap: Handicap::NONE, start: Start::USUAL, ..options };
        let pairs = Puluc::with_options(pairs);
        if !can_always_be_won(&pairs, vec![pairs.start().into()]) {
            return true;
        }
    }
    // With more pieces a captor can be stranded even where the last capture wins, so the duel is played to its end.
    let duel = PulucOptions { finish: Finish::Scored, handicap: Handicap::NONE, ..options };
    let lone_piece = |space| Side::from_piles(&[Pile { space, count: 1, ..Pile::default() }], &[]);
    let pairs = iproduct!(game.stops(), game.stops()).filter(|&(own, enemy)| game.board().opposite(own) != enemy);
    let starts = pairs.map(|(own, enemy)| Position { own: lone_piece(own), enemy: lone_piece(enemy) }.into());
    !can_always_be_won(&Puluc::with_options(duel), starts.collect())
}

/// Whether some throws and moves lead to a win from every state that can follow these.
fn can_always_be_won(game: &Puluc, mut unexplored: Vec<State<Puluc>>) -> bool {
    /// A state that awaits a throw, as the thrower sees it.
    type Key = (Side, Side, Turn);
    let key = |state: &State<Puluc>| (*state.own(), *state.enemy(), state.turn);

    let mut predecessors: HashMap<Key, Vec<Key>, FixedState> =
        unexplored.iter().map(|state| (key(state), Vec::new())).collect();
    let mut can_be_won = Vec::new();
    while let Some(state) = unexplored.pop() {
        for &(throw, _) in game.throws() {
            let mut thrown = state;
            game.receive(&mut thrown, throw);
            for_each_end(game, &thrown, |end| {
                if end.phase() == Phase::Won {
                    return can_be_won.push(key(&state));
                }
                if !predecessors.contains_key(&key(end)) {
                    unexplored.push(*end);
                }
                predecessors.entry(key(end)).or_default().push(key(&state));
            });
        }
    }
    while let Some(state) = can_be_won.pop() {
        can_be_won.extend(predecessors.remove(&state).unwrap_or_default());
    }
    predecessors.is_empty()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::GameKind;
    use crate::testing::{any_variant, game, seeded};

    fn cause(rules: &str) -> &'static str {
        game::<Puluc>(rules).why_endless().unwrap_or("none")
    }

    #[test]
    fn each_way_of_never_ending_is_named() {
        let cases = [
            ("arrival=exact counting=alike", "exactly to the city"),
            ("arrival=exact throw_mode=summed finish=captive", "exactly to the city"),
            ("safe=ends track=2", "only on safe spaces"),
            ("safe=centre throw_with=odds:0:0:0:0:1:1", "only on safe spaces"),
            ("track=1 max_move=on finish=captive throw_with=d2 again=highest", "from ever meeting"),
            ("track=8 throw_with=odds:0:1:0:1", "from ever meeting"),
            ("track=5 throw_with=odds:0:0:1:1 throw_mode=two", "need never leave a piece"),
        ];
        for (rules, expected) in cases {
            assert!(cause(rules).contains(expected), "{rules}: {}", cause(rules));
        }
    }

    #[test]
    fn odd_rules_that_do_end_get_no_warning() {
        for rules in ["throw_with=odds:0:1:0:1 arrival=exact", "safe=ends track=3", "counting=alike safe=centre"] {
            assert_eq!(cause(rules), "none", "{rules}");
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn a_roomy_track_has_no_dead_end(variant in any_variant(GameKind::Puluc), track in ROOMY_TRACK..10) {
            let game: Puluc = variant.with("track", &track.to_string())?.game();
            prop_assert!(!(game.is_roomy() && has_dead_end(game.options)));
        }
    }
}
