//! A dense numbering of the positions of Puluc.
//!
//! Positions fall into classes by how many pieces, stacks and laden stacks each side has. Within a
//! class, a position is a short list of digits, each the rank of one set among the sets of its size:
//! where the stacks stand, which of them are laden, and how the pieces under them are shared out.
//!
//! Where pieces bounce, a class has all those numbers once for each set of its free pieces that may be turned.
//!
//! A side's *buried* pieces are those under the top of a stack: held by the enemy, or escorted by a friend. Each
//! stack that can hold some has a *share* of at least 1: its prisoners, or one more than the friends that it escorts.
//! The running totals of the shares all differ, so they too are a set.

use super::{Layer, PiecesLeft, Solvable, pieces_by_layer, subsets};
use crate::games::puluc::rules::Turn;
use crate::games::puluc::side::{Load, Side};
use crate::games::puluc::{Finish, Lap, Puluc, PulucOptions, Rescue, Rule, ThrowMode};
use crate::games::{Position, Rules, Space, Spaces, State};

/// How much one side has, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct SideCounts {
    alive: u8,
    stacks: u8,
    laden: u8,
}

impl SideCounts {
    #[inline(always)]
    fn of(side: &Side) -> Self {
        Self { alive: side.alive, stacks: side.stacks.size(), laden: side.laden.size() }
    }

    /// Every count of stacks and laden stacks that a side with `alive` pieces can have.
    fn all(options: &PulucOptions, alive: u8) -> Vec<Self> {
        let max_stacks = alive.min(options.track.0).min(options.in_play.0);
        let mut all = Vec::new();
        for stacks in 0..=max_stacks {
            let max_laden = if options.rule == Rule::Instant { 0 } else { stacks };
            for laden in 0..=max_laden {
                all.push(Self { alive, stacks, laden });
            }
        }
        all
    }
}

const DIGITS: usize = 7;

/// One value for each digit of a position's number.
#[derive(Clone, Copy)]
struct Digits<T> {
    /// Which throw of the turn is next.
    throw: T,
    /// Which of a side's stacks are laden.
    own_laden: T,
    enemy_laden: T,
    /// How a side's buried pieces are shared out.
    own_buried: T,
    enemy_buried: T,
    /// Where the own stacks stand on the track.
    own_stacks: T,
    /// Where the enemy's stand among the spaces that are left.
    enemy_stacks: T,
}

impl<T> Digits<T> {
    /// The digits in order, the most significant first.
    #[inline(always)]
    fn into_array(self) -> [T; DIGITS] {
        let Self { throw, own_laden, enemy_laden, own_buried, enemy_buried, own_stacks, enemy_stacks } = self;
        [throw, own_laden, enemy_laden, own_buried, enemy_buried, own_stacks, enemy_stacks]
    }

    #[inline(always)]
    fn from_array(digits: [T; DIGITS]) -> Self {
        let [throw, own_laden, enemy_laden, own_buried, enemy_buried, own_stacks, enemy_stacks] = digits;
        Self { throw, own_laden, enemy_laden, own_buried, enemy_buried, own_stacks, enemy_stacks }
    }
}

/// What one digit stands for: a choice of `size` things out of so many.
#[derive(Clone, Copy)]
struct Combination {
    size: u8,
    out_of: u8,
}

impl Combination {
    /// The number of values that the digit can take.
    fn ways(self) -> u64 {
        subsets::count(self.out_of, self.size)
    }
}

/// A class of positions before it is given its slots.
struct ClassShape {
    own: SideCounts,
    enemy: SideCounts,
    choices: [Combination; DIGITS],
    /// The free pieces of both sides, if pieces bounce.
    may_be_turned: u8,
}

