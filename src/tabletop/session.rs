//! One game at the screen.

use std::iter::repeat_n;
use std::sync::Arc;

use itertools::Itertools;

use super::messages::{Action, BoardView, Hint, MoveView, News, PileView, ReviewView, Setup, Sitter, ThrownView, View};
use super::narration::{SIDES, tell_throw};
use super::record;
use crate::chance::{Faces, GameNumber, Seed, Stream, Throw};
use crate::commentary::{self, Commentary, MEANING_OF_POINTS};
use crate::context::Cancel;
use crate::error::{Error, Result};
use crate::experiment::stream_key;
use crate::games::{Event, Game, Move, Numbering, Phase, Pile, Play, Seat, State, Transcript};
use crate::order::Order;
use crate::policy::expert::Expert;
use crate::policy::{Chain, Evaluator, Experts, Noise, SharedEvaluator};
use crate::review::Review;

const MAX_NEWS: usize = 4;
const MAX_MISTAKES_TOLD: usize = 5;

/// A session of either game.
pub trait AnySession {
    fn act(&mut self, action: Action) -> Result<()>;

    /// Takes back a person's last decision, and all that followed. The same throws come again.
    fn undo(&mut self);

    fn view(&self) -> View;

    /// There is none unless a move is to be chosen.
    fn hint(&self) -> Option<Hint>;

    /// There is none until a throw has been played out.
    fn review(&self) -> Option<ReviewView>;
}

pub struct Session<G: Game> {
    game: G,
    expert: Arc<Expert<G>>,
    /// By seat, how often the computer moves at random. There is none where a person sits.
    computers: [Option<Noise>; 2],
    state: State<G>,
    /// It gives the throws and the computer's chance choices, as in a game of a run.
    stream: Stream,
    past: Vec<Moment<G>>,
}

/// An action, with what it found and what came of it.
struct Moment<G: Game> {
    state: State<G>,
    stream: Stream,
    action: Action,
    event: Event,
}

impl<G: Game> Session<G> {
    pub fn new(game: G, experts: &Experts, setup: &Setup) -> Result<Self> {
        let variant = game.variant();
        let no_expert = || Error::invalid(format!("the page has no expert for {variant}"), "start a new game");
        let expert = Arc::new(experts.at_hand(&game).ok_or_else(no_expert)?);
        let computers = setup.players.map(|sitter| match sitter {
            Sitter::Person => None,
            Sitter::Novice => Some(Noise::NOVICE),
            Sitter::Casual => Some(Noise::CASUAL),
            Sitter::Expert => Some(Noise::NONE),
        });
        let names = computers.map(|noise| noise.map_or("person".to_owned(), |noise| format!("expert{noise}")));
        Ok(Self {
            stream: stream_key(Seed(setup.seed.into()), &variant, names).stream(GameNumber(1)),
            state: game.start().into(),
            expert,
            computers,
            past: Vec::new(),
            game,
        })
    }

    fn last_decision(&self) -> Option<usize> {
        self.past.iter().rposition(|moment| matches!(moment.action, Action::Move(_) | Action::Enter(_)))
    }

    /// Each throw with its moves, the latest first.
    fn throws(&self) -> impl Iterator<Item = &[Moment<G>]> {
        self.past.chunk_by(|_, next| matches!(next.event, Event::Move(_))).rev()
    }

    fn moves_of(&self, throw: &[Moment<G>]) -> Vec<MoveView> {
        let view = |moment: &Moment<G>| match moment.event {
            Event::Move(made) => Some(MoveView::new(&self.game, &moment.state, made)),
            Event::Throw(_) => None,
        };
        throw.iter().filter_map(view).collect()
    }

    fn news(&self) -> Vec<News> {
        let mut news = Vec::new();
        let mut after = &self.state;
        for moments in self.throws().take(MAX_NEWS) {
            let Moment { state: before, event: Event::Throw(throw), .. } = &moments[0] else { continue };
            let text = tell_throw(&self.game, before, *throw, &self.moves_of(moments), after);
            news.insert(0, News { seat: before.seat() as usize, text });
            after = before;
        }
        news
    }

    fn thrown(&self) -> Option<ThrownView> {
        let moments = self.throws().next()?;
        let Moment { state, stream, action, event: Event::Throw(throw) } = &moments[0] else { return None };
        let mut thrown =
            ThrownView::new(&self.game, state.seat(), *throw, (*action == Action::Cast).then(|| stream.clone()));
        for moment in moments.iter().filter(|_| self.state.phase() == Phase::Choice) {
            if let Event::Move(Move::Step { distance, .. }) = moment.event {
                thrown.used.push(distance.0);
            }
        }
        Some(thrown)
    }

    fn pile(&self, seat: Seat, Pile { space, count, prisoners, escorted, turned }: Pile) -> PileView {
        let board = self.game.board();
        let own = repeat_n(seat as usize, (count + escorted).into());
        PileView {
            space: if seat == Seat::First { space } else { board.opposite(space) }.0,
            pieces: repeat_n(seat.other() as usize, prisoners.into()).chain(own).collect(),
            heads_down: (prisoners > 0 || turned)
                .then_some((seat == Seat::First) == (turned || board.captors_turn_back)),
        }
    }

