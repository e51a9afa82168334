//! The games in progress, and how finished ones make way for new.

use super::frame::{Frame, Movers, mask};
use crate::chance::{Faces, GameNumber};
use crate::engine::{Batch, Numbers, Recorder};
use crate::games::{Outcome, Pieces, Seat, Spaces};

/// The games that are played at once.
pub const LANES: usize = 64;

/// One number for each game.
pub type Row = [u32; LANES];

/// The standard sticks throw 1 to this.
pub const MAX_THROW: u32 = 5;

/// A lane counts each of the five throws in this many bits of one word.
pub const THROW_BITS: u32 = 6;

/// The binary digits of the number of prisoners in a stack.
pub const PRISONER_DIGITS: usize = 3;

/// The state of every game in progress. Fields with two rows are by seat.
#[repr(C, align(64))]
pub struct Lanes {
    /// The state of each game's xoshiro128++ generator.
    generator: [Row; 4],
    /// The track spaces where a side is on top.
    pub stacks: [Row; 2],
    /// The number of prisoners on each space, in binary: the rows hold the ones, the twos and the fours.
    pub prisoners: [Row; PRISONER_DIGITS],
    /// The number of pieces waiting to enter.
    pub city: [Row; 2],
    /// The number of pieces not yet scored by the enemy.
    pub alive: [Row; 2],
    pub turns: Row,
    /// A game is going while its turns are below this. A win sets it to zero.
    pub turn_limit: Row,
    pub moves: Row,
    pub captures: Row,
    /// How often each throw has come up since [`Lanes::count_throws`], in [`THROW_BITS`] bits each.
    pub throws: [Row; 2],
    /// All ones where a game takes this turn.
    pub playing: Row,
    /// This turn's random bits. They give the throw, and then pick the move.
    pub random_bits: Row,
    /// How far this turn's move goes.
    pub distance: Row,
    /// The starts of this turn's legal moves. It is filled in only for a chain with noise.
    pub legal: Row,
    /// The starts that are still in the running for this turn's move.
    pub kept: Row,
    numbers: [GameNumber; LANES],
    /// A bit for each lane that holds a game, going or waiting to be recorded.
    in_use: u64,
    pieces: u32,
}

impl Lanes {
    /// After more rounds than this, a lane's count of one throw could overflow.
    pub const MAX_ROUNDS_UNCOUNTED: u32 = (1 << THROW_BITS) - 1;

    pub fn new(pieces: Pieces) -> Self {
        const ZERO: Row = [0; LANES];
        Self {
            generator: [ZERO; 4],
            stacks: [ZERO; 2],
            prisoners: [ZERO; 3],
            city: [ZERO; 2],
            alive: [ZERO; 2],
            turns: ZERO,
            turn_limit: ZERO,
            moves: ZERO,
            captures: ZERO,
            throws: [ZERO; 2],
            playing: ZERO,
            random_bits: ZERO,
            distance: ZERO,
            legal: ZERO,
            kept: ZERO,
            numbers: [GameNumber::default(); LANES],
            in_use: 0,
            pieces: pieces.0.into(),
        }
    }

    #[inline(always)]
    pub fn is_going(&self, lane: usize) -> bool {
        // Both fit in an `i32`, and SIMD compares signed numbers in fewer steps than unsigned ones.
        (self.turns[lane] as i32) < (self.turn_limit[lane] as i32)
    }

    /// The spaces that hold prisoners, of either side.
    #[inline(always)]
    pub fn laden(&self, lane: usize) -> u32 {
        self.prisoners[0][lane] | self.prisoners[1][lane] | self.prisoners[2][lane]
    }

    #[inline(always)]
    pub fn movers<const SEAT: usize, const HOMEWARD: bool>(
        &self,
        frame: Frame<SEAT, HOMEWARD>,
        seat: usize,
        lane: usize,
    ) -> Movers {
        frame.movers(seat, self.stacks[seat][lane], self.city[seat][lane], self.laden(lane))
    }

