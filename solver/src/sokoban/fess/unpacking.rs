//! Works out how the targets can be filled, by emptying them: boxes are pulled off, and one that
//! gets far enough, to a square where a box starts, leaves the board. Others are parked on the way.

use gridwright_rules::Rng;

use super::frontier::{Frontier, Rank, Standing, ranked};
use super::plan::Placement;
use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{
    Bits, FAR, PerSquare, Position, Positions, Roamer, Shape, Square, Step, Way,
};
use crate::sokoban::deadlock::{each_gets_one, frozen, movable};
use crate::sokoban::portfolio::Commons;

/// How many of a position's pulls are queued. No proof rests on this search.
const MOST_MOVES: usize = 24;

#[derive(Clone, Copy)]
struct Pull {
    node: u32,
    step: Step,
    /// Whether the box then leaves the board.
    leaves: bool,
}

struct Node<const N: usize> {
    boxes: Bits<N>,
    /// The starting squares that no box has left by.
    exits: Bits<N>,
    arrival: Option<Pull>,
    standing: Standing,
}

pub(super) struct Unpacking<const N: usize> {
    roamer: Roamer,
    roots: Vec<Position<N>>,
    /// How far each square is from the nearest target, on foot.
    remoteness: PerSquare<u16>,
    /// For each starting square, where its box can get to.
    ranges: Vec<(Square, Bits<N>)>,
    seen: Positions<N>,
    nodes: Vec<Node<N>>,
    frontier: Frontier<Pull>,
    best: Option<(Rank, u32)>,
    /// Picks how far an exit must be, and which box leaves first.
    round: u64,
    /// The bytes that dropping this search gives back.
    pub(super) held: usize,
}

impl<const N: usize> Unpacking<N> {
    pub(super) fn new(
        commons: &Commons<N>,
        round: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (maze, starts) = (&commons.maze, commons.distances(Way::Pull));
        let mut ranges = Vec::new();
        for (column, start) in starts.goals.into_iter().take(starts.targets).enumerate() {
            meter.work(maze.layout.squares / 4)?;
            ranges.push((
                start,
                starts
                    .live
                    .into_iter()
                    .filter(|&square| starts.to_each_target(square)[column] != FAR)
                    .collect(),
            ));
        }
        Ok(Self {
            roamer: commons.roamer.clone(),
            roots: maze.roots(Way::Pull),
            remoteness: maze.walks(maze.targets, &maze.floor),
            ranges,
            seen: Positions::new(maze.layout.squares),
            nodes: Vec::new(),
            frontier: Frontier::new(),
            best: None,
            round,
            held: 0,
        })
    }

    pub(super) fn is_complete(&self) -> bool {
        self.best.is_some_and(|(_, node)| self.nodes[node as usize].boxes.is_empty())
    }

    /// The moves that lead from the best position so far to the solved one.
    pub(super) fn placements(&self) -> Vec<Placement> {
        let arrival = |node: u32| self.nodes[node as usize].arrival;
        let pulls = std::iter::successors(self.best.and_then(|(_, node)| arrival(node)), |pull| {
            arrival(pull.node)
        });
        pulls
            .map(|pull| Placement {
                from: (!pull.leaves).then_some(pull.step.to),
                to: pull.step.from,
            })
            .collect()
    }

    pub(super) fn run(
        &mut self,
        commons: &Commons<N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let before = meter.held();
        while meter.worked() < until && !self.is_complete() && !commons.is_settled() {
            if let Some(root) = self.roots.pop() {
                self.enter(commons, root, commons.maze.start.boxes, None, 0, meter)?;
                continue;
            }
            let Some((weight, pull)) = self.frontier.pop() else { break };
            let Node { boxes, mut exits, .. } = self.nodes[pull.node as usize];
            let mut position = pull.step.applied(boxes);
            if pull.leaves {
                position.boxes.remove(pull.step.to);
                exits.remove(pull.step.to);
            }
            self.enter(commons, position, exits, Some(pull), weight, meter)?;
        }
        self.held += meter.held() - before;
        Ok(())
    }

    fn rank(&self, commons: &Commons<N>, boxes: &Bits<N>, shape: Shape) -> Rank {
        let spread: u32 = boxes.into_iter().map(|square| u32::from(self.remoteness[square])).sum();
        let packed = (*boxes & commons.maze.targets).len() as u32;
        ranked([
            (boxes.len() as u32, 10),
            (shape.regions, 6),
            (packed, 10),
            (shape.closed_loops, 6),
            (0xffffu32.saturating_sub(spread), 16),
        ])
    }

    /// Whether every box can still be pulled to an exit of its own.
    fn can_leave(&self, boxes: &Bits<N>, exits: &Bits<N>) -> bool {
        let sources: Vec<Bits<N>> = self
            .ranges
            .iter()
            .filter(|(exit, _)| exits.contains(*exit))
            .map(|(_, range)| *range)
            .collect();
        each_gets_one(&sources, boxes, &mut Vec::new())
    }

