//! A small search on a few of a position's boxes. Taking boxes away only makes a level easier, so
//! if these can't all reach goals by themselves, no position that has them can be won.
//! For the same reason the search may drop a box whenever it likes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwright_rules::Direction;
use rustc_hash::FxHashSet;

use super::corral::urgent_boxes;
use super::freeze::{frozen, movable};
use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Maze, Position, Roamer, Way};

/// A few boxes, and the player.
pub(super) struct Trial<'a, const N: usize> {
    pub(super) maze: &'a Maze<N>,
    pub(super) way: Way,
    pub(super) live: &'a Bits<N>,
    pub(super) start: Position<N>,
    /// Whether they fence in a goal that is empty in the whole position too.
    pub(super) must_open: bool,
    /// How many positions may be tried.
    pub(super) patience: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const N: usize> {
    position: Position<N>,
    is_opened: bool,
}

impl<const N: usize> Trial<'_, N> {
    /// Whether the boxes are proved to be stuck.
    pub(super) fn is_lost(
        &self,
        roamer: &mut Roamer,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let Self { maze, way, live, start, .. } = *self;
        let goals = maze.goals(way);
        let fenced_in = maze.floor - start.boxes - maze.reach(&start);
        let exits = goals - fenced_in;
        let mut states = vec![State { position: start, is_opened: !self.must_open }];
        let mut seen = FxHashSet::default();
        // The fewest boxes first, and then the most room, since most trials end in a way out.
        let mut pending = BinaryHeap::from([(Reverse(0), 0, 0)]);
        while let Some((_, _, index)) = pending.pop() {
            let State { mut position, is_opened } = states[index];

            // 1. A box that can get away to a goal is no part of the problem.
            let reach = loop {
                let reach = maze.reach(&position);
                let open = maze.floor - position.boxes;
                let loose = position.boxes & movable(maze, way, live, &open, &reach);
                roamer.place(&position.boxes, 1);
                let before = position.boxes;
                for from in loose {
                    if roamer.roam_until(way, from, &reach, live, |to| exits.contains(to)) {
                        position.boxes.remove(from);
                        roamer.discard();
                    }
                    meter.work(20 + 3 * roamer.stops().len())?;
                }
                meter.work(20 + 10 * N)?;
                if position.boxes == before {
                    break reach;
                }
            };
            let is_opened = is_opened || fenced_in.meets(&(reach | position.boxes));
            if is_opened && position.boxes.is_within(&goals) || states.len() > self.patience {
                return Ok(false);
            }

            // 2. The others are moved by one square, in every way.
            let is_reduced = position.boxes != states[index].position.boxes;
            position.player = reach.first().unwrap_or(position.player);
            if is_reduced && !seen.insert(State { position, is_opened }) {
                continue;
            }
            let is_ordered = way == Way::Push && is_opened;
            for from in if is_ordered {
                urgent_boxes(maze, live, &position.boxes, &reach, meter)?
            } else {
                position.boxes
            } {
                for side in Direction::ALL {
                    let beside = maze.step(from, side);
                    if !reach.contains(beside) {
                        continue;
                    }
                    let (to, player) = match way {
                        Way::Push => (maze.step(from, side.opposite()), from),
                        Way::Pull => (beside, maze.step(beside, side)),
                    };
                    let boxes = position.boxes.moved(from, to);
                    if !live.contains(to)
                        || position.boxes.contains(to)
                        || !(maze.floor - boxes).contains(player)
                    {
                        continue;
                    }
                    meter.work(10 + 8 * N)?;
                    let (position, room) = maze.normalised(Position { boxes, player });
                    let next = State { position, is_opened };
                    if seen.insert(next) && frozen(maze, way, live, boxes).is_within(&goals) {
                        pending.push((Reverse(boxes.len()), room.len(), states.len()));
                        states.push(next);
                    }
                }
            }
        }
        Ok(true)
    }
}
