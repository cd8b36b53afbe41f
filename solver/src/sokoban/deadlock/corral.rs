//! Corrals that must be dealt with first.
//!
//! A corral is floor that the player is fenced out of. Suppose that one of its boxes has to move
//! some time, and that every push that could ever be the first on them goes inward and can be made
//! now. Then making that push first spoils no solution and lengthens none, in pushes.

use gridwright_rules::Direction;

use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Maze};

/// The boxes that the next push can be limited to: all of them, or those of such a corral.
pub(crate) fn urgent_boxes<const N: usize>(
    maze: &Maze<N>,
    live: &Bits<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    meter: &mut Meter<'_>,
) -> Result<Bits<N>, Limit> {
    let unreached = maze.floor - *boxes - *reach;
    let mut fewest = (usize::MAX, *boxes);
    for region in maze.regions(unreached) {
        if let Some((pushes, fence)) = grown(maze, live, boxes, reach, region, meter)?
            && pushes < fewest.0
        {
            fewest = (pushes, fence);
        }
    }
    Ok(fewest.1)
}

/// Takes in neighbouring boxes and regions until the conditions hold, and counts the pushes.
fn grown<const N: usize>(
    maze: &Maze<N>,
    live: &Bits<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    mut inside: Bits<N>,
    meter: &mut Meter<'_>,
) -> Result<Option<(usize, Bits<N>)>, Limit> {
    let mut fence = Bits::EMPTY;
    loop {
        meter.work(2 * N)?;
        fence |= inside.neighbours(maze.stride) & *boxes;
        let (stands, landings) = (maze.floor - inside - fence, *live - fence);
        let (mut wanted, mut pushes) = (Bits::EMPTY, 0);
        for direction in Direction::ALL {
            let on = |squares: Bits<N>| squares.shifted(direction, maze.stride);
            let back = |squares: Bits<N>| squares.shifted(direction.opposite(), maze.stride);
            let possible = fence & on(stands) & back(landings);
            let now = possible & on(*reach);
            if on(now).meets(reach) {
                return Ok(None);
            }
            wanted |= (on(now) - inside) | back(possible - now);
            pushes += now.len();
        }
        if wanted.is_empty() {
            // With some boxes left out, an empty target may be one of theirs.
            let is_unfinished = !fence.is_within(&maze.targets)
                || inside.meets(&maze.targets) && boxes.len() == maze.targets.len();
            return Ok(is_unfinished.then_some((pushes, fence)));
        }
        fence |= wanted & *boxes;
        inside = (inside | (wanted - *boxes)).flooded(&(maze.floor - *boxes), maze.stride);
    }
}
