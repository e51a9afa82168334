//! A dense numbering of the positions of Puluc.
//!
//! Positions fall into classes by how many pieces, stacks and laden stacks each side has. Within a
//! class, a position is a short list of digits, each the rank of one set among the sets of its size:
//! where the stacks stand, which of them are laden, and how the pieces under them are shared out.

use itertools::{Itertools, iproduct};

use super::subsets;
use crate::games;
use crate::games::puluc::rules::Turn;
use crate::games::puluc::side::{Load, Side};
use crate::games::puluc::{Finish, Puluc, PulucOptions, Rescue, Rule, ThrowMode};
use crate::games::{Layer, Position, Rules, Solvable, Space, Spaces, State};

/// What one side has, without where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Census {
    alive: u8,
    stacks: u8,
    laden: u8,
}

impl Census {
    #[inline(always)]
    fn of(side: &Side) -> Self {
        Self { alive: side.alive, stacks: side.stacks.size(), laden: side.laden.size() }
    }

    fn all(options: &PulucOptions, alive: u8) -> impl Iterator<Item = Self> + Clone + use<> {
        let most_laden = if options.rule == Rule::Instant { 0 } else { alive };
        let stacks = 0..=alive.min(options.track.0);
        stacks.flat_map(move |stacks| (0..=stacks.min(most_laden)).map(move |laden| Self { alive, stacks, laden }))
    }
}

/// For each digit, the size of the set and of the universe from which it is drawn.
fn digits(options: &PulucOptions, [own, enemy]: [Census; 2]) -> Option<[(u8, u8); 7]> {
    // A side's buried pieces are a row of stars, cut by one bar for each stack that can hold them.
    let buried = |side: Census, other: Census| {
        let escorts = if options.rescue == Rescue::Escort { side.laden } else { 0 };
        (side.alive - side.stacks >= other.laden).then_some((other.laden + escorts, side.alive - side.stacks + escorts))
    };
    let room = options.track.0.checked_sub(own.stacks).filter(|&room| room >= enemy.stacks)?;
    Some([
        (1, if options.throw_mode == ThrowMode::Two { 2 } else { 1 }),
        (own.laden, own.stacks),
        (enemy.laden, enemy.stacks),
        buried(own, enemy)?,
        buried(enemy, own)?,
        (own.stacks, options.track.0),
        (enemy.stacks, room),
    ])
}

/// The classes of each layer, from the fewest pieces to the most.
fn layers(options: &PulucOptions) -> impl Iterator<Item = impl Iterator<Item = ([Census; 2], [(u8, u8); 7])>> {
    (1..=options.pieces.0).flat_map(|more| (1..=more).map(move |fewer| [[more, fewer], [fewer, more]])).map(
        move |views| {
            let classes = views
                .into_iter()
                .dedup()
                .flat_map(|[a, b]| iproduct!(Census::all(options, a), Census::all(options, b)));
            classes.filter_map(|(own, enemy)| Some(([own, enemy], digits(options, [own, enemy])?)))
        },
    )
}

/// The number of slots.
fn slot_count(options: &PulucOptions) -> f64 {
    let class =
        |digits: [(u8, u8); 7]| digits.iter().map(|&(size, of)| subsets::count(of, size) as f64).product::<f64>();
    layers(options).flatten().map(|(_, digits)| class(digits)).sum()
}

struct Class {
    first: u32,
    census: [Census; 2],
    sizes: [u8; 7],
    bases: [u32; 7],
}

impl Solvable for Puluc {
    type Index = Index;

    fn slot_count(&self) -> crate::error::Result<f64> {
        Ok(slot_count(&self.options))
    }

    fn index(&self) -> Index {
        Index::new(self)
    }
}

pub struct Index {
    game: Puluc,
    classes: Vec<Class>,
    layers: Vec<Layer>,
    /// Each class's place among the classes, by [`Index::key`].
    places: Vec<u32>,
}

impl Index {
    fn new(game: &Puluc) -> Self {
        let mut index = Self { game: game.clone(), classes: Vec::new(), layers: Vec::new(), places: Vec::new() };
        let mut next = 0;
        for classes in layers(&game.options) {
            let start = next;
            for (census, digits) in classes {
                let (key, bases) = (index.key(census), digits.map(|(size, of)| subsets::count(of, size) as u32));
                index.places.resize(index.places.len().max(key + 1), 0);
                index.places[key] = index.classes.len() as u32;
                index.classes.push(Class { first: next, census, sizes: digits.map(|(size, _)| size), bases });
                next += bases.iter().product::<u32>();
            }
            index.layers.push(start..next);
        }
        index
    }

