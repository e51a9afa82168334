//! The record of one game, as a person notes it or as `puluc replay` prints it.
//!
//! `lines.rs` says what each line is, with `heading.rs` for those at the top and `columns.rs` for tables. Once the rules
//! are known, `written_play.rs` finds the play that each entry means. Nothing that could bear on the game is passed over.

mod columns;
mod heading;
mod line_numbers;
mod lines;
#[cfg(test)]
mod tests;
mod written_play;

use std::path::PathBuf;

use itertools::Itertools;

use self::columns::Columns;
use self::line_numbers::LineNumbers;
use super::refusal::{Faults, first_few, line_of, quoted};
use super::starts_with_digit;
use super::throws::Thrower;
use crate::chance::Throw;
use crate::error::{Error, Result};
use crate::experiment::Settings;
use crate::games::{Event, Game, Numbering, Phase, Seat, State, Transcript, Variant, plays};

/// An error lists no more legal plays than this.
const MAX_PLAYS_LISTED: usize = 30;

#[derive(Default)]
pub struct Record {
    path: PathBuf,
    pub title: Option<String>,
    pub rules: Settings,
    pub numbering: Numbering,
    /// By seat, where they are given.
    pub names: [Option<String>; 2],
    entries: Vec<NotedThrow>,
    /// The line that closes the game, and the winner that it names.
    result: Option<(usize, Option<Seat>)>,
    /// The remarks at the top that seem to give a rule, each with its line, the option and its value.
    rules_in_remarks: Vec<(usize, (String, String))>,
    /// What is wrong whatever the rules are. It is told together with what is wrong under them.
    faults: Vec<Error>,
    /// These three are what the lines read so far mean for the next.
    keys_set: Vec<String>,
    numbers: LineNumbers,
    columns: Option<Columns>,
}

/// One throw, not yet held against the rules.
struct NotedThrow {
    line: usize,
    /// Whose it is, if it says.
    seat: Option<Seat>,
    /// The throw, and then any moves.
    text: String,
    /// The position after it as the first player sees it, if it says.
    position: Option<String>,
}

impl Record {
    /// What each seat is called in the middle of a sentence.
    pub fn player_names(&self) -> [String; 2] {
        Seat::BOTH.map(|seat| self.names[seat as usize].clone().unwrap_or_else(|| format!("the {seat} player")))
    }

    /// A sentence for each remark that gives other rules than those in use.
    pub fn doubts_about(&self, variant: &Variant) -> impl Iterator<Item = String> {
        let differs =
            |(key, value): &(String, String)| variant.clone().with(key, value).is_ok_and(|other| other != *variant);
        self.rules_in_remarks.iter().filter(move |(_, rule)| differs(rule)).map(|(line, (key, value))| {
            format!("line {line} is a remark, and sets no rule; if the game had this one, write '{key} = {value}'")
        })
    }

    /// The rules that `resolve` makes of the file's settings. If it fails, the file's other faults are told too.
    pub fn variant(&mut self, resolve: impl FnOnce(Settings) -> Result<Variant>) -> Result<Variant> {
        resolve(self.rules.clone()).map_err(|error| {
            let mut faults = Faults::default();
            std::iter::once(error).chain(self.faults.drain(..)).for_each(|fault| faults.add(fault));
            faults.check().expect_err("there is a fault")
        })
    }

    /// Plays the record through, or tells all its faults that can be found. `show` draws the board for one.
    pub fn transcript<G: Game>(&mut self, game: &G, show: impl Fn(&State<G>) -> String) -> Result<Transcript> {
        // After a line that cannot be read the position is unknown, and only the throws and the words can still be checked.
        let mut last_known = self.faults.iter().map(line_of).min().unwrap_or(usize::MAX);
        let mut faults = Faults::default();
        self.faults.drain(..).for_each(|fault| faults.add(fault));

        let mut state = State::from(game.start());
        let mut events = Vec::new();
        for entry in &self.entries {
            let before = state;
            if entry.line > last_known {
                self.check_words(game, entry).unwrap_or_else(|fault| faults.add(fault.at(&self.path, entry.line)));
            } else if let Err(mut fault) = self.follow(game, entry, &mut state, &mut events) {
                if let Error::Invalid { cause, fix } = &mut fault {
                    *cause += &format!("\n{}", show(&before));
                    if self.rules.is_empty() {
                        *fix += &format!(
                            "\n  The file names no rules. Those in use are: {}. Flags such as --rule or --game give others.",
                            game.variant()
                        );
                    }
                }
                faults.add(fault.at(&self.path, entry.line));
                last_known = 0;
            }
        }
        if let Some((line, Some(winner))) = self.result
            && state.phase() == Phase::Won
            && state.seat() != winner
        {
            let cause = format!("by the moves, {} has won", self.player_names()[state.seat() as usize]);
            let fix = "check who threw first, and that no throw is missing";
            faults.add(Error::invalid(cause, fix).at(&self.path, line));
        }
        faults.check().map(|()| Transcript(events))
    }

    fn check_words<G: Game>(&self, game: &G, entry: &NotedThrow) -> Result<()> {
        let (_, moves) = split_throw(game, entry)?;
        let without_name = self.names.iter().flatten().fold(moves.to_owned(), |moves, name| without(name, &moves));
        if written_play::may_be_moves(&without_name) || written_play::names_its_die(moves) {
            return Ok(());
        }
        let fix = "Write where the piece was and where it went, as in '2 to 5', 'city to 3' or '7 to off', and '#' \
                   before a remark.";
        Err(Error::invalid(format!("{} {}", quoted(moves), why_unreadable(&without_name)), fix))
    }