    /// A lane's next random word. The generator moves on only if the word is `wanted`.
    #[inline(always)]
    pub fn draw(&mut self, lane: usize, wanted: bool) -> u32 {
        // One step of xoshiro128++, whose authors call the four words of its state s0 to s3.
        let [s0, s1, s2, s3] = [0, 1, 2, 3].map(|part| self.generator[part][lane]);
        let next_state = [s0 ^ s3 ^ s1, s1 ^ s2 ^ s0, s2 ^ s0 ^ (s1 << 9), (s3 ^ s1).rotate_left(11)];
        for (row, next) in self.generator.iter_mut().zip(next_state) {
            row[lane] = (next & mask(wanted)) | (row[lane] & !mask(wanted));
        }
        s0.wrapping_add(s3).rotate_left(7).wrapping_add(s0)
    }

    /// Records the games that have ended and starts new ones. False once no game is left.
    #[inline(always)]
    pub fn refill(&mut self, batch: &Batch, numbers: &mut Numbers, recorder: &mut Recorder) -> bool {
        let idle = self.idle_lanes();
        // With no game left to start, only the lanes that hold one to record need a visit.
        let to_visit = if numbers.places.is_empty() { idle & self.in_use } else { idle };
        // `Spaces` serves here only to go through the set bits.
        for bit in Spaces(to_visit) {
            // The remainder changes nothing, but shows the compiler that the lane is within every row.
            let lane = usize::from(bit.0) % LANES;
            let holds_a_game = (self.in_use >> lane) & 1 == 1;
            if holds_a_game {
                recorder.record(self.numbers[lane], self.outcome(lane));
                self.in_use ^= 1 << lane;
            }
            if let Some(number) = numbers.next() {
                self.start(lane, number, batch);
            }
        }
        self.in_use != 0
    }

    /// A bit for each lane in which no game is going.
    #[inline(always)]
    fn idle_lanes(&self) -> u64 {
        // The bits are gathered 32 at a time, since that is the width of the numbers that SIMD is comparing.
        let mut halves = [0u32; 2];
        for (half, bits) in halves.iter_mut().enumerate() {
            *bits = (0..32).fold(0, |bits, bit| bits | ((1 << bit) & mask(!self.is_going(half * 32 + bit))));
        }
        let [low, high] = halves;
        u64::from(low) | (u64::from(high) << 32)
    }

    #[inline(always)]
    fn outcome(&self, lane: usize) -> Outcome {
        let turns = self.turns[lane];
        let last_to_move = if turns % 2 == 1 { Seat::First } else { Seat::Second };
        let is_won = self.turn_limit[lane] == 0;
        let winner = is_won.then_some(last_to_move);
        Outcome { winner, turns, throws: turns, moves: self.moves[lane], captures: self.captures[lane] }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, number: GameNumber, batch: &Batch) {
        for (row, part) in self.generator.iter_mut().zip(batch.key.state(number)) {
            row[lane] = part;
        }
        for row in &mut self.prisoners {
            row[lane] = 0;
        }
        for seat in 0..2 {
            self.stacks[seat][lane] = 0;
            self.city[seat][lane] = self.pieces;
            self.alive[seat][lane] = self.pieces;
        }
        self.turns[lane] = 0;
        self.moves[lane] = 0;
        self.captures[lane] = 0;
        self.turn_limit[lane] = batch.max_turns;
        self.numbers[lane] = number;
        self.in_use |= 1 << lane;
    }

    /// Moves the lanes' counts of throws into the tally.
    #[inline(always)]
    pub fn count_throws(&mut self, faces: &mut [Faces; 2]) {
        const ONE_COUNT: u32 = (1 << THROW_BITS) - 1;
        for (row, faces) in self.throws.iter_mut().zip(faces) {
            for place in 0..MAX_THROW {
                let throw = place as u8 + 1;
                let counts = row.iter().map(|packed| (packed >> (place * THROW_BITS)) & ONE_COUNT);
                faces.add(throw, counts.fold(0, u32::wrapping_add).into());
            }
            *row = [0; LANES];
        }
    }
}
