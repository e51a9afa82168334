//! What the judge is told about a position that awaits a throw.
//!
//! The last place of most inputs is an amount. Training treats such a run of inputs as a ladder, each rung of which
//! starts from the one below, so that a rare amount is judged much like the nearest common one.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::shots::{OUTCOMES, Throws};
use crate::games::buffa::side::Side;
use crate::games::buffa::{BearOff, Buffa, MaxMove};
use crate::games::{Rules, Space, Spaces};
use crate::policy::expert::inputs::bearing_off::{BearingOff, Spread, WORK_OF_PIP};
use crate::policy::expert::inputs::{COUNTS, InputRange, SIDES, THROWER, WAITER};
use crate::policy::expert::learnable::Input;

/// The hand and the points of the book's board. The points of any other board are read as some of these.
pub const PLACES: usize = 25;
/// A pure race; and while the sides can still hit each other, which of them have a piece in hand.
pub const STAGES: usize = 5;
pub const RACE: u8 = 0;
/// The readings of the rules that the expert tells apart.
pub const READINGS: usize = 4;

/// Shots are counted in twelfths of all outcomes, rounded up.
const TWELFTHS: usize = 13;
/// A closed point blocks a piece that is up to so far away.
pub const BLOCKING_RANGE: u8 = 12;
const SIX_POINTS: u64 = 0b11_1111;
/// The lead is told in quarters, from -6 to 6.
const LEADS: usize = 49;

/// The reading of the rules, and the stage.
const SETTING: InputRange<3> = InputRange::first([READINGS, STAGES, 1]);
/// Whether the sides can still hit each other, and the lead.
const LEAD: InputRange<2> = SETTING.then([2, LEADS]);
/// A place, and the pieces on it less one.
const POINT: InputRange<3> = LEAD.then([SIDES, PLACES, COUNTS - 1]);
/// Whether bearing off must be exact, and the pieces that are not borne off.
const LEFT: InputRange<3> = POINT.then([SIDES, 2, COUNTS]);
/// The work that is left, by its square root.
const WORK: InputRange<2> = LEFT.then([SIDES, 24]);
/// The work that bearing off will take beyond the pips.
const WASTE: InputRange<2> = WORK.then([SIDES, 24]);
/// A lone piece: the eighth of the board that it is in, and the shots at it.
const LONE: InputRange<3> = WASTE.then([SIDES, 8, TWELFTHS]);
/// The shots at any lone piece, in half twelfths, by the closed points among the six on which it would have to enter.
const SHOTS: InputRange<3> = LONE.then([SIDES, 7, 2 * TWELFTHS - 1]);
const DOUBLE_SHOTS: InputRange<2> = SHOTS.then([SIDES, TWELFTHS]);
/// A closed point, by its distance from the enemy's rearmost piece.
const WALL: InputRange<3> = DOUBLE_SHOTS.then([SIDES, BLOCKING_RANGE as usize, 1]);
/// Which of six points are closed to a side: those before its hand, those before its rearmost piece on the board, or
/// the six after those.
const BLOCKED: InputRange<4> = WALL.then([SIDES, 3, 1 << 6, 1]);
/// The closed points among the six on which a side enters, and its pieces in hand.
const SHUT_OUT: InputRange<3> = BLOCKED.then([SIDES, 7, 7]);
/// The longest row of closed points before a side's rearmost piece, and the pieces behind that row.
const TRAPPED: InputRange<3> = SHUT_OUT.then([SIDES, 7, 8]);
const REARMOST: InputRange<2> = TRAPPED.then([SIDES, PLACES]);
/// The pieces that have yet to pass the enemy's rearmost.
const IN_CONTACT: InputRange<2> = REARMOST.then([SIDES, COUNTS]);
/// The pips that a side can play before it must give up its rear points or bury pieces, in sevens.
const SPARE_PIPS: InputRange<2> = IN_CONTACT.then([SIDES, 20]);
pub const INPUTS: usize = SPARE_PIPS.end();

/// Two for each of 30 pieces, and those of the whole position.
const MAX_INPUTS_AT_ONCE: usize = 96;
/// What a lead of 1 is first taken to be worth.
const LOG_ODDS_OF_LEAD: f32 = 0.33;

/// Every input is in one of these.
pub fn ladders() -> impl Iterator<Item = Range<usize>> {
    let of_two = [LEAD, WORK, WASTE, DOUBLE_SHOTS, REARMOST, IN_CONTACT, SPARE_PIPS];
    let of_three = [SETTING, POINT, LEFT, LONE, SHOTS, WALL, SHUT_OUT, TRAPPED];
    of_two
        .into_iter()
        .flat_map(InputRange::runs)
        .chain(of_three.into_iter().flat_map(InputRange::runs))
        .chain(BLOCKED.runs())
}

