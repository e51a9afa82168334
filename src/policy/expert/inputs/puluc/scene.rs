//! Reading the positions after all the plays of one throw, from what each play changes.
//!
//! The odds of reaching a space, and the view from it, are sums over a side's pieces. So they are kept for all the
//! spaces at once, a byte each, and a move takes one piece's share away and adds another. The inputs are the very ones
//! that [`Encoder::read`](crate::policy::expert::learnable::Encoder::read) gives.

use std::ops::BitAnd;

use bytemuck::cast;

use super::inputs::{Danger, StackInputs};
use super::reach::{Movers, Reach};
use super::totals::{Carried, Totals};
use crate::games::puluc::side::{Load, Side};
use crate::games::puluc::{Lap, Puluc};
use crate::games::{Move, Phase, Rules, Seat, Space, Spaces, State};
use crate::policy::expert::inputs::{SIDES, THROWER, WAITER};
use crate::policy::expert::learnable::{DirectInputs, Edition};
use crate::policy::expert::network::Sum;
use crate::policy::expert::register::{self, Register};

/// A *place* is a space in the numbers of the side that moves. So many fill a vector register.
const PLACES: usize = register::BYTES;
/// The two sides, as indexes.
const MOVER: usize = 0;
const ENEMY: usize = 1;

/// What some pieces of one side do to each place.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Influence {
    /// The odds that one of them lands there.
    odds: Register,
    /// How they look to an enemy who stands there.
    view: Register,
}

impl Influence {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.odds = self.odds.zip_bytes(other.odds, u8::wrapping_add);
        self.view = self.view.zip_bytes(other.view, u8::wrapping_add);
    }

    #[inline(always)]
    fn remove(&mut self, other: &Self) {
        self.odds = self.odds.zip_bytes(other.odds, u8::wrapping_sub);
        self.view = self.view.zip_bytes(other.view, u8::wrapping_sub);
    }
}

/// What all the scenes of one variant are made from.
pub struct Scenery {
    /// By side, whether it is laden, and its own space.
    of_stack: [[[Influence; PLACES]; 2]; SIDES],
    /// By side, and whether a piece may enter from it.
    of_city: [[Influence; 2]; SIDES],
    /// By place: all ones, or zero if it is safe. The safe spaces are the same from either end.
    exposed: Register,
    /// A free piece that will wrap round from here is read as one in the city, and so hides any that is.
    hiding_the_city: Spaces,
    /// By whether the next throw is a turn's second, by role, and by load.
    inputs: [[[StackInputs; 256]; SIDES]; 2],
}

impl Scenery {
    /// There is none for a track that is too long, or for odds that are not plain sums.
    pub fn new(game: &Puluc, edition: Edition, reach: &Reach) -> Option<Box<Self>> {
        let track = game.options.track.0;
        if edition == Edition::First || game.options.lap == Lap::Bounce || usize::from(track) >= PLACES {
            return None;
        }
        let influence_of = |side: usize, pieces: Side| {
            let movers = Movers::of(game, &pieces);
            let mut odds = [0; PLACES];
            let mut view = [0; PLACES];
            for space in game.track {
                odds[place_of(game, side, space)] = reach.odds(movers, space);
                view[place_of(game, side, space)] = movers.seen_from(space);
            }
            Influence { odds: Register::of(odds), view: Register::of(view) }
        };
        let of_stack = |side: usize, prisoners: u8, space: Space| {
            let mut pieces = Side::EMPTY;
            if game.track.contains(space) {
                pieces.place(space, Load::new(prisoners, 0));
            }
            influence_of(side, pieces)
        };
        let of_city = |side: usize, waiting: u8| {
            let mut pieces = Side::EMPTY;
            pieces.city = waiting;
            influence_of(side, pieces)
        };
        let exposed: [u8; PLACES] =
            std::array::from_fn(|place| if game.safe.contains(Space(place as u8)) { 0 } else { u8::MAX });
        let inputs_of = |is_second_throw, role| Load::all().map(|load| StackInputs::of(role, is_second_throw, load));
        Some(Box::new(Self {
            of_stack: [MOVER, ENEMY].map(|side| {
                [0, 1].map(|prisoners| std::array::from_fn(|space| of_stack(side, prisoners, Space(space as u8))))
            }),
            of_city: [MOVER, ENEMY].map(|side| [0, 1].map(|city| of_city(side, city))),
            exposed: Register::of(exposed),
            hiding_the_city: Spaces::only(Space(track)).when(game.options.lap == Lap::Wrap),
            inputs: [false, true].map(|is_second_throw| [THROWER, WAITER].map(|role| inputs_of(is_second_throw, role))),
        }))
    }

