//! A set of experts, filled from the shipped networks, from the cache or by training.

use std::any::Any;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;

#[cfg(feature = "cli")]
use itertools::Either;
use itertools::Itertools;
use rayon::prelude::*;

use super::file::{self, FORMAT, StoredExpert};
use super::general::{Scope, fold};
use super::inputs::puluc::{PulucEncoder, general};
use super::learnable::{Encoder, Learnable};
use super::network::Network;
use super::training::{TRAINER_VERSION, TRAINING_SEED, Trainer};
use super::{Expert, shipped};
use crate::cache::{Entry, Kind};
use crate::chance::Seed;
use crate::context::Context;
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Game, Variant, with_game};
#[cfg(feature = "cli")]
use crate::solve::Solution;
use crate::text::counted;

/// The experts of some variants. One serves every handicap and start. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Experts {
    /// By the key of the variant, or of the scope of a general network. A variant's own comes first.
    by_key: BTreeMap<String, Arc<StoredExpert>>,
}

impl Experts {
    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn has(&self, variant: &Variant) -> bool {
        self.own(variant).or_else(|| self.general(variant)).is_some()
    }

    fn own(&self, variant: &Variant) -> Option<&StoredExpert> {
        self.by_key.get(&variant.without_opening().key()).map(Arc::as_ref)
    }

    fn general(&self, variant: &Variant) -> Option<&StoredExpert> {
        self.by_key.get(&scope_of(variant)?.key()).map(Arc::as_ref)
    }

    /// The expert of a game, which is found or trained if it is not in the set.
    pub fn get<G: Game>(&mut self, game: &G, context: &Context) -> Result<Expert<G>> {
        self.add([game.variant()], context)?;
        Ok(self.at_hand(game).expect("it was just added"))
    }

    /// The expert of a game, if it is in the set.
    pub fn at_hand<G: Game>(&self, game: &G) -> Option<Expert<G>> {
        let game = &game.without_opening();
        if let Some(own) = self.own(&game.variant()) {
            return Some(Expert::new(game, own.network(G::Encoder::INPUTS, G::Encoder::STAGES), own.edition));
        }
        let general = self.general(&game.variant())?;
        Some(Expert::new(game, folded(general, as_puluc(game)?), general.edition))
    }

