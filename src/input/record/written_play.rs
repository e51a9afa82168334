//! Finds the legal plays that some written moves may mean. The rules are asked, and never repeated.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::games::{Effect, Game, Move, Numbering, Path, Play, Seat, Space, State, all_plays, paths, plays};

/// Words that say nothing about which piece went where.
const FILLERS: &str = "from the track road round and then space point move moves moved piece a an my his her their other \
                       another second brought brings one man men stack pile prisoner prisoners with it far end";
const BOUNCE_WORDS: [&str; 4] = ["bounce", "bounces", "bounced", "turns"];
/// These are said of a piece that has bounced, in this move or before.
const TURNED_WORDS: [&str; 2] = ["r", "turned"];
/// These note a capture too, and may be followed by the number of pieces.
const RESCUE_WORDS: [&str; 5] = ["rescues", "rescued", "frees", "freed", "recaptures"];
const CAPTURE_WORDS: [&str; 10] =
    ["captures", "capture", "captured", "hits", "hit", "takes", "took", "x", STAR, "catches"];
/// The word that stands for `*`. Unlike the others, it speaks only of the move before it even at the end of a play.
const STAR: &str = "star";
const HOME_WORDS: [&str; 12] = ["0", "city", "c", "hand", "h", "bar", "enter", "enters", "entered", "new", "in", "on"];
const OFF_WORDS: [&str; 6] = ["off", "out", "home", "scores", "score", "scored"];
/// At the end of a play, these say that no more was moved.
const PASSES: [&str; 11] = [
    "pass",
    "passes",
    "stop",
    "blocked",
    "stuck",
    "cannot move",
    "can t move",
    "cant move",
    "no move",
    "no moves",
    "could not move",
];
/// The word that stands for the brackets of `4-6(2)`, and for the x of `4-6 x2`.
const TIMES: &str = "times";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// The city or the hand.
    Home,
    Off,
    /// In the mover's own numbers.
    Track(Space),
}

/// One piece's way, which may take several dice. One of its ends may go unsaid.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Option<Place>,
    to: Option<Place>,
    /// Whether it is noted as a capture.
    hits: bool,
}

/// One move of a legal play.
struct Step {
    from: Place,
    to: Place,
    hits: bool,
    bounces: bool,
    was_turned: bool,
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
    let moves = without_pass(&written);
    let stops = moves.len() < written.len();
    let place_of = |number| Place::Track(numbering.convert(game.board(), state.seat(), Space(number)));
    let legs = legs(moves, G::MAX_MOVES_A_THROW, place_of);
    // A noted capture is the best sign on paper that a line was lost, so it must have happened.
    let notes = |list: &[&str]| written.iter().any(|word| list.contains(&word.as_str()));
    let has_a_hit = legs.iter().flatten().any(|leg| leg.hits);
    let notes_a_capture = notes(&CAPTURE_WORDS) || notes(&RESCUE_WORDS) || has_a_hit;
    let (notes_a_bounce, notes_turning) = (notes(&BOUNCE_WORDS), notes(&TURNED_WORDS));
    let says_something = notes_a_capture || notes_a_bounce || stops;
    let Some(legs) = legs.filter(|legs| !legs.is_empty() || says_something) else { return Vec::new() };