    /// The scene of a state that awaits a choice.
    #[inline(always)]
    pub fn scene<'a>(
        &'a self,
        game: &'a Puluc,
        state: &'a State<Puluc>,
        empty: Sum<'a>,
        stacks: &mut Stacks,
    ) -> Scene<'a> {
        let mut passed = *state;
        game.end_throw(&mut passed);
        let [of_thrower, of_waiter] = &self.inputs[usize::from(passed.turn.is_second_throw)];
        let mut scene = Scene {
            game,
            scenery: self,
            state,
            next_seat: passed.seat,
            next_is_second_throw: passed.turn.is_second_throw,
            inputs: if passed.seat == state.seat { [of_thrower, of_waiter] } else { [of_waiter, of_thrower] },
            sum_of_places: empty,
            influences: Default::default(),
            carried: Default::default(),
            slots: 0,
        };
        for space in state.own().stacks {
            scene.put::<MOVER>(space, state.own().load(space), stacks);
        }
        for space in state.enemy().stacks {
            scene.put::<ENEMY>(space, state.enemy().load(space), stacks);
        }
        scene
    }

    #[inline(always)]
    fn of_stack(&self, side: usize, space: Space, load: Load) -> &Influence {
        &self.of_stack[side][usize::from(load.prisoners() > 0)][usize::from(space.0) % PLACES]
    }

    #[inline(always)]
    fn of_city(&self, game: &Puluc, side: usize, pieces: &Side) -> &Influence {
        let is_seen = (pieces.stacks & !pieces.laden & self.hiding_the_city).is_empty();
        &self.of_city[side][usize::from((pieces.city > 0) & is_seen & !game.is_at_limit(pieces))]
    }
}

#[inline(always)]
fn place_of(game: &Puluc, side: usize, space: Space) -> usize {
    usize::from(if side == MOVER { space } else { game.board().opposite(space) }.0) % PLACES
}

/// The inputs of the stacks, by *slot*: the mover's places, then the enemy's. A slot without a stack holds anything.
/// A move lands in a slot that no other move of its throw needs, so one set serves them all.
pub struct Stacks([StackInputs; SIDES * PLACES]);

impl Stacks {
    #[inline(always)]
    pub fn new() -> Self {
        Self([StackInputs::default(); _])
    }
}

/// The stacks of a position, as they will be read at the next throw.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    game: &'a Puluc,
    scenery: &'a Scenery,
    state: &'a State<Puluc>,
    /// Who throws next, and which throw of the turn it is, unless a capture earns another.
    next_seat: Seat,
    next_is_second_throw: bool,
    /// By side and load.
    inputs: [&'a [StackInputs; 256]; SIDES],
    sum_of_places: Sum<'a>,
    influences: [Influence; SIDES],
    carried: [Carried; SIDES],
    /// A bit for each slot that has a stack.
    slots: u64,
}

impl<'a> Scene<'a> {
    /// Whether a play has led to the throw that the scene was made for.
    #[inline(always)]
    pub fn leads_to(&self, end: &State<Puluc>) -> bool {
        end.phase == Phase::Throw && end.seat == self.next_seat && end.turn.is_second_throw == self.next_is_second_throw
    }