    fn follow<G: Game>(
        &self,
        game: &G,
        entry: &NotedThrow,
        state: &mut State<G>,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let seat = state.seat();
        let name = &self.player_names()[seat as usize];
        let refuse = |cause: String, fix: &str| Err(Error::invalid(cause, fix));
        if state.phase() == Phase::Won {
            return refuse(format!("the game is over, since {name} has won"), "give each game a file of its own");
        }
        if entry.seat.is_some_and(|written| written != seat) {
            return refuse(format!("it is the turn of {name}"), "a throw needs its line even if nothing could move");
        }
        let (throw, moves) = split_throw(game, entry)?;
        game.receive(state, throw);
        events.push(Event::Throw(throw));

        let opponent = self.names[seat.other() as usize].as_deref();
        let without_name = opponent.map_or_else(|| moves.to_owned(), |name| without(name, moves));
        let meant = written_play::plays_meant(game, state, &without_name, self.numbering);
        let [(play, end)] = &meant[..] else {
            let cause = match (meant.len(), moves.trim()) {
                (0, moves) if !written_play::may_be_moves(&without_name) => {
                    format!("{name} cannot play {}, which {}", quoted(moves), why_unreadable(&without_name))
                }
                (0, moves) => format!("{name} cannot play {} with a throw of {throw}", quoted(moves)),
                (_, "") => format!("{name} has a choice with this {throw}, but the line does not say what was moved"),
                (_, moves) => format!("{} could be several plays of {name} with a throw of {throw}", quoted(moves)),
            };
            let listed = if meant.is_empty() { plays(game, state) } else { meant };
            let words =
                listed.iter().take(MAX_PLAYS_LISTED).map(|(play, _)| self.numbering.describe(game, state, play));
            let more = if listed.len() > MAX_PLAYS_LISTED { "\n    and more" } else { "" };
            let counting = match self.numbering {
                Numbering::Own => "Each player counts from their own end, unless the file has 'numbering = fixed'.",
                Numbering::Fixed => "Both count from the first player's end.",
            };
            let words = words.format("\n    ");
            return refuse(
                cause,
                &format!("Give each throw a line, and write one of these:\n    {words}{more}\n  {counting}"),
            );
        };
        events.extend(play.iter().copied().map(Event::Move));
        *state = *end;

        let reached = state.seen_by(Seat::First).to_string();
        match &entry.position {
            Some(written) if !written.split_whitespace().eq(reached.split_whitespace()) => refuse(
                format!("this move leads to '{reached}', but the table has '{written}'"),
                "The game was played under other rules.",
            ),
            _ => Ok(()),
        }
    }
}

/// In "takes Ana" and "took Ana's piece" the name adds nothing. Before a number it might begin her own throw, and stays.
fn without(name: &str, moves: &str) -> String {
    let Some((before, after)) = moves.rsplit_once(&format!(" {name}")) else { return moves.to_owned() };
    match ["'s", "’s"].iter().find_map(|ending| after.strip_prefix(ending)) {
        Some(rest) if !rest.contains(char::is_numeric) => format!("{before}{rest}"),
        None if !after.contains(char::is_alphanumeric) => format!("{before}{after}"),
        _ => moves.to_owned(),
    }
}

fn why_unreadable(moves: &str) -> String {
    let unknown = written_play::unknown_words(moves);
    let words = first_few(unknown.iter().map(|word| quoted(word)));
    let detail = if unknown.is_empty() { String::new() } else { format!(" (not understood: {words})") };
    format!("cannot be read as the moves of one throw{detail}")
}

/// The throw at the start of an entry, and the rest. Dice may be written `126`, `1,2,6`, `1 2 6` or `6-2-1`.
fn split_throw<'t, G: Game>(game: &G, entry: &'t NotedThrow) -> Result<(Throw, &'t str)> {
    let dice = game.numbers_a_throw();
    let mut numbers = Vec::new();
    let mut rest = entry.text.as_str();
    while numbers.len() < dice {
        rest = rest.trim_start_matches([' ', '\t', ',', ';', '-', '+', '"']);
        let digits = rest.chars().take_while(char::is_ascii_digit).count();
        let (number, after) = rest.split_at(if dice > 1 { digits.min(1) } else { digits });
        numbers.push(number);
        rest = after;
    }
    // No stick up is the highest throw.
    let is_none_up = numbers == ["0"] && game.throws_per_cast() == 1 && Thrower::of(&game.variant()).sticks.is_some();
    let highest = game.throws().last().filter(|_| is_none_up).map(|&(throw, _)| throw);
    match highest.map_or_else(|| game.throw(&numbers.join(",")), Ok) {
        Ok(throw) if !starts_with_digit(rest) => Ok((throw, rest.trim_matches([' ', '\t', ',', ';', ':', '"']))),
        _ => {
            let fix = match dice {
                1 => format!("Begin the line with one of {}.", game.throws().iter().map(|(throw, _)| throw).join(", ")),
                _ => format!("Begin the line with {dice} numbers from 1 to 6."),
            };
            Err(Error::invalid(format!("{} does not begin with a possible throw", quoted(&entry.text)), fix))
        }
    }
}
