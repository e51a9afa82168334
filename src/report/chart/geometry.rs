//! Places and rectangles. The origin is a chart's top left corner, and y grows downward.

/// `[x, y]`.
pub type Point = [f64; 2];

/// A size, in points or in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub width: f64,
    pub height: f64,
}

impl Extent {
    pub fn scaled(self, factor: f64) -> Self {
        Self { width: self.width * factor, height: self.height * factor }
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

    /// The area with every edge moved inward.
    pub fn inset(self, by: f64) -> Self {
        Self { left: self.left + by, top: self.top + by, right: self.right - by, bottom: self.bottom - by }
    }
}
