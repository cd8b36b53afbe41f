//! Boxes that can never move again.

use gridwright_rules::Direction;

use crate::sokoban::board::{Bits, Maze, Way};

/// The squares from which a box could move `way` in `direction` onto a live square, if the player
/// were anywhere in `stands` and all of `open` were free.
#[inline(always)]
fn movable_towards<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    direction: Direction,
    [live, open, stands]: [&Bits<N>; 3],
) -> Bits<N> {
    let back = |squares: Bits<N>| squares.shifted(direction.opposite(), maze.stride);
    match way {
        Way::Push => back(*open & *live) & stands.shifted(direction, maze.stride),
        Way::Pull => back(*stands & *live & back(*open)),
    }
}

/// The squares from which a box could move `way` in some direction.
#[inline]
pub(crate) fn movable<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    live: &Bits<N>,
    open: &Bits<N>,
    stands: &Bits<N>,
) -> Bits<N> {
    let sets = [live, open, stands];
    movable_towards(maze, way, Direction::Left, sets)
        | movable_towards(maze, way, Direction::Up, sets)
        | movable_towards(maze, way, Direction::Right, sets)
        | movable_towards(maze, way, Direction::Down, sets)
}

/// The largest set of boxes in which none can be the first to move.
#[inline]
pub(crate) fn frozen<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    live: &Bits<N>,
    boxes: Bits<N>,
) -> Bits<N> {
    let mut frozen = boxes;
    loop {
        let open = maze.floor - frozen;
        let loose = frozen & movable(maze, way, live, &open, &open);
        if loose.is_empty() {
            return frozen;
        }
        frozen -= loose;
    }
}
