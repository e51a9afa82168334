//! A position laid out for showing, and its picture in text. The first seat always moves toward the high numbers.

use std::fmt;

use itertools::Itertools;

use crate::games::{Board, Game, Path, Pile, Seat, Space, State};

/// What each seat's pieces look like in text.
pub const LETTERS: [char; 2] = ['X', 'O'];

/// In text, a longer track is broken into rows of about equal length.
const MAX_SPACES_PER_ROW: usize = 18;
/// What stands above a safe space.
const SAFE: &str = "safe";
/// In characters.
const MIN_COLUMN_WIDTH: usize = 3;

/// A position of either game, with all that it takes to show it.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub board: Board,
    /// What each seat is called.
    pub names: [String; 2],
    /// By seat, each in its own space numbers.
    piles: [Vec<Pile>; 2],
    /// By seat.
    scores: [u8; 2],
    /// The moves that a picture of it shows.
    pub arrows: Vec<Arrow>,
    /// The seat whose numbers a picture gives, where it has room for only one seat's.
    pub numbered_for: Seat,
}

/// A move, as a picture shows it.
#[derive(Clone, Debug)]
pub struct Arrow {
    pub path: Path,
    /// What is written on it, if anything.
    pub label: String,
    /// Whether it is drawn faintly, as a move that is worse than another.
    pub is_faint: bool,
}

impl Arrow {
    pub fn unlabelled(path: Path) -> Self {
        Self { path, label: String::new(), is_faint: false }
    }
}

impl Diagram {
    pub fn new<G: Game>(game: &G, state: &State<G>, names: [String; 2]) -> Self {
        let piles = Seat::BOTH.map(|seat| state.piles(seat).collect());
        let scores = Seat::BOTH.map(|seat| game.score(state, seat));
        Self { board: game.board(), names, piles, scores, arrows: Vec::new(), numbered_for: Seat::First }
    }

    pub fn with_arrows(&self, arrows: impl IntoIterator<Item = Arrow>) -> Self {
        Self { arrows: Vec::from_iter(arrows), ..self.clone() }
    }

    /// The spaces of the track, in the first seat's numbers.
    pub(super) fn spaces(&self) -> impl Iterator<Item = Space> + use<> {
        (1..=self.board.track).map(Space)
    }

    /// The same with the two cities or hands, which come before the first space and after the last.
    pub(super) fn spaces_and_homes(&self) -> impl Iterator<Item = Space> + use<> {
        (0..=self.home(Seat::Second).0).map(Space)
    }

    /// Turns a space in the first seat's numbers into a seat's own, or back.
    pub(super) fn as_counted_by(&self, seat: Seat, space: Space) -> Space {
        if seat == Seat::First { space } else { self.board.opposite(space) }
    }

    /// A seat's city or hand, in the first seat's numbers.
    pub(super) fn home(&self, seat: Seat) -> Space {
        self.as_counted_by(seat, Space::HOME)
    }

    pub(super) fn owner_of_home(&self, space: Space) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.home(seat) == space)
    }

    /// The seat that holds a space or has pieces at home there, and its pile. The space is in the first seat's numbers.
    pub(super) fn occupant(&self, space: Space) -> Option<(Seat, Pile)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let own_space = self.as_counted_by(seat, space);
            Some((seat, *self.piles[seat as usize].iter().find(|pile| pile.space == own_space)?))
        })
    }

    pub(super) fn has_turned_piece(&self) -> bool {
        self.piles.iter().flatten().any(|pile| pile.turned)
    }

    /// A seat's waiting pieces and its score, in words: "3 in city, 1 scored".
    pub(super) fn off_track(&self, seat: Seat) -> String {
        let waiting = self.occupant(self.home(seat)).map_or(0, |(_, pile)| pile.count);
        format!("{waiting} in {}, {} {}", self.board.home, self.scores[seat as usize], self.board.gone)
    }

    /// A space in text. "X+2e1" is a piece with two prisoners and an escorted friend, "Xr" is a turned one, "O3" is three
    /// pieces on one point, and "." is an empty space.
    pub(super) fn symbol(&self, space: Space) -> String {
        let Some((seat, pile)) = self.occupant(space) else {
            return ".".to_owned();
        };
        let count = if pile.count > 1 { pile.count.to_string() } else { String::new() };
        format!("{}{count}{}", LETTERS[seat as usize], pile.load_text())
    }

    /// "X (careful): 3 in city, 1 scored."
    fn seat_summary(&self, seat: Seat) -> String {
        format!("{} ({}): {}.", LETTERS[seat as usize], self.names[seat as usize], self.off_track(seat))
    }
}

impl fmt::Display for Diagram {
    /// Writes the pieces between the two seats' space numbers, and then a summary of each seat.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first_letter, second_letter] = LETTERS;
        let spaces = self.spaces().collect_vec();
        let longest_symbol = spaces.iter().map(|&space| self.symbol(space).len()).max().unwrap_or(0);
        let width = longest_symbol.max(if self.board.safe.is_empty() { MIN_COLUMN_WIDTH } else { SAFE.len() });
        let row_count = spaces.len().div_ceil(MAX_SPACES_PER_ROW);

        for row in spaces.chunks(spaces.len().div_ceil(row_count)) {
            let first_numbers = in_columns(row, width, |space| space.to_string());
            let symbols = in_columns(row, width, |space| self.symbol(space));
            let second_numbers = in_columns(row, width, |space| self.board.opposite(space).to_string());
            if row.iter().any(|&space| self.board.safe.contains(space)) {
                let marks =
                    in_columns(row, width, |space| if self.board.safe.contains(space) { SAFE } else { "" }.to_owned());
                writeln!(f, "      {}", marks.trim_end())?;
            }
            writeln!(f, "  {first_letter} > {first_numbers}")?;
            writeln!(f, "      {symbols}")?;
            writeln!(f, "  {second_letter} < {second_numbers}")?;
        }
        let key = if self.has_turned_piece() { "  An r marks a piece that has turned round." } else { "" };
        write!(f, "  {}  {}{key}", self.seat_summary(Seat::First), self.seat_summary(Seat::Second))
    }
}

/// A line with each space's text, flush right in a column of the given width.
fn in_columns(spaces: &[Space], width: usize, text: impl Fn(Space) -> String) -> String {
    spaces.iter().map(|&space| format!("{:>width$}", text(space))).join(" ")
}