    #[inline(always)]
    fn key(&self, [own, enemy]: [Census; 2]) -> usize {
        let PulucOptions { pieces, track, .. } = self.game.options;
        let (pieces, stacks) = (usize::from(pieces.0) + 1, usize::from(pieces.0.min(track.0)) + 1);
        let side = |side: Census| {
            (usize::from(side.alive) * stacks + usize::from(side.stacks)) * stacks + usize::from(side.laden)
        };
        side(own) * pieces * stacks * stacks + side(enemy)
    }

    /// The stacks of a side that may hold its own pieces.
    #[inline(always)]
    fn escorts(&self, side: &Side) -> Spaces {
        side.laden.when(self.game.options.rescue == Rescue::Escort)
    }

    /// The rank of the bars that share out a side's buried pieces.
    #[inline(always)]
    fn burial(&self, side: &Side, other: &Side) -> u32 {
        let held = other.laden.map(|space| other.load(space).prisoners());
        let escorted = self.escorts(side).map(|space| side.load(space).escorted() + 1);
        subsets::rank(held.chain(escorted).scan(0, |bar, gap| {
            *bar += gap;
            Some(*bar - 1)
        }))
    }

    /// Shares out a side's buried pieces as the bars say, and leaves the rest in its city.
    fn bury(&self, bars: Spaces, side: &mut Side, other: &mut Side) {
        let mut gaps = bars.scan(0, |last, bar| Some(bar.0 + 1 - std::mem::replace(last, bar.0 + 1)));
        side.city = side.alive - side.stacks.size();
        for (space, prisoners) in other.laden.zip(gaps.by_ref()) {
            other.place(space, Load::new(prisoners, other.load(space).escorted()));
            side.city -= prisoners;
        }
        for (space, gap) in self.escorts(side).zip(gaps) {
            side.place(space, Load::new(side.load(space).prisoners(), gap - 1));
            side.city -= gap - 1;
        }
    }

    /// The track spaces, in the enemy's numbers, on which the own side does not stand.
    #[inline(always)]
    fn room(&self, own_stacks: Spaces) -> Spaces {
        self.game.track & !self.game.board().mirrored(own_stacks)
    }
}

impl games::Index<Puluc> for Index {
    fn layers(&self) -> &[Layer] {
        &self.layers
    }

    #[inline(always)]
    fn slot(&self, state: &State<Puluc>) -> u32 {
        let (own, enemy) = (state.own(), state.enemy());
        let class = &self.classes[self.places[self.key([Census::of(own), Census::of(enemy)])] as usize];
        let digits = [
            state.turn as u32,
            subsets::rank_within(own.laden, own.stacks),
            subsets::rank_within(enemy.laden, enemy.stacks),
            self.burial(own, enemy),
            self.burial(enemy, own),
            subsets::rank(own.stacks.map(|space| space.0 - 1)),
            subsets::rank_within(enemy.stacks, self.room(own.stacks)),
        ];
        class.first + digits.iter().zip(class.bases).fold(0, |number, (digit, base)| number * base + digit)
    }

    #[inline(always)]
    fn state(&self, slot: u32) -> Option<State<Puluc>> {
        let class = &self.classes[self.classes.partition_point(|class| class.first <= slot) - 1];
        let (mut number, mut sets) = (slot - class.first, [Spaces::NONE; 7]);
        for digit in (0..7).rev() {
            sets[digit] = subsets::unrank(number % class.bases[digit], class.sizes[digit]);
            number /= class.bases[digit];
        }
        let [throw, own_laden, enemy_laden, own_bars, enemy_bars, own_stacks, enemy_stacks] = sets;
        let side = |census: Census, stacks: Spaces, laden: Spaces| {
            let mut side = Side::EMPTY;
            (side.alive, side.stacks, side.laden) = (census.alive, stacks, subsets::spread(laden, stacks));
            side
        };
        let mut own = side(class.census[0], subsets::spread(own_stacks, self.game.track), own_laden);
        let mut enemy = side(class.census[1], subsets::spread(enemy_stacks, self.room(own.stacks)), enemy_laden);
        self.bury(own_bars, &mut own, &mut enemy);
        self.bury(enemy_bars, &mut enemy, &mut own);
        let over =
            self.game.options.finish == Finish::Captive && (own.movers().is_empty() || enemy.movers().is_empty());
        let turn = if throw.contains(Space(0)) { Turn::FirstThrow } else { Turn::SecondThrow };
        (!over).then(|| State { turn, ..Position { own, enemy }.into() })
    }

    #[inline(always)]
    fn advancement(&self, state: &State<Puluc>) -> u16 {
        let track = u16::from(self.game.options.track.0);
        let side = |side: &Side| {
            let free: u16 = (side.stacks & !side.laden).map(|space| u16::from(space.0)).sum();
            let carried: u16 =
                side.laden.map(|space| track + 1 - u16::from(self.game.distance_to_score(space).0)).sum();
            free + carried + 2 * track * u16::from(self.game.options.pieces.0) * u16::from(side.prisoners())
        };
        side(state.own()) + side(state.enemy())
    }
}
