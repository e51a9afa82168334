//! Numbers with 127 binary places.
//!
//! In a game of 1e15 turns, a move that gains 1e-20 each time is worth making, and an `f64` cannot tell it from a tie.

use std::ops::{Add, Div, Mul, Sub};

use crate::solve::elimination::Chance;

const PLACES: u32 = 127;
/// A payoff is raised by this and shifted up, so that a loss is about 1/4, endless play is 1/2 and a win is about 3/4.
const PAYOFF_OFFSET: i64 = 1 << 32;
const PAYOFF_SHIFT: u32 = PLACES - 33;

/// A number from 0 up to, but not including, 2. Products and quotients round down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixed(u128);

impl Fixed {
    pub const ONE: Self = Self(1 << PLACES);
    /// The smallest number above 0, and more than any one rounding loses.
    pub const STEP: Self = Self(1);

    /// 1 halved so many times.
    pub const fn halved(times: u32) -> Self {
        Self(1 << (PLACES - times))
    }

    /// Rounds down.
    pub fn from_chance(chance: f64) -> Self {
        Self((chance * Self::ONE.0 as f64) as u128)
    }

    pub const fn from_payoff(payoff: i32) -> Self {
        Self(((payoff as i64 + PAYOFF_OFFSET) as u128) << PAYOFF_SHIFT)
    }

    /// Rounds down. The result may lie below a loss.
    pub fn to_payoff(self) -> i64 {
        (self.0 >> PAYOFF_SHIFT) as i64 - PAYOFF_OFFSET
    }
}

impl Chance for Fixed {
    const ZERO: Self = Self(0);
}

impl Add for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let (low, high) = self.0.carrying_mul(other.0, 0);
        Self((high << (u128::BITS - PLACES)) | (low >> PLACES))
    }
}

impl Div for Fixed {
    type Output = Self;

    /// Long division, for a quotient of at most 1.
    fn div(self, divisor: Self) -> Self {
        if self >= divisor {
            return Self::ONE;
        }
        // The first places of a small quotient are known to be 0.
        let zeros = (self.0.leading_zeros() - divisor.0.leading_zeros()).saturating_sub(1);
        let mut remainder = self.0 << zeros;
        let mut quotient = 0;
        for _ in zeros..PLACES {
            // Twice the remainder might overflow, so it is compared with what it lacks of the divisor.
            let lacking = divisor.0 - remainder;
            let fits = remainder >= lacking;
            remainder = if fits { remainder - lacking } else { 2 * remainder };
            quotient = 2 * quotient + u128::from(fits);
        }
        Self(quotient)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_and_quotients_round_down_in_the_last_place() {
        let three_quarters = Fixed::from_chance(0.75);
        let third = Fixed::halved(2) / three_quarters;
        assert_eq!(third, Fixed(Fixed::ONE.0 / 3));
        assert_eq!(Fixed::halved(90) / three_quarters, Fixed((1 << 39) / 3));
        assert_eq!(third * three_quarters, Fixed::halved(2) - Fixed::STEP);
    }

    #[test]
    fn a_payoff_is_kept_exactly_and_rounds_down() {
        for payoff in [-i32::MAX, -1, 0, i32::MAX] {
            assert_eq!(Fixed::from_payoff(payoff).to_payoff(), i64::from(payoff));
            assert_eq!((Fixed::from_payoff(payoff) - Fixed::STEP).to_payoff(), i64::from(payoff) - 1);
        }
    }
}