    fn board(&self) -> BoardView {
        let board = self.game.board();
        let throws = self.game.throws();
        BoardView {
            track: board.track,
            pieces: board.pieces,
            folded: board.folded,
            safe: board.safe.map(|space| space.0).collect(),
            home: board.home,
            gone: board.gone,
            numbers_a_throw: self.game.numbers_a_throw(),
            numbers: throws.iter().flat_map(|(throw, _)| throw.numbers()).unique().in_order(),
        }
    }
}

impl<G: Game> AnySession for Session<G> {
    fn act(&mut self, action: Action) -> Result<()> {
        let state = self.state;
        let mut stream = self.stream.clone();
        let refusal = || Error::invalid(format!("{action:?} cannot be done now"), "start a new game");
        let event = match (&action, state.phase(), &self.computers[state.seat() as usize]) {
            (Action::Cast, Phase::Throw, _) => Event::Throw(self.game.cast(&mut stream, &mut Faces::default())),
            (Action::Enter(text), Phase::Throw, _) => Event::Throw(self.game.throw(text)?),
            (Action::Move(place), Phase::Choice, None) => {
                Event::Move(state.moves().iter().nth(*place).ok_or_else(refusal)?)
            }
            (Action::Think, Phase::Choice, &Some(noise)) => {
                let best = |_: &mut Stream| self.expert.best_moves(&state, 1, &Cancel::default());
                let chain = Chain { noise, ..Chain::new(Vec::new()) };
                Event::Move(chain.choose_from(&self.game, &state, &mut stream, best))
            }
            _ => return Err(refusal()),
        };
        match event {
            Event::Throw(throw) => self.game.receive(&mut self.state, throw),
            Event::Move(chosen) => _ = self.game.play(&mut self.state, chosen),
        }
        let stream = std::mem::replace(&mut self.stream, stream);
        self.past.push(Moment { state, stream, action, event });
        Ok(())
    }

    fn undo(&mut self) {
        if let Some(moment) = self.last_decision().and_then(|place| self.past.drain(place..).next()) {
            self.state = moment.state;
            self.stream = moment.stream;
        }
    }

    fn view(&self) -> View {
        let state = &self.state;
        let piles = Seat::BOTH.into_iter().flat_map(|seat| state.piles(seat).map(move |pile| self.pile(seat, pile)));
        let can_be_played = |&(throw, _): &(Throw, f64)| {
            let mut thrown = *state;
            self.game.receive(&mut thrown, throw);
            thrown.phase() == Phase::Choice
        };
        View {
            board: self.board(),
            piles: piles.collect(),
            scores: Seat::BOTH.map(|seat| self.game.score(state, seat)),
            seat: state.seat() as usize,
            phase: match state.phase() {
                Phase::Throw => "throw",
                Phase::Choice => "choice",
                Phase::Won => "won",
            },
            thrown: self.thrown(),
            moves: state.moves().iter().map(|legal| MoveView::new(&self.game, state, legal)).collect(),
            trail: self.moves_of(self.throws().find(|moments| moments.len() > 1).unwrap_or_default()),
            news: self.news(),
            chance: self.expert.chance_of(state, Seat::First),
            must_pass: state.phase() == Phase::Throw && !self.game.throws().iter().any(can_be_played),
            can_undo: self.last_decision().is_some(),
            actions: self.past.iter().map(|moment| moment.action.clone()).collect(),
            hint: None,
            review: None,
        }
    }

    fn hint(&self) -> Option<Hint> {
        if self.state.phase() != Phase::Choice {
            return None;
        }
        let mut play = Play::new();
        let mut after = self.state;
        while after.phase() == Phase::Choice {
            let best = self.expert.choose(&after, 1, &Cancel::default());
            self.game.play(&mut after, best);
            play.push(best);
        }
        let text = format!(
            "The expert would play “{}”, and puts your chance after that at {}.",
            Numbering::Fixed.describe(&self.game, &self.state, &play),
            commentary::chance(self.expert.chance_of(&after, self.state.seat()))
        );
        Some(Hint { place: self.state.moves().iter().position(|legal| legal == play[0])?, text })
    }

    fn review(&self) -> Option<ReviewView> {
        let unplayed = if self.state.phase() == Phase::Choice { self.throws().next()?.len() } else { 0 };
        let played = Some(&self.past[..self.past.len() - unplayed]).filter(|played| !played.is_empty())?;
        let transcript = Transcript(played.iter().map(|moment| moment.event).collect());
        let review =
            Review::of(&self.game, &transcript, Numbering::Fixed, &(self.expert.clone() as SharedEvaluator<G>));
        let names = &SIDES.map(str::to_owned);
        let verdict = Commentary { review: &review, names };
        let by_people =
            review.costly_mistakes().into_iter().filter(|throw| self.computers[throw.seat as usize].is_none());
        Some(ReviewView {
            sentences: verdict.sentences(),
            mistakes: by_people.take(MAX_MISTAKES_TOLD).map(|throw| verdict.mistake(throw)).collect(),
            method: format!("{MEANING_OF_POINTS} {}", verdict.method()),
            chances: review.chances.by_turn.clone(),
            record: record::write(&review, names),
        })
    }
}
