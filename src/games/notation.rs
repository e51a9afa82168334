//! Positions and throws as text: `0x3 2 | 0x4 6+1`, and `1,2,6`.

use itertools::Itertools;

use super::{Game, Pile, Position, Side, Space};
use crate::chance::Throw;
use crate::error::{Error, Result};
use crate::order::Order;
use crate::text;

const HOW_TO_WRITE: &str = "write the mover's side, '|' and the enemy's, each in its own space numbers: '0x4 7 | 0x5'";

impl Pile {
    /// What follows its space: "+2e1" for two prisoners and an escorted friend, and "r" for a turned piece.
    pub(crate) fn load_text(&self) -> String {
        let mut text = String::from(if self.turned { "r" } else { "" });
        if self.prisoners > 0 {
            text += &format!("+{}", self.prisoners);
        }
        if self.escorted > 0 {
            text += &format!("e{}", self.escorted);
        }
        text
    }
}

pub fn write_piles(piles: impl Iterator<Item = Pile>) -> String {
    let write_pile = |pile: Pile| match pile.count {
        0 | 1 => format!("{}{}", pile.space, pile.load_text()),
        count => format!("{}x{count}{}", pile.space, pile.load_text()),
    };
    let text = piles.map(write_pile).join(" ");
    if text.is_empty() { "-".to_owned() } else { text }
}

pub fn read_position<G: Game>(game: &G, text: &str) -> Result<Position<G>> {
    check_sides(game, read_piles(text)?).map_err(|fault| refusal(text, &fault))
}

impl<G: Game> Position<G> {
    /// The position with these piles, which must be able to stand.
    pub(super) fn from_piles([own, enemy]: [&[Pile]; 2]) -> Self {
        Self { own: G::Side::from_piles(own, enemy), enemy: G::Side::from_piles(enemy, own) }
    }

    /// The position as `game` has it. Fails if it cannot stand there, as one from another variant may not.
    pub(crate) fn checked(self, game: &G) -> Result<Self> {
        let piles = [self.own, self.enemy].map(|side| side.piles().collect());
        check_sides(game, piles).map_err(|fault| refusal(&self.to_string(), &fault))
    }
}

/// The piles of the mover and of the enemy, which no rules have checked yet.
pub fn read_piles(text: &str) -> Result<[Vec<Pile>; 2]> {
    let Some((own, enemy)) = text.split('|').collect_tuple() else {
        return Err(refusal(text, "there must be exactly one '|'"));
    };
    let read = |side| read_side(side).map_err(|fault| refusal(text, &fault));
    Ok([read(own)?, read(enemy)?])
}

fn refusal(text: &str, fault: &str) -> Error {
    Error::invalid(format!("in the position '{text}', {fault}"), HOW_TO_WRITE)
}

/// What is wrong with a position, as the end of a sentence.
type Fault = String;

fn check_sides<G: Game>(game: &G, [own, enemy]: [Vec<Pile>; 2]) -> Result<Position<G>, Fault> {
    let board = game.board();
    if let Some(pile) = own.iter().chain(&enemy).find(|pile| pile.space.0 > board.track) {
        return Err(format!("space {} is beyond the track of {} (see `track`)", pile.space, board.track));
    }
    check_piece_count("the mover", &own, &enemy, board.pieces)?;
    check_piece_count("the enemy", &enemy, &own, board.pieces)?;
    for pile in &own {
        let opposite = board.opposite(pile.space);
        if enemy.iter().any(|pile| pile.space == opposite) {
            return Err(format!("the mover's {} and the enemy's {opposite} are the same space", pile.space));
        }
    }
    if let Some(fault) = game.fault_in(&own).or_else(|| game.fault_in(&enemy)) {
        return Err(fault);
    }
    Ok(Position::from_piles([&own, &enemy]))
}

/// A player's pieces are those in the own piles and those that the opponent holds.
fn check_piece_count(player: &str, piles: &[Pile], opposing: &[Pile], allowed: u8) -> Result<(), Fault> {
    let in_own_piles: u32 = piles.iter().map(|pile| u32::from(pile.count) + u32::from(pile.escorted)).sum();
    let held: u32 = opposing.iter().map(|pile| u32::from(pile.prisoners)).sum();
    match in_own_piles + held {
        0 => Err(format!("{player} has no piece left, so the game is over")),
        pieces if pieces > allowed.into() => {
            Err(format!("{player} has {pieces} pieces, but these rules give {allowed} (see `pieces`)"))
        }
        _ => Ok(()),
    }
}

fn read_side(text: &str) -> Result<Vec<Pile>, Fault> {
    match text.trim() {
        "" => return Err("a side is blank; an empty side is written '-'".to_owned()),
        "-" => return Ok(Vec::new()),
        _ => {}
    }
    let mut piles = Vec::new();
    for entry in text.split_whitespace() {
        let pile = read_pile(&entry.to_lowercase());
        piles.push(pile.ok_or_else(|| format!("'{entry}' is not like 7, 0x3, 7r, 7+2 or 7+2e1"))?);
    }
    let piles = piles.in_order_of(|pile| pile.space);
    match piles.iter().map(|pile| pile.space).duplicates().next() {
        Some(space) => Err(format!("space {space} is written twice on one side")),
        None => Ok(piles),
    }
}

/// Reads `SPACE[xCOUNT][r][+PRISONERS][eESCORTED]`, from its end.
fn read_pile(entry: &str) -> Option<Pile> {
    let (entry, escorted) = split_off_number(entry, 'e', 0)?;
    let (entry, prisoners) = split_off_number(entry, '+', 0)?;
    let (entry, turned) = entry.strip_suffix('r').map_or((entry, false), |before| (before, true));
    let (space, count) = split_off_number(entry, 'x', 1)?;
    Some(Pile { space: Space(read_digits(space)?), count, prisoners, escorted, turned })
}

/// The text before `sign` and the number after it, which must be above 0. Without the sign, the number is `default`.
fn split_off_number(text: &str, sign: char, default: u8) -> Option<(&str, u8)> {
    match text.rsplit_once(sign) {
        Some((before, number)) => Some((before, read_digits(number).filter(|&number| number > 0)?)),
        None => Some((text, default)),
    }
}

fn read_digits(text: &str) -> Option<u8> {
    if text.starts_with('+') { None } else { text.parse().ok() }
}

pub fn read_throw<G: Game>(game: &G, text: &str) -> Result<Throw> {
    let possible = game.throws().iter().map(|&(throw, _)| throw).collect_vec();
    // A die has one digit, so dice need nothing between them.
    let numbers: Option<Vec<u8>> = match game.numbers_a_throw() {
        1 => text.trim().parse().ok().map(|number| vec![number]),
        _ if text.trim_start().starts_with('-') => None,
        _ => text.split([',', '-', ' ']).flat_map(str::chars).map(|digit| Some(digit.to_digit(10)? as u8)).collect(),
    };
    if let Some(numbers) = numbers.map(Order::in_order)
        && let Some(&throw) = possible.iter().find(|throw| throw.numbers().rev().eq(numbers.iter().copied()))
    {
        return Ok(throw);
    }
    let fix = match game.numbers_a_throw() {
        1 => format!("the possible throws are {}", text::list(possible)),
        dice => format!("give {dice} numbers from 1 to 6, as in {}", [6, 5, 4][..dice].iter().join("-")),
    };
    Err(Error::invalid(format!("'{text}' is not a possible throw under these rules"), fix))
}
