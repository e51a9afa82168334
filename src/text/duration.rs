//! Lengths of time as people say them.

use super::counted;

/// Each unit with its seconds, the longest first.
const UNITS: [(&str, f64); 5] =
    [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0), ("second", 1.0)];

/// "3 hours", in the longest unit of which there are two or more, and to two digits at most.
pub fn duration(seconds: f64) -> String {
    let (unit, length) = UNITS.into_iter().find(|&(_, length)| seconds >= 2.0 * length).unwrap_or(("second", 1.0));
    let amount = (seconds / length).max(1.0);
    let last_digit = 10f64.powf((amount.log10().floor() - 1.0).max(0.0));
    counted(((amount / last_digit).round() * last_digit) as u64, unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_one_unit_and_no_false_precision() {
        assert_eq!(duration(0.2), "1 second");
        assert_eq!(duration(95.0), "95 seconds");
        assert_eq!(duration(700.0), "12 minutes");
        assert_eq!(duration(90_000.0), "25 hours");
        assert_eq!(duration(2e7), "230 days");
        assert_eq!(duration(1e12), "32,000 years");
    }
}
