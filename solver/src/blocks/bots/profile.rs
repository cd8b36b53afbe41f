//! How each bot plays.

use std::time::Duration;

use crate::Bot;
use crate::blocks::features::{BCTS, DELLACHERIE, Weights};

/// The share of a piece's time that a bot needs when it slips at its [usual rate](Profile::mistakes).
const USUAL_PRESSURE: f64 = 0.25;
/// The share of that rate at which it slips with all the time in the world.
const CALM: f64 = 0.3;

/// A model of a player. The times are set so that a bot places about as many pieces a second as
/// ranked players do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The milliseconds from a piece's appearing to the first key.
    pub reaction: u32,
    /// The milliseconds from each key to the next.
    pub key_interval: u32,
    /// The share of pieces that are dropped one column off, if the bot needs a quarter of the time until a piece
    /// would lock. It slips less with more time, and more with less.
    pub mistakes: f64,
    /// Whether it uses hold.
    pub holds: bool,
    /// Whether it slides and turns pieces under overhangs.
    pub spins: bool,
    /// How the bot evaluates a placement: `chance`, `Dellacherie` or `BCTS`.
    pub features: &'static str,
    pub(super) weights: Option<&'static Weights>,
}

impl Profile {
    /// How a bot plays.
    pub const fn of(bot: Bot) -> Self {
        let (reaction, key_interval, mistakes, is_good, features, weights) = match bot {
            Bot::Random => (700, 250, 0.0, false, "chance", None),
            Bot::Casual => (700, 250, 0.08, false, "Dellacherie", Some(&DELLACHERIE)),
            Bot::Skilled => (300, 120, 0.03, true, "Dellacherie", Some(&DELLACHERIE)),
            Bot::Expert => (150, 60, 0.01, true, "BCTS", Some(&BCTS)),
        };
        Self { reaction, key_interval, mistakes, holds: is_good, spins: is_good, features, weights }
    }

    /// The chance of a slip, for a piece that takes so many `keys` and would lock by itself after `time`.
    pub(super) fn slips(&self, keys: usize, time: Duration) -> f64 {
        let needed = f64::from(self.reaction) + f64::from(self.key_interval) * keys as f64;
        let pressure = (needed / (time.as_secs_f64() * 1e3)).min(1.0);
        self.mistakes * (CALM + (1.0 - CALM) * pressure / USUAL_PRESSURE)
    }
}

impl std::fmt::Display for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { reaction, key_interval, mistakes, features, .. } = self;
        write!(f, "it reacts in {reaction} ms, presses a key every {key_interval} ms, ")?;
        if *mistakes > 0.0 {
            let [least, most] =
                [Duration::MAX, Duration::ZERO].map(|time| 100.0 * self.slips(0, time));
            write!(f, "misplaces {least:.1}% to {most:.0}% of pieces as time gets short, ")?;
        }
        let spins = if self.spins { "tucks and spins, " } else { "" };
        write!(f, "{spins}and judges by {features}")
    }
}
