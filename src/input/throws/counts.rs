//! The counts that are typed after `--counts`.

use super::cell::Cell;
use super::{MAX_TIMES, Observed, Thrower};
use crate::chance::Faces;
use crate::error::{Error, Result};
use crate::input::refusal::quoted;
use crate::text;

impl Observed {
    /// From one count for each possible throw: in rising order, or each after its throw as in `1=26`.
    pub fn from_counts(thrower: &Thrower, list: &str) -> Result<Self> {
        let (throws, highest) = (&thrower.values, thrower.highest());
        let (thrower_has, hint) = match thrower.sticks {
            Some(_) => ("these sticks have", format!("; the label 0 may stand for {highest}, which is no stick up")),
            None => ("this die has", String::new()),
        };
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

        let mut observed = Self { order_is_assumed: !is_labelled, ..Self::default() };
        let mut missing = throws.clone();
        for item in items {
            let (throw, count) = match item.split_once('=') {
                None if is_labelled => {
                    return refuse(format!("{} in --counts has no label, but others have", quoted(item)));
                }
                None => (missing[0], item),
                Some((label, count)) => match Cell::new(label).throw(thrower) {
                    Some(0) => {
                        observed.notes.push(format!("A throw of 0 is read as no stick up, which counts {highest}."));
                        (highest, count)
                    }
                    Some(throw) => (throw, count),
                    None => return refuse(format!("{} in --counts cannot be a throw", quoted(label))),
                },
            };
            if !missing.contains(&throw) {
                return refuse(format!("--counts has two counts for the throw {throw}"));
            }
            missing.retain(|&other| other != throw);
            observed.faces.add(throw, text::count("a count", count, 0..=MAX_TIMES)?);
        }
        if let Some(throw) = missing.first() {
            return refuse(format!("--counts has no count for the throw {throw}"));
        }
        if observed.faces == Faces::default() {
            return refuse("--counts holds no throws".to_owned());
        }
        Ok(observed)
    }
}
