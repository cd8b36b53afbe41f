//! How many pushes, or pulls, a box needs when no other box is in its way.

use super::maze::{Maze, Way};
use super::roam::Roamer;
use crate::Limit;
use crate::bits::{Bits, PerSquare, Square};
use crate::budget::Meter;

/// Stands for "never".
pub(crate) const FAR: u16 = u16::MAX;

/// With more boxes, a matching would cost more time than it could save.
const MOST_MATCHED: usize = 128;

pub(crate) struct Distances<const N: usize> {
    pub(crate) goals: Bits<N>,
    /// The squares from which a box can reach a goal. The others are dead.
    pub(crate) live: Bits<N>,
    pub(crate) nearest: PerSquare<u16>,
    /// The number of goals that `table` covers: all or none.
    pub(crate) targets: usize,
    table: Vec<u16>,
}

impl<const N: usize> Distances<N> {
    /// For boxes that move `way` to `goals`.
    pub(crate) fn new(
        maze: &Maze<N>,
        roamer: &mut Roamer,
        way: Way,
        goals: Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        roamer.place(&Bits::<N>::EMPTY, 1);
        let mut measure = |goals: Bits<N>, note: &mut dyn FnMut(Square, u16)| {
            let live = roamer.spread(way.reversed(), goals, &maze.floor);
            roamer
                .stops()
                .iter()
                .rev()
                .for_each(|stop| note(stop.square, stop.pushes.min(FAR - 1)));
            goals.into_iter().for_each(|goal| note(goal, 0));
            live
        };
        let mut nearest = maze.per_square(FAR);
        let live = measure(goals, &mut |square, pushes| nearest[square] = pushes);
        let targets = Some(goals.len()).filter(|&count| count <= MOST_MATCHED).unwrap_or(0);
        meter.hold(targets * maze.layout.squares * size_of::<u16>())?;
        let mut table = vec![FAR; targets * maze.layout.squares];
        for (column, goal) in goals.into_iter().take(targets).enumerate() {
            meter.work(maze.layout.squares * 2)?;
            measure(Bits::single(goal), &mut |square, pushes| {
                table[square.index() * targets + column] = pushes
            });
        }
        Ok(Self { goals, live, nearest, targets, table })
    }

    /// The distance from `square` to each goal, lowest goal first.
    #[inline]
    pub(crate) fn to_each_target(&self, square: Square) -> &[u16] {
        &self.table[square.index() * self.targets..][..self.targets]
    }
}
