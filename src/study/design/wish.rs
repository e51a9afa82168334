//! A range that a figure should fall in.

use std::fmt;

use super::{Criterion, Meets};
use crate::error::{Error, Result};
use crate::games::GameKind;
use crate::stats::{Estimate, Unit};

/// The ends are as the user wrote them, so a share is in percent. At most one is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wish {
    pub criterion: Criterion,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Wish {
    /// Reads `minutes=9..11`, `minutes=..11` or `upset=30..`.
    pub(super) fn parse(kind: GameKind, text: &str) -> Result<Self> {
        let refusal = |fault: &str, fix: &str| Error::invalid(format!("the wish '{text}' {fault}"), fix);
        let Some((name, range)) = text.split_once('=') else {
            return Err(refusal("has no '='", "write it like minutes=9..11"));
        };
        let criterion = Criterion::named(kind, name)?;
        let form = format!("write it like {0}=10..20, or with one end open like {0}=..20", criterion.name());
        let Some((low, high)) = range.split_once("..").filter(|(_, high)| !high.starts_with('.')) else {
            return Err(refusal("has no range", &form));
        };
        let is_share = criterion.unit() == Unit::Percent;
        let read = |end: &str| {
            let end = if is_share { end.trim().trim_end_matches('%') } else { end.trim() };
            match end.parse::<f64>() {
                _ if end.is_empty() => Ok(None),
                Ok(number) if number.is_finite() && number >= 0.0 => Ok(Some(number)),
                _ => Err(refusal(&format!("has '{end}', which is not a number from 0 up"), &form)),
            }
        };
        let wish = Self { criterion, low: read(low)?, high: read(high)? };

        let largest = wish.high.or(wish.low).unwrap_or_default();
        match (wish.low, wish.high) {
            (None, None) => Err(refusal("has no numbers", &form)),
            (Some(low), Some(high)) if low > high => {
                Err(refusal("has its range reversed", &format!("write {}={high}..{low}", criterion.name())))
            }
            (low, Some(high)) if low.unwrap_or(0.0) == high => {
                Err(refusal("allows only one value, which games cannot confirm", "give a wider range"))
            }
            _ if is_share && largest > 100.0 => Err(refusal("goes beyond 100%", "give a share from 0 to 100")),
            _ if is_share && largest > 0.0 && largest < 1.0 && !range.contains('%') => Err(refusal(
                "looks like a fraction, but shares are in percent",
                "write 48 for 0.48, or 0.48% if you mean that",
            )),
            _ => Ok(wish),
        }
    }

    /// The ends in the unit of the figure, where a share is a fraction of 1. An open end is infinite.
    pub fn ends(&self) -> [f64; 2] {
        let scale = self.criterion.unit().scale();
        [self.low.map_or(f64::NEG_INFINITY, |low| low / scale), self.high.map_or(f64::INFINITY, |high| high / scale)]
    }

    /// Yes if the figure's whole interval is within the range, and no if none of it is.
    pub(super) fn is_met_by(&self, figure: Estimate) -> Meets {
        let [low, high] = self.ends();
        let [least, most] = figure.ends();
        if figure.has_too_few_games {
            Meets::Unsure
        } else if most < low || least > high {
            Meets::No
        } else if low <= least && most <= high {
            Meets::Yes
        } else {
            Meets::Unsure
        }
    }

    /// How far a value lies outside the range, in halves of its width: -1 in the middle, 0 at an end.
    pub(super) fn miss(&self, value: f64) -> f64 {
        /// With an open end, this share of the other end counts as half the width.
        const SHARE_OF_ONLY_END: f64 = 0.1;
        let [low, high] = self.ends();
        let half_width = match (low.is_finite(), high.is_finite()) {
            (true, true) => (high - low) / 2.0,
            (true, false) => SHARE_OF_ONLY_END * low,
            (false, _) => SHARE_OF_ONLY_END * high,
        };
        ((low - value).max(value - high) / half_width).max(-1.0)
    }
}

impl fmt::Display for Wish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = [self.low, self.high].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
        write!(f, "{}={low}..{high}", self.criterion.name())
    }
}
