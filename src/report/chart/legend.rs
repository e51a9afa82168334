//! The key to a plot's series, above the plot.

use super::canvas::{Area, Canvas, Type};
use super::{Mark, Series};

const SAMPLE: f64 = 36.0;
const GAP: f64 = 20.0;

/// The keys in columns of one width: that width, how many there are, and the height of a row.
fn layout(keys: &[&Series], width: f64) -> (f64, usize, f64) {
    let each = (SAMPLE + 8.0 + Type::LABEL.widest(keys.iter().map(|key| &key.label))).min(width);
    let lines = keys.iter().map(|key| Type::LABEL.wrap(&key.label, each - SAMPLE - 8.0).len()).max().unwrap_or(0);
    let fitting = ((width + GAP) / (each + GAP)) as usize;
    (
        each,
        keys.len().div_ceil(keys.len().div_ceil(fitting.max(1)).max(1)).max(1),
        lines as f64 * Type::LABEL.line_height() + 2.0,
    )
}

pub fn height(keys: &[&Series], width: f64) -> f64 {
    let (_, columns, row) = layout(keys, width);
    if keys.is_empty() { 0.0 } else { keys.len().div_ceil(columns) as f64 * row + 10.0 }
}

pub fn draw(canvas: &Canvas<'_>, keys: &[&Series], area: Area) {
    let (each, columns, row) = layout(keys, area.width());
    for (place, Series { label, ink, mark, .. }) in keys.iter().enumerate() {
        let (left, y) = (
            area.left + (place % columns) as f64 * (each + GAP),
            area.top + ((place / columns) as f64 + 0.5) * row - 4.0,
        );
        if matches!(mark, Mark::Line | Mark::Curve) {
            canvas.line(&[[left, y], [left + SAMPLE, y]], *ink, 2.0, ink.dashes());
        }
        match mark {
            Mark::Line | Mark::Dot => canvas.marker([left + SAMPLE / 2.0, y], 4.0, *ink),
            Mark::Bar => {
                canvas.fill(Area { left: left + 8.0, right: left + SAMPLE - 8.0, top: y - 6.0, bottom: y + 6.0 }, *ink)
            }
            Mark::Curve => {}
        }
        canvas.paragraph(&Type::LABEL.wrap(label, each - SAMPLE - 8.0), [left + SAMPLE + 8.0, y], Type::LABEL);
    }
}
