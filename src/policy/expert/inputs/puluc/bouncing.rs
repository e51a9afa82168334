//! Reading the stacks of a position where pieces bounce.
//!
//! A piece may then reach a space with two throws, on its way out and on its way back. So the odds are taken from the
//! rules, throw by throw. The inputs are those of any other variant, and a turned piece has some that are otherwise idle.

use super::inputs::{ALL_ODDS, Danger, StackInputs};
use super::reach::Movers;
use super::totals::Carried;
use crate::games::puluc::Puluc;
use crate::games::puluc::side::Side;
use crate::games::{Distance, Rules, State};
use crate::policy::expert::inputs::{THROWER, WAITER};
use crate::policy::expert::learnable::Input;

/// Each distance that can be thrown, with its odds in sixteenths.
pub struct BouncingReach(Vec<(Distance, u8)>);

impl BouncingReach {
    pub fn new(game: &Puluc) -> Self {
        let in_sixteenths = |odds: f64| (odds * f64::from(ALL_ODDS)).round() as u8;
        Self(game.throws.iter().map(|&(throw, odds)| (Distance(throw.total()), in_sixteenths(odds))).collect())
    }

    /// By space, the odds that a side lands there.
    #[inline(always)]
    fn odds(&self, game: &Puluc, side: &Side) -> [u8; 64] {
        let mut odds = [0; 64];
        for &(distance, sixteenths) in &self.0 {
            for space in game.reach(side, distance) {
                odds[usize::from(space.0)] += sixteenths;
            }
        }
        odds
    }

    /// Returns what the thrower and the waiter carry.
    #[inline(always)]
    pub fn read_stacks(&self, game: &Puluc, state: &State<Puluc>, switch_on: &mut impl FnMut(Input)) -> [Carried; 2] {
        let sides = [state.own(), state.enemy()];
        let odds = [self.odds(game, sides[0]), self.odds(game, sides[1])];
        let mut carried = [Carried::default(); 2];
        for role in [THROWER, WAITER] {
            let (own, other) = (usize::from(role), usize::from(1 - role));
            let enemies = Movers::of(game, sides[other]);
            for space in sides[own].stacks {
                let (load, enemy_space) = (sides[own].load(space), game.board().opposite(space));
                let mut inputs = StackInputs::of(role, state.turn.is_second_throw, load);
                if sides[own].turned.contains(space) {
                    inputs = inputs.turned(role);
                }
                switch_on(inputs.place(space));
                switch_on(
                    inputs.danger(Danger::of(odds[other][usize::from(enemy_space.0)], odds[own][usize::from(space.0)])),
                );
                switch_on(inputs.view(enemies.seen_from(enemy_space)));
                carried[own].add(Carried::of(game, space, load));
            }
        }
        carried
    }
}
