//! The rules of Puluc, one move at a time.

use super::side::{Load, Side};
use super::{Again, Arrival, Finish, InPlay, Lap, MaxMove, Puluc, Rescue, Rule, ThrowMode};
use crate::games::{Distance, Effect, Moves, Phase, Rules, Space, Spaces, State};

/// What a turn in progress has to remember.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Whether the first of a turn's two throws has been used up.
    pub is_second_throw: bool,
    /// Whether the throw that is being played has earned another, and so is not used up.
    pub earns_another: bool,
}

impl Turn {
    pub fn before_throw(is_second_throw: bool) -> Self {
        Self { is_second_throw, earns_another: false }
    }
}

/// The spaces from which a side can move, sorted by the way that the piece or stack there travels.
pub struct Headings {
    /// Toward the enemy city, and off the track there.
    pub forward: Spaces,
    /// Toward their own city.
    pub backward: Spaces,
    /// Toward the enemy city, but to wrap or bounce at the last space.
    pub lapping: Spaces,
}

impl Puluc {
    /// Where a side's moves can start: its stacks, and its city if a piece there may enter.
    #[inline(always)]
    fn starts(&self, side: &Side) -> Spaces {
        side.movers() & !Spaces::HOME.when(self.is_at_limit(side))
    }

    /// Whether a side has so many stacks on the track that it may not enter.
    #[inline(always)]
    pub(crate) fn is_at_limit(&self, side: &Side) -> bool {
        self.options.in_play != InPlay::NO_LIMIT && side.stacks.size() >= self.options.in_play.0
    }

    #[inline(always)]
    pub(crate) fn headings(&self, side: &Side) -> Headings {
        let starts = self.starts(side);
        let backward = self.going_home(side);
        let lapping = (starts & !side.laden & !side.turned).when(self.options.lap != Lap::Home);
        let forward = starts & !backward & !lapping;
        Headings { forward, backward, lapping }
    }

    #[inline(always)]
    fn going_home(&self, side: &Side) -> Spaces {
        side.turned | side.laden.when(self.options.rule == Rule::Home)
    }

    /// The space with this number, unless that is a city or beyond one.
    #[inline]
    fn on_track(&self, space: u8) -> Option<Space> {
        (1..=self.options.track.0).contains(&space).then_some(Space(space))
    }

    /// Where a free piece that has not turned lands, unless it leaves the track.
    #[inline]
    pub(crate) fn free_landing(&self, from: Space, distance: Distance) -> Option<Space> {
        match self.options.lap {
            Lap::Home => self.on_track(from.0 + distance.0),
            Lap::Wrap => Some(Space((from.0 + distance.0 - 1) % self.options.track.0 + 1)),
            Lap::Bounce => {
                let straight_on = from.0 + distance.0;
                self.on_track(straight_on.min((2 * self.options.track.0).saturating_sub(straight_on)))
            }
        }
    }

    /// Where a side's move from `from` lands, unless it leaves the track.
    #[inline(always)]
    pub(crate) fn landing(&self, side: &Side, from: Space, distance: Distance) -> Option<Space> {
        if (self.options.rule == Rule::Home || self.options.lap == Lap::Bounce) && self.going_home(side).contains(from)
        {
            self.on_track(from.0.saturating_sub(distance.0))
        } else if self.options.lap != Lap::Home && !side.laden.contains(from) {
            self.free_landing(from, distance)
        } else {
            self.on_track(from.0 + distance.0)
        }
    }

    /// The spaces from which a side would land on one of `targets`. Coming round to the same space does not count.
    #[inline(always)]
    pub(crate) fn landing_on(&self, side: &Side, targets: Spaces, distance: Distance) -> Spaces {
        let Headings { forward, backward, lapping } = self.headings(side);
        let laps_there = |from| self.free_landing(from, distance).is_some_and(|to| to != from && targets.contains(to));
        (forward & targets.behind(distance)) | (backward & targets.ahead(distance)) | lapping.such_that(laps_there)
    }

    /// The track spaces, in a side's own numbers, that it reaches with `distance`. No stack reaches its own, and
    /// none a safe space.
    #[inline(always)]
    pub(crate) fn reach(&self, side: &Side, distance: Distance) -> Spaces {
        let Headings { forward, backward, lapping } = self.headings(side);
        let mut reached = forward.ahead(distance) | backward.behind(distance);
        for from in lapping {
            if let Some(to) = self.free_landing(from, distance)
                && to != from
            {
                reached |= Spaces::only(to);
            }
        }
        reached & self.track & !self.safe
    }

    /// How far the laden stack on `space` has to go before it scores.
    #[inline]
    pub(crate) fn distance_to_score(&self, space: Space) -> Distance {
        Distance(if self.options.rule == Rule::Home { space.0 } else { self.board().opposite(space).0 })
    }

    /// The starts of the legal moves.
    #[inline(always)]
    fn legal_starts(&self, state: &State<Self>, distance: Distance) -> Spaces {
        let own = state.own();
        let mut closed = own.stacks;
        if !self.safe.is_empty() {
            closed |= self.board().mirrored(state.enemy().stacks & self.safe);
        }
        let mut legal = self.starts(own) & !self.landing_on(own, closed, distance);
        if self.options.arrival == Arrival::Exact {
            legal = legal & !(own.laden & self.going_beyond_a_city(own, distance));
        }
        legal
    }

