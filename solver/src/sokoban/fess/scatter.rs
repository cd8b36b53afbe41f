//! Loosens a position up: opens the floor, frees the boxes and spreads them out. A search from the
//! other end finds such a position easier to aim at than a tightly packed one.

use super::frontier::ranked;
use super::guide::{Child, Choice, Features, Guide};
use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, FAR, Maze, PerSquare, Shape, Square, Way};
use crate::sokoban::deadlock::movable;
use crate::sokoban::portfolio::Commons;

const MOST_SPREAD: u32 = (1 << 20) - 1;

pub(super) struct Scatter<const N: usize> {
    way: Way,
    live: Bits<N>,
    /// Each square's distances from the squares that the boxes start on, added up.
    spread: PerSquare<u32>,
    rest_spread: u32,
}

impl<const N: usize> Scatter<N> {
    pub(super) fn new(
        commons: &Commons<N>,
        way: Way,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let origins = commons.distances(way.reversed());
        let mut spread = commons.maze.per_square(0);
        for square in origins.live {
            meter.work(1 + origins.targets / 8)?;
            let each = origins.to_each_target(square).iter().filter(|&&distance| distance != FAR);
            spread[square] = each
                .map(|&distance| u32::from(distance))
                .sum::<u32>()
                .max(origins.nearest[square].into());
        }
        Ok(Self { way, live: commons.distances(way).live, spread, rest_spread: 0 })
    }
}

impl<const N: usize> Guide<N> for Scatter<N> {
    fn lift(&mut self, _: Square, rest: &Bits<N>) {
        self.rest_spread = rest.into_iter().map(|square| self.spread[square]).sum();
    }

    fn assess(&self, maze: &Maze<N>, rest: &Bits<N>, to: Square, shape: Shape) -> Features {
        let boxes = *rest | Bits::single(to);
        let open = maze.floor - boxes;
        let stuck =
            boxes - movable(maze, self.way, &self.live, &open, &open) - maze.goals(self.way);
        let blockers = stuck.len() as u32;
        let spread = MOST_SPREAD.saturating_sub(self.rest_spread + self.spread[to]);
        let rank =
            ranked([(shape.regions, 8), (shape.closed_loops, 8), (blockers, 8), (spread, 20)]);
        Features { shape, blockers, rank, ..Features::default() }
    }

    fn cell(&self, features: &Features) -> u64 {
        features.rank >> 28
    }

    fn advise(&self, _: &Maze<N>, choice: &Choice<'_, N>, advised: &mut Vec<Child>) {
        advised.extend(choice.best(|child| child.features.rank < choice.here.rank));
    }
}
