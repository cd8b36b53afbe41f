//! Boxes that can never move again.

use gridwright_rules::Direction::{Down, Left, Right, Up};

use super::bits::Bits;
use super::maze::Maze;

/// The largest set of boxes in which none can be the first to move: along both axes, each has a
/// wall or another of the set beside it, or dead squares on both sides.
#[inline]
pub(super) fn frozen<const N: usize>(maze: &Maze<N>, live: Bits<N>, boxes: Bits<N>) -> Bits<N> {
    let mut frozen = boxes;
    loop {
        let open = maze.floor - frozen;
        let free_along = |one, other| {
            let room = open.shifted(one, maze.stride) & open.shifted(other, maze.stride);
            room & (live.shifted(one, maze.stride) | live.shifted(other, maze.stride))
        };
        let movable = frozen & (free_along(Left, Right) | free_along(Up, Down));
        if movable.is_empty() {
            return frozen;
        }
        frozen -= movable;
    }
}
