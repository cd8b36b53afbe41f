//! How a game gets harder.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

use super::{Adaptation, Burst, Decimal};
use crate::choice::choice;

/// The highest level. A game that reaches it stays there.
pub const LAST_LEVEL: u8 = 99;

const CLASSIC_FRAME: f64 = 1.0 / 60.0988;

/// A time in seconds for some of the levels. Between two of them the time changes by the same factor
/// at each level. Before the first and after the last, it does not change.
pub type Points = BTreeMap<u8, Decimal>;

fn between(points: &Points, level: u8) -> Option<f64> {
    let (before, after) = (points.range(..=level).next_back(), points.range(level..).next());
    let ((&from, low), (&to, high)) = (before.or(after)?, after.or(before)?);
    let share = if from < to { f64::from(level - from) / f64::from(to - from) } else { 0.0 };
    Some(low.get().max(1e-6).powf(1.0 - share) * high.get().max(1e-6).powf(share))
}

choice! {
    /// The formula for the seconds that a piece takes to fall one row, at level L.
    CurveKind {
        Linear "linear" "`base` − `step` × (L − 1), and at least `floor`.",
        Guideline "guideline" "(0.8 − 0.007 × (L − 1)) ^ (L − 1), and no faster after level 20.",
        Classic "classic" "The classic console's frames, with levels from 0.",
        Power "power" "`base` ÷ L ^ `exponent`, and at least `floor`.",
        Points "points" "Through `points`.",
    }
}

choice! {
    /// What happens to lines that are cleared beyond those needed to reach the next level.
    Surplus {
        Keep "keep" "They count toward the next level.",
        Drop "drop" "They are forgotten.",
    }
}

/// What ends a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    /// Clearing this many lines.
    Lines(NonZeroU32),
    /// Surviving this many seconds.
    Seconds(Decimal),
}

/// A difficulty curve, as a designer states it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Curve {
    /// Which formula gives the speed.
    pub kind: CurveKind,
    /// See [`CurveKind`].
    pub base: Decimal,
    /// See [`CurveKind::Linear`].
    pub step: Decimal,
    /// See [`CurveKind`].
    pub floor: Decimal,
    /// See [`CurveKind::Power`].
    pub exponent: Decimal,
    /// See [`CurveKind::Points`].
    pub points: Points,
    /// The level that a game starts at. Default: the kind's lowest.
    pub start: Option<u8>,
    /// What ends the first level.
    pub advance: Advance,
    /// Each later level needs this many times the lines or seconds of the level before it.
    pub growth: Decimal,
    /// What happens to lines beyond those that a level needs.
    pub surplus: Surplus,
    /// How long a piece rests before it locks. Default: half a second, or for a classic curve one row's fall.
    pub lock_delay: Points,
    /// How many times moving a piece may restart its lock delay. Default: 15, or 0 for a classic curve.
    pub lock_resets: Option<u8>,
    /// The time between rows of rising garbage. No garbage rises before the first point's level.
    pub garbage: Points,
    /// How the speed follows the player, if it does.
    pub adapt: Option<Adaptation>,
    /// An opponent's script, which repeats.
    pub bursts: Vec<Burst>,
    /// The seconds from when a burst is sent until it may rise.
    pub burst_warning: Decimal,
}

impl Default for Curve {
    fn default() -> Self {
        Self {
            kind: CurveKind::Linear,
            base: Decimal(1_000_000),
            step: Decimal(50_000),
            floor: Decimal(100_000),
            exponent: Decimal(1_000_000),
            points: Points::new(),
            start: None,
            advance: Advance::Lines(NonZeroU32::MIN.saturating_add(9)),
            growth: Decimal(1_000_000),
            surplus: Surplus::Keep,
            lock_delay: Points::new(),
            lock_resets: None,
            garbage: Points::new(),
            adapt: None,
            bursts: Vec::new(),
            burst_warning: Decimal(3_000_000),
        }
    }
}

/// One level of a curve, worked out to the microsecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// The time that a piece takes to fall one row.
    pub fall: Duration,
    /// How long a piece rests before it locks.
    pub lock: Duration,
    /// The time between rows of rising garbage.
    pub garbage: Option<Duration>,
    /// How long the level lasts: in lines, or in microseconds if the curve advances by time.
    pub length: u64,
}

impl Curve {
    /// The level that a game starts at.
    pub fn first_level(&self) -> u8 {
        self.start.unwrap_or(0).clamp((self.kind != CurveKind::Classic).into(), LAST_LEVEL)
    }

    /// How many times moving a piece may restart its lock delay.
    pub fn resets(&self) -> u8 {
        self.lock_resets.unwrap_or(if self.kind == CurveKind::Classic { 0 } else { 15 })
    }

    /// Makes the speed go through `points`, and keeps all that the curve's kind implied besides. `old_speeds` are
    /// the points of its speed so far.
    pub fn set_points(&mut self, points: Points, old_speeds: Points) {
        if self.kind == CurveKind::Classic {
            (self.start, self.lock_resets) = (Some(self.first_level()), Some(self.resets()));
            if self.lock_delay.is_empty() {
                self.lock_delay = old_speeds;
            }
        }
        (self.kind, self.points) = (CurveKind::Points, points);
    }

    /// The speeds and delays at `level`.
    pub fn pace(&self, level: u8) -> Pace {
        // No wait may be so short that time stands still, or so long that a game never ends.
        let time = |seconds: f64, least: f64| {
            Duration::from_micros((seconds.clamp(least, 3600.0) * 1e6).round() as u64)
        };
        let fall = self.fall(level);
        let usual_lock = if self.kind == CurveKind::Classic { fall } else { 0.5 };
        let has_garbage = self.garbage.range(..=level).next().is_some();
        let (first, least) = match self.advance {
            Advance::Lines(lines) => (f64::from(lines.get()), 1.0),
            Advance::Seconds(seconds) => (seconds.0 as f64, 1e3),
        };
        let length = power(self.growth.get(), level.saturating_sub(self.first_level())) * first;
        Pace {
            fall: time(fall, 1e-6),
            lock: time(between(&self.lock_delay, level).unwrap_or(usual_lock), 1e-6),
            garbage: between(&self.garbage, level)
                .filter(|&seconds| has_garbage && seconds >= 1e-3)
                .map(|seconds| time(seconds, 0.1)),
            length: length.max(least).min(1e15).round() as u64,
        }
    }

    fn fall(&self, level: u8) -> f64 {
        let above_first = level.saturating_sub(1);
        match self.kind {
            CurveKind::Linear => {
                (self.base.get() - self.step.get() * f64::from(above_first)).max(self.floor.get())
            }
            CurveKind::Guideline => {
                power(0.8 - 0.007 * f64::from(above_first.min(19)), above_first.min(19))
            }
            CurveKind::Classic => {
                let frames = match level {
                    0..=8 => 48 - 5 * level,
                    9 => 6,
                    10..=12 => 5,
                    13..=15 => 4,
                    16..=18 => 3,
                    19..=28 => 2,
                    _ => 1,
                };
                f64::from(frames) * CLASSIC_FRAME
            }
            CurveKind::Power => (self.base.get()
                / f64::from(level.max(1)).powf(self.exponent.get()))
            .max(self.floor.get()),
            CurveKind::Points => between(&self.points, level).unwrap_or(self.base.get()),
        }
    }
}

/// Unlike `powi`, this rounds alike on every platform.
fn power(base: f64, exponent: u8) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
