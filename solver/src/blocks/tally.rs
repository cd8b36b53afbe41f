//! What a search keeps count of for the goals of spins and of points.

use gridwright_rules::blocks::{Goals, Spin, State, Streak};

/// Whatever no goal asks for stays at zero, so that positions which differ only in that are the same.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Tally {
    pub(super) spins: [u32; 3],
    /// The points that are still to be scored.
    pub(super) points_due: u32,
    streak: Streak,
}

impl Tally {
    pub(super) fn matters(goals: &Goals) -> bool {
        goals.has_spins() || goals.score.is_some()
    }

    pub(super) fn of(goals: &Goals, state: &State) -> Self {
        let counts = state.counts();
        let due = goals.score.map_or(0, |goal| u64::from(goal.get()).saturating_sub(counts.score));
        Self {
            spins: if goals.has_spins() { counts.t_spins } else { [0; 3] },
            points_due: due as u32,
            streak: if due > 0 { state.streak() } else { Streak::default() },
        }
    }

    pub(super) fn add(&mut self, goals: &Goals, spin: Option<Spin>, lines: u32, level: u8) {
        if spin == Some(Spin::Full) && lines > 0 && goals.has_spins() {
            self.spins[lines as usize - 1] += 1;
        }
        if self.points_due > 0 {
            let points = self.streak.award(spin, lines, level).map_or(0, |award| award.points);
            self.points_due = u64::from(self.points_due).saturating_sub(points) as u32;
            if self.points_due == 0 {
                self.streak = Streak::default();
            }
        }
    }

    /// No more can be scored at level 1 with these pieces, of which `t_pieces` are Ts, and these lines.
    pub(super) fn most_points(&self, pieces: u64, t_pieces: u64, lines: u64) -> u64 {
        // Back to back, a spin earns 600, and 600 for each line. No other line earns over 300.
        let (spun, clears) = (lines.min(3 * t_pieces), lines.min(pieces));
        let combos = clears * u64::from(self.streak.clears) + clears * clears.saturating_sub(1) / 2;
        600 * (t_pieces + spun) + 300 * (lines - spun) + 50 * combos
    }
}