impl ClassShape {
    /// The class with these counts, unless no position has them.
    fn new(options: &PulucOptions, own: SideCounts, enemy: SideCounts) -> Option<Self> {
        let track = options.track.0;
        if own.stacks + enemy.stacks > track {
            return None;
        }
        let throws_a_turn = if options.throw_mode == ThrowMode::Two { 2 } else { 1 };
        let choices = Digits {
            throw: Combination { size: 1, out_of: throws_a_turn },
            own_laden: Combination { size: own.laden, out_of: own.stacks },
            enemy_laden: Combination { size: enemy.laden, out_of: enemy.stacks },
            own_buried: choice_of_shares(options, own, enemy)?,
            enemy_buried: choice_of_shares(options, enemy, own)?,
            own_stacks: Combination { size: own.stacks, out_of: track },
            enemy_stacks: Combination { size: enemy.stacks, out_of: track - own.stacks },
        };
        let free = own.stacks - own.laden + enemy.stacks - enemy.laden;
        let may_be_turned = if options.lap == Lap::Bounce { free } else { 0 };
        Some(Self { own, enemy, choices: choices.into_array(), may_be_turned })
    }

    /// The classes of one layer, in the order of their slots.
    fn all_in(options: &PulucOptions, layer: &[PiecesLeft]) -> Vec<Self> {
        let mut shapes = Vec::new();
        for pieces in layer {
            let enemy_counts = SideCounts::all(options, pieces.enemy);
            for own in SideCounts::all(options, pieces.own) {
                shapes.extend(enemy_counts.iter().filter_map(|&enemy| Self::new(options, own, enemy)));
            }
        }
        shapes
    }
}

/// The choice of one running total for each stack that can hold a side's buried pieces. There is none if the side has
/// too few pieces to give each laden stack of the other a prisoner.
fn choice_of_shares(options: &PulucOptions, side: SideCounts, other: SideCounts) -> Option<Combination> {
    let not_on_top = side.alive - side.stacks;
    if not_on_top < other.laden {
        return None;
    }
    let escorts = if options.rescue == Rescue::Escort { side.laden } else { 0 };
    Some(Combination { size: other.laden + escorts, out_of: not_on_top + escorts })
}

/// The positions in which the sides have the same counts. Their slots follow one another.
struct Class {
    first_slot: u32,
    own: SideCounts,
    enemy: SideCounts,
    /// For each digit, the size of the set that it ranks.
    sizes: [u8; DIGITS],
    /// For each digit, the number of values that it can take.
    bases: [u32; DIGITS],
    /// The product of those: the slots in which no piece is turned.
    unturned: u32,
}

impl Solvable for Puluc {
    type Index = Index;

    fn slot_count(&self) -> crate::error::Result<f64> {
        let mut slots = 0.0;
        for layer in pieces_by_layer(self.options.pieces.0) {
            for shape in ClassShape::all_in(&self.options, &layer) {
                let unturned: f64 = shape.choices.iter().map(|choice| choice.ways() as f64).product();
                slots += unturned * f64::from(1 << shape.may_be_turned);
            }
        }
        Ok(slots)
    }

    fn index(&self) -> Index {
        Index::new(self)
    }
}

pub struct Index {
    game: Puluc,
    /// In the order of their slots.
    classes: Vec<Class>,
    layers: Vec<Layer>,
    /// Each class's place among the classes, by [`Index::key`].
    class_by_key: Vec<u32>,
}

impl Index {
    fn new(game: &Puluc) -> Self {
        let mut index = Self { game: game.clone(), classes: Vec::new(), layers: Vec::new(), class_by_key: Vec::new() };
        let mut next_slot = 0;
        for layer in pieces_by_layer(game.options.pieces.0) {
            let layer_start = next_slot;
            for ClassShape { own, enemy, choices, may_be_turned } in ClassShape::all_in(&game.options, &layer) {
                let sizes = choices.map(|choice| choice.size);
                let bases = choices.map(|choice| choice.ways() as u32);
                let unturned = bases.iter().product();
                index.add_class(Class { first_slot: next_slot, own, enemy, sizes, bases, unturned });
                next_slot += unturned << may_be_turned;
            }
            index.layers.push(layer_start..next_slot);
        }
        index
    }

