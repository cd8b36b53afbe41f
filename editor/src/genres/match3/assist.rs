use std::time::Duration;

use gridwright_check::Report;
use gridwright_rules::match3::{Draft, Match3};
use gridwright_rules::{Cell, Code};
use gridwright_solver::design::{AnyRecipe, AnySuggestion, Tuning, tune};
use gridwright_solver::{Bot, Control};

use super::analysis;
use crate::commands::{Task, TaskKind};
use crate::genre_traits::{Assisted, is_usually_useful};

const TUNE: Task = Task {
    name: "Tune",
    description: "The smallest changes that give the bot a win rate that you type",
    key: None,
    kind: TaskKind::Tune,
};
/// The most that one way of tuning may take.
const TUNING_TIME: Duration = Duration::from_secs(10);

impl Assisted for Match3 {
    const TASKS: &'static [Task] =
        &[Task::REPAIR, Task::SIMPLIFY, Task::HARDER, Task::EASIER, TUNE, Task::GENERATE];

    const AMOUNT: Option<(&'static str, [usize; 2])> = Some(("Colours", [3, 8]));

    fn is_useful(task: Task, draft: &Draft, report: Option<&Report>) -> bool {
        if task == TUNE {
            return !draft.goals.is_empty();
        }
        let mut problems = report.iter().flat_map(|report| &report.problems);
        is_usually_useful(task, report)
            || task == Task::REPAIR && problems.any(|problem| problem.code == Code::NeverFilled)
    }

    fn adjust_recipe(_: Task, draft: &Draft, recipe: &mut AnyRecipe) {
        recipe.amount = draft.color_count().get().into();
    }

    fn target_win_rate(draft: &Draft) -> Option<u8> {
        draft.target_win_rate
    }

    /// First the smallest change at the level's own move limit, then another limit, and then each kind of change alone.
    fn tune(
        draft: &Draft,
        pinned: &[Cell],
        (bot, percent): (Bot, u8),
        control: &Control,
        add: &dyn Fn(&AnySuggestion),
    ) {
        let rate = f64::from(percent) / 100.0;
        let only = |allow: fn(&mut Tuning) -> &mut bool| {
            let mut tuning = Tuning::new(rate);
            (tuning.keeps_moves, *allow(&mut tuning)) = (true, true);
            tuning
        };
        let ways = [
            Tuning::keeping_moves(rate),
            Tuning::new(rate),
            only(|own| &mut own.may_scale_goals),
            only(|own| &mut own.may_repaint),
            only(|own| &mut own.may_reweigh),
        ];
        for mut tuning in
            ways.into_iter().filter(|way| draft.move_limit.is_some() || !way.keeps_moves)
        {
            (tuning.bot, tuning.time, tuning.pinned) = (bot, Some(TUNING_TIME), pinned.to_vec());
            let tuned = tune(draft, &tuning, control)
                .filter(|tuned| tuned.is_in_reach || !tuning.keeps_moves);
            let Some(mut level) = tuned.map(|tuned| AnySuggestion::from(tuned.level)) else {
                continue;
            };
            // The card shows the figure that the panel will.
            let wins = level
                .draft
                .downcast::<Self>()
                .and_then(|tuned| analysis::wins(tuned, bot, control));
            let Some((figures, wins)) = level.figures.as_mut().zip(wins) else { continue };
            figures.wins = Some(wins);
            if level.changes.is_empty() {
                level
                    .changes
                    .push(format!("keep the move limit of {}, and all else", figures.length.0));
            }
            add(&level);
        }
    }
}
