use std::time::Duration;

/// A number from 0 to a million, to six places, so that drafts compare exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(pub(super) u64);

impl Decimal {
    /// The nearest number to `value`, if `value` is in range.
    pub fn new(value: f64) -> Option<Self> {
        (0.0..=1e6).contains(&value).then(|| Self((value * 1e6).round() as u64))
    }

    /// As a float.
    pub fn get(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// That many seconds.
    pub fn as_seconds(self) -> Duration {
        Duration::from_micros(self.0)
    }
}
