//! The units in which figures are written.

/// How a figure is written for readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction of 1, shown in percent.
    Percent,
    /// A difference of two such fractions, shown in percentage points.
    Points,
    /// A number shown as it is.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Plain,
}

impl Unit {
    /// What a figure is multiplied by when it is written.
    pub fn scale(self) -> f64 {
        match self {
            Self::Percent | Self::Points => 100.0,
            Self::Plain => 1.0,
        }
    }

    /// The unit of a difference between two figures in this unit.
    #[cfg(feature = "cli")]
    pub fn of_difference(self) -> Self {
        match self {
            Self::Percent | Self::Points => Self::Points,
            Self::Plain => Self::Plain,
        }
    }

    /// The decimals that show two significant digits of a value.
    #[cfg(feature = "cli")]
    pub fn decimals_for_two_digits(self, value: f64) -> usize {
        (1.0 - (value.abs() * self.scale()).log10().floor()).max(0.0) as usize
    }

    /// The decimals that a reader needs for figures between these two: enough to tell the two apart, and at least one.
    #[cfg(feature = "cli")]
    pub fn decimals_for_range(self, [one, other]: [f64; 2]) -> usize {
        let usual = if self == Self::Plain && one.abs().max(other.abs()) < 10.0 { 2 } else { 1 };
        if one == other { usual } else { self.decimals_for_two_digits(one - other).saturating_sub(1).max(usual) }
    }

    /// The figure as text, such as "49.7%". A negative figure that rounds to zero loses its sign.
    pub fn write(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", value.abs() * self.scale());
        let rounds_to_zero = !digits.contains(|digit| matches!(digit, '1'..='9'));
        let sign = if value < 0.0 && !rounds_to_zero { "-" } else { "" };
        let suffix = if self == Self::Percent { "%" } else { "" };
        format!("{sign}{digits}{suffix}")
    }

    /// The same, but a share is never rounded to all or to nothing: it is ">99.9%" or "<0.1%" instead.
    pub(crate) fn write_figure(self, value: f64, decimals: usize) -> String {
        let written = self.write(value, decimals);
        let is_part_of_a_whole = self == Self::Percent && value > 0.0 && value < 1.0;
        let last_place = 10f64.powi(-(decimals as i32)) / self.scale();
        if is_part_of_a_whole && written == self.write(0.0, decimals) {
            format!("<{}", self.write(last_place, decimals))
        } else if is_part_of_a_whole && written == self.write(1.0, decimals) {
            format!(">{}", self.write(1.0 - last_place, decimals))
        } else {
            written
        }
    }

    /// The same for a figure that was worked out. Rounding may have left a certainty a hair short of all or nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn write_computed(self, value: f64, decimals: usize) -> String {
        /// What the solver may be off by without a warning.
        const TOLERANCE: f64 = 1e-6;
        if (value - value.round()).abs() <= TOLERANCE {
            self.write(value, decimals)
        } else {
            self.write_figure(value, decimals)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_all_is_written_as_all_and_only_nothing_as_nothing() {
        let written = [0.0, 0.0004, 0.0006, 0.9994, 0.9996, 1.0].map(|share| Unit::Percent.write_figure(share, 1));
        assert_eq!(written, ["0.0%", "<0.1%", "0.1%", "99.9%", ">99.9%", "100.0%"]);
        assert_eq!(Unit::Percent.write_figure(0.005, 0), "<1%");
        assert_eq!(Unit::Plain.write_figure(0.9996, 1), "1.0");
    }

    #[test]
    fn a_certainty_is_written_as_one_despite_the_solvers_rounding() {
        let written = [1e-16, 0.999_999_97, 0.999_99].map(|chance| Unit::Percent.write_computed(chance, 2));
        assert_eq!(written, ["0.00%", "100.00%", ">99.99%"]);
    }
}
