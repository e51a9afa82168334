//! The colours of a heat map. Their steps are fixed, so that a shade means the same in every chart.

use plotters::style::RGBColor;

use super::canvas::Canvas;
use super::geometry::Area;
use super::text_style::TextStyle;
use super::theme::Colours;
use super::{Datum, Gauge, Ink, Theme};
use crate::stats::{LEVEL, Unit, may_all_be};

pub const KEY_HEIGHT: f64 = 58.0;
const SWATCH_HEIGHT: f64 = 11.0;
const MAX_KEY_WIDTH: f64 = 480.0;

/// Where one shade ends and the next begins. Those of win rates are finest near a half, where an edge is small.
const WIN_RATE_STEPS: [f64; 10] = [0.1, 0.3, 0.4, 0.47, 0.49, 0.51, 0.53, 0.6, 0.7, 0.9];
const SHARE_STEPS: [f64; 9] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const COUNT_STEPS: [f64; 9] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0, 15.0, 20.0];
const LENGTH_STEPS: [f64; 9] = [20.0, 30.0, 40.0, 50.0, 75.0, 100.0, 150.0, 200.0, 300.0];

/// The two ends of a run of shades: the palest, and the strongest for each thing that colour can stand for.
const PALEST: Colours = Colours { light: 0xF1F1EE, dark: 0x282D33, print: 0xF5F5F5 };
const LOSING: Colours = Colours { light: 0xA85206, dark: 0xFDB863, print: 0x3C3C3C };
const WINNING: Colours = Colours { light: 0x542788, dark: 0xBEB2EB, print: 0x3C3C3C };
const AMOUNT: Colours = Colours { light: 0x0B5550, dark: 0x7FD6CB, print: 0x3C3C3C };
/// A fill that is brighter than this, from 0 to 255, takes black text.
const MAX_BRIGHTNESS_FOR_WHITE_TEXT: f64 = 135.0;

/// The inks of one cell.
pub struct Shade {
    pub fill: Ink,
    /// Black or white, whichever is easier to read on the fill.
    pub text: Ink,
}

pub struct Shading {
    steps: &'static [f64],
    is_of_win_rates: bool,
    /// How many values are shaded.
    count: usize,
}

impl Shading {
    pub fn of(gauge: &Gauge, count: usize) -> Self {
        let is_of_win_rates = gauge.marks == [0.5];
        let steps: &[f64] = match gauge.unit {
            _ if is_of_win_rates => &WIN_RATE_STEPS,
            Unit::Percent | Unit::Points => &SHARE_STEPS,
            Unit::Plain if gauge.counts_length => &LENGTH_STEPS,
            Unit::Plain => &COUNT_STEPS,
        };
        Self { steps, is_of_win_rates, count }
    }

    /// Whether a win rate is left pale although it is off a half, because chance alone could have put it there.
    pub fn takes_for_noise(&self, datum: Datum) -> bool {
        self.is_of_win_rates
            && self.class_of(datum.estimate.value) != self.class_of(0.5)
            && may_all_be(&[datum.estimate], 0.5, LEVEL / self.count as f64)
    }

    pub fn shade(&self, datum: Datum, theme: Theme) -> Shade {
        let value = if self.takes_for_noise(datum) { 0.5 } else { datum.estimate.value };
        self.shade_of_class(self.class_of(value), theme)
    }

    fn class_of(&self, value: f64) -> usize {
        self.steps.partition_point(|&step| step <= value)
    }

    fn shade_of_class(&self, class: usize, theme: Theme) -> Shade {
        let share = class as f64 / self.steps.len() as f64;
        // In greys, two hues from the middle outward would make winning look like losing.
        let (strongest, strength) = if !self.is_of_win_rates || theme == Theme::Print {
            (AMOUNT, share)
        } else if share < 0.5 {
            (LOSING, 1.0 - 2.0 * share)
        } else {
            (WINNING, 2.0 * share - 1.0)
        };
        let RGBColor(red, green, blue) = blend(theme.pick(PALEST), theme.pick(strongest), strength);

        // The brightness as the eye sees it, by the weights of ITU-R BT.601.
        let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
        let text = if brightness > MAX_BRIGHTNESS_FOR_WHITE_TEXT { Ink::Rgb(0, 0, 0) } else { Ink::Rgb(255, 255, 255) };
        Shade { fill: Ink::Rgb(red, green, blue), text }
    }

    /// Draws the key at the top of the area.
    pub fn draw_key(&self, canvas: &Canvas<'_>, area: Area, gauge: &Gauge) {
        super::axes::name_y_axis(canvas, area, gauge);
        let width = area.width().min(MAX_KEY_WIDTH) / (self.steps.len() + 1) as f64;
        let top = area.top + 16.0;
        for class in 0..=self.steps.len() {
            let left = area.left + class as f64 * width;
            let swatch = Area { left, top, right: left + width - 1.0, bottom: top + SWATCH_HEIGHT };
            canvas.fill(swatch, self.shade_of_class(class, canvas.theme).fill);
            if let Some(&step) = self.steps.get(class) {
                let at = [swatch.right, swatch.bottom + 10.0];
                canvas.text(&gauge.unit.write(step, 0), at, TextStyle::FOOTER.centred());
            }
        }
    }
}

/// The colour that lies `share` of the way from one colour to another.
fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let channel = |from: u8, to: u8| (f64::from(from) + share * (f64::from(to) - f64::from(from))) as u8;
    RGBColor(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}
