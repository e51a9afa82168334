//! The counts that are typed after `--counts`.

use itertools::Itertools;

use super::cell::Cell;
use super::grid::quoted;
use super::{MAX_TIMES, Observed, possible};
use crate::chance::{Faces, Sticks};
use crate::error::{Error, Result};
use crate::text;

pub fn read(sticks: Sticks, list: &str) -> Result<Observed> {
    let items: Vec<&str> = list.split(',').collect();
    if list.contains('=') { labelled(sticks, &items) } else { in_rising_order(sticks, &items) }
}

/// The counts of a die, whose `throws` are in rising order. They are given in that order, or labelled.
pub fn read_for_die(throws: &[u8], list: &str) -> Result<Faces> {
    let mut counts = Vec::new();
    for (place, item) in list.split(',').enumerate() {
        counts.push(match item.split_once('=') {
            Some((label, count)) => (label.trim().parse().ok(), count),
            None => (throws.get(place).copied().filter(|_| !list.contains('=')), item),
        });
    }
    if !counts.iter().map(|&(throw, _)| throw).sorted().eq(throws.iter().copied().map(Some)) {
        let fix = format!(
            "give a count for each of the throws {}, in that order or all labelled like {}=26",
            text::list(throws),
            throws[0]
        );
        return Err(Error::invalid("--counts does not have one count for each throw of --throw-with", fix));
    }
    let mut faces = Faces::default();
    for (throw, count) in counts {
        faces.add(throw.unwrap_or_default(), text::count("a count", count, 0..=MAX_TIMES)?);
    }
    if faces == Faces::default() {
        return Err(Error::invalid("--counts holds no throws", "give how often each throw came up"));
    }
    Ok(faces)
}

fn in_rising_order(sticks: Sticks, counts: &[&str]) -> Result<Observed> {
    let throws = possible(sticks);
    if counts.len() != throws.len() {
        let given = text::counted(counts.len(), "number");
        let cause = format!("--counts has {given}, but these sticks have {} throws", throws.len());
        let fix = format!("give a count for each of the throws {}, without thousands separators", text::list(throws));
        return Err(Error::invalid(cause, fix));
    }
    let mut faces = Faces::default();
    for (throw, count) in throws.into_iter().zip(counts) {
        faces.add(throw, text::count("a count", count, 0..=MAX_TIMES)?);
    }
    Ok(Observed { order_is_assumed: true, ..Observed::new(sticks, faces) })
}

fn labelled(sticks: Sticks, items: &[&str]) -> Result<Observed> {
    let none_up = sticks.value(0);
    let refuse = |cause: String| {
        let throws = text::list(possible(sticks));
        let fix = format!(
            "give each of the throws {throws} once, like 1=26, without thousands separators; \
             0 may stand for {none_up}, which is no stick up"
        );
        Error::invalid(cause, fix)
    };
    let mut observed = Observed::new(sticks, Faces::default());
    let mut missing = possible(sticks);
    for item in items {
        let Some((label, count)) = item.split_once('=') else {
            return Err(refuse(format!("{} in --counts has no label, but others have", quoted(item))));
        };
        let throw = match Cell::new(label).throw(sticks) {
            None => return Err(refuse(format!("{} in --counts cannot be a throw", quoted(label)))),
            Some(0) => {
                observed.notes.push(format!("A throw of 0 is read as no stick up, which counts {none_up}."));
                none_up
            }
            Some(throw) => throw,
        };
        if !missing.contains(&throw) {
            return Err(refuse(format!("--counts has two counts for the throw {throw}")));
        }
        missing.retain(|&other| other != throw);
        observed.faces.add(throw, text::count("a count", count, 0..=MAX_TIMES)?);
    }
    match missing.first() {
        Some(throw) => Err(refuse(format!("--counts has no count for the throw {throw}"))),
        None => Ok(observed),
    }
}
