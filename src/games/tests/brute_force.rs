//! Buffa's fast move generator against a plain one, which lists every play and then applies the rules to the list.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;

use super::{pairs, thrown};
use crate::games::buffa::{BearOff, Buffa, BuffaOptions, MaxMove};
use crate::games::{Game, GameKind, Phase, Seat, State};
use crate::testing::{any_variant, seeded};

/// The pieces on each point, each side in its own numbers.
#[derive(Clone, Debug)]
struct Plain {
    own: Vec<u8>,
    enemy: Vec<u8>,
}

/// The starts and dice of a play, and the position that it ends in.
type Play = (Vec<(u8, u8)>, String);

impl Plain {
    fn text(&self) -> String {
        let side = |points: &[u8]| {
            let piles = points.iter().enumerate().filter(|(_, count)| **count > 0);
            let text = piles
                .map(|(point, &count)| if count > 1 { format!("{point}x{count}") } else { point.to_string() })
                .join(" ");
            if text.is_empty() { "-".to_owned() } else { text }
        };
        format!("{} | {}", side(&self.own), side(&self.enemy))
    }

    fn step(&self, rules: &BuffaOptions, from: usize, die: usize) -> Option<Self> {
        let (off, to) = (self.own.len(), from + die);
        let rearmost = self.own.iter().position(|&count| count > 0)?;
        if self.own[from] == 0 || (rearmost == 0 && from != 0) {
            return None;
        }
        let mut next = self.clone();
        next.own[from] -= 1;
        if to >= off {
            let fits = to == off || (rules.bear_off == BearOff::Over && from == rearmost);
            return (rearmost >= off - 6 && fits).then_some(next);
        }
        next.own[to] += 1;
        next.enemy[0] += std::mem::take(&mut next.enemy[off - to]);
        (self.enemy[off - to] < 2).then_some(next)
    }

    fn list(&self, rules: &BuffaOptions, dice: &[u8], so_far: &[(u8, u8)], plays: &mut Vec<Play>) {
        let mut stuck = true;
        for (place, from) in (0..dice.len()).cartesian_product(0..self.own.len()) {
            if let Some(next) = self.step(rules, from, dice[place].into()) {
                next.list(
                    rules,
                    &[&dice[..place], &dice[place + 1..]].concat(),
                    &[so_far, &[(from as u8, dice[place])]].concat(),
                    plays,
                );
                stuck = false;
            }
        }
        if stuck {
            plays.push((so_far.to_vec(), self.text()));
        } else if rules.max_move == MaxMove::Optional && !so_far.is_empty() {
            plays.push(([so_far, &[(0, 0)]].concat(), self.text()));
        }
    }

    fn legal_plays(&self, rules: &BuffaOptions, dice: &[u8]) -> BTreeSet<Play> {
        let mut plays = Vec::new();
        self.list(rules, dice, &[], &mut plays);
        let use_of = |(moves, end): &Play| match rules.max_move {
            MaxMove::On if end.starts_with('-') => (dice.len(), dice.iter().sum()),
            MaxMove::On => (moves.len(), moves.iter().map(|(_, die)| die).sum::<u8>()),
            _ => (0, 0),
        };
        plays.into_iter().max_set_by_key(use_of).into_iter().collect()
    }
}

fn fast_plays(game: &Buffa, state: &State<Buffa>, so_far: &[(u8, u8)]) -> Vec<Play> {
    if state.phase() != Phase::Choice {
        return vec![(so_far.to_vec(), state.seen_by(Seat::First).to_string())];
    }
    let onward = state.moves().iter().zip(pairs(state.moves())).flat_map(|(chosen, pair)| {
        let mut next = *state;
        game.play(&mut next, chosen);
        fast_plays(game, &next, &[so_far, &[pair]].concat())
    });
    onward.collect()
}

/// Own pieces within `spread` points of each other, often at the end of the board, with enemies in their way.
fn position(rules: &BuffaOptions, back: usize, spread: usize, own: &[usize], enemy: &[(usize, u8)]) -> Plain {
    let (off, pieces) = (usize::from(rules.track.0) + 1, rules.pieces.0);
    let mut plain = Plain { own: vec![0; off], enemy: vec![0; off] };
    let rear = (off - 1).saturating_sub(back);
    own.iter().take(pieces.into()).for_each(|draw| plain.own[(rear + draw % spread).min(off - 1)] += 1);
    for &(draw, count) in enemy {
        let point = rear + 1 + draw % (spread + 8);
        if point < off && plain.own[point] == 0 && plain.enemy.iter().sum::<u8>() + count <= pieces {
            plain.enemy[off - point] += count;
        }
    }
    plain.enemy[0] += u8::from(plain.enemy.iter().all(|&count| count == 0));
    plain
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn the_fast_generator_offers_exactly_the_legal_plays(
        variant in any_variant(GameKind::Buffa),
        back in prop_oneof![0..10usize, 0..70usize],
        spread in 1..12usize,
        own in prop_oneof![prop::collection::vec(0..60usize, 1..4), prop::collection::vec(0..60usize, 1..16)],
        enemy in prop::collection::vec((0..200usize, prop_oneof![1 => Just(1u8), 3 => Just(2)]), 0..9),
        dice in prop::collection::vec(1..=6u8, 3),
    ) {
        let game: Buffa = variant.game();
        let (plain, dice) = (position(game.options(), back, spread, &own, &enemy), &dice[..game.options().dice.0.into()]);
        let fast = fast_plays(&game, &thrown(&game, &plain.text(), &dice.iter().join(",")), &[]);
        prop_assert_eq!(fast.into_iter().sorted().collect_vec(), Vec::from_iter(plain.legal_plays(game.options(), dice)), "{}", plain.text());
    }
}
