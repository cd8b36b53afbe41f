//! Best-first search over pushes. It drops only positions that are provably lost, so running out
//! of positions proves a level unsolvable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwright_rules::Direction;

use super::distances::Distances;
use super::freeze::frozen;
use super::matching::Matching;
use super::maze::{Maze, Position, Push};
use super::positions::{Id, Positions};
use crate::Limit;
use crate::budget::Meter;

/// How much more a push still to make counts than a push made. More than 1 gives up the shortest
/// solution for a quick one.
const GREED: u32 = 4;

struct Node {
    parent: Option<(Id, Push)>,
    pushes: u32,
}

/// The pushes of a solution, or `None` if there is none.
pub(super) fn search<const N: usize>(
    maze: &Maze<N>,
    distances: &Distances<N>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let mut positions = Positions::new(maze.layout.squares);
    let mut nodes = vec![Node { parent: None, pushes: 0 }];
    let (root, _) = positions.insert(&normalised(maze, maze.start), meter)?;
    let mut open = BinaryHeap::from([(Reverse(0), root)]);
    let (mut matching, mut child_matching) = (Matching::default(), Matching::default());
    let matched = distances.targets;

    while let Some((_, id)) = open.pop() {
        let position = positions.get(id);
        if position.boxes == maze.targets {
            return Ok(Some(pushes_to(&nodes, id)));
        }
        meter.node()?;
        meter.work(matched * matched)?;
        if matched > 0 && matching.solve(distances, position.boxes.into_iter()).is_none() {
            continue;
        }
        let reach = maze.reach(&position);
        let landings = distances.live - position.boxes;
        for direction in Direction::ALL {
            let pushable = position.boxes
                & reach.shifted(direction, maze.stride)
                & landings.shifted(direction.opposite(), maze.stride);
            for from in pushable {
                meter.work(maze.layout.squares / 4 + matched * 4)?;
                // 1. Drop a push that freezes a box off its target.
                let push = Push { from, direction };
                let child = maze.pushed(position.boxes, push);
                if !(frozen(maze, distances.live, child.boxes) - maze.targets).is_empty() {
                    continue;
                }

                // 2. Drop a position that has been seen.
                let (child_id, is_new) = positions.insert(&normalised(maze, child), meter)?;
                if !is_new {
                    continue;
                }
                meter.hold(size_of::<Node>() + size_of::<(u32, Id)>())?;
                let pushes = nodes[id.index()].pushes + 1;
                nodes.push(Node { parent: Some((id, push)), pushes });

                // 3. Queue it by its lower bound, unless some box is left without a target.
                let bound = if matched > 0 {
                    let to = maze.step(from, direction);
                    child_matching.solve_after_move(&matching, distances, from, to)
                } else {
                    Some(child.boxes.into_iter().map(|at| u32::from(distances.nearest[at])).sum())
                };
                if let Some(bound) = bound {
                    open.push((
                        Reverse(pushes.saturating_add(GREED.saturating_mul(bound))),
                        child_id,
                    ));
                }
            }
        }
    }
    Ok(None)
}

/// The same position with the player on the lowest square of their reach.
fn normalised<const N: usize>(maze: &Maze<N>, position: Position<N>) -> Position<N> {
    Position { player: maze.reach(&position).first().unwrap_or(position.player), ..position }
}

fn pushes_to(nodes: &[Node], end: Id) -> Vec<Push> {
    let links =
        std::iter::successors(nodes[end.index()].parent, |(id, _)| nodes[id.index()].parent);
    let mut pushes: Vec<Push> = links.map(|(_, push)| push).collect();
    pushes.reverse();
    pushes
}
