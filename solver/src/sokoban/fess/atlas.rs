//! Every position that any search has entered, with how it was reached. A position that has been
//! reached both from the start and from the end is a solution.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use gridwright_rules::Rng;

use crate::budget::Meter;
use crate::sokoban::board::{Bits, Id, Maze, Position, Positions, Push, Roamer, Square, Way};
use crate::sokoban::walk;
use crate::{Limit, locked};

const FILTER_WORDS: usize = 1 << 16;

/// What is known of a position to the searches that run one way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Unseen,
    Root,
    From(Id),
    /// It was reached, and can't lead to the other end.
    Lost,
}

pub(super) struct Pages<const N: usize> {
    pub(super) positions: Positions<N>,
    pub(super) links: Vec<[Link; 2]>,
}

pub(crate) struct Atlas<const N: usize> {
    pages: Mutex<Pages<N>>,
    /// For each way, a Bloom filter of its box sets, to spare most lookups.
    filters: [Vec<AtomicU64>; 2],
}

impl<const N: usize> Pages<N> {
    pub(super) fn enter(
        &mut self,
        position: &Position<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Id, Limit> {
        meter.work(30)?;
        // There is always a page to spare, so that a limit can't leave a position without one.
        if self.links.len() <= self.positions.len() {
            meter.hold(size_of::<[Link; 2]>())?;
            self.links.push([Link::Unseen; 2]);
        }
        Ok(self.positions.insert(position, meter)?.0)
    }

    fn path(&self, way: Way, end: Id) -> impl Iterator<Item = Position<N>> {
        let earlier = move |id: &Id| match self.links[id.index()][way as usize] {
            Link::From(parent) => Some(parent),
            _ => None,
        };
        std::iter::successors(Some(end), earlier).map(|id| self.positions.get(id))
    }
}

/// A set of boxes hashes to the exclusive or of these.
#[inline]
pub(super) fn key(square: Square) -> u64 {
    Rng::new(square.0.into()).next_u64()
}

pub(super) fn hash<const N: usize>(boxes: &Bits<N>) -> u64 {
    boxes.into_iter().fold(0, |hash, square| hash ^ key(square))
}

impl<const N: usize> Atlas<N> {
    pub(crate) fn new(maze: &Maze<N>, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        meter.hold(2 * FILTER_WORDS * size_of::<u64>())?;
        let pages =
            Mutex::new(Pages { positions: Positions::new(maze.layout.squares), links: Vec::new() });
        let atlas = Self {
            pages,
            filters: [(); 2].map(|()| (0..FILTER_WORDS).map(|_| AtomicU64::new(0)).collect()),
        };
        for way in [Way::Push, Way::Pull] {
            for root in maze.roots(way) {
                meter.work(10 * N)?;
                let mut pages = atlas.pages();
                let id = pages.enter(&root, meter)?;
                pages.links[id.index()][way as usize] = Link::Root;
                atlas.note(way, hash(&root.boxes));
            }
        }
        Ok(atlas)
    }

    pub(super) fn pages(&self) -> MutexGuard<'_, Pages<N>> {
        locked(&self.pages)
    }

    pub(super) fn note(&self, way: Way, hash: u64) {
        let (word, bits) = self.filter(way, hash);
        word.fetch_or(bits, Relaxed);
    }

    /// False only if no search that runs `way` has entered a position with these boxes.
    #[inline]
    pub(super) fn may_have(&self, way: Way, hash: u64) -> bool {
        let (word, bits) = self.filter(way, hash);
        word.load(Relaxed) & bits == bits
    }

    #[inline]
    fn filter(&self, way: Way, hash: u64) -> (&AtomicU64, u64) {
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63) | 1 << (hash >> 46 & 63);
        (&self.filters[way as usize][hash as usize % FILTER_WORDS], bits)
    }

    /// The pushes from the start to the end, through a position that has been reached both ways.
    pub(super) fn pushes_through(
        &self,
        maze: &Maze<N>,
        roamer: &mut Roamer,
        meeting: Id,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Push>, Limit> {
        let pages = self.pages();
        let mut path: Vec<Position<N>> = pages.path(Way::Push, meeting).collect();
        path.reverse();
        path.extend(pages.path(Way::Pull, meeting).skip(1));
        walk::pushes_along(maze, roamer, &path, meter)
    }
}
