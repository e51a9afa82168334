//! A set of experts, filled from the shipped networks, from the cache or by training.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;

use itertools::Itertools;

use super::Expert;
use super::file::{self, FORMAT, StoredExpert};
use super::learnable::Learnable;
use super::training::{TRAINING_SEED, Trainer};
use crate::cache::{Entry, Kind};
use crate::chance::Seed;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Variant, with_game, with_game_type};
use crate::order::Order;
use crate::text::counted;

/// The experts of some variants. One serves every handicap and start. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Experts {
    /// By the key of the variant, or of all the variants that share the expert. A variant's own comes first.
    by_key: BTreeMap<String, Arc<StoredExpert>>,
}

impl Experts {
    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn has(&self, variant: &Variant) -> bool {
        self.find(variant).is_some()
    }

    fn find(&self, variant: &Variant) -> Option<&StoredExpert> {
        let own = self.by_key.get(&variant.without_opening().key());
        own.or_else(|| self.by_key.get(&expert_key(variant))).map(Arc::as_ref)
    }

    /// The expert of a game, which is found or trained if it is not in the set.
    pub fn get<G: Game>(&mut self, game: &G, context: &Context) -> Result<Expert<G>> {
        self.add([game.variant()], context)?;
        Ok(self.at_hand(game).expect("it was just added"))
    }

    /// The expert of a game, if it is in the set.
    pub fn at_hand<G: Game>(&self, game: &G) -> Option<Expert<G>> {
        self.find(&game.variant()).map(|stored| Expert::new(game, stored))
    }

    /// Adds the expert of each variant that has none yet. Those that are neither shipped nor in the cache are trained
    /// side by side.
    pub fn add(&mut self, variants: impl IntoIterator<Item = Variant>, context: &Context) -> Result<()> {
        let mut untrained = Vec::new();
        let missing =
            variants.into_iter().map(|variant| variant.without_opening()).filter(|variant| !self.has(variant));
        for variant in missing.unique_by(expert_key).collect_vec() {
            match with_game!(&variant, |game| game.shipped()).or_else(|| load_from_cache(&variant, context)) {
                Some(expert) => self.insert(expert),
                None => untrained.push(variant),
            }
        }
        let keep = |variant: &Variant, expert: &StoredExpert| {
            let bytes = file::encode(&[expert]);
            cache_entry(variant).store(bytes.len() as u64, context, |file| file.write_all(&bytes));
        };
        for expert in train_each(TRAINING_SEED, untrained, context, keep)? {
            self.insert(expert);
        }
        Ok(())
    }

    /// For tests that need an expert of this very variant, but not a good one.
    #[cfg(test)]
    pub fn briefly_trained(variant: &Variant) -> Self {
        let context = Context::new();
        let trainer = Trainer { seed: TRAINING_SEED, cancel: context.cancellation(), advance: &|_| () };
        let mut experts = Self::default();
        with_game!(&variant.without_opening(), |game| match game.shipped() {
            Some(shipped) => experts.insert(shipped),
            None => experts.insert(game.train(2000, trainer).unwrap()),
        });
        experts
    }

    pub(super) fn insert(&mut self, expert: impl Into<Arc<StoredExpert>>) {
        let expert = expert.into();
        self.by_key.insert(expert.variant.clone(), expert);
    }

    /// The content of a file that holds them all.
    #[cfg(feature = "cli")]
    pub fn encode(&self) -> Vec<u8> {
        file::encode(&self.by_key.values().map(Arc::as_ref).collect_vec())
    }

    /// Adds those of a file, in place of any for the same variants.
    pub fn read(&mut self, file: &mut dyn Read) -> io::Result<()> {
        for expert in file::decode(file)? {
            self.insert(expert);
        }
        Ok(())
    }
}

/// Variants with the same key have the same expert.
pub fn expert_key(variant: &Variant) -> String {
    with_game!(variant, |game| game.expert_key())
}

fn trainer_version(variant: &Variant) -> u32 {
    with_game_type!(variant.kind(), |G| G::TRAINER_VERSION)
}

fn training_examples(variant: &Variant) -> u64 {
    with_game!(variant, |game| game.training_examples())
}

/// Trains the networks of some variants side by side. `keep` gets each as soon as it is ready.
pub fn train_each(
    seed: Seed,
    variants: Vec<Variant>,
    context: &Context,
    keep: impl Fn(&Variant, &StoredExpert) + Sync,
) -> Result<Vec<StoredExpert>> {
    if variants.is_empty() {
        return Ok(Vec::new());
    }
    // The longest go first, so that no thread is left with one of them at the end.
    let variants = variants.in_order_of(|variant| Reverse(training_examples(variant)));
    let label = format!("Training {}", counted(variants.len(), "expert"));
    let task = context.task(label, variants.iter().map(training_examples).sum());
    let train_one = |variant: &Variant| {
        let trainer = Trainer { seed, cancel: context.cancellation(), advance: &|done| task.advance(done) };
        with_game!(variant, |game| game.train(game.training_examples(), trainer))
            .inspect(|expert| keep(variant, expert))
    };
    context.map_on_threads(&variants, train_one)
}

/// Whether a variant's expert is shipped, or has a file in the cache. That may yet prove damaged.
#[cfg(feature = "cli")]
pub fn is_ready(variant: &Variant, context: &Context) -> bool {
    with_game!(variant, |game| game.shipped()).is_some() || cache_entry(variant).exists(context)
}

fn cache_entry(variant: &Variant) -> Entry {
    Entry::new(
        Kind::EXPERT,
        &format!("{}-v{FORMAT}-t{}", variant.kind(), trainer_version(variant)),
        &expert_key(variant),
    )
}

fn load_from_cache(variant: &Variant, context: &Context) -> Option<Arc<StoredExpert>> {
    let expert = cache_entry(variant).load(context, |file| {
        let is_wanted =
            |expert: &StoredExpert| expert.variant == expert_key(variant) && expert.trainer == trainer_version(variant);
        file::decode(file)?.into_iter().find(is_wanted).ok_or_else(|| io::Error::other("it holds another expert"))
    });
    expert.map(Arc::new)
}
