//! What is read of a Puluc position as a whole: the pieces of each side, their pairs, and the lead.

use super::inputs::{BALANCE, CITY, FOES, FRIENDS, GAP, MAX_SHORT_TRACK, SPACES};
use crate::games::puluc::Puluc;
use crate::games::puluc::side::{Load, Side};
use crate::games::{Space, State};
use crate::policy::expert::inputs::{THROWER, WAITER};
use crate::policy::expert::learnable::{DirectInputs, Edition, Input};

/// Pairs are read while the two sides have at most so many active pieces between them.
const MAX_ACTIVE_FOR_PAIRS: u8 = 5;
/// The first edition reads them throughout a game with at most so many pieces a side, and in no other.
const MAX_PIECES_FOR_PAIRS: u8 = 4;
/// What the greatest lead with five pieces is first taken to be worth.
const LOG_ODDS_OF_LEAD: f32 = 4.0;
/// The stage is each side's active pieces, up to so many.
const MAX_ACTIVE_IN_STAGE: u8 = 4;
pub const STAGES: usize = (MAX_ACTIVE_IN_STAGE as usize + 1).pow(2);

/// What the stacks of one side add up to.
#[derive(Clone, Copy, Default)]
pub struct Carried {
    prisoners: u8,
    /// What it takes to score them, in spaces.
    journeys: i32,
}

impl Carried {
    /// That of one stack.
    #[inline(always)]
    pub fn of(game: &Puluc, space: Space, load: Load) -> Self {
        // Scoring counts for a whole track's length, so it comes before any other step of a journey.
        let journey = game.distance_to_score(space).0 + game.options.track.0;
        Self { prisoners: load.prisoners(), journeys: i32::from(u8::from(load.prisoners() > 0) * journey) }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.prisoners += other.prisoners;
        self.journeys += other.journeys;
    }

    #[inline(always)]
    pub fn remove(&mut self, other: Self) {
        self.prisoners -= other.prisoners;
        self.journeys -= other.journeys;
    }
}

pub struct Totals {
    /// In spaces of a laden stack's journey.
    worth_of_piece: i32,
    /// Brings a lead in spaces within -1 to 1.
    lead_scale: f32,
    log_odds_of_lead: f32,
    captors_always_arrive: bool,
    max_active_for_pairs: u8,
    track: u8,
}

impl Totals {
    pub fn new(game: &Puluc, edition: Edition) -> Self {
        let track = game.options.track.0;
        let pieces = game.options.pieces.0;
        // A capture must count for more than the journey that it starts.
        let worth_of_piece = 2 * i32::from(track) + 2;
        Self {
            track,
            worth_of_piece,
            lead_scale: 1.0 / (2 * worth_of_piece * i32::from(pieces)) as f32,
            log_odds_of_lead: match edition {
                Edition::First => LOG_ODDS_OF_LEAD,
                Edition::Second | Edition::Third => LOG_ODDS_OF_LEAD * f32::from(pieces) / 5.0,
            },
            captors_always_arrive: game.captors_always_arrive(),
            max_active_for_pairs: match edition {
                _ if track <= MAX_SHORT_TRACK => 0,
                Edition::First if pieces <= MAX_PIECES_FOR_PAIRS => 2 * pieces,
                Edition::First => 0,
                Edition::Second | Edition::Third => MAX_ACTIVE_FOR_PAIRS,
            },
        }
    }

    /// The rest of a reading, once the stacks of the thrower and of the enemy have been read.
    #[inline(always)]
    pub fn read(
        &self,
        state: &State<Puluc>,
        [by_own, by_enemy]: [Carried; 2],
        mut switch_on: impl FnMut(Input),
    ) -> DirectInputs {
        let own = state.own();
        let enemy = state.enemy();
        let own_active = own.alive - by_enemy.prisoners;
        let enemy_active = enemy.alive - by_own.prisoners;
        switch_on(BALANCE.at([u8::from(state.turn.is_second_throw), own_active, enemy_active]));
        switch_on(CITY.at([THROWER, own.city, own_active]));
        switch_on(CITY.at([WAITER, enemy.city, enemy_active]));
        if own_active + enemy_active <= self.max_active_for_pairs {
            self.read_pairs(state, &mut switch_on);
        }

        let lead_in_pieces = i32::from(own_active) - i32::from(enemy_active);
        let lead = self.worth_of_piece * lead_in_pieces - by_own.journeys + by_enemy.journeys;
        let lead = lead as f32 * self.lead_scale;
        // A side with nothing to move can never capture again.
        let is_foregone = self.captors_always_arrive && own_active.min(enemy_active) == 0;
        DirectInputs {
            stage: own_active.min(MAX_ACTIVE_IN_STAGE) * (MAX_ACTIVE_IN_STAGE + 1)
                + enemy_active.min(MAX_ACTIVE_IN_STAGE),
            lead,
            first_log_odds: self.log_odds_of_lead * lead,
            foregone: is_foregone.then_some(f32::from(enemy_active == 0)),
        }
    }

    /// How far a mover has come. A turned piece has gone to the last space and part of the way back.
    #[inline(always)]
    fn way_of(&self, side: &Side, space: Space) -> u8 {
        if side.turned.contains(space) { (2 * self.track - space.0).min(SPACES as u8 - 1) } else { space.0 }
    }

    #[inline(always)]
    fn read_pairs(&self, state: &State<Puluc>, switch_on: &mut impl FnMut(Input)) {
        let throw = u8::from(state.turn.is_second_throw);
        let is_marked = |side: &Side, space| u8::from((side.laden | side.turned).contains(space));
        for own in state.own().movers() {
            for enemy in state.enemy().movers() {
                switch_on(FOES.at([throw, self.way_of(state.own(), own), self.way_of(state.enemy(), enemy)]));
                // Each side counts from its own end, so the sum of the two spaces tells the gap.
                switch_on(GAP.at([
                    throw,
                    is_marked(state.own(), own),
                    is_marked(state.enemy(), enemy),
                    own.0 + enemy.0,
                ]));
            }
        }
        for (role, side) in [(THROWER, state.own()), (WAITER, state.enemy())] {
            let mut further_on = side.movers();
            while let Some(rear) = further_on.next() {
                for front in further_on {
                    switch_on(FRIENDS.at([role, throw, self.way_of(side, rear), self.way_of(side, front)]));
                }
            }
        }
    }
}
