//! Buffa's fast move generator against a plain one, which lists every play and then applies the rules to the list.

use itertools::Itertools;
use proptest::prelude::*;

use super::thrown;
use crate::games::buffa::{BearOff, Buffa, BuffaOptions, MaxMove};
use crate::games::{Game, GameKind, Move, Phase, Seat, State};
use crate::testing::{any_variant, seeded};

/// A position as the number of pieces on each point, each side in its own numbers. Point 0 is the hand.
#[derive(Clone, Debug)]
struct PlainPosition {
    own: Vec<u8>,
    enemy: Vec<u8>,
}

/// A move that can be sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum PlainMove {
    Step { from: u8, die: u8 },
    Stop,
}

/// The moves of a turn, and the position that they end in.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Play {
    moves: Vec<PlainMove>,
    end: String,
}

/// How much of a throw a play uses. Dice are compared first, and then pips.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Usage {
    dice: usize,
    pips: u8,
}

impl Play {
    /// A play that wins counts as using every die.
    fn usage(&self, thrown: &[u8]) -> Usage {
        let wins = self.end.starts_with('-');
        if wins {
            return Usage { dice: thrown.len(), pips: thrown.iter().sum() };
        }
        let mut usage = Usage { dice: 0, pips: 0 };
        for played in &self.moves {
            if let PlainMove::Step { die, .. } = played {
                usage.dice += 1;
                usage.pips += die;
            }
        }
        usage
    }
}

fn followed_by(moves: &[PlainMove], next: PlainMove) -> Vec<PlainMove> {
    [moves, &[next]].concat()
}

fn side_text(counts: &[u8]) -> String {
    let mut piles = Vec::new();
    for (point, &count) in counts.iter().enumerate() {
        match count {
            0 => {}
            1 => piles.push(point.to_string()),
            _ => piles.push(format!("{point}x{count}")),
        }
    }
    if piles.is_empty() { "-".to_owned() } else { piles.join(" ") }
}

impl PlainPosition {
    fn text(&self) -> String {
        format!("{} | {}", side_text(&self.own), side_text(&self.enemy))
    }

    /// The position after one move, if that move is allowed.
    fn after_move(&self, rules: &BuffaOptions, from: usize, die: usize) -> Option<Self> {
        let rearmost = self.own.iter().position(|&count| count > 0)?;
        let must_enter = rearmost == 0;
        if self.own[from] == 0 || (must_enter && from != 0) {
            return None;
        }

        let off = self.own.len();
        let to = from + die;
        let mut next = self.clone();
        next.own[from] -= 1;
        if to >= off {
            let all_on_last_six = rearmost >= off - 6;
            let die_fits = to == off || (rules.bear_off == BearOff::Over && from == rearmost);
            return (all_on_last_six && die_fits).then_some(next);
        }

        let enemy_point = off - to;
        let enemies_there = self.enemy[enemy_point];
        if enemies_there >= 2 {
            return None;
        }
        next.own[to] += 1;
        next.enemy[enemy_point] = 0;
        next.enemy[0] += enemies_there;
        Some(next)
    }

    /// Adds every way to finish a turn with `dice`, whether or not the maximum-move rule allows it.
    fn list_plays(&self, rules: &BuffaOptions, dice: &[u8], so_far: &[PlainMove], plays: &mut Vec<Play>) {
        let mut can_move = false;
        for (place, &die) in dice.iter().enumerate() {
            let mut other_dice = dice.to_vec();
            other_dice.remove(place);
            for from in 0..self.own.len() {
                if let Some(next) = self.after_move(rules, from, die.into()) {
                    let moves = followed_by(so_far, PlainMove::Step { from: from as u8, die });
                    next.list_plays(rules, &other_dice, &moves, plays);
                    can_move = true;
                }
            }
        }
        if !can_move {
            plays.push(Play { moves: so_far.to_vec(), end: self.text() });
        } else if rules.max_move == MaxMove::Optional && !so_far.is_empty() {
            plays.push(Play { moves: followed_by(so_far, PlainMove::Stop), end: self.text() });
        }
    }

