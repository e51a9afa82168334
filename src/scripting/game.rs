//! One variant of either game, with whatever has been solved or learnt of it.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::{Candidates, Feature, LegalMove, Request, Turn, View, Whose};
use crate::chance::{Faces, GameNumber, Seed, Stream, StreamKey};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Game, Variant, with_game};
use crate::policy::strategy::Choices;
use crate::policy::{EvaluatorKind, Evaluators, Kept, Player};

use crate::solve::Exact;
use crate::study::{Odds, Question, Score};
use crate::tables;

/// A policy's exact figures.
pub struct Scored {
    /// By the policy's seat.
    pub seatings: [Exact; 2],
    /// A table.
    pub mistakes: Vec<u8>,
}

/// A variant. Each method fails on text that it cannot read, on a step that is not legal, and if it is cancelled.
pub trait AnyGame: Send + Sync {
    /// The rules in a few words.
    fn title(&self) -> String;

    /// The game and every option that bears on it, each with its value as it is typed.
    fn options(&self) -> Vec<(&'static str, String)>;

    /// The position before turn 1.
    fn start(&self) -> String;

    /// The table of `puluc odds`, before anything is thrown.
    fn odds(&self) -> Vec<u8>;

    /// Every whole throw, with its chance.
    fn throws(&self) -> Vec<(Vec<u8>, f64)>;

    /// Throws the sticks or dice one by one.
    fn cast(&self, seed: Seed) -> String;

    /// What a turn has come to.
    fn view(&self, turn: &Turn) -> Result<View>;

    /// The entries of one board, as the player who is to act sees it.
    fn board(&self, turn: &Turn, whose: Whose, feature: Feature) -> Result<Vec<i64>>;

    /// The legal moves, as a strategy is shown them.
    fn candidates(&self, turn: &Turn) -> Result<Arc<dyn Candidates>>;

    /// The move that a built-in policy makes.
    fn choose(&self, turn: &Turn, policy: &str, seed: Seed, context: &Context) -> Result<LegalMove>;

    /// The chance of the player who is to act in each. The `judge` is the solver or the expert.
    fn win_chances(&self, turns: &[Turn], judge: Option<&str>, context: &Context) -> Result<Vec<f64>>;

    /// The table of `puluc advise`.
    fn advise(
        &self,
        position: &str,
        throw: Option<&str>,
        playouts: Option<&str>,
        seed: Seed,
        context: &Context,
    ) -> Result<Vec<u8>>;

    /// Scores the request's first policy against its second, and lists so many mistakes.
    fn score(&self, players: &Request, mistakes: usize, context: &Context) -> Result<Scored>;
}

pub(super) fn of_variant(variant: &Variant) -> Box<dyn AnyGame> {
    with_game!(variant, |game| Box::new(Known { game, kept: Mutex::default() }))
}

struct Known<G: Game> {
    game: G,
    kept: Mutex<Kept<G>>,
}

impl<G: Game> Known<G> {
    /// The lock is not held during the work, in which a strategy may ask this very game for win chances.
    fn with_evaluators<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&mut Evaluators<'_, G>) -> Result<T>,
    ) -> Result<T> {
        let kept = || self.kept.lock().expect("nothing panics under this lock");
        let mut evaluators = Evaluators::new(context);
        evaluators.last = kept().clone();
        let result = work(&mut evaluators);
        *kept() = evaluators.last;
        result
    }
}

fn stream(seed: Seed) -> Stream {
    StreamKey::new(seed, "one step").stream(GameNumber(1))
}

impl<G: Game> AnyGame for Known<G> {
    fn title(&self) -> String {
        self.game.variant().to_string()
    }

    fn options(&self) -> Vec<(&'static str, String)> {
        let variant = self.game.variant();
        let in_force = variant.settings().enumerate().filter(|&(option, _)| !variant.is_replaced(option));
        let options = in_force.map(|(_, (spec, value))| (spec.name, spec.write(value)));
        [("game", variant.kind().to_string())].into_iter().chain(options).collect()
    }

    fn start(&self) -> String {
        self.game.start().to_string()
    }