/// A position as the judge takes it, seen by the player to throw.
pub struct Reading {
    pub inputs: ArrayVec<Input, MAX_INPUTS_AT_ONCE>,
    pub stage: u8,
    /// The enemy's work less the thrower's, in pips. Luck grows with the square root of all that is left, so it is
    /// measured against that.
    pub lead: f32,
}

impl Reading {
    /// A guess that needs no learning. The judge corrects it.
    #[inline(always)]
    pub fn first_log_odds(&self) -> f32 {
        LOG_ODDS_OF_LEAD * self.lead
    }

    /// An amount that is too large for its ladder is read as the top rung.
    #[inline(always)]
    fn note<const N: usize>(&mut self, range: InputRange<N>, places: [u8; N]) {
        self.inputs.push(range.at_most(places));
    }
}

/// What the pieces on one point add to a reading.
#[derive(Clone, Copy)]
struct Share {
    /// By role.
    inputs: [Input; SIDES],
    spread: Spread,
    pips: u16,
    spare_pips: u16,
}

impl Share {
    fn of(game: &Buffa, point: Space, place: u8, count: u8) -> Self {
        let distance = u16::from(game.off().0 - point.0);
        // Two pieces stay on each of the first six points.
        let free = count.saturating_sub(if (1..=6).contains(&point.0) { 2 } else { 0 });
        let mut spread = Spread::default();
        spread.add(Spread::of_one_piece(game, point), count);
        Self {
            inputs: [THROWER, WAITER].map(|role| POINT.at_most([role, place, count.saturating_sub(1)])),
            spread,
            pips: u16::from(count) * distance,
            spare_pips: u16::from(free) * distance.saturating_sub(5),
        }
    }
}

pub struct Reader {
    pub game: Buffa,
    /// By point. The first six and the last six keep their places, and the rest share out the middle.
    places: [u8; 64],
    /// By point, and by the pieces on it.
    shares: Vec<[Share; COUNTS]>,
    bearing_off: BearingOff,
    throws: Throws,
}

impl Reader {
    pub fn new(game: &Buffa) -> Self {
        let track = usize::from(game.options.track.0);
        let place_of = |point: usize| match point {
            ..=6 => point,
            _ if point + 6 > track => PLACES - 1 - track.saturating_sub(point),
            _ => 7 + (12 * (point - 7) + 6) / (track - 12),
        };
        let shares_at = |point: usize| {
            std::array::from_fn(|count| Share::of(game, Space(point as u8), place_of(point) as u8, count as u8))
        };
        Self {
            game: game.clone(),
            places: std::array::from_fn(|point| place_of(point) as u8),
            shares: (0..=track).map(shares_at).collect(),
            bearing_off: BearingOff::new(game),
            throws: Throws::of(game),
        }
    }

    #[inline(always)]
    pub fn place(&self, point: Space) -> u8 {
        self.places[usize::from(point.0) % 64]
    }

    /// With the maximum-move rule on or off the expert judges alike, so that a comparison of the two has no gap of style.
    #[inline(always)]
    pub fn reading_of_rules(&self) -> u8 {
        let options = &self.game.options;
        2 * u8::from(options.max_move == MaxMove::Optional) + u8::from(options.bear_off == BearOff::Exact)
    }

    #[inline(always)]
    pub fn stage(&self, own: &Side, enemy: &Side) -> u8 {
        let [own_rear, enemy_rear] = [own.rearmost(), enemy.rearmost()];
        let in_contact = 1 + u8::from(own_rear == Space::HOME) + 2 * u8::from(enemy_rear == Space::HOME);
        if own_rear.0 + enemy_rear.0 < self.game.off().0 { in_contact } else { RACE }
    }

    #[inline(always)]
    pub fn read(&self, thrower: &Side, waiter: &Side) -> Reading {
        let stage = self.stage(thrower, waiter);
        let mut reading = Reading { inputs: ArrayVec::new(), stage, lead: 0.0 };
        reading.note(SETTING, [self.reading_of_rules(), stage, 0]);
        let mut work = [0.0; SIDES];
        for (role, side, enemy) in [(THROWER, thrower, waiter), (WAITER, waiter, thrower)] {
            work[usize::from(role)] = self.read_pieces(role, side, &mut reading);
            if stage != RACE {
                self.read_shots(role, side, enemy, &mut reading);
                self.read_blocks(role, side, enemy, &mut reading);
            }
        }
        let [own_work, enemy_work] = work;
        reading.lead = (enemy_work - own_work) / (enemy_work + own_work).sqrt();
        reading.note(LEAD, [u8::from(stage != RACE), (4.0 * reading.lead + LEADS as f32 / 2.0) as u8]);
        reading
    }

