//! What follows when a piece locks: clears, points and garbage.

use super::{Loss, State};
use crate::blocks::stack::Arrival;
use crate::blocks::{Advance, Event, Position, Puzzle, Spin};

/// Garbage that lifts a cell this far above the visible rows ends the game.
const HIDDEN_ROWS: usize = 8;

impl State {
    pub(super) fn lock(
        &mut self,
        puzzle: &Puzzle,
        at: Position,
        arrival: Arrival,
        events: &mut Vec<Event>,
    ) {
        let (curve, spin) = (&puzzle.draft().curve, self.stack.spin(at, arrival));
        self.stack.put(at);
        self.award = None;
        events.push(Event::Locked(at));
        if at.cells().into_iter().all(|[_, y]| y >= puzzle.height() as i8) {
            return self.falling = Err(Some(Loss::ToppedOut));
        }
        let cleared = self.stack.clear();
        let lines = cleared.count_ones();
        events.extend((cleared != 0).then_some(Event::Cleared(cleared)));
        self.counts.pieces += 1;
        self.counts.lines += lines;
        self.award = self.streak.award(spin, lines, self.rank.level);
        self.counts.score += self.award.map_or(0, |award| award.points);
        if spin == Some(Spin::Full) && lines > 0 {
            self.counts.t_spins[lines as usize - 1] += 1;
        }
        if matches!(curve.advance, Advance::Lines(_)) {
            self.promote(puzzle, lines.into(), events);
        }
        events.extend(self.award.map(Event::Scored));
        if !self.meets_goals(puzzle)
            && let Err(loss) = self.take_garbage(puzzle, lines, events)
        {
            return self.falling = Err(Some(loss));
        }
        if let Some(adapt) = curve.adapt {
            self.speed =
                adapt.after(self.speed, self.stack.rows().len() as u64, puzzle.height().into());
        }
        self.go_on(puzzle);
    }

    /// Raises what is due, after a piece that has cleared so many `lines`.
    fn take_garbage(
        &mut self,
        puzzle: &Puzzle,
        lines: u32,
        events: &mut Vec<Event>,
    ) -> Result<(), Loss> {
        for _ in 0..std::mem::take(&mut self.garbage_due) {
            self.raise(puzzle, 1, events)?;
        }
        let script = &puzzle.draft().curve.bursts;
        (0..lines).for_each(|_| self.opponent.cancel(script, self.counts.time));
        while lines == 0
            && let Some(rows) = self.opponent.take(script, self.before_warning(puzzle))
        {
            self.raise(puzzle, rows, events)?;
        }
        Ok(())
    }

    /// Raises rows that have their holes in one column.
    fn raise(&mut self, puzzle: &Puzzle, rows: u8, events: &mut Vec<Event>) -> Result<(), Loss> {
        let hole = self.holes.below(puzzle.width().into());
        for _ in 0..rows {
            self.stack.raise(hole);
            self.counts.risen += 1;
            events.push(Event::Rose { hole: hole as u8 });
            if self.stack.rows().len() > usize::from(puzzle.height()) + HIDDEN_ROWS {
                return Err(Loss::ToppedOut);
            }
        }
        Ok(())
    }
}