    /// The legal plays, sorted and without repeats.
    fn legal_plays(&self, rules: &BuffaOptions, dice: &[u8]) -> Vec<Play> {
        let mut plays = Vec::new();
        self.list_plays(rules, dice, &[], &mut plays);
        if rules.max_move == MaxMove::On {
            plays = plays.into_iter().max_set_by_key(|play| play.usage(dice));
        }
        plays.sort();
        plays.dedup();
        plays
    }
}

/// Every way to finish the turn with the moves that the game itself offers.
fn fast_plays(game: &Buffa, state: &State<Buffa>, so_far: &[PlainMove]) -> Vec<Play> {
    if state.phase() != Phase::Choice {
        return vec![Play { moves: so_far.to_vec(), end: state.seen_by(Seat::First).to_string() }];
    }
    let mut plays = Vec::new();
    for chosen in state.moves().iter() {
        let plain = match chosen {
            Move::Step { from, distance } => PlainMove::Step { from: from.0, die: distance.0 },
            Move::Stop => PlainMove::Stop,
        };
        let mut next = *state;
        game.play(&mut next, chosen);
        plays.extend(fast_plays(game, &next, &followed_by(so_far, plain)));
    }
    plays
}

/// The random numbers from which a position is made: own pieces close together, with enemies in their way.
#[derive(Clone, Debug)]
struct Layout {
    /// How far before the last point the own pieces begin.
    from_end: usize,
    /// Over how many points they are spread.
    spread: usize,
    /// For each own piece, a number that picks one of those points.
    own: Vec<usize>,
    enemy: Vec<EnemyPile>,
}

#[derive(Clone, Copy, Debug)]
struct EnemyPile {
    /// Picks a point among or just ahead of the own pieces.
    offset: usize,
    count: u8,
}

prop_compose! {
    /// Most piles close their point.
    fn any_enemy_pile()(offset in 0..200usize, count in prop_oneof![1 => Just(1u8), 3 => Just(2)]) -> EnemyPile {
        EnemyPile { offset, count }
    }
}

prop_compose! {
    /// Dice are most often wasted when few pieces are left, or near the end of the board, so both are common.
    fn any_layout()(
        from_end in prop_oneof![0..10usize, 0..70usize],
        spread in 1..12usize,
        own in prop_oneof![prop::collection::vec(0..60usize, 1..4), prop::collection::vec(0..60usize, 1..16)],
        enemy in prop::collection::vec(any_enemy_pile(), 0..9),
    ) -> Layout {
        Layout { from_end, spread, own, enemy }
    }
}

impl Layout {
    /// The position, without the pieces that these rules have no room for.
    fn position(&self, rules: &BuffaOptions) -> PlainPosition {
        const ENEMY_POINTS_AHEAD: usize = 8;
        let pieces = rules.pieces.0;
        let last_point = usize::from(rules.track.0);
        let off = last_point + 1;
        let rear = last_point.saturating_sub(self.from_end);

        let mut own = vec![0; off];
        for offset in self.own.iter().take(pieces.into()) {
            let point = (rear + offset % self.spread).min(last_point);
            own[point] += 1;
        }

        let mut enemy = vec![0; off];
        let mut enemy_pieces = 0;
        for pile in &self.enemy {
            let point = rear + 1 + pile.offset % (self.spread + ENEMY_POINTS_AHEAD);
            if point <= last_point && own[point] == 0 && enemy_pieces + pile.count <= pieces {
                enemy[off - point] += pile.count;
                enemy_pieces += pile.count;
            }
        }
        if enemy_pieces == 0 {
            // An enemy without a piece would already have won.
            enemy[0] = 1;
        }
        PlainPosition { own, enemy }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn the_fast_generator_offers_exactly_the_legal_plays(
        variant in any_variant(GameKind::Buffa),
        layout in any_layout(),
        three_dice in prop::collection::vec(1..=6u8, 3),
    ) {
        let game: Buffa = variant.game();
        let rules = game.options();
        let position = layout.position(rules);
        let dice = &three_dice[..rules.dice.0.into()];

        let state = thrown(&game, &position.text(), &dice.iter().join(","));
        let mut offered = fast_plays(&game, &state, &[]);
        offered.sort();
        prop_assert_eq!(offered, position.legal_plays(rules, dice), "{}", position.text());
    }
}
