//! Follows a packing plan forward, while keeping the floor open and the boxes out of each other's way.

use std::cmp::Reverse;

use gridwright_rules::Rng;

use super::frontier::ranked;
use super::guide::{Child, Choice, Features, Guide};
use super::plan::Plan;
use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Maze, PerSquare, Shape, Square, Way};
use crate::sokoban::deadlock::movable;
use crate::sokoban::portfolio::Commons;

/// The tables of who blocks whom take the square of the board's size.
const MOST_SQUARES_FOR_BLOCKING: usize = 1024;

/// Which squares a box keeps from every target, by standing in the way.
struct Blocking<const N: usize> {
    blocks: PerSquare<Bits<N>>,
    blocked_by: PerSquare<Bits<N>>,
}

impl<const N: usize> Blocking<N> {
    fn new(commons: &Commons<N>, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let (maze, live) = (&commons.maze, commons.distances(Way::Push).live);
        let mut roamer = commons.roamer.clone();
        let (mut blocks, mut blocked_by) =
            (maze.per_square(Bits::EMPTY), maze.per_square(Bits::EMPTY));
        for blocker in live - maze.targets {
            roamer.place(&Bits::<N>::single(blocker), 1);
            blocks[blocker] =
                live - roamer.spread(Way::Pull, maze.targets, &maze.floor) - Bits::single(blocker);
            blocks[blocker].into_iter().for_each(|square| blocked_by[square].insert(blocker));
            meter.work(3 * roamer.stops().len())?;
        }
        Ok(Self { blocks, blocked_by })
    }
}

pub(super) struct Packing<const N: usize> {
    plan: Plan<N>,
    minds_strays_first: bool,
    blocking: Option<Blocking<N>>,
    live: Bits<N>,
    /// Breaks ties: the lower the boxes' sum, the better.
    costs: PerSquare<u16>,
    // Of the position without the lifted box:
    stage: Option<usize>,
    /// Later stages that lack one box, and where.
    nearly: Vec<(Square, usize)>,
    unordered: u32,
    blockers: Bits<N>,
    distance: u32,
}

impl<const N: usize> Packing<N> {
    /// Each `round` has preferences of its own.
    pub(super) fn new(
        commons: &Commons<N>,
        plan: Plan<N>,
        round: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let is_small = commons.maze.layout.squares <= MOST_SQUARES_FOR_BLOCKING;
        let blocking = is_small.then(|| Blocking::new(commons, meter)).transpose()?;
        let distances = commons.distances(Way::Push);
        let (live, mut costs) = (distances.live, distances.nearest.clone());
        let mut rng = Rng::new(round);
        let variant = if round == 0 { 0 } else { rng.below(6) };
        for square in live {
            costs[square] = match variant % 3 {
                0 => costs[square],
                1 => 200u16.saturating_sub(costs[square]),
                _ => rng.below(32) as u16,
            };
        }
        Ok(Self {
            minds_strays_first: variant >= 3,
            plan,
            blocking,
            live,
            costs,
            stage: None,
            nearly: Vec::new(),
            unordered: 0,
            blockers: Bits::EMPTY,
            distance: 0,
        })
    }
}

impl<const N: usize> Guide<N> for Packing<N> {
    fn enter(&mut self, boxes: &Bits<N>) -> usize {
        (self.plan.stages.len() + boxes.len()) * N / 4
    }

    fn lift(&mut self, _: Square, rest: &Bits<N>) {
        self.nearly.clear();
        self.stage = None;
        for (index, stage) in self.plan.stages.iter().enumerate().rev() {
            let missing = stage.boxes - *rest;
            match missing.first() {
                None => {
                    self.stage = Some(index);
                    break;
                }
                Some(square) if missing == Bits::single(square) => {
                    self.nearly.push((square, index))
                }
                Some(_) => {}
            }
        }
        self.unordered = (*rest & self.plan.unordered).len() as u32;
        self.distance = rest.into_iter().map(|square| u32::from(self.costs[square])).sum();
        if let Some(Blocking { blocks, .. }) = &self.blocking {
            self.blockers = rest.into_iter().filter(|&square| blocks[square].meets(rest)).collect();
        }
    }

