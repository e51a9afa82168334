//! A position laid out for showing, and its picture in text. The first seat always moves toward the high numbers.

use std::fmt;

use itertools::Itertools;

use crate::games::{Board, Game, Pile, Seat, Space, State};

/// What each seat's pieces look like in text.
pub const LETTERS: [char; 2] = ['X', 'O'];

#[derive(Clone, Debug)]
pub struct Diagram {
    pub board: Board,
    /// What each seat is called.
    pub names: [String; 2],
    /// By seat, each in its own space numbers.
    piles: [Vec<Pile>; 2],
    scores: [u8; 2],
    /// The spaces on which the last moves ended, in the first seat's numbers.
    pub fresh: Vec<Space>,
}

impl Diagram {
    pub fn new<G: Game>(game: &G, state: &State<G>, names: [String; 2]) -> Self {
        let (piles, scores) =
            (Seat::BOTH.map(|seat| state.piles(seat).collect()), Seat::BOTH.map(|seat| game.score(state, seat)));
        Self { board: game.board(), names, piles, scores, fresh: Vec::new() }
    }

    /// The pieces that a seat has in its city or hand.
    pub fn waiting(&self, seat: Seat) -> u8 {
        self.piles[seat as usize].iter().find(|pile| pile.space == Space::HOME).map_or(0, |pile| pile.count)
    }

    /// What stands on a track space, given in the first seat's numbers, and whose it is.
    pub fn on(&self, space: Space) -> Option<(Seat, Pile)> {
        let mut own_numbers = Seat::BOTH.into_iter().zip([space, self.board.opposite(space)]);
        own_numbers
            .find_map(|(seat, space)| Some((seat, *self.piles[seat as usize].iter().find(|pile| pile.space == space)?)))
    }

    /// "3 in city, 1 scored".
    pub fn standing(&self, seat: Seat) -> String {
        format!("{} in {}, {} {}", self.waiting(seat), self.board.home, self.scores[seat as usize], self.board.gone)
    }

    /// "X+2e1" is a piece with two prisoners and an escorted friend, "O3" three pieces on one point.
    pub fn symbol(&self, space: Space) -> String {
        let part =
            |sign: &str, number: u8, least| if number >= least { format!("{sign}{number}") } else { String::new() };
        self.on(space).map_or(".".to_owned(), |(seat, pile)| {
            format!(
                "{}{}{}{}",
                LETTERS[seat as usize],
                part("", pile.count, 2),
                part("+", pile.prisoners, 1),
                part("e", pile.escorted, 1)
            )
        })
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaces = (1..=self.board.track).map(Space).collect_vec();
        let width = spaces.iter().map(|&space| self.symbol(space).len()).max().unwrap_or(0).max(3);
        for stretch in spaces.chunks(spaces.len().div_ceil(spaces.len().div_ceil(18))) {
            let row = |text: &dyn Fn(Space) -> String| {
                stretch.iter().map(|&space| format!("{:>width$}", text(space))).join(" ")
            };
            writeln!(f, "  {} > {}", LETTERS[0], row(&|space| space.to_string()))?;
            writeln!(f, "      {}", row(&|space| self.symbol(space)))?;
            writeln!(f, "  {} < {}", LETTERS[1], row(&|space| self.board.opposite(space).to_string()))?;
        }
        let standing = |seat: Seat| {
            format!("{} ({}): {}.", LETTERS[seat as usize], self.names[seat as usize], self.standing(seat))
        };
        write!(f, "  {}  {}", standing(Seat::First), standing(Seat::Second))
    }
}
