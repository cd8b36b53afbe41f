use gridwright_rules::blocks::{Blocks, Draft};
use gridwright_solver::design::AnyRecipe;

use crate::commands::Task;
use crate::genre_traits::Assisted;

/// The height of a generated puzzle, unless pinned cells need the level's own.
const PUZZLE_ROWS: u16 = 4;

impl Assisted for Blocks {
    const TASKS: &'static [Task] =
        &[Task::REPAIR, Task::SIMPLIFY, Task::HARDER, Task::EASIER, Task::GENERATE];

    const AMOUNT: Option<(&'static str, [usize; 2])> = Some(("Pieces", [2, 12]));

    fn adjust_recipe(_: Task, draft: &Draft, recipe: &mut AnyRecipe) {
        if recipe.pinned.is_empty() {
            recipe.size[1] = PUZZLE_ROWS;
        }
        // A long game's score says nothing about the kind of puzzle that is wanted.
        if let Some(template) =
            recipe.template.as_mut().and_then(|own| own.downcast_mut::<Blocks>())
        {
            template.goals.score.take_if(|_| !draft.is_puzzle());
        }
    }
}
