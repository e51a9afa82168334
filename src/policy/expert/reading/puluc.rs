//! The inputs of Puluc: the pieces that each side has, and for each stack its place, its load and its danger.

use super::{COUNTS, Family, SIDES, THROWER, WAITER};
use crate::games::puluc::rules::Headings;
use crate::games::puluc::side::Side;
use crate::games::puluc::{Puluc, ThrowMode};
use crate::games::{Course, Input, Learnable, Reader, Reading, Rules, Space, State};

/// Which throw of the turn is next, and each side's active pieces: those that are not prisoners.
const BALANCE: Family<3> = Family::first([2, COUNTS, COUNTS]);
/// A side's pieces in the city, and its active pieces.
const CITY: Family<3> = BALANCE.then([SIDES, COUNTS, COUNTS]);
/// A stack's escorted friends, its prisoners and its space.
const PLACE: Family<4> = CITY.then([SIDES, MAX_ESCORTED as usize + 1, MAX_PRISONERS as usize + 1, SPACES]);
/// Which throw is next; a stack's load, the odds that the enemy reaches it, and the odds that a friend reaches its
/// space and so could avenge it.
const DANGER: Family<5> = PLACE.then([SIDES, 2, MAX_LOAD as usize + 1, ALL_ODDS as usize + 1, COVER_LEVELS]);
/// Whether a stack is laden, and which of the spaces before it hold an oncoming enemy.
const VIEW: Family<3> = DANGER.then([SIDES, 2, 1 << VIEW_SPACES]);

// Where a few pieces share a long track, the game is one of keeping distance. Then every pair of them is read too.

/// Which throw is next, and the spaces of one mover of each side.
const FOES: Family<3> = VIEW.then([2, SPACES, SPACES]);
/// The same, with whether each is laden and only the gap between them, which is learnt sooner.
const GAP: Family<4> = FOES.then([2, 2, 2, 2 * SPACES]);
/// Which throw is next, and the spaces of two movers of one side.
const FRIENDS: Family<4> = GAP.then([SIDES, 2, SPACES, SPACES]);

/// The city and the longest track.
const SPACES: usize = 51;
const MAX_PIECES_FOR_PAIRS: u8 = 4;
/// Larger numbers are read as these.
const MAX_ESCORTED: u8 = 3;
const MAX_PRISONERS: u8 = 7;
const MAX_LOAD: u8 = 3;
/// Odds are counted in sixteenths.
const ALL_ODDS: u8 = 16;
/// The odds of a friend need not be known so well.
const COVER_LEVELS: usize = 5;
const VIEW_SPACES: u8 = 8;
/// The stage is each side's active pieces, up to so many.
const MAX_ACTIVE_IN_STAGE: u8 = 4;

/// Pieces that are further away than this are taken to be out of reach.
const RANGE: u8 = 12;
/// The sets of distances up to [`RANGE`].
const WINDOWS: usize = 1 << RANGE;

impl Learnable for Puluc {
    type Reader = PulucReader;

    const LOG_ODDS_OF_LEAD: f32 = 4.0;
    const WORTH_OF_LEAD: f32 = 0.004;

    fn course(&self) -> Course {
        let track = u64::from(self.options.track.0);
        let pieces = u64::from(self.options.pieces.0);
        let mut throws = 10_000 * track * pieces * pieces.min(5);
        if reads_pairs(self) {
            // The pairs of spaces grow with the square of the track.
            throws = throws * track / 9;
        }
        if self.options.throw_mode == ThrowMode::Two {
            throws *= 2;
        }
        Course::without_luck(throws.clamp(100_000, 8_000_000))
    }

    fn reader(&self) -> PulucReader {
        let odds_by_window = |bit_of: fn(u8) -> u8| {
            Box::new(std::array::from_fn(|window| {
                let in_range = self.throws.iter().filter(|(throw, _)| throw.total() <= RANGE);
                let hits = in_range.filter(|(throw, _)| (window >> bit_of(throw.total())) & 1 == 1);
                (hits.map(|(_, odds)| odds).sum::<f64>() * f64::from(ALL_ODDS)).ceil() as u8
            }))
        };
        // A capture must count for more than the journey that it starts.
        let track = i32::from(self.options.track.0);
        let worth_of_piece = 2 * track + 2;
        PulucReader {
            odds_forward: odds_by_window(|distance| RANGE - distance),
            odds_backward: odds_by_window(|distance| distance - 1),
            worth_of_piece,
            reads_pairs: reads_pairs(self),
            lead_scale: 1.0 / (2 * worth_of_piece * i32::from(self.options.pieces.0)) as f32,
            captors_always_arrive: self.captors_always_arrive(),
        }
    }
}

/// On a shorter track a stack's view takes in everything before it. With more pieces there are too many pairs.
fn reads_pairs(game: &Puluc) -> bool {
    game.options.track.0 > VIEW_SPACES + 1 && game.options.pieces.0 <= MAX_PIECES_FOR_PAIRS
}

#[inline(always)]
fn read_pairs(state: &State<Puluc>, switch_on: &mut impl FnMut(Input)) {
    let throw = u8::from(state.turn.is_second_throw);
    for own in state.own().movers() {
        let own_is_laden = u8::from(state.own().laden.contains(own));
        for enemy in state.enemy().movers() {
            let enemy_is_laden = u8::from(state.enemy().laden.contains(enemy));
            switch_on(FOES.at([throw, own.0, enemy.0]));
            // Each side counts from its own end, so the sum of the two spaces tells the gap.
            switch_on(GAP.at([throw, own_is_laden, enemy_is_laden, own.0 + enemy.0]));
        }
    }
    for (role, side) in [(THROWER, state.own()), (WAITER, state.enemy())] {
        let mut further_on = side.movers();
        while let Some(rear) = further_on.next() {
            for front in further_on {
                switch_on(FRIENDS.at([role, throw, rear.0, front.0]));
            }
        }
    }
}

