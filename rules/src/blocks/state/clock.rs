//! What happens while time passes.

use std::time::Duration;

use super::{Falling, Loss, State};
use crate::blocks::stack::Arrival;
use crate::blocks::{Advance, Event, LAST_LEVEL, Puzzle};

impl State {
    /// Lets time pass from one timed event to the next, so that two waits have the effect of one long wait.
    pub(super) fn wait(&mut self, puzzle: &Puzzle, mut left: Duration, events: &mut Vec<Event>) {
        let is_timed = matches!(puzzle.draft().curve.advance, Advance::Seconds(_));
        while let Ok(mut falling) = self.falling
            && !left.is_zero()
        {
            let to_end =
                puzzle.draft().goals.seconds.map(|limit| limit.as_seconds() - self.counts.time);
            if to_end == Some(Duration::ZERO) {
                return self.falling = Err(Some(Loss::OutOfTime));
            }
            let (pace, below) = (self.pace(puzzle), falling.at.moved([0, -1]));
            let is_resting = !self.stack.fits(below);
            let (timer, delay) = if is_resting {
                (&mut falling.rested, pace.lock)
            } else {
                (&mut falling.since_fall, pace.fall)
            };
            let to_level = (is_timed && self.rank.level < LAST_LEVEL)
                .then(|| Duration::from_micros(pace.length - self.rank.progress));
            let to_garbage =
                pace.garbage.map(|interval| interval.saturating_sub(self.since_garbage));
            let step = to_level
                .into_iter()
                .chain(to_garbage)
                .chain(to_end)
                .fold(left.min(delay.saturating_sub(*timer)), Duration::min);
            (left, *timer, self.counts.time) =
                (left - step, *timer + step, self.counts.time + step);
            let is_due = *timer >= delay;
            self.falling = Ok(falling);

            if to_garbage == Some(step) {
                (self.since_garbage, self.garbage_due) = (Duration::ZERO, self.garbage_due + 1);
            } else if to_garbage.is_some() {
                self.since_garbage += step;
            }
            if is_timed
                && self.promote(puzzle, step.as_micros() as u64, events)
                && self.meets_goals(puzzle)
            {
                self.falling = Err(None);
            } else if is_due && is_resting {
                self.lock(puzzle, falling.at, falling.arrival, events);
            } else if is_due {
                let (since_fall, arrival) = (Duration::ZERO, Arrival::Straight);
                self.shift(Falling { since_fall, arrival, ..falling }, below, events);
            }
        }
    }
}
