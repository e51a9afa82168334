//! Finds the legal plays that some written moves may mean. The rules are asked, and never repeated.

use itertools::Itertools;

use crate::games::{Game, Move, Numbering, Play, Seat, Space, State, all_plays, paths, plays};

/// Words that say nothing about which piece went where.
const FILLERS: [&str; 14] = [
    "from", "the", "track", "round", "and", "then", "space", "point", "move", "captures", "capture", "hits", "hit", "x",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// The city or the hand.
    Home,
    Off,
    /// In the mover's own numbers.
    Track(Space),
}

/// One piece's way, which may take several dice.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Place,
    to: Option<Place>,
}

type Ending<G> = (Play, State<G>);

/// One play for each position that the text may lead to. The state has had its throw.
pub fn plays_meant<G: Game>(game: &G, state: &State<G>, text: &str, numbering: Numbering) -> Vec<Ending<G>> {
    let written = words(text);
    if written.is_empty() {
        return plays(game, state);
    }
    let all = all_plays(game, state);
    if let Some(as_printed) = all.iter().find(|(play, _)| words(&numbering.describe(game, state, play)) == written) {
        return vec![as_printed.clone()];
    }
    let stops = written.last().is_some_and(|word| word == "stop");
    let place_of = |number| Place::Track(numbering.convert(game.board(), state.seat(), Space(number)));
    let legs = legs(&written[..written.len() - usize::from(stops)], G::MAX_MOVES_A_THROW, place_of);
    let Some(legs) = legs.filter(|legs| !legs.is_empty()) else { return Vec::new() };

    // Each way to read the legs, with the moves of the play that they leave unsaid.
    let mut readings = Vec::new();
    for (play, end) in all {
        let steps = steps(game, state, &play);
        let orders = legs.iter().copied().permutations(legs.len());
        let unsaid = orders.filter_map(|legs| fewest_steps_left(&legs, &steps)).min();
        readings.extend(unsaid.filter(|&unsaid| !stops || unsaid == 0).map(|unsaid| (unsaid, (play, end))));
    }
    // Moves may go unsaid only where no reading says them all.
    if readings.iter().any(|&(unsaid, _)| unsaid == 0) {
        readings.retain(|&(unsaid, _)| unsaid == 0);
    }
    readings.into_iter().map(|(_, ending)| ending).unique_by(|(_, end)| end.sides).collect()
}

/// The numbers and words of a text in lower case, with "to" for every kind of arrow or dash.
fn words(text: &str) -> Vec<String> {
    let spaced = text.to_lowercase().replace("->", "-").replace(['-', '–', '—', '/', '>', '→'], " to ");
    let runs = spaced.chars().chunk_by(|letter| (letter.is_alphabetic(), letter.is_ascii_digit()));
    runs.into_iter().filter(|(kind, _)| *kind != (false, false)).map(|(_, letters)| letters.collect()).collect()
}

/// There are none if some word is not understood, or they are more than a throw can pay for.
fn legs(words: &[String], max_moves: u8, place_of: impl Fn(u8) -> Place) -> Option<Vec<Leg>> {
    let mut legs: Vec<Leg> = Vec::new();
    let mut goes_on = false;
    for word in words.iter().filter(|word| !FILLERS.contains(&word.as_str())) {
        let place = match word.as_str() {
            "to" => {
                goes_on = true;
                continue;
            }
            "0" | "city" | "c" | "hand" | "h" | "bar" | "home" | "enter" | "new" => Place::Home,
            "off" | "out" => Place::Off,
            number => place_of(number.parse().ok()?),
        };
        // Where a throw is one move, a second place can only be its end.
        let is_an_end = std::mem::take(&mut goes_on) || place == Place::Off || max_moves == 1;
        match legs.last_mut().filter(|_| is_an_end) {
            Some(Leg { to: to @ None, .. }) => *to = Some(place),
            Some(&mut Leg { to: Some(from), .. }) => legs.push(Leg { from, to: Some(place) }),
            None if words[0] == "to" => return None,
            None => legs.push(Leg { from: place, to: None }),
        }
    }
    (legs.len() <= max_moves.into()).then_some(legs)
}

/// Where each move of a play starts and ends. Any way of leaving the track ends `Off`.
fn steps<G: Game>(game: &G, state: &State<G>, play: &[Move]) -> Vec<[Place; 2]> {
    let board = game.board();
    let own = |space| if state.seat() == Seat::First { space } else { board.opposite(space) };
    let place = |space: Space, off_track| {
        if (1..=board.track).contains(&space.0) { Place::Track(own(space)) } else { off_track }
    };
    paths(game, state, play).iter().map(|path| [place(path.from, Place::Home), place(path.to, Place::Off)]).collect()
}

/// How few steps can be left over when the legs, in their order, account for the first ones.
fn fewest_steps_left(legs: &[Leg], steps: &[[Place; 2]]) -> Option<usize> {
    let Some((leg, later_legs)) = legs.split_first() else { return Some(steps.len()) };
    let is_covered_by = |&count: &usize| {
        let is_one_piece = steps[..count].iter().tuple_windows().all(|([_, to], [from, _])| to == from);
        let [_, end] = steps[count - 1];
        // A piece that leaves Puluc's track goes to a city, so either word will do.
        let ends_there = leg.to.map_or(count == 1, |to| to == end || (to == Place::Home && end == Place::Off));
        steps[0][0] == leg.from && is_one_piece && ends_there
    };
    (1..=steps.len()).filter(is_covered_by).filter_map(|count| fewest_steps_left(later_legs, &steps[count..])).min()
}
