//! Whether each goal can still get a box of its own, with frozen boxes counted as walls.

use rustc_hash::FxHashMap;

use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Maze, Roamer, Square, Way};

/// The bytes at which the cache starts over.
const MOST_CACHED: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Supply<const N: usize> {
    /// For a set of frozen boxes: the squares from which each other goal can be reached.
    sources: FxHashMap<Bits<N>, Vec<Bits<N>>>,
    cached: usize,
    most_cached: usize,
    /// Each box that has been given to a goal, with that goal's number.
    given: Vec<(Square, usize)>,
}

impl<const N: usize> Supply<N> {
    pub(super) fn suffices(
        &mut self,
        maze: &Maze<N>,
        way: Way,
        [boxes, frozen]: [&Bits<N>; 2],
        roamer: &mut Roamer,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let goals = maze.goals(way) - *frozen;
        let bytes = (goals.len() + 2) * size_of::<Bits<N>>();
        if bytes > MOST_CACHED / 16 {
            return Ok(true);
        }
        if !self.sources.contains_key(frozen) {
            if self.cached > MOST_CACHED {
                self.sources.clear();
                self.cached = 0;
            }
            self.cached += bytes;
            meter.hold(self.cached.saturating_sub(self.most_cached))?;
            self.most_cached = self.most_cached.max(self.cached);
            roamer.place(frozen, 1);
            let mut sources = Vec::new();
            for goal in goals {
                sources.push(roamer.spread(way.reversed(), Bits::single(goal), &maze.floor));
                meter.work(10 + 3 * roamer.stops().len())?;
            }
            self.sources.insert(*frozen, sources);
        }
        let sources = &self.sources[frozen];
        meter.work(10 + sources.len() * N)?;
        Ok(each_gets_one(sources, &(*boxes - *frozen), &mut self.given))
    }
}

/// Whether each of `sources` has one of `boxes` to itself. `given` is room to work in.
pub(crate) fn each_gets_one<const N: usize>(
    sources: &[Bits<N>],
    boxes: &Bits<N>,
    given: &mut Vec<(Square, usize)>,
) -> bool {
    let mut spare = *boxes;
    given.clear();
    (0..sources.len()).all(|goal| give(goal, sources, given, &mut spare, &mut { *boxes }))
}

/// Finds `goal` a spare box, or takes one from a goal that can get another.
fn give<const N: usize>(
    goal: usize,
    sources: &[Bits<N>],
    given: &mut Vec<(Square, usize)>,
    spare: &mut Bits<N>,
    untried: &mut Bits<N>,
) -> bool {
    if let Some(square) = sources[goal].first_shared(spare) {
        spare.remove(square);
        given.push((square, goal));
        return true;
    }
    (0..given.len()).any(|index| {
        let (square, owner) = given[index];
        if !sources[goal].contains(square) || !untried.contains(square) {
            return false;
        }
        untried.remove(square);
        let is_freed = give(owner, sources, given, spare, untried);
        if is_freed {
            given[index].1 = goal;
        }
        is_freed
    })
}