    /// Adds the expert of each variant that has none yet. Those that are neither shipped nor in the cache are trained
    /// side by side.
    pub fn add(&mut self, variants: impl IntoIterator<Item = Variant>, context: &Context) -> Result<()> {
        let mut untrained = Vec::new();
        for variant in variants.into_iter().map(|variant| variant.without_opening()).unique() {
            if self.has(&variant) {
                continue;
            }
            match scope_of(&variant).map(shipped::network).or_else(|| load_from_cache(&variant, context)) {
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

    /// The experts that some variants would have if training, that of the shipped networks included, had another seed.
    #[cfg(feature = "cli")]
    pub fn trained_from(seed: Seed, variants: impl Iterator<Item = Variant>, context: &Context) -> Result<Self> {
        let (scopes, others): (Vec<Scope>, Vec<Variant>) =
            variants.partition_map(|variant| scope_of(&variant).map_or(Either::Right(variant), Either::Left));
        let mut trained = train_general(seed, scopes.into_iter().unique_by(|scope| scope.key()).collect(), context)?;
        trained.extend(train_each(seed, others, context, |_, _| ())?);
        Ok(Self { by_key: trained.into_iter().map(|expert| (expert.variant.clone(), Arc::new(expert))).collect() })
    }

    fn insert(&mut self, expert: impl Into<Arc<StoredExpert>>) {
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

fn as_puluc<G: Game>(game: &G) -> Option<&Puluc> {
    (game as &dyn Any).downcast_ref()
}

/// The scope of the shipped network that plays a variant without any training, if one does.
pub fn scope_of(variant: &Variant) -> Option<Scope> {
    with_game!(variant, |game| as_puluc(&game).and_then(Scope::of))
}

fn folded(general: &StoredExpert, game: &Puluc) -> Network {
    fold(&general.network(general::INPUTS, PulucEncoder::STAGES), game)
}

/// Trains the network of one variant. A variant of Puluc starts from the nearest shipped network.
pub(super) fn train<G: Game>(game: &G, trainer: Trainer<'_>) -> Result<StoredExpert> {
    let start = as_puluc(game).map(|game| folded(&shipped::network(Scope::nearest(game)), game));
    Ok(StoredExpert::new(game.variant().key(), &trainer.train(game, game.plan(), start)?))
}

/// Trains the networks of some variants side by side, each on one thread. `keep` gets each as soon as it is ready.
fn train_each(
    seed: Seed,
    mut variants: Vec<Variant>,
    context: &Context,
    keep: impl Fn(&Variant, &StoredExpert) + Sync,
) -> Result<Vec<StoredExpert>> {
    if variants.is_empty() {
        return Ok(Vec::new());
    }
    // The longest go first, so that no thread is left with one of them at the end.
    variants.sort_by_cached_key(|variant| Reverse(training_examples(variant)));
    let label = format!("Training {}", counted(variants.len(), "expert"));
    let task = context.task(label, variants.iter().map(training_examples).sum());
    let train_one = |variant: &Variant| {
        let trainer = Trainer { seed, cancel: context.cancellation(), advance: &|done| task.advance(done) };
        with_game!(variant, |game| train(&game, trainer)).inspect(|expert| keep(variant, expert))
    };
    context.on_threads(|| variants.iter().par_bridge().map(train_one).collect())
}

/// Trains general networks side by side, each on one thread.
#[cfg(feature = "cli")]
fn train_general(seed: Seed, mut scopes: Vec<Scope>, context: &Context) -> Result<Vec<StoredExpert>> {
    scopes.sort_by_key(|scope| Reverse(scope.plan().examples));
    let task = context.task("Training general networks", scopes.iter().map(|scope| scope.plan().examples).sum());
    // A solve within a training would wait for threads that are busy with other trainings.
    let teachers: Vec<_> = scopes.iter().map(|scope| scope.teacher(context)).try_collect()?;
    let train_one = |(scope, teacher): (Scope, Option<Solution<Puluc>>)| {
        let trainer = Trainer { seed, cancel: context.cancellation(), advance: &|done| task.advance(done) };
        Ok(StoredExpert::new(scope.key(), &scope.train(scope.plan(), trainer, teacher.as_ref())?))
    };
    context.on_threads(|| scopes.into_iter().zip(teachers).par_bridge().map(train_one).collect())
}

/// Trains the shipped networks whose names contain `part`. Each comes as the name and the content of its file.
#[cfg(feature = "cli")]
pub fn train_shipped(part: &str, context: &Context) -> Result<Vec<(String, Vec<u8>)>> {
    let networks =
        train_general(TRAINING_SEED, Scope::all().filter(|scope| scope.key().contains(part)).collect(), context)?;
    Ok(networks.iter().map(|network| (format!("{}.bin", network.variant), file::encode(&[network]))).collect())
}

pub fn training_examples(variant: &Variant) -> u64 {
    with_game!(variant, |game| game.plan().examples)
}

/// Whether a variant's expert is shipped, or has a file in the cache. That may yet prove damaged.
#[cfg(feature = "cli")]
pub fn is_ready(variant: &Variant, context: &Context) -> bool {
    scope_of(variant).is_some() || cache_entry(variant).exists(context)
}

fn cache_entry(variant: &Variant) -> Entry {
    Entry::new(Kind::EXPERT, &format!("{}-v{FORMAT}-t{TRAINER_VERSION}", variant.kind()), &variant.key())
}

fn load_from_cache(variant: &Variant, context: &Context) -> Option<Arc<StoredExpert>> {
    let expert = cache_entry(variant).load(context, |file| {
        let is_wanted = |expert: &StoredExpert| expert.variant == variant.key() && expert.trainer == TRAINER_VERSION;
        file::decode(file)?.into_iter().find(is_wanted).ok_or_else(|| io::Error::other("it holds another expert"))
    });
    expert.map(Arc::new)
}

#[cfg(test)]
impl Expert<Puluc> {
    /// One that plays any variant without training, if not well.
    pub fn nearest_shipped(game: &Puluc) -> Self {
        Self::new(game, folded(&shipped::network(Scope::nearest(game)), game), super::EDITION)
    }
}
