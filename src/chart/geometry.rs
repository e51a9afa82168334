//! Places and rectangles. The origin is a chart's top left corner, and y grows downward.

use std::f64::consts::FRAC_PI_2;

/// Plotters takes only whole coordinates, so it draws in units of a quarter of a point and the SVG scales them back.
pub const UNITS_PER_POINT: f64 = 4.0;

/// `[x, y]`.
pub type Point = [f64; 2];

/// A size, in points or in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub width: f64,
    pub height: f64,
}

impl Extent {
    /// The same shape at another width, with a whole number as its height.
    pub fn with_width(self, width: f64) -> Self {
        Self { width, height: (self.height * width / self.width).round() }
    }
}

/// A rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, right: x + width / 2.0, bottom: y + height / 2.0 }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre_x(self) -> f64 {
        self.left.midpoint(self.right)
    }

    pub fn centre_y(self) -> f64 {
        self.top.midpoint(self.bottom)
    }

    pub fn centre(self) -> Point {
        [self.centre_x(), self.centre_y()]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right && self.top <= other.top && other.bottom <= self.bottom
    }

    /// Its outline, with the corners rounded.
    pub fn rounded(self, radius: f64) -> Vec<Point> {
        const STEPS_A_CORNER: u8 = 4;
        let radius = radius.min(self.width() / 2.0).min(self.height() / 2.0);
        let Self { left, top, right, bottom } = self.inset(radius);
        let mut outline = Vec::new();
        for (quarter, [x, y]) in (0u8..).zip([[right, bottom], [left, bottom], [left, top], [right, top]]) {
            for step in 0..=STEPS_A_CORNER {
                let angle = FRAC_PI_2 * (f64::from(quarter) + f64::from(step) / f64::from(STEPS_A_CORNER));
                outline.push([x + radius * angle.cos(), y + radius * angle.sin()]);
            }
        }
        outline
    }

    /// The area with every edge moved inward.
    pub fn inset(self, by: f64) -> Self {
        Self { left: self.left + by, top: self.top + by, right: self.right - by, bottom: self.bottom - by }
    }
}

/// Points along the cubic Bézier curve that has these four control points.
pub fn curve(controls: [Point; 4]) -> Vec<Point> {
    const STEPS: u8 = 32;
    let point_at = |step: u8| {
        let done = f64::from(step) / f64::from(STEPS);
        let left = 1.0 - done;
        let weights = [left * left * left, 3.0 * left * left * done, 3.0 * left * done * done, done * done * done];
        [0, 1].map(|axis| controls.iter().zip(weights).map(|(point, weight)| weight * point[axis]).sum())
    };
    (0..=STEPS).map(point_at).collect()
}

pub fn distance([x1, y1]: Point, [x2, y2]: Point) -> f64 {
    (x2 - x1).hypot(y2 - y1)
}

/// The point that lies `share` of the way from one point to another.
pub fn between([x1, y1]: Point, [x2, y2]: Point, share: f64) -> Point {
    [x1 + share * (x2 - x1), y1 + share * (y2 - y1)]
}
