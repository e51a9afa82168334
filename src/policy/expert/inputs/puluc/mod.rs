//! Reading a position of Puluc.
//!
//! | File | Job |
//! |---|---|
//! | `inputs.rs` | Numbers the inputs of one board. |
//! | `reach.rs`, `totals.rs` | Work out the dangers of a stack, and the facts about a whole position. |
//! | `bouncing.rs` | Reads the stacks where pieces turn round at the far end. |
//! | `scene.rs` | Reads the positions after all the plays of a throw, from what each play changes. |
//! | `general.rs` | Makes each input of one board from parts that many boards share. |

mod bouncing;
pub mod general;
mod inputs;
mod reach;
mod scene;
mod totals;

use self::bouncing::BouncingReach;
pub use self::inputs::MAX_SHORT_TRACK;
use self::inputs::{Danger, StackInputs};
use self::reach::{Movers, Reach};
use self::scene::Scenery;
use self::totals::{Carried, Totals};
use super::{THROWER, WAITER};
use crate::games::puluc::{Lap, Puluc};
use crate::games::{Orders, PackedPlay, Rules, State, for_each_play};
use crate::policy::expert::learnable::{DirectInputs, Edition, Encoder, Input};
use crate::policy::expert::network::Sum;

pub struct PulucEncoder {
    reach: Reach,
    bouncing: Option<BouncingReach>,
    totals: Totals,
    scenery: Option<Box<Scenery>>,
}

impl PulucEncoder {
    pub fn new(game: &Puluc, edition: Edition) -> Self {
        let reach = Reach::new(game, edition);
        let bouncing = (game.options.lap == Lap::Bounce).then(|| BouncingReach::new(game));
        Self { scenery: Scenery::new(game, edition, &reach), reach, bouncing, totals: Totals::new(game, edition) }
    }

    #[inline(always)]
    fn read_stacks(
        &self,
        game: &Puluc,
        state: &State<Puluc>,
        role: u8,
        [friends, enemies]: [Movers; 2],
        switch_on: &mut impl FnMut(Input),
    ) -> Carried {
        let side = if role == THROWER { state.own() } else { state.enemy() };
        let mut carried = Carried::default();
        for space in side.stacks {
            let inputs = StackInputs::of(role, state.turn.is_second_throw, side.load(space));
            let enemy_space = game.board().opposite(space);
            let risk = if game.safe.contains(space) { 0 } else { self.reach.odds(enemies, enemy_space) };
            switch_on(inputs.place(space));
            switch_on(inputs.danger(Danger::of(risk, self.reach.odds(friends, space))));
            switch_on(inputs.view(enemies.seen_from(enemy_space)));
            carried.add(Carried::of(game, space, side.load(space)));
        }
        carried
    }
}

impl Encoder<Puluc> for PulucEncoder {
    const INPUTS: usize = inputs::INPUTS;
    const STAGES: usize = totals::STAGES;

    #[inline(always)]
    fn read(&self, game: &Puluc, state: &State<Puluc>, mut switch_on: impl FnMut(Input)) -> DirectInputs {
        if let Some(bouncing) = &self.bouncing {
            let carried = bouncing.read_stacks(game, state, &mut switch_on);
            return self.totals.read(state, carried, switch_on);
        }
        let own_movers = Movers::of(game, state.own());
        let enemy_movers = Movers::of(game, state.enemy());
        let by_own = self.read_stacks(game, state, THROWER, [own_movers, enemy_movers], &mut switch_on);
        let by_enemy = self.read_stacks(game, state, WAITER, [enemy_movers, own_movers], &mut switch_on);
        self.totals.read(state, [by_own, by_enemy], switch_on)
    }

    #[inline(always)]
    fn read_plays(
        &self,
        game: &Puluc,
        state: &State<Puluc>,
        empty: Sum<'_>,
        mut visit: impl FnMut(PackedPlay, &State<Puluc>, Sum<'_>, DirectInputs),
    ) {
        let mut stacks = scene::Stacks::new();
        #[expect(clippy::manual_map, reason = "a closure would be compiled without the caller's vector instructions")]
        let scene = match &self.scenery {
            Some(scenery) => Some(scenery.scene(game, state, empty, &mut stacks)),
            None => None,
        };
        for_each_play(
            game,
            state,
            Orders::Few,
            #[inline(always)]
            |play, end| match &scene {
                Some(scene) if scene.leads_to(end) => {
                    let (sum, direct) = scene.read_after(play.first(), end, &self.totals, &mut stacks);
                    visit(play, end, sum, direct);
                }
                _ => {
                    let mut sum = empty;
                    let direct = self.read_into(game, end, &mut sum);
                    visit(play, end, sum, direct);
                }
            },
        );
    }
}