pub struct PulucReader {
    /// For each window of [`Movers`], the odds that one of them lands on its space.
    odds_forward: Box<[u8; WINDOWS]>,
    odds_backward: Box<[u8; WINDOWS]>,
    /// In spaces of a laden stack's journey.
    worth_of_piece: i32,
    /// Brings a lead in spaces within -1 to 1.
    lead_scale: f32,
    captors_always_arrive: bool,
    reads_pairs: bool,
}

/// Where one side's pieces stand, by the way that they travel, in that side's numbers.
#[derive(Clone, Copy)]
struct Movers {
    /// Shifted up by [`RANGE`]. Pieces that wrap round are there a second time, one lap behind.
    forward: u64,
    backward: u64,
}

impl Movers {
    #[inline(always)]
    fn of(game: &Puluc, side: &Side) -> Self {
        let Headings { forward, backward, wrapping } = game.headings(side);
        let a_lap_behind = ((wrapping & side.stacks).0 << RANGE) >> game.options.track.0;
        Self { forward: ((forward | wrapping).0 << RANGE) | a_lap_behind, backward: backward.0 }
    }

    /// Those within range that travel forward to a space, the nearest in the highest bit.
    #[inline(always)]
    fn forward_window(self, space: Space) -> usize {
        (self.forward >> space.0) as usize % WINDOWS
    }

    /// Those within range that travel backward to a space, the nearest in the lowest bit.
    #[inline(always)]
    fn backward_window(self, space: Space) -> usize {
        (self.backward >> (space.0 + 1)) as usize % WINDOWS
    }
}

/// What the stacks of one side add up to.
#[derive(Default)]
struct Carried {
    prisoners: u8,
    /// What it takes to score them, in spaces.
    journeys: i32,
}

impl PulucReader {
    /// The odds that one of the movers lands on a space. Those of the two directions are simply added.
    #[inline(always)]
    fn odds_of_reaching(&self, movers: Movers, space: Space) -> u8 {
        let forward = self.odds_forward[movers.forward_window(space)];
        let backward = self.odds_backward[movers.backward_window(space)];
        (forward + backward).min(ALL_ODDS)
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
            let load = side.load(space);
            let is_laden = u8::from(load.prisoners() > 0);
            let enemy_space = game.board().opposite(space);
            let risk = if game.safe.contains(space) { 0 } else { self.odds_of_reaching(enemies, enemy_space) };
            let cover = self.odds_of_reaching(friends, space).div_ceil(4);
            let view = (enemies.forward_window(enemy_space) >> (RANGE - VIEW_SPACES)) as u8;
            switch_on(PLACE.at([
                role,
                load.escorted().min(MAX_ESCORTED),
                load.prisoners().min(MAX_PRISONERS),
                space.0,
            ]));
            switch_on(DANGER.at([
                role,
                u8::from(state.turn.is_second_throw),
                (load.prisoners() + load.escorted()).min(MAX_LOAD),
                risk,
                cover,
            ]));
            switch_on(VIEW.at([role, is_laden, view]));

            // Scoring counts for a whole track's length, so it comes before any other step of a journey.
            let journey = game.distance_to_score(space).0 + game.options.track.0;
            carried.prisoners += load.prisoners();
            carried.journeys += i32::from(is_laden * journey);
        }
        carried
    }
}

impl Reader<Puluc> for PulucReader {
    const INPUTS: usize = FRIENDS.end();
    const STAGES: usize = (MAX_ACTIVE_IN_STAGE as usize + 1).pow(2);

    #[inline(always)]
    fn read(&self, game: &Puluc, state: &State<Puluc>, mut switch_on: impl FnMut(Input)) -> Reading {
        let own = state.own();
        let enemy = state.enemy();
        let own_movers = Movers::of(game, own);
        let enemy_movers = Movers::of(game, enemy);
        let by_own = self.read_stacks(game, state, THROWER, [own_movers, enemy_movers], &mut switch_on);
        let by_enemy = self.read_stacks(game, state, WAITER, [enemy_movers, own_movers], &mut switch_on);

        let own_active = own.alive - by_enemy.prisoners;
        let enemy_active = enemy.alive - by_own.prisoners;
        switch_on(BALANCE.at([u8::from(state.turn.is_second_throw), own_active, enemy_active]));
        switch_on(CITY.at([THROWER, own.city, own_active]));
        switch_on(CITY.at([WAITER, enemy.city, enemy_active]));
        if self.reads_pairs {
            read_pairs(state, &mut switch_on);
        }

        let lead_in_pieces = i32::from(own_active) - i32::from(enemy_active);
        let lead = self.worth_of_piece * lead_in_pieces - by_own.journeys + by_enemy.journeys;
        // A side with nothing to move can never capture again.
        let is_foregone = self.captors_always_arrive && own_active.min(enemy_active) == 0;
        Reading {
            stage: own_active.min(MAX_ACTIVE_IN_STAGE) * (MAX_ACTIVE_IN_STAGE + 1)
                + enemy_active.min(MAX_ACTIVE_IN_STAGE),
            lead: lead as f32 * self.lead_scale,
            foregone: is_foregone.then_some(f32::from(enemy_active == 0)),
        }
    }
}
