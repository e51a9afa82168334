//! Positions as text: `0x3 2 | 0x4 6+1`.

use itertools::Itertools;

use super::{Game, Pile, Position, Side, Space};
use crate::error::{Error, Result};

const MODEL: &str = "write the mover's side, '|' and the enemy's, each in its own space numbers: '0x4 7 | 0x5'";

pub fn write(side: &impl Side) -> String {
    let part = |sign, number: u8, least| if number >= least { format!("{sign}{number}") } else { String::new() };
    let entry = |pile: &Pile| {
        format!(
            "{}{}{}{}",
            pile.space,
            part('x', pile.count, 2),
            part('+', pile.prisoners, 1),
            part('e', pile.escorted, 1)
        )
    };
    let piles = side.piles();
    if piles.is_empty() { "-".to_owned() } else { piles.iter().map(entry).join(" ") }
}

pub fn read<G: Game>(game: &G, text: &str) -> Result<Position<G>> {
    let refuse = |cause: String| Error::invalid(format!("in the position '{text}', {cause}"), MODEL);
    let Some((own, enemy)) = text.split('|').collect_tuple() else {
        return Err(refuse("there must be exactly one '|'".to_owned()));
    };
    let board = game.board();
    let (own, enemy) = (side(own, board.track).map_err(refuse)?, side(enemy, board.track).map_err(refuse)?);
    let total = |piles: &[Pile], part: fn(&Pile) -> u8| piles.iter().map(|pile| u32::from(part(pile))).sum::<u32>();
    for (name, side, other) in [("the mover", &own, &enemy), ("the enemy", &enemy, &own)] {
        let pieces =
            total(side, |pile| pile.count) + total(side, |pile| pile.escorted) + total(other, |pile| pile.prisoners);
        if pieces > board.pieces.into() {
            return Err(refuse(format!(
                "{name} has {pieces} pieces, but these rules give {} (see --pieces)",
                board.pieces
            )));
        }
        if pieces == 0 {
            return Err(refuse(format!("{name} has no piece left, so the game is over")));
        }
    }
    let taken = |space| enemy.iter().any(|pile| pile.space == board.opposite(space));
    if let Some(Pile { space, .. }) = own.iter().find(|pile| taken(pile.space)) {
        return Err(refuse(format!(
            "the mover's {space} and the enemy's {} are the same space",
            board.opposite(*space)
        )));
    }
    match game.objection(&own, &enemy) {
        Some(cause) => Err(refuse(cause)),
        None => Ok(Position { own: G::Side::from_piles(&own, &enemy), enemy: G::Side::from_piles(&enemy, &own) }),
    }
}

fn side(text: &str, track: u8) -> Result<Vec<Pile>, String> {
    let entries: Vec<&str> = text.split_whitespace().collect();
    match entries[..] {
        [] => return Err("a side is blank; an empty side is written '-'".to_owned()),
        ["-"] => return Ok(Vec::new()),
        _ => {}
    }
    let read =
        |entry: &&str| pile(&entry.to_lowercase()).ok_or_else(|| format!("'{entry}' is not like 7, 0x3, 7+2 or 7+2e1"));
    let mut piles: Vec<Pile> = entries.iter().map(read).try_collect()?;
    piles.sort_by_key(|pile| pile.space);
    if let Some(last) = piles.last().filter(|pile| pile.space.0 > track) {
        return Err(format!("space {} is beyond the track of {track} (see --track)", last.space));
    }
    match piles.iter().map(|pile| pile.space).duplicates().next() {
        Some(space) => Err(format!("space {space} is written twice on one side")),
        None => Ok(piles),
    }
}

fn pile(entry: &str) -> Option<Pile> {
    let number = |text: &str| text.parse::<u8>().ok().filter(|_| !text.starts_with('+'));
    let mut rest = entry;
    let mut cut = |sign, otherwise| match rest.rsplit_once(sign) {
        Some((before, after)) => {
            rest = before;
            number(after).filter(|&number| number > 0)
        }
        None => Some(otherwise),
    };
    let (escorted, prisoners, count) = (cut('e', 0)?, cut('+', 0)?, cut('x', 1)?);
    Some(Pile { space: Space(number(rest)?), count, prisoners, escorted })
}