    fn odds(&self) -> Vec<u8> {
        tables::answers::odds(&[Odds::of_faces(&self.game, &Faces::default())]).into_csv()
    }

    fn throws(&self) -> Vec<(Vec<u8>, f64)> {
        self.game.throws().iter().map(|&(throw, chance)| (throw.numbers().collect(), chance)).collect()
    }

    fn cast(&self, seed: Seed) -> String {
        self.game.cast(&mut stream(seed), &mut Faces::default()).to_string()
    }

    fn view(&self, turn: &Turn) -> Result<View> {
        View::of(&self.game, turn)
    }

    fn board(&self, turn: &Turn, whose: Whose, feature: Feature) -> Result<Vec<i64>> {
        let state = turn.state(&self.game)?;
        let mut entries = Vec::new();
        feature.write(&self.game, &state, state.seat(), whose, &mut entries);
        Ok(entries)
    }

    fn candidates(&self, turn: &Turn) -> Result<Arc<dyn Candidates>> {
        Ok(Arc::new(Choices::new(&self.game, vec![turn.choice(&self.game)?])))
    }

    fn choose(&self, turn: &Turn, policy: &str, seed: Seed, context: &Context) -> Result<LegalMove> {
        let (game, state) = (&self.game, turn.choice(&self.game)?);
        let player = self.with_evaluators(context, |evaluators| Player::named(game, policy, evaluators))?;
        let chosen = player.choose_unless(context.cancellation(), game, &state, &mut stream(seed));
        context.check_cancelled()?;
        Ok(LegalMove::of(game, &state, chosen))
    }

    fn win_chances(&self, turns: &[Turn], judge: Option<&str>, context: &Context) -> Result<Vec<f64>> {
        const KINDS: [EvaluatorKind; 2] = [EvaluatorKind::Solver, EvaluatorKind::Expert];
        let kind_named = |name| {
            let kind = KINDS.into_iter().find(|kind| kind.name() == name);
            kind.ok_or_else(|| Error::unknown("judge", name, KINDS.map(EvaluatorKind::name)))
        };
        let game = &self.game;
        let states: Vec<_> = turns.iter().map(|turn| turn.state(game)).try_collect()?;
        let evaluator = self.with_evaluators(context, |evaluators| match judge {
            Some(name) => evaluators.get(game, kind_named(name)?),
            None => evaluators.best(game),
        })?;
        if judge.is_none() && evaluator.kind() == EvaluatorKind::Expert {
            context.warn(&format!(
                "{} is too large to solve, so its win chances are the expert's estimates; judge=\"expert\" asks for those",
                game.variant()
            ));
        }
        states
            .iter()
            .map(|state| context.check_cancelled().map(|()| evaluator.chance_of(state, state.seat())))
            .collect()
    }

    fn advise(
        &self,
        position: &str,
        throw: Option<&str>,
        playouts: Option<&str>,
        seed: Seed,
        context: &Context,
    ) -> Result<Vec<u8>> {
        let question = Question::read(&self.game, Some(position), throw, playouts, seed)?;
        let counsel = self.with_evaluators(context, |evaluators| question.answer(&self.game, evaluators, context))?;
        counsel.unfinished_warning().inspect(|warning| context.warn(warning));
        Ok(tables::answers::advice(&counsel).into_csv())
    }

    fn score(&self, players: &Request, mistakes: usize, context: &Context) -> Result<Scored> {
        let experiment = players.experiment()?;
        if experiment.pair_count() > 1 {
            return Err(Error::invalid("a score is of one policy against one other", "give one name for each"));
        }
        let names = experiment.cell(0).policies;
        let Score { seatings, mistakes } = self.with_evaluators(context, |evaluators| {
            Score::of(&self.game, names.each_ref(), mistakes, evaluators, context)
        })?;
        if seatings.iter().any(|exact| exact.never_ends() > 0.0) {
            context.warn("some of these games never end, and nobody wins those; `never_ends` gives their share");
        }
        Ok(Scored { seatings, mistakes: tables::answers::mistakes(&mistakes).into_csv() })
    }
}