    fn assess(&self, _: &Maze<N>, rest: &Bits<N>, to: Square, shape: Shape) -> Features {
        let stage = self
            .nearly
            .iter()
            .find(|&&(square, _)| square == to)
            .map(|&(_, stage)| stage)
            .or(self.stage)
            .unwrap_or(0);
        let progress = self.unordered + u32::from(self.plan.unordered.contains(to)) + stage as u32;
        let strays = ((*rest | Bits::single(to)) & self.plan.stages[stage].doomed).len() as u32;
        let blockers = self.blocking.as_ref().map_or(0, |Blocking { blocks, blocked_by }| {
            (self.blockers | (blocked_by[to] & *rest)).len() as u32
                + u32::from(blocks[to].meets(rest))
        });
        let distance = self.distance + u32::from(self.costs[to]);
        let (left, regions, loops) =
            (1023u32.saturating_sub(progress), shape.regions, shape.closed_loops);
        let [first, second, third] = if self.minds_strays_first {
            [strays, regions, loops]
        } else {
            [regions, loops, strays]
        };
        let rank = ranked([
            (left, 10),
            (first, 6),
            (second, 6),
            (third, 6),
            (blockers, 6),
            (distance, 14),
        ]);
        Features { shape, progress, strays, blockers, rank }
    }

    fn cell(&self, features: &Features) -> u64 {
        ranked([(features.progress, 16), (features.shape.regions, 16), (features.strays, 16)])
    }

    fn advise(&self, maze: &Maze<N>, choice: &Choice<'_, N>, advised: &mut Vec<Child>) {
        let here = &choice.here;
        let keeps = |child: &Child| child.features.progress >= here.progress;
        let is_harmless = |child: &Child| {
            let shape = child.features.shape;
            keeps(child)
                && shape.regions <= here.shape.regions
                && shape.closed_loops <= here.shape.closed_loops
        };
        let stage =
            &self.plan.stages[(here.progress as usize).saturating_sub(self.plan.unordered.len())];
        // The nearest box that can be moved further off, moved as far as it goes.
        let clear = |distances: &PerSquare<u16>| {
            let key =
                |child: &Child| (distances[child.step.from], Reverse(distances[child.step.to]));
            choice.least(key, |child| {
                is_harmless(child)
                    && child.features.strays <= here.strays
                    && distances[child.step.to] > distances[child.step.from]
            })
        };
        // The advisors: pack a box, join regions, open a way round, unblock a box, and make room.
        let pack = choice.best(|child| child.features.progress > here.progress);
        advised.extend(pack);
        advised.extend(
            choice.best(|child| keeps(child) && child.features.shape.regions < here.shape.regions),
        );
        advised.extend(choice.best(|child| {
            keeps(child) && child.features.shape.closed_loops < here.shape.closed_loops
        }));
        advised
            .extend(choice.best(|child| keeps(child) && child.features.blockers < here.blockers));
        if here.strays > 0 {
            advised.extend(clear(&stage.from_doomed));
        }
        if pack.is_none() {
            advised.extend(clear(&stage.from_next));
        }
        // A move that lets the player at a push that they couldn't make.
        let open = maze.floor - *choice.boxes;
        if here.shape.regions > 1 {
            let fence = (open - *choice.reach).neighbours(maze.stride);
            advised.extend(choice.best(|child| {
                keeps(child) && fence.contains(child.step.from) && {
                    let after = child.step.applied(*choice.boxes);
                    let gained = (maze.reach(&after) & open) - *choice.reach;
                    movable(maze, Way::Push, &self.live, &(maze.floor - after.boxes), &gained)
                        .meets(&(after.boxes & *choice.boxes))
                }
            }));
        }
    }
}
