//! The throws with which a side can hit.

use crate::games::buffa::Buffa;
use crate::games::buffa::side::Side;
use crate::games::{Game, Space, Spaces};

/// The throws of three dice, whatever their order. Two dice leave some places empty.
const THROWS: usize = 56;
/// Shots are counted out of so many.
pub const OUTCOMES: u8 = 216;

/// Every throw, in arrays of words, so that the compiler works on several at once.
pub struct Throws {
    /// By die. A die that is not there is 0, and lands nowhere new.
    dice: [[u64; THROWS]; 3],
    outcomes: [u64; THROWS],
}

/// By throw, the points on which some piece could land at some time in the turn.
pub struct Landings([u64; THROWS]);

impl Throws {
    pub fn of(game: &Buffa) -> Self {
        let mut throws = Self { dice: [[0; THROWS]; 3], outcomes: [0; THROWS] };
        for (place, &(throw, odds)) in game.throws().iter().enumerate() {
            throws.outcomes[place] = (odds * f64::from(OUTCOMES)).round() as u64;
            for (dice, number) in throws.dice.iter_mut().zip(throw.padded()) {
                dice[place] = number.into();
            }
        }
        throws
    }

    /// Pieces in hand enter first, and no piece stops on a closed point. The maximum-move rule is left aside.
    #[inline(always)]
    pub fn landings(&self, shooter: &Side, open: Spaces) -> Landings {
        let on_board = (shooter.occupied() & !Spaces::HOME).0;
        let step = |from: u64, die: u64| (from << die) & open.0;
        let enter = |die: u64| step(Spaces::HOME.0, die);
        let two_steps = |from: u64, a: u64, b: u64| step(step(from, a), b) | step(step(from, b), a);
        let only_if = |entered: u64, points: u64| if entered == 0 { 0 } else { points };
        match shooter.count_at(Space::HOME) {
            0 => self.for_each(|a, b, c| {
                let [ab, ac, bc] = [two_steps(on_board, a, b), two_steps(on_board, a, c), two_steps(on_board, b, c)];
                ab | ac | bc | step(on_board | bc, a) | step(on_board | ac, b) | step(on_board | ab, c)
            }),
            1 => self.for_each(|a, b, c| {
                let entering_with = |first: u64, b: u64, c: u64| {
                    let movers = only_if(enter(first), on_board | enter(first));
                    enter(first) | step(movers, b) | step(movers, c) | two_steps(movers, b, c)
                };
                entering_with(a, b, c) | entering_with(b, a, c) | entering_with(c, a, b)
            }),
            2 => self.for_each(|a, b, c| {
                let moving_with = |last: u64, b: u64, c: u64| {
                    step(only_if(enter(b), only_if(enter(c), on_board | enter(b) | enter(c))), last) | enter(last)
                };
                moving_with(a, b, c) | moving_with(b, a, c) | moving_with(c, a, b)
            }),
            _ => self.for_each(|a, b, c| enter(a) | enter(b) | enter(c)),
        }
    }

    #[inline(always)]
    fn for_each(&self, landings_of: impl Fn(u64, u64, u64) -> u64) -> Landings {
        let mut landings = [0; THROWS];
        for (place, points) in landings.iter_mut().enumerate() {
            *points = landings_of(self.dice[0][place], self.dice[1][place], self.dice[2][place]);
        }
        Landings(landings)
    }

    /// The outcomes that land on any of these points.
    #[inline(always)]
    pub fn hitting(&self, landings: &Landings, targets: Spaces) -> u8 {
        self.count(landings, |points| points & targets.0 != 0)
    }

    /// The outcomes that give a choice of two such points, and often hit both.
    #[inline(always)]
    pub fn hitting_two(&self, landings: &Landings, targets: Spaces) -> u8 {
        self.count(landings, |points| (points & targets.0) & (points & targets.0).wrapping_sub(1) != 0)
    }

    #[inline(always)]
    fn count(&self, landings: &Landings, test: impl Fn(u64) -> bool) -> u8 {
        let mut count = 0;
        for (&points, &outcomes) in landings.0.iter().zip(&self.outcomes) {
            count += if test(points) { outcomes } else { 0 };
        }
        count as u8
    }
}
