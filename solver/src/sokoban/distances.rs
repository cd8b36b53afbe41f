//! How many pushes a box needs when no other box is in its way.

use gridwright_rules::Direction;

use super::bits::{Bits, PerSquare, Square};
use super::maze::Maze;
use crate::Limit;
use crate::budget::Meter;

/// Stands for "never".
pub(super) const FAR: u16 = u16::MAX;

/// With more boxes, a matching would cost more time than it could save.
const MOST_MATCHED: usize = 128;

pub(super) struct Distances<const N: usize> {
    /// The squares from which a box can reach a target. The others are dead.
    pub(super) live: Bits<N>,
    pub(super) nearest: PerSquare<u16>,
    /// The number of targets that `table` covers: all or none.
    pub(super) targets: usize,
    table: Vec<u16>,
}

impl<const N: usize> Distances<N> {
    pub(super) fn new(maze: &Maze<N>, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let nearest = pushes_to(maze, maze.targets);
        let live = maze.floor.into_iter().filter(|&square| nearest[square] != FAR).collect();
        let targets = Some(maze.targets.len()).filter(|&count| count <= MOST_MATCHED).unwrap_or(0);
        meter.hold(targets * maze.layout.squares * size_of::<u16>())?;
        let mut table = vec![FAR; targets * maze.layout.squares];
        for (column, target) in maze.targets.into_iter().take(targets).enumerate() {
            meter.work(maze.layout.squares)?;
            let pushes = pushes_to(maze, Bits::single(target));
            for square in live {
                table[Square::index(square) * targets + column] = pushes[square];
            }
        }
        Ok(Self { live, nearest, targets, table })
    }

    /// The pushes from `square` to each target, lowest target first.
    #[inline]
    pub(super) fn to_each_target(&self, square: Square) -> &[u16] {
        &self.table[square.index() * self.targets..][..self.targets]
    }
}

/// Pulls a box away from `goals`, breadth first.
fn pushes_to<const N: usize>(maze: &Maze<N>, goals: Bits<N>) -> PerSquare<u16> {
    let mut pushes = maze.per_square(FAR);
    let mut queue: Vec<Square> = goals.into_iter().collect();
    queue.iter().for_each(|&goal| pushes[goal] = 0);
    let mut next = 0;
    while let Some(&square) = queue.get(next) {
        next += 1;
        for direction in Direction::ALL {
            let from = maze.step(square, direction);
            if maze.floor.contains(from)
                && pushes[from] == FAR
                && maze.floor.contains(maze.step(from, direction))
            {
                pushes[from] = (pushes[square] + 1).min(FAR - 1);
                queue.push(from);
            }
        }
    }
    pushes
}
