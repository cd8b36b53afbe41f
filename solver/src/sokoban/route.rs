//! The moves behind a click or a drag.

use gridwright_rules::Cell;
use gridwright_rules::sokoban::{Move, Puzzle, State};

use super::board::{Layout, Maze, Roamer, Way};
use super::walk;
use crate::budget::Budget;
use crate::{Control, Limits};

/// The moves that take the box on `from` to `to` with the fewest pushes, or if there is no box on
/// `from`, the shortest walk to `to`. `None` if there is no way without moving another box.
pub fn route(state: &State, from: Cell, to: Cell) -> Option<Vec<Move>> {
    let puzzle = state.to_puzzle();
    let layout = Layout::of(&puzzle);
    let is_inside = |cell| puzzle.area().get(cell) == Some(&true);
    (is_inside(from) && is_inside(to)).then(|| sized!(layout, find)(&puzzle, layout, from, to))?
}

fn find<const N: usize>(
    puzzle: &Puzzle,
    layout: Layout,
    from: Cell,
    to: Cell,
) -> Option<Vec<Move>> {
    let (maze, from, to) = (Maze::<N>::new(puzzle, layout), layout.square(from), layout.square(to));
    if !maze.start.boxes.contains(from) {
        let mut moves = Vec::new();
        return walk::Walker::new(&maze).walk(&maze, &maze.start, to, &mut moves).then_some(moves);
    }
    let (mut roamer, reach) = (Roamer::new(&maze), maze.reach(&maze.start));
    roamer.place(&maze.start.boxes, 1);
    let is_reached = reach.neighbours(maze.stride).contains(from)
        && roamer.roam_until(Way::Push, from, &reach, &maze.floor, |at| at == to);
    let pushes = roamer.pushes_to(roamer.stops().last().filter(|_| is_reached)?);
    walk::moves_for(&maze, &pushes, &mut Budget::new(&Limits::default(), &Control::new()).meter())
        .ok()
}
