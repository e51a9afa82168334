//! The rules of Puluc, one move at a time.

use super::side::{Load, Side};
use super::{Finish, Lap, MaxMove, Puluc, Rescue, Rule, ThrowMode};
use crate::games::{Distance, Effect, Moves, Phase, Rules, Space, Spaces, State};

/// Which throw of the turn is being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    FirstThrow,
    SecondThrow,
}

/// A side's movers, by the way they travel.
struct Headings {
    /// Toward the enemy city, and off the track there.
    forward: Spaces,
    /// Toward their own city.
    backward: Spaces,
    /// Round and round the track.
    wrapping: Spaces,
}

impl Puluc {
    #[inline(always)]
    fn headings(&self, side: &Side) -> Headings {
        let backward = side.laden.when(self.options.rule == Rule::Home);
        let wrapping = (side.movers() & !side.laden).when(self.options.lap == Lap::Wrap);
        Headings { forward: side.movers() & !backward & !wrapping, backward, wrapping }
    }

    #[inline]
    fn on_track(&self, space: u8) -> Option<Space> {
        (1..=self.options.track.0).contains(&space).then_some(Space(space))
    }

    /// Where a free piece lands, unless it leaves the track.
    #[inline]
    pub(crate) fn free_landing(&self, from: Space, distance: Distance) -> Option<Space> {
        match self.options.lap {
            Lap::Home => self.on_track(from.0 + distance.0),
            Lap::Wrap => Some(Space((from.0 + distance.0 - 1) % self.options.track.0 + 1)),
        }
    }

    /// Where one of a side's movers lands, unless it leaves the track.
    #[inline(always)]
    pub(crate) fn landing(&self, side: &Side, from: Space, distance: Distance) -> Option<Space> {
        match self.options.rule {
            Rule::Home if side.laden.contains(from) => self.on_track(from.0.saturating_sub(distance.0)),
            _ if self.options.lap == Lap::Wrap && !side.laden.contains(from) => self.free_landing(from, distance),
            _ => self.on_track(from.0 + distance.0),
        }
    }

    /// The movers that would land on one of `targets`.
    #[inline(always)]
    pub(crate) fn landing_on(&self, side: &Side, targets: Spaces, distance: Distance) -> Spaces {
        let Headings { forward, backward, wrapping } = self.headings(side);
        let wraps_there = |from| self.free_landing(from, distance).is_some_and(|to| to != from && targets.contains(to));
        forward & targets.behind(distance) | backward & targets.ahead(distance) | wrapping.such_that(wraps_there)
    }

    /// The track spaces, in a side's own numbers, that it reaches with `distance`. No stack reaches its own.
    #[inline(always)]
    pub(crate) fn reach(&self, side: &Side, distance: Distance) -> Spaces {
        let Headings { forward, backward, wrapping } = self.headings(side);
        let wrapped = wrapping.filter_map(|from| self.free_landing(from, distance).filter(|&to| to != from));
        wrapped.map(Spaces::only).fold(forward.ahead(distance) | backward.behind(distance), |all, one| all | one)
            & self.track
    }

    /// How far the laden stack on `space` has to go before it scores.
    #[inline]
    pub(crate) fn distance_to_score(&self, space: Space) -> Distance {
        Distance(if self.options.rule == Rule::Home { space.0 } else { self.board().opposite(space).0 })
    }

    /// Landing on an own stack is the only illegal move.
    #[inline(always)]
    fn legal(&self, own: &Side, distance: Distance) -> Spaces {
        own.movers() & !self.landing_on(own, own.stacks, distance)
    }

    /// The legal moves that do not go beyond a city, or that win.
    #[inline]
    fn whole(&self, state: &State<Self>, distance: Distance) -> Spaces {
        let (own, headings) = (state.own(), self.headings(state.own()));
        let board = Spaces::below(Space(self.options.track.0 + 2));
        let within =
            headings.forward & board.behind(distance) | headings.backward & board.ahead(distance) | headings.wrapping;
        let winning = own.laden.such_that(|space| own.load(space).prisoners() == state.enemy().alive);
        self.legal(own, distance) & (within | winning)
    }

    #[inline(always)]
    pub(crate) fn offer_moves(&self, state: &mut State<Self>, throw: Distance) {
        state.moves = match self.options.max_move {
            MaxMove::Off => Moves::of(throw, self.legal(state.own(), throw)),
            MaxMove::On => (1..=throw.0)
                .rev()
                .map(|distance| Moves::of(Distance(distance), self.whole(state, Distance(distance))))
                .find(|moves| !moves.is_empty())
                .unwrap_or_default(),
        };
        if state.moves.is_empty() { self.end_throw(state) } else { state.phase = Phase::Choice }
    }

    #[inline(always)]
    pub(crate) fn make_move(&self, state: &mut State<Self>, from: Space, distance: Distance) -> Effect {
        let mut effect = Effect { lands_on: self.landing(state.own(), from, distance), ..Effect::default() };
        let mut load = state.own_mut().lift(from);
        let target = effect.lands_on.map(|space| self.board().opposite(space));
        if let Some(target) = target.filter(|&space| state.enemy().stacks.contains(space)) {
            let taken = state.enemy_mut().lift(target);
            (effect.captures, effect.rescues) = (true, taken.prisoners());
            let escorted = if self.options.rescue == Rescue::Escort { effect.rescues } else { 0 };
            state.own_mut().city += effect.rescues - escorted;
            load = Load::new(load.prisoners() + 1 + taken.escorted(), load.escorted() + escorted);
            effect.lands_on = effect.lands_on.filter(|_| self.options.rule != Rule::Instant);
        }
        if let Some(space) = effect.lands_on {
            state.own_mut().place(space, load);
        } else {
            effect.scores = load.prisoners();
            state.enemy_mut().alive -= load.prisoners();
            state.own_mut().city += 1 + load.escorted();
        }
        let won = match self.options.finish {
            Finish::Scored => state.enemy().alive == 0,
            Finish::Captive => state.enemy().movers().is_empty(),
        };
        if won {
            state.phase = Phase::Won
        } else {
            self.end_throw(state)
        }
        effect
    }

    #[inline(always)]
    fn end_throw(&self, state: &mut State<Self>) {
        if self.options.throw_mode == ThrowMode::Two && state.turn == Turn::FirstThrow {
            (state.turn, state.phase) = (Turn::SecondThrow, Phase::Throw);
        } else {
            state.end_turn();
        }
    }
}
