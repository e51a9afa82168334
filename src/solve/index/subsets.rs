//! Numbering the subsets of one size, from 0 and without gaps.

use crate::games::Spaces;

/// Pascal's triangle: `CHOOSE[k][n]` is the number of ways to choose k things from n.
static CHOOSE: [[u64; 64]; 32] = {
    let mut table = [[0; 64]; 32];
    table[0] = [1; 64];
    let mut k = 1;
    while k < 32 {
        let mut n = 1;
        while n < 64 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// How many subsets of `size` a set of `of` has.
#[inline(always)]
pub fn count(of: u8, size: u8) -> u64 {
    CHOOSE[usize::from(size) % 32][usize::from(of) % 64]
}

/// The number of a subset of 0, 1, 2, ..., given in rising order.
#[inline(always)]
pub fn rank(members: impl Iterator<Item = u8>) -> u32 {
    let (mut rank, mut size) = (0, 0);
    for member in members {
        size += 1;
        rank += count(member, size) as u32;
    }
    rank
}

/// The number of a subset of `universe`.
#[inline(always)]
pub fn rank_within(subset: Spaces, universe: Spaces) -> u32 {
    rank(subset.map(|space| (universe & Spaces::below(space)).size()))
}

/// The subset of 0, 1, 2, ... that has this number and size.
#[inline]
pub fn unrank(rank: u32, size: u8) -> Spaces {
    let (mut left, mut members) = (u64::from(rank), 0);
    for size in (1..=size).rev() {
        let member = (size..).find(|&above| count(above, size) > left).unwrap_or(size) - 1;
        left -= count(member, size);
        members |= 1 << member;
    }
    Spaces(members)
}

/// The members of `universe` whose places in it are `places`.
#[inline]
pub fn spread(places: Spaces, universe: Spaces) -> Spaces {
    places.fold(Spaces::NONE, |members, place| members | Spaces::only(universe.at_rank(place.0)))
}
