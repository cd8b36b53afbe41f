//! Pulls each box straight from its target to a square where one starts. That wins roomy levels at
//! once, where the other searches would weigh thousands of equally good moves at every turn.

use gridwright_rules::Rng;

use super::board::{Maze, Position, Push, Roamer, Square, Way};
use super::walk;
use crate::Limit;
use crate::budget::Meter;

/// How many orders of the boxes are tried.
const ATTEMPTS: u64 = 4;

/// The pushes of a solution in which no box moves twice, if one turns up.
pub(super) fn search<const N: usize>(
    maze: &Maze<N>,
    roamer: &mut Roamer,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let roots = maze.roots(Way::Pull);
    for (attempt, &root) in (0..ATTEMPTS).zip(roots.iter().cycle()) {
        let mut waiting: Vec<Square> = (root.boxes - maze.start.boxes).into_iter().collect();
        Rng::new(attempt).shuffle(&mut waiting);
        let held = (waiting.len() + 1) * size_of::<Position<N>>();
        meter.hold(held)?;
        let (mut position, mut path) = (root, vec![root]);
        let (mut reach, mut failures) = (maze.reach(&root), 0);
        while failures < waiting.len() {
            let (from, free) = (waiting.remove(0), maze.start.boxes - position.boxes);
            roamer.place(&position.boxes, 1);
            let is_home = reach.neighbours(maze.stride).contains(from)
                && roamer.roam_until(Way::Pull, from, &reach, &maze.floor, |to| free.contains(to));
            meter.work(20 * N + 4 * waiting.len() + 3 * roamer.stops().len())?;
            if let Some(stop) = roamer.stops().last().filter(|_| is_home) {
                position = roamer.step(stop).applied(position.boxes);
                path.push(position);
                (reach, failures) = (maze.reach(&position), 0);
            } else {
                waiting.push(from);
                failures += 1;
            }
        }
        if waiting.is_empty() && reach.contains(maze.start.player) {
            path.reverse();
            return walk::pushes_along(maze, roamer, &path, meter).map(Some);
        }
        meter.release(held);
    }
    Ok(None)
}
