//! The figures that are shown beside a game.

use gridwright_rules::blocks::Advance;
use gridwright_rules::blocks::Blocks;
use gridwright_rules::{Game, capitalised};

pub(super) fn counters(game: &Game<Blocks>) -> Vec<(String, String)> {
    let (puzzle, state) = (game.puzzle(), game.state());
    let (goals, counts, rank) = (puzzle.draft().goals, state.counts(), state.rank());
    let out_of = |count: u32, goal: Option<std::num::NonZeroU32>| {
        goal.map_or(count.to_string(), |goal| format!("{count} of {goal}"))
    };
    let left = puzzle.pace(rank.level).length.saturating_sub(rank.progress);
    let next = if let Advance::Seconds(_) = puzzle.draft().curve.advance {
        format!("{} s", left.div_ceil(1_000_000))
    } else {
        gridwright_rules::counted(left as usize, "line")
    };
    let seconds = counts.time.as_secs();
    let counters = [
        ("Level", out_of(rank.level.into(), goals.level)),
        ("Next level in", next),
        ("Lines", out_of(counts.lines, goals.lines)),
        ("Pieces", out_of(counts.pieces, goals.survive)),
        ("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
    ];
    let ending = state.loss().map(|loss| ("Ended", capitalised(&loss.to_string())));
    counters.into_iter().chain(ending).map(|(name, value)| (name.into(), value)).collect()
}
