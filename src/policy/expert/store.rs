//! A set of experts, filled from the cache or by training.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::Expert;
use super::file::{self, FORMAT, StoredExpert};
use super::training::{Schooling, TRAINER_VERSION, train};
use crate::cache::{Entry, Kind};
use crate::context::{Context, Task};
use crate::error::Result;
use crate::games::{Game, Learnable, Variant, with_game};
use crate::text::counted;

/// The experts of some variants. One serves every handicap and start. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Experts {
    /// By the key of the variant.
    by_variant: BTreeMap<String, Arc<StoredExpert>>,
    schooling: Schooling,
}

impl Experts {
    /// An empty set that is filled with briefly trained stand-ins.
    pub fn apprentices() -> Self {
        Self { schooling: Schooling::Brief, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.by_variant.is_empty()
    }

    pub fn has(&self, variant: &Variant) -> bool {
        self.by_variant.contains_key(&variant.without_opening().key())
    }

    /// The expert of a game, which is found or trained if it is not in the set.
    pub fn get<G: Game>(&mut self, game: &G, context: &Context) -> Result<Expert<G>> {
        self.add([game.variant()], context)?;
        Ok(self.at_hand(game).expect("it was just added"))
    }

    /// The expert of a game, if it is in the set.
    pub fn at_hand<G: Game>(&self, game: &G) -> Option<Expert<G>> {
        let game = &game.without_opening();
        Some(Expert::new(game, self.by_variant.get(&game.variant().key())?.network::<G>()))
    }

    /// Adds the expert of each variant that has none yet. Those that the cache lacks are trained side by side.
    pub fn add(&mut self, variants: impl IntoIterator<Item = Variant>, context: &Context) -> Result<()> {
        let schooling = self.schooling;
        let mut untrained = Vec::new();
        let of_rules = variants.into_iter().map(|variant| variant.without_opening());
        for variant in of_rules.filter(|variant| !self.has(variant)).unique().collect_vec() {
            match load_from_cache(&variant, schooling, context) {
                Some(expert) => self.insert(expert),
                None => untrained.push(variant),
            }
        }
        if untrained.is_empty() {
            return Ok(());
        }

        // The longest go first, so that no thread is left with one of them at the end.
        let throws = |variant: &Variant| with_game!(variant, |game| schooling.course(&game).throws);
        untrained.sort_by_cached_key(|variant| Reverse(throws(variant)));
        let noun = if schooling == Schooling::Full { "expert" } else { "apprentice" };
        let task =
            context.task(format!("Training {}", counted(untrained.len(), noun)), untrained.iter().map(throws).sum());
        let train_each = || {
            untrained.iter().par_bridge().map(|variant| train_and_cache(variant, schooling, &task, context)).collect()
        };
        let trained: Result<Vec<StoredExpert>> = context.on_threads(train_each);
        for expert in trained? {
            self.insert(expert);
        }
        Ok(())
    }

    fn insert(&mut self, expert: StoredExpert) {
        self.by_variant.insert(expert.variant.clone(), Arc::new(expert));
    }

    /// The content of a file that holds them all.
    pub fn encode(&self) -> Vec<u8> {
        file::encode(&self.by_variant.values().map(Arc::as_ref).collect_vec())
    }

    /// Adds those of a file, in place of any for the same variants.
    pub fn read(&mut self, file: &mut dyn Read) -> io::Result<()> {
        for expert in file::decode(file)? {
            self.insert(expert);
        }
        Ok(())
    }
}

pub fn training_throws(variant: &Variant) -> u64 {
    with_game!(variant, |game| game.course().throws)
}

/// Whether the cache has a file for the variant's expert. It may yet prove damaged.
pub fn is_cached(variant: &Variant, context: &Context) -> bool {
    cache_entry(variant, Schooling::Full).exists(context)
}

fn cache_entry(variant: &Variant, schooling: Schooling) -> Entry {
    let mark = if schooling == Schooling::Full { "" } else { "-brief" };
    Entry::new(Kind::EXPERT, &format!("{}-v{FORMAT}-t{TRAINER_VERSION}{mark}", variant.kind()), &variant.key())
}

fn load_from_cache(variant: &Variant, schooling: Schooling, context: &Context) -> Option<StoredExpert> {
    cache_entry(variant, schooling).load(context, |file| {
        let is_wanted = |expert: &StoredExpert| expert.variant == variant.key() && expert.trainer == TRAINER_VERSION;
        file::decode(file)?.into_iter().find(is_wanted).ok_or_else(|| io::Error::other("it holds another expert"))
    })
}

fn train_and_cache(
    variant: &Variant,
    schooling: Schooling,
    task: &Task<'_>,
    context: &Context,
) -> Result<StoredExpert> {
    let network =
        with_game!(variant, |game| train(&game, schooling, context.cancellation(), &|throws| task.advance(throws)))?;
    let expert = StoredExpert::new(variant.key(), TRAINER_VERSION, &network);
    let bytes = file::encode(&[&expert]);
    cache_entry(variant, schooling).store(bytes.len() as u64, context, |file| file.write_all(&bytes));
    Ok(expert)
}
