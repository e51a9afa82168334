//! What is known of a position's value while it is being solved.

/// The payoff of a win. A loss is its negative, and a game that never ends is 0.
pub const WIN: i32 = i32::MAX;

/// The payoffs that the two players can surely get from a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    /// For the player to throw.
    pub own: i32,
    pub enemy: i32,
}

impl Bounds {
    /// Nothing is known: either player may lose.
    pub const UNKNOWN: Self = Self { own: -WIN, enemy: -WIN };
    pub const WON: Self = Self { own: WIN, enemy: -WIN };
    /// Neither player need lose, since the game can be kept going for ever.
    pub const ENDLESS: Self = Self { own: 0, enemy: 0 };

    /// The width of the range in which the real value lies.
    #[inline(always)]
    pub fn gap(self) -> i64 {
        -i64::from(self.own) - i64::from(self.enemy)
    }

    /// The middle of that range, as a payoff for the player to throw.
    #[inline(always)]
    pub fn payoff(self) -> i32 {
        self.own.midpoint(-self.enemy)
    }

    /// The higher of the two bounds for each player.
    #[inline(always)]
    pub fn raised_to(self, other: Self) -> Self {
        Self { own: self.own.max(other.own), enemy: self.enemy.max(other.enemy) }
    }

    /// Each player's bound, kept between that player's in `low` and in `high`.
    #[inline(always)]
    pub fn clamped(self, low: Self, high: Self) -> Self {
        Self { own: self.own.clamp(low.own, high.own), enemy: self.enemy.clamp(low.enemy, high.enemy) }
    }
}

pub fn widest_gap(layer: &[Bounds]) -> i64 {
    layer.iter().map(|bounds| bounds.gap()).max().unwrap_or(0)
}
