//! The figures that are shown beside a game.

use gridwright_rules::Outcome;
use gridwright_rules::match3::Match3;
use gridwright_rules::match3::{Amount, Goal};
use gridwright_rules::{Game, capitalised};

pub(super) fn counters(game: &Game<Match3>) -> Vec<(String, String)> {
    let (draft, state) = (game.puzzle().draft(), game.state());
    let (moves, score) = (state.counts().moves, state.counts().score);
    let mut counters = vec![
        draft.move_limit.map_or(("Moves".into(), moves.to_string()), |limit| {
            ("Moves left".into(), limit.get().saturating_sub(moves).to_string())
        }),
        ("Score".into(), score.to_string()),
    ];
    counters.extend(draft.stars.map(|stars| {
        (
            "Stars".into(),
            format!("{} of 3", stars.iter().filter(|&&needed| score >= needed.into()).count()),
        )
    }));
    let left = |goal| {
        let unit = if matches!(goal, Goal::Element(_, Amount::All)) { " layers" } else { "" };
        (
            format!("{}{unit} to go", capitalised(draft.goal_name(goal))),
            state.left(goal).to_string(),
        )
    };
    counters.extend(draft.goals.list().map(left));
    let overdue = state.overdue(game.puzzle()).filter(|_| game.outcome() == Outcome::Lost);
    let cause = overdue.map(|element| format!("the countdown of {} ran out", element.name));
    counters.extend(
        state.cap().map(|cap| cap.to_string()).or(cause).map(|cause| ("Ended".into(), cause)),
    );
    counters
}
