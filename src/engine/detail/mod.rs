//! What a game feels like: the measures of `--detail` that every game has, and how they add up.

pub mod puluc;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::games::{Event, Game, GameKind, Phase, Seat, State, Transcript};
use crate::stats::{Estimate, Ratio, Unit};

/// One thing that `--detail` measures, perhaps in several classes.
#[derive(Debug, PartialEq, Eq)]
pub struct Measure {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: Kind,
    /// What tells its classes apart, or nothing if it has only one.
    pub by: &'static str,
    /// What its classes are called, where a number will not do.
    pub class_names: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A share of the things named.
    Share(&'static str),
    /// A mean count a game.
    PerGame,
}

impl Measure {
    pub const fn share(name: &'static str, title: &'static str, of: &'static str) -> Self {
        Self { name, title, kind: Kind::Share(of), by: "", class_names: &[] }
    }

    pub const fn per_game(name: &'static str, title: &'static str) -> Self {
        Self { name, title, kind: Kind::PerGame, by: "", class_names: &[] }
    }

    pub const fn by(self, by: &'static str) -> Self {
        Self { by, ..self }
    }

    /// Every measure that a game has.
    pub fn all(kind: GameKind) -> Vec<&'static Self> {
        COMMON.iter().chain(kind.about().measures).collect()
    }

    /// A class as its column spells it, unless the measure has only one.
    pub fn class_name(&self, class: u8) -> Option<String> {
        (!self.by.is_empty())
            .then(|| self.class_names.get(usize::from(class)).map_or(class.to_string(), |&name| name.to_owned()))
    }

    pub fn unit(&self) -> Unit {
        if self.kind == Kind::PerGame { Unit::Plain } else { Unit::Percent }
    }

    pub fn estimate(&self, sums: &Ratio) -> Option<Estimate> {
        if self.kind == Kind::PerGame { sums.hits.mean() } else { sums.share() }
    }
}

const LEGAL_MOVES: Measure = Measure {
    class_names: &["none", "one", "several"],
    ..Measure::share("legal_moves", "How often a throw leaves a choice", "throws").by("legal moves")
};
const MAX_MOVE_CHANGES: Measure =
    Measure::share("max_move_changes", "Throws that the maximum-move rule changes", "throws");
const CAPTURES: Measure = Measure::per_game("captures", "Captures");
const LOSER_SCORE: Measure = Measure::share("loser_score", "Final scores", "games").by("the loser's score, in pieces");
pub const LEAD_CHANGES: Measure = Measure::per_game("lead_changes", "Lead changes");
pub const COMEBACKS: Measure = Measure::share("comebacks", "Games won from behind", "games");
pub const NAIL_BITERS: Measure = Measure::share("nail_biters", "Games lost by one piece", "games");
const END_GAME: Measure = Measure::share("end_game", "Turns with at most two pieces a side", "turns");

const COMMON: &[Measure] =
    &[LEGAL_MOVES, MAX_MOVE_CHANGES, CAPTURES, LOSER_SCORE, LEAD_CHANGES, COMEBACKS, NAIL_BITERS, END_GAME];

/// Whether neither side has more than two pieces left in the game.
pub fn in_end_game<G: Game>(game: &G, state: &State<G>) -> bool {
    Seat::BOTH.iter().all(|&seat| game.board().pieces - game.score(state, seat) <= 2)
}

/// The sums of each measure, by name and class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detail(BTreeMap<String, BTreeMap<u8, Ratio>>);

impl Detail {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The classes of a measure that had a chance to occur, in rising order.
    pub fn classes(&self, measure: &Measure) -> impl Iterator<Item = (u8, &Ratio)> {
        self.0.get(measure.name).into_iter().flatten().map(|(&class, sums)| (class, sums))
    }

    /// The figure of a measure that has one class.
    pub fn estimate(&self, measure: &Measure) -> Option<Estimate> {
        measure.estimate(self.classes(measure).next()?.1)
    }
}

impl AddAssign<&Self> for Detail {
    fn add_assign(&mut self, other: &Self) {
        for (name, classes) in &other.0 {
            let own = self.0.entry(name.clone()).or_default();
            classes.iter().for_each(|(&class, sums)| *own.entry(class).or_default() += sums);
        }
    }
}

