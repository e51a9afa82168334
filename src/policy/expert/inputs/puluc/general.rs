//! The inputs of a *general* network, which serves many boards of Puluc.
//!
//! Each input of one board is made of a few *parts*, which it shares with other boards. A stack's place, for one, is
//! its distance from each end, its load by the distance to scoring, and its place on a track of about that length.
//! Adding up the parts' rows gives the row of the input, so a turn costs no more than with a network of its own.

use arrayvec::ArrayVec;

use super::inputs::{
    self as board, ALL_ODDS, COVER_LEVELS, MAX_LOAD, MAX_PRISONERS, MAX_SHORT_TRACK, SPACES, VIEW_SPACES,
};
use crate::games::Space;
use crate::games::puluc::{Lap, MaxMove, Puluc, Rescue, ThrowMode};
use crate::policy::expert::inputs::{COUNTS, InputRange, SIDES};
use crate::policy::expert::learnable::Input;

/// The longest track of each size but the last.
const SIZE_LIMITS: [u8; 4] = [6, 9, 14, 28];
const SIZES: usize = SIZE_LIMITS.len() + 1;
/// Up to this length a track has parts for each of its own spaces. Longer ones are cut into so many stretches.
const MAX_TRACK_BY_SPACE: u8 = 14;
const SPACES_OF_SHORT_TRACKS: usize = (MAX_TRACK_BY_SPACE as usize * (MAX_TRACK_BY_SPACE as usize + 1)) / 2;
const STRETCHES: u8 = 14;
/// Larger numbers are read as these.
const MAX_FROM_END: u8 = 20;
const MAX_FROM_END_IN_PAIR: u8 = 12;
const MAX_COUNT_BY_SIZE: u8 = 7;
const MAX_PRISONERS_BY_SPACE: u8 = 2;
const MAX_GAP: u8 = 30;

const RISKS: usize = ALL_ODDS as usize + 1;
const LOADS: usize = MAX_LOAD as usize + 1;
const VIEWS: usize = 1 << VIEW_SPACES;
const FEW: usize = MAX_COUNT_BY_SIZE as usize + 1;

/// The maximum-move rule, and the length of the track.
const TRACK: InputRange<2> = InputRange::first([2, SPACES]);
const BALANCE: InputRange<2> = TRACK.then([COUNTS, COUNTS]);
const BALANCE_BY_SIZE: InputRange<4> = BALANCE.then([SIZES, 2, FEW, FEW]);
const CITY: InputRange<3> = BALANCE_BY_SIZE.then([SIDES, COUNTS, COUNTS]);
const CITY_BY_SIZE: InputRange<4> = CITY.then([SIZES, SIDES, FEW, FEW]);
/// Which end of the track, the maximum-move rule, whether a stack is laden, and its distance from that end.
const FROM_END: InputRange<5> = CITY_BY_SIZE.then([SIDES, 2, 2, 2, MAX_FROM_END as usize + 1]);
/// A stack's prisoners, and its distance from scoring them.
const JOURNEY: InputRange<3> = FROM_END.then([SIDES, MAX_PRISONERS as usize, MAX_FROM_END as usize + 1]);
/// The maximum-move rule, a stack's prisoners, and its space on a short track.
const SPACE: InputRange<4> = JOURNEY.then([SIDES, 2, MAX_PRISONERS_BY_SPACE as usize + 1, SPACES_OF_SHORT_TRACKS]);
/// The same for a long track, by its size.
const STRETCH: InputRange<4> = SPACE.then([SIDES, SIZES, MAX_PRISONERS_BY_SPACE as usize + 1, STRETCHES as usize]);
const DANGER: InputRange<4> = STRETCH.then([SIDES, LOADS, RISKS, COVER_LEVELS]);
const DANGER_BY_SIZE: InputRange<4> = DANGER.then([SIZES, SIDES, 2, RISKS]);
const VIEW: InputRange<3> = DANGER_BY_SIZE.then([SIDES, 2, VIEWS]);
/// For a mover of each side: from which end they are measured, and their distances from it.
const FOES: InputRange<3> = VIEW.then([2, MAX_FROM_END_IN_PAIR as usize + 1, MAX_FROM_END_IN_PAIR as usize + 1]);
/// Whether each of them is laden, and the gap between them.
const GAP: InputRange<3> = FOES.then([2, 2, 2 * MAX_GAP as usize + 1]);
/// Whether the rear one of two friends is in the city, and the gap between them.
const FRIENDS: InputRange<3> = GAP.then([SIDES, 2, MAX_GAP as usize + 1]);

pub const INPUTS: usize = FRIENDS.end();

pub type Parts = ArrayVec<Input, 4>;

/// Every input that a position of this game can have, with its parts. Only the track, the pieces, the scoring rule and
/// the maximum-move rule make a difference to the parts.
pub fn parts_of_inputs(game: &Puluc) -> Vec<(Input, Parts)> {
    let track = game.options.track.0;
    let board = BoardParts {
        game,
        track,
        counts: game.options.pieces.0 + 1,
        throws: if game.options.throw_mode == ThrowMode::Two { 2 } else { 1 },
        size: SIZE_LIMITS.partition_point(|&limit| limit < track) as u8,
        max_move: u8::from(game.options.max_move == MaxMove::On),
    };
    let mut inputs = Vec::new();
    board.add_pieces(&mut inputs);
    board.add_places(&mut inputs);
    board.add_dangers(&mut inputs);
    if track > MAX_SHORT_TRACK {
        board.add_pairs(&mut inputs);
    }
    inputs
}

