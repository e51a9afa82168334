//! The preference words of Buffa de Baldrac.

use super::Buffa;
use crate::games::{self, Moves, Prefer, Rules, Spaces, State, WordSpec};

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

impl games::Word for Word {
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

impl Prefer for Buffa {
    type Word = Word;

    #[inline(always)]
    fn prefer(&self, state: &State<Self>, word: Word, moves: &Moves) -> Moves {
        let own = state.own();
        let landing_on = |points: Spaces| moves.starting(|die| (points & self.track).behind(die));
        match word {
            Word::Score => moves.starting(|die| !self.track.behind(die)),
            Word::Capture => landing_on(self.board().mirrored(state.enemy().lone())),
            Word::Cover => landing_on(own.lone()),
            Word::Join => landing_on(own.occupied()),
            Word::Split => moves.keeping(own.two_or_more() & !own.three_or_more() & self.track),
            Word::Front => moves.keeping(moves.origins().highest()),
            Word::Back => moves.keeping(moves.origins().lowest()),
            Word::Long => {
                // The rows run from the largest die down, so this keeps the first that has a move.
                let [large, middle, small] = moves.starts;
                let starts = [large, middle.when(large.is_empty()), small.when((large | middle).is_empty())];
                Moves { starts, stop: false, ..*moves }
            }
            Word::Stop => Moves { stop: moves.stop, ..moves.keeping(Spaces::NONE) },
        }
    }
}