/// The hits and chances of one game, by measure and class.
#[derive(Default)]
pub struct Notes(Vec<Column>);

struct Column {
    name: &'static str,
    game: Vec<[u32; 2]>,
    sums: Vec<Ratio>,
}

impl Notes {
    /// Notes one chance in a class of a measure, and the hits that it brought.
    pub fn add(&mut self, measure: &Measure, class: u8, hits: impl Into<u32>) {
        let place = self.0.iter().position(|column| column.name == measure.name).unwrap_or_else(|| {
            self.0.push(Column { name: measure.name, game: Vec::new(), sums: Vec::new() });
            self.0.len() - 1
        });
        let (column, class) = (&mut self.0[place], usize::from(class));
        if column.game.len() <= class {
            column.game.resize(class + 1, [0; 2]);
            column.sums.resize(class + 1, Ratio::default());
        }
        column.game[class][0] += hits.into();
        column.game[class][1] += 1;
    }

    /// Notes that of the classes `0..classes` exactly one came about.
    pub fn add_one_of(&mut self, measure: &Measure, classes: u8, which: u8) {
        (0..classes).for_each(|class| self.add(measure, class, class == which));
    }

    fn end_game(&mut self) {
        for (game, sums) in self.0.iter_mut().flat_map(|column| column.game.iter_mut().zip(&mut column.sums)) {
            if let [hits, chances @ (1..)] = std::mem::take(game) {
                sums.add(hits, chances);
            }
        }
    }
}

/// Measures finished games.
pub struct Observer<'a, G> {
    game: &'a G,
    switched: G,
    notes: Notes,
}

impl<'a, G: Game> Observer<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self { game, switched: game.with_max_move_switched(), notes: Notes::default() }
    }

    pub fn measure(&mut self, transcript: &Transcript) {
        let Self { game, switched, notes } = self;
        let (mut captures, mut lead_changes) = (0u32, 0u32);
        let (mut leader, mut has_led) = (None, [false; 2]);
        let mut turn_start = State::from(game.start());
        // The same throw under the other setting, for as long as it offers the same moves.
        let mut otherwise = None;
        for step in transcript.steps(*game) {
            captures += u32::from(step.effect.captures);
            if let Event::Throw(throw) = step.event {
                notes.add_one_of(&LEGAL_MOVES, 3, step.after.moves().len().min(2) as u8);
                otherwise = Some(step.before);
                otherwise.iter_mut().for_each(|state| switched.receive(state, throw));
            } else if let (Event::Move(chosen), Some(state)) = (step.event, &mut otherwise) {
                switched.play(state, chosen);
            }
            otherwise = otherwise.filter(|state| state.moves().iter().eq(step.after.moves().iter()));
            if step.after.phase != Phase::Choice {
                notes.add(&MAX_MOVE_CHANGES, 0, otherwise.is_none());
            }
            if !step.ends_turn() {
                continue;
            }
            notes.add(&END_GAME, 0, in_end_game(*game, &turn_start));
            turn_start = step.after;
            let ahead = match game.score(&step.after, Seat::First).cmp(&game.score(&step.after, Seat::Second)) {
                Ordering::Greater => Seat::First,
                Ordering::Less => Seat::Second,
                Ordering::Equal => continue,
            };
            lead_changes += u32::from(leader.replace(ahead) == Some(ahead.other()));
            has_led[ahead as usize] = true;
        }
        let (loser, pieces) = (turn_start.seat.other(), game.board().pieces);
        notes.add(&CAPTURES, 0, captures);
        notes.add_one_of(&LOSER_SCORE, pieces, game.score(&turn_start, loser));
        notes.add(&LEAD_CHANGES, 0, lead_changes);
        notes.add(&COMEBACKS, 0, has_led[loser as usize]);
        notes.add(&NAIL_BITERS, 0, game.score(&turn_start, loser) + 1 == pieces);
        game.observe(transcript, notes);
        notes.end_game();
    }

    pub fn finish(self) -> Detail {
        let classes = |sums: Vec<Ratio>| (0..).zip(sums).filter(|(_, sums)| sums.chances.count > 0).collect();
        Detail(self.notes.0.into_iter().map(|column| (column.name.to_owned(), classes(column.sums))).collect())
    }
}
