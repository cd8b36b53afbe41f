//! How good a placement looks to a player who doesn't search, and who may want to spin.

use gridwright_rules::blocks::{Position, Puzzle, Spin, State};

use super::features::{Weights, evaluate};
use super::well::Well;

// These are in holes: what one hole takes off a stack's value.
/// What a spin that a goal needs is worth.
const SPIN: f32 = 8.0;
/// What a slot is worth that waits for its T, and each of its rows that is ready to clear.
const SLOT: [f32; 2] = [1.0, 1.0];

pub(super) struct Taste<'a> {
    puzzle: &'a Puzzle,
    weights: &'static Weights,
    /// Whether a goal still needs a spin of one, two and three lines.
    wanted: [bool; 3],
}

impl<'a> Taste<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        state: &State,
        weights: &'static Weights,
        spins: bool,
    ) -> Self {
        let (goals, made) = (puzzle.draft().goals, state.counts().t_spins);
        let missing = |made| goals.missing_spins(made).map(u64::from).iter().sum::<u64>();
        let helps = |size: usize| {
            let mut more = made;
            more[size] += 1;
            missing(more) < missing(made)
        };
        Self { puzzle, weights, wanted: [0, 1, 2].map(|size| spins && helps(size)) }
    }

    /// The value of locking a piece at `at`. A higher value is better.
    pub(super) fn of(&self, well: &Well, at: Position, spin: Option<Spin>) -> f32 {
        let mut after = *well;
        let cleared = after.lock(at);
        let (lines, height) = (cleared.count_ones() as usize, u32::from(self.puzzle.height()));
        let plain = evaluate(&after, at, cleared, self.weights)
            - 1e4 * after.top().saturating_sub(height) as f32;
        if self.wanted == [false; 3] {
            return plain;
        }
        let hole = -(2.0 * self.weights[3] + self.weights[4] + self.weights[7]);
        let is_wanted = spin == Some(Spin::Full) && lines > 0 && self.wanted[lines - 1];
        // A slot is judged as if its T were in it, so that its roof is no hole.
        let with_slot = |(slot, _): (Position, _)| {
            let mut filled = after;
            let ready = filled.lock(slot).count_ones() as usize;
            let is_of_use = self.wanted[ready.max(1) - 1..].contains(&true);
            is_of_use.then(|| {
                evaluate(&filled, at, cleared, self.weights)
                    + hole * (SLOT[0] + SLOT[1] * ready as f32)
            })
        };
        let is_safe = after.has_overhang() && 3 * after.top() <= 2 * height;
        let slots = is_safe.then(|| after.spins(self.puzzle)).into_iter().flatten();
        let best = slots
            .filter(|&(_, spin)| spin == Some(Spin::Full))
            .filter_map(with_slot)
            .fold(plain, f32::max);
        best + if is_wanted { hole * SPIN } else { 0.0 }
    }
}