    /// The way off the board for the box that has just roamed, by the remotest exit that it can take.
    fn departure(
        &self,
        commons: &Commons<N>,
        rest: &Bits<N>,
        exits: &Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Rank, Step)>, Limit> {
        /// A shorter way shows little about whether the box is free.
        const FEWEST_PULLS: u16 = 5;
        let maze = &commons.maze;
        meter.work(20 + 3 * self.roamer.stops().len() + 5 * N)?;
        let farthest = (*exits - *rest)
            .into_iter()
            .map(|exit| u32::from(self.remoteness[exit]))
            .max()
            .unwrap_or(0);
        let far_enough = (farthest * [5, 8, 2, 10][self.round as usize % 4] / 10).max(2);
        let mut best = None;
        for stop in self
            .roamer
            .stops()
            .iter()
            .filter(|stop| exits.contains(stop.square) && stop.pushes >= FEWEST_PULLS)
        {
            let remoteness = u32::from(self.remoteness[stop.square]);
            if remoteness >= far_enough && best.is_none_or(|(most, _)| remoteness > most) {
                meter.work(self.ranges.len() * N)?;
                if self.can_leave(rest, &(*exits - Bits::single(stop.square))) {
                    best = Some((remoteness, stop));
                }
            }
        }
        Ok(best.map(|(remoteness, stop)| {
            let (step, pulls) = (self.roamer.step(stop), u32::from(stop.pushes));
            let rank = ranked([
                (rest.len() as u32, 10),
                (maze.targets.contains(step.from).into(), 1),
                (maze.regions(maze.floor - *rest).take(63).count() as u32, 6),
                (1023u32.saturating_sub(remoteness), 10),
                ([pulls, 1023u32.saturating_sub(pulls), 0][self.round as usize % 3], 11),
                (Rng::new(self.round << 32 | u64::from(step.from.0)).below(1024) as u32, 10),
            ]);
            (rank, step)
        }))
    }

    fn enter(
        &mut self,
        commons: &Commons<N>,
        position: Position<N>,
        exits: Bits<N>,
        arrival: Option<Pull>,
        weight: u16,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (maze, live) = (&commons.maze, &commons.distances(Way::Pull).live);
        let (position, reach) = maze.normalised(position);
        let boxes = position.boxes;
        meter.work(100 + 20 * N + 5 * boxes.len())?;
        let open = maze.floor - boxes;
        let loose = boxes & movable(maze, Way::Pull, live, &open, &reach);
        let is_over = boxes.is_within(&exits) && reach.contains(maze.start.player);
        if !self.seen.insert(&position, meter)?.1
            || loose.is_empty() && !is_over
            || !frozen(maze, Way::Pull, live, boxes).is_within(&exits)
            || !self.can_leave(&boxes, &exits)
        {
            return Ok(());
        }
        meter.node()?;

        let node = self.nodes.len() as u32;
        let regions = maze.regions(open).count();
        self.roamer.place(&boxes, regions);
        let mut here = Shape { regions: regions as u32, closed_loops: 0 };
        let (mut pulls, mut departures) = (Vec::new(), Vec::new());
        for from in loose {
            self.roamer.roam(Way::Pull, from, &reach, live);
            here = self.roamer.shape(&self.roamer.stops()[0]);
            if let Some((rank, step)) =
                self.departure(commons, &(boxes - Bits::single(from)), &exits, meter)?
            {
                departures.push((rank, Pull { node, step, leaves: true }));
            }
            for stop in self.roamer.stops()[1..].iter().take_while(|_| departures.is_empty()) {
                meter.work(10 + N + boxes.len() / 3)?;
                let (step, shape) = (self.roamer.step(stop), self.roamer.shape(stop));
                let rank = self.rank(commons, &step.applied(boxes).boxes, shape);
                pulls.push((rank, shape, Pull { node, step, leaves: false }));
            }
        }

        let rank = self.rank(commons, &boxes, here);
        let parent = arrival.map(|pull| self.nodes[pull.node as usize].standing);
        let standing = self.frontier.admit(parent, rank, rank >> 16, weight);
        self.nodes.push(Node { boxes, exits, arrival, standing });
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, node));
        }
        departures.sort_unstable_by_key(|&(rank, _)| rank);
        for (place, &(rank, pull)) in departures.iter().enumerate() {
            self.frontier.push(standing, (place > 0).into(), rank, pull);
        }
        if departures.is_empty() {
            pulls.sort_unstable_by_key(|&(rank, ..)| rank);
            let packed = |rank: Rank| rank >> 22 & 1023;
            // The advisors: any gain, a way round opened, and a target emptied without harm.
            let advisors: [&dyn Fn(Rank, Shape) -> bool; 3] = [
                &|after, _| after < rank,
                &|_, after| after.closed_loops < here.closed_loops,
                &|after, shape| {
                    packed(after) < packed(rank)
                        && shape.regions <= here.regions
                        && shape.closed_loops <= here.closed_loops
                },
            ];
            for advisor in advisors {
                if let Some(&(rank, _, pull)) =
                    pulls.iter().find(|&&(rank, shape, _)| advisor(rank, shape))
                {
                    self.frontier.push(standing, 0, rank, pull);
                }
            }
            for &(rank, _, pull) in pulls.iter().take(MOST_MOVES) {
                self.frontier.push(standing, 1, rank, pull);
            }
        }
        meter.hold(
            size_of::<Node<N>>() + pulls.len().min(MOST_MOVES) * Frontier::<Pull>::ENTRY_BYTES,
        )
    }
}
