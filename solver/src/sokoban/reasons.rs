//! Why a level is unsolvable, as a message and the cells to point at. All but [`exhausted`] are
//! proofs that need no search.

use gridwright_rules::sokoban::{Puzzle, Tile};
use gridwright_rules::{Cell, Code, Problem, counted, listed_cells};

use super::board::{Distances, Maze, Mode, Shortage};
use super::deadlock::frozen_boxes;

/// Finds boxes that must be moved, or targets that must be filled, outside the player's area.
pub(super) fn walled_off(puzzle: &Puzzle) -> Option<Problem> {
    [(Tile::Box, "box", "boxes"), (Tile::Target, "target", "targets")].into_iter().find_map(
        |(kind, one, many)| {
            let mut cells = puzzle.start().board().find(|&tile| tile == kind);
            cells.retain(|&cell| !puzzle.area()[cell]);
            let message = match cells.len() {
                0 => return None,
                1 => format!("the {one} at {} is walled off from the player", listed_cells(&cells)),
                _ => {
                    format!("the {many} at {} are walled off from the player", listed_cells(&cells))
                }
            };
            Some(Problem::new(Code::WalledOff, message).at(cells))
        },
    )
}

/// Finds a box on a dead square, a freeze deadlock or a bipartite deadlock in the starting position.
pub(super) fn deadlock_at_start<const N: usize>(
    maze: &Maze<N>,
    distances: &Distances<N>,
) -> Option<Problem> {
    let boxes = maze.start.boxes;
    let dead = maze.cells(boxes - distances.live);
    if !dead.is_empty() {
        let message = format!("{} can reach no target", the_boxes_at(&dead));
        return Some(Problem::new(Code::DeadBox, message).at(dead));
    }

    let frozen = frozen_boxes(maze, Mode::Push, &distances.live, boxes);
    if !(frozen - maze.targets).is_empty() {
        let cells = maze.cells((frozen - maze.targets).flooded(&frozen, maze.stride));
        let message = format!("{} block each other for good", the_boxes_at(&cells));
        return Some(Problem::new(Code::FrozenBoxes, message).at(cells));
    }

    if let Some(shortage) = Shortage::among(distances, boxes) {
        let (boxes, all_targets) = (maze.cells(shortage.boxes), maze.cells(maze.targets));
        let targets: Vec<Cell> = shortage.goals.iter().map(|&index| all_targets[index]).collect();
        let (count, places) = (counted(targets.len(), "target"), listed_cells(&targets));
        let message = format!("{} compete for {count}, at {places}", the_boxes_at(&boxes));
        let empty_targets = targets.iter().filter(|target| !boxes.contains(target));
        let cells = boxes.iter().chain(empty_targets).copied();
        return Some(Problem::new(Code::TooFewTargets, message).at(cells));
    }
    None
}

pub(super) fn exhausted() -> Problem {
    Problem::new(Code::Exhausted, "every position was tried, and none wins")
}

fn the_boxes_at(cells: &[Cell]) -> String {
    format!("the {} at {}", if cells.len() == 1 { "box" } else { "boxes" }, listed_cells(cells))
}
