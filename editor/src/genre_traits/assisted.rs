use gridwright_check::{Report, Verdict};
use gridwright_rules::{Cell, Listed};
use gridwright_solver::design::{AnyRecipe, AnySuggestion, Purpose};
use gridwright_solver::{Bot, Control};

use crate::commands::{Task, TaskKind};

/// Which assistants the editor offers for a genre's levels.
pub(crate) trait Assisted: Listed {
    /// The entries of the Assist menu that apply to the genre.
    const TASKS: &'static [Task] = &[];

    /// What a recipe's amount counts, with the least and the most that can be asked for.
    const AMOUNT: Option<(&'static str, [usize; 2])> = None;

    /// Whether one of those tasks could help this level. There is no report until it is checked.
    fn is_useful(task: Task, _draft: &Self::Draft, report: Option<&Report>) -> bool {
        is_usually_useful(task, report)
    }

    /// Fits a recipe to the level `draft`. The recipe already has the level's size and pins.
    fn adjust_recipe(_task: Task, _draft: &Self::Draft, _recipe: &mut AnyRecipe) {}

    /// The win rate in percent that the level is meant to have.
    fn target_win_rate(_draft: &Self::Draft) -> Option<u8> {
        None
    }

    /// Gives `add` each way in which a bot can be made to win this percentage of its games.
    fn tune(
        _draft: &Self::Draft,
        _pinned: &[Cell],
        _aim: (Bot, u8),
        _control: &Control,
        _add: &dyn Fn(&AnySuggestion),
    ) {
    }
}

/// A repair needs a level that can't be won, and every other edit needs a level with a solution.
pub(crate) fn is_usually_useful(task: Task, report: Option<&Report>) -> bool {
    match task.kind {
        TaskKind::Edit(Purpose::Repair) => {
            report.is_some_and(|report| report.verdict == Verdict::Unsolvable)
        }
        TaskKind::Edit(_) => report.is_some_and(|report| report.solution.is_some()),
        TaskKind::Tune | TaskKind::Replace | TaskKind::Add => true,
    }
}
