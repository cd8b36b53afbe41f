//! Spells a solution out: positions as pushes, and pushes as moves with the shortest walks between.

use gridwright_rules::Direction;
use gridwright_rules::sokoban::Move;

use super::board::{Maze, PerSquare, Position, Push, Roamer, Square, Step, Way};
use crate::Limit;
use crate::budget::Meter;

/// Finds shortest walks, and keeps its tables from one to the next.
pub(super) struct Walker {
    onward: PerSquare<Direction>,
    queue: Vec<Square>,
}

impl Walker {
    pub(super) fn new<const N: usize>(maze: &Maze<N>) -> Self {
        Self { onward: maze.per_square(Direction::Left), queue: Vec::new() }
    }

    /// Adds the walk to `end` to `moves`, and returns whether there is one.
    pub(super) fn walk<const N: usize>(
        &mut self,
        maze: &Maze<N>,
        position: &Position<N>,
        end: Square,
        moves: &mut Vec<Move>,
    ) -> bool {
        // Spreading out from the walk's end leaves each square pointing along the way there.
        let mut unseen = maze.floor - position.boxes;
        self.queue.clear();
        self.queue.extend(Some(end).filter(|&end| unseen.contains(end)));
        unseen.remove(end);
        let mut next = 0;
        while unseen.contains(position.player) {
            let Some(&square) = self.queue.get(next) else { return false };
            next += 1;
            for direction in Direction::ALL {
                let neighbour = maze.step(square, direction);
                if unseen.contains(neighbour) {
                    unseen.remove(neighbour);
                    self.onward[neighbour] = direction.opposite();
                    self.queue.push(neighbour);
                }
            }
        }
        let mut at = position.player;
        while at != end {
            moves.push(self.onward[at].into());
            at = maze.step(at, self.onward[at]);
        }
        true
    }
}

/// The moves that make `pushes` from the start. They end early at a push that can't be reached,
/// which the referee then reports.
pub(super) fn moves_for<const N: usize>(
    maze: &Maze<N>,
    pushes: &[Push],
    meter: &mut Meter<'_>,
) -> Result<Vec<Move>, Limit> {
    let (mut moves, mut position, mut walker) = (Vec::new(), maze.start, Walker::new(maze));
    for &push in pushes {
        if !walker.walk(
            maze,
            &position,
            maze.step(push.from, push.direction.opposite()),
            &mut moves,
        ) {
            break;
        }
        meter.work(walker.queue.len() + N)?;
        moves.push(Move { direction: push.direction, push: true });
        position = maze.pushed(position.boxes, push);
    }
    Ok(moves)
}

/// The pushes that lead along positions, each one whole-box move from the last.
pub(super) fn pushes_along<const N: usize>(
    maze: &Maze<N>,
    roamer: &mut Roamer,
    path: &[Position<N>],
    meter: &mut Meter<'_>,
) -> Result<Vec<Push>, Limit> {
    let mut pushes = Vec::new();
    for (before, after) in path.iter().zip(&path[1..]) {
        let (reach, arrival) = (maze.reach(before), maze.reach(after));
        // A box can also come back to its square, and leave the player on another side.
        let moved = Some(before.boxes - after.boxes).filter(|moved| !moved.is_empty());
        roamer.place(&before.boxes, 1);
        for from in moved.unwrap_or(before.boxes & reach.neighbours(maze.stride)) {
            roamer.roam(Way::Push, from, &reach, &maze.floor);
            meter.work(20 * N + roamer.stops().len())?;
            let arrives = |step: Step| {
                after.boxes.contains(step.to)
                    && arrival.contains(step.player)
                    && step.applied(before.boxes).boxes == after.boxes
            };
            if let Some(stop) = roamer.stops().iter().find(|stop| arrives(roamer.step(stop))) {
                pushes.extend(roamer.pushes_to(stop));
                break;
            }
        }
    }
    Ok(pushes)
}
