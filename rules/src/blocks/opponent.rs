//! A scripted opponent, who sends garbage in bursts.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Decimal;

/// More bursts than this would top out any well.
const MOST_WAITING: usize = 64;

/// One line of the opponent's script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Burst {
    seconds: Decimal,
    rows: u8,
}

impl Burst {
    /// The seconds that may lie between two bursts.
    pub const SECONDS: RangeInclusive<f64> = 0.1..=3600.0;
    /// The rows that a burst may have.
    pub const ROWS: RangeInclusive<u8> = 1..=20;

    /// So many rows, so many seconds after the burst before, if both are in range.
    pub fn new(seconds: f64, rows: u8) -> Option<Self> {
        let is_in_range = Self::SECONDS.contains(&seconds) && Self::ROWS.contains(&rows);
        Decimal::new(seconds).filter(|_| is_in_range).map(|seconds| Self { seconds, rows })
    }

    /// The time since the burst before, or since the start.
    pub fn seconds(self) -> Decimal {
        self.seconds
    }

    /// Its rows of garbage.
    pub fn rows(self) -> u8 {
        self.rows
    }
}

/// How far a game has got in the script, which repeats for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Opponent {
    /// The bursts that have risen or been cancelled.
    spent: usize,
    /// When the last of those was sent.
    last_sent: Duration,
    /// The rows that have been cancelled of the next.
    cancelled: u8,
}

impl Opponent {
    /// The rows that are left of the next burst, and when it is sent.
    fn next(&self, script: &[Burst]) -> Option<(u8, Duration)> {
        let burst = script[self.spent.checked_rem(script.len())?];
        Some((burst.rows - self.cancelled, self.last_sent + burst.seconds.as_seconds()))
    }

    /// Takes the next burst, if it was sent by `time`.
    pub(super) fn take(&mut self, script: &[Burst], time: Duration) -> Option<u8> {
        let (rows, last_sent) = self.next(script).filter(|&(_, sent)| sent <= time)?;
        *self = Self { spent: self.spent + 1, last_sent, cancelled: 0 };
        Some(rows)
    }

    /// The rows that were sent by `time`, and still wait.
    pub(super) fn waiting(mut self, script: &[Burst], time: Duration) -> u32 {
        std::iter::from_fn(|| self.take(script, time)).take(MOST_WAITING).map(u32::from).sum()
    }

    /// Cancels the oldest row that was sent by `time`.
    pub(super) fn cancel(&mut self, script: &[Burst], time: Duration) {
        match self.next(script).filter(|&(_, sent)| sent <= time) {
            Some((1, _)) => _ = self.take(script, time),
            Some(_) => self.cancelled += 1,
            None => {}
        }
    }
}