    fn add_class(&mut self, class: Class) {
        let key = self.key(class.own, class.enemy);
        if self.class_by_key.len() <= key {
            self.class_by_key.resize(key + 1, 0);
        }
        self.class_by_key[key] = self.classes.len() as u32;
        self.classes.push(class);
    }

    /// A small number that differs for every class: its six counts, read as the digits of one number.
    #[inline(always)]
    fn key(&self, own: SideCounts, enemy: SideCounts) -> usize {
        let PulucOptions { pieces, track, .. } = self.game.options;
        let piece_base = usize::from(pieces.0) + 1;
        let stack_base = usize::from(pieces.0.min(track.0)) + 1;
        let key_of = |side: SideCounts| {
            (usize::from(side.alive) * stack_base + usize::from(side.stacks)) * stack_base + usize::from(side.laden)
        };
        key_of(own) * piece_base * stack_base * stack_base + key_of(enemy)
    }

    /// The stacks of a side that may hold its own pieces.
    #[inline(always)]
    fn escorts(&self, side: &Side) -> Spaces {
        side.laden.when(self.game.options.rescue == Rescue::Escort)
    }

    /// The digit that tells how a side's buried pieces are shared out.
    #[inline(always)]
    fn rank_of_shares(&self, side: &Side, other: &Side) -> u32 {
        let shares_of_captors = other.laden.map(|space| other.load(space).prisoners());
        let shares_of_escorts = self.escorts(side).map(|space| side.load(space).escorted() + 1);
        let mut total = 0;
        let members = shares_of_captors.chain(shares_of_escorts).map(|share| {
            total += share;
            // Totals begin at 1, and the members of a set at 0.
            total - 1
        });
        subsets::rank(members)
    }

    /// Puts a side's buried pieces under their stacks, and leaves the rest in its city.
    /// `members` is the set that [`Index::rank_of_shares`] ranks.
    fn share_out(&self, members: Spaces, side: &mut Side, other: &mut Side) {
        let mut last_total = 0;
        let mut shares = members.map(|member| {
            let total = member.0 + 1;
            let share = total - last_total;
            last_total = total;
            share
        });
        side.city = side.alive - side.stacks.size();
        for (space, prisoners) in other.laden.zip(shares.by_ref()) {
            other.place(space, Load::new(prisoners, other.load(space).escorted()));
            side.city -= prisoners;
        }
        for (space, share) in self.escorts(side).zip(shares) {
            let escorted = share - 1;
            side.place(space, Load::new(side.load(space).prisoners(), escorted));
            side.city -= escorted;
        }
    }

    /// The track spaces, in the enemy's numbers, on which the own side does not stand.
    #[inline(always)]
    fn left_for_enemy(&self, own_stacks: Spaces) -> Spaces {
        self.game.track & !self.game.board().mirrored(own_stacks)
    }

    /// How far a side has come. A prisoner outweighs any movement, so that a capture counts as an advance.
    #[inline(always)]
    fn advancement_of(&self, side: &Side) -> u16 {
        let track = u16::from(self.game.options.track.0);
        let pieces = u16::from(self.game.options.pieces.0);
        let free = side.stacks & !side.laden;
        let nearness_to_scoring = |space| track + 1 - u16::from(self.game.distance_to_score(space).0);
        let way_back = |space: Space| 2 * (track - u16::from(space.0));
        let of_free: u16 = free.map(|space| u16::from(space.0)).chain(side.turned.map(way_back)).sum();
        let of_laden: u16 = side.laden.map(nearness_to_scoring).sum();
        let of_each_prisoner = 2 * track * pieces;
        of_free + of_laden + of_each_prisoner * u16::from(side.prisoners())
    }
}

/// A bit for each free piece, the own ones lowest, which is set if that piece is turned.
#[inline]
fn turned_bits(own: &Side, enemy: &Side) -> u32 {
    let mut bits = 0;
    let mut place = 0;
    for side in [own, enemy] {
        for space in side.stacks & !side.laden {
            bits |= u32::from(side.turned.contains(space)) << place;
            place += 1;
        }
    }
    bits
}

