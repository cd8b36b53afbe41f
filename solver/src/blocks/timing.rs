//! Whether time matters in a level. The searches let no time pass.

use gridwright_rules::blocks::{Advance, Puzzle};

/// Whether a goal is to reach a later level, and levels advance only with time.
pub(super) fn needs_time(puzzle: &Puzzle) -> bool {
    let (goals, curve) = (puzzle.draft().goals, &puzzle.draft().curve);
    matches!(curve.advance, Advance::Seconds(_))
        && goals.level.is_some_and(|level| level.get() > curve.first_level().into())
}

/// Whether waiting can't help a player.
pub(super) fn is_timeless(puzzle: &Puzzle) -> bool {
    let draft = puzzle.draft();
    // A later level multiplies the points.
    let pays = draft.goals.score.is_some() && matches!(draft.curve.advance, Advance::Seconds(_));
    !puzzle.has_rising_garbage() && !needs_time(puzzle) && !pays
}
