/// How well a simulated player plays. Its results describe a model, and are not measured on people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bot {
    /// Plays a random move.
    Random,
    /// Notices only some of the moves, and prefers those that clear the most.
    Casual,
    /// Plays for the goals.
    Skilled,
    /// Looks ahead.
    Expert,
}

impl Bot {
    /// Every bot, from the weakest.
    pub const ALL: [Self; 4] = [Self::Random, Self::Casual, Self::Skilled, Self::Expert];

    /// The word used on the command line and in reports.
    pub const fn name(self) -> &'static str {
        ["random", "casual", "skilled", "expert"][self as usize]
    }
}

/// Players of mixed skill. Each game is played by one of the bots, which its seed picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mix {
    /// Where each bot's part of the range of a `u64` ends.
    ends: [u64; 4],
}

impl Mix {
    /// A mix with these shares of [`Bot::ALL`]. None may be negative, and one must be above 0.
    pub fn new(shares: [f64; 4]) -> Option<Self> {
        let total: f64 = shares.iter().sum();
        let end =
            |index: usize| (shares[..=index].iter().sum::<f64>() / total * u64::MAX as f64) as u64;
        (total > 0.0 && shares.iter().all(|&share| share >= 0.0))
            .then(|| Self { ends: std::array::from_fn(end) })
    }

    /// Steps of the golden ratio give each bot very nearly its share of any run of seeds.
    pub(crate) fn bot_of(self, seed: u64) -> Bot {
        let place = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).min(u64::MAX - 1);
        Bot::ALL[self.ends[..3].partition_point(|&end| end <= place)]
    }

    pub(crate) fn has_expert(self) -> bool {
        self.ends[2] < u64::MAX / 10 * 9
    }
}

/// How many of some trials succeeded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// The successes.
    pub count: u64,
    /// The trials.
    pub total: u64,
}

impl Share {
    /// The share of successes, from 0 to 1. It is 0 if there were no trials.
    pub fn rate(self) -> f64 {
        self.count as f64 / self.total.max(1) as f64
    }

    /// The 95% Wilson interval of the rate.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (count, total) = (self.count as f64, self.total as f64);
        let spread = Z * (count * (1.0 - self.rate()) + Z * Z / 4.0).sqrt();
        let bound = |sign: f64| (count + Z * Z / 2.0 + sign * spread) / (total + Z * Z);
        [
            if self.count == 0 { 0.0 } else { bound(-1.0) },
            if self.count == self.total { 1.0 } else { bound(1.0) },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded =
            |count, total| Share { count, total }.interval().map(|bound| (bound * 1e4).round());
        assert_eq!(rounded(50, 100), [4038.0, 5962.0]);
        assert_eq!(rounded(0, 10), [0.0, 2775.0]);
    }
}
