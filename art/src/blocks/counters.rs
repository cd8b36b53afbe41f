//! The figures that are shown beside a game.

use std::num::NonZeroU32;
use std::time::Duration;

use gridwright_rules::blocks::{Advance, Blocks};
use gridwright_rules::{Game, capitalised, counted};

fn out_of(count: impl Into<u64>, goal: Option<NonZeroU32>) -> String {
    let count = count.into();
    goal.map_or(count.to_string(), |goal| format!("{count} of {goal}"))
}

fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

pub(super) fn counters(game: &Game<Blocks>) -> Vec<(String, String)> {
    let (puzzle, state) = (game.puzzle(), game.state());
    let (draft, counts, rank) = (puzzle.draft(), state.counts(), state.rank());
    let (goals, is_long) = (draft.goals, !draft.is_puzzle() || draft.goals.level.is_some());
    let left = puzzle.pace(rank.level).length.saturating_sub(rank.progress);
    let next = match draft.curve.advance {
        Advance::Seconds(_) => format!("{} s", left.div_ceil(1_000_000)),
        Advance::Lines(_) => counted(left as usize, "line"),
    };
    let spins = |count: u32, goal: Option<NonZeroU32>| goal.map(|_| out_of(count, goal));
    let of_size = |size: usize| spins(counts.t_spins[size], goals.t_spins_by_size[size]);
    let emptied = goals.perfect_clear.map(|_| "Empty the well");
    let time_left = |limit: Duration| clock(limit - counts.time + Duration::from_micros(999_999));
    let counters = [
        ("Goal", emptied.or(goals.garbage.then_some("Clear the garbage")).map(String::from)),
        ("Level", is_long.then(|| out_of(rank.level, goals.level))),
        ("Next level in", is_long.then_some(next)),
        ("Speed", draft.curve.adapt.map(|_| format!("{}%", state.speed()))),
        ("T-spins", spins(counts.t_spins.iter().sum(), goals.t_spins)),
        ("T-spin singles", of_size(0)),
        ("T-spin doubles", of_size(1)),
        ("T-spin triples", of_size(2)),
        ("Score", (is_long || goals.score.is_some()).then(|| out_of(counts.score, goals.score))),
        ("Lines", Some(out_of(counts.lines, goals.lines))),
        ("Pieces", Some(out_of(counts.pieces, goals.survive))),
        (
            "Incoming",
            (!draft.curve.bursts.is_empty())
                .then(|| counted(state.incoming(puzzle)[0] as usize, "row")),
        ),
        ("Time", goals.seconds.is_none().then(|| clock(counts.time))),
        ("Time left", goals.seconds.map(|limit| time_left(limit.as_seconds()))),
        ("Ended", state.loss().map(|loss| capitalised(&loss.to_string()))),
    ];
    counters.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}
