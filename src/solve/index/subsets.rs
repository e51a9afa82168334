//! Numbering the subsets of one size, from 0 and without gaps.
//!
//! This is the combinatorial number system: the subset with the members a < b < c has the rank
//! C(a, 1) + C(b, 2) + C(c, 3).

use crate::games::{Space, Spaces};

/// Every subset has fewer members than this.
const SIZES: usize = 32;
/// Every set that subsets are drawn from has fewer members than this.
const UNIVERSE_SIZES: usize = 64;

/// Pascal's triangle: `CHOOSE[k][n]` is the number of ways to choose k things from n.
static CHOOSE: [[u64; UNIVERSE_SIZES]; SIZES] = {
    let mut table = [[0; UNIVERSE_SIZES]; SIZES];
    table[0] = [1; UNIVERSE_SIZES];
    let mut k = 1;
    while k < SIZES {
        let mut n = 1;
        while n < UNIVERSE_SIZES {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// How many subsets of `size` a set of `universe_size` members has.
#[inline(always)]
pub fn count(universe_size: u8, size: u8) -> u64 {
    // The remainders change nothing, but spare the checks of the indices.
    CHOOSE[usize::from(size) % SIZES][usize::from(universe_size) % UNIVERSE_SIZES]
}

/// The rank of a subset of 0, 1, 2, ..., whose members are given in rising order.
#[inline(always)]
pub fn rank(members: impl Iterator<Item = u8>) -> u32 {
    let mut rank = 0;
    let mut size = 0;
    for member in members {
        size += 1;
        rank += count(member, size) as u32;
    }
    rank
}

/// The rank of a subset of `universe`, whose members are first renumbered 0, 1, 2, ...
#[inline(always)]
pub fn rank_within(subset: Spaces, universe: Spaces) -> u32 {
    let places = subset.map(|space| (universe & Spaces::below(space)).size());
    rank(places)
}

/// The subset of 0, 1, 2, ... that has this rank and size.
#[inline]
pub fn unrank(rank: u32, size: u8) -> Spaces {
    let mut rank_left = u64::from(rank);
    let mut members = Spaces::NONE;
    for size_left in (1..=size).rev() {
        // The highest member still to find is the largest whose term fits into what is left of the rank.
        let mut too_large = size_left;
        while count(too_large, size_left) <= rank_left {
            too_large += 1;
        }
        let member = too_large - 1;
        rank_left -= count(member, size_left);
        members |= Spaces::only(Space(member));
    }
    members
}

/// The members of `universe` whose places in it, counted from 0, are `places`.
#[inline]
pub fn members_at(places: Spaces, universe: Spaces) -> Spaces {
    let mut members = Spaces::NONE;
    for place in places {
        members |= Spaces::only(universe.at_rank(place.0));
    }
    members
}
