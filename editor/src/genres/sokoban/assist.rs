use gridwright_rules::Grid;
use gridwright_rules::sokoban::{Sokoban, Tile};
use gridwright_solver::design::AnyRecipe;

use crate::commands::{Task, TaskKind};
use crate::genre_traits::Assisted;

const FILL: Task = Task {
    name: "Fill the walls",
    description: "New boxes, targets and a player inside these walls",
    key: None,
    kind: TaskKind::Replace,
};

impl Assisted for Sokoban {
    const TASKS: &'static [Task] =
        &[Task::REPAIR, Task::SIMPLIFY, Task::HARDER, Task::EASIER, FILL, Task::GENERATE];

    const AMOUNT: Option<(&'static str, [usize; 2])> = Some(("Boxes", [1, 20]));

    fn adjust_recipe(task: Task, board: &Grid<Tile>, recipe: &mut AnyRecipe) {
        let boxes = board.find(|tile| tile.has_box()).len();
        if boxes > 1 {
            recipe.amount = boxes;
        }
        recipe.keeps_walls = task == FILL;
    }
}
