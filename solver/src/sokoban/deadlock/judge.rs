//! Puts a position through the costlier tests, and shares what they find between searches.

use std::sync::Mutex;

use super::fenced::Trial;
use super::freeze::frozen;
use super::supply::Supply;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Maze, PerSquare, Position, Positions, Roamer, Square, Way};
use crate::{Limit, locked};

/// How many positions a corral's trial may have. Most trials that go on longer prove nothing.
const PATIENCE: usize = 25;

/// Boxes that lose the game together, while the player is in `reach`.
#[derive(Clone)]
struct Pattern<const N: usize> {
    boxes: Bits<N>,
    reach: Bits<N>,
}

/// What the searches that run one way have learned.
pub(crate) struct Lessons<const N: usize> {
    /// Listed under each of their boxes.
    patterns: PerSquare<Vec<Pattern<N>>>,
    /// The trials that have been held, without and with a goal to open, and which were lost.
    trials: [(Positions<N>, Vec<bool>); 2],
}

impl<const N: usize> Lessons<N> {
    pub(crate) fn new(maze: &Maze<N>) -> Self {
        let trials = [(); 2].map(|()| (Positions::new(maze.layout.squares), Vec::new()));
        Self { patterns: maze.per_square(Vec::new()), trials }
    }
}

pub(crate) struct Judge<const N: usize> {
    way: Way,
    live: Bits<N>,
    roamer: Roamer,
    supply: Supply<N>,
}

impl<const N: usize> Judge<N> {
    pub(crate) fn new(way: Way, live: Bits<N>, roamer: Roamer) -> Self {
        Self { way, live, roamer, supply: Supply::default() }
    }

    /// Whether the position is proved lost, by something that the box on `moved` has a part in.
    pub(crate) fn is_lost(
        &mut self,
        maze: &Maze<N>,
        lessons: &Mutex<Lessons<N>>,
        (position, reach): (&Position<N>, &Bits<N>),
        moved: Square,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let boxes = &position.boxes;
        // 1. Patterns that have been learned.
        if self.fits_pattern(lessons, position, moved, meter)? {
            return Ok(true);
        }

        // 2. Frozen boxes, and what they wall off.
        let frozen = frozen(maze, self.way, &self.live, *boxes);
        if !frozen.is_within(&maze.goals(self.way))
            || !self.supply.suffices(maze, self.way, [boxes, &frozen], &mut self.roamer, meter)?
        {
            return Ok(true);
        }

        // 3. The boxes around each corral that the moved box touches.
        let unreached = maze.floor - *boxes - *reach;
        let beside = |squares: Bits<N>| squares | squares.neighbours(maze.stride);
        for region in maze.regions(unreached) {
            meter.work(5 * N)?;
            let fence = beside(beside(region) & *boxes) & *boxes;
            if fence.contains(moved) && self.try_boxes(maze, lessons, position, fence, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the box on `moved` completes a pattern that has been learned.
    pub(crate) fn fits_pattern(
        &self,
        lessons: &Mutex<Lessons<N>>,
        position: &Position<N>,
        moved: Square,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let patterns = &locked(lessons).patterns[moved];
        meter.work(10 + 5 * N + patterns.len() / 2)?;
        Ok(patterns.iter().any(|known| {
            known.boxes.is_within(&position.boxes) && known.reach.contains(position.player)
        }))
    }

    fn try_boxes(
        &mut self,
        maze: &Maze<N>,
        lessons: &Mutex<Lessons<N>>,
        whole: &Position<N>,
        boxes: Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        meter.work(20 + 5 * N)?;
        let (start, reach) = maze.normalised(Position { boxes, player: whole.player });
        let must_open = !(maze.goals(self.way) - whole.boxes).is_within(&reach);
        {
            let (held, lost) = &locked(lessons).trials[usize::from(must_open)];
            if let Some(id) = held.find(&start) {
                return Ok(lost[id.index()]);
            }
        }
        let mut trial =
            Trial { maze, way: self.way, live: &self.live, start, must_open, patience: PATIENCE };
        let is_lost = trial.is_lost(&mut self.roamer, meter)?;
        {
            let (held, lost) = &mut locked(lessons).trials[usize::from(must_open)];
            // The outcome goes in first, so that a limit can't leave a trial without one.
            if held.find(&start).is_none() {
                lost.truncate(held.len());
                lost.push(is_lost);
                held.insert(&start, meter)?;
            }
        }

        trial.must_open = false;
        if is_lost && (!must_open || trial.is_lost(&mut self.roamer, meter)?) {
            self.learn(maze, lessons, &start, trial.patience, meter)?;
        }
        Ok(is_lost)
    }

    /// Whether a trial of all the boxes, of up to `patience` positions, proves them lost.
    pub(crate) fn is_lost_at_length(
        &mut self,
        maze: &Maze<N>,
        position: &Position<N>,
        patience: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let trial = Trial {
            maze,
            way: self.way,
            live: &self.live,
            start: *position,
            must_open: false,
            patience,
        };
        trial.is_lost(&mut self.roamer, meter)
    }

    /// Makes a pattern of a position that a trial has proved lost. With no box to spare, it fits the most.
    pub(crate) fn learn(
        &mut self,
        maze: &Maze<N>,
        lessons: &Mutex<Lessons<N>>,
        lost: &Position<N>,
        patience: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let mut least = *lost;
        for square in lost.boxes {
            least.boxes.remove(square);
            if !self.is_lost_at_length(maze, &least, patience, meter)? {
                least.boxes.insert(square);
            }
        }
        let pattern = Pattern { boxes: least.boxes, reach: maze.reach(&least) };
        meter.hold(pattern.boxes.len() * size_of::<Pattern<N>>())?;
        let mut lessons = locked(lessons);
        pattern.boxes.into_iter().for_each(|square| lessons.patterns[square].push(pattern.clone()));
        Ok(())
    }
}
