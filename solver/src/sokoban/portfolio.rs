//! Runs unlike searches in turns, or side by side, until one of them settles the level.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::board::{Distances, Maze, Push, Roamer, Way};
use super::deadlock::Lessons;
use super::exact::{Cost, Exact};
use super::fess::{Atlas, Meeting, Planned};
use crate::Limit;
use crate::budget::{Budget, Meter, discard};

/// The work that the exact search does alone, which settles most small levels.
const HEAD_START: u64 = 100_000;
/// The work of one share in a round. It grows, but an idle thread never waits long for a busy one.
const FIRST_SLICE: u64 = 12_000;
const LONGEST_SLICE: u64 = 500_000;

/// How a search stands after its turn.
pub(super) enum Progress {
    Solved(Vec<Push>),
    /// Every position was tried.
    Exhausted,
    Paused,
}

/// What the searches of one level share.
pub(super) struct Commons<const N: usize> {
    pub(super) maze: Maze<N>,
    pub(super) roamer: Roamer,
    pub(super) atlas: Atlas<N>,
    distances: [Distances<N>; 2],
    lessons: [Mutex<Lessons<N>>; 2],
    is_settled: AtomicBool,
}

impl<const N: usize> Commons<N> {
    pub(super) fn new(
        maze: Maze<N>,
        mut roamer: Roamer,
        forward: Distances<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let backward = Distances::new(&maze, &mut roamer, Way::Pull, maze.start.boxes, meter)?;
        Ok(Self {
            atlas: Atlas::new(&maze, meter)?,
            distances: [forward, backward],
            lessons: [(); 2].map(|()| Mutex::new(Lessons::new(&maze))),
            is_settled: AtomicBool::new(false),
            maze,
            roamer,
        })
    }

    pub(super) fn distances(&self, way: Way) -> &Distances<N> {
        &self.distances[way as usize]
    }

    pub(super) fn lessons(&self, way: Way) -> &Mutex<Lessons<N>> {
        &self.lessons[way as usize]
    }

    pub(super) fn is_settled(&self) -> bool {
        self.is_settled.load(Relaxed)
    }
}

/// A search that can be paused.
pub(super) trait Strategy<const N: usize>: Send {
    /// Searches until the meter's work reaches `until`.
    fn run(
        &mut self,
        commons: &Commons<N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit>;
}

impl<const N: usize> Strategy<N> for Exact<N> {
    fn run(
        &mut self,
        commons: &Commons<N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        self.run(&commons.maze, commons.distances(Way::Push), until, meter)
    }
}

/// A strategy, with its share of the work.
struct Member<'a, const N: usize> {
    strategy: Box<dyn Strategy<N>>,
    share: u64,
    meter: Meter<'a>,
    ending: Option<Result<Option<Vec<Push>>, Limit>>,
}

impl<const N: usize> Member<'_, N> {
    fn take_turn(&mut self, commons: &Commons<N>, work_a_share: u64) {
        if commons.is_settled() {
            return;
        }
        let progress = self.strategy.run(commons, work_a_share * self.share, &mut self.meter);
        self.meter.pause();
        self.ending = Some(match progress {
            Ok(Progress::Paused) => return,
            Ok(Progress::Solved(pushes)) => Ok(Some(pushes)),
            Ok(Progress::Exhausted) => Ok(None),
            Err(limit) => Err(limit),
        });
        commons.is_settled.store(true, Relaxed);
    }
}

/// The pushes of a solution, or `None` if there is none.
pub(super) fn search<const N: usize>(
    maze: &Maze<N>,
    mut roamer: Roamer,
    distances: Distances<N>,
    budget: &Budget<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let mut exact = Exact::new(maze, Cost::Effort, None);
    match exact.run(maze, &distances, meter.worked() + HEAD_START, meter)? {
        Progress::Solved(pushes) => return Ok(Some(pushes)),
        Progress::Exhausted => return Ok(None),
        Progress::Paused => meter.pause(),
    }
    if let Some(pushes) = super::direct::search(maze, &mut roamer, meter)? {
        return Ok(Some(pushes));
    }
    let commons = Commons::new(maze.clone(), roamer, distances, meter)?;
    // In an order that splits evenly between two threads.
    let strategies: [(Box<dyn Strategy<N>>, u64); 4] = [
        (Box::new(Planned::default()), 5),
        (Box::new(Meeting::new(Way::Pull)), 3),
        (Box::new(Meeting::new(Way::Push)), 7),
        (Box::new(exact), 1),
    ];
    let mut members = strategies.map(|(strategy, share)| Member {
        strategy,
        share,
        meter: budget.meter(),
        ending: None,
    });
    let (mut slice, mut work) = (FIRST_SLICE, 0);
    while !commons.is_settled() {
        work += slice;
        slice = (slice * 5 / 4).min(LONGEST_SLICE);
        let in_turn = |members: &mut [Member<'_, N>]| {
            members.iter_mut().for_each(|member| member.take_turn(&commons, work))
        };
        match budget.threads() {
            1 => in_turn(&mut members),
            threads => {
                let each = members.len().div_ceil(threads);
                members.par_chunks_mut(each).for_each(in_turn);
            }
        }
    }

    let held = members.iter().map(|member| member.meter.held()).sum();
    let endings = members.iter_mut().filter_map(|member| member.ending.take());
    // A solution is always good. A proof isn't, if a limit has left the shared tables half made.
    let ending = endings.min_by_key(|ending| (!matches!(ending, Ok(Some(_))), ending.is_ok()));
    let ending = ending.unwrap_or(Err(Limit::Cancelled));
    discard((commons, members.map(|member| member.strategy)), held);
    ending
}
