//! The axis along which values are measured.

use crate::stats::Unit;

#[derive(Clone, Debug)]
pub struct Gauge {
    pub label: String,
    pub unit: Unit,
    /// Values that get a line of their own, such as 50%.
    pub marks: Vec<f64>,
    /// Whether the axis must include zero.
    pub from_zero: bool,
}
