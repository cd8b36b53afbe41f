//! Scripted levels in the editor, and the commands that give a Sokoban level mechanics.

mod analysis;
mod arrows;
mod highlight;
mod impact;
pub(crate) mod mechanics;
mod pane;
mod play;

pub(crate) use pane::RulesPane;

use egui::Ui;
use gridwright_check::Report;
use gridwright_rules::Code;
use gridwright_rules::script::{Draft, Script};
use gridwright_solver::design::AnyRecipe;

use crate::commands::Task;
use crate::genre_traits::{Assisted, BoardChange, Editable, is_usually_useful};
use crate::widgets::form;

impl Editable for Script {
    const TEMPLATES: &'static str = include_str!("templates.toml");

    fn rotate_tiles(draft: &mut Draft) {
        arrows::redirect(draft, ["Up", "Right", "Down", "Left"]);
    }

    fn flip_tiles(draft: &mut Draft, is_left_right: bool) {
        arrows::redirect(
            draft,
            if is_left_right {
                ["Right", "Up", "Left", "Down"]
            } else {
                ["Left", "Down", "Right", "Up"]
            },
        );
    }

    fn remapped_moves(change: &BoardChange<'_, Draft>, moves: &str, _: u64) -> Option<String> {
        Some(change.transform.letters(moves))
    }

    fn goals(ui: &mut Ui, draft: &mut Draft) {
        let mut text = Some(draft.needs.join(", "));
        form::grid(ui, "needs", |ui| {
            let field = form::text(ui, "Needs", &mut text)
                .on_hover_text("Mechanics, or lines of rules, that every win must use");
            if field.changed() {
                let topics = text.iter().flat_map(|own| own.split(',')).map(str::trim);
                draft.needs = topics.filter(|own| !own.is_empty()).map(str::to_owned).collect();
            }
        });
    }
}

impl Assisted for Script {
    const TASKS: &'static [Task] =
        &[Task::REPAIR, Task::SIMPLIFY, Task::HARDER, Task::EASIER, Task::GENERATE];

    fn is_useful(task: Task, _: &Draft, report: Option<&Report>) -> bool {
        let has_bypass = report
            .is_some_and(|report| report.problems.iter().any(|own| own.code == Code::NotNeeded));
        if has_bypass {
            task == Task::REPAIR || task.generates()
        } else {
            is_usually_useful(task, report)
        }
    }

    /// New levels play by this level's rules, whatever the pack's are.
    fn adjust_recipe(_: Task, draft: &Draft, recipe: &mut AnyRecipe) {
        recipe.template = Some(Box::new(draft.clone()));
    }
}
