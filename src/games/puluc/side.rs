//! One player's pieces.

use super::{Finish, Lap, PulucOptions, Rescue, Rule};
use crate::games;
use crate::games::{Pile, Space, Spaces};

/// Room for a load on every space of the longest track. With 54, a side takes 80 bytes and has no padding.
const LOAD_SPACES: usize = 54;

/// The pieces under the top of a stack: prisoners in the low four bits, escorted friends in the high four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Load(u8);

impl Load {
    #[inline]
    pub fn new(prisoners: u8, escorted: u8) -> Self {
        Self(prisoners | (escorted << 4))
    }

    /// Every load, in the order of [`Load::number`].
    pub fn all() -> [Self; 256] {
        std::array::from_fn(|number| Self(number as u8))
    }

    #[inline]
    pub fn number(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn prisoners(self) -> u8 {
        self.0 & 0b1111
    }

    #[inline]
    pub fn escorted(self) -> u8 {
        self.0 >> 4
    }
}

/// One player's city and stacks, in that player's own space numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    /// The track spaces where this side is on top.
    pub stacks: Spaces,
    /// Those of them that hold prisoners.
    pub laden: Spaces,
    /// Those of the others that have turned round at the far end.
    pub turned: Spaces,
    /// By space. It is empty where this side has no stack.
    loads: [Load; LOAD_SPACES],
    /// The pieces waiting to enter.
    pub city: u8,
    /// The pieces not yet scored by the enemy, wherever they are.
    pub alive: u8,
}

impl Side {
    pub const EMPTY: Self = Self {
        stacks: Spaces::NONE,
        laden: Spaces::NONE,
        turned: Spaces::NONE,
        loads: [Load(0); LOAD_SPACES],
        city: 0,
        alive: 0,
    };

    /// Where a move can start: every stack, and the city unless it is empty.
    #[inline]
    pub fn movers(&self) -> Spaces {
        self.stacks | Spaces::HOME.when(self.city > 0)
    }

    #[inline]
    pub fn load(&self, space: Space) -> Load {
        self.loads[usize::from(space.0)]
    }

    /// Takes up the stack on a space, or one piece from the city.
    #[inline]
    pub fn lift(&mut self, space: Space) -> Load {
        self.city -= u8::from(space == Space::HOME);
        self.stacks = self.stacks & !Spaces::only(space);
        self.laden = self.laden & self.stacks;
        self.turned = self.turned & self.stacks;
        std::mem::take(&mut self.loads[usize::from(space.0)])
    }

    /// Puts a stack on a track space.
    #[inline]
    pub fn place(&mut self, space: Space, load: Load) {
        self.stacks |= Spaces::only(space);
        self.laden |= Spaces::only(space).when(load.prisoners() > 0);
        self.loads[usize::from(space.0)] = load;
    }

    /// The enemy pieces that this side holds.
    #[inline]
    pub fn prisoners(&self) -> u8 {
        self.laden.map(|space| self.load(space).prisoners()).sum()
    }
}

impl games::Side for Side {
    fn from_piles(piles: &[Pile], enemy: &[Pile]) -> Self {
        let held_by_enemy = enemy.iter().map(|pile| pile.prisoners).sum();
        let mut side = Self { alive: held_by_enemy, ..Self::EMPTY };
        for pile in piles {
            side.alive += pile.count + pile.escorted;
            side.turned |= Spaces::only(pile.space).when(pile.turned);
            match pile.space {
                Space::HOME => side.city = pile.count,
                space => side.place(space, Load::new(pile.prisoners, pile.escorted)),
            }
        }
        side
    }

    fn piles(&self) -> impl Iterator<Item = Pile> {
        self.movers().map(|space| {
            let count = if space == Space::HOME { self.city } else { 1 };
            let load = self.load(space);
            let turned = self.turned.contains(space);
            Pile { space, count, prisoners: load.prisoners(), escorted: load.escorted(), turned }
        })
    }
}

/// Why one side's piles cannot stand under these options, if they cannot.
pub fn fault_in(options: &PulucOptions, piles: &[Pile]) -> Option<String> {
    if piles.is_empty() && options.finish == Finish::Captive {
        return Some("one side has nothing to move, so under `finish = captive` the game is over".to_owned());
    }
    let stacks = piles.iter().filter(|pile| pile.space != Space::HOME).count();
    if stacks > options.in_play.0.into() {
        return Some(format!("one side has {stacks} stacks on the track, and `in_play` allows {}", options.in_play.0));
    }
    piles.iter().find_map(|&pile| fault_in_pile(options, pile))
}

fn fault_in_pile(options: &PulucOptions, pile: Pile) -> Option<String> {
    let Pile { space, count, prisoners, escorted, turned } = pile;
    if space == Space::HOME && (prisoners > 0 || escorted > 0) {
        Some("a city holds no stacks".to_owned())
    } else if space != Space::HOME && count > 1 {
        Some(format!("{count} pieces of one side share space {space}"))
    } else if prisoners > 0 && options.rule == Rule::Instant {
        Some("there are prisoners, which rule 8.1-instant never has".to_owned())
    } else if escorted > 0 && options.rescue != Rescue::Escort {
        Some("there is an escort, which needs `rescue = escort`".to_owned())
    } else if escorted > 0 && prisoners == 0 {
        Some(format!("the stack on {space} escorts friends but holds no prisoner"))
    } else if turned && options.lap != Lap::Bounce {
        Some("there is a turned piece, which needs `lap = bounce`".to_owned())
    } else if turned && (prisoners > 0 || space == Space::HOME || space.0 == options.track.0) {
        Some(format!("{space} is marked as turned, which only a free piece between its city and the last space can be"))
    } else {
        None
    }
}
