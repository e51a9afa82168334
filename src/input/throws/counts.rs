//! The counts that are typed after `--counts`.

use super::cell::GridCell;
use super::grid::quoted;
use super::{MAX_TIMES, Observed, possible};
use crate::chance::{Faces, Sticks};
use crate::error::{Error, Result};
use crate::text;

impl Observed {
    /// From one count for each possible throw: in rising order, or each after its throw as in `1=26`.
    pub fn from_counts(sticks: Sticks, list: &str) -> Result<Self> {
        let none_up = sticks.value(0);
        let mut notes = Vec::new();
        let throw_called = |label: &str| match GridCell::new(label).throw(sticks) {
            Some(0) => {
                notes.push(format!("A throw of 0 is read as no stick up, which counts {none_up}."));
                Some(none_up)
            }
            throw => throw,
        };
        let hint = format!("; the label 0 may stand for {none_up}, which is no stick up");
        let faces = read(list, &possible(sticks), throw_called, "these sticks have", &hint)?;
        Ok(Self { sticks, faces, times_up: Vec::new(), order_is_assumed: !list.contains('='), notes })
    }
}

/// The same for a die, whose `throws` are in rising order.
pub fn counts_of_die(throws: &[u8], list: &str) -> Result<Faces> {
    read(list, throws, |label| label.trim().parse().ok(), "this die has", "")
}

/// In a refusal, `thrower_has` comes before the number of throws, and `hint` ends the advice.
fn read(
    list: &str,
    throws: &[u8],
    mut throw_called: impl FnMut(&str) -> Option<u8>,
    thrower_has: &str,
    hint: &str,
) -> Result<Faces> {
    let fix = format!(
        "give one count for each throw ({}), without thousands separators, in that order or all labelled like \
         {}=26{hint}",
        text::list(throws),
        throws[0]
    );
    let refuse = |cause: String| Err(Error::invalid(cause, &fix));
    let is_labelled = list.contains('=');
    let items: Vec<&str> = list.split(',').collect();
    if !is_labelled && items.len() != throws.len() {
        let given = text::counted(items.len(), "number");
        return refuse(format!("--counts has {given}, but {thrower_has} {} throws", throws.len()));
    }

    let mut faces = Faces::default();
    let mut missing = throws.to_vec();
    for item in items {
        let (throw, count) = match item.split_once('=') {
            None if is_labelled => {
                return refuse(format!("{} in --counts has no label, but others have", quoted(item)));
            }
            None => (missing[0], item),
            Some((label, count)) => match throw_called(label).filter(|throw| throws.contains(throw)) {
                Some(throw) => (throw, count),
                None => return refuse(format!("{} in --counts cannot be a throw", quoted(label))),
            },
        };
        if !missing.contains(&throw) {
            return refuse(format!("--counts has two counts for the throw {throw}"));
        }
        missing.retain(|&other| other != throw);
        faces.add(throw, text::count("a count", count, 0..=MAX_TIMES)?);
    }
    if let Some(throw) = missing.first() {
        return refuse(format!("--counts has no count for the throw {throw}"));
    }
    if faces == Faces::default() {
        return refuse("--counts holds no throws".to_owned());
    }
    Ok(faces)
}