    // Each way to read the legs, with the moves of the play that they leave unsaid.
    let mut readings = Vec::new();
    for (play, end) in all {
        let steps = steps(game, state, &play);
        let lacks = |what: fn(&Step) -> bool| !steps.iter().any(what);
        if (notes_a_capture && lacks(|step| step.hits))
            || (notes_a_bounce && lacks(|step| step.bounces))
            || (notes_turning && lacks(|step| step.bounces || step.was_turned))
        {
            continue;
        }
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

/// Whether a text is empty, or could be the moves of some throw.
pub fn may_be_moves(text: &str) -> bool {
    let written = words(text);
    let moves = without_pass(&written);
    [1, 3].into_iter().any(|max_moves| legs(moves, max_moves, |number| Place::Track(Space(number))).is_some())
}

/// The program's own words for bearing off in Buffa name the die, which [`may_be_moves`] takes for one more place.
pub fn names_its_die(text: &str) -> bool {
    text.contains("off with the")
}

/// The words of a text that mean nothing in any move.
pub fn unknown_words(text: &str) -> Vec<String> {
    let is_known = |word: &str| [format!("1 {word}"), format!("{word} 1")].iter().any(|text| may_be_moves(text));
    without_pass(&words(text)).iter().filter(|word| !is_known(word)).unique().cloned().collect()
}

/// The words before any last ones which say that no more was moved.
fn without_pass(written: &[String]) -> &[String] {
    PASSES.iter().find_map(|pass| written.strip_suffix(words(pass).as_slice())).unwrap_or(written)
}

/// The numbers and words of a text in lower case, with "to" for every kind of arrow or dash.
fn words(text: &str) -> Vec<String> {
    let mut spaced = text.to_lowercase().replace("->", "-").replace(['-', '–', '—', '/', '>', '→'], " to ");
    for count in 2..=3 {
        for repeat in [format!("({count})"), format!(" x{count}"), format!("×{count}")] {
            spaced = spaced.replace(&repeat, &format!(" {TIMES} {count}"));
        }
    }
    let spaced = spaced.replace('*', &format!(" {STAR} "));
    let runs = spaced.chars().chunk_by(|letter| (letter.is_alphabetic(), letter.is_ascii_digit()));
    runs.into_iter().filter(|(kind, _)| *kind != (false, false)).map(|(_, letters)| letters.collect()).collect()
}

/// There are none if some word is not understood, or they are more than a throw can pay for.
fn legs(words: &[String], max_moves: u8, place_of: impl Fn(u8) -> Place) -> Option<Vec<Leg>> {
    let mut legs: Vec<Leg> = Vec::new();
    let (mut goes_on, mut last_place) = (false, None);
    let mut words =
        words.iter().map(String::as_str).filter(|word| !FILLERS.split(' ').any(|filler| filler == *word)).peekable();
    while let Some(word) = words.next() {
        let place = match word {
            "to" | "onto" => {
                goes_on = true;
                continue;
            }
            // "back in the city" is where a move ends.
            "back" if words.peek().is_some_and(|next| ["to", "in", "into", "home", "on"].contains(next)) => {
                goes_on = true;
                words.next_if(|next| ["into", "on"].contains(next));
                continue;
            }
            // As in "took it back".
            "back" if words.peek().is_none() => continue,
            _ if BOUNCE_WORDS.contains(&word) || TURNED_WORDS.contains(&word) => continue,
            _ if RESCUE_WORDS.contains(&word) => {
                words.next_if(|next| next.parse::<u8>().is_ok());
                continue;
            }
            // With one move a throw, nothing is repeated: "in x2" captures on 2.
            TIMES if max_moves == 1 => {
                legs.last_mut()?.hits = true;
                continue;
            }
            TIMES => {
                let count: usize = words.next()?.parse().ok()?;
                let again = Leg { hits: false, ..*legs.last()? };
                legs.extend(repeat_n(again, count.checked_sub(1)?.min(max_moves.into())));
                continue;
            }
            // In Buffa `4-6x2` might be a repeat, or a hit before a move from 2.
            "x" if max_moves > 1 && words.peek().is_some_and(|next| ["2", "3"].contains(next)) => return None,
            _ if CAPTURE_WORDS.contains(&word) => {
                // A word that ends the line may speak of any move before it.
                if let Some(leg) = legs.last_mut().filter(|_| word == STAR || words.peek().is_some()) {
                    leg.hits = true;
                }
                continue;
            }
            // "in on 3" enters a piece, and "5 on 8" lands there.
            "on" | "at" if words.peek().is_some_and(|next| !HOME_WORDS.contains(next)) => {
                goes_on = true;
                continue;
            }
            // With several dice, `enter 3` names where the piece lands.
            "enter" | "enters" | "entered"
                if max_moves > 1 && words.peek().is_some_and(|next| next.parse::<u8>().is_ok()) =>
            {
                legs.push(Leg { from: Some(Place::Home), to: None, hits: false });
                goes_on = true;
                continue;
            }
            "home" if last_place.is_none() && !goes_on && words.peek() == Some(&"to") => Place::Home,
            _ if HOME_WORDS.contains(&word) => Place::Home,
            _ if OFF_WORDS.contains(&word) => Place::Off,
            // As in "7 off, scores 2". The move is known without it.
            _ if max_moves == 1 && last_place == Some(Place::Off) && word.parse::<u8>().is_ok() && !goes_on => continue,
            number => place_of(number.parse().ok()?),
        };
        // "new piece in" and "off, scores" each name one place twice.
        if last_place.replace(place) == Some(place) && max_moves == 1 && !goes_on && !matches!(place, Place::Track(_)) {
            continue;
        }
        // Where a throw is one move, a second place can only be its end.
        let is_an_end = std::mem::take(&mut goes_on) || place == Place::Off;
        match legs.last_mut().filter(|_| is_an_end || max_moves == 1) {
            Some(Leg { to: to @ None, .. }) => *to = Some(place),
            Some(&mut Leg { to: from @ Some(_), .. }) => legs.push(Leg { from, to: Some(place), hits: false }),
            None if is_an_end => legs.push(Leg { from: None, to: Some(place), hits: false }),
            None => legs.push(Leg { from: Some(place), to: None, hits: false }),
        }
    }
    (legs.len() <= max_moves.into()).then_some(legs)
}

/// Where each move of a play starts and ends. Any way of leaving the track ends `Off`.
fn steps<G: Game>(game: &G, state: &State<G>, play: &[Move]) -> Vec<Step> {
    let board = game.board();
    let own = |space| if state.seat() == Seat::First { space } else { board.opposite(space) };
    let place = |space: Space, off_track| {
        if (1..=board.track).contains(&space.0) { Place::Track(own(space)) } else { off_track }
    };
    let mut after = *state;
    let step = |(path, &made): (Path, &Move)| {
        let was_turned = after.piles(state.seat()).any(|pile| pile.turned && pile.space == own(path.from));
        let Effect { captures, bounces, .. } = game.play(&mut after, made);
        Step {
            from: place(path.from, Place::Home),
            to: place(path.to, Place::Off),
            hits: captures,
            bounces,
            was_turned,
        }
    };
    paths(game, state, play).into_iter().zip(play).map(step).collect()
}

/// How few steps can be left over when the legs, in their order, account for the first ones.
fn fewest_steps_left(legs: &[Leg], steps: &[Step]) -> Option<usize> {
    let Some((leg, later_legs)) = legs.split_first() else { return Some(steps.len()) };
    let is_covered_by = |&count: &usize| {
        let is_one_piece = steps[..count].iter().tuple_windows().all(|(one, next)| one.to == next.from);
        let hits_as_noted = !leg.hits || steps[..count].iter().any(|step| step.hits);
        let end = steps[count - 1].to;
        // A piece that leaves Puluc's track goes to a city, so either word will do.
        let ends_there = leg.to.map_or(count == 1, |to| to == end || (to == Place::Home && end == Place::Off));
        leg.from.is_none_or(|from| from == steps[0].from) && is_one_piece && ends_there && hits_as_noted
    };
    (1..=steps.len()).filter(is_covered_by).filter_map(|count| fewest_steps_left(later_legs, &steps[count..])).min()
}