    /// Reads `end`, which the move has led to.
    #[inline(always)]
    pub fn read_after(
        mut self,
        chosen: Move,
        end: &State<Puluc>,
        totals: &Totals,
        stacks: &mut Stacks,
    ) -> (Sum<'a>, DirectInputs) {
        let [mover, enemy] = [self.state.seat, self.state.seat.other()].map(|seat| end.side(seat));
        let mut unmoved = self.state.own().stacks;
        if let Move::Step { from, .. } = chosen
            && from != Space::HOME
        {
            self.lift::<MOVER>(from, self.state.own().load(from));
            unmoved = unmoved & !Spaces::only(from);
        }
        if let Some(captured) = (self.state.enemy().stacks & !enemy.stacks).next() {
            self.lift::<ENEMY>(captured, self.state.enemy().load(captured));
        }
        if let Some(landing) = (mover.stacks & !unmoved).next() {
            self.put::<MOVER>(landing, mover.load(landing), stacks);
        }
        self.influences[MOVER].add(self.scenery.of_city(self.game, MOVER, mover));
        self.influences[ENEMY].add(self.scenery.of_city(self.game, ENEMY, enemy));

        let mut sum = self.sum_with_dangers_and_views(stacks);
        let [by_mover, by_enemy] = self.carried;
        let carried = if end.seat == self.state.seat { [by_mover, by_enemy] } else { [by_enemy, by_mover] };
        let reading = totals.read(
            end,
            carried,
            #[inline(always)]
            |input| sum.add(input),
        );
        (sum, reading)
    }

    #[inline(always)]
    fn sum_with_dangers_and_views(&self, stacks: &Stacks) -> Sum<'a> {
        let [mover, enemy] = &self.influences;
        let dangers: [u8; SIDES * PLACES] = cast([self.dangers(mover, enemy), self.dangers(enemy, mover)]);
        let views: [u8; SIDES * PLACES] =
            cast::<[[u8; PLACES]; SIDES], _>([enemy.view.numbers(), mover.view.numbers()]);

        let mut sum = self.sum_of_places;
        let mut slots_left = self.slots;
        while slots_left != 0 {
            let slot = slots_left.trailing_zeros() as usize;
            slots_left &= slots_left - 1;
            sum.add(stacks.0[slot].danger(Danger(dangers[slot])));
            sum.add(stacks.0[slot].view(views[slot]));
        }
        sum
    }

    /// By place, the danger to a stack of the side with these friends.
    #[inline(always)]
    fn dangers(&self, friends: &Influence, enemies: &Influence) -> [u8; PLACES] {
        let risks = enemies.odds.zip_bytes(self.scenery.exposed, u8::bitand);
        risks.zip_bytes(friends.odds, |risk, cover| Danger::of(risk, cover).0).numbers()
    }

    #[inline(always)]
    fn put<const SIDE: usize>(&mut self, space: Space, load: Load, stacks: &mut Stacks) {
        let slot = SIDE * PLACES + place_of(self.game, SIDE, space);
        let inputs = self.inputs[SIDE][load.number()];
        stacks.0[slot] = inputs;
        self.slots |= 1 << slot;
        self.sum_of_places.add(inputs.place(space));
        self.influences[SIDE].add(self.scenery.of_stack(SIDE, space, load));
        self.carried[SIDE].add(Carried::of(self.game, space, load));
    }

    #[inline(always)]
    fn lift<const SIDE: usize>(&mut self, space: Space, load: Load) {
        self.slots &= !(1 << (SIDE * PLACES + place_of(self.game, SIDE, space)));
        self.sum_of_places.remove(self.inputs[SIDE][load.number()].place(space));
        self.influences[SIDE].remove(self.scenery.of_stack(SIDE, space, load));
        self.carried[SIDE].remove(Carried::of(self.game, space, load));
    }
}