struct BoardParts<'a> {
    game: &'a Puluc,
    track: u8,
    /// How many numbers of pieces a side can have.
    counts: u8,
    /// Those of a turn.
    throws: u8,
    size: u8,
    max_move: u8,
}

impl BoardParts<'_> {
    fn add_pieces(&self, inputs: &mut Vec<(Input, Parts)>) {
        let few = |count: u8| count.min(MAX_COUNT_BY_SIZE);
        for (input, [_, own, enemy]) in board::BALANCE.below([self.throws, self.counts, self.counts]) {
            let parts = [
                TRACK.at([self.max_move, self.track]),
                BALANCE.at([own, enemy]),
                BALANCE_BY_SIZE.at([self.size, self.max_move, few(own), few(enemy)]),
            ];
            inputs.push((input, Parts::from_iter(parts)));
        }
        for (input, [side, waiting, active]) in board::CITY.below([2, self.counts, self.counts]) {
            let parts =
                [CITY.at([side, waiting, active]), CITY_BY_SIZE.at([self.size, side, few(waiting), few(active)])];
            inputs.push((input, Parts::from_iter(parts)));
        }
    }

    fn add_places(&self, inputs: &mut Vec<(Input, Parts)>) {
        let has_escorts_places = self.game.options.rescue == Rescue::Escort || self.game.options.lap == Lap::Bounce;
        let escorts = if has_escorts_places { board::MAX_ESCORTED + 1 } else { 1 };
        let places = board::PLACE.below([2, escorts, self.counts.min(MAX_PRISONERS + 1), self.track + 1]);
        for (input, [side, _, prisoners, space]) in places.filter(|&(_, [.., space])| space > 0) {
            let is_laden = u8::from(prisoners > 0);
            let from_end =
                |end, distance: u8| FROM_END.at([side, end, self.max_move, is_laden, distance.min(MAX_FROM_END)]);
            let load = prisoners.min(MAX_PRISONERS_BY_SPACE);
            let on_this_track = if self.track <= MAX_TRACK_BY_SPACE {
                let spaces_of_shorter_tracks = self.track * (self.track - 1) / 2;
                SPACE.at([side, self.max_move, load, spaces_of_shorter_tracks + space - 1])
            } else {
                let stretch = u16::from(space - 1) * u16::from(STRETCHES) / u16::from(self.track);
                STRETCH.at([side, self.size, load, stretch as u8])
            };
            let mut parts = Parts::from_iter([from_end(0, space), from_end(1, self.track + 1 - space), on_this_track]);
            if prisoners > 0 {
                let journey = self.game.distance_to_score(Space(space)).0;
                parts.push(JOURNEY.at([side, prisoners - 1, journey.min(MAX_FROM_END)]));
            }
            inputs.push((input, parts));
        }
    }

    fn add_dangers(&self, inputs: &mut Vec<(Input, Parts)>) {
        let dangers = board::DANGER.below([2, self.throws, LOADS as u8, RISKS as u8, COVER_LEVELS as u8]);
        for (input, [side, _, load, risk, cover]) in dangers {
            let parts = [DANGER.at([side, load, risk, cover]), DANGER_BY_SIZE.at([self.size, side, load.min(1), risk])];
            inputs.push((input, Parts::from_iter(parts)));
        }
        for (_, [side, is_laden, _]) in board::VIEW.below([2, 2, 1]) {
            for view in 0..=u8::MAX {
                let part = VIEW.at([side, is_laden, view]);
                inputs.push((board::VIEW.at([side, is_laden, view]), Parts::from_iter([part])));
            }
        }
    }

    fn add_pairs(&self, inputs: &mut Vec<(Input, Parts)>) {
        let spaces = self.track + 1;
        for (input, [_, own, enemy]) in board::FOES.below([self.throws, spaces, spaces]) {
            let from_ends = |end, [own, enemy]: [u8; 2]| {
                FOES.at([end, own.min(MAX_FROM_END_IN_PAIR), enemy.min(MAX_FROM_END_IN_PAIR)])
            };
            let parts = [from_ends(0, [own, enemy]), from_ends(1, [spaces - own, spaces - enemy])];
            inputs.push((input, Parts::from_iter(parts)));
        }
        for (input, [_, own_is_laden, enemy_is_laden, sum]) in board::GAP.below([self.throws, 2, 2, 2 * spaces]) {
            // The two stand level when their spaces add up to one more than the track.
            let gap = (MAX_GAP + spaces).saturating_sub(sum).min(2 * MAX_GAP);
            inputs.push((input, Parts::from_iter([GAP.at([own_is_laden, enemy_is_laden, gap])])));
        }
        let friends = board::FRIENDS.below([2, self.throws, spaces, spaces]);
        for (input, [side, _, rear, front]) in friends.filter(|&(_, [.., rear, front])| rear < front) {
            let part = FRIENDS.at([side, u8::from(rear == 0), (front - rear).min(MAX_GAP)]);
            inputs.push((input, Parts::from_iter([part])));
        }
    }
}
