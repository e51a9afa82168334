//! The preference words of Buffa de Baldrac.

use super::Buffa;
use crate::games::{Moves, Rules, Spaces, State};
use crate::policy;
use crate::policy::WordSpec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Score,
    Capture,
    Cover,
    Join,
    Split,
    Front,
    Back,
    Long,
    Stop,
}

impl policy::Word for Word {
    const ALL: &'static [WordSpec<Self>] = &[
        WordSpec::yes_no(Self::Score, "score", "bear off", "put off bearing off"),
        WordSpec::yes_no(Self::Capture, "capture", "hit", "avoid hitting"),
        WordSpec::yes_no(Self::Cover, "cover", "cover a lone piece", "avoid covering a lone piece"),
        WordSpec::yes_no(Self::Join, "join", "land on your own pieces", "avoid landing on your own pieces"),
        WordSpec::yes_no(Self::Split, "split", "break up a pair", "keep your pairs together"),
        WordSpec::ranking(Self::Front, "front", "move the piece furthest ahead"),
        WordSpec::ranking(Self::Back, "back", "move the piece furthest back"),
        WordSpec::ranking(Self::Long, "long", "use the largest die"),
        WordSpec::yes_no(Self::Stop, "stop", "end the turn early", "keep moving"),
    ];
    const NAMED: &'static [(&'static str, &'static str)] = &[
        ("runner", "front"),
        ("hunter", "score+capture+cover+not-split+join+back"),
        ("careful", "score+cover+capture+not-split+join+back"),
    ];
    const FINISHER: &'static str = "score";
}

impl Word {
    /// Those of `moves` that this word prefers.
    #[inline(always)]
    pub fn prefer(self, game: &Buffa, state: &State<Buffa>, moves: &Moves) -> Moves {
        let own = state.own();
        let landing_on = |points: Spaces| moves.starting(|die| (points & game.track).behind(die));
        match self {
            Self::Score => moves.starting(|die| !game.track.behind(die)),
            Self::Capture => landing_on(game.board().mirrored(state.enemy().lone())),
            Self::Cover => landing_on(own.lone()),
            Self::Join => landing_on(own.occupied()),
            Self::Split => moves.keeping(own.stacked() & !own.crowded() & game.track),
            Self::Front => moves.keeping(moves.origins().highest()),
            Self::Back => moves.keeping(moves.origins().lowest()),
            Self::Long => {
                let [large, middle, small] = moves.starts;
                let starts = [large, middle.when(large.is_empty()), small.when((large | middle).is_empty())];
                Moves { starts, stop: false, ..*moves }
            }
            Self::Stop => Moves { stop: moves.stop, ..moves.keeping(Spaces::NONE) },
        }
    }
}