/// Turns the pieces that [`turned_bits`] names.
fn turn_pieces(mut bits: u32, own: &mut Side, enemy: &mut Side) {
    for side in [own, enemy] {
        for space in side.stacks & !side.laden {
            side.turned |= Spaces::only(space).when(bits & 1 == 1);
            bits >>= 1;
        }
    }
}

/// A side whose stacks are in place, but whose city and loads are still empty.
#[inline(always)]
fn side_with_stacks(alive: u8, stacks: Spaces, places_of_laden: Spaces) -> Side {
    let mut side = Side::EMPTY;
    side.alive = alive;
    side.stacks = stacks;
    side.laden = subsets::members_at(places_of_laden, stacks);
    side
}

impl super::Index<Puluc> for Index {
    fn layers(&self) -> &[Layer] {
        &self.layers
    }

    #[inline(always)]
    fn slot(&self, state: &State<Puluc>) -> u32 {
        let own = state.own();
        let enemy = state.enemy();
        let key = self.key(SideCounts::of(own), SideCounts::of(enemy));
        let class = &self.classes[self.class_by_key[key] as usize];
        let digits = Digits {
            throw: state.turn.is_second_throw.into(),
            own_laden: subsets::rank_within(own.laden, own.stacks),
            enemy_laden: subsets::rank_within(enemy.laden, enemy.stacks),
            own_buried: self.rank_of_shares(own, enemy),
            enemy_buried: self.rank_of_shares(enemy, own),
            // The track begins at space 1, and the members of a set at 0.
            own_stacks: subsets::rank(own.stacks.map(|space| space.0 - 1)),
            enemy_stacks: subsets::rank_within(enemy.stacks, self.left_for_enemy(own.stacks)),
        };
        let mut number = 0;
        for (digit, base) in digits.into_array().iter().zip(&class.bases) {
            number = number * base + digit;
        }
        if self.game.options.lap == Lap::Bounce {
            number += class.unturned * turned_bits(own, enemy);
        }
        class.first_slot + number
    }

    #[inline(always)]
    fn state(&self, slot: u32) -> Option<State<Puluc>> {
        let classes_begun = self.classes.partition_point(|class| class.first_slot <= slot);
        let class = &self.classes[classes_begun - 1];

        let mut number = slot - class.first_slot;
        let mut sets = [Spaces::NONE; DIGITS];
        for digit in (0..DIGITS).rev() {
            sets[digit] = subsets::unrank(number % class.bases[digit], class.sizes[digit]);
            number /= class.bases[digit];
        }
        let sets = Digits::from_array(sets);

        let own_stacks = subsets::members_at(sets.own_stacks, self.game.track);
        let enemy_stacks = subsets::members_at(sets.enemy_stacks, self.left_for_enemy(own_stacks));
        let mut own = side_with_stacks(class.own.alive, own_stacks, sets.own_laden);
        let mut enemy = side_with_stacks(class.enemy.alive, enemy_stacks, sets.enemy_laden);
        self.share_out(sets.own_buried, &mut own, &mut enemy);
        self.share_out(sets.enemy_buried, &mut enemy, &mut own);

        if number > 0 {
            turn_pieces(number, &mut own, &mut enemy);
        }

        let is_over =
            self.game.options.finish == Finish::Captive && (own.movers().is_empty() || enemy.movers().is_empty());
        // A piece that turns always leaves the last space.
        if is_over || (own.turned | enemy.turned).contains(Space(self.game.options.track.0)) {
            return None;
        }
        // This set has one member: 0 for the first throw, and 1 for the second.
        let turn = Turn::before_throw(sets.throw.contains(Space(1)));
        Some(State { turn, ..Position { own, enemy }.into() })
    }

    #[inline(always)]
    fn advancement(&self, state: &State<Puluc>) -> u16 {
        self.advancement_of(state.own()) + self.advancement_of(state.enemy())
    }
}