    /// The spaces from which a side's move would overshoot a city.
    #[inline(always)]
    fn going_beyond_a_city(&self, side: &Side, distance: Distance) -> Spaces {
        let Headings { forward, backward, lapping } = self.headings(side);
        let track = self.options.track.0;
        let track_and_cities = Spaces::below(Space(track + 2));
        let bouncing = lapping.when(self.options.lap == Lap::Bounce);
        (forward & !track_and_cities.behind(distance))
            | (backward & !track_and_cities.ahead(distance))
            | bouncing.such_that(|from| from.0 + distance.0 > 2 * track)
    }

    /// The starts of the whole moves: the legal moves that do not go beyond a city, or that win.
    #[inline(always)]
    fn whole_starts(&self, state: &State<Self>, distance: Distance) -> Spaces {
        let own = state.own();
        // A stack that holds every enemy piece left may go beyond the city, since that wins.
        let winning = own.laden.such_that(|space| own.load(space).prisoners() == state.enemy().alive);
        self.legal_starts(state, distance) & (!self.going_beyond_a_city(own, distance) | winning)
    }

    /// The maximum-move rule: the whole moves of the largest distance, up to the throw, that has any.
    #[inline(always)]
    fn longest_whole_moves(&self, state: &State<Self>, throw: Distance) -> Moves {
        for distance in (1..=throw.0).rev().map(Distance) {
            let starts = self.whole_starts(state, distance);
            if !starts.is_empty() {
                return Moves::of(distance, starts);
            }
        }
        Moves::default()
    }

    /// Lets the player choose among the legal moves of a throw. With none, the throw is lost.
    #[inline(always)]
    pub(crate) fn offer_moves(&self, state: &mut State<Self>, throw: Distance) {
        state.turn.earns_another = self.options.again == Again::Highest && throw == self.highest_throw();
        state.moves = match self.options.max_move {
            MaxMove::Off => Moves::of(throw, self.legal_starts(state, throw)),
            MaxMove::On => self.longest_whole_moves(state, throw),
        };
        if state.moves.is_empty() {
            self.end_throw(state);
        } else {
            state.phase = Phase::Choice;
        }
    }

    #[inline(always)]
    pub(crate) fn make_move(&self, state: &mut State<Self>, from: Space, distance: Distance) -> Effect {
        let mut effect = Effect { lands_on: self.landing(state.own(), from, distance), ..Effect::default() };
        let was_turned = state.own().turned.contains(from);
        let mut load = state.own_mut().lift(from);
        let may_bounce = self.options.lap == Lap::Bounce && load.prisoners() == 0;
        effect.bounces = may_bounce && !was_turned && from.0 + distance.0 > self.options.track.0;

        if let Some(space) = effect.lands_on
            && let enemy_space = self.board().opposite(space)
            && state.enemy().stacks.contains(enemy_space)
        {
            let captured = state.enemy_mut().lift(enemy_space);
            load = self.capture(state.own_mut(), load, captured);
            effect.captures = true;
            effect.rescues = captured.prisoners();
            state.turn.earns_another |= self.options.again == Again::Capture;
            if self.options.rule == Rule::Instant {
                effect.lands_on = None;
            }
        }

        if let Some(space) = effect.lands_on {
            state.own_mut().place(space, load);
            if may_bounce && !effect.captures {
                state.own_mut().turned |= Spaces::only(space).when(was_turned || effect.bounces);
            }
        } else {
            // The stack has left the track: its prisoners are scored, and its own pieces go home.
            effect.scores = load.prisoners();
            state.enemy_mut().alive -= load.prisoners();
            state.own_mut().city += 1 + load.escorted();
        }

        if self.is_beaten(state.enemy()) {
            state.phase = Phase::Won;
        } else {
            self.end_throw(state);
        }
        effect
    }

    /// The load of a stack after it has taken an enemy stack whose load was `captured`.
    /// The own pieces in that stack go back to their city, unless they are to be escorted.
    #[inline(always)]
    fn capture(&self, own: &mut Side, load: Load, captured: Load) -> Load {
        let rescued = captured.prisoners();
        let escorted = if self.options.rescue == Rescue::Escort { rescued } else { 0 };
        own.city += rescued - escorted;
        // The new prisoners are the enemy's top piece and the friends that it was escorting.
        Load::new(load.prisoners() + 1 + captured.escorted(), load.escorted() + escorted)
    }

    #[inline(always)]
    fn is_beaten(&self, side: &Side) -> bool {
        match self.options.finish {
            Finish::Scored => side.alive == 0,
            Finish::Captive => side.movers().is_empty(),
        }
    }

    /// Goes on to the player's next throw if there is one, and else to the enemy's turn.
    #[inline(always)]
    pub(crate) fn end_throw(&self, state: &mut State<Self>) {
        if state.turn.earns_another {
            state.turn.earns_another = false;
            state.phase = Phase::Throw;
        } else if self.options.throw_mode == ThrowMode::Two && !state.turn.is_second_throw {
            state.turn.is_second_throw = true;
            state.phase = Phase::Throw;
        } else {
            state.end_turn();
        }
    }
}