    /// Returns the work that the side has left, in pips.
    #[inline(always)]
    fn read_pieces(&self, role: u8, side: &Side, reading: &mut Reading) -> f32 {
        let mut spread = Spread::default();
        let (mut pips, mut spare_pips) = (0, 0);
        for (point, count) in side.counts() {
            let share = &self.shares[usize::from(point.0)][usize::from(count) % COUNTS];
            reading.inputs.push(share.inputs[usize::from(role)]);
            spread.add(share.spread, 1);
            pips += share.pips;
            spare_pips += share.spare_pips;
        }
        let work = self.bearing_off.work_left(spread) as f32 / WORK_OF_PIP as f32;
        reading.note(LEFT, [role, u8::from(self.game.options.bear_off == BearOff::Exact), spread.pieces()]);
        reading.note(WORK, [role, work.sqrt() as u8]);
        reading.note(WASTE, [role, ((work - f32::from(pips)) / 7.0) as u8]);
        if reading.stage != RACE {
            reading.note(SPARE_PIPS, [role, (spare_pips / 7) as u8]);
        }
        work
    }

    /// The enemy's throws that hit a side's lone pieces.
    #[inline(always)]
    fn read_shots(&self, role: u8, side: &Side, enemy: &Side, reading: &mut Reading) {
        let board = self.game.board();
        let targets = board.mirrored(side.lone() & self.game.track) & !Spaces::below(enemy.rearmost());
        if targets.is_empty() {
            return;
        }
        let open = self.game.track & !board.mirrored(side.two_or_more());
        let landings = self.throws.landings(enemy, open);
        for target in targets {
            let shots = self.throws.hitting(&landings, Spaces::only(target));
            reading.note(LONE, [role, (self.place(board.opposite(target)) - 1) / 3, shots.div_ceil(OUTCOMES / 12)]);
        }
        let closed_entries = (enemy.two_or_more() & !self.game.before_last_six()).size();
        let shots = self.throws.hitting(&landings, targets);
        reading.note(SHOTS, [role, closed_entries, shots.div_ceil(OUTCOMES / 24)]);
        reading.note(DOUBLE_SHOTS, [role, self.throws.hitting_two(&landings, targets).div_ceil(OUTCOMES / 12)]);
    }

    /// The enemy's closed points in a side's way.
    #[inline(always)]
    fn read_blocks(&self, role: u8, side: &Side, enemy: &Side, reading: &mut Reading) {
        let board = self.game.board();
        let closed = board.mirrored(enemy.two_or_more() & self.game.track);
        let six_after = |point: u8| ((closed.0 >> (point + 1)) & SIX_POINTS) as u8;
        let rear = side.rearmost();
        let in_hand = side.count_at(Space::HOME);
        if in_hand > 0 {
            reading.note(BLOCKED, [role, 0, six_after(0), 0]);
        }
        let rear_on_board = (side.occupied() & self.game.track).next().unwrap_or_default();
        reading.note(BLOCKED, [role, 1, six_after(rear_on_board.0), 0]);
        reading.note(BLOCKED, [role, 2, six_after(rear_on_board.0 + 6), 0]);
        for distance in Spaces(closed.0 >> (rear.0 + 1)) & Spaces::below(Space(BLOCKING_RANGE)) {
            reading.note(WALL, [role, distance.0, 0]);
        }
        reading.note(SHUT_OUT, [role, six_after(0).count_ones() as u8, in_hand]);

        // Each pass keeps the closed points that begin a row one longer.
        let mut rows = closed & !Spaces::below(rear);
        let (mut longest, mut starts) = (0, Spaces::NONE);
        for _ in 0..6 {
            longest += u8::from(!rows.is_empty());
            starts = if rows.is_empty() { starts } else { rows };
            rows = rows & Spaces(rows.0 >> 1);
        }
        reading.note(TRAPPED, [role, longest, side.count_on(Spaces::below(starts.next().unwrap_or_default()))]);
        reading.note(REARMOST, [role, self.place(rear)]);
        reading.note(IN_CONTACT, [role, side.count_on(Spaces::below(board.opposite(enemy.rearmost())))]);
    }
}
